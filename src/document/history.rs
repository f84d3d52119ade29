//! A document, its undo steps, and how it compares with its file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{art::ArtFile, storage};
use crate::{FileError, Scene, scene::Art, strategy::Strategies};

/// The label of a step that reloaded the file.
const RELOAD: &str = "reload the file";
/// The label of a reload that replaced unsaved work, which only that step then holds.
const RELOAD_OVER_UNSAVED: &str = "reload over unsaved changes";

/// A scene that is being edited.
pub struct Document {
    scene: Scene,
    file: Option<FileVersion>,
    /// The scene as it was opened or last saved; `None` if no file holds it.
    saved: Option<Scene>,
    /// Where the last save put art that had no file of its own.
    saved_art: Option<ArtFile>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The step that is still being made.
    open: Option<Step>,
}

/// A scene that has been written, and where.
pub struct Saved {
    scene: Scene,
    file: FileVersion,
    art: Option<ArtFile>,
}

/// A scene that has been read from a document's file again.
pub struct Reloaded {
    scene: Scene,
    file: FileVersion,
}

/// The unsaved work of a document, as a recovery copy holds it.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    pub(super) scene: Scene,
    pub(super) file: Option<FileVersion>,
}

/// An edit, and the scene on its other side.
struct Step {
    label: &'static str,
    scene: Scene,
}

/// A document's file, and what was in it when the document last looked.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct FileVersion {
    pub path: PathBuf,
    /// A hash; `None` if the file could not be read.
    contents: Option<u64>,
}

impl FileVersion {
    fn at(path: &Path) -> Self {
        Self {
            path: storage::absolute(path),
            contents: storage::read(path).map(|bytes| xxh3_64(&bytes)),
        }
    }
}

impl Document {
    /// Starts editing `scene`, which was just read from `path` if it has a file of its own.
    pub fn new(scene: Scene, path: Option<&Path>) -> Self {
        let (saved, file) = (Some(scene.clone()), path.map(FileVersion::at));
        Self { scene, file, saved, saved_art: None, undo: Vec::new(), redo: Vec::new(), open: None }
    }

    /// Starts editing recovered work, which no file holds yet.
    pub(super) fn unsaved(Snapshot { scene, file }: Snapshot) -> Self {
        Self { saved: None, file, ..Self::new(scene, None) }
    }

