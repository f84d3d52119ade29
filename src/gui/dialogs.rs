//! The questions that the editor stops to ask.

use egui::{Align, Button, Context, Frame, Id, Key, Layout, Modal, RichText, Ui};

use super::{
    Editor,
    file_picker::FilePicker,
    files::Departure,
    theme,
    widgets::{self, Scale},
};
use crate::{Scene, scene::limits};

pub enum Dialog {
    Unsaved(Departure),
    New {
        size: [u32; 2],
        tile_size: u32,
    },
    Open(FilePicker),
    SaveAs(FilePicker, Option<Departure>),
    /// A title, and what went wrong.
    Failure(&'static str, String),
}

/// How a dialog was left.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Cancel,
    /// The button between Cancel and the main one.
    Other,
    Accept,
}

impl Dialog {
    pub fn new_scene() -> Self {
        Self::New { size: [640, 480], tile_size: Scene::DEFAULT_TILE_SIZE }
    }
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(8);
        let modal = Modal::new(Id::unique("dialog"))
            .frame(frame)
            .backdrop_color(egui::Color32::from_black_alpha(150));
        let shown = modal.show(context, |ui| {
            ui.set_width(if matches!(dialog, Dialog::Unsaved(_) | Dialog::New { .. }) {
                340.0
            } else {
                520.0
            });
            ui.spacing_mut().item_spacing.y = 8.0;
            self.dialog_contents(ui, &mut dialog)
        });
        let escaped = context.input(|input| input.key_pressed(Key::Escape));
        let answer = shown.inner.or(escaped.then_some(Answer::Cancel));
        if answer.is_some() {
            context.request_repaint();
        }
        if !answer.is_some_and(|answer| {
            answer == Answer::Cancel || self.act_on(&mut dialog, answer, context)
        }) {
            self.dialog = Some(dialog);
        }
    }

    fn dialog_contents(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<Answer> {
        match dialog {
            Dialog::Unsaved(_) => {
                ui.heading("Save your changes?");
                ui.label(format!("{} has changes that are not saved.", self.scene_name()));
                buttons(ui, "Save", Some("Discard"))
            }
            Dialog::New { size: [width, height], tile_size } => {
                ui.heading("New scene");
                let sides = || Scale::new(limits::SIDE, "px").usually(64..=4096);
                widgets::row(ui, "Width", "The scene's width, in pixels").number(width, sides());
                widgets::row(ui, "Height", "The scene's height, in pixels").number(height, sides());
                let tiles = Scale::new(limits::TILE_SIZE, "px").usually(1..=64);
                widgets::row(ui, "Tile size", "The side of a tile, in pixels")
                    .number(tile_size, tiles);
                buttons(ui, "Create", None)
            }
            Dialog::Open(picker) | Dialog::SaveAs(picker, _) => picker.show(ui),
            Dialog::Failure(title, message) => {
                ui.heading(*title);
                failure(ui, message);
                buttons(ui, "OK", None)
            }
        }
    }

    /// Carries out `answer`, and says whether the dialog is done with.
    fn act_on(&mut self, dialog: &mut Dialog, answer: Answer, context: &Context) -> bool {
        match dialog {
            Dialog::Unsaved(departure) if answer == Answer::Other => {
                self.leave(departure.clone(), context)
            }
            Dialog::Unsaved(departure) => self.save(Some(departure.clone()), context),
            Dialog::New { size: [width, height], tile_size } => {
                match Scene::with_tile_size(*width, *height, *tile_size) {
                    Ok(scene) => self.start_new(scene),
                    Err(fault) => {
                        self.dialog =
                            Some(Dialog::Failure("Could not make the scene", fault.to_string()))
                    }
                }
            }
            Dialog::Open(picker) => return picker.finish(answer, |path| self.open(path)),
            Dialog::SaveAs(picker, then) => {
                return picker.finish(answer, |path| self.save_to(path, then.clone(), context));
            }
            Dialog::Failure(..) => {}
        }
        true
    }
}

/// In a fixed-width font, since a message may point at a column of a line.
pub fn failure(ui: &mut Ui, message: &str) {
    ui.add(egui::Label::new(RichText::new(message).monospace().color(theme::BAD)).selectable(true));
}

/// The row that ends a dialog. Enter accepts, unless a button has the keyboard.
pub fn buttons(ui: &mut Ui, accept: &str, other: Option<&str>) -> Option<Answer> {
    ui.add_space(4.0);
    let size = egui::vec2(ui.available_width(), 26.0);
    let clicked = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let choices = [
            (Some(accept), Answer::Accept),
            ((accept != "OK").then_some("Cancel"), Answer::Cancel),
            (other, Answer::Other),
        ];
        let shown = choices.into_iter().filter_map(|(name, answer)| Some((name?, answer)));
        let button = |name, answer| {
            Button::new((egui::Atom::grow(), name, egui::Atom::grow()))
                .selected(answer == Answer::Accept)
                .min_size([76.0, 26.0].into())
        };
        shown
            .filter(|&(name, answer)| ui.add(button(name, answer)).clicked())
            .last()
            .map(|(_, answer)| answer)
    });
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    clicked.inner.or(entered.then_some(Answer::Accept))
}
