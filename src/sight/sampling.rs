//! Which pixels of a region will be looked at.

use crate::{bits, geom::Pixel, noise};

/// The pixels that will be looked at. A strategy that works pixel by pixel may leave out the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// Only pixels whose coordinates are multiples of this.
    pub stride: i32,
    /// Of the pixels on the stride, each has a chance of one in this many.
    pub one_in: u32,
    /// The seed that picks the pixels.
    pub seed: u64,
}

impl Sampling {
    /// Every pixel.
    pub const ALL: Self = Self { stride: 1, one_in: 1, seed: 0 };

    /// Whether row `y` has any pixel that will be looked at.
    #[inline]
    pub fn includes_row(self, y: i32) -> bool {
        self.stride == 1 || y % self.stride == 0
    }

    /// The bits of `pixels`, a word that starts at `first`, that will be looked at.
    #[inline]
    pub(crate) fn among(self, first: Pixel, pixels: u64) -> u64 {
        if self.stride == 1 && self.one_in <= 1 {
            return pixels;
        }
        let is_included = |&bit: &usize| self.includes(first + Pixel::new(bit as i32, 0));
        bits::ones(pixels).filter(is_included).fold(0, |all, bit| all | 1 << bit)
    }

    /// Whether `pixel` will be looked at.
    #[inline]
    pub fn includes(self, Pixel { x, y }: Pixel) -> bool {
        let drawn = || noise::white(self.seed, (y as u64) << 32 | x as u64) * (self.one_in as f32);
        (self.stride == 1 || x % self.stride == 0 && y % self.stride == 0)
            && (self.one_in <= 1 || drawn() < 1.0)
    }
}
