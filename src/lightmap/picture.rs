//! What the light falls on, 64 samples at a time.

use fearless_simd::{f32x8, prelude::*};
use image::RgbaImage;

use super::{
    BLOCKS_PER_WORD, Block, LANE_SWITCHES, LANES,
    look::{LOOK, PERIOD},
    plane::MaskWord,
};
use crate::{bits::WORD, color::LINEAR};

/// One word of samples.
pub type Strip = [Block; BLOCKS_PER_WORD];

static WHITE: Strip = [Block::splat([1.0; 3]); BLOCKS_PER_WORD];

/// What the light falls on.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    /// The built-in look, under the art if there is any.
    Scene(Option<&'a RgbaImage>),
    /// White, which shows the lightmap alone.
    White,
    /// White where light is blocked, and black elsewhere.
    Mask,
}

/// Which 64 samples are wanted.
#[derive(Clone, Copy)]
pub struct Place {
    /// The first sample's pixel.
    pub x: i32,
    pub y: i32,
    pub stride: i32,
}

impl Picture<'_> {
    /// The picture at `place`, in `spare` if it exists nowhere else.
    #[inline(always)]
    pub(super) fn strip<'a, S: Simd>(
        self,
        simd: S,
        place: Place,
        mask: MaskWord,
        spare: &'a mut Strip,
    ) -> &'a [Block] {
        match self {
            Self::White => &WHITE,
            Self::Mask => {
                for (block, byte) in spare.iter_mut().zip(mask.opaque.to_le_bytes()) {
                    *block = Block([LANE_SWITCHES[usize::from(byte)]; 3]);
                }
                spare
            }
            Self::Scene(None) if place.stride == 1 && mask.opaque | mask.solid == 0 => {
                texture(0, place)
            }
            Self::Scene(art) => {
                match place.stride {
                    1 => mix_look(simd, place, mask, spare),
                    _ => sample_look(place, mask, spare),
                }
                if let Some(art) = art {
                    lay_art(art, place, spare);
                }
                spare
            }
        }
    }
}

#[inline]
fn texture(index: usize, place: Place) -> &'static [Block] {
    &LOOK[index].row(place.y)[place.x as usize % PERIOD / LANES..][..BLOCKS_PER_WORD]
}

#[inline(always)]
fn mix_look<S: Simd>(simd: S, place: Place, MaskWord { opaque, solid }: MaskWord, out: &mut Strip) {
    out.copy_from_slice(texture(0, place));
    for (index, covered) in [(1, solid & !opaque), (2, opaque & !solid), (3, opaque & solid)] {
        if covered == 0 {
            continue;
        }
        for ((out, top), byte) in
            out.iter_mut().zip(texture(index, place)).zip(covered.to_le_bytes())
        {
            let on_top =
                f32x8::load_array_ref(simd, &LANE_SWITCHES[usize::from(byte)]).simd_gt(0.0);
            for (out, top) in out.0.iter_mut().zip(&top.0) {
                let (top, under) =
                    (f32x8::load_array_ref(simd, top), f32x8::load_array_ref(simd, out));
                on_top.select(top, under).store_array(out);
            }
        }
    }
}

fn sample_look(place: Place, mask: MaskWord, out: &mut Strip) {
    let rows = [0, 1, 2, 3].map(|index| LOOK[index].row(place.y));
    for sample in 0..WORD as usize {
        let index = 2 * (mask.opaque >> sample & 1) + (mask.solid >> sample & 1);
        let x = (place.x as usize + sample * place.stride as usize) % PERIOD;
        out[sample / LANES].set(sample % LANES, rows[index as usize][x / LANES].get(x % LANES));
    }
}

fn lay_art(art: &RgbaImage, place: Place, out: &mut Strip) {
    let (linear, width) = (&*LINEAR, art.width() as usize);
    let (pixels, _) = art.as_raw().as_chunks::<4>();
    let row =
        pixels.get(place.y as usize * width..).and_then(|rest| rest.get(place.x as usize..width));
    let samples = row.unwrap_or_default().iter().step_by(place.stride as usize).take(WORD as usize);
    for (sample, &[r, g, b, alpha]) in samples.enumerate() {
        let (block, lane) = (&mut out[sample / LANES], sample % LANES);
        let mut color = [r, g, b].map(|byte| linear[usize::from(byte)]);
        if alpha < u8::MAX {
            let (under, alpha) = (block.get(lane), f32::from(alpha) / 255.0);
            color = std::array::from_fn(|it| under[it] + (color[it] - under[it]) * alpha);
        }
        block.set(lane, color);
    }
}
