//! `rushlight explain`, `rushlight line` and `rushlight shimmer`: questions about one place.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};

use super::{
    input::{Input, Time},
    measure::{self, Exactness, Field, Output},
    watch,
};
use crate::{
    analysis::Plan,
    geom::Point,
    report::{Chart, Picture, Report},
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct Explain {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// The pixel
    #[arg(value_name = "X,Y", value_parser = measure::point)]
    at: Point,
    #[command(flatten)]
    time: Time,
    #[command(flatten)]
    exactness: Exactness,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Explain {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let scene = self.input.open(&self.file, strategies)?.scene;
        let (pixel, picture) =
            (measure::pixel_in(&scene, self.at)?, self.output.picture(&scene, &[&self.file])?);
        let plan =
            Plan { tick: self.time.tick, samples: self.exactness.samples, ..Plan::whole(&scene) };
        let explanation = watch::measure(strategies, |lab| lab.explain(&scene, plan, pixel))?;
        self.output.print(&Report::of_pixel(&explanation), out)?;
        Ok(picture.map_or(Ok(()), |path| Picture::of_discs(&explanation).save(path))?)
    }
}

/// A line through a scene, and the strategies to measure along it.
#[derive(clap::Args)]
struct Course {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// Where it starts
    #[arg(value_name = "FROM_X,Y", value_parser = measure::point)]
    from: Point,
    /// Where it ends
    #[arg(value_name = "TO_X,Y", value_parser = measure::point)]
    to: Point,
    #[command(flatten)]
    field: Field,
    #[command(flatten)]
    time: Time,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
pub struct Line {
    #[command(flatten)]
    exactness: Exactness,
    #[command(flatten)]
    course: Course,
}

impl Line {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let Course { file, from, to, field, time, output, input } = self.course;
        let scene = input.open(&file, strategies)?.scene;
        let ends = [measure::pixel_in(&scene, from)?, measure::pixel_in(&scene, to)?];
        let (setups, picture) = (
            field.setups(&scene, strategies, input.names_a_strategy())?,
            output.picture(&scene, &[&file])?,
        );
        let plan = Plan { tick: time.tick, samples: self.exactness.samples, ..Plan::whole(&scene) };
        let section = watch::measure(strategies, |lab| lab.section(&scene, plan, ends, &setups))?;
        ensure!(!section.pixels.is_empty(), "every pixel of that line blocks light");
        output.print(&Report::of_section(&section), out)?;
        Ok(picture.map_or(Ok(()), |path| {
            Picture::of_chart(&Chart::of_section(&section, strategies)).save(path)
        })?)
    }
}

#[derive(clap::Args)]
pub struct Shimmer {
    /// The light to move: its name, or its number from 0
    #[arg(long)]
    light: Option<String>,
    #[command(flatten)]
    course: Course,
}

impl Shimmer {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let Course { file, from, to, field, time, output, input } = self.course;
        let scene = input.open(&file, strategies)?.scene;
        measure::pixel_in(&scene, from).and(measure::pixel_in(&scene, to))?;
        let (setups, picture) = (
            field.setups(&scene, strategies, input.names_a_strategy())?,
            output.picture(&scene, &[&file])?,
        );
        let (light, _) = measure::light(&scene, self.light.as_deref(), time.tick)?;
        let journey = watch::measure(strategies, |lab| {
            lab.journey(&scene, (light, time.tick), [from, to], &setups)
        })?;
        ensure!(
            !journey.distances.is_empty(),
            "the light is in or against a solid all along that path"
        );
        output.print(&Report::of_journey(&journey), out)?;
        Ok(picture.map_or(Ok(()), |path| {
            Picture::of_chart(&Chart::of_journey(&journey, strategies)).save(path)
        })?)
    }
}
