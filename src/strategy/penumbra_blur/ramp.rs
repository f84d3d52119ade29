//! Softens each shadow edge with a ramp that starts at the true corner and widens with distance.
//!
//! A pixel behind corner C sees the share of the source's disc that lies on the open side of the
//! line through itself and C. Only pixels that see C are written, so every brightened pixel has a
//! free path to the light. What it misses are corners that hide the disc's rim but not its centre.

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::method::{Fill, Method, ShadowEdge, explains, for_each_free, report};
use crate::{
    geom::{Fixed, Pixel, Point, Rect, overlap},
    occluders::{Corner, Masks},
    raster::{PolygonFill, Span},
    sight::{
        Band, Question, Slopes, Sweep, Visibility, Wedge, WedgeBuffer, disc_share, lanes, sees,
    },
    trace::Trace,
};

/// Pixels each way from a shadow edge's near end in which its corner is looked for.
const CORNER_SEARCH: i32 = 4;
/// In place of a share: no wedge with this side lit covers the pixel.
const NO_WEDGE: f32 = 2.0;

/// The penumbra behind a corner.
#[derive(Clone, Copy)]
struct Penumbra {
    /// The corner less half a pixel each way, so that a pixel's index gives its centre's offset.
    corner: [f32; 2],
    /// The normal, whose dot product with a unit direction from the corner is that line's distance
    /// from the light's centre, in disc radii, positive on the lit side.
    normal: [f32; 2],
    /// Which of a pixel's two running shares it lowers.
    side: usize,
}

#[derive(Default)]
pub struct Ramp {
    guard: bool,
    /// The corners that the light grazes, each with its lit side.
    corners: Vec<(Corner, i64)>,
    wedges: usize,
    sweep: Sweep,
    fill: PolygonFill,
    /// The wanted part of the polygon.
    hard: Visibility,
    /// For each pixel, the least share left by the corners on each side.
    buffer: WedgeBuffer<Penumbra, 2>,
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

        let (normal, corner_less_half) =
            (across * (lit_side as f64 / sine), at.point() - Point::new(0.5, 0.5));
        let narrow = |it: Point| [it.x as f32, it.y as f32];
        let buffer = &mut self.buffer;
        let side = usize::from(lit_side > 0);
        buffer.open(Penumbra { corner: narrow(corner_less_half), normal: narrow(normal), side });
        // For a watcher: how far the wedge goes, and whether it holds the pixel being explained.
        let (mut length, mut is_explained) = (0.0, false);
        let mut note = |span: Span| {
            let end = Pixel::new(span.left, span.y).centre();
            length = f64::max(length, (end - at.point()).length());
            is_explained |= explains(trace, span);
        };
        self.wedges += 1;
        if self.guard {
            for step in [-1, 1] {
                self.sweep.shine(
                    question,
                    corner.at,
                    step,
                    &[Slopes::between([first, last], step)],
                    #[inline(always)]
                    |band| {
                        buffer.add(band);
                        if trace.is_watched() {
                            let spans = band.spans(|y| source.chord(y));
                            spans.filter(|it| it.left < it.right).for_each(&mut note);
                        }
                        true
                    },
                );
            }
        } else {
            let vertices = outline(2.0 * f64::from(source.reach)).map(Point::snap);
            self.fill.fill(&vertices, source.clip, |span| {
                for_each_free(question, span, |free| {
                    buffer.add(Band::of(free));
                    note(free);
                });
            });
        }
        report(trace, is_explained, || {
            let Pixel { x, y } = corner.at;
            (outline(length).into(), format!("A ramp widens from the corner at {x}, {y}."))
        });
    }
}

impl Method for Ramp {
    fn margin(&self) -> i32 {
        0
    }

    fn soften(&mut self, question: Question, fill: Fill, out: &mut Visibility, trace: &mut Trace) {
        let (edges, hard) = fill;
        let Question { masks, source, .. } = question;
        let disc = source.disc(masks);
        self.corners.clear();
        self.buffer.reset(question, self.sweep.chords(source));
        for edge in edges.iter().filter(|_| disc > 0.0) {
            self.find_corners(masks, source.centre, edge);
        }
        self.corners.sort_unstable();
        self.corners.dedup();
        for index in 0..self.corners.len() {
            self.open_wedge(question, self.corners[index], disc, trace);
        }
        trace.count("wedges", std::mem::take(&mut self.wedges));
        let chords = self.sweep.chords(source);
        self.hard.clear();
        for span in hard {
            if let Some(chord) = chords.get((span.y - source.clip.top) as usize) {
                self.hard.push(Span::new(span.y, overlap(span.columns(), chord.clone())));
            }
        }
        let hard = self.hard.spans();
        dispatch!(question.simd.level, simd => self.buffer.paint(simd, hard, out));
    }
}

impl Wedge<2> for Penumbra {
    const BLANK: f32 = NO_WEDGE;

    #[inline(always)]
    fn plane(&self) -> usize {
        self.side
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, first: Pixel, old: f32x16<S>) -> f32x16<S> {
        let (dx, dy) =
            (lanes(simd) + (first.x as f32 - self.corner[0]), first.y as f32 - self.corner[1]);
        disc_share(simd, (dx * self.normal[0] + self.normal[1] * dy) / (dx * dx + dy * dy).sqrt())
            .min(old)
    }

    /// With a corner on each side, the pixel looks through a gap (the shares overlap, and sum to 1
    /// more than it sees) or past a pillar (they are apart, and sum to what it sees).
    #[inline(always)]
    fn share<S: Simd>([a, b]: [f32x16<S>; 2], hard: f32x16<S>) -> f32x16<S> {
        let both = (a + b).simd_ge(1.0).select(a + b - 1.0, a + b);
        let one = a.min(b).simd_eq(NO_WEDGE).select(hard, a.min(b));
        a.max(b).simd_eq(NO_WEDGE).select(one, both)
    }
}
