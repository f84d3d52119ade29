//! A run as JSON, as JUnit XML and as a page.

use anyhow::Result;
use base64::{Engine as _, engine::general_purpose::STANDARD};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::{Pruning, Run};
use crate::{
    check::{Evidence, Failure, Outcome, SceneReport, Verdict, path_text},
    geom::{Pixel, Point},
};

/// Bytes of pictures past which the page shows no more, as a browser would choke on them.
const MOST_PICTURE_BYTES: usize = 48 << 20;

impl Run {
    pub fn json(&self) -> Value {
        let checks: Vec<_> =
            self.outcomes().map(|(scene, outcome)| entry(scene, outcome)).collect();
        let orphans: Vec<_> = self.orphans.0.iter().map(|it| path_text(it)).collect();
        json!({
            "ok": self.status() == 0,
            "summary": self.summary(),
            "scenes": self.scenes.len(),
            "passed": self.count("passed"),
            "blessed": self.count("blessed"),
            "failed": self.count("failed"),
            "errors": self.count("error"),
            "checks": checks,
            "orphans": orphans,
            "pruned": self.pruning == Pruning::Done,
        })
    }

    pub fn junit(&self) -> Result<String> {
        let mut report = Report::new("rushlight");
        for scene in self.scenes.iter().filter(|it| !it.outcomes.is_empty()) {
            let mut suite = TestSuite::new(path_text(&scene.path));
            suite.add_test_cases(scene.outcomes.iter().map(|it| test_case(scene, it)));
            report.add_test_suite(suite);
        }
        if self.is_empty() {
            let mut suite = TestSuite::new("rushlight");
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(self.summary());
            suite.add_test_case(TestCase::new("some check is run", status));
            report.add_test_suite(suite);
        }
        Ok(report.set_time(self.time).to_string()?)
    }

    pub fn html(&self) -> Result<String> {
        let (mut page, mut bytes) = (self.json(), 0);
        let entries = page["checks"].as_array_mut().into_iter().flatten();
        for (entry, (_, outcome)) in entries.zip(self.outcomes()) {
            let Some(failure) = outcome.verdict.failure() else { continue };
            entry["facts"] = json!(failure.facts());
            if let Some(evidence) = &failure.evidence
                && bytes < MOST_PICTURE_BYTES
            {
                let others = evidence.expected.iter().chain(&evidence.difference);
                bytes += evidence.actual.len() + others.map(Vec::len).sum::<usize>();
                entry["pictures"] = pictures(evidence, failure.at);
            }
        }
        // The name's extension turns escaping on.
        Ok(minijinja::Environment::new().render_named_str(
            "report.html",
            include_str!("report.html"),
            minijinja::value::Serde(&page),
        )?)
    }
}

/// The pictures in base64, with the place of the pixel `at` in percentages of their size.
fn pictures(evidence: &Evidence, at: Option<Pixel>) -> Value {
    let region = evidence.region;
    let percent =
        |place: f64, start: i32, length: usize| 100.0 * (place - f64::from(start)) / length as f64;
    let mark = at.map(Pixel::centre).map(|Point { x, y }| {
        [percent(x, region.left, region.width()), percent(y, region.top, region.height())]
    });
    json!({
        "expected": evidence.expected.as_ref().map(|it| STANDARD.encode(it)),
        "actual": STANDARD.encode(&evidence.actual),
        "difference": evidence.difference.as_ref().map(|it| STANDARD.encode(it)),
        "size": [region.width(), region.height()],
        "mark": mark,
    })
}

fn entry(scene: &SceneReport, outcome: &Outcome) -> Value {
    json!({
        "file": path_text(&scene.path),
        "line": outcome.line,
        "name": outcome.title,
        "note": outcome.note,
        "strategy": outcome.setup.as_ref().map(ToString::to_string),
        "status": outcome.verdict.word(),
        "message": outcome.verdict.complaint(),
        "failure": outcome.verdict.failure().map(failure_entry),
        "seconds": outcome.time.as_secs_f64(),
    })
}

fn failure_entry(failure: &Failure) -> Value {
    json!({
        "expected": failure.expected,
        "actual": failure.actual,
        "at": failure.at.map(|it| [it.x, it.y]),
        "area": failure.area.map(|it| json!([it.left, it.top, it.width(), it.height()])),
        "step": failure.step,
        "stage": failure.stage.map(|it| it.name()),
        "would_pass": failure.would_pass,
        "details": failure.details,
    })
}

fn test_case(scene: &SceneReport, outcome: &Outcome) -> TestCase {
    let mut status = match outcome.verdict {
        Verdict::Passed | Verdict::Blessed(_) => TestCaseStatus::success(),
        Verdict::Failed(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Error(_) => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    if let Some((complaint, account)) =
        outcome.verdict.complaint().zip(outcome.account(&scene.path))
    {
        status.set_message(complaint).set_description(account);
    }
    let mut case = TestCase::new(&outcome.title, status);
    let file = path_text(&scene.path);
    case.set_classname(&file).set_time(outcome.time);
    case.extra.insert("file".into(), file.into());
    case.extra.extend(outcome.line.map(|line| ("line".into(), line.to_string().into())));
    case
}
