//! From visibility to pixels: shading, wall light and compositing, the same for every strategy.
//!
//! A band of rows is shaded, lit on its walls, laid over the picture and encoded while it is still
//! in cache.
//!
//! Frames are the same to the bit at every SIMD level, because this module uses only operations
//! that IEEE 754 rounds one way: no fused multiply-add and no approximate reciprocal.

mod composite;
mod field;
mod film;
mod grade;
mod look;
mod picture;
mod plane;
mod rain;
mod reveal;
mod shade;
mod wall_light;

use fearless_simd::{f32x16, mask32x16, prelude::*};

pub use self::composite::Sample;
pub(crate) use self::{
    composite::{Compositor, SampleKind},
    field::{Ambient, LightField},
    film::Film,
    grade::Grading,
    picture::{Picture, PlacedArt},
    plane::{MaskRows, Plane, Window},
    rain::Rain,
    reveal::Reveal,
    shade::Lamp,
    wall_light::WallLight,
};

/// Pixels in a vector.
pub(crate) const LANES: usize = 16;
/// Vectors in one word of a mask.
const BLOCKS_PER_WORD: usize = crate::bits::WORD as usize / LANES;

/// Red, green and blue of sixteen neighbouring pixels, in linear light.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Block([[f32; LANES]; 3]);

impl Block {
    pub const fn splat([r, g, b]: [f32; 3]) -> Self {
        Self([[r; LANES], [g; LANES], [b; LANES]])
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, channel: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0[channel])
    }

    #[inline(always)]
    fn load_all<S: Simd>(&self, simd: S) -> [f32x16<S>; 3] {
        [self.load(simd, 0), self.load(simd, 1), self.load(simd, 2)]
    }

    /// Multiplies this glow by the alpha of the film whose gain is `gain`.
    pub fn premultiply(&mut self, gain: &Self) {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(gain.0.as_flattened());
        pairs.for_each(|(glow, gain)| *glow *= 1.0 - gain);
    }

    #[inline]
    fn get(&self, lane: usize) -> [f32; 3] {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]]
    }

    #[inline]
    fn set(&mut self, lane: usize, color: [f32; 3]) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = color;
    }
}

/// The lanes of block `block` whose bits are set in `word`.
#[inline(always)]
fn lanes_of<S: Simd>(simd: S, word: u64, block: usize) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, word >> (block * LANES))
}
