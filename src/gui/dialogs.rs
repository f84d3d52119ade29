//! The questions that the editor stops to ask.

use std::path::PathBuf;

use egui::{
    Align, Align2, Atom, Button, Color32, Context, Frame, Id, Key, Layout, Modal, Order, Popup,
    RichText, Ui, Vec2,
};

use super::{
    Editor, chore::Chore, exporting::ExportForm, file_picker::FilePicker, files::Departure,
    importing::ImportForm, recovering::Offer, review::Review, size_form::SizeForm, theme,
};

/// The least size of a button that ends a dialog, in points.
const BUTTON_SIZE: Vec2 = Vec2::new(76.0, 26.0);

pub enum Dialog {
    Unsaved(Departure),
    /// A departure would lose unsaved work that a reload has replaced.
    Replaced(Departure),
    /// The file has changed under unsaved work.
    Changed,
    /// The file has changed under a save, which may have a departure to follow it.
    Overwrite(Option<Departure>),
    Recover(Offer),
    Size(SizeForm),
    Open(FilePicker),
    Art(FilePicker),
    Export(FilePicker),
    SaveAs(FilePicker, Option<Departure>),
    Review(Review),
    Import(Box<ImportForm>),
    /// What to export the scene as, and then where.
    Format(Box<ExportForm>),
    ExportScene(FilePicker),
    /// A title, and a sentence for each line.
    News(&'static str, Vec<String>),
    Shortcuts,
    Waiting(Chore),
    /// A title, and what went wrong.
    Failure(&'static str, String),
}

/// Makes the dialog that tells why something failed.
pub type Failed = Box<dyn FnOnce(String) -> Dialog + Send>;

/// How a dialog was left.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Cancel,
    /// The button between Cancel and the main one.
    Other,
    Accept,
}

impl Dialog {
    pub fn failing(title: &'static str) -> Failed {
        Box::new(move |cause| Self::Failure(title, cause))
    }

    /// Whether Enter or Escape in one of its fields ends that field, and not the whole dialog.
    fn is_form(&self) -> bool {
        matches!(self, Self::Size(_) | Self::Import(_) | Self::Format(_))
    }

    /// Whether it is a chore that cannot be cancelled.
    pub fn must_wait(&self) -> bool {
        matches!(self, Self::Waiting(chore) if !chore.can_cancel())
    }

    fn modal(&self, context: &Context) -> Modal {
        let id = Id::unique(std::mem::discriminant(self));
        // In the popups' own order, a click on the dialog could raise it over the list it opened.
        let area = Modal::default_area(id).order(Order::Middle);
        context.move_to_top(area.layer());
        if let Self::Import(_) = self {
            // This one stands aside, since the canvas is its preview.
            let area = area.anchor(Align2::LEFT_TOP, [0.0, 30.0]);
            return Modal::new(id).area(area).backdrop_color(Color32::TRANSPARENT);
        }
        let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(8);
        Modal::new(id).area(area).frame(frame).backdrop_color(Color32::from_black_alpha(150))
    }

    fn width(&self, window: f32) -> f32 {
        match self {
            Self::Review(review) => review.width(window),
            Self::Import(_) => 216.0,
            Self::Unsaved(_) | Self::Size(_) | Self::Waiting(_) => 340.0,
            Self::Changed | Self::Overwrite(_) | Self::Recover(_) | Self::Replaced(_) => 420.0,
            Self::Shortcuts => 830.0,
            _ => 520.0,
        }
    }
}

impl Editor {
    /// Tells the user that something has failed, and why.
    pub(super) fn fail(&mut self, title: &'static str, cause: impl ToString) {
        self.dialog = Some(Dialog::Failure(title, cause.to_string()));
    }

