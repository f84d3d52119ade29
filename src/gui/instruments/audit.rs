//! Audits the scene as it is edited, and leads to each finding.

use egui::{Button, Color32, Response, RichText, Sides, Ui};

use super::instrument::Instrument;
use crate::{
    Scene,
    analysis::{Finding, FindingKind},
    geom::Point,
    gui::{
        gizmos::{MOST_HANDLES, Pen, SHADE},
        jobs::{Host, JobRunner},
        theme,
        widgets::{self, hint},
        workspace::Workspace,
    },
};

const HINT: &str = "Lists hairline leaks, buried lights and places where the player sticks.";

struct AuditTab {
    runner: JobRunner<(Scene, u64), Vec<Finding>>,
    /// The place of the finding that was last clicked.
    chosen: Option<Point>,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    let runner = JobRunner::in_lab(host, |lab, _, (scene, tick)| lab.audit(&scene, tick));
    Box::new(AuditTab { runner, chosen: None })
}

fn ink(slip: FindingKind) -> Color32 {
    if slip == FindingKind::Leak { theme::BAD } else { theme::ACCENT }
}

impl Instrument for AuditTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Self { runner, chosen } = self;
        // While time runs the audit keeps to one tick, or no audit would ever finish.
        let known = runner.input().map_or(0, |&(_, tick)| tick);
        let tick = if workspace.timeline.playing { known } else { workspace.timeline.tick };
        let job = (workspace.scene().clone(), tick);
        runner.receive();
        runner.follow(job.clone());
        ui.horizontal(|ui| {
            if let Some(findings) = runner.output() {
                let color = if findings.is_empty() { theme::GOOD } else { theme::TEXT };
                ui.colored_label(color, Finding::tally(findings));
            }
            runner.show_status(ui);
            FindingKind::skipped_searches(&job.0).for_each(|it| widgets::remark(ui, it));
        });
        let Some((asked, findings)) = runner.latest.as_ref().filter(|it| !it.1.is_empty()) else {
            return hint(ui, HINT);
        };
        let mut fix = None;
        widgets::long_list(ui, findings.len(), |ui, index| {
            let finding = &findings[index];
            let line = |ui: &mut Ui| finding_line(ui, finding, *chosen == Some(finding.at));
            // A fix is for the scene that was audited, and no other.
            let button = |ui: &mut Ui| {
                let fix = finding.fix.as_ref()?;
                ui.add_enabled(*asked == job, Button::new(fix.title())).clicked().then_some(fix)
            };
            let (line, wanted) = Sides::new().shrink_left().show(ui, line, button);
            fix = fix.take().or(wanted.cloned());
            if line.clicked() {
                *chosen = Some(finding.at);
                workspace.camera.look_closely_at(finding.at);
            }
        });
        if let Some(fix) = fix {
            workspace.act("fix a finding", |scene, _| fix.apply(scene));
        }
    }

    /// Draws a ring on each finding, and its line. The chosen one is bolder.
    fn draw(&self, pen: Pen, _: &Workspace) {
        for finding in self.runner.output().into_iter().flatten().take(MOST_HANDLES) {
            let (color, width) =
                (ink(finding.slip), if self.chosen == Some(finding.at) { 2.0 } else { 1.0 });
            finding.line.inspect(|&it| pen.shaded_line(it, (width, color), (width + 1.5, SHADE)));
            pen.ring(finding.at, 8.0 * width, color);
        }
    }
}

fn finding_line(ui: &mut Ui, finding: &Finding, is_chosen: bool) -> Response {
    let kind = RichText::new(widgets::capitalised(finding.slip.word())).color(ink(finding.slip));
    widgets::list_line(ui, is_chosen, (kind, finding.sentences()))
        .accessible_name(&*finding.message)
}
