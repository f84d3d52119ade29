//! The visibility stage: which lights are in view, and what each one reaches.

use fearless_simd::Level;
use rayon::prelude::*;

use super::{Progress, pool::Pool};
use crate::{
    geom::{Point, Rect},
    lightmap::Lamp,
    occluders::Masks,
    profile::Tally,
    raster::Span,
    scene::{Light, Scene},
    settings::Values,
    sight::{Sampling, Source, Visibility, settle},
    strategy::{Question, Strategy, Tracer},
    trace::Trace,
};

/// A light that reaches into the view.
pub struct Shining {
    pub source: Source,
    pub lamp: Lamp,
}

/// The question that `light`, placed `at`, puts about `view`; `None` if it is buried.
pub fn source_of(masks: &Masks, light: &Light, at: Point, view: Rect) -> Option<Source> {
    let (centre, source_radius) = (settle(masks, at)?, light.source_radius);
    let source = Source { centre, reach: light.reach(), source_radius, clip: view };
    Some(Source { clip: source.square().intersect(view), ..source })
}

/// Replaces `shining` with the lights that reach into `view`, and counts the buried ones.
pub fn gather(
    scene: &Scene,
    masks: &Masks,
    view: Rect,
    tick: u64,
    shining: &mut Vec<Shining>,
) -> u64 {
    let mut buried = 0;
    shining.clear();
    for (light, at) in scene.placed_lights().filter(|(light, at)| light.reaches(*at, view)) {
        let Some(source) = source_of(masks, light, at, view) else {
            buried += 1;
            continue;
        };
        let lamp =
            Lamp::new(light, source.centre.point(), tick).filter(|_| !source.clip.is_empty());
        shining.extend(lamp.map(|lamp| Shining { source, lamp }));
    }
    buried
}

/// Asks `lights` about `view` instead. That leaves some with an empty clip.
pub fn clip_to(lights: &mut [Shining], view: Rect) {
    for Shining { source, .. } in lights {
        source.clip = source.square().intersect(view);
    }
}

/// How many of `lights` fit in `budget` pixels; never so few that a thread would idle.
pub fn batch_length(lights: &[Shining], budget: usize) -> usize {
    let totals = lights.iter().scan(0, |total: &mut usize, light| {
        *total = total.saturating_add(light.source.clip.area());
        Some(*total)
    });
    let fitting = totals.take_while(|&total| total <= budget).count();
    fitting.max(rayon::current_num_threads()).min(lights.len())
}

/// Runs one strategy on many lights, with a tracer for each thread.
pub struct Tracers {
    pub strategy: &'static Strategy,
    pub values: Values,
    pub sampling: Sampling,
    simd: Level,
    pool: Pool<(Box<dyn Tracer>, Trace)>,
}

impl Tracers {
    pub fn new(strategy: &'static Strategy, values: &Values, simd: Level) -> Self {
        Self {
            strategy,
            values: values.clone(),
            sampling: Sampling::ALL,
            simd,
            pool: Pool::default(),
        }
    }

    /// Finds what each of `lights` reaches.
    pub fn trace(
        &self,
        masks: &Masks,
        lights: &[Shining],
        seen: &mut [Visibility],
        progress: &Progress,
        counts: &mut Tally<u64>,
    ) {
        let cancel = &progress.cancel;
        lights.par_iter().zip(seen).for_each_init(
            || self.pool.loan(),
            |loan, (Shining { source, .. }, seen)| {
                seen.clear();
                if cancel.is_set() || source.clip.is_empty() {
                    return;
                }
                let (tracer, trace) =
                    loan.get(|| ((self.strategy.tracer)(&self.values), Trace::default()));
                let (sampling, simd) = (self.sampling, self.simd);
                tracer.trace(Question { masks, source, sampling, cancel, simd }, seen, trace);
                trace.count("spans", seen.spans().len());
                trace.count("lit pixels", seen.spans().map(Span::len).sum());
                trace.count("soft pixels", seen.soft_pixels());
                progress.advance(source.clip.area());
            },
        );
        for (_, trace) in self.pool.idle().iter_mut() {
            counts.absorb(&mut trace.counts);
        }
    }
}
