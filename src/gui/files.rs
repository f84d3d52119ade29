//! Opening, saving and leaving a scene, without ever losing work unasked.

use std::path::{Path, PathBuf};

use egui::{Context, ViewportCommand};

use super::{Editor, dialogs::Dialog, file_picker::FilePicker, walker::Walker};
use crate::{
    Scene,
    convert::{self, Opened},
    document::Document,
    examples,
};

/// Something that takes the open scene away.
#[derive(Clone)]
pub enum Departure {
    New,
    Browse,
    Open(PathBuf),
    Demo,
    Quit,
}

impl Editor {
    /// Replaces the open scene with one that came from `file`.
    pub(super) fn start_on(
        &mut self,
        Opened { scene, import_report }: Opened,
        file: Option<PathBuf>,
    ) {
        self.aids.work_light = scene.placed_lights().next().is_none();
        // An imported file is not a scene file, and must never be saved over.
        self.document = Document::new(scene, file.clone().filter(|_| import_report.is_none()));
        self.masks.update(self.document.scene());
        (self.origin, self.notice) =
            (file, import_report.map(|report| format!("Imported: {report}")));
        (self.kit.selected, self.walker) = (None, Walker::default());
        self.canvas.stop();
        self.canvas.camera.fit();
        self.renderer.forget();
        self.timings.clear();
    }

    pub(super) fn start_new(&mut self, scene: Scene) {
        self.start_on(Opened { scene, import_report: None }, None);
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<(), String> {
        let opened = convert::open(path, &convert::Options::default(), &self.strategies);
        self.start_on(opened.map_err(|error| error.to_string())?, Some(path.into()));
        Ok(())
    }

    /// Goes ahead with `departure`, after asking about any unsaved work.
    pub(super) fn depart(&mut self, departure: Departure, context: &Context) {
        match self.document.is_modified() {
            true => self.dialog = Some(Dialog::Unsaved(departure)),
            false => self.leave(departure, context),
        }
    }

    pub(super) fn leave(&mut self, departure: Departure, context: &Context) {
        match departure {
            Departure::New => self.dialog = Some(Dialog::new_scene()),
            Departure::Browse => {
                self.dialog = Some(Dialog::Open(FilePicker::to_open(self.origin.as_deref())))
            }
            Departure::Open(path) => {
                self.dialog = self.open(&path).err().map(|it| Dialog::Failure("Could not open", it))
            }
            Departure::Demo => self.start_new(examples::demo()),
            Departure::Quit => {
                self.quitting = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Saves, asking where if the scene has no file, and `then` leaves.
    pub(super) fn save(&mut self, then: Option<Departure>, context: &Context) {
        match self.document.path().map(Path::to_owned) {
            Some(path) => {
                if let Err(error) = self.save_to(&path, then, context) {
                    self.dialog = Some(Dialog::Failure("Could not save", error));
                }
            }
            None => self.ask_where_to_save(then),
        }
    }

    pub(super) fn ask_where_to_save(&mut self, then: Option<Departure>) {
        let suggested =
            self.origin.as_deref().unwrap_or(Path::new("untitled")).with_extension("ron");
        self.dialog = Some(Dialog::SaveAs(FilePicker::to_save(&suggested), then));
    }

    pub(super) fn save_to(
        &mut self,
        path: &Path,
        then: Option<Departure>,
        context: &Context,
    ) -> Result<(), String> {
        self.document.save_as(path).map_err(|error| error.to_string())?;
        (self.origin, self.notice) = (Some(path.into()), Some(format!("Saved {}", path.display())));
        if let Some(departure) = then {
            self.leave(departure, context);
        }
        Ok(())
    }

    pub(super) fn scene_name(&self) -> String {
        self.origin
            .as_deref()
            .and_then(Path::file_name)
            .map_or("Untitled".into(), |name| name.to_string_lossy().into())
    }

    /// Keeps the title up to date, guards the close button, and opens a dropped file.
    pub(super) fn watch_window(&mut self, context: &Context) {
        let modified = self.document.is_modified();
        let title = format!("{}{} - Rushlight", self.scene_name(), if modified { "*" } else { "" });
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if context.input(|input| input.viewport().close_requested()) && modified && !self.quitting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.depart(Departure::Quit, context);
        }
        if let Some(path) =
            context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
        {
            self.depart(Departure::Open(path), context);
        }
    }
}
