//! The results of a run, with their summary and exit status.

use std::time::Duration;

use crate::{
    check::{Orphans, Outcome, SceneReport, Verdict, path_text},
    cli::console::{BAD_INPUT, CHECK_FAILED},
};

/// All that a run found.
pub struct Run {
    pub scenes: Vec<SceneReport>,
    pub orphans: Orphans,
    pub pruning: Pruning,
    pub time: Duration,
}

/// What becomes of the orphans.
#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    NotAsked,
    /// The orphans are kept in spite of `--prune`, for this reason.
    Withheld(&'static str),
    Done,
}

impl Run {
    pub fn outcomes(&self) -> impl Iterator<Item = (&SceneReport, &Outcome)> {
        self.scenes.iter().flat_map(|scene| scene.outcomes.iter().map(move |it| (scene, it)))
    }

    /// How many have the verdict that is called `word`.
    pub fn count(&self, word: &str) -> usize {
        self.outcomes().filter(|(_, it)| it.verdict.word() == word).count()
    }

    pub fn is_empty(&self) -> bool {
        self.outcomes().all(|(_, it)| it.check.is_none())
    }

    pub fn status(&self) -> u8 {
        match (self.count("error"), self.count("failed")) {
            (1.., _) => BAD_INPUT,
            (0, 0) if !self.is_empty() => 0,
            (0, _) => CHECK_FAILED,
        }
    }

    pub fn summary(&self) -> String {
        let counts = ["passed", "blessed", "failed", "error"].map(|word| (self.count(word), word));
        let describe = |(count, word): (_, &str)| {
            format!("{count} {}", word.replace("error", "could not be run"))
        };
        let counts: Vec<_> = counts.into_iter().filter(|it| it.0 > 0).map(describe).collect();
        let scenes =
            format!("{} scene{}", self.scenes.len(), if self.scenes.len() == 1 { "" } else { "s" });
        match self.is_empty() {
            true => format!("No check was run in {scenes}, which counts as a failure."),
            false => {
                format!("{} in {scenes}, in {:.2} s.", counts.join(", "), self.time.as_secs_f64())
            }
        }
    }

    pub fn text(&self) -> String {
        let faults =
            self.outcomes().filter_map(|(of, it)| Some(it.description(&of.path)? + "\n\n"));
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
        let blessed = blessed.map(|it| format!("wrote {}\n", path_text(it)));
        faults.chain(hint).chain(blessed).chain(orphans).chain([self.summary() + "\n"]).collect()
    }
}
