//! The reference's light on the pixels that are scored.

use std::{f64::consts::PI, fmt};

use super::{
    errors::{ErrorSums, Errors, Rgb, brightness, error_color, largest_difference},
    lab::{Lab, LabError, Result, lit_by},
};
use crate::{
    Frame, Request, Scene, View,
    geom::{Pixel, Rect},
    sight::Sampling,
    strategy::Setup,
};

/// Rays of the reference that a plan may cost before it leaves pixels out.
const RAY_BUDGET: f64 = 2e9;
/// Pixels that a plan scores before it leaves some out: those of a 1080p frame.
const PIXEL_BUDGET: usize = 1920 * 1080;
/// The most pixels that are scored on request. Each takes about 50 bytes.
const MOST_PIXELS: usize = 1 << 24;
/// The most pixels in one frame, which bounds memory.
pub(super) const SLAB: usize = 1 << 22;
/// The reference is rendered in this many parts, so that its progress can be followed.
const PARTS: usize = 24;
/// A sliver of a disc can slip between the reference's points, but not one worth this many.
const UNRESOLVED_POINTS: u32 = 8;
/// Light this dim is black in an 8-bit picture.
const INVISIBLE: f32 = 1.0 / 4096.0;
/// The sRGB colour of walls in an error map.
const WALL: [u8; 4] = [62, 65, 74, 255];

/// What to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The part of the scene.
    pub region: Rect,
    /// Keeps to the pixels whose coordinates are multiples of this.
    pub stride: u8,
    /// The time, at 60 ticks a second.
    pub tick: u64,
    /// The points of each disc that the reference looks at.
    pub samples: u32,
    /// Scores each pixel with a chance of one in this many. `None` scores them all if the
    /// reference can do so in seconds.
    pub one_in: Option<u32>,
    /// The seed that picks the pixels that are scored.
    pub seed: u64,
}

impl Plan {
    /// The usual number of [`Plan::samples`].
    pub const SAMPLES: u32 = 1024;

    /// All of `scene`, at tick 0.
    pub fn whole(scene: &Scene) -> Self {
        Self::of(Request::whole(scene))
    }

    /// What `request` shows.
    pub fn of(Request { region, stride, tick, .. }: Request) -> Self {
        Self { region, stride, tick, samples: Self::SAMPLES, one_in: None, seed: 0 }
    }

    /// The request for the plan's final picture.
    pub fn request(self) -> Request {
        Request { region: self.region, stride: self.stride, tick: self.tick, view: View::Final }
    }

    /// The share of a pixel's unshadowed light that the reference cannot tell from none. From 1 up,
    /// no leak or false shadow can be measured.
    pub(crate) fn unresolved_share(self) -> f32 {
        // One sample is a point light, which the reference decides exactly.
        if self.samples > 1 { UNRESOLVED_POINTS as f32 / self.samples as f32 } else { 0.0 }
    }

    /// Whether the plan leaves out some open pixels of its region of `scene`.
    pub(crate) fn is_sample(self, scene: &Scene) -> bool {
        self.stride > 1 || self.sampling(scene).one_in > 1
    }

    fn sampling(self, scene: &Scene) -> Sampling {
        let (region, stride) = (self.region.intersect(scene.bounds()), self.stride.max(1));
        let lit: f64 = (scene.placed_lights(self.tick))
            .map(|(light, at)| Rect::around(at, light.reach().into()).intersect(region))
            .map(|square| square.area() as f64 * PI / 4.0)
            .sum();
        let excess = (lit * f64::from(self.samples) / RAY_BUDGET)
            .max(region.area() as f64 / PIXEL_BUDGET as f64);
        let one_in = (excess / f64::from(stride).powi(2)).ceil() as u32;
        let one_in = self.one_in.unwrap_or(one_in).max(1);
        Sampling { stride: stride.into(), one_in, seed: self.seed }
    }
}

/// The light on each pixel that a [`Truth`] scores.
#[derive(Clone, Debug)]
pub struct Reading(pub(super) Vec<Rgb>);

/// The reference's light on the pixels of a scene that a [`Plan`] picks. Pixels that block light
/// are never among them.
#[derive(Clone, Debug)]
pub struct Truth {
    pub(super) scene: Scene,
    pub(super) plan: Plan,
    pub(super) sampling: Sampling,
    /// The pixels that are scored, in reading order.
    pub(super) pixels: Vec<Pixel>,
    pub(super) light: Vec<Rgb>,
    /// The light where no lamp shines.
    pub(super) ambient: Rgb,
    /// For each pixel, the brightness that the reference cannot tell from none.
    pub(super) floor: Vec<f32>,
}

impl Truth {
    /// What was measured, with the region and the sampling that were used.
    pub fn plan(&self) -> Plan {
        self.plan
    }

    /// The scene that was measured.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// How many pixels are scored.
    pub fn pixels(&self) -> usize {
        self.pixels.len()
    }

    /// Whether some open pixels of the region are not scored. Errors are then estimates, and the
    /// largest may have been missed.
    pub fn is_sample(&self) -> bool {
        self.plan.is_sample(&self.scene)
    }

    /// How far `reading` is from the reference.
    pub fn errors(&self, reading: &Reading) -> Errors {
        let mut sums = ErrorSums::default();
        self.add_errors(reading, &mut sums);
        sums.errors()
    }

