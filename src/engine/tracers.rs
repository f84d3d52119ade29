//! Runs one strategy on many lights.

use rayon::prelude::*;

use super::{pool::Pool, progress::Progress};
use crate::{
    geom::Rect,
    occluders::Masks,
    profile::Tally,
    settings::Values,
    sight::{Question, Sampling, SimdLevel, Source, Visibility},
    strategy::{Strategy, Tracer},
    trace::Trace,
};

/// The lights are cut into this many shares for each thread, so that none waits long for the last.
const SHARES_PER_THREAD: usize = 24;

/// A question about one light, and the room for its answer.
#[derive(Default)]
pub struct Task {
    pub source: Source,
    pub seen: Visibility,
    /// Around the pixels that see the light.
    pub area: Rect,
    /// Pixels from the centre beyond which no solid changes the answer.
    pub influence: f32,
}

/// A strategy with its settings, and a tracer for each thread.
pub struct Tracers {
    pub strategy: &'static Strategy,
    pub values: Values,
    simd: SimdLevel,
    pool: Pool<(Box<dyn Tracer>, Trace)>,
}

impl Tracers {
    pub fn new(strategy: &'static Strategy, values: &Values, simd: SimdLevel) -> Self {
        Self { strategy, values: values.clone(), simd, pool: Pool::new() }
    }

    /// Answers each of `tasks`, unless the work is cancelled.
    pub fn trace(
        &self,
        masks: &Masks,
        sampling: Sampling,
        tasks: &mut [Task],
        progress: &Progress,
        counts: &mut Tally<u64>,
    ) {
        counts.add("traced lights", tasks.len() as u64);
        let (cancel, simd) = (&progress.cancel, self.simd);
        let share = tasks.len().div_ceil(SHARES_PER_THREAD * rayon::current_num_threads());
        let make = || ((self.strategy.tracer)(&self.values), Trace::default());
        tasks.par_chunks_mut(share.max(1)).with_max_len(1).for_each(|tasks| {
            self.pool.lend(make, |(tracer, trace)| {
                for Task { source, seen, area, influence } in tasks {
                    seen.clear();
                    if cancel.is_set() {
                        continue;
                    }
                    tracer.trace(Question { masks, source, sampling, cancel, simd }, seen, trace);
                    let lit_pixels;
                    (*area, lit_pixels) = seen.extent();
                    *influence =
                        source.reach.max(source.source_radius) + tracer.lookout(source.reach);
                    trace.count("spans", seen.spans().len());
                    trace.count("lit pixels", lit_pixels);
                    trace.count("soft pixels", seen.soft_pixels());
                    progress.advance(source.clip.area());
                }
            });
        });
        for (_, trace) in self.pool.idle().iter_mut() {
            counts.absorb(&mut trace.counts);
        }
    }
}
