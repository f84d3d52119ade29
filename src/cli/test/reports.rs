//! A run as JSON, as JUnit XML and as a page.

use anyhow::Result;
use base64::{Engine as _, engine::general_purpose::STANDARD};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::Run;
use crate::check::{Failure, Outcome, SceneReport, Verdict};

/// Bytes of pictures past which the page shows no more, as a browser would choke on them.
const MOST_PICTURE_BYTES: usize = 48 << 20;

impl Run {
    pub fn json(&self) -> Value {
        let checks: Vec<_> =
            self.outcomes().map(|(scene, outcome)| entry(scene, outcome)).collect();
        json!({
            "ok": self.status() == 0, "summary": self.summary(), "scenes": self.scenes.len(),
            "passed": self.count("passed"), "blessed": self.count("blessed"), "failed": self.count("failed"), "errors": self.count("error"),
            "checks": checks, "orphans": self.orphans.0.iter().map(|it| it.to_string_lossy()).collect::<Vec<_>>(), "pruned": self.pruned,
        })
    }

    pub fn junit(&self) -> Result<String> {
        let mut report = Report::new("rushlight");
        for scene in self.scenes.iter().filter(|it| !it.outcomes.is_empty()) {
            let mut suite = TestSuite::new(scene.path.display().to_string());
            suite.add_test_cases(scene.outcomes.iter().map(|it| test_case(scene, it)));
            report.add_test_suite(suite);
        }
        if self.is_empty() {
            let (mut suite, mut status) =
                (TestSuite::new("rushlight"), TestCaseStatus::non_success(NonSuccessKind::Failure));
            status.set_message(self.summary());
            suite.add_test_case(TestCase::new("some check is run", status));
            report.add_test_suite(suite);
        }
        Ok(report.set_time(self.time).to_string()?)
    }

    pub fn html(&self) -> Result<String> {
        let (mut page, mut bytes) = (self.json(), 0);
        for (entry, (_, outcome)) in
            page["checks"].as_array_mut().into_iter().flatten().zip(self.outcomes())
        {
            let Some(failure) = outcome.verdict.failure() else { continue };
            entry["facts"] = json!(failure.facts());
            if let Some(evidence) = failure.evidence.as_ref().filter(|_| bytes < MOST_PICTURE_BYTES)
            {
                let pictures = [
                    evidence.expected.as_ref(),
                    Some(&evidence.actual),
                    evidence.difference.as_ref(),
                ];
                bytes += pictures.iter().flatten().map(|it| it.len()).sum::<usize>();
                let ([expected, actual, difference], region) =
                    (pictures.map(|it| it.map(|it| STANDARD.encode(it))), evidence.region);
                let percent = |place: f64, start: i32, length: usize| {
                    100.0 * (place - f64::from(start)) / length as f64
                };
                let mark = failure.at.map(|it| it.centre()).map(|it| {
                    [
                        percent(it.x, region.left, region.width()),
                        percent(it.y, region.top, region.height()),
                    ]
                });
                entry["pictures"] = json!({"expected": expected, "actual": actual, "difference": difference, "size": [region.width(), region.height()], "mark": mark});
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

fn entry(scene: &SceneReport, outcome: &Outcome) -> Value {
    let failure = |it: &Failure| {
        json!({
            "expected": it.expected, "actual": it.actual, "at": it.at.map(|it| [it.x, it.y]),
            "area": it.area.map(|it| json!([it.left, it.top, it.width(), it.height()])), "step": it.step,
            "stage": it.stage.map(|it| it.name()), "would_pass": it.would_pass, "details": it.details,
        })
    };
    json!({
        "file": scene.path.to_string_lossy(), "line": outcome.line, "name": outcome.title, "note": outcome.note,
        "strategy": outcome.setup.as_ref().map(ToString::to_string), "status": outcome.verdict.word(),
        "message": outcome.verdict.complaint(), "failure": outcome.verdict.failure().map(failure), "seconds": outcome.time.as_secs_f64(),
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
    let (mut case, file) =
        (TestCase::new(&outcome.title, status), scene.path.display().to_string());
    case.set_classname(&file).set_time(outcome.time);
    case.extra.insert("file".into(), file.into());
    case.extra.extend(outcome.line.map(|line| ("line".into(), line.to_string().into())));
    case
}
