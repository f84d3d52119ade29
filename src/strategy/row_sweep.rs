//! Exact hard shadows: the [`Sweep`] from the light's centre.

use super::{Question, Strategy, Tracer};
use crate::{
    geom::Fixed,
    sight::{Eye, Sweep, Visibility, first_touch},
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "row-sweep",
    summary: "Sweeps rows outward from the light, carrying the slopes that are still lit. \
              Exact hard shadows.",
    baseline: false,
    settings: &[],
    overlays: &[Overlay::Intervals],
    tracer: |_| Box::new(RowSweep(Sweep::default())),
};

struct RowSweep(Sweep);

impl Tracer for RowSweep {
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_LINES
    }

    fn trace(
        &mut self,
        question @ Question { masks, source, .. }: Question,
        out: &mut Visibility,
        trace: &mut Trace,
    ) {
        self.0.run(question.outlook(), Eye::at(source.centre), out, trace);
        trace.explain(Overlay::Rays, |pixel| {
            let touch = first_touch(masks, source.centre, Fixed::centre_of(pixel));
            let caption =
                touch.map_or("Its slope is still lit when the sweep gets there.".into(), |it| {
                    format!(
                        "The solid at {:.0}, {:.0} cuts its slope out of the sweep.",
                        it.x, it.y
                    )
                });
            Some((vec![source.centre.point(), touch.unwrap_or(pixel.centre())], caption))
        });
        trace.count("bands", std::mem::take(&mut self.0.bands));
    }
}
