//! The light of the first lamps, summed over a whole window, for the rest to be added to.

use rayon::prelude::*;

use super::{
    damage::{Damage, STRIP},
    pool::Pool,
    stripe::{Pass, Planes, Stripe},
};
use crate::{
    lightmap::{Block, Film, Window},
    scene::Blend,
};

#[derive(Default)]
pub struct Sum {
    /// The window, the blend and the ambient that it is for.
    made_for: Option<(Window, Blend, [f32; 3])>,
    /// One for each strip of `stale`. It takes no memory until it is first needed.
    strips: Vec<Planes>,
    /// The samples that are not up to date.
    pub stale: Damage,
}

impl Sum {
    /// Gets ready for `window`, and says whether it was so already. If not, all of it is stale.
    pub fn fit(&mut self, window: &Window, pass: &Pass) -> bool {
        let wanted = Some((*window, pass.blend, pass.ambient));
        let old = std::mem::replace(&mut self.made_for, wanted);
        if old != wanted {
            self.stale.reset(window.lit, window.stride, 0, true);
            if old.is_none_or(|old| (old.0, old.1) != (*window, pass.blend)) {
                self.strips.clear();
            }
        }
        old == wanted
    }

    /// Gives its memory back.
    pub fn release(&mut self) {
        if !self.strips.is_empty() {
            self.strips.clear();
            self.stale.mark_all();
        }
    }

    /// The bytes that it takes.
    pub fn bytes(&self) -> usize {
        self.strips.iter().flatten().map(|plane| plane.bytes()).sum()
    }

    /// The bytes that it would take for all of `window`.
    pub fn bytes_for(window: &Window, blend: Blend) -> usize {
        Film::of(blend).len()
            * window.lit.cells(STRIP).height()
            * STRIP as usize
            * window.row_bytes()
    }

    /// Sums the lights of `pass` over the stale samples of each strip whose rows are `wanted`. With
    /// `on_top`, they are added to what is there.
    pub fn shade(
        &mut self,
        stripes: &Pool<Stripe>,
        pass: &Pass,
        on_top: bool,
        wanted: impl Fn(std::ops::Range<i32>) -> bool + Sync,
    ) {
        let Self { made_for: Some((window, ..)), strips, stale } = self else { return };
        strips.resize_with(stale.strips(), Planes::default);
        let is_due = |stale: &Damage, strip| stale.touches(strip) && wanted(stale.rows(strip));
        if !(0..strips.len()).any(|strip| is_due(stale, strip)) {
            return;
        }
        strips.par_iter_mut().enumerate().filter(|&(strip, _)| is_due(stale, strip)).for_each(
            |(strip, planes)| {
                Film::of(pass.blend)
                    .iter()
                    .for_each(|&film| planes[film as usize].fit(window, STRIP as usize));
                stale.for_each_area(strip..strip + 1, |lit| {
                    let part = Window { shown: lit, lit, ..*window };
                    stripes.loan().get(Stripe::default).add_to_sum(
                        pass,
                        &part,
                        (planes, window),
                        on_top,
                    );
                });
            },
        );
        (0..strips.len()).for_each(|strip| {
            if is_due(stale, strip) {
                stale.clear(strip)
            }
        });
    }

    /// The blocks of row `y` that `part` of its window lights.
    pub fn row(&self, film: Film, y: i32, part: &Window) -> &[Block] {
        let Some((window, ..)) = &self.made_for else { return &[] };
        &self.strips[((y - window.lit.top) / STRIP) as usize][film as usize].row(y)
            [part.blocks_in(window)]
    }
}
