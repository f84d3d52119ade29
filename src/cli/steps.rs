//! `rushlight steps`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};

use super::{
    input::{FrameOptions, Input},
    measure::{self, Output},
    progress,
};
use crate::{Engine, Frame, engine::Reuse, report::Report, strategy::Strategies};

#[derive(clap::Args)]
pub struct StepsArgs {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// The light to follow: its name, or its number from 0
    #[arg(long)]
    light: Option<String>,
    /// Draw the steps up to this one [default: all of them]
    #[arg(long, value_name = "N")]
    until: Option<usize>,
    #[command(flatten)]
    framing: FrameOptions,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl StepsArgs {
    pub fn run(self, strategies: Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, &strategies)?.scene;
        let request = self.framing.request(&scene)?;
        self.output.check(&scene, &[&self.file])?;
        let (light, at) = measure::light(&scene, self.light.as_deref(), request.tick)?;
        let (strategy, _) = strategies.resolve(&scene)?;
        let others: Vec<_> =
            strategies.iter().filter(|it| !it.overlays.is_empty()).map(|it| it.name).collect();
        let (name, others) = (strategy.name, others.join(", "));
        ensure!(!strategy.overlays.is_empty(), "{name} has no steps to show; these have: {others}");
        let mut engine = Engine::new(strategies).with_reuse(Reuse::MASKS);
        let source = engine.source(&scene, request.tick, (light, at))?;
        ensure!(source.is_some(), "the light at ({}, {}) is buried in a solid", at.x, at.y);
        let steps = engine.figures(&scene, request.tick, (light, at))?;
        self.output.deliver(&Report::of_steps(strategy.name, &steps), out, |path| {
            let mut frame: Frame = Frame::default();
            progress::render(&mut engine, &scene, request, &mut frame)?;
            steps.iter().take(self.until.unwrap_or(usize::MAX)).for_each(|step| frame.draw(step));
            Ok(frame.save_png(path)?)
        })
    }
}
