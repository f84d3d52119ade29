//! The options that the commands of the lab share.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, value_parser};

use super::{
    console::tell,
    input::{FrameOptions, check_extension, check_not_input},
};
use crate::{
    Scene,
    analysis::{Plan, Setup},
    geom::{Pixel, Point, Rect},
    report::Report,
    scene::Light,
    strategy::Strategies,
};

/// How exact the reference is.
#[derive(Args)]
pub struct Samples {
    /// Points of each light's disc that the reference looks at
    #[arg(long, value_name = "N", default_value_t = Plan::SAMPLES)]
    #[arg(value_parser = value_parser!(u32).range(1..=65_536))]
    pub samples: u32,
}

/// Which pixels are scored.
#[derive(Args)]
pub struct Scope {
    #[command(flatten)]
    framing: FrameOptions,
    #[command(flatten)]
    exactness: Samples,
    /// Score each pixel with a chance of one in N [default: 1, or enough to finish in seconds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    one_in: Option<u32>,
    /// The seed that picks the pixels for --one-in
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Scope {
    pub fn plan(&self, scene: &Scene) -> Result<Plan> {
        let plan = Plan::of(self.framing.request(scene)?);
        Ok(Plan { samples: self.exactness.samples, one_in: self.one_in, seed: self.seed, ..plan })
    }
}

/// Which strategies are measured.
#[derive(Args)]
pub struct Contenders {
    /// Measure this, as in ray-polygon:rays=90; may be repeated [default: all but the reference]
    #[arg(long, value_name = "STRATEGY[:KEY=VALUE,...]")]
    only: Vec<String>,
}

impl Contenders {
    /// `--strategy`, which `chosen` says was given, counts as one more `--only`.
    pub fn setups(
        &self,
        scene: &Scene,
        strategies: &Strategies,
        chosen: bool,
    ) -> Result<Vec<Setup>> {
        let parse = |text: &String| {
            Setup::parse(text, scene, strategies).map_err(|cause| anyhow!("--only {text}: {cause}"))
        };
        let names = chosen.then_some(&scene.strategy).into_iter().chain(&self.only);
        let named: Vec<_> = names.map(parse).collect::<Result<_>>()?;
        Ok(if named.is_empty() { Setup::contenders(scene, strategies) } else { named })
    }
}

/// Where the findings go.
#[derive(Args)]
pub struct Output {
    /// Print JSON in place of a table
    #[arg(long)]
    json: bool,
    /// Print CSV in place of a table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw the findings too
    #[arg(short = 'o', long = "output", value_name = "PNG")]
    picture: Option<PathBuf>,
    /// Allow PNG to be a file that is read
    #[arg(long)]
    force: bool,
}

impl Output {
    /// Refuses a picture that may not be written, before any time is spent. `read` are the files
    /// that are read.
    pub fn check(&self, scene: &Scene, read: &[&Path]) -> Result<()> {
        let Some(path) = &self.picture else { return Ok(()) };
        check_extension(path, &["png"])?;
        check_not_input(path, scene, read, self.force)
    }

    /// Prints `report`, and calls `draw` with the picture's path if one is wanted. Each is done
    /// though the other fails, as printing does on a closed pipe.
    pub fn deliver(
        &self,
        report: &Report,
        out: &mut impl Write,
        draw: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        let printed = self.print(report, out);
        self.picture.as_deref().map_or(Ok(()), draw)?;
        Ok(printed?)
    }

    fn print(&self, report: &Report, out: &mut impl Write) -> io::Result<()> {
        if self.json {
            writeln!(out, "{}", report.json())?;
        } else if self.csv {
            tell(&report.summary);
            out.write_all(&report.table.csv())?;
        } else {
            out.write_all(report.text().as_bytes())?;
        }
        out.flush()
    }
}

/// Reads `X,Y`.
pub fn point(text: &str) -> Result<Point> {
    let (x, y) = text.split_once(',').context("expected X,Y")?;
    let point = Point::new(x.trim().parse()?, y.trim().parse()?);
    ensure!(point.x.is_finite() && point.y.is_finite(), "expected two finite numbers");
    Ok(point)
}

/// The pixel that holds `point`, which must be in `scene`.
pub fn pixel_in(scene: &Scene, point: Point) -> Result<Pixel> {
    let (Point { x, y }, bounds @ Rect { right, bottom, .. }) = (point, scene.bounds());
    ensure!(bounds.contains(point.pixel()), "{x},{y} is outside the scene of {right}x{bottom} px");
    Ok(point.pixel())
}

/// The light that `--light` names, with its place at `tick`.
pub fn light<'a>(scene: &'a Scene, wanted: Option<&str>, tick: u64) -> Result<(&'a Light, Point)> {
    scene.find_light(wanted, tick).map_err(|cause| anyhow!("--light: {cause}"))
}
