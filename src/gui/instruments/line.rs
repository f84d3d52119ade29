//! Brightness along the probe's line.

use egui::Ui;

use super::{
    instrument::{Instrument, LabInput, Measured, Measurement, draw_probe_line, export_controls},
    plot,
};
use crate::{
    analysis::{Lab, Setup},
    geom::{Pixel, Point},
    gui::{
        files::bundle::ExportBundle,
        gizmos::Pen,
        jobs::{Host, JobRunner},
        widgets::{self, hint},
        workspace::Workspace,
    },
    report::{Chart, Report},
    strategy::Strategies,
};

const HINT: &str = "Drag the probe (C) across a shadow's edge, to plot each strategy there.";

type LineJob = (LabInput, [Pixel; 2]);

struct LineTab {
    runner: JobRunner<LineJob, Measurement<Chart>>,
    /// The place on the line that the pointer is at in the plot.
    place: Option<Point>,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    Box::new(LineTab { runner: JobRunner::in_lab(host, measure), place: None })
}

fn measure(lab: &mut Lab, strategies: &Strategies, job: LineJob) -> Measured<Chart> {
    let (LabInput { scene, plan }, ends) = job;
    let section = lab.line_profile(&scene, plan, ends, &Setup::contenders(&scene, strategies))?;
    let (data, [from, to]) = (Chart::of_line_profile(&section, strategies), ends);
    let ends = format!("{},{} {},{}", from.x, from.y, to.x, to.y);
    let command = ("line", format!("{ends} --tick {} --samples {}", plan.tick, plan.samples));
    let export =
        ExportBundle::with_chart(command, scene, Report::of_line_profile(&section), data.clone());
    Ok(Measurement { data, export })
}

impl Instrument for LineTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Some(ends) = workspace.tools.probe.line else { return hint(ui, HINT) };
        let input = LabInput::whole(workspace, workspace.measured_scene().with_default_strategy());
        let current = workspace.setup_title();
        let Self { runner, place } = self;
        runner.receive();
        runner.follow((input, ends));
        ui.horizontal(|ui| {
            let about = "The mean of linear red, green and blue, on each open pixel of the line.";
            widgets::remark(ui, about);
            runner.show_status(ui);
        });
        let Some(Measurement { data, .. }) = runner.output() else { return };
        let plotted = plot::show(ui, data, &mut workspace.hidden_series, &current);
        let along = (ends[1] - ends[0]).corner();
        let distance = plotted.pointed_at().map(|it| it.clamp(0.0, along.length()));
        distance.inspect(|&it| plotted.mark(ui, it));
        *place = distance.map(|it| ends[0].centre() + along * (it / along.length().max(1.0)));
    }

    fn controls(&self, workspace: &mut Workspace, ui: &mut Ui) {
        export_controls(workspace, ui, self.runner.output(), true);
    }

    fn draw(&self, pen: Pen, workspace: &Workspace) {
        draw_probe_line(pen, workspace, self.place);
    }
}
