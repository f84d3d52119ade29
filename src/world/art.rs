//! The picture that lies under the light.

use std::{
    fmt,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::file::Link;

/// A picture laid over the built-in floor and walls, pixel for pixel. Copies share their pixels.
///
/// ```
/// use rushlight::scene::{Art, Bitmap};
///
/// let red = Bitmap::new(2, 1, vec![255, 0, 0, 255, 255, 0, 0, 255]).expect("4 bytes a pixel");
/// assert_eq!(Art::from(red).image().dimensions(), (2, 1));
/// ```
#[derive(Clone)]
pub struct Art {
    image: Arc<Bitmap>,
    /// The file that it was read from. Without one, it is saved beside any scene that shows it.
    pub(crate) link: Option<Link>,
    fingerprint: Arc<OnceLock<u64>>,
    /// The bytes of the file that it is saved as: those that it came in, or else a PNG that is made
    /// when it is first needed.
    #[cfg(feature = "files")]
    pub(crate) encoded: Arc<OnceLock<Vec<u8>>>,
}

/// Pixels of 8-bit sRGB with straight alpha, row by row from the top.
#[derive(PartialEq, Eq)]
pub struct Bitmap {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Bitmap {
    /// The picture whose pixels are `rgba`; `None` if that is empty, or is not four bytes a pixel.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        let fits = rgba.len() as u128 == 4 * u128::from(width) * u128::from(height);
        (fits && !rgba.is_empty()).then_some(Self { width, height, rgba })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The width and height, in pixels.
    pub fn dimensions(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The red, green, blue and alpha of each pixel in turn.
    pub fn as_raw(&self) -> &[u8] {
        &self.rgba
    }
}

impl From<Bitmap> for Art {
    fn from(image: Bitmap) -> Self {
        Self {
            image: image.into(),
            link: None,
            fingerprint: Arc::default(),
            #[cfg(feature = "files")]
            encoded: Arc::default(),
        }
    }
}

impl Art {
    /// The pixels.
    pub fn image(&self) -> &Arc<Bitmap> {
        &self.image
    }

    /// The file that the art was read from, if it was.
    pub fn file(&self) -> Option<PathBuf> {
        self.link.as_ref().map(Link::file)
    }

    /// A hash of the pixels. Files hold it, so it can change only with the format's version.
    pub(crate) fn fingerprint(&self) -> u64 {
        let Bitmap { width, rgba, .. } = &*self.image;
        *self.fingerprint.get_or_init(|| xxh3_64_with_seed(rgba, (*width).into()))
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
