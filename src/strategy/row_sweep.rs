//! Exact hard shadows: the [`Sweep`] from the light's centre.

use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Fixed, Point},
    sight::{INTERVALS, Sweep, Ties, Visibility, first_touch},
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "row-sweep",
    summary: "Sweeps rows outward from the light, carrying the slopes that are still lit. \
              Exact hard shadows.",
    baseline: false,
    settings: &[],
    overlays: &[INTERVALS],
    tracer: |_| Box::new(RowSweep(Sweep::default())),
};

struct RowSweep(Sweep);

impl Tracer for RowSweep {
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_MARGIN
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, .. } = question;
        self.0.run(question, Ties::Dark, out, trace);
        trace.explain(Overlay::Rays, |pixel| {
            let touch = first_touch(masks, source.centre, Fixed::centre_of(pixel));
            let cut = |Point { x, y }| {
                format!("The solid at {x:.0}, {y:.0} cuts its slope out of the sweep.")
            };
            let caption =
                touch.map_or("Its slope is still lit when the sweep gets there.".into(), cut);
            Some((vec![source.centre.point(), touch.unwrap_or(pixel.centre())], caption))
        });
        trace.count("bands", std::mem::take(&mut self.0.bands));
    }
}
