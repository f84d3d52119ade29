//! Offers unsaved work back, and keeps it recoverable until it is saved or knowingly discarded.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use egui::{Context, ScrollArea, Ui};

use super::{
    Editor,
    chore::Chore,
    dialogs::{self, Answer, Dialog},
    files::Departure,
    widgets,
};
use crate::document::Recovery;

/// The greatest height of the list of copies, in points.
const LIST_HEIGHT: f32 = 132.0;

/// The copies that earlier editors left behind. No other editor offers them while this one does.
pub struct Offer {
    /// Newest first, each with the line that describes it. There is at least one.
    copies: Vec<(Recovery, String)>,
    chosen: usize,
}

impl Offer {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading("Recover unsaved work?");
        ui.label("These changes were never saved.");
        ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, (copy, title)) in self.copies.iter().enumerate() {
                let mut line = widgets::list_line(ui, index == self.chosen, title);
                if let Some(path) = copy.original() {
                    line = line.on_hover_text(path.to_string_lossy());
                }
                if line.clicked() {
                    self.chosen = index;
                }
            }
        });
        widgets::remark(ui, "What you do not discard is kept. The File menu offers it again.");
        // The second click of a double click would discard the next copy unseen.
        let is_repeat =
            ui.input(|it| it.pointer.button_double_clicked(egui::PointerButton::Primary));
        dialogs::buttons(ui, "Recover", Some("Discard"))
            .filter(|&it| it != Answer::Other || !is_repeat)
    }
}

/// Names the scene that `copy` is of, and says how old the copy is.
fn describe(copy: &Recovery) -> String {
    let original = copy.original();
    let name = original.as_deref().and_then(Path::file_name).map(|it| it.to_string_lossy());
    let seconds = copy.written().and_then(|it| SystemTime::now().duration_since(it).ok());
    let age = match seconds.unwrap_or_default().as_secs() / 60 {
        0..2 => "a moment".into(),
        minutes @ 2..120 => format!("{minutes} minutes"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    format!("{}, {age} ago", name.unwrap_or("Untitled".into()))
}

impl Editor {
    pub(super) fn recovery_folder(state_folder: Option<&Path>) -> Option<PathBuf> {
        state_folder.map(|folder| folder.join("recovery"))
    }

    /// Offers the copies that were left behind, and says whether there are any.
    pub(super) fn offer_recovery(&mut self) -> bool {
        let folder = Self::recovery_folder(self.state_folder.as_deref());
        let copies = folder.map(|it| Recovery::all_abandoned(&it)).unwrap_or_default();
        if copies.is_empty() {
            return false;
        }
        let titles: Vec<_> = copies.iter().map(describe).collect();
        let offer = Offer { copies: copies.into_iter().zip(titles).collect(), chosen: 0 };
        let earlier = self.dialog.replace(Dialog::Recover(offer));
        self.postponed = self.postponed.take().or(earlier);
        true
    }

    pub(super) fn answer_offer(&mut self, mut offer: Offer, answer: Answer) {
        let (copy, _) = offer.copies.remove(offer.chosen);
        let others = offer.copies.len();
        drop(offer);
        if answer == Answer::Other {
            copy.discard();
            self.offer_recovery();
        } else {
            self.recover(copy, others);
        }
    }

    fn recover(&mut self, copy: Recovery, others: usize) {
        match copy.restore(&self.host.strategies) {
            Ok((document, lost_art)) => {
                self.start(document, copy.original());
                self.postponed = None;
                self.aids.overlays.clear();
                let rest = if others > 0 { " The File menu offers the other work." } else { "" };
                self.notice = Some(format!("Recovered. It is not saved yet.{rest}"));
                self.dialog = lost_art
                    .map(|it| Dialog::Failure("Recovered, but without its art", it.to_string()));
                self.post_to_keeper(Some(copy));
            }
            Err(error) => self.fail("Could not recover the work", error),
        }
    }

    /// Tells the keeper what to copy and watch. The `superseded` copy goes once that is safe.
    pub(super) fn post_to_keeper(&mut self, superseded: Option<Recovery>) {
        let mut charge = self.charge();
        charge.unsaved.take_if(|_| self.is_only_a_lesson());
        let replaced = if self.quitting { Vec::new() } else { self.document.replaced_work() };
        self.keeper.post(charge, replaced, superseded);
    }

    /// Asks about the unsaved work that a reload replaced, which is about to lose its undo step.
    pub(super) fn ask_about_replaced_work(&self, ui: &mut Ui) -> Option<Answer> {
        ui.heading("Keep your earlier changes?");
        let name = self.scene_name();
        ui.label(format!("Reloading {name} replaced changes that were not saved."));
        widgets::remark(
            ui,
            "Kept changes can be recovered later. To have them now, cancel and undo.",
        );
        dialogs::buttons(ui, "Keep", Some("Discard"))
    }

    /// Leaves the work that reloads replaced to be offered later, and `then` departs.
    pub(super) fn keep_replaced_work(&mut self, then: Departure, context: &Context) {
        let title = "Could not keep the changes";
        let Some(folder) = Self::recovery_folder(self.state_folder.as_deref()) else {
            return self.fail(title, "this system has no folder for recovery copies");
        };
        let (work, context) = (self.document.replaced_work(), context.clone());
        let copy = move || work.iter().try_for_each(|it| Recovery::start(&folder)?.keep(Some(it)));
        let finish = move |editor: &mut Self, copied| match copied {
            Ok(()) => {
                editor.document.release_replaced_work();
                editor.go(then, &context);
            }
            Err(error) => editor.fail(title, error),
        };
        self.wait_for(Chore::new("Keeping the changes", copy, finish).without_cancel());
    }
}
