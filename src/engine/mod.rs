//! The frame pipeline: scene → masks → visibility → shading → picture.
//!
//! A game, the editor and the command line all get their frames here. An [`Engine`] keeps what
//! every camera shares, which is the masks and what each light reaches. A [`Frame`] is one camera.

mod appearance;
mod cache;
mod damage;
mod frame;
mod lights;
mod nearby;
mod overlay;
mod passes;
mod pool;
mod progress;
mod repaints;
mod request;
mod reuse;
#[cfg(feature = "files")]
mod save;
mod stripe;
mod sum;
mod tracers;
mod viewport;
mod workers;

use self::{
    appearance::Appearance,
    cache::{Cache, Query},
    frame::{AnyFrame, Target},
    passes::{Batching, Passes},
    tracers::Tracers,
    workers::Workers,
};
pub use self::{
    frame::{Frame, LinearFrame},
    progress::{Progress, RenderError},
    request::Request,
    reuse::{Changes, Recomputed, Reuse, Why},
};
use crate::{
    geom::{Pixel, Rect},
    occluders::Masks,
    profile::Stopwatch,
    sight::Sampling,
    strategy::Strategies,
    world::{Invalid, Validated, World},
};
pub use crate::{lightmap::Sample, sight::SimdLevel, view::View};

/// The work that the engine counts under every strategy.
#[cfg(feature = "check")]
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

