//! Decides one scene's checks in turn.

use std::{error::Error, sync::Arc};

use super::{Case, Evidence, Failure, Runner, Stage, Verdict, golden};
use crate::{
    Engine, Frame, Request, Scene,
    analysis::{Lab, Monitor},
    engine::{RenderError, Sample},
    geom::{Pixel, Rect},
    scene::Claim,
};

/// Pixels to each side of a failure that its picture shows.
const SURROUNDINGS: i32 = 320;

/// A failure, or `None` if the claim holds; or else why it cannot be judged.
pub type Finding = Result<Option<Failure>, Box<dyn Error>>;

pub struct Judge<'a> {
    runner: &'a Runner,
    scene: &'a Scene,
    monitor: &'a Monitor,
    /// It keeps what it can from check to check, as a game's would, so that this is tested too.
    pub engine: Engine,
    is_fresh: bool,
}

impl<'a> Judge<'a> {
    pub fn new(runner: &'a Runner, scene: &'a Scene, monitor: &'a Monitor) -> Self {
        Self {
            runner,
            scene,
            monitor,
            engine: Engine::new(runner.strategies.clone()).with_simd(runner.simd),
            is_fresh: true,
        }
    }

    /// Another for the same scene, which has kept nothing.
    pub fn fresh(&self) -> Self {
        Self::new(self.runner, self.scene, self.monitor)
    }

    pub fn lab(&self) -> Lab<'a> {
        Lab::new(self.runner.strategies.clone(), self.monitor)
    }

    pub fn frame<P: Sample>(
        &mut self,
        scene: &Scene,
        request: Request,
    ) -> Result<Frame<P>, Box<dyn Error>> {
        let mut frame = Frame::default();
        self.render(scene, request, &mut frame)?;
        Ok(frame)
    }

    pub fn render<P: Sample>(
        &mut self,
        scene: &Scene,
        request: Request,
        frame: &mut Frame<P>,
    ) -> Result<(), RenderError> {
        self.engine.render_watched(scene, request, frame, &self.monitor.progress)
    }

    pub fn verdict(&mut self, case: &Case) -> Verdict {
        self.decide(case).unwrap_or_else(|cause| Verdict::Error(cause.to_string()))
    }

    fn decide(&mut self, case: &Case) -> Result<Verdict, Box<dyn Error>> {
        let scene = case.setup.clone()?.applied_to(self.scene);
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
        if self.runner.bless
            && let Some(evidence) = &failure.evidence
            && let Some(path) = evidence.accept()?
        {
            return Ok(Verdict::Blessed(path.into()));
        }
        Ok(failure.into())
    }

    fn examine(&mut self, scene: &Scene, Case { check, golden, .. }: &Case) -> Finding {
        let tick = check.tick;
        match check.claim {
            Claim::Lit { at } => self.lit(scene, tick, at, true),
            Claim::Dark { at } => self.lit(scene, tick, at, false),
            Claim::Sealed { at } => self.sealed(scene, tick, at),
            Claim::Brightness { at, min, max } => self.brightness(scene, tick, at, [min, max]),
            Claim::Walk { ref moves, ends_at } => super::spots::walk(scene, tick, moves, ends_at),
            Claim::Golden { view, tolerance, .. } => {
                let region = check.claim.region().unwrap_or(scene.bounds());
                let path = golden
                    .as_deref()
                    .ok_or("save the scene first: its goldens lie beside its file")?;
                self.golden(scene, Request { region, stride: 1, tick, view }, path, tolerance)
            }
            Claim::Accurate { .. } => self.accurate(scene, check),
            Claim::Work { ref count, max, after } => {
                self.fresh().work(scene, [after, Some(tick)], count, max)
            }
        }
    }

    /// A picture of the scene around `pixel`.
    fn surroundings(
        &mut self,
        scene: &Scene,
        tick: u64,
        pixel: Pixel,
    ) -> Result<Arc<Evidence>, Box<dyn Error>> {
        let request = Request {
            region: Rect::spanning(pixel, pixel).grow(SURROUNDINGS),
            ..Request::whole(scene).tick(tick)
        };
        let frame = self.frame(scene, request)?;
        Ok(Evidence {
            region: frame.region(),
            actual: golden::encode(&frame, None)?,
            ..Evidence::default()
        }
        .into())
    }
}

impl Failure {
    /// The same, for a check that a fresh engine passes. Its frame must not become the golden.
    fn blamed_on_cache(mut self) -> Self {
        if let Some(evidence) = self.evidence.as_mut().and_then(Arc::get_mut) {
            evidence.golden = None;
        }
        Self { stage: Some(Stage::Cache), would_pass: None, details: Vec::new(), ..self }
    }
}
