//! `rushlight import`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::input::Input;
use crate::{convert::Opened, file, format, strategy::Strategies};

#[derive(clap::Args)]
pub struct Import {
    /// A PNG mask or a MovingAI .map
    file: PathBuf,
    /// The .ron file to write
    #[arg(short, long, value_name = "SCENE")]
    output: PathBuf,
    /// Overwrite SCENE if it exists
    #[arg(long)]
    force: bool,
    /// Print JSON in place of a sentence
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
            "{output}: already exists; --force overwrites it"
        );
        let Opened { scene, import_report } = self.input.open(&self.file, strategies)?;
        format::save(&scene, &self.output)?;
        if scene.player.is_none() && import_report.is_some() {
            eprintln!(
                "warning: {}: every pixel is solid, so there is no player",
                self.file.display()
            );
        }
        let [width, height] = [scene.bounds().right, scene.bounds().bottom];
        let report = import_report.as_deref().unwrap_or("it was a scene already");
        match self.json {
            true => writeln!(
                out,
                "{}",
                json!({"output": output.to_string(), "size": [width, height], "report": report})
            )?,
            false => writeln!(out, "{output}: {width}x{height} px; {report}")?,
        }
        Ok(())
    }
}
