//! The options with which every command reads its scene.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use serde_json::json;

use super::{console::warn, progress};
use crate::{
    Request,
    convert::{self, Channel, IMPORTERS, Opened},
    file,
    geom::Rect,
    scene::{Scene, limits},
    strategy::Strategies,
};

#[derive(Args)]
pub struct Input {
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten, next_help_heading = "Importing")]
    importing: Importing,
}

/// What is used in place of the scene's own.
#[derive(Args)]
pub struct Overrides {
    /// Use this strategy in place of the scene's
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// Change a setting of the strategy in use, or of the one named
    #[arg(long, value_name = "[STRATEGY.]KEY=VALUE")]
    set: Vec<String>,
}

// The fields of `convert::Options` that were given, under the same names.
#[derive(Args, serde::Serialize)]
struct Importing {
    /// Import the file as this format, whatever its extension
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = named(IMPORTERS.iter().map(|it| (it.name, it.name))))]
    format: Option<&'static str>,
    /// Take these layers, classes or values for walls, in place of the guess.
    /// ROLE is wall, window, curtain, door, hole or floor
    #[arg(long, value_name = "NAME[:ROLE],...")]
    walls: Vec<String>,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Multiply a Universal VTT map's resolution by this [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = scale)]
    scale: Option<f64>,
    /// Light a Universal VTT picture though its light is baked in
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    relight: Option<bool>,
    /// What marks a mask's walls [default: alpha if it has transparency, else brightness]
    #[arg(long, ignore_case = true, value_parser = named(Channel::ALL))]
    channel: Option<Channel>,
    /// A mask's wall has alpha of at least this, or brightness under it [default: 128]
    #[arg(long, value_name = "0-255")]
    threshold: Option<u8>,
    /// Swap a mask's walls and floor
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    invert: Option<bool>,
    /// Pixels for each cell of a grid [default: 16]
    #[arg(long, value_name = "PX")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(*limits::TILE_SIZE.end())))]
    tile_size: Option<u32>,
}

/// A parser for one of `choices`, by name.
pub fn named<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
    PossibleValuesParser::new(names).try_map(move |typed| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        choice.map(|(_, value)| value.clone()).ok_or("not one of the choices")
    })
}

impl Input {
    /// Opens or imports `file`, and applies the options to it.
    pub fn open(&self, file: &Path, strategies: &Strategies) -> Result<Opened> {
        let mut opened =
            progress::busy("Reading", || convert::open(file, &self.options(), strategies))?;
        opened.import_report.iter().flat_map(|it| &it.warnings).for_each(|it| warn(file, it));
        self.overrides.apply(&mut opened.scene, strategies)?;
        Ok(opened)
    }

    pub fn options(&self) -> convert::Options {
        self.options_over(convert::Options::default())
    }

    /// The options that were given, and `others` for the rest.
    pub fn options_over(&self, others: convert::Options) -> convert::Options {
        let (mut given, walls) = (json!(self.importing), &self.importing.walls);
        given["walls"] = json!((!walls.is_empty()).then(|| walls.join(",")));
        let given = given.as_object().into_iter().flatten();
        given.fold(others, |options, (name, value)| options.with(name, value.clone()))
    }

    pub fn names_a_strategy(&self) -> bool {
        self.overrides.strategy.is_some()
    }
}

fn scale(text: &str) -> Result<f64> {
    let scale = text.parse().ok().filter(|it| (0.001..=64.0).contains(it));
    scale.context("expected a number from 0.001 to 64")
}

impl Overrides {
    /// Applies `--strategy` and `--set`.
    pub fn apply(&self, scene: &mut Scene, strategies: &Strategies) -> Result<()> {
        if let Some(name) = &self.strategy {
            scene.strategy =
                strategies.find(name).map_err(|cause| anyhow!("--strategy: {cause}"))?.name.into();
        }
        for assignment in &self.set {
            set(scene, assignment, strategies)
                .map_err(|cause| anyhow!("--set {assignment}: {cause}"))?;
        }
        Ok(())
    }
}

fn set(scene: &mut Scene, assignment: &str, strategies: &Strategies) -> Result<()> {
    let (strategy, assignment) = strategies.split_target(assignment, scene)?;
    let (setting, value) = strategy.assignment(assignment)?;
    strategy.set(scene, setting, value);
    Ok(())
}

/// Refuses an `output` that has none of `extensions`.
pub fn check_extension(output: &Path, extensions: &[&str]) -> Result<()> {
    let (name, usual) = (output.display(), extensions[0]);
    let is_right = extensions.contains(&&*file::extension(output));
    ensure!(is_right, "{name}: the name must end in .{usual}");
    Ok(())
}

/// Refuses an `output` that is one of the files `read` or that `scene` names, unless forced.
pub fn check_not_input(output: &Path, scene: &Scene, read: &[&Path], force: bool) -> Result<()> {
    match convert::ProtectedFiles::of(scene).with(read).check(output) {
        Err(error) if !force => Err(anyhow!("{error}; --force overwrites it")),
        _ => Ok(()),
    }
}

/// Which frame a command is about.
#[derive(Args)]
pub struct FrameOptions {
    #[command(flatten)]
    place: RegionOption,
    #[command(flatten)]
    time: TickOption,
}

/// Where a command looks at its scene.
#[derive(Args)]
pub struct RegionOption {
    /// The part of the scene to render, in pixels [default: all of it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<Rect>,
}

/// When a command looks at its scene.
#[derive(Args)]
pub struct TickOption {
    /// The time, at 60 ticks a second
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub tick: u64,
}

impl FrameOptions {
    pub fn request(&self, scene: &Scene) -> Result<Request> {
        Ok(self.place.request(scene)?.tick(self.time.tick))
    }
}

impl RegionOption {
    pub fn request(&self, scene: &Scene) -> Result<Request> {
        let bounds = scene.bounds();
        let region = self.region.unwrap_or(bounds);
        let size = format!("{}x{}", bounds.right, bounds.bottom);
        let is_inside = region.intersect(bounds) == region;
        ensure!(is_inside, "--region reaches outside the scene of {size} px");
        Ok(Request { region, ..Request::whole(scene) })
    }
}

fn region(text: &str) -> Result<Rect> {
    let numbers = text.split(',').map(|number| number.trim().parse::<u16>().map(i32::from));
    let numbers: Result<Vec<_>, _> = numbers.collect();
    match numbers.context("expected four whole numbers of pixels, none negative")?[..] {
        [x, y, width @ (1..), height @ (1..)] => Ok(Rect::new(x..x + width, y..y + height)),
        _ => Err(anyhow!("expected X,Y,W,H with a width and height of at least 1")),
    }
}
