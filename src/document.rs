//! A scene that is being edited: its file, and its history.
//!
//! History is a list of snapshots. They share whatever they have in common, so no edit needs code
//! to undo it, and memory grows with what changed.

use std::path::{Path, PathBuf};

use crate::{FileError, Scene, format};

/// A scene that is being edited.
pub struct Document {
    scene: Scene,
    path: Option<PathBuf>,
    /// The scene as it was opened or last saved.
    saved: Scene,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The step that is still being made.
    open: Option<Step>,
}

/// An edit, and the scene on its other side.
struct Step {
    label: &'static str,
    scene: Scene,
}

impl Document {
    /// Starts editing `scene`, which was read from `path` if it has a file of its own.
    pub fn new(scene: Scene, path: Option<PathBuf>) -> Self {
        Self { saved: scene.clone(), scene, path, undo: Vec::new(), redo: Vec::new(), open: None }
    }

    /// The scene as it is now.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Its file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it differs from what was opened or last saved.
    pub fn is_modified(&self) -> bool {
        self.scene != self.saved
    }

    /// The scene, to change. Changes under one label make one step, until [`Document::commit`].
    pub fn edit(&mut self, label: &'static str) -> &mut Scene {
        if self.open.as_ref().is_none_or(|step| step.label != label) {
            self.commit();
            self.open = Some(Step { label, scene: self.scene.clone() });
        }
        &mut self.scene
    }

    /// Ends the step that is being made. One that changed nothing leaves no trace.
    pub fn commit(&mut self) {
        if let Some(step) = self.open.take().filter(|step| step.scene != self.scene) {
            self.undo.push(step);
            self.redo.clear();
        }
    }

    /// Takes back the step that is being made.
    pub fn cancel(&mut self) {
        if let Some(step) = self.open.take() {
            self.scene = step.scene;
        }
    }

    /// The label of the step that [`Document::undo`] would take back.
    pub fn next_undo(&self) -> Option<&'static str> {
        self.open.as_ref().or(self.undo.last()).map(|step| step.label)
    }

    /// The label of the step that [`Document::redo`] would make again.
    pub fn next_redo(&self) -> Option<&'static str> {
        self.redo.last().map(|step| step.label)
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) {
        self.commit();
        cross(&mut self.scene, &mut self.undo, &mut self.redo);
    }

    /// Makes the last step that was taken back again, if there is one.
    pub fn redo(&mut self) {
        self.commit();
        cross(&mut self.scene, &mut self.redo, &mut self.undo);
    }

    /// Writes the scene to `path`, which becomes its file. A failure changes neither.
    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        self.commit();
        format::save(&self.scene, path)?;
        (self.saved, self.path) = (self.scene.clone(), Some(path.into()));
        Ok(())
    }
}

fn cross(scene: &mut Scene, from: &mut Vec<Step>, to: &mut Vec<Step>) {
    if let Some(mut step) = from.pop() {
        std::mem::swap(scene, &mut step.scene);
        to.push(step);
    }
}
