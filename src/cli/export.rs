//! `rushlight export`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{
    input::{Input, named},
    progress,
};
use crate::{
    View,
    convert::{EXPORTERS, ExportOptions, Exporter, ProtectedFiles},
    strategy::Strategies,
};

const VIEWS: [(&str, View); 2] = [("lightmap", View::Lightmap), ("final", View::Final)];

#[derive(clap::Args)]
#[command(mut_arg("format", |it| it.long("from")))]
pub struct ExportArgs {
    /// A scene, or anything that `import` reads
    file: PathBuf,
    /// A .png or .exr bake, .json or .svg outlines, or a .tmx, .dd2vtt or .tscn level
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write this format, whatever the extension
    #[arg(long = "format", value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = named(EXPORTERS.iter().map(|it| (it.name, it))))]
    exporter: Option<&'static Exporter>,
    /// What a bake shows [default: lightmap]
    #[arg(long, ignore_case = true, value_parser = named(VIEWS))]
    view: Option<View>,
    /// The time of a bake's sky and night lights, at 60 ticks a second [default: 0]
    #[arg(long, value_name = "N")]
    tick: Option<u64>,
    /// Let outlines stray this far from their pixels, for fewer corners
    #[arg(long, value_name = "PX")]
    simplify: Option<f64>,
    /// Overwrite files that exist, but never one that the scene is made from
    #[arg(long)]
    force: bool,
    /// Print JSON in place of sentences
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl ExportArgs {
    pub fn run(self, strategies: &Strategies, out: &mut impl Write) -> Result<()> {
        let (exporter, options) = self.choices()?;
        let scene = self.input.open(&self.file, strategies)?.scene;
        exporter.check_outputs(&self.output, &ProtectedFiles::of(&scene).with([&self.file]))?;
        let check_all_are_free =
            || exporter.outputs(&self.output).try_for_each(|path| self.check_is_free(&path));
        check_all_are_free()?;
        let export = progress::measure(strategies, |lab| {
            exporter.export_at(&scene, self.tick.unwrap_or(0), &self.output, options, lab)
        })?;
        // A large export takes long enough for a file to appear meanwhile.
        check_all_are_free()?;
        progress::busy("Writing", || export.write())?;
        let files: Vec<_> = export.files.iter().rev().map(|it| it.0.to_string_lossy()).collect();
        if self.json {
            let report = json!({
                "files": files,
                "format": exporter.name,
                "remarks": export.remarks,
                "left_out": export.left_out,
            });
            return Ok(writeln!(out, "{report}")?);
        }
        writeln!(out, "Wrote {}.", files.join(" and "))?;
        Ok(export.sentences().try_for_each(|it| writeln!(out, "{it}"))?)
    }

    fn choices(&self) -> Result<(&'static Exporter, ExportOptions)> {
        let exporter = self.exporter.or(Exporter::of(&self.output)).with_context(|| {
            let known: Vec<_> =
                EXPORTERS.iter().map(|it| format!(".{}", it.extensions[0])).collect();
            let (name, known) = (self.output.display(), known.join(" "));
            format!("{name}: the name must end in one of {known}, unless --format is given")
        })?;
        ensure!(exporter.bakes || self.view.is_none(), "--view applies only to a bake");
        ensure!(exporter.bakes || self.tick.is_none(), "--tick applies only to a bake");
        ensure!(!exporter.bakes || self.simplify.is_none(), "--simplify applies only to outlines");
        let usual = ExportOptions::default();
        let options = ExportOptions {
            view: self.view.unwrap_or(usual.view),
            simplify: self.simplify.unwrap_or(usual.simplify),
        };
        ensure!((0.0..=64.0).contains(&options.simplify), "--simplify must be from 0 to 64");
        Ok((exporter, options))
    }

    fn check_is_free(&self, path: &Path) -> Result<()> {
        let name = path.display();
        ensure!(self.force || !path.exists(), "{name}: already exists; --force overwrites it");
        Ok(())
    }
}
