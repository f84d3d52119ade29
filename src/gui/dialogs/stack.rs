//! Holds the dialog that is open, and those that wait for their turn.

use egui::{Align2, Color32, Context, Frame, Id, Key, Modal, Popup};

use super::dialog::{Answer, Dialog, DialogKind};
use crate::gui::widgets::fields;

#[derive(Default)]
pub struct DialogStack {
    pub open: Option<Box<dyn Dialog>>,
    /// A dialog that the offer of a recovery has pushed aside.
    pub postponed: Option<Box<dyn Dialog>>,
    pub background: Vec<Box<dyn Dialog>>,
    /// Whether a dialog was drawn in the last frame.
    was_open: bool,
}

impl DialogStack {
    pub fn kind(&self) -> Option<DialogKind> {
        self.open.as_ref().map(|it| it.kind())
    }

    /// Takes out a dialog that is due. Those in the background wait until none is open.
    pub fn take_due(&mut self, context: &Context) -> Option<Box<dyn Dialog>> {
        match self.open {
            Some(_) => self.open.take_if(|it| it.is_due(context)),
            None => self.background.extract_if(.., |it| it.is_due(context)).next(),
        }
    }

    /// Shows the open dialog, and takes it out once it has an answer. The flags tell of the last
    /// frame: whether a list was open, and whether a field had the keyboard.
    pub fn show(
        &mut self,
        context: &Context,
        popup_was_open: bool,
        was_typing: bool,
    ) -> Option<(Box<dyn Dialog>, Answer)> {
        let was_open = std::mem::replace(&mut self.was_open, self.open.is_some());
        let dialog = self.open.as_mut()?;
        if !was_open {
            // A menu that is still open would lie over the dialog.
            Popup::close_all(context);
        }
        let shown = modal(&**dialog, context).show(context, |ui| {
            ui.set_width(dialog.width(ui.content_rect().width()));
            ui.spacing_mut().item_spacing.y = 8.0;
            dialog.show(ui)
        });
        // Enter and Escape go to an open list, or to the field of a form that is being typed in.
        let is_form = matches!(dialog.kind(), DialogKind::Form | DialogKind::SideForm);
        let keys_are_taken = popup_was_open || Popup::is_any_open(context) || is_form && was_typing;
        let pressed = |key| context.input(|input| input.key_pressed(key));
        let escaped =
            pressed(Key::Escape) && !keys_are_taken && dialog.kind() != DialogKind::Uninterruptible;
        // A form must not go ahead without a value that the user believes it has.
        let is_refused = |it| it == Answer::Accept && fields::is_explaining(context);
        let is_held_back = |it| keys_are_taken && pressed(Key::Enter) || is_refused(it);
        let answer =
            shown.inner.filter(|&it| !is_held_back(it)).or(escaped.then_some(Answer::Cancel))?;
        Some((self.open.take()?, answer))
    }
}

fn modal(dialog: &dyn Dialog, context: &Context) -> Modal {
    let id = Id::unique(("dialog", dialog.name()));
    // In the popups' own order, a click on the dialog could raise it over the list it opened.
    let area = Modal::default_area(id).order(egui::Order::Middle);
    context.move_to_top(area.layer());
    if dialog.kind() == DialogKind::SideForm {
        let area = area.anchor(Align2::LEFT_TOP, [0.0, 30.0]);
        return Modal::new(id).area(area).backdrop_color(Color32::TRANSPARENT);
    }
    let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(8);
    Modal::new(id).area(area).frame(frame).backdrop_color(Color32::from_black_alpha(150))
}
