//! Lays the lightmap over the picture, and encodes the result.

use bytemuck::cast_slice_mut;
use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};

use super::{
    Block, Grading, LANES, MaskRows, Picture, Window,
    picture::{Layered, Strip, StripOrigin},
};
use crate::{
    bits::{WORD, bit_of},
    geom::overlap,
    prefetch::prefetch,
};

/// How many samples early the memory for them is asked for. A frame seldom stays in the cache.
const AHEAD: usize = 1024;

/// The form of a frame's pixels: `[u8; 4]` is opaque 8-bit sRGB, and `[f32; 3]` is linear RGB that
/// is not clipped. No other type can implement this.
pub trait Sample: Sealed + Copy + Default + Send + Sync + 'static {}
impl Sample for [u8; 4] {}
impl Sample for [f32; 3] {}

/// Cannot be named outside the crate, which seals [`Sample`].
pub trait Sealed: bytemuck::Pod {
    const KIND: SampleKind;
}

impl Sealed for [u8; 4] {
    const KIND: SampleKind = SampleKind::Srgb;
}

impl Sealed for [f32; 3] {
    const KIND: SampleKind = SampleKind::Linear;
}

/// Which [`Sample`] some bytes hold. A kind's number is the size of one sample.
#[derive(Clone, Copy)]
pub enum SampleKind {
    Srgb = 4,
    Linear = 12,
}

/// Encodes light in two steps, so that the square roots of one strip can be under way while the
/// strip before it is finished.
trait Encode: Copy {
    /// The first step, on one channel of linear light.
    fn prepare<S: Simd>(linear: f32x16<S>) -> f32x16<S>;

    /// The second step, on sixteen prepared pixels.
    fn finish<S: Simd>(color: [f32x16<S>; 3]) -> [Self; LANES];
}

impl Encode for [f32; 3] {
    #[inline(always)]
    fn prepare<S: Simd>(linear: f32x16<S>) -> f32x16<S> {
        linear
    }

    #[inline(always)]
    fn finish<S: Simd>([r, g, b]: [f32x16<S>; 3]) -> [Self; LANES] {
        std::array::from_fn(|lane| [r[lane], g[lane], b[lane]])
    }
}

impl Encode for [u8; 4] {
    #[inline(always)]
    fn prepare<S: Simd>(linear: f32x16<S>) -> f32x16<S> {
        linear.min(1.0).sqrt()
    }

    #[inline(always)]
    fn finish<S: Simd>([r, g, b]: [f32x16<S>; 3]) -> [Self; LANES] {
        let packed = srgb_byte(r) | srgb_byte(g) << 8 | srgb_byte(b) << 16 | 0xff << 24;
        packed.to_array().map(i32::to_le_bytes)
    }
}

/// The sRGB curve as a quartic in the square root of linear light. It errs by under 0.2 of a
/// level, so a byte that is decoded and encoded comes back as it was.
#[inline(always)]
fn srgb_byte<S: Simd>(root: f32x16<S>) -> i32x16<S> {
    let linear = root * root;
    let curve =
        (linear + (root * -2.722429 + 1.334225)) * (linear * -78.94831 - 135.6214) + 172.0128;
    // The straight toe of the curve ends at level 10.3; the quartic lies under it until then.
    let toe = (linear * (12.92 * 255.0) + 0.5).min(10.8);
    curve.max(toe).to_int()
}

/// One row of the gain, and of the glow if the blend has one.
type LightRow<'a> = (&'a [Block], Option<&'a [Block]>);

/// Turns rows of light into rows of a frame.
#[derive(Clone, Copy)]
pub struct Compositor<'a> {
    pub window: &'a Window,
    pub masks: &'a MaskRows,
    pub picture: Picture<'a>,
    pub grading: Option<Grading>,
    pub kind: SampleKind,
}

