//! `rushlight test`

mod reports;

use std::{
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{
    BAD_INPUT, CHECK_FAILED, conclude,
    input::{Overrides, check_extension},
};
use crate::{
    check::{Orphans, Outcome, Runner, SceneReport, Suite, Verdict, path_text},
    file,
    strategy::Strategies,
};

#[derive(clap::Args)]
pub struct Test {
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

/// All that a run found.
struct Run {
    scenes: Vec<SceneReport>,
    orphans: Orphans,
    pruning: Pruning,
    time: Duration,
}

/// What becomes of the orphans.
#[derive(Clone, Copy, PartialEq)]
enum Pruning {
    NotAsked,
    /// They are kept in spite of `--prune`, for this reason.
    Withheld(&'static str),
    Done,
}

impl Test {
    /// Gives the exit status.
    pub fn run(self, strategies: Strategies, out: &mut impl Write) -> Result<u8> {
        // So that a slip cannot put a report in place of a scene or its art.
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
        self.junit.iter().try_for_each(|path| write_report(path, &run.junit()?))?;
        self.report.iter().try_for_each(|path| write_report(path, &run.html()?))
    }

    fn run_suite(&self, strategies: Strategies) -> Run {
        let started = Instant::now();
        let mut suite = Suite::find(&self.paths);
        let filters = self.filter.clone();
        let runner = Runner { strategies, bless: self.bless, filters, ..Runner::default() };
        let adjust = |scene: &mut _| {
            self.overrides.apply(scene, &runner.strategies).map_err(|it| it.to_string())
        };
        let bar = ProgressBar::new(suite.scenes.len() as u64);
        let reports =
            suite.scenes.par_iter().with_max_len(1).map(|path| runner.run_file(path, adjust));
        let mut scenes: Vec<_> = reports.inspect(|_| bar.inc(1)).collect();
        bar.finish_and_clear();
        scenes.extend(
            suite.errors.drain(..).map(|error| SceneReport::unreadable(&error.path.clone(), error)),
        );
        Run {
            orphans: suite.orphans(&scenes),
            scenes,
            pruning: Pruning::NotAsked,
            time: started.elapsed(),
        }
    }
}

fn write_report(path: &Path, text: &str) -> Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(file::write(path, text.as_bytes())?)
}

impl Run {
    fn outcomes(&self) -> impl Iterator<Item = (&SceneReport, &Outcome)> {
        self.scenes.iter().flat_map(|scene| scene.outcomes.iter().map(move |it| (scene, it)))
    }

    /// How many have the verdict that is called `word`.
    fn count(&self, word: &str) -> usize {
        self.outcomes().filter(|(_, it)| it.verdict.word() == word).count()
    }

    fn is_empty(&self) -> bool {
        self.outcomes().all(|(_, it)| it.check.is_none())
    }

    fn status(&self) -> u8 {
        match (self.count("error"), self.count("failed")) {
            (1.., _) => BAD_INPUT,
            (0, 0) if !self.is_empty() => 0,
            (0, _) => CHECK_FAILED,
        }
    }

    fn summary(&self) -> String {
        let counts = ["passed", "blessed", "failed", "error"].map(|word| (self.count(word), word));
        let counts: Vec<_> = counts
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(count, word)| format!("{count} {}", word.replace("error", "could not be run")))
            .collect();
        let scenes =
            format!("{} scene{}", self.scenes.len(), if self.scenes.len() == 1 { "" } else { "s" });
        match self.is_empty() {
            true => format!("No check was run in {scenes}, which counts as a failure."),
            false => {
                format!("{} in {scenes}, in {:.2} s.", counts.join(", "), self.time.as_secs_f64())
            }
        }
    }

    fn text(&self) -> String {
        let accounts =
            self.outcomes().filter_map(|(scene, it)| it.account(&scene.path)).map(|it| it + "\n\n");
        let blessed = self.outcomes().filter_map(|(_, it)| {
            if let Verdict::Blessed(path) = &it.verdict { Some(path) } else { None }
        });
        let (verb, advice) = match self.pruning {
            Pruning::NotAsked => ("orphan", "; no check claims it, and --prune deletes it".into()),
            Pruning::Withheld(reason) => ("orphan", format!("; not pruned, because {reason}")),
            Pruning::Done => ("pruned", String::new()),
        };
        let orphans = self.orphans.0.iter().map(|it| format!("{verb} {}{advice}\n", path_text(it)));
        let mut failures =
            self.outcomes().filter_map(|(_, it)| it.verdict.failure()?.evidence.as_ref());
        let hint = failures
            .any(|it| it.golden.is_some())
            .then(|| "If the new pictures are right, --bless makes them the goldens.\n".into());
        accounts
            .chain(hint)
            .chain(blessed.map(|it| format!("wrote {}\n", path_text(it))))
            .chain(orphans)
            .chain([self.summary() + "\n"])
            .collect()
    }
}
