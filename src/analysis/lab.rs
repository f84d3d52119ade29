//! The lab itself: the engine that every measurement renders with, and its errors.

use super::{errors::Rgb, monitor::Monitor};
use crate::{
    Engine, FileError, LinearFrame, Request, Scene, View,
    engine::{RenderError, Reuse},
    geom::{Pixel, Point, Rect},
    scene::{Invalid, Light, List, limits},
    sight::{Sampling, settle},
    strategy::{Setup, Strategies},
};

pub type Result<T, E = LabError> = std::result::Result<T, E>;

/// Why a measurement was not made.
#[derive(Debug, thiserror::Error)]
pub enum LabError {
    /// The scene is invalid, or the work was cancelled.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// A picture could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// What was asked cannot be measured.
    #[error("{0}")]
    Unsuitable(String),
}

impl LabError {
    pub(super) fn unsuitable(cause: impl ToString) -> Self {
        Self::Unsuitable(cause.to_string())
    }

    pub(super) fn nothing_to_score() -> Self {
        Self::Unsuitable("there is no open pixel to score".into())
    }
}

impl From<Invalid> for LabError {
    fn from(fault: Invalid) -> Self {
        Self::Render(fault.into())
    }
}

/// Makes measurements, on the current rayon thread pool.
///
/// ```
/// use rushlight::{analysis::{Lab, Monitor, Plan, Setup}, examples, strategy::Strategies};
///
/// let (scene, strategies) = (examples::demo(), Strategies::default());
/// let monitor = Monitor::default();
/// let rays = Setup::parse("ray-polygon:rays=90", &scene, &strategies)?;
/// let mut lab = Lab::new(strategies, &monitor);
/// let truth = lab.truth(&scene, Plan { samples: 64, ..Plan::whole(&scene) })?;
/// assert!(lab.errors(&truth, &rays)?.rmse > 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Lab<'a> {
    pub(super) strategies: Strategies,
    pub(super) engine: Engine,
    frame: LinearFrame,
    pub(super) monitor: &'a Monitor,
}

impl<'a> Lab<'a> {
    /// A lab that offers `strategies`, and that another thread can follow through `monitor`.
    pub fn new(strategies: Strategies, monitor: &'a Monitor) -> Self {
        let engine = Engine::new(strategies.clone()).with_reuse(Reuse::MASKS);
        Self { strategies, engine, frame: LinearFrame::default(), monitor }
    }

    /// The lab's engine, for making pictures.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The monitor that follows the lab's work.
    pub fn monitor(&self) -> &'a Monitor {
        self.monitor
    }

    /// Measures each of `setups`, as the steps of a stage called `name`.
    pub(super) fn each<T>(
        &mut self,
        name: &str,
        setups: &[Setup],
        mut measure: impl FnMut(&mut Self, &Setup) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.monitor.begin(name, setups.len());
        let step = |setup| measure(self, setup).inspect(|_| self.monitor.advance());
        setups.iter().map(step).collect()
    }

    /// A built-in strategy with its default settings.
    fn built_in(&self, name: &str) -> Setup {
        Setup::new(self.strategies.find(name).expect("no list lacks the built-in strategies"))
    }

    /// The reference, looking at `samples` points of each disc.
    pub fn reference(&self, samples: u32) -> Result<Setup> {
        Setup::reference(samples).map_err(LabError::unsuitable)
    }

    /// Adds to `out` the light on `pixels`, which `sampling` includes. One frame covers them all,
    /// so they should lie close together.
    pub(super) fn read(
        &mut self,
        scene: &Scene,
        (tick, sampling): (u64, Sampling),
        pixels: &[Pixel],
        out: &mut Vec<Rgb>,
    ) -> Result<()> {
        let around = pixels.iter().map(|&pixel| Rect::spanning(pixel, pixel)).reduce(Rect::union);
        let Some(region) = around else { return Ok(()) };
        let request = Request { region, stride: sampling.stride as u8, tick, view: View::Lightmap };
        self.engine.set_sampling(sampling);
        let done =
            self.engine.render_watched(scene, request, &mut self.frame, &self.monitor.progress);
        self.engine.set_sampling(Sampling::ALL);
        done?;
        out.extend(pixels.iter().map(|&pixel| self.frame.get(pixel).unwrap_or_default()));
        Ok(())
    }

    /// The light of `scene` on one pixel.
    pub(super) fn read_one(&mut self, scene: &Scene, tick: u64, pixel: Pixel) -> Result<Rgb> {
        let mut light = Vec::new();
        self.read(scene, (tick, Sampling::ALL), &[pixel], &mut light)?;
        Ok(light[0])
    }

    /// The lights that shine at `tick`, each as a steady light at the place that it shines from.
    pub(super) fn frozen_lights(&mut self, scene: &Scene, tick: u64) -> Result<Vec<Light>> {
        let (masks, night) = (self.engine.masks(scene, tick)?, scene.conditions(tick).night);
        let frozen = |(light, at)| Some(frozen(light, settle(masks, at)?.point(), tick, night));
        Ok(scene.placed_lights(tick).filter_map(frozen).collect())
    }

    /// A scene the size of `scene` in which nothing shadows `lights`.
    pub(super) fn unshadowed(
        &self,
        scene: &Scene,
        lights: impl IntoIterator<Item = Light>,
    ) -> Result<Scene> {
        let mut open = Scene::new(scene.bounds().right as u32, scene.bounds().bottom as u32)?;
        open.blend = scene.blend;
        Ok(self.built_in("row-sweep").applied_to(&lit_by(&open, lights)))
    }
}

/// `light` as it is at `tick`, standing still `at` a point. `night` runs from 0 to 1.
pub fn frozen(light: &Light, at: Point, tick: u64, night: f32) -> Light {
    let radius = light.radius_at(tick).min(*limits::RADIUS.end());
    let intensity = light.intensity_at(night);
    Light { at, radius, intensity, flicker: 0.0, route: None, night_only: false, ..light.clone() }
}

/// `scene` with no lights but `lights`, and no light in its walls.
pub fn lit_by(scene: &Scene, lights: impl IntoIterator<Item = Light>) -> Scene {
    let mut scene = scene.clone();
    (scene.lights, scene.player, scene.wall_light) = (List::from_iter(lights), None, 0);
    scene
}
