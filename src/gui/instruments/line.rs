//! Brightness along the probe's line.

use egui::Ui;

use super::{Brief, Found, export::Export, hint, plot};
use crate::{
    analysis::{Lab, LabError, Setup},
    geom::{Pixel, Point},
    gui::{Editor, widgets, worker::Worker},
    report::{Chart, Report},
    strategy::Strategies,
};

pub struct Line {
    pub(super) worker: Worker<(Brief, [Pixel; 2]), Found<Chart>>,
    /// The place on the line that the pointer is at in the plot.
    pub place: Option<Point>,
}

impl Default for Line {
    fn default() -> Self {
        Self { worker: Worker::new(measure), place: None }
    }
}

fn measure(
    lab: &mut Lab,
    strategies: &Strategies,
    (Brief { scene, plan }, ends): (Brief, [Pixel; 2]),
    tell: &dyn Fn(Found<Chart>),
) -> Result<(), LabError> {
    let section = lab.section(&scene, plan, ends, &Setup::contenders(&scene, strategies))?;
    let (data, [from, to]) = (Chart::of_section(&section, strategies), ends);
    let command = (
        "line",
        format!(
            "{},{} {},{} --tick {} --samples {}",
            from.x, from.y, to.x, to.y, plan.tick, plan.samples
        ),
    );
    tell(Found {
        export: Export::with_chart(command, scene, Report::of_section(&section), data.clone()),
        data,
    });
    Ok(())
}

impl Editor {
    pub(super) fn line(&mut self, ui: &mut Ui) {
        let Some(ends) = self.kit.probe.line else {
            return hint(
                ui,
                "Take the probe (C) and drag across a shadow's edge, to plot each strategy beside \
                 the truth.",
            );
        };
        let brief = self.brief(self.measured_scene().with_default_strategy());
        let current = self.setup_title();
        let Line { worker, place } = &mut self.instruments.line;
        worker.receive();
        worker.follow(&self.host, (brief, ends));
        ui.horizontal(|ui| {
            widgets::remark(
                ui,
                "The mean of linear red, green and blue, on each open pixel of the line.",
            );
            worker.progress(ui);
        });
        let Some(Found { data, .. }) = worker.answer() else { return };
        let plotted = plot::show(ui, data, &mut self.instruments.hidden, &current);
        let along = (ends[1] - ends[0]).corner();
        let distance = plotted
            .pointed_at()
            .map(|it| it.clamp(0.0, along.length()))
            .inspect(|&it| plotted.mark(ui, it));
        *place = distance.map(|it| ends[0].centre() + along * (it / along.length().max(1.0)));
    }
}
