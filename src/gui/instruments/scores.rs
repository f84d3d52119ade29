//! The scoreboard.

use egui::{Align, Button, Grid, Layout, RichText, ScrollArea, Ui};

use super::instrument::{
    Instrument, LabInput, Measured, Measurement, export_controls, start_button,
};
use crate::{
    analysis::{Lab, Score, Setup},
    gui::{
        files::bundle::{ExportBundle, scope_arguments},
        jobs::{Host, JobRunner},
        storage, theme,
        widgets::{self, hint},
        workspace::Workspace,
    },
    report::{self, Report, Sheet, figure},
    strategy::Strategies,
};

/// A column's title, its tooltip, and its figure. Less is better in each.
type Measure = (&'static str, &'static str, fn(&Score) -> f64);

const WORST: &str = "Worst";
const COLUMNS: [Measure; 7] = [
    ("RMSE", "The root mean square difference from the reference, in linear light", |it| {
        it.errors.rmse
    }),
    (WORST, "The largest difference. Click one to see that pixel", |it| it.errors.worst),
    ("Leak %", "Light where the truth has none, as a share of all true light", |it| {
        100.0 * it.errors.leak
    }),
    ("False shadow %", "True light that is left in the dark, as a share of all of it", |it| {
        100.0 * it.errors.false_shadow
    }),
    ("Shimmer", "How unevenly pixels change as the lights move in 1/8 px steps", |it| it.shimmer),
    ("Visibility ms", "The strategy's own time, on the CPU", |it| it.cost.visibility_ms),
    ("Frame ms", "With the shading that all strategies share, on the CPU", |it| it.cost.frame_ms),
];

struct ScoresTab {
    runner: JobRunner<LabInput, Measurement<Vec<Score>>>,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    Box::new(ScoresTab { runner: JobRunner::in_lab(host, measure) })
}

fn measure(lab: &mut Lab, strategies: &Strategies, job: LabInput) -> Measured<Vec<Score>> {
    let LabInput { scene, plan } = job;
    let truth = lab.truth(&scene, plan)?;
    let data = lab.scores(&truth, &Setup::contenders(&scene, strategies))?;
    let command = ("compare", scope_arguments(truth.plan()));
    let report = Report::of_scores(&truth, &data);
    let scores = data.clone();
    let export = ExportBundle::new(command, scene.clone(), report, move |lab, path| {
        Ok(storage::write_picture(&Sheet::of_scores(lab, &scene, plan, &scores)?.draw(), path)?)
    });
    Ok(Measurement { data, export })
}

impl Instrument for ScoresTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        self.runner.receive();
        let is_stale = self.runner.input().is_some_and(|input| input.is_stale(workspace));
        let runner = &mut self.runner;
        if ui.horizontal(|ui| start_button(ui, "Score them all", runner, is_stale)).inner {
            self.runner.start(LabInput::in_view(workspace));
        }
        let Some(scores) = self.runner.output().map(|it| &it.data) else {
            return hint(ui, "Scores every strategy against the reference, on what is in view.");
        };
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) =
            (18.0, egui::vec2(4.0, 1.0));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("scores").spacing([14.0, 2.0]).min_col_width(10.0).show(ui, |ui| {
                widgets::remark(ui, " Strategy");
                for (title, help, _) in COLUMNS {
                    cell(ui, |ui| ui.label(RichText::new(title).small().weak()))
                        .on_hover_text(help);
                }
                widgets::remark(ui, "Work");
                ui.end_row();
                scores.iter().for_each(|score| score_row(workspace, ui, score, scores));
            });
        });
    }

    fn controls(&self, workspace: &mut Workspace, ui: &mut Ui) {
        export_controls(workspace, ui, self.runner.output(), true);
    }
}

fn score_row(workspace: &mut Workspace, ui: &mut Ui, score: &Score, all: &[Score]) {
    let title = report::title_of(&score.setup);
    let is_current = workspace.setup().as_ref() == Some(&score.setup);
    let name = ui.add(Button::selectable(is_current, RichText::new(&title).small()));
    let name = name.accessible_name(format!("Use {title}"));
    let mut chosen = name.on_hover_text("Use this strategy").clicked();
    for (column, _, value) in COLUMNS {
        let is_best = all.iter().all(|other| value(score) <= value(other));
        let color = if is_best { theme::GOOD } else { theme::TEXT };
        let text = RichText::new(figure(value(score))).small().color(color);
        let Some(pixel) = score.errors.worst_at.filter(|_| column == WORST) else {
            cell(ui, |ui| ui.label(text));
            continue;
        };
        let link = cell(ui, |ui| ui.link(text.underline()));
        if link.accessible_name(format!("Worst of {title}")).clicked() {
            chosen = true;
            workspace.jump_to(pixel);
        }
    }
    let work = report::work(&score.cost);
    ui.scope(|ui| {
        ui.set_width((ui.clip_rect().right() - ui.cursor().left() - 8.0).max(60.0));
        widgets::short_remark(ui, &work);
    });
    ui.end_row();
    if chosen {
        workspace.adopt(&score.setup);
    }
}

/// A figure, at the right of its column.
fn cell(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> egui::Response) -> egui::Response {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}
