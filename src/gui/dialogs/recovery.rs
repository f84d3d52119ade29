//! Offers back the unsaved work that earlier editors left behind.

use std::{path::Path, time::SystemTime};

use egui::{ScrollArea, Ui};

use super::{
    dialog::{Answer, Dialog, Next, buttons},
    prompt::fail,
};
use crate::{
    document::Recovery,
    gui::{widgets, workspace::Workspace},
};

/// The greatest height of the list of copies, in points.
const LIST_HEIGHT: f32 = 132.0;

/// The copies that earlier editors left behind. No other editor offers them while this one does.
struct RecoveryOffer {
    /// Newest first, each with the line that describes it. Never empty.
    copies: Vec<(Recovery, String)>,
    chosen: usize,
}

/// Offers the copies that were left behind, if there are any.
pub fn offer_recovery(workspace: &Workspace) -> Option<Next> {
    let copies = Recovery::all_abandoned(&workspace.recovery_folder()?);
    let titles: Vec<_> = copies.iter().map(describe).collect();
    (!copies.is_empty()).then(|| {
        Next::show(RecoveryOffer { copies: copies.into_iter().zip(titles).collect(), chosen: 0 })
    })
}

impl Dialog for RecoveryOffer {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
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
        buttons(ui, "Recover", Some("Discard")).filter(|&it| it != Answer::Other || !is_repeat)
    }

    fn answer(mut self: Box<Self>, answer: Answer, workspace: &mut Workspace) -> Next {
        let (copy, _) = self.copies.remove(self.chosen);
        let has_others = !self.copies.is_empty();
        drop(self);
        if answer == Answer::Accept {
            return recover(workspace, copy, has_others);
        }
        copy.discard();
        offer_recovery(workspace).unwrap_or(Next::Done)
    }

    fn width(&self, _: f32) -> f32 {
        420.0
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

fn recover(workspace: &Workspace, copy: Recovery, has_others: bool) -> Next {
    let (document, lost_art) = match copy.restore(&workspace.host.strategies) {
        Ok(restored) => restored,
        Err(error) => return fail("Could not recover the work", error),
    };
    let mut recovered = workspace.for_document(document, copy.original());
    recovered.options.aids.overlays.clear();
    let rest = if has_others { " The File menu offers the other work." } else { "" };
    recovered.notice = Some(format!("Recovered. It is not saved yet.{rest}"));
    recovered.recovered_from = Some(copy);
    let then = lost_art.map_or(Next::Done, |it| fail("Recovered, but without its art", it));
    Next::Open(recovered, then.into())
}
