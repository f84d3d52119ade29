//! The light that each row starts from, before any lamp is added.

use fearless_simd::{Level, dispatch};

use super::{Block, Film, Window};
use crate::world::Blend;

/// Light that may differ from sample to sample: the ambient, or a sum of lamps over it.
pub trait LightField: Sync {
    /// Writes `film` for the lit blocks of row `y` of `window`. A sample's value may depend on its
    /// pixel, but not on the window or on `level`.
    fn write_row(&self, level: Level, film: Film, window: &Window, y: i32, out: &mut [Block]);
}

/// The light that is even everywhere, under a blend. Wall light, stepped light and the `Max` blend
/// measure what lamps add from this level.
#[derive(Clone, Copy, PartialEq)]
pub struct Ambient {
    pub blend: Blend,
    /// Indexed by [`Film`].
    levels: [[f32; 3]; 2],
}

impl Ambient {
    pub fn new(color: [f32; 3], blend: Blend) -> Self {
        let level = |film: Film| {
            let (strength, ink) = film.ink(blend, color);
            ink.map(|channel| channel * strength.min(1.0))
        };
        Self { blend, levels: [Film::Gain, Film::Glow].map(level) }
    }

    /// The planes that the blend needs.
    pub fn films(&self) -> &'static [Film] {
        Film::of(self.blend)
    }

    /// The value of `film` where no lamp shines.
    pub fn on(&self, film: Film) -> [f32; 3] {
        self.levels[film as usize]
    }
}

impl LightField for Ambient {
    fn write_row(&self, level: Level, film: Film, _: &Window, _: i32, out: &mut [Block]) {
        let color = self.on(film);
        dispatch!(level, _ => out.fill(Block::splat(color)));
    }
}
