//! The engine on which one scene's checks are run.

use std::error::Error;

use crate::{
    Engine, Frame, Request, Scene,
    analysis::{Lab, Monitor},
    engine::Sample,
    engine::SimdLevel,
    strategy::Strategies,
};

/// A value, or the reason why a check cannot be run.
pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Checker<'a> {
    simd: SimdLevel,
    monitor: &'a Monitor,
    /// Keeps its caches from check to check, as a game's engine would, so that they are tested too.
    pub engine: Engine,
    /// Whether no check has been run yet.
    pub is_fresh: bool,
}

impl<'a> Checker<'a> {
    pub fn new(strategies: &Strategies, simd: SimdLevel, monitor: &'a Monitor) -> Self {
        let engine = Engine::new(strategies.clone()).with_simd(simd);
        Self { simd, monitor, engine, is_fresh: true }
    }

    /// A checker like this one, with empty caches.
    pub fn fresh(&self) -> Self {
        Self::new(self.engine.strategies(), self.simd, self.monitor)
    }

    pub fn lab(&self) -> Lab<'a> {
        Lab::new(self.engine.strategies().clone(), self.monitor)
    }

    pub fn frame<P: Sample>(&mut self, scene: &Scene, request: Request) -> Result<Frame<P>> {
        let mut frame = Frame::default();
        self.render(scene, request, &mut frame).map(|()| frame)
    }

    pub fn render<P: Sample>(&mut self, of: &Scene, at: Request, to: &mut Frame<P>) -> Result<()> {
        Ok(self.engine.render_watched(of, at, to, &self.monitor.progress)?)
    }
}
