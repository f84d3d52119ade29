//! The picture that lies under the light.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use image::RgbaImage;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Link;
use crate::file::{self, FileError};

/// A picture laid over the built-in floor and walls, pixel for pixel.
#[derive(Clone)]
pub struct Art {
    origin: Origin,
    image: Arc<RgbaImage>,
    fingerprint: Arc<OnceLock<u64>>,
}

#[derive(Clone)]
enum Origin {
    File(Link),
    /// It has no home, as that of an example or an import has none, and is written beside any scene
    /// that is saved with it.
    Carried {
        /// Its file, which is made when it is first needed.
        bytes: Arc<OnceLock<Vec<u8>>>,
        /// The fingerprint of the one picture that it may replace.
        successor_of: Option<u64>,
    },
}

impl Art {
    /// Reads a picture. A relative `path` starts from the folder of `scene_file`.
    pub fn load(path: &str, scene_file: &Path) -> Result<Self, FileError> {
        Self::read(Link::new(path, scene_file))
    }

    /// Reads a picture, whose path will be saved relative to the scene's file.
    pub fn open(file: &Path) -> Result<Self, FileError> {
        Self::read(Link::to(file))
    }

    fn new(origin: Origin, image: RgbaImage) -> Self {
        Self { origin, image: image.into(), fingerprint: Default::default() }
    }

    fn read(link: Link) -> Result<Self, FileError> {
        let image = file::read_image(&link.file(), |_, _| Ok(()))?;
        Ok(Self::new(Origin::File(link), image.into_rgba8()))
    }

    /// The picture in `bytes`, which came from `holder`.
    pub(crate) fn carried(holder: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        let image = file::decode_image(holder, &bytes)?.into_rgba8();
        Ok(Self::new(Origin::Carried { bytes: Arc::new(bytes.into()), successor_of: None }, image))
    }

    /// A picture that is in no file yet.
    pub(crate) fn drawn(image: RgbaImage) -> Self {
        Self::new(Origin::Carried { bytes: Arc::default(), successor_of: None }, image)
    }

    /// Lets it be saved over a file that holds the picture with that `fingerprint`.
    pub(crate) fn succeed(&mut self, fingerprint: u64) {
        if let Origin::Carried { successor_of, .. } = &mut self.origin {
            *successor_of = Some(fingerprint);
        }
    }

    /// A hash of its pixels.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| xxh3_64_with_seed(&self.image, self.image.width().into()))
    }

    /// The file that it was read from, if it was.
    pub fn file(&self) -> Option<PathBuf> {
        if let Origin::File(link) = &self.origin { Some(link.file()) } else { None }
    }

    /// The path to write in `scene_file` so that it leads to this picture.
    pub(crate) fn path_from(&self, scene_file: &Path) -> String {
        let (bytes, successor_of) = match &self.origin {
            Origin::File(link) => return link.path_from(scene_file),
            Origin::Carried { bytes, successor_of } => (self.encoded(bytes), *successor_of),
        };
        let stem = scene_file.file_stem().unwrap_or_default().to_string_lossy();
        let extension = image::guess_format(bytes).map_or("png", |it| it.extensions_str()[0]);
        let name = |number: u32| match number {
            1 => format!("{stem}.art.{extension}"),
            _ => format!("{stem}.art-{number}.{extension}"),
        };
        let is_free = |name: &String| {
            let path = scene_file.with_file_name(name);
            let is_outdated = |old| Self::open(&path).is_ok_and(|it| it.fingerprint() == old);
            !path.exists()
                || fs::read(&path).is_ok_and(|it| it == bytes)
                || successor_of.is_some_and(is_outdated)
        };
        (1..).map(name).find(is_free).unwrap_or_default()
    }

    /// Makes sure that [`Art::path_from`] leads to a file.
    pub(crate) fn provide_for(&self, scene_file: &Path) -> Result<(), FileError> {
        let Origin::Carried { bytes, .. } = &self.origin else { return Ok(()) };
        let path = scene_file.with_file_name(self.path_from(scene_file));
        let bytes = self.encoded(bytes);
        match fs::read(&path) {
            Ok(found) if found == bytes => Ok(()),
            _ => file::write(&path, bytes),
        }
    }

    fn encoded<'a>(&self, bytes: &'a OnceLock<Vec<u8>>) -> &'a [u8] {
        bytes.get_or_init(|| file::png(&self.image, self.image.dimensions()))
    }

    pub(crate) fn image(&self) -> &Arc<RgbaImage> {
        &self.image
    }
}

impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) || self.fingerprint() == other.fingerprint()
    }
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Art").field(&self.file()).finish()
    }
}
