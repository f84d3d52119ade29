//! What the light falls on, 64 samples at a time.

use std::sync::Arc;

use fearless_simd::{f32x16, prelude::*};

use super::{
    BLOCKS_PER_WORD, Block, LANES, lanes_of,
    look::{LOOK, PERIOD, PLANKS},
    rain::{self, Rain},
};
use crate::{
    bits::{self, WORD},
    color::LINEAR,
    geom::{Pixel, ceil_div},
    occluders::MaskWord,
    world::World,
};

/// One word of samples.
pub type Strip = [Block; BLOCKS_PER_WORD];

static BLACK: Strip = [Block::splat([0.0; 3]); BLOCKS_PER_WORD];
static WHITE: Strip = [Block::splat([1.0; 3]); BLOCKS_PER_WORD];

/// A scene's art, in place. The engine reads art through this alone.
#[derive(Clone, PartialEq)]
pub struct PlacedArt {
    image: Arc<crate::world::Bitmap>,
    corner: Pixel,
}

impl PlacedArt {
    pub fn of(scene: &World) -> Option<Self> {
        scene.art.as_ref().map(|art| Self { image: art.image().clone(), corner: scene.art_at })
    }

    /// The sRGB and alpha of row `y` of the art, if it has one.
    fn row(&self, y: i32) -> Option<&[[u8; 4]]> {
        let pixels = self.image.as_raw().as_chunks().0;
        pixels.chunks(self.image.width().max(1) as usize).nth(y as usize)
    }
}

/// What the light falls on.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    /// The built-in look, under any art, then the blockers, and then any rain.
    Scene { art: Option<&'a PlacedArt>, rain: Option<Rain> },
    /// White, which shows the lightmap alone.
    White,
    /// White where light is blocked, and black elsewhere.
    Mask,
}

/// Which 64 samples are wanted.
#[derive(Clone, Copy)]
pub struct StripOrigin {
    /// The first sample's pixel.
    pub x: i32,
    pub y: i32,
    pub stride: i32,
}

/// One strip laid over another where `on_top` has a bit set.
#[derive(Clone, Copy)]
pub struct Layered<'a> {
    under: &'a Strip,
    top: &'a Strip,
    on_top: u64,
}

impl<'a> Layered<'a> {
    fn alone(strip: &'a Strip) -> Self {
        Self { under: strip, top: strip, on_top: 0 }
    }

    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S, block: usize, channel: usize) -> f32x16<S> {
        let (top, under) =
            (self.top[block].load(simd, channel), self.under[block].load(simd, channel));
        lanes_of(simd, self.on_top, block).select(top, under)
    }

    #[inline(always)]
    fn flatten<S: Simd>(self, simd: S, out: &mut Strip) {
        for (block, out) in out.iter_mut().enumerate() {
            for channel in 0..3 {
                self.load(simd, block, channel).store_array(&mut out.0[channel]);
            }
        }
    }
}

impl Picture<'_> {
    /// The picture at `place`, in `spare` if it exists nowhere else.
    #[inline(always)]
    pub(super) fn strip<'a, S: Simd>(
        self,
        simd: S,
        place: StripOrigin,
        mask: MaskWord,
        spare: &'a mut Strip,
    ) -> Layered<'a> {
        let MaskWord { opaque, solid, moving } = mask;
        let (art, rain) = match self {
            Self::White => return Layered::alone(&WHITE),
            Self::Mask => return Layered { under: &BLACK, top: &WHITE, on_top: opaque },
            Self::Scene { art, rain } => (art, rain),
        };
        if place.stride > 1 {
            sample_look(place, mask, spare);
        } else {
            let walls =
                Layered { under: texture(0, place), top: texture(3, place), on_top: opaque };
            if opaque == solid && moving == 0 && art.is_none() && rain.is_none() {
                return walls;
            }
            walls.flatten(simd, spare);
            for (index, on_top) in [(1, solid & !opaque), (2, opaque & !solid)] {
                if on_top != 0 {
                    Layered { under: &spare.clone(), top: texture(index, place), on_top }
                        .flatten(simd, spare);
                }
            }
        }
        if let Some(art) = art {
            lay_art(art, place, spare);
        }
        if moving != 0 {
            lay_planks(place, moving, spare);
        }
        if let Some(rain) = rain {
            lay_rain(&rain, place, spare);
        }
        Layered::alone(spare)
    }
}

#[inline]
fn texture(index: usize, place: StripOrigin) -> &'static Strip {
    &LOOK[index].row(place.y).as_chunks().0[place.x as usize % PERIOD / WORD as usize]
}

fn sample_look(place: StripOrigin, mask: MaskWord, out: &mut Strip) {
    let rows = [0, 1, 2, 3].map(|index| LOOK[index].row(place.y));
    for sample in 0..WORD as usize {
        let index = 2 * (mask.opaque >> sample & 1) + (mask.solid >> sample & 1);
        let x = (place.x as usize + sample * place.stride as usize) % PERIOD;
        out[sample / LANES].set(sample % LANES, rows[index as usize][x / LANES].get(x % LANES));
    }
}

fn lay_art(art: &PlacedArt, place: StripOrigin, out: &mut Strip) {
    let (linear, from) = (&*LINEAR, Pixel::new(place.x, place.y) - art.corner);
    let skipped = ceil_div(-from.x, place.stride).max(0);
    let row = art.row(from.y).and_then(|row| row.get((from.x + skipped * place.stride) as usize..));
    let samples = row.unwrap_or_default().iter().step_by(place.stride as usize);
    for (sample, &[r, g, b, alpha]) in (skipped as usize..WORD as usize).zip(samples) {
        let color = [r, g, b].map(|byte| linear[usize::from(byte)]);
        match alpha {
            u8::MAX => out[sample / LANES].set(sample % LANES, color),
            _ => glaze(out, sample, color, f32::from(alpha) / 255.0),
        }
    }
}

fn lay_planks(place: StripOrigin, samples: u64, out: &mut Strip) {
    let row = PLANKS.row(place.y);
    for sample in bits::ones(samples) {
        let x = (place.x as usize + sample * place.stride as usize) % PERIOD;
        out[sample / LANES].set(sample % LANES, row[x / LANES].get(x % LANES));
    }
}

fn lay_rain(rain: &Rain, StripOrigin { x, y, stride }: StripOrigin, out: &mut Strip) {
    rain.for_each_drop(x..x + WORD * stride, y, |column, opacity| {
        if column % stride == 0 {
            glaze(out, ((column - x) / stride) as usize, rain::COLOR, opacity);
        }
    });
}

/// Lays `color` over one sample, letting some of that through.
#[inline]
fn glaze(out: &mut Strip, sample: usize, color: [f32; 3], opacity: f32) {
    let (block, lane) = (&mut out[sample / LANES], sample % LANES);
    let under = block.get(lane);
    block.set(lane, std::array::from_fn(|it| under[it] + (color[it] - under[it]) * opacity));
}
