//! Exports the scene for another program.

mod form;

use std::path::{Path, PathBuf};

pub use self::form::ExportForm;
use super::{Editor, dialogs::Dialog, file_picker::FilePicker, worker::Worker};
use crate::{
    Scene, View,
    analysis::{Lab, LabError},
    convert::{EXPORTERS, ExportOptions, Exporter, ProtectedFiles},
    strategy::Strategies,
};

/// The form's choices, which last from one export to the next.
#[derive(Clone, Copy, PartialEq)]
struct Choices {
    exporter: &'static Exporter,
    options: ExportOptions,
}

/// What is exported, and how. The preview and the files are made from the same one.
#[derive(Clone, PartialEq)]
struct Plan {
    scene: Scene,
    tick: u64,
    choices: Choices,
}

pub struct Exporting {
    choices: Choices,
    /// It answers with what there is to tell.
    worker: Worker<(Plan, PathBuf), Vec<String>>,
}

impl Default for Exporting {
    fn default() -> Self {
        Self {
            choices: Choices { exporter: &EXPORTERS[0], options: ExportOptions::default() },
            worker: Worker::new(write),
        }
    }
}

fn write(
    lab: &mut Lab,
    _: &Strategies,
    (Plan { scene, tick, choices }, path): (Plan, PathBuf),
    tell: &dyn Fn(Vec<String>),
) -> Result<(), LabError> {
    let export = choices.exporter.export_at(&scene, tick, &path, choices.options, lab)?;
    export.write()?;
    let files = export.files.iter().rev().map(|it| format!("Wrote {}.", it.0.display()));
    tell(files.chain(export.sentences()).collect());
    Ok(())
}

impl Editor {
    /// Opens the form, and pauses the time so that the tick that is previewed is the one written.
    pub(super) fn ask_how_to_export(&mut self) {
        self.timeline.playing = false;
        self.dialog = Some(Dialog::Format(ExportForm::new(self.export_plan()).into()));
    }

    fn export_plan(&self) -> Plan {
        let (scene, tick) = (self.document.scene().clone(), self.timeline.tick);
        Plan { scene, tick, choices: self.exporting.choices }
    }

    /// Takes the choices of `form`, and suggests a name that none of the scene's own files has.
    pub(super) fn ask_where_to_export_the_scene(&mut self, form: &ExportForm) {
        self.exporting.choices = form.choices();
        let (Choices { exporter, options }, protected) = (form.choices(), self.protected_files());
        let stem = self.namesake().file_stem().unwrap_or_default().to_string_lossy();
        // A bake under the scene's bare name would pass for its art.
        let kind = match options.view {
            _ if !exporter.bakes => "",
            View::Final => "-lit",
            _ => "-lightmap",
        };
        let path = |number: u32| {
            let number = if number == 1 { String::new() } else { format!("-{number}") };
            let name = format!("{stem}{kind}{number}.{}", exporter.extensions[0]);
            self.namesake().with_file_name(name)
        };
        let suggested = (1..).map(path).find(|it| exporter.check_outputs(it, &protected).is_ok());
        let picker = FilePicker::for_export(exporter, protected, &suggested.unwrap_or_default());
        self.dialog = Some(Dialog::ExportScene(picker));
    }

    /// The files that the scene names, its own, and the one in which saving has put its art.
    fn protected_files(&self) -> ProtectedFiles {
        ProtectedFiles::of(self.document.scene())
            .with(self.document.path())
            .with(self.document.art_file().as_ref().map(|art| art.path()))
    }

    pub(super) fn export_scene(&mut self, path: &Path) {
        let question = (self.export_plan(), path.into());
        self.exporting.worker.ask(&self.host, question);
        self.notice = Some("Exporting…".into());
    }

    pub(super) fn watch_scene_export(&mut self) {
        let worker = &mut self.exporting.worker;
        worker.receive();
        if self.dialog.is_none() {
            let done =
                worker.latest.take().map(|(_, sentences)| Dialog::News("Exported", sentences));
            self.dialog =
                done.or(worker.failure.take().map(|it| Dialog::Failure("Could not export", it)));
            self.notice.take_if(|_| self.dialog.is_some());
        }
    }
}
