//! Runs the checks that scenes hold.
//!
//! The command line, the editor and `cargo test` all use this one [`Runner`]. To give each scene of
//! a folder a test of its own, add `libtest-mimic` as a dev-dependency, and write this in a test
//! that has `harness = false`:
//!
//! ```no_run
//! use libtest_mimic::{Arguments, Trial};
//! use rushlight::check::Runner;
//!
//! let tests = Runner::default().tests("scenes").into_iter();
//! let trials = tests.map(|(name, run)| Trial::test(name, || Ok(run()?)));
//! libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
//! ```

mod bounds;
mod golden;
mod judge;
mod names;
mod neighbours;
mod outcome;
mod spots;
mod stages;
mod suite;

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    time::Instant,
};

pub(crate) use self::names::path_text;
use self::{judge::Judge, names::with_slashes};
pub use self::{
    outcome::{Evidence, Failure, Outcome, SceneReport, Verdict},
    stages::Stage,
    suite::{Orphans, Suite},
};
use crate::{
    FileError, Scene,
    analysis::Monitor,
    file, format,
    scene::{Check, Id, Provenance},
    strategy::{Setup, Strategies},
};

/// A named test, and what runs it. Its error tells of every check that failed.
pub type Test = (String, Box<dyn FnOnce() -> Result<(), String> + Send>);

/// How checks are run.
#[derive(Clone, Debug)]
pub struct Runner {
    /// The strategies that scenes may name.
    pub strategies: Strategies,
    /// Writes each golden that is missing or differs, in place of failing.
    pub bless: bool,
    /// Runs only the checks whose scene's path or own title holds one of these, in any case. With
    /// none, it runs them all.
    pub filters: Vec<String>,
    /// The SIMD level to render at.
    pub simd: crate::engine::SimdLevel,
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            strategies: Strategies::default(),
            bless: false,
            filters: Vec::new(),
            simd: crate::engine::SimdLevel::best(),
        }
    }
}

impl Runner {
    /// A test for each scene under `folder`, named by its path from there, and one more that fails
    /// if none of them has a check.
    pub fn tests(&self, folder: impl AsRef<Path>) -> Vec<Test> {
        let (folder, suite) = (folder.as_ref(), Suite::find(&[folder.as_ref().into()]));
        let of_scene = |path: &PathBuf| -> Test {
            let name = path.strip_prefix(folder).unwrap_or(path).with_extension("");
            let (runner, path) = (self.clone(), path.clone());
            (
                with_slashes(&path_text(&name)),
                Box::new(move || runner.run_file(&path, |_| Ok(())).into_result()),
            )
        };
        let mut tests: Vec<Test> = suite.scenes.iter().map(of_scene).collect();
        let (strategies, folder) = (self.strategies.clone(), path_text(folder));
        let has_checks = move || {
            suite.errors.first().map_or(Ok(()), |error| Err(error.to_string()))?;
            let mut scenes =
                suite.scenes.iter().filter_map(|it| format::load(it, &strategies).ok());
            scenes
                .any(|it| !it.checks.is_empty())
                .then_some(())
                .ok_or(format!("no scene under {folder} has a check"))
        };
        tests.push(("some scene has a check".into(), Box::new(has_checks)));
        tests
    }

    /// Reads a scene, lets `adjust` change it, and runs its checks.
    pub fn run_file(
        &self,
        path: &Path,
        adjust: impl FnOnce(&mut Scene) -> Result<(), String>,
    ) -> SceneReport {
        let read = || {
            let text = file::read_text(path)?;
            let mut scene = format::parse(&text, path, &self.strategies)?;
            adjust(&mut scene).map_err(|cause| FileError::new(path, cause))?;
            Ok((text, scene))
        };
        let (text, scene) = match read() {
            Ok(read) => read,
            Err(error) => return SceneReport::unreadable(path, error),
        };
        let mut report = self.run(&scene, Some(path), &Monitor::default());
        if !report.outcomes.is_empty() {
            let (source, checks) = format::claim_lines(&text);
            let lines: HashMap<Id, usize> =
                scene.checks.entries().map(|(id, _)| id).zip(checks).collect();
            report
                .outcomes
                .iter_mut()
                .for_each(|it| it.line = it.check.map_or(source, |id| lines.get(&id).copied()));
        }
        report
    }

