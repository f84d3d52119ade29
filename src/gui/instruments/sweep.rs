//! Error against time, as settings vary.

use std::collections::BTreeSet;

use egui::{
    Label, PopupAnchor, PopupCloseBehavior, Pos2, Response, ScrollArea, Tooltip, Ui,
    containers::menu::{MenuButton, MenuConfig},
};

use super::{
    instrument::{Instrument, LabInput, Measured, Measurement, export_controls, start_button},
    plot,
};
use crate::{
    analysis::{Lab, Setup, Trial, Variation},
    gui::{
        files::bundle::{ExportBundle, scope_arguments},
        jobs::{Host, JobRunner},
        theme,
        widgets::hint,
        workspace::Workspace,
    },
    report::{self, Chart, Report, figure},
    strategy::Strategies,
};

const HINT: &str = "Tries each setting at several values, and plots error against time.";
/// Points of the screen within which the pointer picks a trial.
const REACH: f32 = 12.0;
const FIRST_VARIED: [&str; 2] = ["penumbra-blur.width", "ray-polygon.rays"];

type SweepJob = (LabInput, BTreeSet<String>);
type Trials = (Vec<Trial>, Chart);

struct SweepTab {
    runner: JobRunner<SweepJob, Measurement<Trials>>,
    /// The settings to vary, each as a [`Variation`] is written.
    varied: BTreeSet<String>,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    let varied = FIRST_VARIED.map(String::from).into();
    Box::new(SweepTab { runner: JobRunner::in_lab(host, measure), varied })
}

fn measure(lab: &mut Lab, strategies: &Strategies, job: SweepJob) -> Measured<Trials> {
    let (LabInput { scene, plan }, varied) = job;
    let mut variations = Variation::all(strategies);
    variations.retain(|it| varied.contains(&it.to_string()));
    let truth = lab.truth(&scene, plan)?;
    let trials = lab.sweep(&truth, &variations)?;
    let chart = Chart::of_sweep(&trials, strategies).scored_on(&truth);
    let varying = variations.iter().map(|it| format!("--vary {it} "));
    let command = ("sweep", varying.chain([scope_arguments(truth.plan())]).collect());
    let export =
        ExportBundle::with_chart(command, scene, Report::of_sweep(&truth, &trials), chart.clone());
    Ok(Measurement { data: (trials, chart), export })
}

impl Instrument for SweepTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        self.runner.receive();
        let is_stale = self.runner.input().is_some_and(|(input, _)| input.is_stale(workspace));
        let start = ui.horizontal(|ui| {
            choose_settings(ui, &mut self.varied, &workspace.host.strategies);
            start_button(ui, "Sweep them", &mut self.runner, is_stale)
        });
        if start.inner {
            self.runner.start((LabInput::in_view(workspace), self.varied.clone()));
        }
        let current = workspace.setup();
        let Some((trials, chart)) = self.runner.output().map(|it| &it.data) else {
            return hint(ui, HINT);
        };
        let plotted = plot::show(ui, chart, &mut workspace.hidden_series, "");
        let hidden = &workspace.hidden_series;
        let is_shown =
            |it: &&Trial| !hidden.contains(&report::title_of(&Setup::new(it.setup.strategy)));
        let dot = |trial| (trial, plotted.on_screen(chart.place_of(trial)));
        let dots: Vec<_> = trials.iter().filter(is_shown).map(dot).collect();
        for &(_, at) in dots.iter().filter(|(trial, _)| Some(&trial.setup) == current.as_ref()) {
            ui.painter().circle_stroke(at, 7.0, (1.5, theme::TEXT));
        }
        if let Some(setup) = pick(ui, &plotted.response, &dots) {
            workspace.adopt(&setup);
        }
    }

    fn controls(&self, workspace: &mut Workspace, ui: &mut Ui) {
        export_controls(workspace, ui, self.runner.output(), true);
    }
}

fn choose_settings(ui: &mut Ui, varied: &mut BTreeSet<String>, strategies: &Strategies) {
    let title =
        format!("Vary {} setting{}", varied.len(), if varied.len() == 1 { "" } else { "s" });
    let menu = MenuButton::new(title)
        .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
    menu.ui(ui, |ui| {
        ScrollArea::vertical().max_height(440.0).show(ui, |ui| {
            for variation in Variation::all(strategies) {
                let (name, only_one) = (variation.to_string(), varied.len() == 1);
                let mut on = varied.contains(&name);
                let check = ui.add_enabled(!(on && only_one), egui::Checkbox::new(&mut on, &name));
                if check.on_hover_text(variation.setting.help).changed() {
                    _ = varied.remove(&name) || varied.insert(name);
                }
            }
        });
    });
}

/// Describes the one of `dots` that the pointer is at on `plot`, and gives its setup at a click.
fn pick(ui: &Ui, plot: &Response, dots: &[(&Trial, Pos2)]) -> Option<Setup> {
    let pointer = plot.hover_pos()?;
    let near = dots.iter().filter(|(_, at)| at.distance(pointer) < REACH);
    let &(trial, at) =
        near.min_by(|a, b| a.1.distance(pointer).total_cmp(&b.1.distance(pointer)))?;
    ui.painter().circle_stroke(at, 6.0, (1.5, theme::ACCENT));
    let title = report::title_of(&trial.setup);
    let (rmse, time) = (figure(trial.errors.rmse), figure(trial.cost.visibility_ms));
    let tip = Label::new(format!("{title}\nRMSE {rmse} in {time} ms\nClick to use it"));
    Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), plot.id, PopupAnchor::Pointer)
        .gap(12.0)
        .show(|ui| ui.add(tip.extend()));
    plot.clicked().then(|| trial.setup.clone())
}
