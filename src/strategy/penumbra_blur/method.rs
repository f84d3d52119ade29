//! What the two ways of softening share.

use crate::{
    geom::{Point, overlap},
    raster::Span,
    sight::{Question, Visibility},
    trace::{Legend, Overlay, Trace},
};

pub const BLURRED_EDGES: Overlay = Overlay::Custom(&Legend {
    name: "blurred-edges",
    help: "The light/dark edges that are softened, and how far",
    ink: [220, 150, 255, 220],
});

/// A side of the polygon that leaves a wall and crosses open floor.
#[derive(Clone, Copy)]
pub struct ShadowEdge {
    pub near: Point,
    pub far: Point,
    /// 1 if the light is on its clockwise side, and -1 if not.
    pub lit_side: i64,
}

/// The polygon's shadow edges, and its pixels in reading order.
pub type Fill<'a> = (&'a [ShadowEdge], &'a [Span]);

pub trait Method: Send + 'static {
    /// How far from a softened pixel the method reads the polygon, in pixels.
    fn margin(&self) -> i32;

    /// Adds to `out` the pixels of `fill`, softened around its edges.
    fn soften(&mut self, question: Question, fill: Fill, out: &mut Visibility, trace: &mut Trace);
}

/// Tells `trace` of a `step`. `is_explained` says whether it softens the pixel being explained.
pub fn report(trace: &mut Trace, is_explained: bool, step: impl Fn() -> (Vec<Point>, String)) {
    trace.draw(BLURRED_EDGES, &step);
    trace.explain(BLURRED_EDGES, |_| is_explained.then(step));
}

/// Whether `trace` is explaining a pixel of `span`.
pub fn explains(trace: &Trace, span: Span) -> bool {
    trace.explained().is_some_and(|pixel| span.area().contains(pixel))
}

/// Calls `visit` with each run of wanted, free pixels in `span`, whatever stands between them and
/// the light.
pub fn for_each_free(question: Question, span: Span, mut visit: impl FnMut(Span)) {
    let wanted = Span::new(span.y, overlap(span.columns(), question.source.chord(span.y)));
    question.masks.for_each_gap(wanted, |gap| visit(Span::new(span.y, gap)));
}
