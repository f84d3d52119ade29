//! `rushlight import`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::{input::Input, warn, watch};
use crate::{
    Scene,
    convert::{Importer, Level, Opened, Report, has_edits},
    file, format,
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct Import {
    /// A Tiled, LDtk, Universal VTT or MovingAI map, or a PNG mask
    file: PathBuf,
    /// The .ron file to write. The art is written beside it
    #[arg(short, long, value_name = "SCENE")]
    output: PathBuf,
    /// Write SCENE though it exists. If it came from FILE, its lights, checks and edits are kept
    #[arg(long)]
    force: bool,
    /// Keep nothing of the SCENE that exists
    #[arg(long, requires = "force")]
    fresh: bool,
    /// Print JSON in place of sentences
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Import {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let output = self.output.display();
        ensure!(
            file::extension(&self.output) == "ron",
            "{output}: a scene's name must end in .ron"
        );
        ensure!(
            self.force || !self.output.exists(),
            "{output}: already exists. --force updates it and keeps its edits if it came from \
             this file, and else replaces it"
        );
        let Opened { scene, import_report } = match self.earlier_import(strategies)? {
            Some(edited) => self.import_again(&edited, strategies)?,
            None => self.input.open(&self.file, strategies)?,
        };
        watch::busy("Writing", || format::save(&scene, &self.output))?;
        self.print(&scene, &import_report.unwrap_or_default(), out)
    }

    fn import_again(&self, edited: &Scene, strategies: &Strategies) -> Result<Opened> {
        let options = self.input.options().or_those_of(edited);
        let read = || Level::read(&self.file, &options)?.scene_keeping(edited, &options);
        let (mut scene, report) = watch::busy("Reading", read)?;
        self.input.overrides.apply(&mut scene, strategies)?;
        report.warnings.iter().for_each(|it| warn(&self.file, it));
        Ok(Opened { scene, import_report: Some(report) })
    }

    fn print(&self, scene: &Scene, report: &Report, out: &mut impl Write) -> Result<()> {
        let output = self.output.display();
        let (width, height) = (scene.bounds().right, scene.bounds().bottom);
        let art = scene.art.as_ref().map(|it| it.path_from(&self.output));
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

    /// The scene at the output, if it was imported from a file of this name.
    fn earlier_import(&self, strategies: &Strategies) -> Result<Option<Scene>> {
        let is_import = Importer::of(&self.file, &self.input.options()).is_some();
        if self.fresh || !is_import || !self.output.exists() {
            return Ok(None);
        }
        let scene = match format::load(&self.output, strategies) {
            Ok(scene) => scene,
            Err(_) if !file::read_text(&self.output).is_ok_and(|it| it.contains("as_imported")) => {
                return Ok(None);
            }
            Err(error) => anyhow::bail!(
                "{error}\nIts edits cannot be kept until that is mended; --fresh drops them"
            ),
        };
        let Some(source) = scene.source.as_ref().map(|it| it.file.file()) else { return Ok(None) };
        let is_ours = source.file_name() == self.file.file_name();
        ensure!(
            is_ours || !has_edits(&scene),
            "{}: came from {}, and has been edited since. --fresh drops the edits. If the level \
             was only renamed, change the name in the scene's `source` to keep them",
            self.output.display(),
            source.display()
        );
        Ok(is_ours.then_some(scene))
    }
}
