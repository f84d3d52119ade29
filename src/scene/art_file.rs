//! Reads art from files, and finds a file for art that has none.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::{
    RgbaImage,
    imageops::{self, FilterType},
};

use crate::{
    file::{self, FileError, Link},
    world::{Art, Bitmap},
};

impl Art {
    /// Reads a picture. A relative `path` starts from the folder of `scene_file`.
    pub fn load(path: &str, scene_file: &Path) -> Result<Self, FileError> {
        Self::read(Link::new(path, scene_file))
    }

    /// Reads a picture, whose path will be saved relative to the scene's file.
    pub fn open(file: &Path) -> Result<Self, FileError> {
        Self::read(Link::to(file))
    }

    pub(crate) fn read(link: Link) -> Result<Self, FileError> {
        let mut art = Self::decoded(&link.file(), file::read_image(&link.file(), |_, _| Ok(()))?)?;
        art.link = Some(link);
        Ok(art)
    }

    /// The picture in `bytes`, which came from the file `holder` and are saved as they are.
    pub fn from_bytes(holder: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        let mut art = Self::decoded(holder, file::decode_image(holder, &bytes)?)?;
        art.encoded = Arc::new(bytes.into());
        Ok(art)
    }

    fn decoded(path: &Path, image: image::DynamicImage) -> Result<Self, FileError> {
        Self::drawn(image.into_rgba8()).ok_or_else(|| FileError::new(path, "has no pixels"))
    }

    /// A picture that is in no file yet; `None` if it has no pixels.
    pub(crate) fn drawn(image: RgbaImage) -> Option<Self> {
        Bitmap::new(image.width(), image.height(), image.into_raw()).map(Self::from)
    }

    /// The picture resampled to `width` by `height` pixels; `None` if either is 0.
    pub fn resized(&self, width: u32, height: u32) -> Option<Self> {
        let (old_width, old_height) = self.image().dimensions();
        let pixels = self.image().as_raw();
        let old =
            image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(old_width, old_height, pixels)?;
        Self::drawn(imageops::resize(&old, width, height, FilterType::Triangle))
    }

    /// The link by which `scene_file` names this picture once it is saved.
    ///
    /// A picture with no file goes beside the scene, under the first name that is free or holds it
    /// already. It never takes the place of another, which some other scene may need.
    pub(crate) fn link_from(&self, scene_file: &Path) -> Link {
        if let Some(link) = &self.link {
            return link.clone();
        }
        let bytes = self.file_bytes();
        let stem = file::scene_folder(scene_file).join(scene_file.file_stem().unwrap_or_default());
        let extension = image::guess_format(bytes).map_or("png", |it| it.extensions_str()[0]);
        let name = |number: u32| match number {
            1 => stem.with_added_extension(format!("art.{extension}")),
            _ => stem.with_added_extension(format!("art-{number}.{extension}")),
        };
        let holds_it = |path: &Path| {
            path.metadata().is_ok_and(|it| it.len() == bytes.len() as u64)
                && fs::read(path).is_ok_and(|it| it == bytes)
        };
        let is_free = |path: &PathBuf| path.symlink_metadata().is_err() || holds_it(path);
        Link::to(&(1..).map(name).find(is_free).unwrap_or_default())
    }

    /// The bytes of the file that the picture is saved as, if it has none of its own.
    pub(crate) fn file_bytes(&self) -> &[u8] {
        self.encoded.get_or_init(|| file::png(self.image().as_raw(), self.image().dimensions()))
    }
}
