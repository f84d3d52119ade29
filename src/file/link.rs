//! A path in a scene file, which keeps leading to the same file wherever the scene is saved.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Deserializer, de};

/// The longest chain of symbolic links that is followed, as on Linux.
const MOST_LINKS: usize = 40;

/// A file that a scene names. Two are equal if they lead to the same place.
#[derive(Clone, Debug)]
pub struct Link {
    /// The path as it was given.
    written: PathBuf,
    /// The folder that a relative path starts from, with symbolic links resolved.
    folder: PathBuf,
    /// Where it led when it was made, with symbolic links resolved.
    target: PathBuf,
}

impl Link {
    /// `path` as it is written in `scene_file`, from whose folder a relative one starts. A
    /// backslash parts folders on every system.
    pub fn new(path: &str, scene_file: &Path) -> Self {
        Self::from(path.to_owned()).anchored(scene_file)
    }

    /// A link to `file`, which will be saved relative to the scene's own.
    pub fn to(file: &Path) -> Self {
        Self::from_folder(folder_of(file), file.file_name().unwrap_or_default().into())
    }

    /// The file that the link leads to.
    pub fn file(&self) -> PathBuf {
        self.folder.join(&self.written)
    }

    /// The path as it was given, from the folder of the scene that it was read from.
    pub fn written(&self) -> &Path {
        &self.written
    }

    /// The path to write in `scene_file` so that it leads to the linked file.
    #[cfg(feature = "files")]
    pub(crate) fn path_from(&self, scene_file: &Path) -> PathBuf {
        let folder = scene_folder(scene_file);
        if self.folder == folder || self.written.is_absolute() {
            return self.written.clone();
        }
        pathdiff::diff_paths(&self.target, folder).unwrap_or(self.target.clone())
    }

    /// The link as it is read from `scene_file`.
    ///
    /// If that is a symbolic link, the path starts beside the file that it points to, or else
    /// beside the link, where a store of files such as git-annex or Nix leaves a scene's neighbours.
    pub(crate) fn anchored(self, scene_file: &Path) -> Self {
        let is_in = |folder: &PathBuf| folder.join(&self.written).exists();
        let (real, own) =
            (scene_folder(scene_file), scene_file.is_symlink().then(|| folder_of(scene_file)));
        Self::from_folder(
            own.filter(|own| !is_in(&real) && is_in(own)).unwrap_or(real),
            self.written,
        )
    }

    fn from_folder(folder: PathBuf, written: PathBuf) -> Self {
        let file = folder.join(&written);
        Self { written, folder, target: file.canonicalize().unwrap_or(file) }
    }

    /// A link that has been read, and is yet to be told from which file.
    fn unanchored(written: PathBuf) -> Self {
        Self { target: written.clone(), written, folder: PathBuf::new() }
    }
}

impl From<String> for Link {
    fn from(written: String) -> Self {
        Self::unanchored(written.replace('\\', "/").into())
    }
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target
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
        Ok(Link::unanchored(written))
    }
}

/// The folder that the paths in `scene_file` start from, and that its art is saved in.
pub(crate) fn scene_folder(scene_file: &Path) -> PathBuf {
    folder_of(&link_target(scene_file).unwrap_or(scene_file.into()))
}

fn folder_of(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file.parent().unwrap_or(Path::new("")));
    folder.canonicalize().unwrap_or(folder)
}

/// The file that `path` leads to through any symbolic links, whether or not that file exists.
pub(crate) fn link_target(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS);
    let end = chain.last().filter(|end| !end.is_symlink());
    end.ok_or_else(|| io::Error::other("its symbolic links go round in a circle"))
}
