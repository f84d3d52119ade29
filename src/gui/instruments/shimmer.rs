//! Runs a light along the probe's line, and plots how much each strategy flickers.

use egui::Ui;

use super::{
    instrument::{Instrument, LabInput, Measured, Measurement, draw_probe_line, export_controls},
    plot,
};
use crate::{
    analysis::{Lab, PathShimmer, Setup},
    geom::{Pixel, Point},
    gui::{
        files::bundle::ExportBundle,
        gizmos::Pen,
        jobs::{Host, JobRunner},
        theme::icon,
        widgets::{self, hint},
        workspace::Workspace,
    },
    report::{Chart, Report},
    scene::Light,
    strategy::Strategies,
};

const HINT: &str = "Drag a path with the probe (C), for the selected or nearest light to follow.";
/// The speed of the light in pixels a second, which is 1/8 px for each frame at 60 Hz.
const SPEED: f64 = 7.5;

type ShimmerJob = (LabInput, Light, [Point; 2]);
type Flicker = (PathShimmer, Chart);

struct ShimmerTab {
    runner: JobRunner<ShimmerJob, Measurement<Flicker>>,
    /// How far the light has run, while it is running.
    distance: Option<f64>,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    Box::new(ShimmerTab { runner: JobRunner::in_lab(host, measure), distance: None })
}

fn measure(lab: &mut Lab, strategies: &Strategies, job: ShimmerJob) -> Measured<Flicker> {
    let (LabInput { mut scene, plan }, light, ends) = job;
    let journey = lab.path_shimmer(
        &scene,
        (&light, plan.tick),
        ends,
        &Setup::contenders(&scene, strategies),
    )?;
    let (chart, [from, to]) = (Chart::of_path_shimmer(&journey, strategies), ends);
    let ends = format!("{},{} {},{}", from.x, from.y, to.x, to.y);
    let command = ("shimmer", format!("{ends} --light 0 --tick {}", plan.tick));
    (scene.lights, scene.player) =
        ([Light { at: from, route: None, ..light }].into_iter().collect(), None);
    let export =
        ExportBundle::with_chart(command, scene, Report::of_path_shimmer(&journey), chart.clone());
    Ok(Measurement { data: (journey, chart), export })
}

impl Instrument for ShimmerTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let ends = workspace.tools.probe.line.map(|ends| ends.map(Pixel::centre));
        let scene = workspace.measured_scene();
        let Some((ends, (rank, light, _))) =
            ends.and_then(|ends| Some((ends, workspace.light_near(&scene, ends[0])?)))
        else {
            return hint(ui, HINT);
        };
        let (name, current) = (light.title(), workspace.setup_title());
        let job = (LabInput::whole(workspace, scene.with_default_strategy()), light.clone(), ends);
        let Self { runner, distance } = self;
        runner.receive();
        // The measurement takes too long to keep up with a drag, or with the clock.
        let is_first = runner.latest.is_none() && !runner.is_busy();
        if !workspace.is_dragging() && (!workspace.timeline.playing || is_first) {
            runner.follow(job);
        }
        ui.horizontal(|ui| {
            run_button(ui, distance);
            let about = "alone, in steps of 1/8 px. Point at the plot to move it there.";
            widgets::remark(ui, &format!("{name}, {about}"));
            runner.show_status(ui);
        });
        let Some(Measurement { data: (journey, chart), .. }) = runner.output() else { return };
        let plotted = plot::show(ui, chart, &mut workspace.hidden_series, &current);
        if let Some(distance) = distance {
            *distance = (*distance + SPEED * f64::from(ui.input(|input| input.stable_dt)))
                % journey.length().max(1.0);
            ui.request_repaint();
        }
        let shown = plotted.pointed_at().map(|it| it.clamp(0.0, journey.length())).or(*distance);
        workspace.moved_light =
            shown.inspect(|&it| plotted.mark(ui, it)).map(|it| (rank, journey.place(it)));
    }

    fn controls(&self, workspace: &mut Workspace, ui: &mut Ui) {
        export_controls(workspace, ui, self.runner.output(), false);
    }

    fn draw(&self, pen: Pen, workspace: &Workspace) {
        draw_probe_line(pen, workspace, workspace.moved_light.map(|(_, at)| at));
    }
}

fn run_button(ui: &mut Ui, distance: &mut Option<f64>) {
    let (icon, verb) = match distance {
        Some(_) => (icon::PAUSE, "Put the light back"),
        None => (icon::PLAY, "Run the light"),
    };
    if widgets::icon_button(ui, icon, verb).clicked() {
        *distance = distance.xor(Some(0.0));
    }
}
