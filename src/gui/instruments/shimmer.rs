//! Runs a light along the probe's line, and plots how much each strategy flickers.

use egui::Ui;

use super::{Brief, Found, export::Export, hint, plot};
use crate::{
    analysis::{Journey, Lab, LabError, Setup},
    geom::{Pixel, Point},
    gui::{Editor, theme::icon, widgets, worker::Worker},
    report::{Chart, Report},
    scene::{Light, Rank},
    strategy::Strategies,
};

/// Pixels a second: 1/8 px for each frame at 60 Hz.
const SPEED: f64 = 7.5;

type Question = (Brief, Light, [Point; 2]);

pub struct Shimmer {
    pub(super) worker: Worker<Question, Found<(Journey, Chart)>>,
    /// How far the light has run, while it is running.
    distance: Option<f64>,
    /// The light that is shown on the path in place of where the scene has it.
    pub runner: Option<(Rank, Point)>,
}

impl Default for Shimmer {
    fn default() -> Self {
        Self { worker: Worker::new(measure), distance: None, runner: None }
    }
}

fn measure(
    lab: &mut Lab,
    strategies: &Strategies,
    (Brief { mut scene, plan }, light, ends): Question,
    tell: &dyn Fn(Found<(Journey, Chart)>),
) -> Result<(), LabError> {
    let journey =
        lab.journey(&scene, (&light, plan.tick), ends, &Setup::contenders(&scene, strategies))?;
    let (chart, [from, to]) = (Chart::of_journey(&journey, strategies), ends);
    let command = (
        "shimmer",
        format!("{},{} {},{} --light 0 --tick {}", from.x, from.y, to.x, to.y, plan.tick),
    );
    (scene.lights, scene.player) =
        ([Light { at: from, route: None, ..light }].into_iter().collect(), None);
    let export = Export::with_chart(command, scene, Report::of_journey(&journey), chart.clone());
    tell(Found { data: (journey, chart), export });
    Ok(())
}

impl Editor {
    pub(super) fn shimmer(&mut self, ui: &mut Ui) {
        self.instruments.shimmer.runner = None;
        let ends = self.kit.probe.line.map(|ends| ends.map(Pixel::centre));
        let scene = self.measured_scene();
        let Some((ends, (rank, light, _))) =
            ends.and_then(|ends| Some((ends, self.light_near(&scene, ends[0])?)))
        else {
            return hint(
                ui,
                "Take the probe (C) and drag a path. The selected light, or else the nearest, runs \
                 along it.",
            );
        };
        let (name, current) = (light.title(), self.setup_title());
        let question = (self.brief(scene.with_default_strategy()), light.clone(), ends);
        let Shimmer { worker, distance, runner } = &mut self.instruments.shimmer;
        worker.receive();
        // It takes too long to keep up with a drag, or with the clock.
        if !self.canvas.is_busy()
            && (!self.timeline.playing || worker.latest.is_none() && !worker.is_busy())
        {
            worker.follow(&self.host, question);
        }
        ui.horizontal(|ui| {
            run_button(ui, distance);
            widgets::remark(
                ui,
                &format!("{name}, alone, creeping by 1/8 px. Point at the plot to put it there."),
            );
            worker.progress(ui);
        });
        let Some(Found { data: (journey, chart), .. }) = worker.answer() else { return };
        let plotted = plot::show(ui, chart, &mut self.instruments.hidden, &current);
        if let Some(distance) = distance {
            *distance = (*distance + SPEED * f64::from(ui.input(|input| input.stable_dt)))
                % journey.length().max(1.0);
            ui.request_repaint();
        }
        let shown = plotted.pointed_at().map(|it| it.clamp(0.0, journey.length())).or(*distance);
        *runner = shown.inspect(|&it| plotted.mark(ui, it)).map(|it| (rank, journey.place(it)));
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