    /// The scene as it is now.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The document's file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| &*file.path)
    }

    /// Whether the scene differs from what was opened or last saved.
    pub fn is_modified(&self) -> bool {
        self.saved.as_ref() != Some(&self.scene)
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

    /// Whether a step is being made.
    pub fn is_mid_step(&self) -> bool {
        self.open.is_some()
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

    /// The label of every step, oldest first, and how many of them are made.
    pub fn history(&self) -> (Vec<&'static str>, usize) {
        let steps = self.undo.iter().chain(self.redo.iter().rev());
        (steps.map(|step| step.label).collect(), self.undo.len())
    }

    /// Undoes or redoes until `made` steps are made.
    pub fn go_to(&mut self, made: usize) {
        self.commit();
        (made..self.undo.len()).for_each(|_| self.undo());
        (self.undo.len()..made.min(self.undo.len() + self.redo.len())).for_each(|_| self.redo());
    }

    /// Whether something else has written to the document's file. Deleting it does not count.
    pub fn changed_on_disk(&self) -> bool {
        let changed = |file: &FileVersion| {
            FileVersion::at(&file.path).contents.is_some_and(|now| Some(now) != file.contents)
        };
        self.file.as_ref().is_some_and(changed)
    }

    /// The slow part of a reload, which any thread may do; `None` if the document has no file.
    pub fn start_reloading(
        &self,
        strategies: &Strategies,
    ) -> Option<impl FnOnce() -> Result<Reloaded, FileError> + use<>> {
        let (path, strategies) = (self.path()?.to_owned(), strategies.clone());
        Some(move || {
            // Noted first, so that a write during the reading still counts as a change.
            let file = FileVersion::at(&path);
            Ok(Reloaded { scene: storage::load_scene(&path, &strategies)?, file })
        })
    }

    /// Takes the reloaded scene, as a step that can be undone.
    pub fn finish_reloading(&mut self, Reloaded { scene, file }: Reloaded) {
        let label = if self.is_modified() { RELOAD_OVER_UNSAVED } else { RELOAD };
        self.edit(label).clone_from(&scene);
        self.commit();
        (self.saved, self.file) = (Some(scene), Some(file));
    }

    /// Keeps this scene over what its file holds now, which the next save will replace.
    pub fn overrule_disk(&mut self) {
        (self.saved, self.file) = (None, self.path().map(FileVersion::at));
    }

    /// Writes the scene to `path`, which becomes its file. A failure changes neither.
    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        self.start_saving(path)().map(|saved| self.finish_saving(saved))
    }

    /// The slow part of [`Document::save_as`], which any thread may do.
    pub fn start_saving(
        &mut self,
        path: &Path,
    ) -> impl FnOnce() -> Result<Saved, FileError> + use<> {
        self.commit();
        let (scene, path) = (self.scene.clone(), path.to_owned());
        move || {
            storage::save_scene(&scene, &path)?;
            let file = FileVersion::at(&path);
            Ok(Saved { art: ArtFile::beside(&scene, &file.path), scene, file })
        }
    }

    /// Notes that the scene has been saved.
    pub fn finish_saving(&mut self, Saved { scene, file, art }: Saved) {
        self.saved = Some(scene);
        self.file = Some(file);
        self.saved_art = art;
    }

    /// The scene's art, if that was read from a file or has been saved to one.
    pub fn art_file(&self) -> Option<ArtFile> {
        let shown = self.scene.art.clone()?;
        match shown.link.clone() {
            Some(link) => Some(ArtFile::new(shown, link)),
            None => self.saved_art.clone().filter(|saved| saved.shown == shown),
        }
    }

    /// Shows `new` in place of what `old` held, all through the history. A scene's file only names
    /// its art, so this is no edit and leaves nothing to save.
    pub fn replace_art(&mut self, old: &ArtFile, new: &Art) {
        let steps = self.undo.iter_mut().chain(&mut self.redo).chain(&mut self.open);
        let scenes =
            steps.map(|step| &mut step.scene).chain(&mut self.saved).chain([&mut self.scene]);
        for art in scenes.filter_map(|scene| scene.art.as_mut()) {
            if art.file() == old.shown.file() && *art == old.shown {
                art.clone_from(new);
            }
        }
    }

    /// The work to put in a recovery copy; `None` if nothing is unsaved.
    pub fn snapshot(&self) -> Option<Snapshot> {
        self.is_modified().then(|| Snapshot { scene: self.scene.clone(), file: self.file.clone() })
    }

    /// The unsaved work that reloads have replaced, oldest first. Only undoing brings it back.
    pub fn replaced_work(&self) -> Vec<Snapshot> {
        // With the contents unknown, saving this work over the file asks first.
        let file = || self.path().map(|path| FileVersion { path: path.into(), contents: None });
        (self.undo.iter().filter(|step| step.label == RELOAD_OVER_UNSAVED))
            .filter(|step| self.saved.as_ref() != Some(&step.scene))
            .map(|step| Snapshot { scene: step.scene.clone(), file: file() })
            .collect()
    }

    /// Notes that [`Document::replaced_work`] is safe elsewhere, and stops listing it.
    pub fn release_replaced_work(&mut self) {
        for step in self.undo.iter_mut().filter(|step| step.label == RELOAD_OVER_UNSAVED) {
            step.label = RELOAD;
        }
    }
}

/// Takes `scene` to the other side of the last step of `from`, which moves to `to`.
fn cross(scene: &mut Scene, from: &mut Vec<Step>, to: &mut Vec<Step>) {
    if let Some(mut step) = from.pop() {
        std::mem::swap(scene, &mut step.scene);
        to.push(step);
    }
}
