//! Brightness along a line, such as one across a penumbra.

use super::{Lab, Plan, Setup, brightness, lab::Result};
use crate::{Scene, geom::Pixel, raster, sight::Sampling};

/// Pixels of the line in one frame, which covers the box around them.
const PIECE: usize = 16;

/// The light along a line, under several setups and in truth.
#[derive(Clone, Debug)]
pub struct LineProfile {
    /// The pixels of the line that pass light, each with its distance from the start.
    pub pixels: Vec<(Pixel, f64)>,
    /// The brightness on each pixel, by the reference: the mean of linear red, green and blue.
    pub truth: Vec<f32>,
    /// Each setup, with its brightness on each pixel.
    pub setups: Vec<(Setup, Vec<f32>)>,
}

impl Lab<'_> {
    /// The light from pixel `from` to pixel `to`, at the tick and samples of `plan`.
    pub fn line_profile(
        &mut self,
        scene: &Scene,
        plan: Plan,
        [from, to]: [Pixel; 2],
        setups: &[Setup],
    ) -> Result<LineProfile> {
        let masks = self.engine.masks(scene, plan.tick)?;
        let mut line: Vec<Pixel> = raster::thin_line(from.centre(), to.centre()).collect();
        line.dedup();
        line.retain(|&pixel| !masks.blocks_light(pixel));
        let all = [setups, &[self.reference(plan.samples)?]].concat();
        let mut levels = self.each("Reading the line", &all, |lab, setup| {
            let (scene, mut light) = (setup.applied_to(scene), Vec::new());
            let piece = |&pixel: &Pixel| distance(from, pixel) as usize / PIECE;
            line.chunk_by(|a, b| piece(a) == piece(b))
                .try_for_each(|it| lab.read(&scene, (plan.tick, Sampling::ALL), it, &mut light))?;
            Ok(light.into_iter().map(brightness).collect())
        })?;
        Ok(LineProfile {
            pixels: line.iter().map(|&pixel| (pixel, distance(from, pixel))).collect(),
            truth: levels.pop().unwrap_or_default(),
            setups: all.into_iter().zip(levels).collect(),
        })
    }
}

fn distance(from: Pixel, to: Pixel) -> f64 {
    (to - from).corner().length()
}
