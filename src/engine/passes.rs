//! One frame, pass by pass. Start at [`Passes::run`].

use std::ops::Range;

use super::{
    appearance::Appearance,
    cache::{Cache, Query},
    lights::{self, ActiveLight},
    progress::{Progress, RenderError},
    reuse::{Changes, Reuse},
    stripe::Shading,
    sum::LightSum,
    tracers::Tracers,
    viewport::Viewport,
    workers::Workers,
};
use crate::{
    geom::Rect,
    lightmap::{LightField, SampleKind, Window},
    profile::{Profile, Stopwatch},
    view::View,
    world::World,
};

/// Bounds a frame's memory. No limit changes a pixel.
#[derive(Clone, Copy)]
pub struct Batching {
    /// Samples rendered together.
    pub slab: usize,
    /// Pixels, summed over lights' clips, that are traced at once. Among specks an answer takes a
    /// few bytes for each.
    pub batch: usize,
    /// Bytes of answers that are held before they overflow into a sum.
    pub held: usize,
}

/// What the passes of one frame read and write.
pub struct Passes<'a> {
    pub scene: &'a World,
    pub tick: u64,
    /// How much night it is, from 0 to 1.
    pub night: f32,
    pub appearance: &'a Appearance,
    /// What the stripes read, as yet without lights.
    pub shading: Shading<'a>,
    pub query: Query,
    pub kind: SampleKind,
    pub batching: Batching,
    pub tracers: &'a Tracers,
    pub workers: &'a Workers,
    pub cache: &'a mut Cache,
    pub viewport: &'a mut Viewport,
    pub progress: &'a Progress,
    pub watch: Stopwatch,
    pub profile: &'a mut Profile,
    pub changes: &'a mut Changes,
}

/// Some rows of the window, and their bytes.
type Slab<'a> = (Window, &'a mut [u8]);
/// The sum of the first lights of a slab, whose answers were too large to hold, and their number.
type Overflow = Option<(LightSum, usize)>;

