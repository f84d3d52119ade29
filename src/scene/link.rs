//! A path in a scene file, which keeps leading to the same file wherever the scene is saved.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Deserializer, de};

use crate::file;

/// A file that a scene names. Two are equal if they lead to the same place.
#[derive(Clone, Debug)]
pub struct Link {
    /// The path as it was given.
    written: PathBuf,
    /// The folder that a relative path starts from, with symbolic links resolved.
    folder: PathBuf,
}

impl Link {
    /// `path` as it is written in `scene_file`, from whose folder a relative one starts. A
    /// backslash parts folders on every system.
    pub fn new(path: &str, scene_file: &Path) -> Self {
        Self::from(path.to_owned()).anchored(scene_file)
    }

    /// A link to `file`, which will be saved relative to the scene's own.
    pub fn to(file: &Path) -> Self {
        Self { written: file.file_name().unwrap_or_default().into(), folder: folder_of(file) }
    }

    /// The file that the link leads to.
    pub fn file(&self) -> PathBuf {
        self.folder.join(&self.written)
    }

    /// The path as it was given, from the folder of the scene that it was read from.
    pub(crate) fn written(&self) -> &Path {
        &self.written
    }

    /// The path to write in `scene_file` so that it leads to the linked file.
    pub(crate) fn path_from(&self, scene_file: &Path) -> PathBuf {
        let folder = scene_folder(scene_file);
        if self.folder == folder || self.written.is_absolute() {
            return self.written.clone();
        }
        let target = self.resolved();
        pathdiff::diff_paths(&target, folder).unwrap_or(target)
    }

    /// The link as it is read from `scene_file`.
    ///
    /// If that is a symbolic link, the path starts beside the file that it points to, or else
    /// beside the link, where a store of files such as git-annex or Nix leaves a scene's neighbours.
    pub(crate) fn anchored(mut self, scene_file: &Path) -> Self {
        self.folder = scene_folder(scene_file);
        if scene_file.is_symlink()
            && !self.file().exists()
            && folder_of(scene_file).join(&self.written).exists()
        {
            self.folder = folder_of(scene_file);
        }
        self
    }

    fn resolved(&self) -> PathBuf {
        self.file().canonicalize().unwrap_or(self.file())
    }
}

impl From<String> for Link {
    fn from(written: String) -> Self {
        Self { written: written.replace('\\', "/").into(), folder: PathBuf::new() }
    }
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        (&self.written, &self.folder) == (&other.written, &other.folder)
            || self.resolved() == other.resolved()
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LinkVisitor)
    }
}

/// Reads text, or a byte string for a name that text cannot hold: one that is not Unicode, or has a
/// backslash of its own.
struct LinkVisitor;

impl de::Visitor<'_> for LinkVisitor {
    type Value = Link;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a path in quotes")
    }

    fn visit_str<E>(self, path: &str) -> Result<Link, E> {
        Ok(path.to_owned().into())
    }

    fn visit_bytes<E>(self, path: &[u8]) -> Result<Link, E> {
        #[cfg(unix)]
        let written = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path).into();
        #[cfg(not(unix))]
        let written = String::from_utf8_lossy(path).into_owned().into();
        Ok(Link { written, folder: PathBuf::new() })
    }
}

/// The folder that the paths in `scene_file` start from, and that its art is saved in.
pub(super) fn scene_folder(scene_file: &Path) -> PathBuf {
    folder_of(&file::link_target(scene_file).unwrap_or(scene_file.into()))
}

fn folder_of(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file.parent().unwrap_or(Path::new("")));
    folder.canonicalize().unwrap_or(folder)
}
