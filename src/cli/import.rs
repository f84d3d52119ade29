//! `rushlight import`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use super::{console::warn, input::Input, progress};
use crate::{
    Scene,
    convert::{Level, Opened, Options, Report},
    file, format,
    geom::Pixel,
    scene::limits,
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A Tiled, LDtk, Universal VTT or MovingAI map, or a PNG mask
    file: PathBuf,
    /// The .ron file to write. The art is written beside it
    #[arg(short, long, value_name = "SCENE")]
    output: PathBuf,
    /// Update a SCENE that came from FILE, and keep its edits
    #[arg(long)]
    force: bool,
    /// Replace SCENE whatever it is, and keep nothing of it
    #[arg(long, requires = "force")]
    fresh: bool,
    /// How far the level's contents have moved, in pixels, if the import cannot tell
    #[arg(long, value_name = "X,Y", value_parser = shift, allow_hyphen_values = true)]
    #[arg(requires = "force", conflicts_with = "fresh")]
    shift: Option<Pixel>,
    /// Print JSON in place of sentences
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl ImportArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let output = self.output.display();
        let is_scene = file::extension(&self.output) == "ron";
        ensure!(is_scene, "{output}: a scene's name must end in .ron");
        ensure!(
            self.force || !self.output.exists(),
            "{output}: already exists. --force updates it if it came from this file, and keeps its \
             edits; --force --fresh replaces it"
        );
        let Opened { scene, import_report } = match self.output.exists() && !self.fresh {
            true => self.import_again(strategies)?,
            false => self.input.open(&self.file, strategies)?,
        };
        progress::busy("Writing", || format::save(&scene, &self.output))?;
        self.print(&scene, &import_report.unwrap_or_default(), out)
    }

    fn import_again(&self, strategies: &Strategies) -> Result<Opened> {
        let edited = format::load(&self.output, strategies).map_err(|error| {
            anyhow!("{error}\nIt is left as it is. Fix it to keep its edits; --fresh replaces it")
        })?;
        ensure!(
            edited.source.is_some(),
            "{}: was not made by an import, and is left as it is; --fresh replaces it",
            self.output.display()
        );
        let options =
            self.input.options_over(Options { shift: self.shift, ..Options::of(&edited) });
        let read = || Level::read(&self.file, &options)?.scene_keeping(&edited, &options);
        let (mut scene, report) = progress::busy("Reading", read)?;
        self.input.overrides.apply(&mut scene, strategies)?;
        report.warnings.iter().for_each(|it| warn(&self.file, it));
        Ok(Opened { scene, import_report: Some(report) })
    }

    fn print(&self, scene: &Scene, report: &Report, out: &mut impl Write) -> Result<()> {
        let output = self.output.display();
        let (width, height) = (scene.bounds().right, scene.bounds().bottom);
        let art = scene.art.as_ref().map(|it| it.link_from(&self.output).path_from(&self.output));
        let art = art.map(|it| it.display().to_string());
        if !self.json {
            let art = art.map(|it| format!(", with its art in {it}")).unwrap_or_default();
            writeln!(out, "{output}: {width}x{height} px{art}.")?;
            return Ok(report.remarks.iter().try_for_each(|it| writeln!(out, "{it}"))?);
        }
        let candidates = report.candidates.iter().map(|it| {
            let role = it.role.map(|it| it.name());
            json!({"name": it.name, "count": it.count, "taken": it.taken, "role": role})
        });
        let all = json!({
            "output": output.to_string(),
            "size": [width, height],
            "tile_size": scene.tile_size(),
            "art": art,
            "lights": scene.lights.len(),
            "shapes": scene.shapes.len(),
            "report": report.to_string(),
            "warnings": report.warnings,
            "candidates": candidates.collect::<Vec<_>>(),
            "levels": report.levels,
        });
        Ok(writeln!(out, "{all}")?)
    }
}

fn shift(text: &str) -> Result<Pixel> {
    let number = |text: &str| text.trim().parse().ok();
    let shift = text.split_once(',').and_then(|(x, y)| Some(Pixel::new(number(x)?, number(y)?)));
    shift.filter(|it| limits::holds(it.corner())).context("expected whole pixels, as in 32,-16")
}
