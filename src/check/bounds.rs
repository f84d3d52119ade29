//! The claims that bound a figure: errors against the reference, and counts of work.

use super::{
    Evidence, Failure, golden,
    judge::{Finding, Judge},
};
use crate::{
    Frame, Request, Scene,
    analysis::{Outside, Plan},
    scene::{Check, Claim},
    strategy::Setup,
};

impl Judge<'_> {
    pub fn accurate(&mut self, scene: &Scene, check: &Check) -> Finding {
        let Claim::Accurate {
            ref image,
            ref light,
            encoding,
            rmse,
            worst,
            leak,
            false_shadow,
            samples,
        } = check.claim
        else {
            return Ok(None);
        };
        let (mut lab, plan) = (
            self.lab(),
            Plan {
                tick: check.tick,
                samples: samples.unwrap_or(Plan::SAMPLES),
                ..Plan::whole(scene)
            },
        );
        let (truth, reading) = match image {
            Some(image) => {
                let mask_of = light
                    .as_deref()
                    .map(|it| scene.find_light(Some(it), check.tick))
                    .transpose()?;
                lab.outside(scene, plan, Outside { file: &image.file(), mask_of, encoding })?
            }
            None => {
                let truth = lab.truth(scene, plan)?;
                let reading = lab.reading(
                    &truth,
                    &Setup::of(self.engine.strategies().find(&scene.strategy)?, scene),
                )?;
                (truth, reading)
            }
        };
        let errors = truth.errors(&reading);
        let figures = [
            ("rmse", rmse, errors.rmse),
            ("worst", worst, errors.worst),
            ("leak", leak, errors.leak),
            ("false_shadow", false_shadow, errors.false_shadow),
        ];
        let over: Vec<_> = figures
            .into_iter()
            .filter_map(|(name, most, found)| Some((name, most.filter(|&it| found > it)?, found)))
            .collect();
        if over.is_empty() {
            return Ok(None);
        }
        let list = |text: &dyn Fn(&str, f64, f64) -> String| {
            over.iter()
                .map(|&(name, most, found)| text(name, most, found))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (expected, actual) = (
            list(&|name, most, _| format!("{name} at most {most}")),
            list(&|name, _, found| format!("{name} {found:.6}")),
        );
        let (picture, map): (Frame, _) =
            (self.frame(scene, plan.request())?, lab.error_map(&truth, &reading)?);
        let (actual_png, difference) =
            (golden::encode(&picture, None)?, Some(golden::encode(&map, None)?));
        Ok(Some(Failure {
            at: errors.worst_at,
            would_pass: Some(list(&|name, _, found| {
                format!("{name}: {}", (found * 1e6).ceil() / 1e6)
            })),
            details: vec![format!(
                "The largest difference is {:.4}. Scored: {truth}.",
                errors.worst
            )],
            evidence: Some(
                Evidence {
                    region: map.region(),
                    actual: actual_png,
                    difference,
                    ..Evidence::default()
                }
                .into(),
            ),
            ..Failure::new("it is too far from the reference", expected, actual)
        }))
    }

    /// Renders each of `ticks` in turn, and holds the last frame's `count` to `max`.
    pub fn work(
        &mut self,
        scene: &Scene,
        ticks: [Option<u64>; 2],
        count: &str,
        max: u64,
    ) -> Finding {
        let (mut frame, mut names): (Frame, _) = (Frame::default(), Vec::new());
        for tick in ticks.into_iter().flatten() {
            self.render(scene, Request::whole(scene).tick(tick), &mut frame)?;
            names.extend(frame.profile.counts.iter().map(|(name, _)| name));
        }
        names.sort_unstable();
        names.dedup();
        let Some(name) =
            names.iter().find(|name| name.eq_ignore_ascii_case(&count.replace(['_', '-'], " ")))
        else {
            return Err(format!(
                "{} does not count {count:?} in this scene; it counts {}",
                scene.strategy,
                names.join(", ")
            )
            .into());
        };
        let found = frame.profile.counts.get(name);
        Ok((found > max).then(|| {
            let reasons = frame.changes.lights.iter().take(3).filter(|_| ticks[0].is_some());
            let details = reasons.map(|it| {
                format!(
                    "The light at {:.0}, {:.0} was traced again: {}.",
                    it.at.x,
                    it.at.y,
                    it.why.words()
                )
            });
            let failure = Failure::new(
                format!("the frame takes {} {name} too many", found - max),
                format!("at most {max}"),
                found.to_string(),
            );
            Failure {
                would_pass: Some(format!("max: {found}")),
                details: details.collect(),
                ..failure
            }
        }))
    }
}
