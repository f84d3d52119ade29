//! Audits the scene as it is edited, and leads to each finding.

use egui::{Button, Color32, Response, RichText, Sides, Ui};

use super::hint;
use crate::{
    Scene,
    analysis::{Finding, Lab, LabError, Slip},
    geom::Point,
    gui::{Editor, theme, widgets, worker::Worker},
    strategy::Strategies,
};

pub struct Audit {
    worker: Worker<(Scene, u64), Vec<Finding>>,
    /// The place of the finding that was last clicked.
    pub chosen: Option<Point>,
}

impl Default for Audit {
    fn default() -> Self {
        Self { worker: Worker::new(measure), chosen: None }
    }
}

impl Audit {
    pub fn findings(&self) -> &[Finding] {
        self.worker.answer().map_or(&[], |it| it)
    }
}

fn measure(
    lab: &mut Lab,
    _: &Strategies,
    (scene, tick): (Scene, u64),
    tell: &dyn Fn(Vec<Finding>),
) -> Result<(), LabError> {
    lab.audit(&scene, tick).map(tell)
}

pub fn ink(slip: Slip) -> Color32 {
    if slip == Slip::Leak { theme::BAD } else { theme::ACCENT }
}

impl Editor {
    pub(super) fn audit(&mut self, ui: &mut Ui) {
        let Audit { worker, chosen } = &mut self.instruments.audit;
        // While time runs it keeps to one tick, or no audit would ever finish.
        let known = worker.answered().map_or(0, |&(_, tick)| tick);
        let tick = if self.timeline.playing { known } else { self.timeline.tick };
        let question = (self.document.scene().clone(), tick);
        worker.receive();
        worker.follow(&self.host, question.clone());
        ui.horizontal(|ui| {
            if let Some(findings) = worker.answer() {
                let color = if findings.is_empty() { theme::GOOD } else { theme::TEXT };
                ui.colored_label(color, Finding::tally(findings));
            }
            worker.progress(ui);
            Slip::unsought(&question.0).for_each(|it| widgets::remark(ui, it));
        });
        let Some((asked, findings)) = worker.latest.as_ref().filter(|it| !it.1.is_empty()) else {
            return hint(
                ui,
                "Hairline leaks, buried lights and places where the player sticks are listed here.",
            );
        };
        let mut fix = None;
        widgets::long_list(ui, findings.len(), |ui, index| {
            let finding = &findings[index];
            let line = |ui: &mut Ui| finding_line(ui, finding, *chosen == Some(finding.at));
            // A fix is for the scene that was audited, and no other.
            let button = |ui: &mut Ui| {
                let fix = finding.fix.as_ref()?;
                ui.add_enabled(*asked == question, Button::new(fix.title()))
                    .clicked()
                    .then_some(fix)
            };
            let (line, wanted) = Sides::new().shrink_left().show(ui, line, button);
            fix = fix.take().or(wanted.cloned());
            if line.clicked() {
                *chosen = Some(finding.at);
                self.canvas.camera.look_closely_at(finding.at);
            }
        });
        if let Some(fix) = fix {
            self.act("fix a finding", |scene, _| fix.apply(scene));
        }
    }
}

fn finding_line(ui: &mut Ui, finding: &Finding, is_chosen: bool) -> Response {
    let kind = RichText::new(widgets::capitalised(finding.slip.word())).color(ink(finding.slip));
    widgets::list_line(ui, is_chosen, (kind, finding.sentences()))
        .accessible_name(&*finding.message)
}
