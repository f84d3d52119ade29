//! The seam between the editor and the disk. Only this file and the window's `storage`, which adds
//! other programs' formats to it, touch files, so a platform with no disk replaces just those two.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    FileError,
    scene::{Art, Link},
};

pub(crate) use crate::{
    file::{read_text, write},
    format::{load as load_scene, save as save_scene},
};

pub fn read(path: &Path) -> Option<Vec<u8>> {
    fs::read(path).ok()
}

pub fn read_art(link: Link) -> Result<Art, FileError> {
    Art::read(link)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.into())
}

/// When a file was last written, and its length.
pub fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The paths of all that is in `folder`.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(folder.read_dir()?.flatten().map(|entry| entry.path()).collect())
}

/// Makes `folder` and its parents, unless they exist.
pub fn ensure_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn remove(path: &Path) {
    _ = fs::remove_file(path);
}

/// A lock on a file, which the system frees however the program ends.
pub struct Lock(fs::File);

impl Lock {
    /// Creates the file at `path` and locks it, or fails if another holds its lock.
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = fs::File::create(path)?;
        file.try_lock()?;
        Ok(Self(file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing alone would leave it locked for as long as a starting child process shares it.
        _ = self.0.unlock();
    }
}
