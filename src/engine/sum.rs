//! The light of some lamps, summed over a whole window, for other lamps to be added to.

use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    damage::{Damage, STRIP},
    stripe::{Planes, Shading, Stripe},
    workers::Workers,
};
use crate::lightmap::{Block, Film, LightField, Window};

type RowFilter<'a> = &'a (dyn Fn(Range<i32>) -> bool + Sync);

pub struct LightSum {
    window: Window,
    films: &'static [Film],
    /// The planes of each strip of `stale`. A strip takes no memory until it is first needed.
    strips: Vec<Planes>,
    /// The samples that are not up to date.
    pub stale: Damage,
}

impl LightSum {
    /// A sum that is stale all over.
    pub fn new(shading: &Shading) -> Self {
        let (window, films) = (shading.window, shading.ambient.films());
        let mut stale = Damage::default();
        stale.reset(window.lit, window.stride, 0, true);
        let strips = std::iter::repeat_with(Planes::default).take(stale.strips()).collect();
        Self { window, films, strips, stale }
    }

    pub fn fits(&self, shading: &Shading) -> bool {
        (self.window, self.films) == (shading.window, shading.ambient.films())
    }

    /// The bytes that the sum takes so far.
    pub fn bytes(&self) -> usize {
        self.strips.iter().flatten().map(|plane| plane.bytes()).sum()
    }

    /// The bytes that a sum would take for all of the window.
    pub fn bytes_for(Shading { window, ambient, .. }: &Shading) -> usize {
        let rows = window.lit.cells(STRIP).height() * STRIP as usize;
        ambient.films().len() * rows * window.row_bytes()
    }

    /// Sums the lights of `shading` over the stale samples of each strip whose rows are `wanted`.
    /// They are added to the base, or with `on_top` to what the sum holds.
    pub fn shade(&mut self, workers: &Workers, shading: &Shading, on_top: bool, wanted: RowFilter) {
        let Self { window, films, strips, stale } = self;
        let is_due = |stale: &Damage, strip| stale.touches(strip) && wanted(stale.rows(strip));
        if !(0..strips.len()).any(|strip| is_due(stale, strip)) {
            return;
        }
        let due = strips.par_iter_mut().enumerate().filter(|&(strip, _)| is_due(stale, strip));
        due.for_each(|(strip, planes)| {
            films.iter().for_each(|&film| planes[film as usize].fit(window, STRIP as usize));
            stale.for_each_area(strip..strip + 1, |lit| {
                let part = Shading { window: Window { shown: lit, lit, ..*window }, ..*shading };
                workers.lend(Stripe::default, |it| it.sum_into(&part, planes, window, on_top));
            });
        });
        for strip in 0..strips.len() {
            if is_due(stale, strip) {
                stale.clear(strip);
            }
        }
    }
}

impl LightField for LightSum {
    fn write_row(&self, _: Level, film: Film, window: &Window, y: i32, out: &mut [Block]) {
        let plane = &self.strips[((y - self.window.lit.top) / STRIP) as usize][film as usize];
        out.copy_from_slice(&plane.row(y)[window.blocks_in(&self.window)]);
    }
}
