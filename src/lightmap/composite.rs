//! Lays the lightmap over the picture, and encodes the result.

use fearless_simd::{f32x8, i32x8, prelude::*};

use super::{
    BLOCKS_PER_WORD, Block, LANES, MaskRows, Picture, Window,
    picture::{Place, Strip},
};
use crate::{bits::WORD, geom::overlap};

/// The form of a frame's pixels: `[u8; 4]` is opaque 8-bit sRGB, and `[f32; 3]` is linear RGB that
/// is not clipped.
pub trait Sample: Copy + Default + Send + Sync + 'static {
    /// Encodes eight pixels of linear light.
    #[doc(hidden)]
    fn encode<S: Simd>(simd: S, color: [f32x8<S>; 3], out: &mut [Self; LANES]);
}

impl Sample for [f32; 3] {
    #[inline(always)]
    fn encode<S: Simd>(_: S, [r, g, b]: [f32x8<S>; 3], out: &mut [Self; LANES]) {
        let block = Block([r.to_array(), g.to_array(), b.to_array()]);
        *out = std::array::from_fn(|lane| block.get(lane));
    }
}

impl Sample for [u8; 4] {
    #[inline(always)]
    fn encode<S: Simd>(_: S, [r, g, b]: [f32x8<S>; 3], out: &mut [Self; LANES]) {
        let packed = srgb_byte(r) | srgb_byte(g) << 8 | srgb_byte(b) << 16 | 0xff << 24;
        *out = packed.to_array().map(i32::to_le_bytes);
    }
}

/// The sRGB curve as a quartic in the square root. It errs by under 0.2 of a level, so a byte that
/// is decoded and encoded comes back as it was.
#[inline(always)]
fn srgb_byte<S: Simd>(linear: f32x8<S>) -> i32x8<S> {
    let linear = linear.min(1.0);
    let root = linear.sqrt();
    let curve = (linear * -78.948_3 - 240.956_18) * linear - 8.936_677
        + (linear * 214.931_2 + 369.219_64) * root;
    let toe = linear * (12.92 * 255.0) + 0.5;
    linear.simd_lt(0.003_130_8).select(toe, curve).to_int()
}

/// Turns rows of light into rows of a frame.
#[derive(Clone, Copy)]
pub struct Compositor<'a> {
    pub window: &'a Window,
    pub masks: &'a MaskRows,
    pub picture: Picture<'a>,
}

impl Compositor<'_> {
    /// Writes `glow + picture × gain` for the shown samples of row `y`.
    #[inline(always)]
    pub fn row<S: Simd, P: Sample>(
        &self,
        simd: S,
        y: i32,
        (gain, glow): (&[Block], Option<&[Block]>),
        out: &mut [P],
    ) {
        let Window { shown, stride, .. } = *self.window;
        let (mut spare, mut ragged) = (Strip::default(), [P::default(); WORD as usize]);
        for (index, (word, &mask)) in self.window.words().zip(self.masks.row(y)).enumerate() {
            let columns = overlap(word * WORD..(word + 1) * WORD, shown.columns());
            if columns.is_empty() {
                continue;
            }
            let place = Place { x: word * WORD * stride, y: y * stride, stride };
            let picture = self.picture.strip(simd, place, mask, &mut spare);
            let blocks = index * BLOCKS_PER_WORD..(index + 1) * BLOCKS_PER_WORD;
            let glow = glow.map(|glow| &glow[blocks.clone()]);
            let out = &mut out[(columns.start - shown.left) as usize..][..columns.len()];
            let whole = out.len() == ragged.len();
            encode_strip(simd, picture, &gain[blocks], glow, if whole { out } else { &mut ragged });
            if !whole {
                out.copy_from_slice(
                    &ragged[(columns.start - word * WORD) as usize..][..columns.len()],
                );
            }
        }
    }
}

#[inline(always)]
fn encode_strip<S: Simd, P: Sample>(
    simd: S,
    picture: &[Block],
    gain: &[Block],
    glow: Option<&[Block]>,
    out: &mut [P],
) {
    let (out, _) = out.as_chunks_mut::<LANES>();
    for (index, ((out, picture), gain)) in out.iter_mut().zip(picture).zip(gain).enumerate() {
        let mut color = [f32x8::splat(simd, 0.0); 3];
        for (channel, color) in color.iter_mut().enumerate() {
            *color = f32x8::load_array_ref(simd, &picture.0[channel])
                * f32x8::load_array_ref(simd, &gain.0[channel]);
            if let Some(glow) = glow {
                *color += f32x8::load_array_ref(simd, &glow[index].0[channel]);
            }
        }
        P::encode(simd, color, out);
    }
}
