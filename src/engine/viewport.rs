//! One view of the scene, frame after frame: finds what differs from the last, and renders that.

use std::time::Duration;

use rayon::prelude::*;

use super::{
    Changes, Frame, Progress, RenderError, Reuse, Why,
    damage::{Damage, Footprint, STRIP},
    lights::Lights,
    look::Look,
    pool::Pool,
    stripe::{Pass, STAGES, Stripe},
    sum::Sum,
    tracers::{Task, Tracers},
};
use crate::{
    bits::WORD,
    geom::Rect,
    lightmap::{Reveal, Sample, Window},
    occluders::{Change, Masks},
    profile::{Profile, Stopwatch},
    scene::Scene,
    sight::Sampling,
};

/// Stripes for each thread, so that none waits long for the last one.
const STRIPES_PER_THREAD: usize = 8;
/// A stripe shades the rows around it again for their wall light. It is at least this many times
/// as high as that light is deep, unless a thread would go without.
const HEIGHT_PER_WALL_DEPTH: usize = 32;
/// With more chunks than this changed between two frames, everything is taken to have changed.
const MOST_CHANGES: usize = 4096;

/// Bounds a frame's memory. No limit changes a pixel.
#[derive(Clone, Copy)]
pub struct Batching {
    /// Samples rendered together.
    pub slab: usize,
    /// Pixels, summed over lights' clips, that are traced at once. Among specks an answer takes a
    /// few bytes for each.
    pub batch: usize,
    /// Bytes of answers that are held before they are added to the sum.
    pub held: usize,
}

/// What one frame is made with.
pub struct Job<'a> {
    pub scene: &'a Scene,
    pub tick: u64,
    /// As yet without lights.
    pub pass: Pass<'a>,
    pub look: Look,
    /// How much night it is, or `None` for a frame without lights.
    pub night: Option<f32>,
    pub tracers: &'a Tracers,
    pub sampling: Sampling,
    pub reuse: Reuse,
    pub batching: Batching,
    pub stripes: &'a Pool<Stripe>,
    pub progress: &'a Progress,
    pub watch: Stopwatch,
}

#[derive(Default)]
pub struct Viewport {
    lights: Lights,
    sum: Sum,
    dirty: Damage,
    /// The stamp of the last frame, how it looked, and its wall reveal.
    last: Option<(u64, Look, Option<Reveal>)>,
    /// The pixels whose masks have changed since.
    repainted: Vec<Rect>,
}

impl Viewport {
    /// Takes note of a change to the masks.
    pub fn notice(&mut self, change: Change) {
        match change {
            Change::Chunk { look, shadows } if self.repainted.len() < MOST_CHANGES => {
                self.repainted.push(look);
                shadows.into_iter().for_each(|area| self.lights.outdate_near(area));
            }
            _ => self.outdate(Why::Walls),
        }
    }

    /// Keeps nothing for the next frame.
    pub fn outdate(&mut self, why: Why) {
        self.lights.outdate_all(why);
        self.repainted.clear();
        self.last = None;
    }

    /// Fills `frame`, which has the size of the job's window.
    pub fn render<P: Sample>(
        &mut self,
        job: &mut Job,
        frame: &mut Frame<P>,
    ) -> Result<(), RenderError> {
        let (window, stamp) = (job.look.window, std::mem::take(&mut frame.stamp));
        let slab_rows = (job.batching.slab / window.shown.width()).max(1);
        let last = self.last.take().filter(|last| {
            job.reuse.pixels
                && last.0 == stamp
                && last.1 == job.look
                && slab_rows >= window.shown.height()
        });
        self.dirty.reset(window.shown, window.stride, window.margin(), last.is_none());
        if let Some((_, _, reveal)) = last.filter(|last| last.2 != job.pass.reveal) {
            reveal.into_iter().chain(job.pass.reveal).for_each(|it| self.dirty.mark(it.area()));
        }
        for area in self.repainted.drain(..) {
            self.dirty.mark(area.grow(window.stride));
            frame.changes.chunks.push(area.cells(WORD).scale(WORD));
        }

        let view = job.night.map_or(Rect::default(), |_| window.lit_pixels());
        let moment = (job.scene, job.tick, job.night.unwrap_or(0.0));
        let buried = self.lights.gather(
            moment,
            job.pass.masks,
            view,
            harm(&mut self.dirty, &mut self.sum, job.pass.masks),
        );
        frame.profile.counts.add("lights", self.lights.shining.len() as u64);
        frame.profile.counts.add("buried lights", buried);
        job.progress.start(self.lights.work(true));

        let slabs = frame.pixels.chunks_mut(slab_rows * window.shown.width());
        for (top, out) in window.shown.rows().step_by(slab_rows).zip(slabs) {
            let slab = window.part(Rect::new(window.shown.columns(), top..top + slab_rows as i32));
            self.render_slab(job, &slab, out, (&mut frame.profile, &mut frame.changes))?;
        }
        frame.stamp = Frame::<P>::new_stamp();
        self.last = Some((frame.stamp, job.look.clone(), job.pass.reveal));
        Ok(())
    }

