//! The ray polygon, softened only along its light/dark edges. Proposed for Threat.
//!
//! Each method marks the pixels that it will soften and then gives each a share of the light; all
//! other pixels keep the polygon's answer. Edges that run along walls stay sharp.

mod blur;
mod ramp;

use std::ops::Range;

use self::{blur::Blur, ramp::Ramp};
use super::{
    Question, Strategy, Tracer,
    ray_polygon::{RAYS, RayPolygon, SEAL_DIAGONALS},
};
use crate::{
    geom::{Fixed, Point, overlap},
    raster::Span,
    settings::{Kind, Setting, Values},
    sight::Visibility,
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "penumbra-blur",
    summary: "Fills the ray polygon, then softens only its light/dark edges.",
    baseline: false,
    settings: &[METHOD, WIDTH, GUARD, RAYS, SEAL_DIAGONALS],
    overlays: &[Overlay::Rays, Overlay::Polygon, Overlay::BlurredEdges],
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

/// A side of the polygon that leaves a wall and crosses open floor.
#[derive(Clone, Copy)]
struct ShadowEdge {
    near: Point,
    far: Point,
    /// 1 if the light is on its clockwise side, and -1 if not.
    lit_side: i64,
}

/// Free pixels to be softened, and which of the method's wedges or edges asks for that.
#[derive(Clone, Copy)]
struct Soft {
    span: Span,
    owner: u32,
}

/// What a method may read while it gives shares.
struct Context<'a> {
    question: Question<'a>,
    /// The polygon's pixels, in reading order.
    hard: &'a [Span],
}

trait Method: Send + 'static {
    /// How far from a softened pixel the method reads the polygon, in pixels.
    fn margin(&self) -> i32;

    /// Adds to `soft` the wanted pixels to soften around `edges`. Spans may overlap.
    fn mark(
        &mut self,
        question: Question,
        edges: &[ShadowEdge],
        soft: &mut Vec<Soft>,
        trace: &mut Trace,
    );

    /// Fills `shares` for the pixels of `run`, which is the union of `parts`.
    fn share(&mut self, context: &Context, run: Span, parts: &[Soft], shares: &mut [f32]);
}

struct PenumbraBlur<M> {
    polygon: RayPolygon,
    method: M,
    edges: Vec<ShadowEdge>,
    soft: Vec<Soft>,
    /// The softened columns of the current row.
    runs: Vec<Range<i32>>,
    shares: Vec<f32>,
}

impl<M: Method> PenumbraBlur<M> {
    fn boxed(values: &Values, method: M) -> Box<dyn Tracer> {
        let polygon = RayPolygon::new(values);
        Box::new(Self {
            polygon,
            method,
            edges: vec![],
            soft: vec![],
            runs: vec![],
            shares: vec![],
        })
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

    fn compose(&mut self, question: Question, out: &mut Visibility) {
        let context = Context { question, hard: &self.polygon.lit };
        let mut soft = &self.soft[..];
        let mut hard = context.hard.iter().peekable();
        for y in question.source.clip.rows() {
            self.runs.clear();
            while let Some((run, parts)) = take_run(&mut soft, y) {
                self.shares.resize(run.columns().len(), 0.0);
                self.method.share(&context, run, parts, &mut self.shares);
                out.push_shares(y, run.left, &self.shares);
                self.runs.push(run.columns());
            }
            while let Some(span) = hard.next_if(|span| span.y <= y) {
                if span.y == y {
                    push_except(
                        y,
                        overlap(span.columns(), question.source.chord(y)),
                        &self.runs,
                        out,
                    );
                }
            }
        }
    }
}

impl<M: Method> Tracer for PenumbraBlur<M> {
    /// The ramp looks for corners a few pixels around each hit.
    fn lookout(&self, _: f32) -> f32 {
        super::ray_polygon::LOOKOUT + 2.0 * self.method.margin() as f32 + 8.0
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        self.polygon.build(question, self.method.margin(), trace);
        self.find_edges(question.source.centre);
        self.soft.clear();
        self.method.mark(question, &self.edges, &mut self.soft, trace);
        self.soft.sort_unstable_by_key(|soft| (soft.span.y as u32) << 16 | soft.span.left as u32);
        self.compose(question, out);
        trace.count("shadow edges", self.edges.len());
    }
}

/// Tells `trace` of a `step` that softens `marked`.
fn report(trace: &mut Trace, marked: &[Soft], step: impl Fn() -> (Vec<Point>, String)) {
    trace.draw(Overlay::BlurredEdges, &step);
    trace.explain(Overlay::BlurredEdges, |pixel| {
        marked.iter().any(|soft| soft.span.area().contains(pixel)).then(step)
    });
}

/// Takes from the front of `soft` the spans of row `y` that overlap, with their union.
fn take_run<'a>(soft: &mut &'a [Soft], y: i32) -> Option<(Span, &'a [Soft])> {
    let mut run = soft.first().filter(|first| first.span.y == y)?.span;
    let joins = |Soft { span, .. }: &&Soft| {
        let joins = span.y == y && span.left < run.right;
        if joins {
            run.right = run.right.max(span.right);
        }
        joins
    };
    let count = soft.iter().take_while(joins).count();
    Some((run, soft.split_off(..count)?))
}

/// Adds `columns` of row `y` as fully lit, apart from `holes`, which are in order.
fn push_except(y: i32, mut columns: Range<i32>, holes: &[Range<i32>], out: &mut Visibility) {
    for hole in holes {
        out.push(Span::new(y, columns.start..columns.end.min(hole.start)));
        columns.start = columns.start.max(hole.end);
    }
    out.push(Span::new(y, columns));
}

/// Adds the wanted, free pixels of `span` to `soft`, whatever stands between them and the light.
fn mark_free(
    Question { masks, source, .. }: Question,
    span: Span,
    owner: usize,
    soft: &mut Vec<Soft>,
) {
    let wanted = Span::new(span.y, overlap(span.columns(), source.chord(span.y)));
    masks.for_each_gap(wanted, |gap| {
        soft.push(Soft { span: Span::new(span.y, gap), owner: owner as u32 });
    });
}
