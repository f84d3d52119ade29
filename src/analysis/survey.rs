//! Scores every open pixel of a scene of any size, a tile at a time.

use super::{
    Errors, ExternalImage, Lab, LabError, Plan, Reading, Setup, Truth, errors::ErrorSums,
    lab::Result,
};
use crate::{
    Scene,
    geom::{Pixel, Rect},
};

/// The width and height of the part that is scored at once, in pixels. It bounds memory.
const TILE: (i32, i32) = (1920, 1080);

/// What is held to the reference.
pub enum Subject<'a> {
    /// A strategy of this engine.
    Setup(&'a Setup),
    /// A picture from another engine.
    Picture(ExternalImage<'a>),
}

/// The errors over every open pixel, with none left out.
pub struct FullScore {
    pub errors: Errors,
    /// How many pixels were scored.
    pub pixels: usize,
    /// The tile that holds the largest difference.
    pub worst_tile: (Truth, Reading),
}

impl Lab<'_> {
    /// Scores `subject` on every open pixel of the region of `plan`, however long that takes.
    pub(crate) fn score_every_pixel(
        &mut self,
        scene: &Scene,
        plan: Plan,
        subject: Subject,
    ) -> Result<FullScore> {
        let plan = Plan { stride: 1, one_in: Some(1), ..plan };
        match subject {
            Subject::Setup(setup) => self.each_tile(scene, plan, |lab, tile| {
                let Some(truth) = lab.truth_if_open(scene, tile)? else { return Ok(None) };
                lab.reading(&truth, setup).map(|reading| Some((truth, reading)))
            }),
            Subject::Picture(external) => {
                let picture = external.load(scene, plan)?;
                self.each_tile(scene, plan, |lab, tile| picture.read(lab, scene, tile))
            }
        }
    }

    /// Adds up what `read` gives for each tile of `plan`: `None` if it has no pixel to score.
    fn each_tile(
        &mut self,
        scene: &Scene,
        plan: Plan,
        mut read: impl FnMut(&mut Self, Plan) -> Result<Option<(Truth, Reading)>>,
    ) -> Result<FullScore> {
        let (mut sums, mut worst_tile) = (ErrorSums::default(), None);
        for region in tiles(plan.region.intersect(scene.bounds())) {
            let Some((truth, reading)) = read(self, Plan { region, ..plan })? else { continue };
            let worst_before = sums.errors().worst;
            truth.add_errors(&reading, &mut sums);
            if worst_tile.is_none() || sums.errors().worst > worst_before {
                worst_tile = Some((truth, reading));
            }
        }
        let worst_tile = worst_tile.ok_or_else(LabError::nothing_to_score)?;
        Ok(FullScore { errors: sums.errors(), pixels: sums.pixels(), worst_tile })
    }
}

/// The tiles that cover `region`, in reading order.
fn tiles(region: Rect) -> impl Iterator<Item = Rect> {
    let tile = move |corner| Rect::new(0..TILE.0, 0..TILE.1).moved(corner).intersect(region);
    region.rows().step_by(TILE.1 as usize).flat_map(move |y| {
        region.columns().step_by(TILE.0 as usize).map(move |x| tile(Pixel::new(x, y)))
    })
}
