//! Lays the lightmap over the picture, and encodes the result.

use fearless_simd::{f32x8, i32x8, prelude::*};

use super::{
    Block, Grading, LANES, MaskRows, Picture, Window,
    picture::{Layered, Place, Strip},
};
use crate::{
    bits::{WORD, bit_of},
    geom::overlap,
};

/// The form of a frame's pixels: `[u8; 4]` is opaque 8-bit sRGB, and `[f32; 3]` is linear RGB that
/// is not clipped.
///
/// Encoding is in two steps, so that the square roots of one strip can be under way while the
/// strip before it is finished.
pub trait Sample: Copy + Default + Send + Sync + 'static {
    /// The first step, on one channel of linear light.
    #[doc(hidden)]
    fn prepare<S: Simd>(linear: f32x8<S>) -> f32x8<S>;

    /// The second step, on eight prepared pixels.
    #[doc(hidden)]
    fn finish<S: Simd>(color: [f32x8<S>; 3]) -> [Self; LANES];
}

impl Sample for [f32; 3] {
    #[inline(always)]
    fn prepare<S: Simd>(linear: f32x8<S>) -> f32x8<S> {
        linear
    }

    #[inline(always)]
    fn finish<S: Simd>([r, g, b]: [f32x8<S>; 3]) -> [Self; LANES] {
        std::array::from_fn(|lane| [r[lane], g[lane], b[lane]])
    }
}

impl Sample for [u8; 4] {
    #[inline(always)]
    fn prepare<S: Simd>(linear: f32x8<S>) -> f32x8<S> {
        linear.min(1.0).sqrt()
    }

    #[inline(always)]
    fn finish<S: Simd>([r, g, b]: [f32x8<S>; 3]) -> [Self; LANES] {
        let packed = srgb_byte(r) | srgb_byte(g) << 8 | srgb_byte(b) << 16 | 0xff << 24;
        packed.to_array().map(i32::to_le_bytes)
    }
}

/// The sRGB curve as a quartic in the square root of linear light. It errs by under 0.2 of a
/// level, so a byte that is decoded and encoded comes back as it was.
#[inline(always)]
fn srgb_byte<S: Simd>(root: f32x8<S>) -> i32x8<S> {
    let linear = root * root;
    let curve =
        (linear + (root * -2.722429 + 1.334225)) * (linear * -78.94831 - 135.6214) + 172.0128;
    // The straight toe of the curve ends at level 10.3; the quartic lies under it until then.
    let toe = (linear * (12.92 * 255.0) + 0.5).min(10.8);
    curve.max(toe).to_int()
}

/// Turns rows of light into rows of a frame.
#[derive(Clone, Copy)]
pub struct Compositor<'a> {
    pub window: &'a Window,
    pub masks: &'a MaskRows,
    pub picture: Picture<'a>,
    pub grading: Option<Grading>,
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
        let (gain, glow) = (gain.as_chunks().0, glow.map(|glow| glow.as_chunks().0));
        let (words, masks) = (shown.cells(WORD).columns(), self.masks.row(y));
        let (mut spare, mut lit) = (Strip::default(), Strip::default());
        let mut ragged = [P::default(); WORD as usize];
        // Each turn finishes the strip that the turn before prepared.
        for word in words.start..=words.end {
            let next = word.min(words.end - 1);
            let index = (next - self.window.words().start) as usize;
            let place = Place { x: next * WORD * stride, y: y * stride, stride };
            let picture = self.picture.strip(simd, place, masks[index], &mut spare);

            let columns = overlap((word - 1) * WORD..word * WORD, shown.columns());
            let out = &mut out[(columns.start - shown.left) as usize..][..columns.len()];
            let whole = out.len() == ragged.len();
            let target = if whole { &mut *out } else { &mut ragged }.as_chunks_mut().0;
            // The first arm passes constants, so that the usual case gets a loop of its own.
            let light = (&gain[index], glow.map(|glow| &glow[index]));
            match (light, &self.grading) {
                ((gain, None), None) => turn(simd, picture, (gain, None), None, &mut lit, target),
                (_, grading) => {
                    turn(simd, picture, light, grading.as_ref().map(|it| (it, y)), &mut lit, target)
                }
            }
            if !whole && !out.is_empty() {
                out.copy_from_slice(&ragged[bit_of(columns.start)..][..out.len()]);
            }
        }
    }
}

/// Finishes `lit` into `out`, and prepares the next strip in its place.
#[inline(always)]
fn turn<S: Simd, P: Sample>(
    simd: S,
    picture: Layered,
    (gain, glow): (&Strip, Option<&Strip>),
    grading: Option<(&Grading, i32)>,
    lit: &mut Strip,
    out: &mut [[P; LANES]],
) {
    for (index, (lit, out)) in lit.iter_mut().zip(out).enumerate() {
        let prepared = [lit.load(simd, 0), lit.load(simd, 1), lit.load(simd, 2)];
        let mut light =
            [gain[index].load(simd, 0), gain[index].load(simd, 1), gain[index].load(simd, 2)];
        if let Some((grading, _)) = grading {
            grading.step(&mut light);
        }
        for (channel, light) in light.into_iter().enumerate() {
            let mut color = picture.load(simd, index, channel) * light;
            if let Some(glow) = glow {
                color += glow[index].load(simd, channel);
            }
            if let Some((grading, y)) = grading {
                color = grading.finish(simd, color, y);
            }
            P::prepare(color).store_array(&mut lit.0[channel]);
        }
        *out = P::finish(prepared);
    }
}
