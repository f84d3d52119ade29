//! The frame pipeline: scene → masks → visibility → shading → picture.
//!
//! A game, the editor and the command line all get their frames here.

mod damage;
mod frame;
mod lights;
mod look;
mod nearby;
mod overlay;
mod pool;
mod reuse;
mod stripe;
mod sum;
mod tracers;
mod viewport;

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Level;

pub use self::{
    frame::{Frame, LinearFrame, Request},
    reuse::{Changes, Recomputed, Reuse, Why},
};
use self::{
    look::Look,
    pool::Pool,
    stripe::Stripe,
    tracers::Tracers,
    viewport::{Batching, Job, Viewport},
};
use crate::{
    geom::{Pixel, Rect},
    occluders::Masks,
    profile::Stopwatch,
    scene::{Invalid, Scene, Validated},
    sight::Sampling,
    strategy::{Cancel, Strategies},
};
pub use crate::{lightmap::Sample, scene::View};

/// The work that the engine counts under every strategy.
pub(crate) const ENGINE_COUNTS: [&str; 9] = [
    "chunks built",
    "chunks edged",
    "lights",
    "buried lights",
    "traced lights",
    "spans",
    "lit pixels",
    "soft pixels",
    "shaded pixels",
];

/// Why no frame was made.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RenderError {
    /// The scene holds a value that it may not.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// [`Progress::cancel`] was set. The frame's pixels are unspecified.
    #[error("the frame was cancelled")]
    Cancelled,
}

/// Lets another thread follow a frame and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    /// Set this to stop the frame.
    pub cancel: Cancel,
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// The work done and the work in all, in pixels within the squares of the lights to trace.
    pub fn get(&self) -> (u64, u64) {
        let total = self.total.load(Ordering::Relaxed);
        (self.done.load(Ordering::Relaxed).min(total), total)
    }

    fn start(&self, total: u64) {
        self.done.store(0, Ordering::Relaxed);
        self.total.store(total, Ordering::Relaxed);
    }

    fn advance(&self, pixels: usize) {
        self.done.fetch_add(pixels as u64, Ordering::Relaxed);
    }
}

/// Makes frames, on the current rayon thread pool.
///
/// It keeps all that it can from one frame to the next and finds for itself what changed in the
/// scene, so there is nothing to invalidate. The same scene and request give the same bits whatever
/// came before, on any number of threads and at any SIMD level.
pub struct Engine {
    /// What it may keep. This can be changed at any time.
    pub reuse: Reuse,
    strategies: Strategies,
    level: Level,
    batching: Batching,
    sampling: Sampling,
    validated: Validated,
    masks: Option<Masks>,
    tracers: Option<Tracers>,
    viewport: Viewport,
    /// For questions about one pixel, which must not disturb the frames.
    spot: (Viewport, LinearFrame),
    stripes: Pool<Stripe>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Strategies::default())
    }
}

impl Engine {
    /// An engine that offers `strategies`.
    pub fn new(strategies: Strategies) -> Self {
        Self {
            reuse: Reuse::ALL,
            strategies,
            level: Level::new(),
            batching: Batching { slab: 9 << 20, batch: 1 << 26, held: 128 << 20 },
            sampling: Sampling::ALL,
            validated: Validated::default(),
            masks: None,
            tracers: None,
            viewport: Viewport::default(),
            spot: Default::default(),
            stripes: Pool::default(),
        }
    }

    /// Uses `level` in place of the best SIMD level that the processor has.
    pub fn with_simd(self, level: Level) -> Self {
        Self { level, tracers: None, ..self }
    }

    /// The strategies that it offers.
    pub fn strategies(&self) -> &Strategies {
        &self.strategies
    }

    /// Keeps only what `reuse` allows.
    pub fn with_reuse(self, reuse: Reuse) -> Self {
        Self { reuse, ..self }
    }

    /// Lets strategies leave out the pixels that `sampling` does, whose light is then unspecified.
    pub(crate) fn set_sampling(&mut self, sampling: Sampling) {
        self.sampling = sampling;
    }

    /// The masks of `scene` at `tick`, for the mover or for queries.
    pub fn masks(&mut self, scene: &Scene, tick: u64) -> Result<&Masks, Invalid> {
        scene.validate_since(&mut self.validated)?;
        Ok(Self::catch_up(&mut self.masks, &mut self.viewport, scene, tick))
    }

