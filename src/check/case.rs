//! Runs one check under one strategy.

use std::{path::PathBuf, sync::Arc};

use super::{
    checker::{Checker, Result},
    golden,
    outcome::{Checked, Evidence, Failure, Verdict},
    spots,
    stages::Stage,
};
use crate::{
    Request, Scene,
    geom::{Pixel, Rect},
    scene::{Check, Claim, Id},
    strategy::Setup,
};

/// Pixels to each side of a failure that its picture shows.
const SURROUNDINGS: i32 = 320;

/// One check under one strategy.
pub struct Case<'a> {
    pub id: Id,
    pub check: &'a Check,
    pub title: String,
    /// The strategy and its settings, or why the check cannot be run.
    pub setup: std::result::Result<Setup, String>,
    pub golden: Option<PathBuf>,
}

impl Checker<'_> {
    /// Runs `case`. With `bless`, a golden that is missing or differs is written.
    pub fn verdict(&mut self, scene: &Scene, case: &Case, bless: bool) -> Verdict {
        self.decide(scene, case, bless).unwrap_or_else(|cause| Verdict::Error(cause.to_string()))
    }

    fn decide(&mut self, scene: &Scene, case: &Case, bless: bool) -> Result<Verdict> {
        let scene = case.setup.clone()?.applied_to(scene);
        let was_fresh = std::mem::take(&mut self.is_fresh);
        let Some(mut failure) = self.examine(&scene, case)? else { return Ok(Verdict::Passed) };
        let has_own_engine = matches!(
            case.check.claim,
            Claim::Walk { .. } | Claim::Accurate { .. } | Claim::Work { .. }
        );
        if !was_fresh && !has_own_engine {
            match self.fresh().examine(&scene, case)? {
                Some(anew) => failure = anew,
                None => return Ok(failure.blamed_on_cache().into()),
            }
        }
        if failure.evidence.is_none() {
            failure.evidence =
                failure.at.map(|at| self.surroundings(&scene, case.check.tick, at)).transpose()?;
        }
        if bless
            && let Some(evidence) = &failure.evidence
            && let Some(path) = evidence.accept()?
        {
            return Ok(Verdict::Blessed(path.into()));
        }
        Ok(failure.into())
    }

    fn examine(&mut self, scene: &Scene, Case { check, golden, .. }: &Case) -> Checked {
        let tick = check.tick;
        match check.claim {
            Claim::Lit { at } => self.lit(scene, tick, at, true),
            Claim::Dark { at } => self.lit(scene, tick, at, false),
            Claim::Sealed { at } => self.sealed(scene, tick, at),
            Claim::Brightness { at, min, max } => self.brightness(scene, tick, at, [min, max]),
            Claim::Walk { ref moves, ends_at } => spots::walk(scene, tick, moves, ends_at),
            Claim::Golden { view, tolerance, .. } => {
                let region = check.claim.region().unwrap_or(scene.bounds());
                let unsaved = "save the scene first: its goldens lie beside its file";
                let path = golden.as_deref().ok_or(unsaved)?;
                self.golden(scene, Request { region, stride: 1, tick, view }, path, tolerance)
            }
            Claim::Accurate { .. } => self.accurate(scene, check),
            Claim::Work { ref count, max, after } => {
                self.fresh().work(scene, [after, Some(tick)], count, max)
            }
        }
    }

    /// A picture of the scene around `pixel`.
    fn surroundings(&mut self, scene: &Scene, tick: u64, pixel: Pixel) -> Result<Arc<Evidence>> {
        let region = Rect::spanning(pixel, pixel).grow(SURROUNDINGS);
        let frame = self.frame(scene, Request { region, ..Request::whole(scene).tick(tick) })?;
        let actual = golden::encode(&frame, None)?;
        Ok(Evidence { region: frame.region(), actual, ..Evidence::default() }.into())
    }
}

impl Failure {
    /// Marks a failure that a fresh engine does not have. Its frame must not become the golden.
    fn blamed_on_cache(mut self) -> Self {
        if let Some(evidence) = self.evidence.as_mut().and_then(Arc::get_mut) {
            evidence.golden = None;
        }
        Self { stage: Some(Stage::Cache), would_pass: None, details: Vec::new(), ..self }
    }
}
