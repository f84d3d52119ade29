//! Writes what an instrument found to a folder, with the command that finds it again.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    FileError, Scene,
    analysis::{Lab, LabError, Plan},
    file, format,
    gui::{Editor, worker::Worker},
    report::{Chart, Picture, Report},
    strategy::Strategies,
};

type Drawing = dyn Fn(&mut Lab, &Path) -> Result<(), LabError> + Send + Sync;

#[derive(Clone)]
pub struct Export {
    /// The command, after which the files are named.
    command: &'static str,
    /// What follows the scene in that command.
    arguments: String,
    scene: Scene,
    pub report: Arc<Report>,
    draw: Arc<Drawing>,
}

impl Export {
    pub fn new(
        (command, arguments): (&'static str, String),
        scene: Scene,
        report: Report,
        draw: impl Fn(&mut Lab, &Path) -> Result<(), LabError> + Send + Sync + 'static,
    ) -> Self {
        Self { command, arguments, scene, report: report.into(), draw: Arc::new(draw) }
    }

    pub fn with_chart(
        command: (&'static str, String),
        scene: Scene,
        report: Report,
        chart: Chart,
    ) -> Self {
        Self::new(command, scene, report, move |_, path| Ok(Picture::of_chart(&chart).save(path)?))
    }
}

impl PartialEq for Export {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.report, &other.report)
    }
}

/// The options that choose the same pixels as `plan`.
pub fn scope(Plan { region, tick, samples, one_in, seed, .. }: Plan) -> String {
    let region = format!("{},{},{},{}", region.left, region.top, region.width(), region.height());
    format!(
        "--region {region} --tick {tick} --samples {samples} --one-in {} --seed {seed}",
        one_in.unwrap_or(1)
    )
}

pub struct Exporter(Worker<(Export, PathBuf), ()>);

impl Default for Exporter {
    fn default() -> Self {
        Self(Worker::new(write))
    }
}

fn write(
    lab: &mut Lab,
    _: &Strategies,
    (export, folder): (Export, PathBuf),
    tell: &dyn Fn(()),
) -> Result<(), LabError> {
    let Export { command, arguments, scene, report, draw } = export;
    let put = |name: &str, bytes: &[u8]| file::write(&folder.join(name), bytes);
    format::save(&scene, folder.join("scene.ron"))?;
    put(&format!("{command}.csv"), &report.table.csv())?;
    put(&format!("{command}.json"), format!("{}\n", report.json()).as_bytes())?;
    let remarks: String = report.summary.lines().flat_map(|line| ["# ", line, "\n"]).collect();
    let line =
        format!("rushlight {command} scene.ron {arguments} -o {command}.png --csv > {command}.csv");
    put("command.txt", format!("{remarks}{line}\n").as_bytes())?;
    draw(lab, &folder.join(format!("{command}.png"))).map(tell)
}

impl Editor {
    /// Makes `folder`, which must be new so that nothing is overwritten, and starts to fill it.
    pub(in crate::gui) fn export_to(&mut self, folder: &Path) -> Result<(), String> {
        let export = self.export().ok_or("there is nothing to export")?.clone();
        fs::create_dir(folder).map_err(|error| {
            FileError::new(folder, format!("cannot be made: {error}")).to_string()
        })?;
        self.instruments.exporter.0.ask(&self.host, (export, folder.into()));
        self.notice = Some("Exporting…".into());
        Ok(())
    }

    /// The name that is suggested for the folder.
    pub(in crate::gui) fn export_name(&self) -> &'static str {
        self.export().map_or("export", |it| it.command)
    }

    pub(super) fn watch_export(&mut self) {
        let worker = &mut self.instruments.exporter.0;
        if let (true, Some(((_, folder), ()))) = (worker.receive(), worker.latest.take()) {
            self.notice = Some(format!("Exported to {}", folder.display()));
        }
        if let Some(failure) = worker.failure.take_if(|_| self.dialog.is_none()) {
            self.notice = None;
            self.fail("Could not export", failure);
        }
    }
}
