//! Runs the checks of a scene, a file or a folder.

use std::{
    collections::{HashMap, HashSet},
    error::Error,
    path::{Path, PathBuf},
    time::Instant,
};

use super::{
    case::Case,
    checker::Checker,
    golden,
    names::{path_text, with_slashes},
    outcome::{Failure, Outcome, SceneReport, TestError, Verdict},
    suite::Suite,
};
use crate::{
    FileError, Scene,
    analysis::Monitor,
    engine::SimdLevel,
    file, format,
    scene::{Id, Provenance},
    strategy::Strategies,
};

const SAME_GOLDEN: &str = "an earlier golden has the same file; give this one a `name` of its own";

/// A test's name, and the function that runs it.
pub type Test = (String, Box<dyn FnOnce() -> Result<(), TestError> + Send>);

/// Runs checks.
///
/// ```
/// use rushlight::{analysis::Monitor, check::Runner, format};
///
/// let runner = Runner::default();
/// let text = "(size: (32, 32), lights: [(at: (8, 8), radius: 30)], checks: [Lit(at: (9, 9))])";
/// let scene = format::parse(text, "room.ron".as_ref(), &runner.strategies)?;
/// runner.run(&scene, None, &Monitor::default()).into_result()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    pub simd: SimdLevel,
}

impl Default for Runner {
    fn default() -> Self {
        let (strategies, bless, filters) = Default::default();
        Self { strategies, bless, filters, simd: SimdLevel::best() }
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
            let run = move || runner.run_file(&path, |_| Ok(())).into_result();
            (with_slashes(&path_text(&name)), Box::new(run))
        };
        let mut tests: Vec<Test> = suite.scenes.iter().map(of_scene).collect();
        let (strategies, folder) = (self.strategies.clone(), path_text(folder));
        let has_checks = move || {
            suite.errors.first().map_or(Ok(()), |error| Err(TestError(error.to_string())))?;
            let scenes = suite.scenes.iter().filter_map(|it| format::load(it, &strategies).ok());
            let checked = scenes.filter(|it| !it.checks.is_empty()).map(drop).next();
            checked.ok_or(TestError(format!("no scene under {folder} has a check")))
        };
        tests.push(("some scene has a check".into(), Box::new(has_checks)));
        tests
    }

    /// Reads a scene, lets `adjust` change it, and runs its checks.
    pub fn run_file(
        &self,
        path: &Path,
        adjust: impl FnOnce(&mut Scene) -> Result<(), Box<dyn Error>>,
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
            for outcome in &mut report.outcomes {
                outcome.line = outcome.check.map_or(source, |id| lines.get(&id).copied());
            }
        }
        report
    }

    /// Runs the checks of a `scene` whose goldens lie beside `path`.
    pub fn run(&self, scene: &Scene, path: Option<&Path>, monitor: &Monitor) -> SceneReport {
        let cases = self.cases(scene, path);
        let goldens = cases.iter().filter_map(|it| it.golden.clone()).collect();
        let mut report = SceneReport::new(path, scene, goldens);
        let wanted: Vec<_> = cases.iter().filter(|it| self.wants(path, &it.title)).collect();
        let wants_source = !wanted.is_empty() || self.wants(path, "source");
        if let Some(source) = scene.source.as_ref().filter(|_| wants_source) {
            report.outcomes.push(Outcome::new(None, "source", freshness(source)));
        }
        let mut checker = Checker::new(&self.strategies, self.simd, monitor);
        monitor.begin("Checking", wanted.len());
        for case in wanted {
            let started = Instant::now();
            let verdict = match monitor.progress.cancel.is_set() {
                true => Verdict::Error("the run was cancelled before this check".into()),
                false => checker.verdict(scene, case, self.bless),
            };
            let (note, setup) = (case.check.note.clone(), case.setup.clone().ok());
            let outcome = Outcome::new(Some(case.id), &case.title, verdict);
            report.outcomes.push(Outcome { note, setup, time: started.elapsed(), ..outcome });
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
            let setups = match check.setups(scene, &self.strategies) {
                Ok(all) => all.into_iter().map(|(setup, label)| (Ok(setup), label)).collect(),
                Err(cause) => vec![(Err(cause.to_string()), None)],
            };
            for (setup, label) in setups {
                let title =
                    label.as_ref().map_or(check.title(), |it| format!("{} [{it}]", check.title()));
                let golden = path.and_then(|path| golden::path(path, check, label.as_deref()));
                // Names that differ only in case are one file on some systems.
                let name = golden.as_ref().map(|it| it.to_string_lossy().to_lowercase());
                let is_free = name.is_none_or(|it| taken.insert(it));
                let setup = if is_free { setup } else { Err(SAME_GOLDEN.into()) };
                cases.push(Case { id, check, title, setup, golden });
            }
        }
        cases
    }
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
    let details = vec!["Importing it again, with --force, fixes that and keeps your edits.".into()];
    Failure { details, ..failure }.into()
}
