//! Brightness along the probe's line.

use egui::Ui;

use super::{
    instrument::{Instrument, Measurement, Subject, draw_probe_line, export_controls},
    plot,
};
use crate::{
    analysis::{Lab, LabError, Setup},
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

struct LineTab {
    runner: JobRunner<(Subject, [Pixel; 2]), Measurement<Chart>>,
    /// The place on the line that the pointer is at in the plot.
    place: Option<Point>,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    Box::new(LineTab { runner: JobRunner::in_lab(host, measure), place: None })
}

fn measure(
    lab: &mut Lab,
    strategies: &Strategies,
    (Subject { scene, plan }, ends): (Subject, [Pixel; 2]),
) -> Result<Measurement<Chart>, LabError> {
    let section = lab.section(&scene, plan, ends, &Setup::contenders(&scene, strategies))?;
    let (data, [from, to]) = (Chart::of_section(&section, strategies), ends);
    let ends = format!("{},{} {},{}", from.x, from.y, to.x, to.y);
    let command = ("line", format!("{ends} --tick {} --samples {}", plan.tick, plan.samples));
    Ok(Measurement {
        export: ExportBundle::with_chart(
            command,
            scene,
            Report::of_section(&section),
            data.clone(),
        ),
        data,
    })
}

impl Instrument for LineTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Some(ends) = workspace.tools.probe.line else { return hint(ui, HINT) };
        let subject = Subject::whole(workspace, workspace.measured_scene().with_default_strategy());
        let current = workspace.setup_title();
        let Self { runner, place } = self;
        runner.receive();
        runner.follow((subject, ends));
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
