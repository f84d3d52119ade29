//! Runs the scene's checks as it is edited, and leads to each failure.

use std::path::PathBuf;

use egui::{Button, Color32, Grid, Label, Panel, RichText, ScrollArea, Ui};

use super::instrument::Instrument;
use crate::{
    Scene,
    analysis::{Lab, LabError},
    check::{Outcome, Runner, Verdict},
    edit::Selection,
    geom::Pixel,
    gui::{
        gizmos::{MOST_HANDLES, Pen},
        jobs::{Host, JobRunner},
        theme::{self, icon},
        widgets::{self, hint},
        workspace::{Action, Workspace},
    },
    scene::{Check, Claim, Id, View},
    strategy::Strategies,
};

const HINT: &str = "Pin a check with the check tool (;), record a walk, or add a golden.";
const LIST_WIDTH: f32 = 290.0;

/// A scene, its file, and a number that changes when a golden does.
type ChecksJob = (Scene, Option<PathBuf>, u32);

struct ChecksTab {
    runner: JobRunner<ChecksJob, Vec<Outcome>>,

    /// The title of the line that was last clicked.
    chosen: String,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    Box::new(ChecksTab { runner: JobRunner::in_lab(host, measure), chosen: String::new() })
}

fn measure(
    lab: &mut Lab,
    strategies: &Strategies,
    (scene, path, _): ChecksJob,
) -> Result<Vec<Outcome>, LabError> {
    let runner = Runner { strategies: strategies.clone(), ..Runner::default() };
    Ok(runner.run(&scene, path.as_deref(), lab.monitor()).outcomes)
}

/// The icon and the colour that stand for a verdict.
fn sign(verdict: &Verdict) -> (&'static str, Color32) {
    match verdict {
        Verdict::Passed | Verdict::Blessed(_) => (icon::PASSED, theme::GOOD),
        Verdict::Failed(_) => (icon::FAILED, theme::BAD),
        Verdict::Error(_) => (icon::WARNING, theme::ACCENT),
    }
}

impl Instrument for ChecksTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Self { runner, chosen } = self;
        runner.receive();
        let path = workspace.document.path().map(Into::into);
        runner.follow((workspace.scene().clone(), path, workspace.goldens_written));
        let outcomes = runner.output().cloned().unwrap_or_default();
        ui.horizontal(|ui| {
            check_buttons(workspace, ui, &outcomes);
            runner.show_status(ui);
        });
        if outcomes.is_empty() {
            return hint(ui, HINT);
        }
        let selected =
            if let Selection::Check(id) = workspace.tools.selection { Some(id) } else { None };
        let rank = |it: &&Outcome| {
            (it.check != selected, it.title != *chosen, it.verdict.message().is_none())
        };
        let shown = outcomes.iter().min_by_key(rank).unwrap_or(&outcomes[0]);
        let column =
            widgets::column(Panel::left("checks"), LIST_WIDTH.min(0.45 * ui.available_width()));
        if let Some(outcome) = column.show(ui, |ui| check_list(ui, &outcomes, shown)).inner {
            workspace.tools.selection = outcome.check.map_or(Selection::None, Selection::Check);
            chosen.clone_from(&outcome.title);
        }
        let indent =
            egui::Frame::NONE.inner_margin(egui::Margin { left: 14, ..Default::default() });
        let area = ScrollArea::vertical().auto_shrink(false);
        indent.show(ui, |ui| area.show(ui, |ui| check_details(workspace, ui, shown)));
    }

    /// Draws a badge on each pinned check, for its worst outcome.
    fn draw(&self, pen: Pen, workspace: &Workspace) {
        let outcomes = self.runner.output().map_or(&[][..], |it| it);
        let (scene, selection) = (workspace.scene(), &workspace.tools.selection);
        for same in outcomes.chunk_by(|a, b| a.check == b.check).take(MOST_HANDLES) {
            let worst = same.iter().find(|it| it.verdict.message().is_some()).unwrap_or(&same[0]);
            let Some((id, check)) = worst.check.and_then(|id| Some((id, scene.checks.get(id)?)))
            else {
                continue;
            };
            let (icon, color) = sign(&worst.verdict);
            let is_selected = matches!(*selection, Selection::Check(it) if it == id);
            let area = worst.verdict.failure().and_then(|it| it.area).filter(|_| is_selected);
            area.inspect(|&it| pen.frame(it, (1.5, theme::BAD)));
            let Some(at) = check.claim.pixel().map(Pixel::centre) else { continue };
            pen.badge(at, icon, color);
            let below = pen.camera.to_screen(at) + egui::vec2(0.0, 11.0);
            let ink = if is_selected { theme::ACCENT } else { theme::TEXT };
            widgets::tag(pen.painter, below, egui::Align2::CENTER_TOP, check.claim.kind(), ink);
        }
    }
}

