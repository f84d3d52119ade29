//! What running a check found.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use super::{Stage, path_text};
use crate::{
    FileError, Scene, file,
    geom::{Pixel, Rect},
    scene::Id,
    strategy::Setup,
};

/// What the checks of one scene found.
#[derive(Clone, Debug, Default)]
pub struct SceneReport {
    /// The scene's file; empty if it has none.
    pub path: PathBuf,
    /// One for each check under each of its strategies, after one for any `source`. A scene that
    /// cannot be read has just one, which says why.
    pub outcomes: Vec<Outcome>,
    /// The goldens that the checks claim, run or not; `None` if the scene cannot be read.
    pub(super) goldens: Option<Vec<PathBuf>>,
    /// The other files that the scene reads.
    pub(super) inputs: Vec<PathBuf>,
}

/// Why a test of a scene or a folder failed. Its message describes each check at fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TestError(pub(super) String);

/// How one check went under one strategy.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The check; `None` if this is about the scene's file or its `source`.
    pub check: Option<Id>,
    /// The check's title, with any strategy that it names.
    pub title: String,
    /// The check's note.
    pub note: String,
    /// The check's line in the file, from 1.
    pub line: Option<usize>,
    /// The strategy and settings that the check ran under.
    pub setup: Option<Setup>,
    /// Whether the check holds.
    pub verdict: Verdict,
    /// How long the check took.
    pub time: Duration,
}

/// Whether a check holds.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// The check holds.
    Passed,
    /// The check holds now that this golden has been written.
    Blessed(PathBuf),
    /// The check does not hold.
    Failed(Box<Failure>),
    /// The check cannot be run as it is written, for this reason.
    Error(String),
}

/// How a check does not hold.
#[derive(Clone, Debug, Default)]
pub struct Failure {
    /// What is wrong, in a line.
    pub summary: String,
    /// What the check claims.
    pub expected: String,
    /// What was found.
    pub actual: String,
    /// The pixel to look at.
    pub at: Option<Pixel>,
    /// A rectangle that holds every pixel that is wrong.
    pub area: Option<Rect>,
    /// The step of a walk to look at, from 1.
    pub step: Option<usize>,
    /// The first stage of the frame that differs from the golden's.
    pub stage: Option<Stage>,
    /// The change to the check that would let it pass.
    pub would_pass: Option<String>,
    /// Whatever else helps to find the cause, a sentence each.
    pub details: Vec<String>,
    /// Pictures of the failure.
    pub evidence: Option<Arc<Evidence>>,
}

/// How a claim fails, or `None` if it holds. An error says why it cannot be checked.
pub type Checked = Result<Option<Failure>, Box<dyn std::error::Error>>;

/// Pictures of a failure, each a PNG file.
#[derive(Default)]
pub struct Evidence {
    /// The part of the scene that the pictures show.
    pub region: Rect,
    /// The golden, if there is one.
    pub expected: Option<Vec<u8>>,
    /// The frame.
    pub actual: Vec<u8>,
    /// A map of where the frame and the golden differ.
    pub difference: Option<Vec<u8>>,
    /// The golden that the frame may replace.
    pub golden: Option<PathBuf>,
}

impl Evidence {
    /// Makes the frame the golden, if it may become one, and gives the file.
    pub(crate) fn accept(&self) -> Result<Option<&Path>, FileError> {
        let Some(path) = &self.golden else { return Ok(None) };
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)
            .map_err(|error| FileError::new(folder, format!("cannot be made: {error}")))?;
        file::write(path, &self.actual).map(|()| Some(&**path))
    }
}

impl fmt::Debug for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Evidence").field("region", &self.region).finish_non_exhaustive()
    }
}

impl Failure {
    pub(super) fn new(
        summary: impl Into<String>,
        expected: impl Into<String>,
        actual: impl Into<String>,
    ) -> Self {
        let (summary, expected, actual) = (summary.into(), expected.into(), actual.into());
        Self { summary, expected, actual, ..Self::default() }
    }

    /// All that is known besides the summary, each with its label.
    pub(crate) fn facts(&self) -> Vec<(&'static str, String)> {
        let place = |Pixel { x, y }| format!("{x}, {y}");
        let area = self.area.filter(|it| it.area() > 1).map(|it| {
            format!("{}x{} px from {}", it.width(), it.height(), place(Pixel::new(it.left, it.top)))
        });
        let facts = [
            ("expected", Some(self.expected.clone())),
            ("actual", Some(self.actual.clone())),
            ("at", self.at.map(place)),
            ("within", area),
            ("stage", self.stage.map(|it| format!("{}: {}", it.name(), it.suspects()))),
            ("would pass", self.would_pass.clone()),
        ];
        let known = facts.into_iter().filter_map(|(label, fact)| Some((label, fact?)));
        known.chain(self.details.iter().map(|it| ("detail", it.clone()))).collect()
    }
}

impl From<Failure> for Verdict {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure.into())
    }
}

impl Verdict {
    /// The verdict's name, in one word.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Blessed(_) => "blessed",
            Self::Failed(_) => "failed",
            Self::Error(_) => "error",
        }
    }

    /// What is wrong, if anything is.
    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Passed | Self::Blessed(_) => None,
            Self::Failed(failure) => Some(&failure.summary),
            Self::Error(cause) => Some(cause),
        }
    }

    /// How the check failed, if it did.
    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }
}

impl Outcome {
    pub(super) fn new(check: Option<Id>, title: &str, verdict: Verdict) -> Self {
        let (note, line, setup, time) = Default::default();
        Self { check, title: title.into(), note, line, setup, verdict, time }
    }

    /// What is wrong with the check in the scene at `path`, on several lines; `None` if nothing.
    pub(crate) fn description(&self, path: &Path) -> Option<String> {
        let complaint = self.verdict.message()?;
        let line = self.line.map(|it| format!(":{it}")).unwrap_or_default();
        let (verdict, path) = (self.verdict.word().to_uppercase(), path_text(path));
        let head = format!("{verdict} {path}{line}: {}\n  {complaint}", self.title);
        let facts = self.verdict.failure().map(Failure::facts).unwrap_or_default();
        let note = Some(("note", self.note.clone())).filter(|_| !self.note.is_empty());
        let lines =
            facts.into_iter().chain(note).map(|(label, it)| format!("\n  {label:<10} {it}"));
        Some([head].into_iter().chain(lines).collect())
    }
}

impl SceneReport {
    pub(super) fn new(path: Option<&Path>, scene: &Scene, goldens: Vec<PathBuf>) -> Self {
        let (path, inputs) = (path.unwrap_or(Path::new("")).into(), scene.inputs().collect());
        Self { path, outcomes: Vec::new(), goldens: Some(goldens), inputs }
    }

    /// The report on a scene that cannot be read, or on a path where none can be found.
    pub(crate) fn unreadable(path: &Path, error: FileError) -> Self {
        let outcome = Outcome {
            line: error.place.map(|(line, _)| line),
            ..Outcome::new(None, "the file", Verdict::Error(error.to_string()))
        };
        Self { path: path.into(), outcomes: vec![outcome], ..Self::default() }
    }

    /// An error that describes every check that does not hold, if there are any.
    pub fn into_result(self) -> Result<(), TestError> {
        let descriptions: Vec<_> =
            self.outcomes.iter().filter_map(|it| it.description(&self.path)).collect();
        if descriptions.is_empty() { Ok(()) } else { Err(TestError(descriptions.join("\n\n"))) }
    }
}
