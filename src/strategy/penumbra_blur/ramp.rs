//! Softens each shadow edge with a ramp that starts at the true corner and widens with distance.
//!
//! A pixel behind corner C sees the share of the source's disc that lies on the open side of the
//! line through itself and C. Only pixels that see C are written, so every brightened pixel has a
//! free path to the light. What it misses are corners that hide the disc's rim but not its centre.

use fearless_simd::{dispatch, f32x8, prelude::*};

use super::{Context, Method, Question, ShadowEdge, Soft, mark_free, report};
use crate::{
    geom::{Fixed, Pixel, Point, Rect},
    occluders::{Corner, Masks},
    raster::{PolygonFill, Span},
    sight::{Eye, Fan, Sweep, Visibility, disc_share, sees},
    trace::Trace,
};

/// Pixels each way from a shadow edge's near end in which its corner is looked for.
const CORNER_SEARCH: i32 = 4;
/// Pixels in a vector.
const LANES: usize = 8;
/// In place of a share: no wedge with this side lit covers the pixel.
const NO_WEDGE: f32 = 2.0;

/// The penumbra behind a corner.
struct Wedge {
    corner: Point,
    /// Its dot product with a unit direction from the corner is the distance of that line from the
    /// light's centre, in disc radii, positive on the lit side.
    normal: [f32; 2],
    /// Which of a pixel's two running shares it lowers.
    side: usize,
}

#[derive(Default)]
pub struct Ramp {
    guard: bool,
    /// The corners that the light grazes, each with its lit side.
    corners: Vec<(Corner, i64)>,
    wedges: Vec<Wedge>,
    sweep: Sweep,
    seen: Visibility,
    fill: PolygonFill,
    /// For each pixel of a run, the least share left by the corners on each side.
    least: [Vec<f32>; 2],
}

impl Ramp {
    pub fn new(guard: bool) -> Self {
        Self { guard, ..Self::default() }
    }

    /// Adds the silhouette corners near `edge` that have the same side lit.
    fn find_corners(&mut self, masks: &Masks, light: Fixed, edge: &ShadowEdge) {
        let near = edge.near.pixel();
        let area = Rect::spanning(near, near + Pixel::new(1, 1)).grow(CORNER_SEARCH);
        masks.for_each_corner(area, |corner @ Corner { at, inward }| {
            let ray = Fixed::corner_of(at) - light;
            let faces = [Fixed::new(inward.x.into(), 0), Fixed::new(0, inward.y.into())];
            if faces.iter().all(|&face| ray.cross(face) * edge.lit_side <= 0) {
                self.corners.push((corner, edge.lit_side));
            }
        });
    }

    /// Marks the penumbra behind `corner`, if the light reaches that corner.
    fn open_wedge(
        &mut self,
        question: Question,
        (corner, lit_side): (Corner, i64),
        disc: f64,
        soft: &mut Vec<Soft>,
        trace: &mut Trace,
    ) {
        let Question { masks, source, .. } = question;
        let at = Fixed::corner_of(corner.at);
        let inward = Fixed::new(corner.inward.x.into(), corner.inward.y.into());
        let (ray, eye) = ((at - source.centre).point(), at - inward);
        if ray.length() >= source.reach.into() || !sees(masks, source.centre, eye) {
            return;
        }
        // The wedge lies between the two lines from the corner that touch the disc.
        let (along, sine) = (ray * (1.0 / ray.length()), disc / ray.length());
        let across = Point::new(-along.y, along.x);
        let [first, last] = ray.tangents(disc);
        let outline = |length: f64| {
            [first * length, along * length, last * length, Point::default()]
                .map(|it| at.point() + it)
        };

        let (owner, marked) = (self.wedges.len(), soft.len());
        let normal = across * (lit_side as f64 / sine);
        let (normal, side) = ([normal.x as f32, normal.y as f32], usize::from(lit_side > 0));
        self.wedges.push(Wedge { corner: at.point(), normal, side });
        if self.guard {
            let eye = Eye { fan: Fan::between(first, last), ..Eye::at(eye) };
            self.sweep.run(masks, source, eye, &mut self.seen, &mut Trace::default());
            let owner = owner as u32;
            soft.extend(self.seen.spans().map(|span| Soft { span, owner }));
        } else {
            let vertices = outline(2.0 * f64::from(source.reach)).map(Point::snap);
            self.fill.fill(&vertices, source.clip, |span| mark_free(question, span, owner, soft));
        }
        report(trace, &soft[marked..], || {
            let ends = soft[marked..].iter().map(|it| Pixel::new(it.span.left, it.span.y).centre());
            let length = ends.map(|end| (end - at.point()).length()).fold(0.0, f64::max);
            let Pixel { x, y } = corner.at;
            (outline(length).into(), format!("A ramp widens from the corner at {x}, {y}."))
        });
    }
}

