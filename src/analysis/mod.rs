//! How wrong a strategy is, why, and at what price.
//!
//! A [`Lab`] renders the reference once, as a [`Truth`], and scores any number of [`Setup`]s
//! against it.
//!
//! ```
//! use rushlight::{analysis::{Lab, Monitor, Plan, Setup}, examples, strategy::Strategies};
//!
//! let (scene, strategies) = (examples::demo(), Strategies::default());
//! let monitor = Monitor::default();
//! let rays = Setup::parse("ray-polygon:rays=90", &scene, &strategies)?;
//! let mut lab = Lab::new(strategies, &monitor);
//! let truth = lab.truth(&scene, Plan { samples: 64, ..Plan::whole(&scene) })?;
//! assert!(lab.errors(&truth, &rays)?.rmse > 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod errors;
mod explain;
mod line;
mod monitor;
mod outside;
mod rooms;
mod score;
mod shimmer;
mod survey;
mod sweep;
mod truth;

pub(crate) use self::{
    audit::starts_in_solid,
    survey::{Subject, Survey},
};
pub use self::{
    audit::{Finding, Fix, Slip},
    errors::{Errors, error_color},
    explain::{Contribution, DISC_SIDE, Explanation},
    line::Section,
    monitor::Monitor,
    outside::Outside,
    score::{Cost, Score},
    shimmer::Journey,
    sweep::{Trial, Variation},
    truth::{Plan, Reading, Truth},
};
use crate::{
    Engine, FileError, LinearFrame, Request, Scene, View,
    engine::{RenderError, Reuse},
    geom::{Pixel, Point, Rect},
    scene::{Invalid, Light, List},
    sight::{Sampling, settle},
    strategy::Strategies,
};
pub use crate::{scene::Encoding, strategy::Setup};

/// Linear red, green and blue.
type Rgb = [f32; 3];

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
    fn nothing_to_score() -> Self {
        Self::Unsuitable("there is no open pixel to score".into())
    }
}

impl From<Invalid> for LabError {
    fn from(fault: Invalid) -> Self {
        Self::Render(fault.into())
    }
}

/// Makes measurements, on the current rayon thread pool.
pub struct Lab<'a> {
    strategies: Strategies,
    engine: Engine,
    frame: LinearFrame,
    monitor: &'a Monitor,
}

impl<'a> Lab<'a> {
    /// A lab that offers `strategies`, and that another thread can follow through `monitor`.
    pub fn new(strategies: Strategies, monitor: &'a Monitor) -> Self {
        let engine = Engine::new(strategies.clone()).with_reuse(Reuse::MASKS);
        Self { strategies, engine, frame: LinearFrame::default(), monitor }
    }

    /// The engine that it measures, for making pictures.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// What follows its work.
    pub fn monitor(&self) -> &'a Monitor {
        self.monitor
    }

    /// A built-in strategy with its default settings.
    fn built_in(&self, name: &str) -> Setup {
        Setup::new(self.strategies.find(name).expect("no list lacks the built-in strategies"))
    }

    /// The reference, looking at `samples` points of each disc.
    pub fn reference(&self, samples: u32) -> Result<Setup, LabError> {
        Setup::reference(samples).map_err(|cause| LabError::Unsuitable(cause.to_string()))
    }

    /// Adds to `out` the light on `pixels`, which `sampling` includes. One frame covers them all,
    /// so they should lie close together.
    fn read(
        &mut self,
        scene: &Scene,
        (tick, sampling): (u64, Sampling),
        pixels: &[Pixel],
        out: &mut Vec<Rgb>,
    ) -> Result<(), LabError> {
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
    fn read_one(&mut self, scene: &Scene, tick: u64, pixel: Pixel) -> Result<Rgb, LabError> {
        let mut light = Vec::new();
        self.read(scene, (tick, Sampling::ALL), &[pixel], &mut light)?;
        Ok(light[0])
    }

    /// The lights that shine at `tick`, each as a steady light at the place that it shines from.
    fn frozen_lights(&mut self, scene: &Scene, tick: u64) -> Result<Vec<Light>, LabError> {
        let (masks, night) = (self.engine.masks(scene, tick)?, scene.conditions(tick).night);
        let frozen = |(light, at)| Some(frozen(light, settle(masks, at)?.point(), tick, night));
        Ok(scene.placed_lights(tick).filter_map(frozen).collect())
    }

    /// A scene the size of `scene` in which nothing shadows `lights`.
    fn unshadowed(
        &self,
        scene: &Scene,
        lights: impl IntoIterator<Item = Light>,
    ) -> Result<Scene, LabError> {
        let mut open = Scene::new(scene.bounds().right as u32, scene.bounds().bottom as u32)?;
        open.blend = scene.blend;
        Ok(self.built_in("row-sweep").applied_to(&lit_by(&open, lights)))
    }
}

/// `light` as it is at `tick`, when it is that much `night`, standing still `at` a point.
fn frozen(light: &Light, at: Point, tick: u64, night: f32) -> Light {
    let radius = light.radius_at(tick).min(*crate::scene::limits::RADIUS.end());
    Light {
        at,
        radius,
        intensity: light.intensity_at(night),
        flicker: 0.0,
        route: None,
        night_only: false,
        ..light.clone()
    }
}

/// `scene` with no lights but `lights`, and no light in its walls.
fn lit_by(scene: &Scene, lights: impl IntoIterator<Item = Light>) -> Scene {
    let mut scene = scene.clone();
    (scene.lights, scene.player, scene.wall_light) = (List::from_iter(lights), None, 0);
    scene
}

/// The mean of the three channels.
pub(crate) fn brightness([r, g, b]: Rgb) -> f32 {
    (r + g + b) / 3.0
}
