//! `rushlight test`

mod reports;

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{BAD_INPUT, CHECK_FAILED, input::Overrides};
use crate::{
    check::{Orphans, Outcome, Runner, SceneReport, Suite, Verdict},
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
    /// Delete the goldens that no check claims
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
    pruned: bool,
    time: Duration,
}

impl Test {
    /// Gives the exit status.
    pub fn run(self, strategies: Strategies, out: &mut impl Write) -> Result<u8> {
        // So that a slip cannot put a report in place of a scene or its art.
        for (path, extensions) in [(&self.junit, &["xml"][..]), (&self.report, &["html", "htm"])] {
            let misnamed = path.as_ref().filter(|it| !extensions.contains(&&*file::extension(it)));
            ensure!(
                misnamed.is_none(),
                "{}: the name must end in .{}",
                misnamed.cloned().unwrap_or_default().display(),
                extensions[0]
            );
        }
        let (started, mut suite) = (Instant::now(), Suite::find(&self.paths));
        let runner =
            Runner { strategies, bless: self.bless, filters: self.filter, ..Runner::default() };
        let (bar, adjust) = (ProgressBar::new(suite.scenes.len() as u64), |scene: &mut _| {
            self.overrides.apply(scene, &runner.strategies).map_err(|it| it.to_string())
        });
        let reports =
            suite.scenes.par_iter().with_max_len(1).map(|path| runner.run_file(path, adjust));
        let mut scenes: Vec<_> = reports.inspect(|_| bar.inc(1)).collect();
        bar.finish_and_clear();
        scenes.extend(
            suite.errors.drain(..).map(|error| SceneReport::unreadable(&error.path.clone(), error)),
        );

        let run = Run {
            orphans: suite.orphans(&scenes),
            scenes,
            pruned: self.prune,
            time: started.elapsed(),
        };
        if self.prune {
            run.orphans.prune()?;
        }
        let printed = if self.json {
            writeln!(out, "{}", run.json())
        } else {
            out.write_all(run.text().as_bytes())
        };
        for (path, write) in
            [(&self.junit, Run::junit as fn(&Run) -> Result<String>), (&self.report, Run::html)]
        {
            let Some(path) = path else { continue };
            let text = write(&run)?;
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            file::write_atomically(path, |out| out.write_all(text.as_bytes()))?;
        }
        // A closed pipe must not turn a failed run into a success.
        match (run.status(), printed.and_then(|()| out.flush())) {
            (0, printed) => Ok(printed.map(|()| 0)?),
            (status, _) => Ok(status),
        }
    }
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
        let (verb, advice) = if self.pruned {
            ("pruned", "")
        } else {
            ("orphan", "; no check claims it, and --prune deletes it")
        };
        let orphans = self.orphans.0.iter().map(|it| format!("{verb} {}{advice}\n", it.display()));
        let mut failures =
            self.outcomes().filter_map(|(_, it)| it.verdict.failure()?.evidence.as_ref());
        let hint = failures
            .any(|it| it.golden.is_some())
            .then(|| "If the new pictures are right, --bless makes them the goldens.\n".into());
        accounts
            .chain(hint)
            .chain(blessed.map(|it| format!("wrote {}\n", it.display())))
            .chain(orphans)
            .chain([self.summary() + "\n"])
            .collect()
    }
}
