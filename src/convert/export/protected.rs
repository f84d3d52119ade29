//! The files that a scene is made from, which no output may replace.

use std::path::{Path, PathBuf};

use crate::{FileError, Scene, file};

/// The files that a scene is made from. Each is known by any name or link that leads to it.
#[derive(Clone, Debug)]
pub struct ProtectedFiles(Vec<PathBuf>);

impl ProtectedFiles {
    /// The art of `scene`, its source with the files that go with that, and its checks' images.
    pub fn of(scene: &Scene) -> Self {
        Self(scene.inputs().collect())
    }

    /// Protects `files` too. A scene does not know its own file, so that is added here.
    pub fn with(mut self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.0.extend(files.into_iter().map(Into::into));
        self
    }

    /// Refuses an `output` that would replace a protected file, or take the place of a missing one.
    pub fn check(&self, output: &Path) -> Result<(), FileError> {
        match self.0.iter().any(|file| is_same_file(file, output)) {
            true => Err(FileError::new(output, "the scene is made from this file")),
            false => Ok(()),
        }
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing opens both files, which would wait for ever on a pipe.
    let compared = (a.is_file() && b.is_file()).then(|| same_file::is_same_file(a, b).ok());
    compared.flatten().unwrap_or_else(|| resolved(a) == resolved(b))
}

/// Where writing to `path` would put the file, whether or not one is there.
fn resolved(path: &Path) -> PathBuf {
    let end =
        std::path::absolute(path).and_then(|it| file::link_target(&it)).unwrap_or(path.into());
    let in_real_folder = || Some(end.parent()?.canonicalize().ok()?.join(end.file_name()?));
    in_real_folder().unwrap_or(end)
}