    fn render_slab<P: Sample>(
        &mut self,
        job: &mut Job,
        slab: &Window,
        out: &mut [P],
        (profile, changes): (&mut Profile, &mut Changes),
    ) -> Result<(), RenderError> {
        let (view, is_whole) = (slab.lit_pixels(), *slab == job.look.window);
        let margin = if is_whole && job.reuse.visibility {
            view.width().min(view.height()) as i32 / 2
        } else {
            0
        };
        self.lights.schedule(
            [view, view.grow(margin).intersect(job.scene.bounds())],
            job.sampling,
            job.reuse,
        );
        match is_whole {
            true => job.progress.start(self.lights.work(false)),
            false => self.dirty.reset(slab.shown, slab.stride, 0, true),
        }
        // While the view or the sky keeps changing, a sum would be made only to be thrown away.
        let has_settled = self.sum.fit(slab, &job.pass);
        let batched = self.trace_in_batches(job, profile, changes)?;
        let steady = if batched > 0 { 0 } else { self.steady_lights_to_sum(job, slab) };
        let summed =
            if has_settled && steady > 0 { self.sum_lights(job, slab, steady) } else { batched };
        let pass =
            Pass { lights: &self.lights.shining[summed..], kept: &self.lights.kept, ..job.pass };
        render_stripes(
            job.stripes,
            &pass,
            (slab, &self.dirty),
            (summed > 0).then_some(&self.sum),
            out,
        );
        profile.counts.add("shaded pixels", 0);
        self.dirty.for_each_area(0..usize::MAX, |area| {
            changes.regions.push(area.scale(slab.stride));
            profile.counts.add("shaded pixels", area.area() as u64);
        });
        if steady == 0 {
            self.sum.release();
        }
        changes.kept_bytes = self.sum.bytes()
            + self.lights.trim(job.reuse.budget.saturating_sub(self.sum.bytes()), usize::MAX);
        job.share_out_time(profile);
        Ok(())
    }

    /// Traces the lights that are due. Whenever their answers take too much memory they are added
    /// to the sum, and this gives how many lights that was.
    fn trace_in_batches(
        &mut self,
        job: &mut Job,
        profile: &mut Profile,
        changes: &mut Changes,
    ) -> Result<usize, RenderError> {
        let (mut batch, mut summed, mut held) = (self.lights.batch(0, job.batching.batch), 0, 0);
        loop {
            let trace = |tasks: &mut [Task]| {
                profile.counts.add("traced lights", tasks.len() as u64);
                job.tracers.trace(
                    job.pass.masks,
                    job.sampling,
                    tasks,
                    job.progress,
                    &mut profile.counts,
                );
                !job.progress.cancel.is_set()
            };
            self.lights.update(
                (batch.clone(), job.sampling),
                trace,
                changes,
                harm(&mut self.dirty, &mut self.sum, job.pass.masks),
            );
            profile.stages.add("visibility", job.watch.lap());
            if job.progress.cancel.is_set() {
                self.sum.release();
                return Err(RenderError::Cancelled);
            }
            if batch.end == self.lights.shining.len() {
                return Ok(summed);
            }
            held += self.lights.shining[batch.clone()]
                .iter()
                .map(|it| self.lights.kept[it.entry].seen.bytes())
                .sum::<usize>();
            if held > job.batching.held {
                let pass = Pass {
                    lights: &self.lights.shining[summed..batch.end],
                    kept: &self.lights.kept,
                    ..job.pass
                };
                self.sum.stale.mark_all();
                self.sum.shade(job.stripes, &pass, summed > 0, |_| true);
                self.lights
                    .trim(if job.reuse.visibility { job.reuse.budget } else { 0 }, batch.end);
                job.share_out_time(profile);
                (summed, held) = (batch.end, 0);
            }
            batch = self.lights.batch(batch.end, job.batching.batch);
        }
    }

