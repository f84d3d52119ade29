//! Where an imported scene came from.

use std::{fs, path::Path};

use xxhash_rust::xxh3::Xxh3;

use super::Link;
use crate::{file::FileError, settings::Values};

/// The file that a scene was imported from, as it was then.
#[derive(Clone, Debug, PartialEq)]
pub struct Provenance {
    /// The file.
    pub file: Link,
    /// The options of the import that differ from their defaults.
    pub options: Values,
    /// Its [`Provenance::hash_of`].
    pub hash: String,
}

impl Provenance {
    /// A hash of what is in a file. Text has the same one whichever way its lines end, since a
    /// checkout may change that.
    pub fn hash_of(path: &Path) -> Result<String, FileError> {
        let bytes = fs::read(path)
            .map_err(|error| FileError::new(path, format!("cannot be read: {error}")))?;
        let mut hasher = Xxh3::new();
        match str::from_utf8(&bytes) {
            Ok(text) => text.split('\r').for_each(|part| hasher.update(part.as_bytes())),
            Err(_) => hasher.update(&bytes),
        }
        Ok(format!("{:016x}", hasher.digest()))
    }
}
