//! `rushlight explain`, `rushlight line` and `rushlight shimmer`: questions about one place.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};

use super::{
    input::{Input, TickOption},
    measure::{self, Contenders, Output, Samples},
    progress,
};
use crate::{
    Scene,
    analysis::{Plan, Setup},
    geom::Point,
    report::{Chart, Picture, Report},
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// The pixel
    #[arg(value_name = "X,Y", value_parser = measure::point)]
    at: Point,
    #[command(flatten)]
    time: TickOption,
    #[command(flatten)]
    exactness: Samples,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl ExplainArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, strategies)?.scene;
        let pixel = measure::pixel_in(&scene, self.at)?;
        self.output.check(&scene, &[&self.file])?;
        let plan =
            Plan { tick: self.time.tick, samples: self.exactness.samples, ..Plan::whole(&scene) };
        let explanation = progress::measure(strategies, |lab| lab.explain(&scene, plan, pixel))?;
        self.output.deliver(&Report::of_pixel(&explanation), out, |path| {
            Ok(Picture::of_discs(&explanation).save(path)?)
        })
    }
}

/// A line through a scene, and the strategies to measure along it.
#[derive(clap::Args)]
struct LineOptions {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// The start of the line
    #[arg(value_name = "FROM_X,Y", value_parser = measure::point)]
    from: Point,
    /// The end of the line
    #[arg(value_name = "TO_X,Y", value_parser = measure::point)]
    to: Point,
    #[command(flatten)]
    field: Contenders,
    #[command(flatten)]
    time: TickOption,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl LineOptions {
    /// The scene and the setups, once the ends and the output are known to suit it.
    fn open(&self, strategies: &Strategies) -> Result<(Scene, Vec<Setup>)> {
        let scene = self.input.open(&self.file, strategies)?.scene;
        measure::pixel_in(&scene, self.from)?;
        measure::pixel_in(&scene, self.to)?;
        let setups = self.field.setups(&scene, strategies, self.input.names_a_strategy())?;
        self.output.check(&scene, &[&self.file])?;
        Ok((scene, setups))
    }
}

#[derive(clap::Args)]
pub struct LineArgs {
    #[command(flatten)]
    exactness: Samples,
    #[command(flatten)]
    course: LineOptions,
}

impl LineArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let (scene, setups) = self.course.open(strategies)?;
        let LineOptions { from, to, time, output, .. } = self.course;
        let ends = [from.pixel(), to.pixel()];
        let plan = Plan { tick: time.tick, samples: self.exactness.samples, ..Plan::whole(&scene) };
        let section =
            progress::measure(strategies, |lab| lab.line_profile(&scene, plan, ends, &setups))?;
        ensure!(!section.pixels.is_empty(), "every pixel of that line blocks light");
        output.deliver(&Report::of_line_profile(&section), out, |path| {
            Ok(Picture::of_chart(&Chart::of_line_profile(&section, strategies)).save(path)?)
        })
    }
}

#[derive(clap::Args)]
pub struct ShimmerArgs {
    /// The light to move: its name, or its number from 0
    #[arg(long)]
    light: Option<String>,
    #[command(flatten)]
    course: LineOptions,
}

impl ShimmerArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let (scene, setups) = self.course.open(strategies)?;
        let LineOptions { from, to, time, output, .. } = self.course;
        let (light, _) = measure::light(&scene, self.light.as_deref(), time.tick)?;
        let journey = progress::measure(strategies, |lab| {
            lab.path_shimmer(&scene, (light, time.tick), [from, to], &setups)
        })?;
        let has_places = !journey.distances.is_empty();
        ensure!(has_places, "the light is in or against a solid all along that path");
        output.deliver(&Report::of_path_shimmer(&journey), out, |path| {
            Ok(Picture::of_chart(&Chart::of_path_shimmer(&journey, strategies)).save(path)?)
        })
    }
}
