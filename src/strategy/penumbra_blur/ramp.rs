//! Softens each shadow edge with a ramp that starts at the true corner and widens with distance.
//!
//! A pixel behind corner C sees the share of the source's disc that lies on the open side of the
//! line through itself and C. Only pixels that see C are written, so every brightened pixel has a
//! free path to the light. What it misses are corners that hide the disc's rim but not its centre.

use fearless_simd::{dispatch, f32x8, prelude::*};

use super::{Context, Method, Question, ShadowEdge, Soft, mark_free};
use crate::{
    bits,
    geom::{Fixed, Pixel, Point},
    occluders::Masks,
    raster::{PolygonFill, Span},
    sight::{Fan, Sweep, Visibility, sees},
    trace::{Overlay, Trace},
};

/// Pixels each way from a shadow edge's near end in which its corner is looked for.
const CORNER_SEARCH: i32 = 4;
/// Pixels in a vector.
const LANES: usize = 8;
/// In place of a share: no wedge with this side lit covers the pixel.
const NO_WEDGE: f32 = 2.0;

/// A convex corner of the light mask that the light grazes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    at: (i32, i32),
    /// The diagonal that points into its solid pixel.
    inward: (i64, i64),
    lit_side: i64,
}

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
    corners: Vec<Corner>,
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
        let first = edge.near.pixel() - Pixel::new(CORNER_SEARCH, CORNER_SEARCH);
        let window = (1 << (2 * CORNER_SEARCH + 2)) - 1;
        let mut above = masks.opaque_from(first.x - 1, first.y - 1);
        for y in first.y..=first.y + 2 * CORNER_SEARCH + 1 {
            let below = masks.opaque_from(first.x - 1, y);
            // Bit n stands for the corner between bits n and n + 1 of the two rows.
            let [nw, ne, sw, se] = [above, above >> 1, below, below >> 1];
            let one_solid = (nw ^ ne ^ sw ^ se) & !(nw & ne) & !(sw & se);
            for bit in bits::ones(one_solid & window) {
                let sign = |word: u64| if word >> bit & 1 == 1 { 1 } else { -1 };
                let (at, (x, y)) = ((first.x + bit as i32, y), (sign(ne | se), sign(sw | se)));
                let ray = Fixed::corner_of(at.into()) - light;
                let faces = [Fixed::new(x, 0), Fixed::new(0, y)];
                if faces.iter().all(|&face| ray.cross(face) * edge.lit_side <= 0) {
                    self.corners.push(Corner { at, inward: (x, y), lit_side: edge.lit_side });
                }
            }
            above = below;
        }
    }

    /// Marks the penumbra behind `corner`, if the light reaches that corner.
    fn open_wedge(
        &mut self,
        question: Question,
        corner: Corner,
        disc: f64,
        soft: &mut Vec<Soft>,
        trace: &mut Trace,
    ) {
        let Question { masks, source, .. } = question;
        let at = Fixed::corner_of(corner.at.into());
        let (ray, eye) = ((at - source.centre).point(), at - corner.inward.into());
        if ray.length() >= source.reach.into() || !sees(masks, source.centre, eye) {
            return;
        }
        // The wedge lies between the two lines from the corner that touch the disc.
        let (along, sine) = (ray * (1.0 / ray.length()), disc / ray.length());
        let across = Point::new(-along.y, along.x);
        let [first, last] =
            [-sine, sine].map(|it| along * (1.0 - sine * sine).sqrt() + across * it);
        let outline = |length: f64| {
            [first * length, along * length, last * length, Point::default()]
                .map(|it| at.point() + it)
        };

        let (owner, marked) = (self.wedges.len(), soft.len());
        let normal = across * (corner.lit_side as f64 / sine);
        let (normal, side) = ([normal.x as f32, normal.y as f32], usize::from(corner.lit_side > 0));
        self.wedges.push(Wedge { corner: at.point(), normal, side });
        if self.guard {
            let fan = Fan::between(first, last);
            self.sweep.run(masks, source, (eye, fan), &mut self.seen, &mut Trace::default());
            let owner = owner as u32;
            soft.extend(self.seen.spans().iter().map(|lit| Soft { span: lit.span(), owner }));
        } else {
            let vertices = outline(2.0 * f64::from(source.reach)).map(Point::snap);
            self.fill.fill(&vertices, source.clip, |span| mark_free(question, span, owner, soft));
        }
        trace.draw(Overlay::BlurredEdges, || {
            let ends = soft[marked..].iter().map(|it| Pixel::new(it.span.left, it.span.y).centre());
            outline(ends.map(|end| (end - at.point()).length()).fold(0.0, f64::max)).into()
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

/// The share of a disc's area on one side of a line `distance` radii beyond its centre:
/// 1/2 + (u √(1 - u²) + asin u) / π, fitted to within 3e-6.
#[inline(always)]
fn disc_share<S: Simd>(simd: S, distance: f32x8<S>) -> f32x8<S> {
    let (one, u) = (f32x8::splat(simd, 1.0), distance.abs().min(1.0));
    let fit = ((u * 0.003_649_245 - 0.016_603_877) * u + 0.113_303_21) * u + 0.5;
    let cap = (one - u) * (one - u).sqrt() * fit;
    distance.simd_lt(0.0).select(cap, one - cap)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;

    #[test]
    fn the_fit_follows_the_area_of_a_circular_segment() {
        for u in (-100..=100).map(|step| f64::from(step) / 100.0) {
            let area = 0.5 + (u * (1.0 - u * u).sqrt() + libm::asin(u)) / std::f64::consts::PI;
            let fit =
                dispatch!(Level::new(), simd => disc_share(simd, f32x8::splat(simd, u as f32))[0]);
            assert!((f64::from(fit) - area).abs() < 3e-6, "at {u}");
        }
    }
}
