//! The questions that the editor stops to ask.

use std::path::PathBuf;

use egui::{Align, Button, Context, Frame, Id, Key, Layout, Modal, RichText, Ui};

use super::{
    Editor,
    chore::Chore,
    exporting::Choices,
    file_picker::FilePicker,
    files::Departure,
    importing::ImportForm,
    review::Review,
    theme,
    widgets::{self, Scale},
};
use crate::{Scene, document::Recovery, scene::limits};

pub enum Dialog {
    Unsaved(Departure),
    /// The file has changed under unsaved work, or under a save that `Some` will go on with.
    Changed(Option<Option<Departure>>),
    Recover(Recovery),
    /// With an anchor it resizes the scene, and without one it makes a new scene.
    Size {
        size: [u32; 2],
        tile_size: u32,
        anchor: Option<[u8; 2]>,
    },
    Open(FilePicker),
    Art(FilePicker),
    Export(FilePicker),
    SaveAs(FilePicker, Option<Departure>),
    Review(Review),
    Import(Box<ImportForm>),
    /// What to export the scene as, and then where.
    Format(Choices),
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

    pub fn new_scene() -> Self {
        Self::Size { size: [640, 480], tile_size: Scene::DEFAULT_TILE_SIZE, anchor: None }
    }

    pub fn resize(scene: &Scene) -> Self {
        let size = [scene.bounds().right as u32, scene.bounds().bottom as u32];
        Self::Size { size, tile_size: scene.tile_size() as u32, anchor: Some([0, 0]) }
    }

