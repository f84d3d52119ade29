//! Writes what an instrument found to a folder, with the command that finds it again.

use std::{path::Path, sync::Arc};

use crate::{
    Scene,
    analysis::{Lab, LabError, Plan},
    gui::storage,
    report::{Chart, Picture, Report},
};

/// A command of the program, and what follows the scene in it.
type CommandLine = (&'static str, String);
type Drawing = dyn Fn(&mut Lab, &Path) -> Result<(), LabError> + Send + Sync;

#[derive(Clone)]
pub struct ExportBundle {
    /// The command, after which the files are named.
    pub command: &'static str,
    /// What follows the scene in that command.
    arguments: String,
    scene: Scene,
    pub report: Arc<Report>,
    draw: Arc<Drawing>,
}

impl ExportBundle {
    pub fn new(
        (command, arguments): CommandLine,
        scene: Scene,
        report: Report,
        draw: impl Fn(&mut Lab, &Path) -> Result<(), LabError> + Send + Sync + 'static,
    ) -> Self {
        Self { command, arguments, scene, report: report.into(), draw: Arc::new(draw) }
    }

    /// Writes every file into `folder`.
    pub fn write(&self, lab: &mut Lab, folder: &Path) -> Result<(), LabError> {
        let ExportBundle { command, arguments, scene, report, draw } = self;
        let put = |name: &str, bytes: &[u8]| storage::write(&folder.join(name), bytes);
        storage::save_scene(scene, folder.join("scene.ron"))?;
        put(&format!("{command}.csv"), &report.table.csv())?;
        put(&format!("{command}.json"), format!("{}\n", report.json()).as_bytes())?;
        let remarks: String = report.summary.lines().flat_map(|line| ["# ", line, "\n"]).collect();
        let outputs = format!("-o {command}.png --csv > {command}.csv");
        let line = format!("rushlight {command} scene.ron {arguments} {outputs}");
        put("command.txt", format!("{remarks}{line}\n").as_bytes())?;
        draw(lab, &folder.join(format!("{command}.png")))
    }

    pub fn with_chart(command: CommandLine, scene: Scene, report: Report, chart: Chart) -> Self {
        Self::new(command, scene, report, move |_, path| {
            Ok(storage::write_picture(&Picture::of_chart(&chart), path)?)
        })
    }
}

/// The options that choose the same pixels as `plan`.
pub fn scope_arguments(Plan { region, tick, samples, one_in, seed, .. }: Plan) -> String {
    let region = format!("{},{},{},{}", region.left, region.top, region.width(), region.height());
    let one_in = one_in.unwrap_or(1);
    format!("--region {region} --tick {tick} --samples {samples} --one-in {one_in} --seed {seed}")
}
