//! Follows the file that a document's art is in.

use std::path::{Path, PathBuf};

use super::storage;
use crate::{
    FileError, Scene,
    scene::{Art, Link},
};

/// A picture that a document shows, and the file that held it.
#[derive(Clone, PartialEq)]
pub struct ArtFile {
    link: Link,
    path: PathBuf,
    pub(super) shown: Art,
}

impl ArtFile {
    pub(super) fn new(shown: Art, link: Link) -> Self {
        Self { path: link.file(), link, shown }
    }

    /// Where saving `scene` to `scene_file` has put art that had no file of its own.
    pub(super) fn beside(scene: &Scene, scene_file: &Path) -> Option<Self> {
        let shown = scene.art.clone().filter(|art| art.file().is_none())?;
        Some(Self::new(shown.clone(), shown.link_from(scene_file)))
    }

    /// The file that holds the picture.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The picture that the file holds now, if that is another. Any thread may read it.
    pub fn read_if_changed(&self) -> Result<Option<Art>, FileError> {
        let art = storage::read_art(self.link.clone())?;
        Ok((art != self.shown).then_some(art))
    }
}
