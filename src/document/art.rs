//! Follows the file that a document's art is in.

use std::path::{Path, PathBuf};

use super::Document;
use crate::{
    FileError, Scene,
    scene::{Art, Link},
};

/// A picture that a document shows, and the file that held it.
#[derive(Clone, PartialEq)]
pub struct ArtFile {
    link: Link,
    path: PathBuf,
    shown: Art,
}

impl ArtFile {
    fn new(shown: Art, link: Link) -> Self {
        Self { path: link.file(), link, shown }
    }

    /// Where saving `scene` to `scene_file` has put art that had no file of its own.
    pub(super) fn beside(scene: &Scene, scene_file: &Path) -> Option<Self> {
        let shown = scene.art.clone().filter(|art| art.file().is_none())?;
        Some(Self::new(shown.clone(), shown.link_from(scene_file)))
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The picture that the file holds now, if that is another. Any thread may read it.
    pub fn read_if_changed(&self) -> Result<Option<Art>, FileError> {
        let art = Art::read(self.link.clone())?;
        Ok((art != self.shown).then_some(art))
    }
}

impl Document {
    /// Its art, if that was read from a file or has been saved to one.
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
}
