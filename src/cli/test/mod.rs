//! `rushlight test`

mod reports;
mod run;

use std::{
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::run::{Pruning, Run};
use super::{
    console::conclude,
    input::{Overrides, check_extension},
};
use crate::{
    check::{Runner, SceneReport, Suite},
    file,
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct TestArgs {
    /// Scenes, and folders to search for them
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the checks whose file or title holds this; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Write each golden that is missing or differs
    #[arg(long, conflicts_with_all = ["strategy", "set"])]
    bless: bool,
    /// Delete the goldens that no check claims, if every check runs and holds
    #[arg(long)]
    prune: bool,
    /// Write JUnit XML to this .xml file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a page that shows every failure to this .html file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl TestArgs {
    /// Runs the checks, and returns the exit status.
    pub fn run(self, strategies: Strategies, out: &mut impl Write) -> Result<u8> {
        // So that a typo cannot put a report in place of a scene or its art.
        self.junit.iter().try_for_each(|path| check_extension(path, &["xml"]))?;
        self.report.iter().try_for_each(|path| check_extension(path, &["html", "htm"]))?;
        let mut run = self.run_suite(strategies);
        run.pruning = self.pruning(&run);
        let written = self.write_reports(&run);
        if run.pruning == Pruning::Done {
            match written {
                Ok(()) => run.orphans.prune()?,
                Err(_) => run.pruning = Pruning::Withheld("a report could not be written"),
            }
        }
        let text = if self.json { format!("{}\n", run.json()) } else { run.text() };
        let status = conclude(run.status(), &text, out);
        written.and(status)
    }

    /// Only a whole run that passes shows that no check needs an orphan: a renamed scene or check
    /// leaves its goldens as orphans until it is blessed, and fails meanwhile.
    fn pruning(&self, run: &Run) -> Pruning {
        if !self.prune {
            Pruning::NotAsked
        } else if !self.filter.is_empty() {
            Pruning::Withheld("--filter may have left out a check that needs it")
        } else if run.status() != 0 {
            Pruning::Withheld("the run did not pass")
        } else {
            Pruning::Done
        }
    }

    fn write_reports(&self, run: &Run) -> Result<()> {
        self.junit.iter().try_for_each(|path| write_report(path, &run.junit()))?;
        self.report.iter().try_for_each(|path| write_report(path, run.html()?.as_bytes()))
    }

    fn run_suite(&self, strategies: Strategies) -> Run {
        let started = Instant::now();
        let mut suite = Suite::find(&self.paths);
        let filters = self.filter.clone();
        let runner = Runner { strategies, bless: self.bless, filters, ..Runner::default() };
        let adjust = |scene: &mut _| Ok(self.overrides.apply(scene, &runner.strategies)?);
        let bar = ProgressBar::new(suite.scenes.len() as u64);
        let reports =
            suite.scenes.par_iter().with_max_len(1).map(|path| runner.run_file(path, adjust));
        let mut scenes: Vec<_> = reports.inspect(|_| bar.inc(1)).collect();
        bar.finish_and_clear();
        let errors = suite.errors.drain(..);
        scenes.extend(errors.map(|error| SceneReport::unreadable(&error.path.clone(), error)));
        let orphans = suite.orphans(&scenes);
        Run { scenes, orphans, pruning: Pruning::NotAsked, time: started.elapsed() }
    }
}

fn write_report(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(file::write(path, bytes)?)
}
