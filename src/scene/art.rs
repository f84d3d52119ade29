//! The picture that lies under the light.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use image::RgbaImage;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Link, link::scene_folder};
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
    /// It has no file, as the art of an example or an import has none, and is written beside any
    /// scene that is saved with it. Its bytes are encoded when they are first needed.
    Carried(Arc<OnceLock<Vec<u8>>>),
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

    pub(crate) fn read(link: Link) -> Result<Self, FileError> {
        let image = file::read_image(&link.file(), |_, _| Ok(()))?;
        Ok(Self::new(Origin::File(link), image.into_rgba8()))
    }

    /// The picture in `bytes`, which came from `holder`.
    pub(crate) fn carried(holder: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        let image = file::decode_image(holder, &bytes)?.into_rgba8();
        Ok(Self::new(Origin::Carried(Arc::new(bytes.into())), image))
    }

    /// A picture that is in no file yet.
    pub(crate) fn drawn(image: RgbaImage) -> Self {
        Self::new(Origin::Carried(Arc::default()), image)
    }

    /// A hash of its pixels.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| xxh3_64_with_seed(&self.image, self.image.width().into()))
    }

    /// The file that it was read from, if it was.
    pub fn file(&self) -> Option<PathBuf> {
        self.link().map(Link::file)
    }

    pub(crate) fn link(&self) -> Option<&Link> {
        if let Origin::File(link) = &self.origin { Some(link) } else { None }
    }

    /// The link by which `scene_file` names this picture once it is saved.
    ///
    /// A picture with no file goes beside the scene, under the first name that is free or holds it
    /// already. It never takes the place of another, which some other scene may need.
    pub(crate) fn link_from(&self, scene_file: &Path) -> Link {
        let bytes = match &self.origin {
            Origin::File(link) => return link.clone(),
            Origin::Carried(bytes) => self.encoded(bytes),
        };
        let stem = scene_folder(scene_file).join(scene_file.file_stem().unwrap_or_default());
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

    /// The bytes of its file, if it has none of its own and must be saved with the scene.
    pub(crate) fn carried_bytes(&self) -> Option<&[u8]> {
        if let Origin::Carried(bytes) = &self.origin { Some(self.encoded(bytes)) } else { None }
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