    fn width(&self, window: f32) -> f32 {
        match self {
            Self::Review(review) => review.width(window),
            Self::Import(_) => 216.0,
            Self::Unsaved(_) | Self::Size { .. } | Self::Format(_) | Self::Waiting(_) => 340.0,
            Self::Changed(_) | Self::Recover(_) => 420.0,
            Self::Shortcuts => 830.0,
            _ => 520.0,
        }
    }
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &Context) {
        self.preview_import(context);
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(8);
        let modal = Modal::new(Id::unique(std::mem::discriminant(&dialog))).frame(frame);
        let mut modal = modal.backdrop_color(egui::Color32::from_black_alpha(150));
        // This one stands aside, since the canvas is its preview.
        if let Dialog::Import(_) = dialog {
            let area = Modal::default_area(Id::unique("import"))
                .anchor(egui::Align2::LEFT_TOP, [0.0, 30.0]);
            modal = modal.area(area).backdrop_color(egui::Color32::TRANSPARENT);
        }
        let shown = modal.show(context, |ui| {
            ui.set_width(dialog.width(ui.content_rect().width()));
            ui.spacing_mut().item_spacing.y = 8.0;
            self.dialog_contents(ui, &mut dialog)
        });
        let must_wait = matches!(&dialog, Dialog::Waiting(chore) if !chore.can_cancel());
        let escaped = !must_wait && context.input(|input| input.key_pressed(Key::Escape));
        let answer = shown.inner.or(escaped.then_some(Answer::Cancel));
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
            Dialog::Changed(saving) => {
                ui.heading("The file has changed");
                ui.label(format!(
                    "Something else has written to {}. Reloading it can be undone.",
                    self.scene_name()
                ));
                buttons(
                    ui,
                    "Reload",
                    Some(if saving.is_some() { "Overwrite" } else { "Keep mine" }),
                )
            }
            Dialog::Recover(recovery) => {
                ui.heading("Recover unsaved work?");
                let name =
                    recovery.original().map_or("a new scene".into(), |it| it.display().to_string());
                ui.label(format!("The editor stopped with unsaved changes to {name}."));
                widgets::remark(ui, "Cancel keeps them, and asks again next time.");
                buttons(ui, "Recover", Some("Discard"))
            }
            Dialog::Size { size, tile_size, anchor } => size_form(ui, size, tile_size, anchor),
            Dialog::Open(picker)
            | Dialog::Art(picker)
            | Dialog::Export(picker)
            | Dialog::ExportScene(picker)
            | Dialog::SaveAs(picker, _) => picker.show(ui),
            Dialog::Waiting(chore) => chore.show(ui),
            Dialog::Review(review) => review.show(ui),
            Dialog::Import(form) => form.show(ui),
            Dialog::Format(choices) => choices.show(ui),
            Dialog::News(title, sentences) => {
                ui.heading(*title);
                sentences.iter().for_each(|it| _ = ui.label(it));
                buttons(ui, "OK", None)
            }
            Dialog::Shortcuts => {
                ui.heading("Keyboard shortcuts");
                super::menus::shortcut_sheet(ui);
                buttons(ui, "OK", None)
            }
            Dialog::Failure(title, message) => {
                ui.heading(*title);
                failure(ui, message);
                buttons(ui, "OK", None)
            }
        }
    }

    /// Carries out `answer`. That may open another dialog, or leave this one open.
    fn act_on(&mut self, dialog: Dialog, answer: Answer, context: &Context) {
        let other = answer == Answer::Other;
        match dialog {
            Dialog::Unsaved(departure) if other => self.leave(departure, context),
            Dialog::Unsaved(departure) => self.save(Some(departure)),
            Dialog::Changed(saving) if other => {
                self.document.overrule_disk();
                saving.into_iter().for_each(|then| self.save(then));
            }
            Dialog::Changed(_) => self.reload(),
            Dialog::Recover(recovery) if other => {
                recovery.keep(None).into_iter().for_each(|()| self.offer_recovery());
            }
            Dialog::Recover(recovery) => self.recover(recovery),
            Dialog::Size { size, tile_size, anchor } => self.set_size(size, tile_size, anchor),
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
            Dialog::Review(review) => {
                self.instruments.checks.revision += 1;
                self.dialog = review
                    .evidence
                    .accept()
                    .err()
                    .map(|it| Dialog::Failure("Could not write the golden", it.to_string()));
            }
            Dialog::Format(choices) => {
                self.exporting.choices = choices;
                self.ask_where_to_export_the_scene();
            }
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

    /// Has `act` use the chosen file. If it fails, the picker comes back in its `dialog` and says why.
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

    fn set_size(&mut self, [width, height]: [u32; 2], tile_size: u32, anchor: Option<[u8; 2]>) {
        let sized = match anchor {
            None => Scene::with_tile_size(width, height, tile_size)
                .map(|scene| self.start_new(scene, None)),
            Some(anchor) => {
                let mut scene = self.document.scene().clone();
                let changed = scene
                    .resize(width, height, anchor)
                    .and_then(|()| scene.set_tile_size(tile_size));
                changed.map(|()| self.act("resize", |old, _| *old = scene))
            }
        };
        self.kit.selection = Default::default();
        self.canvas.camera.fit();
        self.dialog =
            sized.err().map(|fault| Dialog::Failure("Could not make that size", fault.to_string()));
    }
}

fn size_form(
    ui: &mut Ui,
    [width, height]: &mut [u32; 2],
    tile_size: &mut u32,
    anchor: &mut Option<[u8; 2]>,
) -> Option<Answer> {
    let typing = ui.text_edit_focused();
    ui.heading(if anchor.is_some() { "Size and tiles" } else { "New scene" });
    let sides = || Scale::new(limits::SIDE, "px").usually(64..=4096);
    widgets::row(ui, "Width", "The scene's width, in pixels").number(width, sides());
    widgets::row(ui, "Height", "The scene's height, in pixels").number(height, sides());
    let tiles = Scale::new(limits::TILE_SIZE, "px").usually(1..=64);
    widgets::row(ui, "Tile size", "The side of a tile, in pixels").number(tile_size, tiles);
    if let Some([across, down]) = anchor {
        let help = "The side that stays put while the size changes";
        widgets::row(ui, "Keep", help)
            .segments(across, &[(0, "Left"), (1, "Centre"), (2, "Right")]);
        widgets::row(ui, "and", help).segments(down, &[(0, "Top"), (1, "Middle"), (2, "Bottom")]);
        widgets::remark(
            ui,
            "Paint outside the new size is cut off. Tiles that do not divide \
             into the new tile size become pixels.",
        );
    }
    // Enter in a field ends that field, and not the whole form.
    let entered_a_field = typing && ui.input(|input| input.key_pressed(Key::Enter));
    buttons(ui, if anchor.is_some() { "Apply" } else { "Create" }, None)
        .filter(|_| !entered_a_field)
}

/// In a fixed-width font, since a message may point at a column of a line.
pub fn failure(ui: &mut Ui, message: &str) {
    ui.add(egui::Label::new(RichText::new(message).monospace().color(theme::BAD)).selectable(true));
}

/// The row that ends a dialog. Enter accepts, unless a button has the keyboard.
pub fn buttons(ui: &mut Ui, accept: &str, other: Option<&str>) -> Option<Answer> {
    buttons_with(ui, [accept, "Cancel"], other)
}

pub fn cancel_button(ui: &mut Ui) -> Option<Answer> {
    let button = Button::new((egui::Atom::grow(), "Cancel", egui::Atom::grow()))
        .min_size([76.0, 26.0].into());
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| ui.add(button),
    );
    row.inner.clicked().then_some(Answer::Cancel)
}

/// The same, with a word of its own for leaving things as they are.
pub fn buttons_with(
    ui: &mut Ui,
    [accept, cancel]: [&str; 2],
    other: Option<&str>,
) -> Option<Answer> {
    ui.add_space(4.0);
    let size = egui::vec2(ui.available_width(), 26.0);
    let clicked = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let choices = [
            (Some(accept), Answer::Accept),
            ((accept != "OK").then_some(cancel), Answer::Cancel),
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