    /// How many lights are worth keeping summed: the steady ones, if there are others too.
    fn steady_lights_to_sum(&self, job: &Job, slab: &Window) -> usize {
        let steady = self.lights.shining.partition_point(|it| it.is_steady);
        let is_allowed = job.reuse.steady_sum
            && job.reuse.visibility
            && Sum::bytes_for(slab, job.pass.blend) <= job.reuse.budget / 2;
        if is_allowed && steady < self.lights.shining.len() { steady } else { 0 }
    }

    /// Brings the sum of the first `count` lights up to date wherever the frame is dirty.
    fn sum_lights(&mut self, job: &Job, slab: &Window, count: usize) -> usize {
        let (dirty, margin) = (&self.dirty, slab.margin());
        let pass =
            Pass { lights: &self.lights.shining[..count], kept: &self.lights.kept, ..job.pass };
        self.sum.shade(job.stripes, &pass, false, |rows| {
            dirty.strips_of(rows.start - margin..rows.end + margin).any(|it| dirty.touches(it))
        });
        count
    }
}

impl Job<'_> {
    /// Divides the wall time since the last lap among the stripes' stages.
    fn share_out_time(&mut self, profile: &mut Profile) {
        let (wall, mut times) = (self.watch.lap(), [Duration::ZERO; STAGES.len()]);
        // With nothing to shade, the time goes to the first.
        times[0] = Duration::from_nanos(1);
        for stripe in self.stripes.idle().iter_mut() {
            for (total, time) in times.iter_mut().zip(std::mem::take(&mut stripe.times)) {
                *total += time;
            }
        }
        let busy = times.iter().sum::<Duration>();
        for (stage, time) in STAGES.into_iter().zip(times) {
            profile.stages.add(stage, wall.mul_f64(time.div_duration_f64(busy)));
        }
    }
}

/// Marks where a light has changed, in the frame and, if it is steady, in the sum.
fn harm<'a>(
    dirty: &'a mut Damage,
    sum: &'a mut Sum,
    masks: &'a Masks,
) -> impl FnMut(Footprint, bool) + 'a {
    |footprint, is_steady| {
        dirty.mark_light(footprint, masks);
        if is_steady {
            sum.stale.mark_light(footprint, masks);
        }
    }
}

/// The strips of `slab` that one thread takes at a time.
fn strips_per_stripe(slab: &Window) -> usize {
    let (height, threads) = (slab.shown.height(), rayon::current_num_threads());
    let worthwhile = height / (HEIGHT_PER_WALL_DEPTH * slab.wall_depth as usize).max(16) / threads;
    let each = if threads == 1 { 1 } else { worthwhile.clamp(1, STRIPES_PER_THREAD) };
    height.div_ceil(each * threads * STRIP as usize)
}

fn render_stripes<P: Sample>(
    stripes: &Pool<Stripe>,
    pass: &Pass,
    (slab, dirty): (&Window, &Damage),
    sum: Option<&Sum>,
    out: &mut [P],
) {
    let (strips, width) = (strips_per_stripe(slab), slab.shown.width());
    out.par_chunks_mut(strips * STRIP as usize * width).with_max_len(1).enumerate().for_each(
        |(index, out)| {
            let (mut loan, top) = (stripes.loan(), dirty.rows(index * strips).start);
            dirty.for_each_area(index * strips..(index + 1) * strips, |area| {
                for area in Stripe::pieces(slab, area) {
                    let left = (area.left - slab.shown.left) as usize;
                    let rows = out.chunks_mut(width).skip((area.top - top) as usize);
                    let rows = rows.map(|row| &mut row[left..][..area.width()]);
                    loan.get(Stripe::default).render(pass, &slab.part(area), sum, rows);
                }
            });
        },
    );
}