    /// The linear light on `pixel` at `tick`, ambient included, as a lightmap would have it. It is
    /// black outside the scene.
    pub fn light_at(
        &mut self,
        scene: &Scene,
        tick: u64,
        pixel: impl Into<Pixel>,
    ) -> Result<[f32; 3], RenderError> {
        let pixel = pixel.into();
        if !scene.bounds().contains(pixel) {
            return Ok([0.0; 3]);
        }
        let request =
            Request { region: Rect::spanning(pixel, pixel), stride: 1, tick, view: View::Lightmap };
        let (mut viewport, mut frame) = std::mem::take(&mut self.spot);
        self.render_in(Some(&mut viewport), scene, request, &mut frame, &Progress::default())?;
        self.spot = (viewport, frame);
        Ok(self.spot.1.pixels[0])
    }

    /// Makes a new frame.
    pub fn frame<P: Sample>(
        &mut self,
        scene: &Scene,
        request: Request,
    ) -> Result<Frame<P>, RenderError> {
        let mut frame = Frame::default();
        self.render(scene, request, &mut frame)?;
        Ok(frame)
    }

    /// Makes a frame in an earlier one. If that is the last that this engine made, only the parts
    /// that differ are shaded.
    pub fn render<P: Sample>(
        &mut self,
        scene: &Scene,
        request: Request,
        frame: &mut Frame<P>,
    ) -> Result<(), RenderError> {
        self.render_watched(scene, request, frame, &Progress::default())
    }

    /// Like [`Engine::render`], while another thread holds `progress`.
    pub fn render_watched<P: Sample>(
        &mut self,
        scene: &Scene,
        request: Request,
        frame: &mut Frame<P>,
        progress: &Progress,
    ) -> Result<(), RenderError> {
        self.render_in(None, scene, request, frame, progress)
    }

    /// Renders in the engine's own viewport, or else in one `aside` that keeps nothing.
    fn render_in<P: Sample>(
        &mut self,
        aside: Option<&mut Viewport>,
        scene: &Scene,
        request: Request,
        frame: &mut Frame<P>,
        progress: &Progress,
    ) -> Result<(), RenderError> {
        let (mut watch, reuse) =
            (Stopwatch::start(), if aside.is_some() { Reuse::MASKS } else { self.reuse });
        let (strategy, values) = self.strategies.resolve(scene)?;
        self.masks.take_if(|_| !reuse.chunks);
        scene.validate_since(&mut self.validated)?;
        let masks = Self::catch_up(&mut self.masks, &mut self.viewport, scene, request.tick);
        self.tracers.take_if(|it| !std::ptr::eq(it.strategy, strategy) || it.values != *values);
        let tracers = self.tracers.get_or_insert_with(|| {
            self.viewport.outdate(Why::Strategy);
            Tracers::new(strategy, values, self.level)
        });

        let conditions = scene.conditions(request.tick);
        let look = Look::new(scene, request, &conditions);
        let window = look.window;
        frame.reset(window.shown, window.stride);
        if window.shown.is_empty() {
            return Ok(());
        }
        frame.profile.counts.add("chunks built", masks.prepare(window.lit_pixels()) as u64);
        frame.profile.stages.add("masks", watch.lap());
        let mut job = Job {
            scene,
            tick: request.tick,
            pass: look.pass(scene, self.level, masks),
            look,
            night: (request.view != View::Mask).then_some(conditions.night),
            tracers,
            sampling: Sampling { stride: window.stride, ..self.sampling },
            reuse,
            batching: self.batching,
            stripes: &self.stripes,
            progress,
            watch,
        };
        aside.unwrap_or(&mut self.viewport).render(&mut job, frame)?;
        frame.profile.counts.add("chunks built", frame.changes.chunks.len() as u64);
        frame.profile.counts.add("chunks edged", masks.take_edges_built() as u64);
        Ok(())
    }

    /// Brings `masks` to `scene` at `tick`, and tells `viewport` what that changed.
    fn catch_up<'a>(
        masks: &'a mut Option<Masks>,
        viewport: &mut Viewport,
        scene: &Scene,
        tick: u64,
    ) -> &'a Masks {
        let masks = masks.get_or_insert_with(|| {
            viewport.outdate(Why::NotKept);
            Masks::at(scene, tick)
        });
        masks.update_watched(scene, tick, |change| viewport.notice(change));
        masks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{generate, scene::Blend};

    #[test]
    fn slabs_and_batches_change_no_pixel() {
        let mut scene = Scene::new(200, 150).unwrap();
        generate::blobs(&mut scene, 20, 1);
        generate::lights(&mut scene, 24, 60.0, 1);
        scene.strategy = "penumbra-blur".into();
        for blend in Blend::ALL {
            scene.blend = blend;
            let [whole, batched] = [usize::MAX, 7_000].map(|limit| {
                let mut engine = Engine {
                    batching: Batching { slab: limit, batch: limit, held: limit / 2 },
                    ..Engine::default()
                };
                engine.frame::<[f32; 3]>(&scene, Request::whole(&scene)).unwrap()
            });
            assert!(whole.pixels() == batched.pixels(), "{blend:?}");
        }
    }
}