fn check_buttons(workspace: &mut Workspace, ui: &mut Ui, outcomes: &[Outcome]) {
    ui.menu_button("Add", |ui| new_check_menu(workspace, ui));
    record_button(workspace, ui);

    let (all, failing) =
        (outcomes.len(), outcomes.iter().filter(|it| it.verdict.message().is_some()).count());
    match failing {
        _ if all == 0 => {}
        0 => _ = ui.colored_label(theme::GOOD, format!("{all} of {all} hold")),
        _ => _ = ui.colored_label(theme::BAD, format!("{} of {all} hold", all - failing)),
    }
}

fn new_check_menu(workspace: &mut Workspace, ui: &mut Ui) {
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
    let max = workspace.frame_log.last_count("lit pixels");
    let work = Claim::Work { count: "lit pixels".into(), max, after: None };
    let claims = [
        ("A golden of the picture", golden(View::Final)),
        ("A golden of the lightmap", golden(View::Lightmap)),
        ("A bound on the error", accurate),
        ("A ceiling on the work", work),
    ];
    for (name, claim) in claims {
        if ui.button(name).clicked() {
            add_check(workspace, Check { tick: workspace.timeline.tick, ..Check::new(claim) });
        }
    }
}

fn record_button(workspace: &mut Workspace, ui: &mut Ui) {
    let is_recording = workspace.walker.is_recording();
    let name = if is_recording { "Finish the walk" } else { "Record a walk" };
    let button = Button::new((icon::RECORD, name)).selected(is_recording);
    let help = "Starts the player afresh, and makes a check of where the arrow keys take it";
    let button = ui.add_enabled(workspace.walker.position().is_some(), button);
    let response = button.accessible_name(name).on_hover_text(help);
    let response = response.on_disabled_hover_text("Place a player first (P)");
    if !response.clicked() {
        return;
    }
    if !is_recording {
        workspace.walker.record(workspace.document.scene(), workspace.timeline.tick);
    } else if let Some(check) = workspace.walker.finish_recording() {
        add_check(workspace, check);
    }
}

fn add_check(workspace: &mut Workspace, check: Check) {
    workspace.act("add a check", |scene, tools| {
        tools.selection = Selection::Check(scene.checks.push(check))
    });
}

/// Lists `outcomes`, and gives any that is clicked.
fn check_list<'a>(ui: &mut Ui, outcomes: &'a [Outcome], shown: &Outcome) -> Option<&'a Outcome> {
    let mut clicked = None;
    widgets::long_list(ui, outcomes.len(), |ui, index| {
        let outcome = &outcomes[index];
        let (icon, color) = sign(&outcome.verdict);
        let contents = (RichText::new(icon).color(color), &outcome.title);
        let line = widgets::list_line(ui, std::ptr::eq(outcome, shown), contents);
        let name = format!("{}: {}", outcome.title, outcome.verdict.word());
        clicked = line.accessible_name(name).clicked().then_some(outcome).or(clicked);
    });
    clicked
}

fn check_details(workspace: &mut Workspace, ui: &mut Ui, outcome: &Outcome) {
    let (failure, complaint) = (outcome.verdict.failure(), outcome.verdict.message());
    ui.horizontal(|ui| {
        let evidence = failure.and_then(|it| it.evidence.as_ref()).filter(|it| it.golden.is_some());
        let help = "Accept or reject the new golden, side by side";
        if let Some(evidence) = evidence
            && ui.add(Button::new("Review…").selected(true)).on_hover_text(help).clicked()
        {
            workspace.request(Action::ReviewGolden(outcome.title.clone(), evidence.clone()));
        }
        let help = "Goes to the failure's tick, strategy, and pixel or step";
        if let Some(id) = outcome.check.filter(|_| failure.is_some_and(|it| it.at.is_some()))
            && ui.button("Go to it").on_hover_text(help).clicked()
        {
            open_failure(workspace, id, outcome);
        }
        ui.add(Label::new(theme::title(&outcome.title)).truncate());
    });
    let verdict = complaint.map_or("The check holds.".into(), widgets::capitalised);
    ui.colored_label(sign(&outcome.verdict).1, verdict);
    facts(ui, outcome);
}

fn open_failure(workspace: &mut Workspace, id: Id, outcome: &Outcome) {
    let (Some(check), Some(failure)) =
        (workspace.scene().checks.get(id).cloned(), outcome.verdict.failure())
    else {
        return;
    };
    outcome.setup.iter().for_each(|setup| workspace.adopt(setup));
    workspace.timeline.go_to(check.tick);
    if let (Claim::Walk { moves, .. }, Some(step)) = (&check.claim, failure.step) {
        workspace.timeline.go_to(check.tick.saturating_add(step as u64));
        let Workspace { walker, document, masks, .. } = workspace;
        walker.replay(document.scene(), masks, check.tick, moves.steps().take(step));
        workspace.walker.position().inspect(|at| workspace.camera.look_closely_at(at.centre()));
    } else if let Some(pixel) = failure.at {
        workspace.jump_to(pixel);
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