/// Makes frames, on the current rayon thread pool.
///
/// An engine keeps all that it can from one frame to the next and finds for itself what changed in
/// the scene, so there is nothing to invalidate. The same scene and request give the same bits
/// whatever came before, on any number of threads and at any SIMD level.
///
/// ```
/// # use rushlight::{Engine, Frame, Request, Scene, scene::Light};
/// let mut scene = Scene::new(160, 96)?;
/// scene.lights.push(Light::new((40.0, 48.0), 30.0));
/// let (mut engine, whole) = (Engine::default(), Request::whole(&scene));
/// let (mut main, mut minimap): (Frame, Frame) = Default::default();
/// engine.render(&scene, whole, &mut main)?;
/// engine.render(&scene, Request { stride: 4, ..whole }, &mut minimap)?;
/// assert!(minimap.changes.lights.is_empty()); // the light was traced once, for both cameras
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    /// What the engine may keep. This can be changed at any time.
    pub reuse: Reuse,
    strategies: Strategies,
    simd: SimdLevel,
    batching: Batching,
    sampling: Sampling,
    validated: Validated,
    masks: Option<Masks>,
    cache: Cache,
    tracers: Option<Tracers>,
    workers: Workers,
    /// The one-pixel frame of [`Engine::light_at`].
    probe: Option<LinearFrame>,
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
            simd: SimdLevel::best(),
            batching: Batching { slab: 9 << 20, batch: 1 << 26, held: 128 << 20 },
            sampling: Sampling::ALL,
            validated: Validated::default(),
            masks: None,
            tracers: None,
            cache: Cache::default(),
            workers: Workers::new(),
            probe: None,
        }
    }

    /// Uses `simd` in place of the best SIMD level that the processor has.
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, tracers: None, ..self }
    }

    /// The strategies that this engine offers.
    pub fn strategies(&self) -> &Strategies {
        &self.strategies
    }

    /// Keeps only what `reuse` allows.
    pub fn with_reuse(self, reuse: Reuse) -> Self {
        Self { reuse, ..self }
    }

    /// Lets strategies leave out the pixels that `sampling` does, whose light is then unspecified.
    #[cfg(feature = "check")]
    pub(crate) fn set_sampling(&mut self, sampling: Sampling) {
        self.sampling = sampling;
    }

    /// The masks of `scene` at `tick`, for the mover or for queries.
    pub fn masks(&mut self, scene: &World, tick: u64) -> Result<&Masks, Invalid> {
        scene.validate_since(&mut self.validated)?;
        Ok(Self::catch_up(&mut self.masks, &mut self.cache, scene, tick))
    }

    /// The linear light on `pixel` at `tick`, ambient included, as a lightmap would have it; black
    /// outside the scene.
    pub fn light_at(
        &mut self,
        scene: &World,
        tick: u64,
        pixel: impl Into<Pixel>,
    ) -> Result<[f32; 3], RenderError> {
        let pixel = pixel.into();
        if !scene.bounds().contains(pixel) {
            return Ok([0.0; 3]);
        }
        let request =
            Request { region: Rect::spanning(pixel, pixel), stride: 1, tick, view: View::Lightmap };
        let mut probe = self.probe.take().unwrap_or_default();
        self.render(scene, request, &mut probe)?;
        Ok(self.probe.insert(probe).pixels()[0])
    }

    /// Makes a new frame.
    pub fn frame<P: Sample>(
        &mut self,
        scene: &World,
        request: Request,
    ) -> Result<Frame<P>, RenderError> {
        let mut frame = Frame::default();
        self.render(scene, request, &mut frame)?;
        Ok(frame)
    }

    /// Makes a frame in an earlier one, and shades only the parts that differ.
    pub fn render<P: Sample>(
        &mut self,
        scene: &World,
        request: Request,
        frame: &mut Frame<P>,
    ) -> Result<(), RenderError> {
        self.render_watched(scene, request, frame, &Progress::default())
    }

    /// [Renders](Engine::render) a frame that another thread can follow and stop by `progress`.
    pub fn render_watched<P: Sample>(
        &mut self,
        scene: &World,
        request: Request,
        frame: &mut Frame<P>,
        progress: &Progress,
    ) -> Result<(), RenderError> {
        self.render_into(scene, request, frame, progress)
    }

    /// Brings the shared state up to `scene`, and runs the passes. `frame` is a trait object so
    /// that they are compiled once, here, and not for each form of pixel in each calling crate.
    fn render_into(
        &mut self,
        scene: &World,
        request: Request,
        frame: &mut dyn AnyFrame,
        progress: &Progress,
    ) -> Result<(), RenderError> {
        let (watch, tick) = (Stopwatch::start(), request.tick);
        let (strategy, values) = self.strategies.resolve(scene)?;
        self.masks.take_if(|_| !self.reuse.chunks);
        scene.validate_since(&mut self.validated)?;
        let masks = Self::catch_up(&mut self.masks, &mut self.cache, scene, tick);
        self.tracers.take_if(|it| !std::ptr::eq(it.strategy, strategy) || it.values != *values);
        let tracers = self.tracers.get_or_insert_with(|| {
            self.cache.outdate_all(Why::Strategy);
            Tracers::new(strategy, values, self.simd)
        });

        let conditions = scene.conditions(tick);
        let appearance = &Appearance::new(scene, request, &conditions);
        let Target { pixels, kind, viewport, profile, changes } = frame.reset(&appearance.window);
        let sampling = Sampling { stride: appearance.window.stride, ..self.sampling };
        let passes = Passes {
            scene,
            tick,
            night: conditions.night,
            appearance,
            shading: appearance.shading(scene, masks, self.simd.level),
            query: Query { owner: viewport.owner.clone(), sampling, reuse: self.reuse },
            kind,
            batching: self.batching,
            tracers,
            workers: &self.workers,
            cache: &mut self.cache,
            viewport,
            progress,
            watch,
            profile,
            changes,
        };
        if pixels.is_empty() { Ok(()) } else { passes.run(pixels) }
    }

    /// Brings `masks` to `scene` at `tick`, and tells `cache` what that changed.
    fn catch_up<'a>(
        masks: &'a mut Option<Masks>,
        cache: &mut Cache,
        scene: &World,
        tick: u64,
    ) -> &'a Masks {
        let masks = masks.get_or_insert_with(|| {
            cache.outdate_all(Why::NotKept);
            Masks::at(scene, tick)
        });
        masks.update_watched(scene, tick, |change| cache.notice(change));
        masks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{generate, world::Blend};

    #[test]
    fn slabs_and_batches_change_no_pixel() {
        let mut scene = World::new(200, 150).unwrap();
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