    pub(super) fn show_dialog(&mut self, context: &Context) {
        self.preview_import(context);
        let dialog = self.dialog.take().or_else(|| self.postponed.take());
        let was_open = std::mem::replace(&mut self.dialog_was_open, dialog.is_some());
        let Some(mut dialog) = dialog else { return };
        if !was_open {
            // A menu that is still open would lie over the dialog.
            Popup::close_all(context);
        }
        let shown = dialog.modal(context).show(context, |ui| {
            ui.set_width(dialog.width(ui.content_rect().width()));
            ui.spacing_mut().item_spacing.y = 8.0;
            self.dialog_contents(ui, &mut dialog)
        });
        // Enter and Escape go to an open list, or to the field of a form that is being typed in.
        let keys_are_taken = self.popup_was_open
            || Popup::is_any_open(context)
            || dialog.is_form() && self.typing_in.is_some();
        let pressed = |key| context.input(|input| input.key_pressed(key));
        let escaped = pressed(Key::Escape) && !keys_are_taken && !dialog.must_wait();
        // A form must not go ahead without a value that the user believes it has.
        let is_refused = |it| it == Answer::Accept && super::fields::is_explaining(context);
        let answer = shown
            .inner
            .filter(|&it| !(keys_are_taken && pressed(Key::Enter) || is_refused(it)))
            .or(escaped.then_some(Answer::Cancel));
        if let (Dialog::Import(form), Some(answer)) = (&dialog, answer) {
            self.finish_import(form, answer);
        }
        match answer {
            None => self.dialog = Some(dialog),
            Some(Answer::Cancel) => context.request_repaint(),
            Some(answer) => {
                self.act_on(dialog, answer, context);
                context.request_repaint();
            }
        }
    }

