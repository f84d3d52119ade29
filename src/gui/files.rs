//! Opening, saving and leaving a scene, without ever losing work unasked.

use std::path::{Path, PathBuf};

use egui::{Context, ViewportCommand};

use super::{
    Editor,
    chore::Chore,
    dialogs::{Dialog, Failed},
    file_picker::{FilePicker, Purpose},
    lesson::OpenLesson,
    size_form::SizeForm,
    walker::Walker,
};
use crate::{
    FileError, Scene,
    convert::{self, Opened},
    document::Document,
    edit::TOOLS,
    examples::{Example, Lesson},
    scene::Art,
};

/// Something that takes the open scene away.
#[derive(Clone)]
pub enum Departure {
    New,
    Browse,
    Open(PathBuf),
    Example(&'static Example),
    Lesson(&'static Lesson),
    Recover,
    Quit,
}

impl Editor {
    /// Replaces the open scene with one that came from `file`.
    pub(super) fn start_on(&mut self, opened: Opened, file: Option<PathBuf>) {
        let Opened { scene, import_report } = opened;
        // An imported file is not a scene file, and must never be saved over.
        let own_file = file.as_deref().filter(|_| import_report.is_none());
        self.start(Document::new(scene, own_file), file.clone());
        match import_report {
            Some(report) if report.candidates.is_empty() && report.warnings.is_empty() => {
                self.notice = Some(format!("Imported. {}", report.remarks.join(" ")))
            }
            Some(report) => self.ask_how_to_import(Some(report)),
            None => {}
        }
        if let Some(file) = file {
            self.remember(&file);
        }
    }

    /// Replaces the open scene with one that has no file, but may have a `name` to suggest.
    pub(super) fn start_new(&mut self, scene: Scene, name: Option<&str>) {
        self.start(Document::new(scene, None), name.map(PathBuf::from));
    }

    pub(super) fn start(&mut self, document: Document, origin: Option<PathBuf>) {
        self.aids.work_light = document.scene().placed_lights(0).next().is_none();
        self.masks.update(document.scene(), 0);
        self.timeline = Default::default();
        self.document = document;
        self.origin = origin;
        self.notice = None;
        self.walker = Walker::default();
        self.canvas.cancel(&mut self.kit);
        self.kit = self.kit.for_next_scene();
        self.canvas.camera.fit();
        self.renderer.forget();
        self.timings.clear();
        self.comparison.forget();
        self.instruments.forget();
        self.lesson = None;
    }

    fn remember(&mut self, file: &Path) {
        self.preferences.remember(file);
        self.preferences.save(self.state_folder.as_deref());
    }

    /// The path that the names of new files are made from.
    pub(super) fn namesake(&self) -> &Path {
        self.origin.as_deref().unwrap_or(Path::new("untitled"))
    }

    fn picker(&self, purpose: Purpose) -> FilePicker {
        FilePicker::new(purpose, &self.namesake().with_extension("ron"))
    }

    pub(super) fn ask_for_art(&mut self) {
        self.dialog = Some(Dialog::Art(self.picker(Purpose::Art)));
    }

    pub(super) fn ask_where_to_export(&mut self) {
        let scene = self.namesake();
        let stem = scene.file_stem().unwrap_or_default().to_string_lossy();
        let name =
            |number: u32| scene.with_file_name(format!("{stem}-{}-{number}", self.export_name()));
        let unused = (1..).map(name).find(|folder| !folder.exists()).unwrap_or_default();
        self.dialog = Some(Dialog::Export(FilePicker::new(Purpose::Export, &unused)));
    }

    pub(super) fn set_art(&mut self, path: PathBuf, failed: Failed) {
        self.wait_for(Chore::new(
            doing("Opening", &path),
            move || Art::open(&path),
            |editor, art| match art {
                Ok(art) => editor.act("choose art", |scene, _| {
                    (scene.art, scene.art_at) = (Some(art), Default::default())
                }),
                Err(error) => editor.dialog = Some(failed(error.to_string())),
            },
        ));
    }

    pub(super) fn open(&mut self, path: PathBuf, failed: Failed) {
        let (title, strategies) = (doing("Opening", &path), self.host.strategies.clone());
        let open = move || {
            convert::open(&path, &convert::Options::default(), &strategies).map(|it| (it, path))
        };
        self.wait_for(Chore::new(title, open, |editor, opened| match opened {
            Ok((opened, path)) => editor.start_on(opened, Some(path)),
            Err(error) => editor.dialog = Some(failed(error.to_string())),
        }));
    }

    fn has_unsaved_changes(&self) -> bool {
        self.document.is_modified() && !self.is_only_a_lesson()
    }

    /// Goes ahead with `departure`, after asking about any unsaved work.
    pub(super) fn depart(&mut self, departure: Departure, context: &Context) {
        if self.dialog.as_ref().is_some_and(Dialog::must_wait) {
            return;
        }
        match self.has_unsaved_changes() {
            true => self.dialog = Some(Dialog::Unsaved(departure)),
            false => self.leave(departure, context),
        }
    }

    /// Goes on with `departure` once the scene is settled, asking about work that a reload replaced.
    pub(super) fn leave(&mut self, departure: Departure, context: &Context) {
        match self.document.replaced_work().is_empty() {
            true => self.go(departure, context),
            false => self.dialog = Some(Dialog::Replaced(departure)),
        }
    }

    /// Carries out `departure`, with no more questions.
    pub(super) fn go(&mut self, departure: Departure, context: &Context) {
        match departure {
            Departure::New => self.dialog = Some(Dialog::Size(SizeForm::NEW)),
            Departure::Browse => self.dialog = Some(Dialog::Open(self.picker(Purpose::Open))),
            Departure::Open(path) => self.open(path, Dialog::failing("Could not open")),
            Departure::Example(example) => {
                self.start_new(example.scene(), Some(example.file));
                self.tool = TOOLS[0];
                self.timeline.playing = self.document.scene().sky.is_some();
            }
            Departure::Lesson(lesson) => {
                self.start_new(lesson.example.scene(), lesson.example.file.rsplit('/').next());
                // Its card says what to drag, which any other tool would paint over.
                self.tool = TOOLS[0];
                self.lesson = Some(OpenLesson { lesson, shows_card: true });
            }
            Departure::Recover => {
                if !self.offer_recovery() {
                    self.notice = Some("There is no unsaved work to recover.".into());
                }
            }
            Departure::Quit => {
                self.quitting = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Saves, asking where if the scene has no file, and `then` leaves.
    pub(super) fn save(&mut self, then: Option<Departure>) {
        match self.document.path().map(Path::to_owned) {
            Some(_) if self.document.changed_on_disk() => {
                self.dialog = Some(Dialog::Overwrite(then))
            }
            Some(path) => self.save_to(path, then, Dialog::failing("Could not save")),
            None => self.ask_where_to_save(then),
        }
    }

    pub(super) fn ask_where_to_save(&mut self, then: Option<Departure>) {
        self.dialog = Some(Dialog::SaveAs(self.picker(Purpose::SAVE), then));
    }

    pub(super) fn save_to(&mut self, path: PathBuf, then: Option<Departure>, failed: Failed) {
        let (title, save) = (doing("Saving", &path), self.document.start_saving(&path));
        let finish = move |editor: &mut Self, saved: Result<_, FileError>| match saved {
            Ok(saved) => {
                editor.document.finish_saving(saved);
                editor.remember(&path);
                editor.notice = Some(format!("Saved {}", path.display()));
                editor.origin = Some(path);
                if let Some(departure) = then {
                    editor.leave(departure, &editor.host.context.clone());
                }
            }
            Err(error) => editor.dialog = Some(failed(error.to_string())),
        };
        self.wait_for(Chore::new(title, save, finish).without_cancel());
    }

    pub(super) fn scene_name(&self) -> String {
        self.origin
            .as_deref()
            .and_then(Path::file_name)
            .map_or("Untitled".into(), |name| name.to_string_lossy().into())
    }

    /// Keeps the title up to date, guards the close button, and opens a dropped file.
    pub(super) fn watch_window(&mut self, context: &Context) {
        let modified = self.has_unsaved_changes();
        let title = format!("{}{} - Rushlight", self.scene_name(), if modified { "*" } else { "" });
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.quitting && (modified || !self.document.replaced_work().is_empty()) {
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

fn doing(verb: &str, path: &Path) -> String {
    format!("{verb} {}", path.file_name().unwrap_or_default().display())
}
