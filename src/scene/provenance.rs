//! Where an imported scene came from.

use std::{fs, path::PathBuf, sync::Arc};

use xxhash_rust::xxh3::Xxh3;

use super::Imported;
use crate::{
    file::{FileError, Link},
    geom::Pixel,
    settings::Values,
};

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
    #[cfg(feature = "check")]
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
