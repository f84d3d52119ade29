//! A disc of light, minus one shadow for each merged edge that faces it. After First Feudal.
//!
//! A shadow is closed and is decided in integers, so neighbouring shadows leave no seam and the
//! result is exact. The cost is the number of edges times the height of their shadows, so it
//! suits tiles better than rough bitmaps. Edges that lie wholly in nearer shadows are skipped.
//!
//! With four corners no length of ray is safe: the far side of a nearby, long edge's shadow cuts
//! into the disc. A fifth corner on the bisector keeps each far side under 90°, and rays √2 times
//! the radius then always clear it.

mod cover;
mod shadow;

use fearless_simd::dispatch;

use self::{
    cover::{Cover, Face},
    shadow::{LitBitmap, Shadow},
};
use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Fixed, Point, Rect, greater, lesser},
    occluders::Edge,
    settings::{Kind, Setting},
    sight::Visibility,
    trace::{Legend, Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "trapezoid",
    summary: "Starts from a disc of light, and cuts out one shadow for each merged wall edge \
              that faces it.",
    baseline: false,
    settings: &[FAR_VERTEX, LENGTH],
    overlays: &[TRAPEZOIDS],
    tracer: |values| {
        let (far_vertex, length) = (FAR_VERTEX.is_on(values), LENGTH.number(values));
        Box::new(Trapezoids { far_vertex, length, ..Trapezoids::default() })
    },
};

const TRAPEZOIDS: Overlay = Overlay::Custom(&Legend {
    name: "trapezoids",
    help: "The shadow of each edge that faces the light",
    ink: [255, 110, 140, 110],
});

const FAR_VERTEX: Setting = Setting::new(
    "far_vertex",
    Kind::Switch(true),
    "Adds a fifth corner to the far side of each shadow. Off, the shadow of a long, near \
     wall ends inside the light.",
);

const LENGTH: Setting = Setting::new(
    "length",
    Kind::number(1.5, 1.0..=10.0, "radii"),
    "How far a shadow's sides run from the light. Under 1.42, even five corners fall short.",
);

#[derive(Default)]
struct Trapezoids {
    far_vertex: bool,
    length: f64,
    edges: Vec<Edge>,
    faces: Vec<Face>,
    cover: Cover,
    bitmap: LitBitmap,
}

impl Tracer for Trapezoids {
    /// Where a shadow falls short depends on how far its edge runs, out to the corners of the
    /// square.
    fn lookout(&self, reach: f32) -> f32 {
        super::SIGHT_MARGIN + if self.casts_whole_shadows() { 0.0 } else { 0.42 * reach }
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, .. } = question;
        let (mut edges, is_facing) =
            (std::mem::take(&mut self.edges), |edge: Edge| edge.faces(source.centre));
        self.cover.clear();
        self.bitmap.reset(question.simd.level, source);
        masks.for_each_edge_batch(source.square(), is_facing, &mut edges, |edges| {
            self.cast_shadows(question, edges, trace);
        });
        self.edges = edges;
        if !self.casts_whole_shadows() {
            self.bitmap.darken_solids(masks);
        }
        dispatch!(question.simd.level, _ => self.bitmap.read(out));
        trace.explain(Overlay::Rays, |pixel| {
            let line = vec![source.centre.point(), pixel.centre()];
            (out.share(pixel) > 0.0).then(|| (line, "No shadow covers it.".into()))
        });
    }
}

impl Trapezoids {
    /// Whole shadows hide every solid, and every edge behind them.
    fn casts_whole_shadows(&self) -> bool {
        self.far_vertex && self.length >= std::f64::consts::SQRT_2
    }

    /// Casts the shadow of each of `edges`, which face the light, that can darken anything new.
    fn cast_shadows(&mut self, question: Question, edges: &[Edge], trace: &mut Trace) {
        let Question { source, cancel, .. } = question;
        let reach = f64::from(source.reach) + 0.5;
        let furthest = (reach * Fixed::ONE as f64) as i64;
        let faces = edges.iter().map(|&edge| Face::new(edge, source.centre));
        self.faces.clear();
        self.faces.extend(faces.filter(|it| it.near <= furthest * furthest));
        self.faces.sort_unstable_by_key(|face| face.near);

        let (whole_shadows, mut drawn) = (self.casts_whole_shadows(), 0);
        for index in (0..self.faces.len()).take_while(|_| !cancel.is_set()) {
            if !whole_shadows || self.cover.admit(self.faces[index]) {
                self.cast_shadow(question, self.faces[index], reach, trace);
                drawn += 1;
            }
        }
        trace.count("facing edges", self.faces.len());
        trace.count("trapezoids", drawn);
    }

    /// Darkens what lies behind a face.
    fn cast_shadow(&mut self, question: Question, face: Face, reach: f64, trace: &mut Trace) {
        let (Face { a, b, .. }, source, level) = (face, question.source, question.simd.level);
        let unit = |ray: Point| ray * (1.0 / ray.length());
        let (ray_a, ray_b) = (unit(a.point()), unit(b.point()));
        let gap = ray_b - ray_a;
        let bisector = if self.far_vertex { unit(Point::new(gap.y, -gap.x)) } else { ray_b };
        let far = [ray_a, bisector, ray_b].map(|ray| ray * (self.length * reach));
        let outline =
            [a.point(), far[0], far[1], far[2], b.point()].map(|it| it + source.centre.point());
        let edge = || {
            let [from, to] = [outline[0], outline[4]].map(|it| format!("{}, {}", it.x, it.y));
            format!("The edge from {from} to {to}")
        };
        trace.draw(TRAPEZOIDS, || {
            (outline.into(), format!("{} faces the light, and its shadow is cut out.", edge()))
        });

        let extreme = |pick: fn(f64, f64) -> f64| {
            let keep = |all: Point, it: &Point| Point::new(pick(all.x, it.x), pick(all.y, it.y));
            outline[1..].iter().fold(outline[0], keep).pixel()
        };
        let bounds = Rect::spanning(extreme(lesser), extreme(greater)).grow(1);
        let mut shadow = Shadow::within(bounds.intersect(source.clip), source.centre);
        shadow.keep_right_of(Fixed::default(), a);
        shadow.keep_right_of(b, Fixed::default());
        shadow.keep_right_of(b, a);
        let cuts_the_disc = |side: &&[Point]| ((side[0] + side[1]) * 0.5).length() < reach;
        for side in far.windows(2).filter(|_| !self.casts_whole_shadows()).filter(cuts_the_disc) {
            shadow.keep_right_of(side[0].snap(), side[1].snap());
        }
        trace.explain(TRAPEZOIDS, |pixel| {
            let (mut alone, mut seen) = (LitBitmap::default(), Visibility::default());
            alone.reset(level, source);
            shadow.stamp(level, &mut alone);
            alone.read(&mut seen);
            let toward = Fixed::centre_of(pixel) - source.centre;
            let behind = [a.cross(toward), toward.cross(b), (a - b).cross(toward - b)];
            let verdict = match seen.share(pixel) > 0.0 {
                false => "covers it with its shadow",
                true if behind.iter().all(|&it| it >= 0) => "hides it, but its shadow falls short",
                true => return None,
            };
            Some((outline.into(), format!("{} {verdict}.", edge())))
        });
        shadow.stamp(level, &mut self.bitmap);
    }
}
