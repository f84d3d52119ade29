//! The claims that bound a figure: errors against the reference, and counts of work.

use super::{
    checker::Checker,
    golden,
    outcome::{Checked, Evidence, Failure},
};
use crate::{
    Frame, Request, Scene,
    analysis::{Errors, ExternalImage, FullScore, Plan, Subject},
    geom::Point,
    scene::{Check, Claim, Link},
    strategy::Setup,
};

impl Checker<'_> {
    /// Compares a strategy or a picture with the reference, on every open pixel of the scene.
    pub fn accurate(&mut self, scene: &Scene, check: &Check) -> Checked {
        let Claim::Accurate { ref image, ref light, encoding, samples, leak, false_shadow, .. } =
            check.claim
        else {
            return Ok(None);
        };
        let samples = samples.unwrap_or(Plan::SAMPLES);
        let plan = Plan { tick: check.tick, samples, ..Plan::whole(scene) };
        if leak.or(false_shadow).is_some() && plan.unresolved_share() >= 1.0 {
            let cause = "samples are too few to show any leak or false shadow; give more";
            return Err(format!("{samples} {cause}").into());
        }
        let mask_of = light.as_deref().map(|it| scene.find_light(Some(it), check.tick));
        let (file, mask_of) = (image.as_ref().map(Link::file), mask_of.transpose()?);
        let strategy = self.engine.strategies().find(&scene.strategy);
        let setup = Setup::of(strategy.map_err(|cause| cause.to_string())?, scene);
        let subject = match &file {
            Some(file) => Subject::Picture(ExternalImage { file, mask_of, encoding }),
            None => Subject::Setup(&setup),
        };
        let mut lab = self.lab();
        let FullScore { errors, pixels, worst_tile: (truth, reading) } =
            lab.score_every_pixel(scene, plan, subject)?;
        let Some(failure) = inaccuracy(&check.claim, &errors) else { return Ok(None) };
        let picture: Frame = self.frame(scene, truth.plan().request())?;
        let map = lab.error_map(&truth, &reading)?;
        let evidence = Evidence {
            region: map.region(),
            actual: golden::encode(&picture, None)?,
            difference: Some(golden::encode(&map, None)?),
            ..Evidence::default()
        };
        let detail = format!(
            "The largest difference is {:.4}, over {pixels} open pixels against {samples} samples.",
            errors.worst
        );
        Ok(Some(Failure { details: vec![detail], evidence: Some(evidence.into()), ..failure }))
    }

    /// Renders each of `ticks` in turn, and checks that the last frame's `count` is at most `max`.
    pub fn work(
        &mut self,
        scene: &Scene,
        ticks: [Option<u64>; 2],
        count: &str,
        max: u64,
    ) -> Checked {
        let (mut frame, mut names): (Frame, _) = (Frame::default(), Vec::new());
        for tick in ticks.into_iter().flatten() {
            self.render(scene, Request::whole(scene).tick(tick), &mut frame)?;
            names.extend(frame.profile.counts.iter().map(|(name, _)| name));
        }
        names.sort_unstable();
        names.dedup();
        let wanted = count.replace(['_', '-'], " ");
        let name = names.iter().find(|it| it.eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
            let (strategy, names) = (&scene.strategy, names.join(", "));
            format!("{strategy} does not count {count:?} in this scene; it counts {names}")
        })?;
        let found = frame.profile.counts.get(name);
        Ok((found > max).then(|| {
            let reasons = frame.changes.lights.iter().take(3).filter(|_| ticks[0].is_some());
            let details = reasons.map(|it| {
                let (Point { x, y }, why) = (it.at, it.why.words());
                format!("The light at {x:.0}, {y:.0} was traced again: {why}.")
            });
            let summary = format!("the frame takes {} {name} too many", found - max);
            let failure = Failure::new(summary, format!("at most {max}"), found.to_string());
            let would_pass = Some(format!("max: {found}"));
            Failure { would_pass, details: details.collect(), ..failure }
        }))
    }
}

/// How `errors` exceed the bounds of `claim`, if they do.
fn inaccuracy(claim: &Claim, errors: &Errors) -> Option<Failure> {
    let Claim::Accurate { rmse, worst, leak, false_shadow, .. } = *claim else { return None };
    let figures = [
        ("rmse", rmse, errors.rmse),
        ("worst", worst, errors.worst),
        ("leak", leak, errors.leak),
        ("false_shadow", false_shadow, errors.false_shadow),
    ];
    let (mut expected, mut actual, mut would_pass) = (Vec::new(), Vec::new(), Vec::new());
    for (name, most, found) in figures {
        if let Some(most) = most.filter(|&it| found > it) {
            expected.push(format!("{name} at most {most}"));
            actual.push(format!("{name} {found:.6}"));
            would_pass.push(format!("{name}: {}", (found * 1e6).ceil() / 1e6));
        }
    }
    (!expected.is_empty()).then(|| Failure {
        at: errors.worst_at,
        would_pass: Some(would_pass.join(", ")),
        ..Failure::new("it is too far from the reference", expected.join(", "), actual.join(", "))
    })
}
