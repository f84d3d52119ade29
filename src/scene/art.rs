//! The picture that lies under the light.

use std::{
    fmt, fs,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;

use super::Link;
use crate::file::{self, FileError};

/// A picture laid over the built-in floor and walls, pixel for pixel.
#[derive(Clone)]
pub struct Art {
    origin: Origin,
    image: Arc<RgbaImage>,
}

#[derive(Clone)]
enum Origin {
    File(Link),
    /// A name and a file with no home, as an example's is. It is copied beside any scene saved with it.
    Carried(String, Arc<[u8]>),
}

impl Art {
    /// Reads a PNG or JPEG. A relative `path` starts from the folder of `scene_file`.
    pub fn load(path: &str, scene_file: &Path) -> Result<Self, FileError> {
        Self::read(Link::new(path, scene_file))
    }

    /// Reads a PNG or JPEG, whose path will be saved relative to the scene's file.
    pub fn open(file: &Path) -> Result<Self, FileError> {
        Self::read(Link::to(file))
    }

    fn read(link: Link) -> Result<Self, FileError> {
        let image = file::read_image(&link.file(), |_, _| Ok(()))?;
        Ok(Self { origin: Origin::File(link), image: Arc::new(image.into_rgba8()) })
    }

    pub(crate) fn carried(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let image =
            image::load_from_memory(bytes).map_err(|error| FileError::new(name.as_ref(), error))?;
        Ok(Self {
            origin: Origin::Carried(name.into(), bytes.into()),
            image: Arc::new(image.into_rgba8()),
        })
    }

    /// The file that it was read from; only a name, for the art of a built-in example.
    pub fn file(&self) -> PathBuf {
        match &self.origin {
            Origin::File(link) => link.file(),
            Origin::Carried(name, _) => name.into(),
        }
    }

    /// The path to write in `scene_file` so that it leads to this picture.
    pub fn path_from(&self, scene_file: &Path) -> String {
        match &self.origin {
            Origin::File(link) => link.path_from(scene_file),
            Origin::Carried(name, _) => name.clone(),
        }
    }

    /// Makes sure that [`Art::path_from`] leads to a file.
    pub(crate) fn provide_for(&self, scene_file: &Path) -> Result<(), FileError> {
        let Origin::Carried(name, bytes) = &self.origin else { return Ok(()) };
        let path = Link::new(name, scene_file).file();
        match fs::read(&path) {
            Ok(found) if *found == **bytes => Ok(()),
            Ok(_) => Err(FileError::new(
                &path,
                "is in the way of the example's art; save in another folder",
            )),
            Err(_) => file::write_atomically(&path, |out| out.write_all(bytes)),
        }
    }

    pub(crate) fn image(&self) -> &Arc<RgbaImage> {
        &self.image
    }
}

impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) || self.image == other.image
    }
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Art").field(&self.file()).finish()
    }
}
