//! Audits the scene as it is edited, and leads to each finding.

use egui::{Button, Color32, RichText, ScrollArea, Sides, Ui, vec2};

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
        let known = worker.latest.as_ref().map_or(0, |it| it.0.1);
        let question = (
            self.document.scene().clone(),
            if self.timeline.playing { known } else { self.timeline.tick },
        );
        worker.receive();
        worker.follow(&self.host, question.clone());
        ui.horizontal(|ui| {
            worker.answer().inspect(|it| {
                _ = ui.colored_label(
                    if it.is_empty() { theme::GOOD } else { theme::TEXT },
                    Finding::tally(it),
                )
            });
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
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            findings.len(),
            |ui, rows| {
                for finding in &findings[rows] {
                    let entry = |ui: &mut Ui| {
                        let kind = RichText::new(widgets::capitalised(finding.slip.word()))
                            .color(ink(finding.slip));
                        let row = Button::selectable(
                            *chosen == Some(finding.at),
                            (kind, finding.sentences(), egui::Atom::grow()),
                        );
                        ui.add(row.truncate().min_size(vec2(ui.available_width(), 0.0)))
                            .accessible_name(&*finding.message)
                            .clicked()
                    };
                    // A fix is for the scene that was audited, and no other.
                    let button = |ui: &mut Ui| {
                        finding.fix.as_ref().filter(|it| {
                            ui.add_enabled(*asked == question, Button::new(it.title())).clicked()
                        })
                    };
                    let (is_clicked, wanted) = Sides::new().shrink_left().show(ui, entry, button);
                    fix = fix.take().or(wanted.cloned());
                    if is_clicked {
                        *chosen = Some(finding.at);
                        self.canvas.camera.look_closely_at(finding.at);
                    }
                }
            },
        );
        fix.inspect(|fix| self.act("fix a finding", |scene, _| fix.apply(scene)));
    }
}
