//! Exact hard shadows: the [`Sweep`] from the light's centre.

use super::{Question, Strategy, Tracer};
use crate::{
    sight::{Fan, Sweep, Visibility},
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "row-sweep",
    summary: "Sweeps rows outward from the light, carrying the slopes that are still lit. \
              Exact hard shadows.",
    settings: &[],
    overlays: &[Overlay::Intervals],
    tracer: |_| Box::new(RowSweep(Sweep::default())),
};

struct RowSweep(Sweep);

impl Tracer for RowSweep {
    fn trace(
        &mut self,
        Question { masks, source, .. }: Question,
        out: &mut Visibility,
        trace: &mut Trace,
    ) {
        self.0.run(masks, source, (source.centre, Fan::FULL), out, trace);
        trace.count("bands", std::mem::take(&mut self.0.bands));
    }
}
