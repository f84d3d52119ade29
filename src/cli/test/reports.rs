//! A run as JSON, as JUnit XML and as a page.

use anyhow::Result;
use base64::{Engine as _, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::run::{Pruning, Run};
use crate::{
    check::{Evidence, Failure, Outcome, SceneReport, Verdict, path_text},
    convert::Element,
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

    pub fn junit(&self) -> Vec<u8> {
        let scenes = self.scenes.iter().filter(|it| !it.outcomes.is_empty());
        let suites = scenes.map(|scene| {
            let cases = scene.outcomes.iter().map(|it| test_case(scene, it));
            counted("testsuite", &path_text(&scene.path), cases)
        });
        let no_check = self.is_empty().then(|| {
            let case = Element::new("testcase").with("name", "some check is run");
            let failure = Element::new("failure").with("message", self.summary());
            counted("testsuite", "rushlight", [case.with_children([failure])])
        });
        let all = counted("testsuites", "rushlight", suites.chain(no_check));
        all.with("time", format!("{:.3}", self.time.as_secs_f64())).to_bytes()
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
        let (template, page) = (include_str!("report.html"), minijinja::value::Serde(&page));
        Ok(minijinja::Environment::new().render_named_str("report.html", template, page)?)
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
        "message": outcome.verdict.message(),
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

/// A JUnit suite, or the list of suites, with the totals of its `children`.
fn counted(tag: &str, name: &str, children: impl IntoIterator<Item = Element>) -> Element {
    fn count(element: &Element, tag: &str) -> usize {
        element.children.iter().map(|it| usize::from(it.name == tag) + count(it, tag)).sum()
    }
    let suite = Element::new(tag).with("name", name).with_children(children);
    let [tests, errors, failures] = ["testcase", "error", "failure"].map(|it| count(&suite, it));
    suite.with("tests", tests).with("skipped", 0).with("errors", errors).with("failures", failures)
}

fn test_case(scene: &SceneReport, outcome: &Outcome) -> Element {
    let (file, time) = (path_text(&scene.path), format!("{:.3}", outcome.time.as_secs_f64()));
    let case = Element::new("testcase").with("name", &outcome.title).with("classname", &file);
    let mut case = case.with("time", time).with("file", file);
    outcome.line.inspect(|line| case.set("line", line));
    let tag = if matches!(outcome.verdict, Verdict::Error(_)) { "error" } else { "failure" };
    let fault = outcome.verdict.message().zip(outcome.description(&scene.path));
    case.with_children(fault.map(|it| Element::new(tag).with("message", it.0).with_text(&it.1)))
}
