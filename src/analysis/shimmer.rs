//! How unevenly light changes while its source creeps along.
//!
//! Light that moves smoothly changes by about as much at each small step. What shimmers is a pixel
//! that holds still and then jumps, so the measure is the second difference from step to step.

use super::{
    Setup,
    errors::Rgb,
    lab::{Lab, Result, frozen, lit_by},
    truth::{SLAB, Truth},
};
use crate::{
    Scene,
    geom::{Pixel, Point, Rect},
    scene::{Falloff, Light},
    sight::{Sampling, sees},
};

/// Pixels that a light moves from one frame to the next.
const STEP: f64 = 1.0 / 8.0;
/// With this many frames the differences span a whole pixel, so that a strategy that rounds a
/// light's place is caught wherever the light starts.
const FRAMES: usize = 10;
/// The way that the scoreboard's lights go: along no axis or diagonal.
const HEADING: Point = Point::new(0.8, 0.6);
/// Places along a path at which shimmer is measured.
const STATIONS: usize = 24;
/// About the most pixels that are read in each frame of the scoreboard.
const SCORED_PIXELS: usize = 200_000;
/// About the most pixels that are read in each frame along a path.
const PATH_PIXELS: usize = 12_000;

/// The shimmer of one light along a path.
#[derive(Clone, Debug)]
pub struct PathShimmer {
    /// The ends of the path.
    pub ends: [Point; 2],
    /// Pixels from the start to each place that was measured. Those in or against a wall are not.
    pub distances: Vec<f64>,
    /// Each setup, with its shimmer at each place, over the open pixels in the light's square.
    pub shimmers: Vec<(Setup, Vec<f64>)>,
}

impl PathShimmer {
    /// The point that lies `distance` px along the path.
    pub fn place(&self, distance: f64) -> Point {
        self.ends[0] + self.heading() * distance
    }

    /// The length of the path, in pixels.
    pub fn length(&self) -> f64 {
        (self.ends[1] - self.ends[0]).length()
    }

    /// Pixels from one place to the next.
    pub(crate) fn spacing(&self) -> f64 {
        self.length() / (STATIONS - 1) as f64
    }

    fn heading(&self) -> Point {
        let length = self.length();
        if length > 0.0 { (self.ends[1] - self.ends[0]) * length.recip() } else { HEADING }
    }
}

impl Truth {
    /// Shimmer is measured on each pixel of the region with a chance of one in this many.
    pub(crate) fn shimmer_one_in(&self) -> u32 {
        self.sampling.one_in * self.pixels().div_ceil(SCORED_PIXELS).max(1) as u32
    }
}

