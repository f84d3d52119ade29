//! The picture that lies under the light.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;

use crate::file::{self, FileError};

/// A picture laid over the built-in floor and walls, pixel for pixel from the top left corner.
#[derive(Clone)]
pub struct Art {
    /// The path as it was given.
    written: String,
    /// The folder that a relative path starts from, with links resolved.
    folder: PathBuf,
    image: Arc<RgbaImage>,
}

impl Art {
    /// Reads a PNG or JPEG. A relative `path` starts from the folder of `scene_file`.
    pub fn load(path: &str, scene_file: &Path) -> Result<Self, FileError> {
        let folder = folder_of(scene_file);
        let image = file::read_image(&folder.join(portable(path)), |_, _| Ok(()))?;
        Ok(Self { written: path.into(), folder, image: Arc::new(image.into_rgba8()) })
    }

    /// The file that it was read from.
    pub fn file(&self) -> PathBuf {
        self.folder.join(portable(&self.written))
    }

    /// The path to write in `scene_file` so that it leads to this picture.
    pub fn path_from(&self, scene_file: &Path) -> String {
        let (folder, path) = (folder_of(scene_file), portable(&self.written));
        if folder == self.folder || Path::new(&path).is_absolute() {
            return self.written.clone();
        }
        let target = self.file();
        let target = target.canonicalize().unwrap_or(target);
        portable(&pathdiff::diff_paths(&target, folder).unwrap_or(target).to_string_lossy())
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