    /// Adds to `sums` how far `reading` is from the reference.
    pub(super) fn add_errors(&self, reading: &Reading, sums: &mut ErrorSums) {
        let lamps = |light: &Rgb| std::array::from_fn(|it| light[it] - self.ambient[it]);
        let pairs = reading.0.iter().map(lamps).zip(self.light.iter().map(lamps));
        let places = self.pixels.iter().zip(&self.floor);
        sums.add(places.zip(pairs).map(|((&at, &floor), (ours, truth))| (at, ours, truth, floor)));
    }

    /// The pixels in runs of rows, each of which fits one frame; about `parts` runs or more.
    pub(super) fn slabs(&self, parts: usize) -> impl Iterator<Item = &[Pixel]> + Clone {
        let (region, stride) = (self.plan.region, self.sampling.stride as usize);
        let fitting = SLAB * stride * stride / region.width().max(1);
        let rows = region.height().div_ceil(parts).next_multiple_of(16).min(fitting).max(1) as i32;
        self.pixels.chunk_by(move |a, b| (a.y - region.top) / rows == (b.y - region.top) / rows)
    }
}

impl fmt::Display for Truth {
    /// Declares what is scored.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Plan { region, samples, seed, .. }, count) = (self.plan, self.pixels());
        write!(f, "{}x{} px against {samples} samples, on ", region.width(), region.height())?;
        let Sampling { one_in, stride, .. } = self.sampling;
        let among = if stride > 1 { format!(" of those {stride} px apart") } else { String::new() };
        match (one_in, stride) {
            (1, 1) => write!(f, "all {count} open pixels"),
            (1, _) => write!(f, "{count} open pixels, {stride} px apart"),
            _ => write!(f, "{count} open pixels: one in {one_in}{among}, drawn with seed {seed}"),
        }
    }
}

impl Lab<'_> {
    /// Renders the reference. That is the slow part of any comparison.
    pub fn truth(&mut self, scene: &Scene, plan: Plan) -> Result<Truth> {
        self.truth_if_open(scene, plan)?.ok_or_else(LabError::nothing_to_score)
    }

    /// Like [`Lab::truth`], but gives `None` if `plan` picks no open pixel.
    pub(super) fn truth_if_open(&mut self, scene: &Scene, plan: Plan) -> Result<Option<Truth>> {
        let reference = self.reference(plan.samples)?;
        let masks = self.engine.masks(scene, plan.tick)?;
        let (region, sampling) = (plan.region.intersect(scene.bounds()), plan.sampling(scene));
        if region.cells(sampling.stride).area() / sampling.one_in as usize > MOST_PIXELS {
            let cause = "that is over the limit of 16 million scored pixels; choose a region";
            return Err(LabError::Unsuitable(cause.into()));
        }
        let rows = region.rows().filter(|&y| sampling.includes_row(y));
        let pixels = rows
            .flat_map(|y| region.columns().map(move |x| Pixel::new(x, y)))
            .filter(|&pixel| sampling.includes(pixel) && !masks.blocks_light(pixel));
        let pixels: Vec<Pixel> = pixels.collect();
        if pixels.is_empty() {
            return Ok(None);
        }
        let mut truth = Truth {
            scene: scene.clone(),
            plan: Plan { region, one_in: Some(sampling.one_in), ..plan },
            sampling,
            pixels,
            light: Vec::new(),
            ambient: self.read_one(&lit_by(scene, []), plan.tick, Pixel::default())?,
            floor: Vec::new(),
        };

        self.monitor
            .begin(format!("Reference, {} samples", plan.samples), truth.slabs(PARTS).count());
        let (referenced, mut light) = (reference.applied_to(scene), Vec::new());
        for slab in truth.slabs(PARTS) {
            self.read(&referenced, (plan.tick, sampling), slab, &mut light)?;
            self.monitor.advance();
        }
        let lights = self.frozen_lights(scene, plan.tick)?;
        let unshadowed = self.read_scene(&truth, &self.unshadowed(scene, lights)?)?;
        let unresolved = plan.unresolved_share();
        let floor = |&most: &Rgb| brightness(most) * unresolved + INVISIBLE;
        (truth.light, truth.floor) = (light, unshadowed.0.iter().map(floor).collect());
        Ok(Some(truth))
    }

    /// The light of `scene` on the pixels of `truth`.
    pub(super) fn read_scene(&mut self, truth: &Truth, scene: &Scene) -> Result<Reading> {
        let (mut light, when) =
            (Vec::with_capacity(truth.pixels()), (truth.plan.tick, truth.sampling));
        truth.slabs(1).try_for_each(|slab| self.read(scene, when, slab, &mut light))?;
        Ok(Reading(light))
    }

    /// The light that `setup` puts on the pixels of `truth`.
    pub fn reading(&mut self, truth: &Truth, setup: &Setup) -> Result<Reading> {
        self.read_scene(truth, &setup.applied_to(&truth.scene))
    }

    /// How far `setup` is from `truth`.
    pub fn errors(&mut self, truth: &Truth, setup: &Setup) -> Result<Errors> {
        Ok(truth.errors(&self.reading(truth, setup)?))
    }

    /// A picture of where `reading` differs from `truth`, in the colours of [`error_color`], with
    /// walls in grey.
    pub fn error_map(&mut self, truth: &Truth, reading: &Reading) -> Result<Frame> {
        let mut map: Frame =
            self.engine.frame(&truth.scene, truth.plan.request().view(View::Mask))?;
        for pixel in map.pixels_mut() {
            *pixel = if pixel[0] > 0 { WALL } else { error_color(0.0) };
        }
        for (&pixel, (&ours, &truth)) in truth.pixels.iter().zip(reading.0.iter().zip(&truth.light))
        {
            map.set(pixel, error_color(largest_difference(ours, truth)));
        }
        Ok(map)
    }
}
