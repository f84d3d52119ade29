//! The lights that shine into one frame, in the order in which they are summed.

use std::ops::Range;

use super::reuse::{Recomputed, Why};
use crate::{
    geom::{Point, Rect},
    lightmap::Lamp,
    occluders::Masks,
    sight::{Source, settle},
    world::{Light, Rank},
};

/// A light that shines into the frame.
#[derive(Clone, Copy)]
pub struct ActiveLight {
    pub rank: Rank,
    pub lamp: Lamp,
    pub source: Source,
    pub flickers: bool,
    /// Why the light has to be traced, if it has.
    pub due: Option<Why>,
    /// The index in the cache of the light's visibility, and which tracing that came from.
    pub entry: usize,
    pub version: u64,
    /// Around the pixels in view that see the light, once it has been traced.
    pub area: Rect,
}

/// The question that `light`, placed `at`, puts about `view`; `None` if it is buried.
pub fn source_of(masks: &Masks, light: &Light, at: Point, view: Rect) -> Option<Source> {
    let (centre, source_radius) = (settle(masks, at)?, light.source_radius);
    let source = Source { centre, reach: light.reach(), source_radius, clip: view };
    Some(Source { clip: source.square().intersect(view), ..source })
}

impl ActiveLight {
    /// `light` as it shines from `source` at `tick`; `None` if it gives the clip no light.
    pub fn new(rank: Rank, light: &Light, source: Source, tick: u64, night: f32) -> Option<Self> {
        let lamp = Lamp::new(light, source.centre.point(), tick, night)?;
        let (flickers, area) = (light.flicker > 0.0, Rect::default());
        let light = Self { rank, lamp, source, flickers, due: None, entry: 0, version: 0, area };
        (!source.clip.is_empty()).then_some(light)
    }

    /// What a frame reports of this light, if it is traced.
    pub fn recomputed(&self) -> Option<Recomputed> {
        let Source { centre, reach, .. } = self.source;
        self.due.map(|why| Recomputed { at: centre.point(), reach, why })
    }

    pub fn is_steady(&self) -> bool {
        matches!(self.rank, Rank::Static(_))
    }
}

/// The pixels that `lights` are asked about.
pub fn work<'a>(lights: impl IntoIterator<Item = &'a ActiveLight>) -> u64 {
    lights.into_iter().map(|it| it.source.clip.area() as u64).sum()
}

/// The lights from `first` on whose tracing fits in `budget` pixels, and at least one. So that no
/// thread idles a batch may take twice that, but no more: each thread's working memory follows the
/// pixels of its light too.
pub fn batch(lights: &[ActiveLight], first: usize, budget: usize) -> Range<usize> {
    let (mut pixels, mut traced, threads) = (0usize, 0, rayon::current_num_threads());
    let fits = |light: &&ActiveLight| {
        if light.due.is_some() {
            (pixels, traced) = (pixels.saturating_add(light.source.clip.area()), traced + 1);
        }
        pixels <= budget || traced <= 1 || traced <= threads && pixels / 2 <= budget
    };
    first..first + lights[first..].iter().take_while(fits).count()
}

/// Calls `visit` with each light of either list that does not shine exactly so in the other.
pub fn for_each_change(
    before: &[ActiveLight],
    after: &[ActiveLight],
    mut visit: impl FnMut(&ActiveLight),
) {
    let mut before = before.iter().peekable();
    for new in after {
        let mut is_unchanged = false;
        while let Some(old) = before.next_if(|old| old.rank <= new.rank) {
            // No two tracings share a version, so this is also the same light.
            is_unchanged = old.version == new.version && old.lamp == new.lamp;
            if !is_unchanged {
                visit(old);
            }
        }
        if !is_unchanged {
            visit(new);
        }
    }
    before.for_each(visit);
}
