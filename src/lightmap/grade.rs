//! Stepped light, exposure, tone mapping and dither.

use fearless_simd::{f32x16, prelude::*};

use super::LANES;
use crate::world::{Grade, Tone};

/// A [`Grade`], ready to apply.
#[derive(Clone, Copy)]
pub struct Grading {
    grade: Grade,
    brightness: f32,
    /// The light where no lamp shines, which is not stepped.
    base: [f32; 3],
}

impl Grading {
    /// `None` if `grade` changes nothing.
    pub fn new(grade: Grade, base: [f32; 3]) -> Option<Self> {
        let brightness = libm::exp2f(grade.exposure);
        (grade != Grade::default()).then_some(Self { grade, brightness, base })
    }

    /// Rounds the brightest channel of the lamps' light to even steps of its square root, which
    /// look about even, and keeps its hue.
    #[inline(always)]
    pub(super) fn step<S: Simd>(&self, light: &mut [f32x16<S>; 3]) {
        if self.grade.steps == 0 {
            return;
        }
        let lamps = [light[0] - self.base[0], light[1] - self.base[1], light[2] - self.base[2]];
        let (most, steps) =
            (lamps[0].max(lamps[1]).max(lamps[2]).max(1e-12), self.grade.steps as f32);
        let level = (most.sqrt() * steps).round_ties_even() / steps;
        for channel in 0..3 {
            light[channel] =
                (lamps[channel] * (level * level / most) + self.base[channel]).max(0.0);
        }
    }

    /// One channel of the lit picture, in row `y`, as it is shown.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(&self, simd: S, color: f32x16<S>, y: i32) -> f32x16<S> {
        let x = color * self.brightness;
        let toned = match self.grade.tone {
            Tone::Clip => x,
            Tone::Reinhard => x / (x + 1.0),
            Tone::Filmic => {
                let x = x.min(1e6);
                x * (x * 2.51 + 0.03) / (x * (x * 2.43 + 0.59) + 0.14)
            }
        };
        if !self.grade.dither {
            return toned;
        }
        // One level of 8-bit sRGB is about √x / 128 of linear light. Black stays black.
        let noise = f32x16::load_array_ref(simd, &BAYER[y as usize % 8]);
        (toned + toned.sqrt() * noise * (1.0 / 128.0)).max(0.0)
    }
}

/// The ordered dither matrix, from -1/2 to 1/2.
static BAYER: [[f32; LANES]; 8] = {
    let (mut matrix, mut cell) = ([[0.0; LANES]; 8], 0);
    while cell < 8 * LANES {
        let (y, mixed) = (cell / LANES, (cell % 8) ^ (cell / LANES));
        let high = (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2;
        let rank = high | (y & 2) << 1 | (mixed & 4) >> 1 | y >> 2;
        matrix[y][cell % LANES] = (rank as f32 + 0.5) / 64.0 - 0.5;
        cell += 1;
    }
    matrix
};
