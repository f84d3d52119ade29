//! The frame pipeline: scene → masks → visibility → shading → picture.
//!
//! A game, the editor and the command line all get their frames here.

mod frame;
mod job;
mod lights;
mod overlay;
mod pool;
mod stripe;

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Level;

pub use self::frame::{Frame, LinearFrame, Request, View};
use self::{
    job::Job,
    lights::{Shining, Tracers},
    pool::Pool,
    stripe::{Pass, Stripe},
};
pub use crate::lightmap::Sample;
use crate::{
    lightmap::{Film, Grading, Picture, Reveal, Window},
    occluders::Masks,
    profile::Stopwatch,
    scene::{Blend, Invalid, Scene},
    sight::{Sampling, Visibility},
    strategy::{Cancel, Strategies},
};

/// The work that the engine counts under every strategy.
pub(crate) const ENGINE_COUNTS: [&str; 6] =
    ["chunks built", "lights", "buried lights", "spans", "lit pixels", "soft pixels"];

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
    /// The work done and the work in all, in pixels within the squares of the lights in view.
    pub fn get(&self) -> (u64, u64) {
        let total = self.total.load(Ordering::Relaxed);
        (self.done.load(Ordering::Relaxed).min(total), total)
    }

    fn advance(&self, pixels: usize) {
        self.done.fetch_add(pixels as u64, Ordering::Relaxed);
    }
}

/// Bounds a frame's memory. Neither limit changes a pixel, and a 4K view of a few thousand lights
/// meets neither.
#[derive(Clone, Copy)]
struct Batching {
    /// Samples rendered together.
    slab: usize,
    /// Pixels, summed over lights' clips, whose visibility is held at once.
    batch: usize,
}

/// Makes frames, on the current rayon thread pool.
///
/// It keeps its masks and buffers from one frame to the next and finds for itself what changed in
/// the scene, so there is nothing to invalidate. The same scene and request give the same bits
/// whatever came before, on any number of threads and at any SIMD level.
pub struct Engine {
    strategies: Strategies,
    level: Level,
    batching: Batching,
    sampling: Sampling,
    masks: Option<Masks>,
    tracers: Option<Tracers>,
    lights: Vec<Shining>,
    seen: Vec<Visibility>,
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
            strategies,
            level: Level::new(),
            batching: Batching { slab: 9 << 20, batch: 1 << 28 },
            sampling: Sampling::ALL,
            masks: None,
            tracers: None,
            lights: Vec::new(),
            seen: Vec::new(),
            stripes: Pool::default(),
        }
    }

    /// Uses `level` in place of the best SIMD level that the processor has.
    pub fn with_simd(self, level: Level) -> Self {
        Self { level, tracers: None, ..self }
    }

    /// Lets strategies leave out the pixels that `sampling` does, whose light is then unspecified.
    pub(crate) fn set_sampling(&mut self, sampling: Sampling) {
        self.sampling = sampling;
    }

    /// The masks of `scene`, for the mover or for queries.
    pub fn masks(&mut self, scene: &Scene) -> Result<&Masks, Invalid> {
        Self::catch_up(&mut self.masks, scene)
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

    /// Makes a frame in the memory of an earlier one.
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
        let mut watch = Stopwatch::start();
        let (strategy, values) = self.strategies.resolve(scene)?;
        let masks = Self::catch_up(&mut self.masks, scene)?;
        self.tracers.take_if(|it| !std::ptr::eq(it.strategy, strategy) || it.values != *values);
        let tracers =
            self.tracers.get_or_insert_with(|| Tracers::new(strategy, values, self.level));

        let wall_light = if request.view == View::Mask { 0 } else { scene.wall_light as i32 };
        let window =
            Window::new(request.region, scene.bounds(), request.stride.max(1).into(), wall_light);
        tracers.sampling = Sampling { stride: window.stride, ..self.sampling };
        (frame.samples, frame.stride) = (window.shown, window.stride);
        frame.pixels.resize(window.shown.area(), P::default());
        frame.profile.stages.clear();
        frame.profile.counts.clear();
        if window.shown.is_empty() {
            return Ok(());
        }
        frame.profile.counts.add("chunks built", masks.prepare(window.lit_pixels()) as u64);
        frame.profile.stages.add("masks", watch.lap());

        self.lights.clear();
        if request.view != View::Mask {
            let buried =
                lights::gather(scene, masks, window.lit_pixels(), request.tick, &mut self.lights);
            frame.profile.counts.add("lights", self.lights.len() as u64);
            frame.profile.counts.add("buried lights", buried);
        }
        let work = self.lights.iter().map(|light| light.source.clip.area() as u64).sum();
        progress.done.store(0, Ordering::Relaxed);
        progress.total.store(work, Ordering::Relaxed);

        let pass = first_pass(scene, request.view, self.level, masks);
        let mut job = Job {
            tracers,
            stripes: &self.stripes,
            seen: &mut self.seen,
            progress,
            watch,
            profile: &mut frame.profile,
        };
        let slab_rows = (self.batching.slab / window.shown.width()).max(1);
        let slabs = frame.pixels.chunks_mut(slab_rows * window.shown.width());
        for (top, out) in window.shown.rows().step_by(slab_rows).zip(slabs) {
            let slab = window.rows(top..top + slab_rows as i32);
            if slab.shown != window.shown {
                lights::clip_to(&mut self.lights, slab.lit_pixels());
            }
            job.render_slab(
                Pass { lights: &self.lights, ..pass },
                &slab,
                self.batching.batch,
                out,
            )?;
        }
        Ok(())
    }

    fn catch_up<'a>(masks: &'a mut Option<Masks>, scene: &Scene) -> Result<&'a Masks, Invalid> {
        scene.validate()?;
        let masks = masks.get_or_insert_with(|| Masks::new(scene));
        masks.update(scene);
        Ok(masks)
    }
}

/// The pass that shows `view` of `scene`, as yet without lights.
fn first_pass<'a>(scene: &'a Scene, view: View, level: Level, masks: &'a Masks) -> Pass<'a> {
    let player = scene.player.as_ref().filter(|player| player.reveal > 0.0);
    let base = Film::Gain.base(scene.blend, scene.ambient.linear());
    let pass = Pass {
        level,
        masks,
        lights: &[],
        seen: &[],
        blend: scene.blend,
        ambient: scene.ambient.linear(),
        reveal: player.map(|player| Reveal { centre: player.at, radius: player.reveal }),
        picture: Picture::Scene(scene.art.as_ref().map(|art| (art.image(), scene.art_at))),
        grading: Grading::new(scene.grade, base).filter(|_| view == View::Final),
    };
    match view {
        View::Final => pass,
        View::Lightmap => Pass { picture: Picture::White, ..pass },
        View::Mask => Pass {
            picture: Picture::Mask,
            blend: Blend::Add,
            ambient: [1.0; 3],
            reveal: None,
            ..pass
        },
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
                    batching: Batching { slab: limit, batch: limit },
                    ..Engine::default()
                };
                engine.frame::<[f32; 3]>(&scene, Request::whole(&scene)).unwrap()
            });
            assert!(whole.pixels() == batched.pixels(), "{blend:?}");
        }
    }
}
