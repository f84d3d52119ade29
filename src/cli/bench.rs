//! `rushlight bench`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{
    input::{FrameOptions, Input},
    progress,
};
use crate::{
    Engine, Frame,
    engine::Reuse,
    profile::{Profile, Spread},
    report,
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct BenchArgs {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// Frames to time, after one that warms up
    #[arg(long, value_name = "N", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Play a tick each frame, and keep all that has not changed. Otherwise every
    /// light is recomputed
    #[arg(long)]
    cached: bool,
    #[command(flatten)]
    framing: FrameOptions,
    /// Print JSON in place of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl BenchArgs {
    pub fn run(self, strategies: Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, &strategies)?.scene;
        let reuse = if self.cached { Reuse::ALL } else { Reuse::MASKS };
        let request = self.framing.request(&scene)?;
        let mut engine = Engine::new(strategies).with_reuse(reuse);
        let mut frame: Frame = Frame::default();
        progress::render(&mut engine, &scene, request, &mut frame)?;
        let (mut profiles, bar) = (Vec::new(), ProgressBar::new(self.frames.into()));
        for gone in 1..=u64::from(self.frames) {
            let tick = if self.cached { request.tick.saturating_add(gone) } else { request.tick };
            // From inside the pool, no stage waits for a thread to wake.
            rayon::scope(|_| engine.render(&scene, request.tick(tick), &mut frame))?;
            profiles.push(frame.profile.clone());
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(self.print(&scene.strategy, &frame, &profiles, out)?)
    }

    /// `frame` is the last of those that `profiles` are of.
    fn print(
        &self,
        strategy: &str,
        frame: &Frame,
        profiles: &[Profile],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let whole = Spread::of(profiles.iter().map(Profile::total));
        let stage = |(name, _)| (name, Spread::of(profiles.iter().map(|it| it.stages.get(name))));
        let stages = frame.profile.stages.iter().map(stage);
        let ([width, height], threads) = (frame.size(), rayon::current_num_threads());
        if self.json {
            let spread =
                |Spread { min, median, p95 }| json!({"min": min, "median": median, "p95": p95});
            let report = json!({
                "strategy": strategy,
                "size": [width, height],
                "threads": threads,
                "frames": self.frames,
                "cached": self.cached,
                "frame_ms": spread(whole),
                "stages": stages.map(|(name, times)| (name, spread(times))).collect::<Value>(),
                "counts": report::counts(&frame.profile.counts),
            });
            return writeln!(out, "{report}");
        }
        let frames = self.frames;
        writeln!(out, "{strategy}, {width}x{height}, frames: {frames}, threads: {threads}\n")?;
        writeln!(out, "{:<14}{:>10}{:>10}{:>10}", "ms", "min", "median", "p95")?;
        for (name, Spread { min, median, p95 }) in stages.chain([("frame", whole)]) {
            writeln!(out, "{name:<14}{min:>10.3}{median:>10.3}{p95:>10.3}")?;
        }
        writeln!(out)?;
        let mut counts = frame.profile.counts.iter();
        counts.try_for_each(|(name, count)| writeln!(out, "{name:<14}{count:>10}"))
    }
}
