//! Bresenham rays, their hit points joined into a polygon, and a winding-rule scanline fill.
//! After ketmar's Threat (2013).
//!
//! The cost grows with the square of the radius. Anything thinner than the space between two
//! rays can go unnoticed, and shadow edges are right only to about a pixel.

mod room;

use std::ops::Range;

use self::room::RoomFilter;
use super::{Question, Strategy, Tracer};
use crate::{
    bits::word_of,
    geom::{Fixed, Pixel, Point, overlap},
    occluders::Masks,
    raster::{PolygonFill, Span},
    settings::{Kind, Setting, Values},
    sight::{Rays, Source, Visibility, band_height},
    trace::{Legend, Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "ray-polygon",
    summary: "Casts Bresenham rays until they hit a wall, joins the hit points into a polygon, \
              and fills it.",
    baseline: false,
    settings: &[RAYS, SEAL_DIAGONALS],
    overlays: &[Overlay::Rays, POLYGON],
    tracer: |values| Box::new(RayPolygon::new(values)),
};

pub(super) const POLYGON: Overlay = Overlay::Custom(&Legend {
    name: "hit-polygon",
    help: "The polygon through the rays' hit points",
    ink: [90, 210, 255, 255],
});

pub(super) const RAYS: Setting = Setting::new(
    "rays",
    Kind::count_or_auto(65_536),
    "Rays around the light; auto (0) aims one at each pixel of its rim. With few, thin pillars \
     fall between them.",
);

pub(super) const SEAL_DIAGONALS: Setting = Setting::new(
    "seal_diagonals",
    Kind::Switch(true),
    "Stops rays between solids that meet at a corner, and drops any fill outside the \
     light's room. Off, light leaks through thin diagonal walls.",
);

/// Pixels that rays go beyond the reach, so that the polygon's chords do not cut into it.
const OVERSHOOT: i32 = 2;
/// The most spans of a fill that are held whether or not they are in view: 50 MB of them. Only a
/// light thousands of pixels wide, among specks, has more.
const MOST_SPANS: usize = 1 << 22;
/// Rays are also rounded up to whole pixels, and look beside their last.
pub(super) const RAY_MARGIN: f32 = super::SIGHT_MARGIN + OVERSHOOT as f32 + 3.0;

#[derive(Default)]
pub(super) struct RayPolygon {
    count: u32,
    seal_diagonals: bool,
    rays: Rays,
    fill: PolygonFill,
    room: RoomFilter,
    /// The runs of one row that pass light.
    gaps: Vec<Range<i32>>,
    /// The polygon's vertices, clockwise.
    pub hits: Vec<Fixed>,
    /// The free pixels inside the polygon, in reading order. Those out of view may be left out.
    pub lit: Vec<Span>,
}

impl RayPolygon {
    pub fn new(values: &Values) -> Self {
        let (count, seal_diagonals) = (RAYS.number(values) as u32, SEAL_DIAGONALS.is_on(values));
        Self { count, seal_diagonals, ..Self::default() }
    }

    /// Finds `hits` and `lit`, out to `margin` px beyond the light's reach.
    pub fn build(&mut self, question: Question, margin: i32, trace: &mut Trace) {
        let Question { masks, source, .. } = question;
        self.rays.aim(self.count, source.reach.ceil() as i32 + OVERSHOOT + margin);
        self.rays.cast(masks, source.centre, self.seal_diagonals, &mut self.hits);
        trace.count("rays", self.hits.len());
        if trace.is_watched() {
            self.report(source, trace);
        }

        match (self.fill_polygon(masks, source, margin), self.seal_diagonals) {
            (_, false) => {}
            (true, true) => self.room.keep(masks, source.centre, &mut self.lit),
            (false, true) => self.lit.retain(|&span| room::middle_sees(masks, source.centre, span)),
        }
        trace.explain(POLYGON, |pixel| self.explain(source.centre, pixel));
    }

    /// Sets `lit` to the free pixels inside `hits`, and says whether it holds them all. Of more
    /// than [`MOST_SPANS`], it holds the spans that come within `margin` px of the view.
    fn fill_polygon(&mut self, masks: &Masks, source: &Source, margin: i32) -> bool {
        self.lit.clear();
        let area = source.square().grow(margin).intersect(masks.bounds());
        let (lit, gaps, mut is_whole) = (&mut self.lit, &mut self.gaps, true);
        let is_in_view = |span: &Span| !span.area().intersect(source.clip.grow(margin)).is_empty();
        let widen = |[left, right]: [i64; 2], hit: &Fixed| [left.min(hit.x), right.max(hit.x)];
        let ends = self.hits.iter().fold([source.centre.x; 2], widen);
        let [left, right] = ends.map(|it| (it / Fixed::ONE) as i32);
        let columns = overlap(left..right + 1, area.columns());
        // The gaps of one row serve for all the rows below it that are alike.
        let (mut alike_until, mut next) = (i32::MIN, (i32::MIN, 0));
        self.fill.fill(&self.hits, area, |span| {
            if span.y >= alike_until {
                gaps.clear();
                masks.for_each_gap(Span::new(span.y, columns.clone()), |gap| gaps.push(gap));
                alike_until = span.y
                    + band_height(span.y, 1, masks.changing_rows(word_of(span.y), columns.clone()));
            }
            let skipped = if next.0 == span.y { next.1 } else { 0 };
            let first =
                skipped + gaps[skipped..].iter().take_while(|gap| gap.end <= span.left).count();
            for gap in gaps[first..].iter().take_while(|gap| gap.start < span.right) {
                let free = Span::new(span.y, overlap(span.columns(), gap.clone()));
                if is_whole || is_in_view(&free) {
                    lit.push(free);
                }
                if is_whole && lit.len() == MOST_SPANS {
                    lit.retain(is_in_view);
                    is_whole = false;
                }
            }
            next = (span.y, first);
        });
        is_whole
    }

    fn explain(&self, centre: Fixed, pixel: Pixel) -> Option<(Vec<Point>, String)> {
        let toward = Fixed::centre_of(pixel) - centre;
        let next = |index: usize| (index + 1) % self.hits.len();
        let ends = |index: usize| [index, next(index)].map(|it| self.hits[it] - centre);
        let index = (0..self.hits.len()).find(|&index| {
            let [a, b] = ends(index);
            a.cross(toward) >= 0 && toward.cross(b) > 0
        })?;
        let [a, b] = ends(index).map(Fixed::point);
        let is_lit = self.lit.iter().any(|span| span.area().contains(pixel));
        let (first, second) = (index + 1, next(index) + 1);
        let [distance, to_a, to_b] = [toward.point(), a, b].map(Point::length);
        let side = if is_lit { "inside" } else { "outside" };
        let caption = format!(
            "It lies {distance:.0} px out between rays {first} and {second}, \
             which stop at {to_a:.0} and {to_b:.0} px: {side} the fill."
        );
        Some((vec![centre.point(), centre.point() + a, centre.point() + b], caption))
    }

    fn report(&self, source: &Source, trace: &mut Trace) {
        let (centre, count) = (source.centre.point(), self.hits.len());
        for (number, hit) in (1..).zip(self.hits.iter().map(|hit| hit.point())) {
            trace.draw(Overlay::Rays, || {
                let (length, Pixel { x, y }) = ((hit - centre).length(), hit.pixel());
                let caption = match length < source.reach.into() {
                    true => format!("Ray {number} stops at {x}, {y}, after {length:.0} px."),
                    false => format!("Ray {number} meets nothing within the radius."),
                };
                (vec![centre, hit], caption)
            });
        }
        trace.draw(POLYGON, || {
            let caption = format!("The {count} hits are joined into a polygon, which is filled.");
            (self.hits.iter().map(|hit| hit.point()).collect(), caption)
        });
    }
}

impl Tracer for RayPolygon {
    fn lookout(&self, _: f32) -> f32 {
        RAY_MARGIN
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        self.build(question, 0, trace);
        let source = question.source;
        for span in self.lit.iter().filter(|span| source.clip.rows().contains(&span.y)) {
            out.push(Span::new(span.y, overlap(span.columns(), source.chord(span.y))));
        }
    }
}
