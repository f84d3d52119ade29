//! Exports the scene for another program.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::{
    Editor,
    dialogs::{self, Answer, Dialog},
    fields::Scale,
    widgets::{self, row},
    worker::Worker,
};
use crate::{
    FileError, Scene, View,
    analysis::{Lab, LabError},
    convert::{EXPORTERS, ExportOptions, Exporter},
    strategy::Strategies,
};

/// The form's choices, which last from one export to the next.
#[derive(Clone, Copy, PartialEq)]
pub struct Choices {
    pub exporter: &'static Exporter,
    options: ExportOptions,
}

pub struct Exporting {
    pub choices: Choices,
    /// It answers with what there is to tell.
    worker: Worker<(Scene, PathBuf, Choices), Vec<String>>,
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
    (scene, path, choices): (Scene, PathBuf, Choices),
    tell: &dyn Fn(Vec<String>),
) -> Result<(), LabError> {
    let export = choices.exporter.export(&scene, &path, choices.options, lab)?;
    // Only the main file has been asked about, and the picture of an earlier export goes with that.
    if let Some((other, _)) = export.files.iter().find(|it| it.0.exists() && !path.exists()) {
        return Err(FileError::new(other, "is in the way; choose another name").into());
    }
    export.write()?;
    let files = export.files.iter().rev().map(|it| format!("Wrote {}.", it.0.display()));
    tell(files.chain(export.sentences()).collect());
    Ok(())
}

impl Choices {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading("Export");
        let formats: Vec<_> = EXPORTERS.iter().map(|it| (it, it.title)).collect();
        row(ui, "Format", "What to write").choice(&mut self.exporter, &formats);
        if self.exporter.bakes {
            row(ui, "Shows", "The light as it would fall on white, or on the art").segments(
                &mut self.options.view,
                &[(View::Lightmap, "The lightmap"), (View::Final, "The lit picture")],
            );
            widgets::remark(ui, "A bake leaves out all that moves, flickers or falls.");
        } else {
            row(ui, "Simplify", "How far outlines may stray from their pixels").number(
                &mut self.options.simplify,
                Scale::new(0.0..=64.0, "px").usually(0.0..=4.0),
            );
            widgets::remark(ui, "At 0, outlines follow every pixel. 1 smooths slopes and curves.");
        }
        dialogs::buttons(ui, "Export…", None)
    }
}

impl Editor {
    pub(super) fn export_scene(&mut self, path: &Path) {
        self.exporting
            .worker
            .ask(&self.host, (self.document.scene().clone(), path.into(), self.exporting.choices));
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