impl Lab<'_> {
    /// The shimmer of `setup` while every light that has room for it creeps along.
    pub fn shimmer(&mut self, truth: &Truth, setup: &Setup) -> Result<f64> {
        let (scene, tick) = (setup.applied_to(&truth.scene), truth.plan.tick);
        let sampling = Sampling { one_in: truth.shimmer_one_in(), ..truth.sampling };
        let thinned =
            |slab: &[Pixel]| slab.iter().copied().filter(|&it| sampling.includes(it)).collect();
        let slabs: Vec<_> = truth.slabs(1).map(thinned).collect();
        let lights = self.frozen_lights(&scene, tick)?;
        self.creep(&scene, &lights, HEADING, (tick, sampling), &slabs)
    }

    /// The shimmer of each of `setups` as `light` alone goes from one of `ends` to the other.
    pub fn path_shimmer(
        &mut self,
        scene: &Scene,
        (light, tick): (&Light, u64),
        ends: [Point; 2],
        setups: &[Setup],
    ) -> Result<PathShimmer> {
        let shimmers = setups.iter().map(|setup| (setup.clone(), Vec::new())).collect();
        let mut journey = PathShimmer { ends, distances: Vec::new(), shimmers };
        let heading = journey.heading();
        self.monitor.begin("Moving the light", STATIONS);
        for station in 0..STATIONS {
            let distance = journey.spacing() * station as f64;
            let light = [frozen(light, journey.place(distance), tick, 1.0)];
            if self.has_room(scene, tick, light[0].at, heading)? {
                let square =
                    Rect::around(light[0].at, light[0].radius.into()).intersect(scene.bounds());
                let one_in = square.area().div_ceil(PATH_PIXELS) as u32;
                let sampling = Sampling { one_in, ..Sampling::ALL };
                let masks = self.engine.masks(scene, tick)?;
                let open =
                    square.pixels().filter(|&it| sampling.includes(it) && !masks.blocks_light(it));
                let slabs = in_slabs(open.collect(), square);
                for (setup, shimmers) in &mut journey.shimmers {
                    let scene = setup.applied_to(scene);
                    shimmers.push(self.creep(&scene, &light, heading, (tick, sampling), &slabs)?);
                }
                journey.distances.push(distance);
            }
            self.monitor.advance();
        }
        Ok(journey)
    }

    /// Whether a light can creep from `at` without touching a solid.
    fn has_room(&mut self, scene: &Scene, tick: u64, at: Point, heading: Point) -> Result<bool> {
        let end = at + heading * (STEP * FRAMES as f64);
        Ok(sees(self.engine.masks(scene, tick)?, at.snap(), end.snap()))
    }

    fn creep(
        &mut self,
        scene: &Scene,
        lights: &[Light],
        heading: Point,
        when: (u64, Sampling),
        slabs: &[Vec<Pixel>],
    ) -> Result<f64> {
        let free = lights.iter().map(|light| self.has_room(scene, when.0, light.at, heading));
        let free = free.collect::<Result<Vec<_>, _>>()?;
        let frame = |index: usize| {
            let offset = |free| heading * if free { STEP * index as f64 } else { 0.0 };
            let moved = lights.iter().zip(&free).map(|(light, &free)| Light {
                at: light.at + offset(free),
                ..without_edges(light)
            });
            let (scene, mut light) = (lit_by(scene, moved), Vec::new());
            slabs.iter().try_for_each(|slab| self.read(&scene, when, slab, &mut light))?;
            Ok(light)
        };
        Ok(unevenness(&(0..FRAMES).map(frame).collect::<Result<Vec<_>>>()?))
    }
}

/// `light` with no edge of its own, since one would jump alike under every strategy.
fn without_edges(light: &Light) -> Light {
    let falloff = if light.falloff == Falloff::Flat { Falloff::Linear } else { light.falloff };
    Light { cone: None, falloff, ..light.clone() }
}

/// Splits the pixels of a huge light, so that no frame of them is huge.
fn in_slabs(pixels: Vec<Pixel>, square: Rect) -> Vec<Vec<Pixel>> {
    let slabs = square.area().div_ceil(SLAB).max(1);
    pixels.chunks(pixels.len().div_ceil(slabs).max(1)).map(Vec::from).collect()
}

/// The root mean square of the second difference from frame to frame, over pixels and channels.
fn unevenness(frames: &[Vec<Rgb>]) -> f64 {
    let (mut sum, mut count) = (0.0, 0.0);
    for three in frames.array_windows() {
        let [a, b, c] = three.each_ref().map(|it| it.as_flattened());
        let differences = a.iter().zip(b).zip(c).map(|((a, b), c)| (a - b) - (b - c));
        sum += differences.map(|it| f64::from(it).powi(2)).sum::<f64>();
        count += a.len() as f64;
    }
    (sum / count.max(1.0)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_fade_does_not_shimmer_and_a_jump_does() {
        let film = |levels: [f32; 4]| levels.map(|level| vec![[level; 3], [0.5; 3]]);
        assert_eq!(unevenness(&film([0.0, 0.25, 0.5, 0.75])), 0.0);
        // Second differences of 1 and -1 on one pixel of two.
        assert_eq!(unevenness(&film([0.0, 0.0, 1.0, 1.0])), 0.5f64.sqrt());
    }
}
