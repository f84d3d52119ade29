//! Where an imported scene came from.

use std::{fs, path::PathBuf, sync::Arc};

use xxhash_rust::xxh3::Xxh3;

use super::{Id, Imported, Link, Scene};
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
    /// The level as it was imported, unless the scene's file has lost that part.
    pub(crate) imported: Option<Arc<Imported>>,
}

impl Provenance {
    /// Every file that was read, or looked for.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        [&self.file].into_iter().chain(&self.with).map(Link::file)
    }

    /// Whether the scene's `imported` part has just the lines that the import wrote. A line that was
    /// edited by hand counts as an edit, and not against this.
    pub(crate) fn has_all_its_lines(&self) -> bool {
        self.imported.as_ref().is_none_or(|it| it.hand_edits.missing == 0)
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

    /// The level that the scene was imported from, as it was then.
    pub(crate) fn imported(&self) -> Option<&Imported> {
        self.source.as_ref()?.imported.as_deref()
    }

    pub(crate) fn imported_mut(&mut self) -> Option<&mut Imported> {
        self.source.as_mut()?.imported.as_mut().map(Arc::make_mut)
    }

    /// Whether the shape or light called `id` came from the level, and is not the user's own.
    pub(crate) fn is_from_level(&self, id: Id) -> bool {
        self.imported().is_some_and(|it| it.keys.contains_key(&id))
    }

    /// What a level can bring, apart from its art: paint, shapes, lights, ambient and player.
    pub(crate) fn level_part(&self) -> Self {
        let Self { ambient, shapes, lights, player, tiles, pixels, .. } = self.clone();
        Self { ambient, shapes, lights, player, tiles, pixels, ..self.blank() }
    }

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