    /// Runs the checks of a `scene` whose goldens lie beside `path`.
    pub fn run(&self, scene: &Scene, path: Option<&Path>, monitor: &Monitor) -> SceneReport {
        let cases = self.cases(scene, path);
        let mut report =
            SceneReport::new(path, scene, cases.iter().filter_map(|it| it.golden.clone()));
        let wanted: Vec<_> = cases.iter().filter(|it| self.wants(path, &it.title)).collect();
        if let Some(source) =
            scene.source.as_ref().filter(|_| !wanted.is_empty() || self.wants(path, "source"))
        {
            report.outcomes.push(Outcome::new(None, "source", freshness(source)));
        }
        let mut judge = Judge::new(self, scene, monitor);
        monitor.begin("Checking", wanted.len());
        for case in wanted {
            let started = Instant::now();
            let verdict = match monitor.progress.cancel.is_set() {
                true => Verdict::Error("the run was cancelled before this check".into()),
                false => judge.verdict(case),
            };
            let (note, setup) = (case.check.note.clone(), case.setup.clone().ok());
            report.outcomes.push(Outcome {
                note,
                setup,
                time: started.elapsed(),
                ..Outcome::new(Some(case.id), &case.title, verdict)
            });
            monitor.advance();
        }
        report
    }

    fn wants(&self, path: Option<&Path>, title: &str) -> bool {
        let plain = |text: &str| with_slashes(text).to_lowercase();
        let name = plain(&format!("{}::{title}", path_text(path.unwrap_or(Path::new("")))));
        self.filters.is_empty() || self.filters.iter().any(|it| name.contains(&plain(it)))
    }

    /// Each check under each of its strategies.
    fn cases<'a>(&self, scene: &'a Scene, path: Option<&Path>) -> Vec<Case<'a>> {
        let (mut cases, mut taken) = (Vec::new(), HashSet::new());
        for (id, check) in scene.checks.entries() {
            let setups = match Setup::of_check(check, scene, &self.strategies) {
                Ok(all) => all.into_iter().map(|(setup, label)| (Ok(setup), label)).collect(),
                Err(cause) => vec![(Err(cause), None)],
            };
            for (setup, label) in setups {
                let title =
                    label.as_ref().map_or(check.title(), |it| format!("{} [{it}]", check.title()));
                let golden = path.and_then(|path| golden::path(path, check, label.as_deref()));
                // Names that differ only in case are one file on some systems.
                let is_taken = golden
                    .as_ref()
                    .is_some_and(|it| !taken.insert(it.to_string_lossy().to_lowercase()));
                let setup = if is_taken {
                    Err("an earlier golden has the same file; give this one a `name` of its own"
                        .into())
                } else {
                    setup
                };
                cases.push(Case { id, check, title, setup, golden });
            }
        }
        cases
    }
}

/// One check under one strategy.
struct Case<'a> {
    id: Id,
    check: &'a Check,
    title: String,
    /// Or why it cannot be run.
    setup: Result<Setup, String>,
    golden: Option<PathBuf>,
}

/// Whether the file that a scene was imported from is still as it was.
fn freshness(source: &Provenance) -> Verdict {
    let (file, expected) = (source.file.file(), format!("hash {}", source.hash));
    let changed = |actual: String| {
        let why = format!("{} is not as it was when it was imported", file.display());
        Failure::new(format!("the scene is stale: {why}"), expected, actual)
    };
    let failure = match source.current_hash() {
        Err(error) => changed(error.to_string()),
        Ok(hash) if !hash.eq_ignore_ascii_case(&source.hash) => changed(format!("hash {hash}")),
        Ok(_) if source.has_all_its_lines() => return Verdict::Passed,
        Ok(_) => Failure::new(
            "the scene is stale: lines under `imported` were deleted, or merged from another import",
            "the lines that the import wrote",
            "lines that do not add up to their `checksum`",
        ),
    };
    let details = vec!["Importing it again, with --force, mends that and keeps your edits.".into()];
    Failure { details, ..failure }.into()
}
