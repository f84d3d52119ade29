//! A strategy's line on the scoreboard: its errors, its shimmer and its cost.

use std::time::Duration;

use super::{Errors, Lab, Setup, Truth, lab::Result};
use crate::{
    Frame, Request,
    engine::ENGINE_COUNTS,
    geom::Rect,
    profile::{Profile, Spread, Tally},
};

/// Frames are timed until this much time has gone or [`MOST_FRAMES`] are made.
const TIME_TO_SPEND: Duration = Duration::from_millis(150);
const MOST_FRAMES: usize = 60;
/// The most pixels in a timed frame. A larger region is timed in parts.
const SLAB: usize = 9 << 20;

/// What a frame costs on the CPU, with every light recomputed and no pixel left out.
#[derive(Clone, Debug, Default)]
pub struct Cost {
    /// The median time to find what the lights reach, which is the strategy's own work.
    pub visibility_ms: f64,
    /// The median time of the whole frame, with the shading that all strategies share.
    pub frame_ms: f64,
    /// The work in one frame.
    pub counts: Tally<u64>,
}

impl Cost {
    /// The counts that the strategy keeps itself, such as its rays or edges.
    pub fn own_counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counts.iter().filter(|(name, _)| !ENGINE_COUNTS.contains(name))
    }
}

/// A setup's accuracy, stability and cost.
#[derive(Clone, Debug)]
pub struct Score {
    /// What was scored.
    pub setup: Setup,
    /// How far the setup is from the reference.
    pub errors: Errors,
    /// How unevenly the light changes while every light creeps by steps of 1/8 px: the root mean
    /// square of the second difference from step to step.
    pub shimmer: f64,
    /// What a frame costs under the setup.
    pub cost: Cost,
}

impl Lab<'_> {
    /// Scores each of `setups` against `truth`.
    pub fn scores(&mut self, truth: &Truth, setups: &[Setup]) -> Result<Vec<Score>> {
        self.each("Scoring", setups, |lab, setup| {
            let (errors, cost) = (lab.errors(truth, setup)?, lab.cost(truth, setup)?);
            Ok(Score { setup: setup.clone(), errors, shimmer: lab.shimmer(truth, setup)?, cost })
        })
    }

    /// Times `setup` on the region of `truth`.
    pub fn cost(&mut self, truth: &Truth, setup: &Setup) -> Result<Cost> {
        let (scene, whole) = (setup.applied_to(&truth.scene), truth.plan.request());
        let rows = (SLAB / whole.region.width().max(1)).max(1);
        let (mut frame, mut profiles): (Frame, Vec<Profile>) = Default::default();
        let spent = |profiles: &[Profile]| profiles.iter().map(Profile::total).sum::<Duration>();
        while spent(&profiles) < TIME_TO_SPEND && profiles.len() < MOST_FRAMES {
            let mut profile = Profile::default();
            for top in whole.region.rows().step_by(rows) {
                let region = Rect { top, bottom: top + rows as i32, ..whole.region };
                let request = Request { region: region.intersect(whole.region), ..whole };
                // From inside the pool, no stage waits for a thread to wake.
                let progress = &self.monitor.progress;
                rayon::scope(|_| {
                    self.engine.render_watched(&scene, request, &mut frame, progress)
                })?;
                profile.stages.absorb(&mut frame.profile.stages);
                profile.counts.absorb(&mut frame.profile.counts);
            }
            profiles.push(profile);
        }
        Ok(Cost {
            visibility_ms: Spread::of(profiles.iter().map(|it| it.stages.get("visibility"))).median,
            frame_ms: Spread::of(profiles.iter().map(Profile::total)).median,
            counts: profiles.pop().unwrap_or_default().counts,
        })
    }
}
