//! Runs the scene's checks as it is edited, and leads to each failure.

use std::path::PathBuf;

use egui::{Button, Color32, Grid, Label, Panel, RichText, ScrollArea, Ui};

use super::hint;
use crate::{
    Scene,
    analysis::{Lab, LabError},
    check::{Outcome, Runner, Verdict},
    edit::Selection,
    gui::{
        Editor,
        dialogs::Dialog,
        review::Review,
        theme::{self, icon},
        widgets,
        worker::Worker,
    },
    scene::{Check, Claim, Id, View},
    strategy::Strategies,
};

const LIST_WIDTH: f32 = 290.0;

/// A scene, its file, and a number that changes when a golden does.
type Question = (Scene, Option<PathBuf>, u32);

pub struct Checks {
    worker: Worker<Question, Vec<Outcome>>,
    pub revision: u32,
    /// The title of the line that was last clicked.
    chosen: String,
}

impl Default for Checks {
    fn default() -> Self {
        Self { worker: Worker::new(measure), revision: 0, chosen: String::new() }
    }
}

impl Checks {
    pub fn outcomes(&self) -> &[Outcome] {
        self.worker.answer().map_or(&[], |it| it)
    }
}

fn measure(
    lab: &mut Lab,
    strategies: &Strategies,
    (scene, path, _): Question,
    tell: &dyn Fn(Vec<Outcome>),
) -> Result<(), LabError> {
    let runner = Runner { strategies: strategies.clone(), ..Runner::default() };
    tell(runner.run(&scene, path.as_deref(), lab.monitor()).outcomes);
    Ok(())
}

/// The icon and the colour that stand for a verdict.
pub fn sign(verdict: &Verdict) -> (&'static str, Color32) {
    match verdict {
        Verdict::Passed | Verdict::Blessed(_) => (icon::PASSED, theme::GOOD),
        Verdict::Failed(_) => (icon::FAILED, theme::BAD),
        Verdict::Error(_) => (icon::WARNING, theme::ACCENT),
    }
}

impl Editor {
    pub(super) fn checks(&mut self, ui: &mut Ui) {
        let Checks { worker, revision, .. } = &mut self.instruments.checks;
        worker.receive();
        worker.follow(
            &self.host,
            (self.document.scene().clone(), self.document.path().map(Into::into), *revision),
        );
        ui.horizontal(|ui| self.check_buttons(ui));
        let outcomes = self.instruments.checks.outcomes().to_vec();
        if outcomes.is_empty() {
            return hint(
                ui,
                "Pin a check with the check tool (;), record a walk, or add a golden.",
            );
        }
        let selected = if let Selection::Check(id) = self.kit.selection { Some(id) } else { None };
        let rank = |it: &&Outcome| {
            (
                it.check != selected,
                it.title != self.instruments.checks.chosen,
                it.verdict.complaint().is_none(),
            )
        };
        let shown = outcomes.iter().min_by_key(rank).unwrap_or(&outcomes[0]);
        widgets::column(Panel::left("checks"), LIST_WIDTH.min(0.45 * ui.available_width()))
            .show(ui, |ui| self.check_list(ui, &outcomes, shown));
        let indent =
            egui::Frame::NONE.inner_margin(egui::Margin { left: 14, ..Default::default() });
        let area = ScrollArea::vertical().auto_shrink(false);
        indent.show(ui, |ui| area.show(ui, |ui| self.check_details(ui, shown)));
    }

    fn check_buttons(&mut self, ui: &mut Ui) {
        ui.menu_button("Add", |ui| self.new_check_menu(ui));
        self.record_button(ui);
        let outcomes = self.instruments.checks.outcomes();
        let (all, failing) =
            (outcomes.len(), outcomes.iter().filter(|it| it.verdict.complaint().is_some()).count());
        match failing {
            _ if all == 0 => {}
            0 => _ = ui.colored_label(theme::GOOD, format!("{all} of {all} hold")),
            _ => _ = ui.colored_label(theme::BAD, format!("{} of {all} hold", all - failing)),
        }
        self.instruments.checks.worker.progress(ui);
    }

    fn new_check_menu(&mut self, ui: &mut Ui) {
        let golden = |view| Claim::Golden { view, region: None, tolerance: 0 };
        let accurate = Claim::Accurate {
            image: None,
            light: None,
            encoding: None,
            rmse: Some(0.01),
            worst: None,
            leak: None,
            false_shadow: None,
            samples: None,
        };
        let work = Claim::Work {
            count: "lit pixels".into(),
            max: self.timings.last_count("lit pixels"),
            after: None,
        };
        let claims = [
            ("A golden of the picture", golden(View::Final)),
            ("A golden of the lightmap", golden(View::Lightmap)),
            ("A bound on the error", accurate),
            ("A ceiling on the work", work),
        ];
        for (name, claim) in claims {
            if ui.button(name).clicked() {
                self.add_check(Check { tick: self.timeline.tick, ..Check::new(claim) });
            }
        }
    }

