//! The ray polygon, softened only along its light/dark edges. Proposed for Threat.
//!
//! Each method marks the pixels that it will soften and then gives each a share of the light; all
//! other pixels keep the polygon's answer. Edges that run along walls stay sharp.

mod blur;
mod method;
mod ramp;

use self::{
    blur::Blur,
    method::{BLURRED_EDGES, Method, ShadowEdge},
    ramp::Ramp,
};
use super::{
    Question, Strategy, Tracer,
    ray_polygon::{POLYGON, RAYS, RayPolygon, SEAL_DIAGONALS},
};
use crate::{
    geom::Fixed,
    settings::{Kind, Setting, Values},
    sight::Visibility,
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "penumbra-blur",
    summary: "Fills the ray polygon, then softens only its light/dark edges.",
    baseline: false,
    settings: &[METHOD, WIDTH, GUARD, RAYS, SEAL_DIAGONALS],
    overlays: &[Overlay::Rays, POLYGON, BLURRED_EDGES],
    tracer: |values| match METHOD.is(values, "blur") {
        true => PenumbraBlur::boxed(values, Blur::new(WIDTH.number(values), GUARD.is_on(values))),
        false => PenumbraBlur::boxed(values, Ramp::new(GUARD.is_on(values))),
    },
};

const METHOD: Setting = Setting::new(
    "method",
    Kind::Choice(&["ramp", "blur"]),
    "ramp widens with distance from the corner, as a disc's penumbra does. blur is a box \
     filter of a fixed width.",
);

const WIDTH: Setting = Setting::new(
    "width",
    Kind::count(5, 1..=31, "px"),
    "The width of the blur method's filter. An even width counts as the next odd one.",
)
.only_with(&METHOD, "blur");

const GUARD: Setting = Setting::new(
    "guard",
    Kind::Switch(true),
    "Softens only pixels that light can reach through open space. Off, the softening \
     bleeds through walls.",
);

/// Pixels. Neighbouring hits whose distances differ by this much have a shadow's edge between them.
const SHADOW_EDGE_JUMP: f64 = 4.0;

struct PenumbraBlur<M> {
    polygon: RayPolygon,
    method: M,
    edges: Vec<ShadowEdge>,
}

impl<M: Method> PenumbraBlur<M> {
    fn boxed(values: &Values, method: M) -> Box<dyn Tracer> {
        Box::new(Self { polygon: RayPolygon::new(values), method, edges: Vec::new() })
    }

    fn find_edges(&mut self, centre: Fixed) {
        let hits = &self.polygon.hits;
        let measure = |hit: &Fixed| (hit.point(), (*hit - centre).point().length());
        let Some(mut previous) = hits.last().map(measure) else { return };
        self.edges.clear();
        for next in hits.iter().map(measure) {
            if next.1 - previous.1 >= SHADOW_EDGE_JUMP {
                self.edges.push(ShadowEdge { near: previous.0, far: next.0, lit_side: 1 });
            } else if previous.1 - next.1 >= SHADOW_EDGE_JUMP {
                self.edges.push(ShadowEdge { near: next.0, far: previous.0, lit_side: -1 });
            }
            previous = next;
        }
    }
}

impl<M: Method> Tracer for PenumbraBlur<M> {
    /// The ramp looks for corners a few pixels around each hit.
    fn lookout(&self, _: f32) -> f32 {
        super::ray_polygon::RAY_MARGIN + 2.0 * self.method.margin() as f32 + 8.0
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        self.polygon.build(question, self.method.margin(), trace);
        self.find_edges(question.source.centre);
        self.method.soften(question, (&self.edges, &self.polygon.lit), out, trace);
        trace.count("shadow edges", self.edges.len());
    }
}
