//! Spreads one frame's work over batches of lights and stripes of rows.

use std::time::Duration;

use rayon::prelude::*;

use super::{
    Progress, RenderError,
    lights::{self, Tracers},
    pool::Pool,
    stripe::{Pass, Planes, STAGES, Stripe},
};
use crate::{
    lightmap::{Sample, Window},
    profile::{Profile, Stopwatch},
    sight::Visibility,
};

/// Stripes for each thread, so that none waits long for the last one.
const STRIPES_PER_THREAD: usize = 8;
/// A stripe shades the rows around it again for their wall light. It is at least this many times
/// as high as that light is deep, unless a thread would go without.
const HEIGHT_PER_WALL_DEPTH: usize = 32;

/// One frame in the making.
pub struct Job<'a> {
    pub tracers: &'a Tracers,
    pub stripes: &'a Pool<Stripe>,
    pub seen: &'a mut Vec<Visibility>,
    pub progress: &'a Progress,
    pub watch: Stopwatch,
    pub profile: &'a mut Profile,
}

impl Job<'_> {
    /// Traces and shades the lights of `pass` in batches of `budget` pixels.
    pub fn render_slab<P: Sample>(
        &mut self,
        pass: Pass,
        slab: &Window,
        budget: usize,
        out: &mut [P],
    ) -> Result<(), RenderError> {
        let (mut waiting, mut sums) = (pass.lights, Vec::new());
        loop {
            let lights;
            (lights, waiting) = waiting.split_at(lights::batch_length(waiting, budget));
            self.seen.resize_with(self.seen.len().max(lights.len()), Visibility::default);
            let seen = &mut self.seen[..lights.len()];
            self.tracers.trace(pass.masks, lights, seen, self.progress, &mut self.profile.counts);
            self.profile.stages.add("visibility", self.watch.lap());
            if self.progress.cancel.is_set() {
                return Err(RenderError::Cancelled);
            }
            let pass = Pass { lights, seen, ..pass };
            if waiting.is_empty() {
                render_stripes(self.stripes, &pass, slab, &sums, out);
                self.share_out_time();
                return Ok(());
            }
            add_to_sums(self.stripes, &pass, slab, &mut sums);
            self.share_out_time();
        }
    }

    /// Divides the wall time since the last lap among the stripes' stages.
    fn share_out_time(&mut self) {
        let (wall, mut times) = (self.watch.lap(), [Duration::ZERO; STAGES.len()]);
        for stripe in self.stripes.idle().iter_mut() {
            for (total, time) in times.iter_mut().zip(std::mem::take(&mut stripe.times)) {
                *total += time;
            }
        }
        let busy = times.iter().sum::<Duration>().max(Duration::from_nanos(1));
        for (stage, time) in STAGES.into_iter().zip(times) {
            self.profile.stages.add(stage, wall.mul_f64(time.div_duration_f64(busy)));
        }
    }
}

/// The rows in each stripe of `slab`.
fn stripe_height(slab: &Window) -> usize {
    let (height, threads) = (slab.shown.height(), rayon::current_num_threads());
    let worthwhile = height / (HEIGHT_PER_WALL_DEPTH * slab.wall_depth as usize).max(16) / threads;
    let each = if threads == 1 { 1 } else { worthwhile.clamp(1, STRIPES_PER_THREAD) };
    height.div_ceil(each * threads)
}

fn nth_stripe(slab: &Window, index: usize) -> Window {
    let height = stripe_height(slab) as i32;
    let top = slab.shown.top + index as i32 * height;
    slab.rows(top..top + height)
}

/// Adds the lights of `pass` to `sums`, the lightmap so far of each stripe.
fn add_to_sums(stripes: &Pool<Stripe>, pass: &Pass, slab: &Window, sums: &mut Vec<Planes>) {
    let count = slab.shown.height().div_ceil(stripe_height(slab));
    sums.extend((sums.len()..count).map(|index| pass.empty_sum(&nth_stripe(slab, index))));
    sums.par_iter_mut().enumerate().for_each(|(index, sum)| {
        stripes.loan().get(Stripe::default).add_to_sum(pass, &nth_stripe(slab, index), sum);
    });
}

fn render_stripes<P: Sample>(
    stripes: &Pool<Stripe>,
    pass: &Pass,
    slab: &Window,
    sums: &[Planes],
    out: &mut [P],
) {
    let samples = stripe_height(slab) * slab.shown.width();
    out.par_chunks_mut(samples).with_max_len(1).enumerate().for_each(|(index, out)| {
        stripes.loan().get(Stripe::default).render(
            pass,
            &nth_stripe(slab, index),
            sums.get(index),
            out,
        );
    });
}