impl Method for Ramp {
    fn margin(&self) -> i32 {
        0
    }

    fn mark(
        &mut self,
        question: Question,
        edges: &[ShadowEdge],
        soft: &mut Vec<Soft>,
        trace: &mut Trace,
    ) {
        let disc = question.source.disc(question.masks);
        self.corners.clear();
        self.wedges.clear();
        for edge in edges.iter().filter(|_| disc > 0.0) {
            self.find_corners(question.masks, question.source.centre, edge);
        }
        self.corners.sort_unstable();
        self.corners.dedup();
        for index in 0..self.corners.len() {
            self.open_wedge(question, self.corners[index], disc, soft, trace);
        }
        trace.count("wedges", self.wedges.len());
    }

    fn share(&mut self, context: &Context, run: Span, parts: &[Soft], shares: &mut [f32]) {
        dispatch!(context.question.simd, simd => self.share_with(simd, run, parts));
        shares.copy_from_slice(&self.least[0][..shares.len()]);
    }
}

impl Ramp {
    /// Leaves the shares of `run` in the first of `least`.
    #[inline(always)]
    fn share_with<S: Simd>(&mut self, simd: S, run: Span, parts: &[Soft]) {
        let (lanes, none) =
            (f32x8::from_fn(simd, |lane| lane as f32), f32x8::splat(simd, NO_WEDGE));
        let groups = run.columns().len().div_ceil(LANES);
        for least in &mut self.least {
            least.clear();
            least.resize((groups + 1) * LANES, NO_WEDGE);
        }
        for &Soft { span, owner } in parts {
            let Wedge { corner, normal, side } = self.wedges[owner as usize];
            let offset = Pixel::new(span.left, span.y).centre() - corner;
            let (mut dx, dy, length) =
                (lanes + offset.x as f32, offset.y as f32, span.columns().len());
            let end = offset.x as f32 + length as f32;
            let (least, _) =
                self.least[side][(span.left - run.left) as usize..].as_chunks_mut::<LANES>();
            for least in &mut least[..length.div_ceil(LANES)] {
                let distance = (dx * normal[0] + normal[1] * dy) / (dx * dx + dy * dy).sqrt();
                let share = dx.simd_lt(end).select(disc_share(simd, distance), none);
                share.min(f32x8::load_array_ref(simd, least)).store_array(least);
                dx += LANES as f32;
            }
        }
        // With a corner on each side, the pixel looks through a gap (the shares overlap, and sum
        // to 1 more than it sees) or past a pillar (they are apart, and sum to what it sees).
        let [first, second] =
            self.least.each_mut().map(|least| &mut least.as_chunks_mut::<LANES>().0[..groups]);
        for (first, second) in first.iter_mut().zip(second) {
            let (a, b) = (f32x8::load_array_ref(simd, first), f32x8::load_array_ref(simd, second));
            let both = (a + b).simd_ge(1.0).select(a + b - 1.0, a + b);
            a.max(b).simd_eq(none).select(a.min(b), both).store_array(first);
        }
    }
}
