//! Where an imported scene came from.

use std::{fs, path::PathBuf, sync::Arc};

use xxhash_rust::xxh3::Xxh3;

use super::{Link, Scene};
use crate::{color::Color, file::FileError, geom::Pixel, settings::Values};

/// The file that a scene was imported from, as it was then.
#[derive(Clone, Debug, PartialEq)]
pub struct Provenance {
    /// The file.
    pub file: Link,
    /// The tilesets, templates, levels and pictures that it refers to.
    pub with: Vec<Link>,
    /// The options of the import that differ from their defaults.
    pub options: Values,
    /// Where the level's own origin lies in the scene.
    pub origin: Pixel,
    /// What [`Provenance::current_hash`] was.
    pub hash: String,
    /// The scene as it was imported, packed. Importing again tells edits from it.
    pub(crate) as_imported: Arc<str>,
}

impl Provenance {
    /// Every file that was read, or looked for.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        [&self.file].into_iter().chain(&self.with).map(Link::file)
    }

    /// A hash of what is in the files now. Text has the same one whichever way its lines end, since
    /// a checkout may change that. Only the first must exist.
    pub fn current_hash(&self) -> Result<String, FileError> {
        let mut hasher = Xxh3::new();
        for (index, path) in self.files().enumerate() {
            let bytes = match fs::read(&path) {
                Err(error) if index == 0 => {
                    return Err(FileError::unreadable(&path, error));
                }
                read => read.unwrap_or_default(),
            };
            match str::from_utf8(&bytes) {
                Ok(text) => text.split('\r').for_each(|part| hasher.update(part.as_bytes())),
                Err(_) => hasher.update(&bytes),
            }
        }
        Ok(format!("{:016x}", hasher.digest()))
    }
}

impl Scene {
    /// The ambient of an imported level: lights show against it, and one can see by it.
    pub const DIM_AMBIENT: Color = Color([0x3c, 0x3e, 0x50]);

    /// Whether it shows an imported picture as it is, as one with its light baked in must be.
    pub fn is_prelit(&self) -> bool {
        self.source.is_some() && self.art.is_some() && self.ambient == Color::WHITE
    }

    /// Dims the ambient, and turns every light on.
    pub fn relight(&mut self) {
        self.ambient = Self::DIM_AMBIENT;
        self.lights.for_each_mut(|light| light.muted = false);
    }
}