    fn record_button(&mut self, ui: &mut Ui) {
        let is_recording = self.walker.is_recording();
        let name = if is_recording { "Finish the walk" } else { "Record a walk" };
        let button = Button::new((icon::RECORD, name)).selected(is_recording);
        let help = "Starts the player afresh, and makes a check of where the arrow keys take it";
        let response = ui
            .add_enabled(self.walker.position().is_some(), button)
            .accessible_name(name)
            .on_hover_text(help)
            .on_disabled_hover_text("Place a player first (P)");
        if !response.clicked() {
            return;
        }
        if !is_recording {
            self.walker.record(self.document.scene(), self.timeline.tick);
        } else if let Some(check) = self.walker.finish_recording() {
            self.add_check(check);
        }
    }

    fn add_check(&mut self, check: Check) {
        self.act("add a check", |scene, kit| {
            kit.selection = Selection::Check(scene.checks.push(check))
        });
    }

    fn check_list(&mut self, ui: &mut Ui, outcomes: &[Outcome], shown: &Outcome) {
        widgets::long_list(ui, outcomes.len(), |ui, index| {
            let outcome = &outcomes[index];
            let (icon, color) = sign(&outcome.verdict);
            let contents = (RichText::new(icon).color(color), &outcome.title);
            let line = widgets::list_line(ui, std::ptr::eq(outcome, shown), contents);
            let name = format!("{}: {}", outcome.title, outcome.verdict.word());
            if line.accessible_name(name).clicked() {
                self.kit.selection = outcome.check.map_or(Selection::None, Selection::Check);
                self.instruments.checks.chosen.clone_from(&outcome.title);
            }
        });
    }

    fn check_details(&mut self, ui: &mut Ui, outcome: &Outcome) {
        let (failure, complaint) = (outcome.verdict.failure(), outcome.verdict.complaint());
        ui.horizontal(|ui| {
            if let Some(evidence) =
                failure.and_then(|it| it.evidence.as_ref()).filter(|it| it.golden.is_some())
                && ui
                    .add(Button::new("Review…").selected(true))
                    .on_hover_text("Accept or reject the new golden, side by side")
                    .clicked()
            {
                self.dialog = Some(Dialog::Review(Review::new(ui, &outcome.title, evidence)));
            }
            if let Some(id) = outcome.check.filter(|_| failure.is_some_and(|it| it.at.is_some()))
                && ui
                    .button("Go to it")
                    .on_hover_text("Goes to its tick, its strategy, and its pixel or step")
                    .clicked()
            {
                self.open_failure(id, outcome);
            }
            ui.add(Label::new(theme::title(&outcome.title)).truncate());
        });
        ui.colored_label(
            sign(&outcome.verdict).1,
            complaint.map_or("It holds.".into(), widgets::capitalised),
        );
        facts(ui, outcome);
    }

    fn open_failure(&mut self, id: Id, outcome: &Outcome) {
        let (Some(check), Some(failure)) =
            (self.document.scene().checks.get(id).cloned(), outcome.verdict.failure())
        else {
            return;
        };
        outcome.setup.iter().for_each(|setup| self.adopt(setup));
        self.timeline.go_to(check.tick);
        if let (Claim::Walk { moves, .. }, Some(step)) = (&check.claim, failure.step) {
            self.timeline.go_to(check.tick.saturating_add(step as u64));
            self.walker.replay(
                self.document.scene(),
                &self.masks,
                check.tick,
                moves.steps().take(step),
            );
            self.walker.position().inspect(|at| self.canvas.camera.look_closely_at(at.centre()));
        } else if let Some(pixel) = failure.at {
            self.jump_to(pixel);
        }
    }
}

/// What is known of a failure, and the check's note.
fn facts(ui: &mut Ui, outcome: &Outcome) {
    let note = (!outcome.note.is_empty()).then(|| ("note", outcome.note.clone()));
    let facts = outcome.verdict.failure().into_iter().flat_map(|it| it.facts()).chain(note);
    ui.spacing_mut().interact_size.y = 15.0;
    Grid::new("facts").num_columns(2).spacing([10.0, 2.0]).show(ui, |ui| {
        for (label, fact) in facts {
            let label = Label::new(RichText::new(widgets::capitalised(label)).small().weak());
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| ui.add(label.extend()));
            ui.add(Label::new(RichText::new(fact).small()).wrap());
            ui.end_row();
        }
    });
}