impl Passes<'_> {
    /// Makes the frame in `pixels`, the bytes of its rows. Most frames are a single slab.
    pub fn run(mut self, pixels: &mut [u8]) -> Result<(), RenderError> {
        self.prepare_masks();
        self.gather_lights();
        for (slab, pixels) in self.slabs(pixels) {
            let overflow = self.trace_visibility(&slab)?;
            self.find_damage(&slab);
            self.shade_and_composite(&slab, overflow, pixels);
            self.trim_cache();
        }
        self.finish();
        Ok(())
    }

    /// Flattens the chunks in view, and tells the viewport which have changed.
    fn prepare_masks(&mut self) {
        let window = self.appearance.window;
        let built = self.shading.masks.prepare(window.lit_pixels());
        let keeps_pixels = self.query.reuse.pixels && self.slab_rows() >= window.shown.height();
        let (next, chunks) = ((self.appearance, self.shading.reveal), &mut self.changes.chunks);
        self.viewport.begin(next, keeps_pixels, &mut self.cache.repaints, chunks);
        self.profile.counts.add("chunks built", (built + chunks.len()) as u64);
        self.profile.stages.add("masks", self.watch.lap());
    }

    /// Lists the lights that shine into the view, each with its entry in the cache.
    fn gather_lights(&mut self) {
        let Self { scene, tick, night, .. } = *self;
        let Viewport { nearby, lights, .. } = self.viewport;
        let is_lit = self.appearance.view != View::Mask;
        let view = if is_lit { self.appearance.window.lit_pixels() } else { Rect::default() };
        let (masks, mut buried) = (self.shading.masks, 0);
        let placed = scene.ranked_among(nearby.lights(&scene.lights, view), tick);
        let active = placed.map(|(rank, light, at)| {
            let source = light.reaches(at, view).then(|| lights::source_of(masks, light, at, view));
            buried += u64::from(source == Some(None));
            (rank, source.flatten().and_then(|it| ActiveLight::new(rank, light, it, tick, night)))
        });
        self.cache.assign(active, &self.query, lights);
        self.profile.counts.add("lights", lights.len() as u64);
        self.profile.counts.add("buried lights", buried);
        self.progress.start(lights::work(&*lights));
    }

    /// Asks the strategy about each light that the cache has no answer for, a batch at a time.
    fn trace_visibility(&mut self, slab: &Window) -> Result<Overflow, RenderError> {
        self.schedule(slab);
        let (mut batch, mut overflow, mut held) = (0..0, None, 0);
        loop {
            batch = lights::batch(&self.viewport.lights, batch.end, self.batching.batch);
            self.trace_batch(batch.clone())?;
            if batch.end == self.viewport.lights.len() {
                return Ok(overflow);
            }
            let bytes = |light: &ActiveLight| self.cache.entries[light.entry].task.seen.bytes();
            held += self.viewport.lights[batch.clone()].iter().map(bytes).sum::<usize>();
            if held > self.batching.held {
                (overflow, held) = (self.overflow(slab, overflow, batch.end), 0);
            }
        }
    }

    /// Finds the samples of `slab` that differ from the last frame's.
    fn find_damage(&mut self, slab: &Window) {
        if *slab != self.appearance.window {
            self.viewport.damage.reset(slab.shown, slab.stride, 0, true);
        }
        self.viewport.mark_changed_lights(self.shading.masks);
        let (regions, mut shaded) = (&mut self.changes.regions, 0);
        self.viewport.damage.for_each_area(0..usize::MAX, |area| {
            regions.push(area.scale(slab.stride));
            shaded += area.area() as u64;
        });
        self.profile.counts.add("shaded pixels", shaded);
    }

    /// Runs shading, wall light and compositing on the damage. Rows start from the base field, or
    /// from a sum that already holds that and the first lights.
    fn shade_and_composite(&mut self, slab: &Window, overflow: Overflow, pixels: &mut [u8]) {
        let Viewport { lights, damage, steady, .. } = self.viewport;
        let all = Shading { window: *slab, lights, entries: &self.cache.entries, ..self.shading };
        let sum = match &overflow {
            Some((sum, count)) => Some((sum, *count)),
            None => steady.update(self.workers, &all, damage, self.query.reuse),
        };
        let (base, summed) =
            sum.map_or((all.base, 0), |(sum, count)| (sum as &dyn LightField, count));
        let rest = Shading { base, lights: &lights[summed..], ..all };
        self.workers.render(&rest, damage, self.kind, pixels);
    }

    /// Drops what no longer fits in the budget.
    fn trim_cache(&mut self) {
        let sum = self.viewport.steady.bytes();
        self.changes.kept_bytes =
            sum + self.cache.trim(self.query.reuse.budget.saturating_sub(sum), &[]);
        self.workers.share_out_time(self.watch.lap(), &mut self.profile.stages);
    }

    fn finish(self) {
        self.viewport.shown = Some((self.appearance.clone(), self.shading.reveal));
        self.profile.counts.add("chunks edged", self.shading.masks.take_edges_built() as u64);
    }

    fn slab_rows(&self) -> usize {
        (self.batching.slab / self.appearance.window.shown.width()).max(1)
    }

    /// Cuts the window and its bytes, `out`, into slabs of whole rows.
    fn slabs<'p>(&self, out: &'p mut [u8]) -> impl Iterator<Item = Slab<'p>> + use<'p> {
        let (window, shown) = (self.appearance.window, self.appearance.window.shown);
        let rows = self.slab_rows().min(shown.height());
        let slab = move |top| window.part(Rect::new(shown.columns(), top..top + rows as i32));
        let bytes = rows * shown.width() * self.kind as usize;
        shown.rows().step_by(rows).map(slab).zip(out.chunks_mut(bytes))
    }

    /// Decides which lights are due for `slab`.
    fn schedule(&mut self, slab: &Window) {
        let lights = &mut self.viewport.lights;
        let (view, is_whole) = (slab.lit_pixels(), *slab == self.appearance.window);
        let is_kept = is_whole && self.query.reuse.visibility;
        let margin = if is_kept { view.width().min(view.height()) as i32 / 2 } else { 0 };
        let around = view.grow(margin).intersect(self.scene.bounds());
        self.cache.schedule(lights, [view, around], &self.query);
        if is_whole {
            self.progress.start(lights::work(lights.iter().filter(|it| it.due.is_some())));
        }
    }

    fn trace_batch(&mut self, batch: Range<usize>) -> Result<(), RenderError> {
        let (progress, query, masks) = (self.progress, &self.query, self.shading.masks);
        let (lights, counts) = (&mut self.viewport.lights[batch], &mut self.profile.counts);
        self.changes.lights.extend(lights.iter().filter_map(ActiveLight::recomputed));
        self.cache.refresh(lights, query, |tasks| {
            self.tracers.trace(masks, query.sampling, tasks, progress, counts);
            !progress.cancel.is_set()
        });
        self.profile.stages.add("visibility", self.watch.lap());
        if progress.cancel.is_set() {
            self.viewport.steady.release();
            return Err(RenderError::Cancelled);
        }
        Ok(())
    }

    /// Adds the lights before `end` to `overflow`, so that their answers can be dropped.
    fn overflow(&mut self, slab: &Window, overflow: Overflow, end: usize) -> Overflow {
        self.viewport.steady.release();
        let first = overflow.as_ref().map_or(0, |(_, count)| *count);
        let (lights, needed) = self.viewport.lights[first..].split_at(end - first);
        let shading =
            Shading { window: *slab, lights, entries: &self.cache.entries, ..self.shading };
        let mut sum = overflow.map_or_else(|| LightSum::new(&shading), |(sum, _)| sum);
        sum.stale.mark_all();
        sum.shade(self.workers, &shading, first > 0, &|_| true);
        let Reuse { visibility, budget, .. } = self.query.reuse;
        self.cache.trim(if visibility { budget } else { 0 }, needed);
        self.workers.share_out_time(self.watch.lap(), &mut self.profile.stages);
        Some((sum, end))
    }
}
