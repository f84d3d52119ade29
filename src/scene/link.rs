//! A path in a scene file, which keeps leading to the same file wherever the scene is saved.

use std::path::{Path, PathBuf};

use serde::Deserialize;

/// A file that a scene names. Two are equal if they lead to the same place.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Link {
    /// The path as it was given.
    written: String,
    /// The folder that a relative path starts from, with symbolic links resolved.
    folder: PathBuf,
}

impl Link {
    /// `path` as it is written in `scene_file`, from whose folder a relative one starts.
    pub fn new(path: &str, scene_file: &Path) -> Self {
        Self { written: path.into(), folder: folder_of(scene_file) }
    }

    /// A link to `file`, which will be saved relative to the scene's own.
    pub fn to(file: &Path) -> Self {
        Self::new(&file.file_name().unwrap_or_default().to_string_lossy(), file)
    }

    /// Where it leads.
    pub fn file(&self) -> PathBuf {
        self.folder.join(portable(&self.written))
    }

    /// The path to write in `scene_file` so that it leads there.
    pub(crate) fn path_from(&self, scene_file: &Path) -> String {
        let folder = folder_of(scene_file);
        if self.folder == folder || Path::new(&portable(&self.written)).is_absolute() {
            return self.written.clone();
        }
        let target = self.resolved();
        portable(&pathdiff::diff_paths(&target, folder).unwrap_or(target).to_string_lossy())
    }

    /// Says which scene file it was read from.
    pub(crate) fn anchor(&mut self, scene_file: &Path) {
        self.folder = folder_of(scene_file);
    }

    fn resolved(&self) -> PathBuf {
        self.file().canonicalize().unwrap_or(self.file())
    }
}

impl From<String> for Link {
    fn from(written: String) -> Self {
        Self { written, folder: PathBuf::new() }
    }
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        (&self.written, &self.folder) == (&other.written, &other.folder)
            || self.resolved() == other.resolved()
    }
}

fn folder_of(scene_file: &Path) -> PathBuf {
    let folder = Path::new(".").join(scene_file.parent().unwrap_or(Path::new("")));
    folder.canonicalize().unwrap_or(folder)
}

/// Forward slashes work on every system; Windows' backslashes do not.
fn portable(path: &str) -> String {
    path.replace('\\', "/")
}
