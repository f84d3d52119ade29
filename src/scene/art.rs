//! The picture that lies under the light.

use std::{
    fmt, fs,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;

use crate::file::{self, FileError};

/// A picture laid over the built-in floor and walls, pixel for pixel.
#[derive(Clone)]
pub struct Art {
    /// The path as it was given.
    written: String,
    origin: Origin,
    image: Arc<RgbaImage>,
}

#[derive(Clone)]
enum Origin {
    /// The folder that a relative path starts from, with links resolved.
    Folder(PathBuf),
    /// A file with no home, as an example's is. It is copied beside any scene saved with it.
    Carried(Arc<[u8]>),
}

impl Art {
    /// Reads a PNG or JPEG. A relative `path` starts from the folder of `scene_file`.
    pub fn load(path: &str, scene_file: &Path) -> Result<Self, FileError> {
        let folder = folder_of(scene_file);
        let image = file::read_image(&folder.join(portable(path)), |_, _| Ok(()))?;
        Ok(Self {
            written: path.into(),
            origin: Origin::Folder(folder),
            image: Arc::new(image.into_rgba8()),
        })
    }

    /// Reads a PNG or JPEG, whose path will be saved relative to the scene's file.
    pub fn open(file: &Path) -> Result<Self, FileError> {
        Self::load(&file.file_name().unwrap_or_default().to_string_lossy(), file)
    }

    pub(crate) fn carried(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let image =
            image::load_from_memory(bytes).map_err(|error| FileError::new(name.as_ref(), error))?;
        Ok(Self {
            written: name.into(),
            origin: Origin::Carried(bytes.into()),
            image: Arc::new(image.into_rgba8()),
        })
    }

    /// The file that it was read from; only a name, for the art of a built-in example.
    pub fn file(&self) -> PathBuf {
        match &self.origin {
            Origin::Folder(folder) => folder.join(portable(&self.written)),
            Origin::Carried(_) => self.written.clone().into(),
        }
    }

    /// The path to write in `scene_file` so that it leads to this picture.
    pub fn path_from(&self, scene_file: &Path) -> String {
        let folder = folder_of(scene_file);
        let moved = matches!(&self.origin, Origin::Folder(own) if *own != folder);
        if !moved || Path::new(&portable(&self.written)).is_absolute() {
            return self.written.clone();
        }
        let target = self.file().canonicalize().unwrap_or(self.file());
        portable(&pathdiff::diff_paths(&target, folder).unwrap_or(target).to_string_lossy())
    }

    /// Makes sure that [`Art::path_from`] leads to a file.
    pub(crate) fn provide_for(&self, scene_file: &Path) -> Result<(), FileError> {
        let Origin::Carried(bytes) = &self.origin else { return Ok(()) };
        let path = folder_of(scene_file).join(&self.written);
        match fs::read(&path) {
            Ok(found) if *found == **bytes => Ok(()),
            Ok(_) => Err(FileError::new(
                &path,
                "is in the way of the example's art; save in another folder",
            )),
            Err(_) => file::write_atomically(&path, |out| out.write_all(bytes)),
        }
    }

    pub(crate) fn image(&self) -> &RgbaImage {
        &self.image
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

impl Art {
    pub(crate) fn shared_image(&self) -> Arc<RgbaImage> {
        self.image.clone()
    }
}

impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) || self.image == other.image
    }
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Art").field(&self.written).finish()
    }
}