impl Compositor<'_> {
    /// Writes `glow + picture × gain` for the shown samples of row `y`.
    pub fn row(&self, level: Level, y: i32, light: LightRow, out: &mut [u8]) {
        match self.kind {
            SampleKind::Srgb => self.row_of::<[u8; 4]>(level, y, light, cast_slice_mut(out)),
            SampleKind::Linear => self.row_of::<[f32; 3]>(level, y, light, cast_slice_mut(out)),
        }
    }

    fn row_of<P: Encode>(&self, level: Level, y: i32, light: LightRow, out: &mut [P]) {
        dispatch!(level, simd => self.encode(simd, y, light, out));
    }

    #[inline(always)]
    fn encode<S: Simd, P: Encode>(&self, simd: S, y: i32, (gain, glow): LightRow, out: &mut [P]) {
        let Window { shown, stride, .. } = *self.window;
        let (words, masks) = (shown.cells(WORD).columns(), self.masks.row(y));
        let (mut spare, mut lit) = (Strip::default(), Strip::default());
        let columns = |word: i32| overlap(word * WORD..(word + 1) * WORD, shown.columns());
        // Each turn finishes the strip that the turn before prepared.
        for word in words.start..=words.end {
            let (done, next) = (columns(word - 1), columns(word));
            let out = &mut out[(done.start - shown.left) as usize..][..done.len()];
            prefetch(simd, out.as_ptr(), AHEAD, WORD as usize);
            let is_whole = done.len() == WORD as usize && next.len() == WORD as usize;
            if !is_whole {
                finish_part(simd, &lit, bit_of(done.start), out);
            }
            if next.is_empty() {
                break;
            }
            let index = (word - self.window.words().start) as usize;
            let place = StripOrigin { x: word * WORD * stride, y: y * stride, stride };
            let picture = self.picture.strip(simd, place, masks[index], &mut spare);
            let (gain, glow) =
                (&gain.as_chunks().0[index], glow.map(|glow| &glow.as_chunks().0[index]));
            let inputs =
                Inputs { picture, gain, glow, grading: self.grading.as_ref().map(|it| (it, y)) };
            // The first arm passes constants, so that the usual case gets a loop of its own.
            match inputs {
                Inputs { glow: None, grading: None, .. } if is_whole => {
                    turn(simd, Inputs { glow: None, grading: None, ..inputs }, &mut lit, out)
                }
                _ if is_whole => turn(simd, inputs, &mut lit, out),
                _ => {
                    let [first, last] = [next.start, next.end - 1].map(|x| bit_of(x) / LANES);
                    for (block, lit) in (first..).zip(&mut lit[first..=last]) {
                        inputs.prepare::<S, P>(simd, block, lit);
                    }
                }
            }
        }
    }
}

/// What one strip of a frame is made of.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    picture: Layered<'a>,
    gain: &'a Strip,
    glow: Option<&'a Strip>,
    /// The grading, with the row that decides its dither.
    grading: Option<(&'a Grading, i32)>,
}

impl Inputs<'_> {
    /// Lights the block at `index`, and takes the first step of encoding it.
    #[inline(always)]
    fn prepare<S: Simd, P: Encode>(self, simd: S, index: usize, out: &mut Block) {
        let mut light = self.gain[index].load_all(simd);
        if let Some((grading, _)) = self.grading {
            grading.step(&mut light);
        }
        for (channel, light) in light.into_iter().enumerate() {
            let mut color = self.picture.load(simd, index, channel) * light;
            if let Some(glow) = self.glow {
                color += glow[index].load(simd, channel);
            }
            if let Some((grading, y)) = self.grading {
                color = grading.finish(simd, color, y);
            }
            P::prepare(color).store_array(&mut out.0[channel]);
        }
    }
}

/// Finishes all of `lit` into `out`, and prepares the next strip in its place.
#[inline(always)]
fn turn<S: Simd, P: Encode>(simd: S, next: Inputs, lit: &mut Strip, out: &mut [P]) {
    for (index, (lit, out)) in lit.iter_mut().zip(out.as_chunks_mut().0).enumerate() {
        let prepared = lit.load_all(simd);
        next.prepare::<S, P>(simd, index, lit);
        *out = P::finish(prepared);
    }
}

/// Finishes the samples of `lit` from `first` on, as many as `out` holds.
#[inline(always)]
fn finish_part<S: Simd, P: Encode>(simd: S, lit: &Strip, mut first: usize, mut out: &mut [P]) {
    while !out.is_empty() {
        let (samples, lane) = (P::finish(lit[first / LANES].load_all(simd)), first % LANES);
        let part = (LANES - lane).min(out.len());
        match out.first_chunk_mut().filter(|_| lane == 0) {
            Some(whole) => *whole = samples,
            None => out[..part].copy_from_slice(&samples[lane..lane + part]),
        }
        (first, out) = (first + part, &mut out[part..]);
    }
}