    fn dialog_contents(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<Answer> {
        match dialog {
            Dialog::Unsaved(_) => {
                ui.heading("Save your changes?");
                ui.label(format!("{} has changes that are not saved.", self.scene_name()));
                buttons(ui, "Save", Some("Discard"))
            }
            Dialog::Replaced(_) => self.ask_about_replaced_work(ui),
            Dialog::Changed => self.ask_to_reload(ui, "Keep mine"),
            Dialog::Overwrite(_) => self.ask_to_reload(ui, "Overwrite"),
            Dialog::Recover(offer) => offer.show(ui),
            Dialog::Size(form) => form.show(ui),
            Dialog::Open(picker)
            | Dialog::Art(picker)
            | Dialog::Export(picker)
            | Dialog::ExportScene(picker)
            | Dialog::SaveAs(picker, _) => picker.show(ui),
            Dialog::Waiting(chore) => chore.show(ui),
            Dialog::Review(review) => review.show(ui),
            Dialog::Import(form) => form.show(ui),
            Dialog::Format(form) => form.show(ui, &self.host),
            Dialog::News(title, sentences) => {
                ui.heading(*title);
                sentences.iter().for_each(|it| _ = ui.label(it));
                buttons(ui, "OK", None)
            }
            Dialog::Shortcuts => {
                ui.heading("Keyboard shortcuts");
                super::shortcuts::sheet(ui);
                buttons(ui, "OK", None)
            }
            Dialog::Failure(title, message) => {
                ui.heading(*title);
                failure(ui, message);
                buttons(ui, "OK", None)
            }
        }
    }

    fn ask_to_reload(&self, ui: &mut Ui, otherwise: &str) -> Option<Answer> {
        ui.heading("The file has changed");
        let name = self.scene_name();
        ui.label(format!("Something else has written to {name}. Reloading it can be undone."));
        buttons(ui, "Reload", Some(otherwise))
    }

    /// Carries out `answer`. That may open another dialog, or leave this one open.
    fn act_on(&mut self, dialog: Dialog, answer: Answer, context: &Context) {
        let other = answer == Answer::Other;
        match dialog {
            Dialog::Unsaved(departure) if other => self.leave(departure, context),
            Dialog::Unsaved(departure) => self.save(Some(departure)),
            Dialog::Replaced(departure) if other => self.go(departure, context),
            Dialog::Replaced(departure) => self.keep_replaced_work(departure, context),
            Dialog::Changed if other => self.document.overrule_disk(),
            Dialog::Overwrite(then) if other => {
                self.document.overrule_disk();
                self.save(then);
            }
            Dialog::Changed | Dialog::Overwrite(_) => self.reload(),
            Dialog::Recover(offer) => self.answer_offer(offer, answer),
            Dialog::Size(form) => self.set_size(form),
            Dialog::Open(picker) => self.use_picker(picker, answer, Dialog::Open, Self::open),
            Dialog::Art(picker) => self.use_picker(picker, answer, Dialog::Art, Self::set_art),
            Dialog::Export(picker) => {
                self.use_picker(picker, answer, Dialog::Export, |editor, path, failed| {
                    editor.dialog = editor.export_to(&path).err().map(failed)
                });
            }
            Dialog::SaveAs(picker, then) => {
                let again = then.clone();
                self.use_picker(
                    picker,
                    answer,
                    |it| Dialog::SaveAs(it, again),
                    |editor, path, failed| editor.save_to(path, then, failed),
                );
            }
            Dialog::Review(review) => self.accept_golden(&review),
            Dialog::Format(form) => self.ask_where_to_export_the_scene(&form),
            Dialog::ExportScene(picker) => {
                self.use_picker(picker, answer, Dialog::ExportScene, |editor, path, _| {
                    editor.export_scene(&path)
                })
            }
            Dialog::Shortcuts
            | Dialog::Waiting(_)
            | Dialog::Failure(..)
            | Dialog::News(..)
            | Dialog::Import(_) => {}
        }
    }

    fn accept_golden(&mut self, review: &Review) {
        self.instruments.checks.revision += 1;
        if let Err(error) = review.evidence.accept() {
            self.fail("Could not write the golden", error);
        }
    }

    /// Has `act` use the chosen file. If that fails, the picker's `dialog` comes back and says why.
    fn use_picker(
        &mut self,
        mut picker: FilePicker,
        answer: Answer,
        dialog: impl FnOnce(FilePicker) -> Dialog + Send + 'static,
        act: impl FnOnce(&mut Self, PathBuf, Failed),
    ) {
        match picker.chosen(answer) {
            Some(path) => act(self, path, Box::new(|cause| dialog(picker.failed(cause)))),
            None => self.dialog = Some(dialog(picker)),
        }
    }
}

/// In a fixed-width font, since a message may point at a column of a line.
pub fn failure(ui: &mut Ui, message: &str) {
    let label =
        |text| egui::Label::new(RichText::new(text).monospace().color(theme::BAD)).selectable(true);
    match message.split_once('\n').filter(|_| message.ends_with('^')) {
        // Wrapping the line at fault would part it from its caret.
        Some((cause, excerpt)) => {
            ui.add(label(cause));
            egui::ScrollArea::horizontal().show(ui, |ui| ui.add(label(excerpt).extend()));
        }
        None => _ = ui.add(label(message)),
    }
}

/// The row that ends a dialog. Enter accepts, and "OK" needs no Cancel beside it.
pub fn buttons(ui: &mut Ui, accept: &str, other: Option<&str>) -> Option<Answer> {
    let mut choices = vec![(accept, Answer::Accept)];
    choices.extend((accept != "OK").then_some(("Cancel", Answer::Cancel)));
    choices.extend(other.map(|name| (name, Answer::Other)));
    buttons_for(ui, &choices)
}

/// A row of any `choices`, from the right. Enter accepts, if one of them does.
pub fn buttons_for(ui: &mut Ui, choices: &[(&str, Answer)]) -> Option<Answer> {
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    let mut chosen = choices.iter().map(|it| it.1).find(|&it| entered && it == Answer::Accept);
    ui.add_space(4.0);
    let size = Vec2::new(ui.available_width(), BUTTON_SIZE.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        for &(name, answer) in choices {
            let button = Button::new((Atom::grow(), name, Atom::grow()));
            if ui.add(button.selected(answer == Answer::Accept).min_size(BUTTON_SIZE)).clicked() {
                chosen = Some(answer);
            }
        }
    });
    chosen
}
