//! Thick lines with round ends and no diagonal gaps.

use std::ops::Range;

#[cfg(feature = "gui")]
use super::PolygonFill;
use super::{Span, crossed_pixels};
use crate::geom::{Fixed, Pixel, Point, Rect, overlap};

/// A stroke this wide (√2, rounded up) covers every pixel that its centre line crosses.
const GAPLESS_WIDTH: f64 = 1.42;

/// Emits, within `clip`, the pixels whose centres lie within `width / 2` of the line through
/// `points` (ties go left and up) and those that close its diagonal gaps. Spans may overlap.
pub fn stroke(points: &[Point], width: f64, clip: Rect, mut emit: impl FnMut(Span)) {
    let half = (width * Fixed::HALF as f64).round() as i64;
    let ends = points.iter().zip(points.iter().skip(usize::from(points.len() > 1)));
    let capsules = ends.map(|(from, to)| Capsule { from: from.snap(), to: to.snap(), half });
    for capsule in capsules.clone() {
        capsule.fill(clip, &mut emit);
    }
    if width < GAPLESS_WIDTH {
        let closed = points.len() > 2 && points.first() == points.last();
        let gaps = gap_fillers(capsules, !closed && width >= 1.0);
        for pixel in gaps.into_iter().filter(|&pixel| clip.contains(pixel)) {
            emit(Span::new(pixel.y, pixel.x..pixel.x + 1));
        }
    }
}

/// Emits, within `clip`, the pixels whose centres a square of `side` covers on its way along a
/// segment. The side is over 1, so there are no diagonal gaps.
#[cfg(feature = "gui")]
pub fn square_stroke(from: Point, to: Point, side: f64, clip: Rect, emit: impl FnMut(Span)) {
    let corners =
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|it| Point::from(it) * side);
    // The corner that leads, then round the front; the one that trails, then round the back.
    let lead = match (to.x >= from.x, to.y >= from.y) {
        (false, false) => 0,
        (true, false) => 1,
        (true, true) => 2,
        (false, true) => 3,
    };
    let hull = [(to, 3), (to, 0), (to, 1), (from, 1), (from, 2), (from, 3)];
    let area = Rect::around(from, side).union(Rect::around(to, side)).intersect(clip);
    let hull = hull.map(|(at, turn)| (at + corners[(lead + turn) % 4]).snap());
    PolygonFill::default().fill(&hull, area, emit);
}

/// The pixels on the centre line that the stroke's width leaves out.
fn gap_fillers(capsules: impl Iterator<Item = Capsule>, trim_ends: bool) -> Vec<Pixel> {
    let chain: Vec<(Pixel, bool)> = capsules
        .flat_map(|it| crossed_pixels(it.from, it.to).map(move |pixel| (pixel, it.covers(pixel))))
        .collect();
    let mut inner = &chain[..];
    // An open end that only touches a pixel leaves no gap for it to close.
    if let (true, [(_, false), (_, true), ..]) = (trim_ends, inner) {
        inner = &inner[1..];
    }
    if let (true, [.., (_, true), (_, false)]) = (trim_ends, inner) {
        inner = &inner[..inner.len() - 1];
    }
    inner.iter().filter(|(_, covered)| !covered).map(|&(pixel, _)| pixel).collect()
}

/// Columns of row `y` that hold every pixel centre within `margin` px of a segment, on both axes.
pub fn columns_near(from: Point, to: Point, y: i32, margin: f64) -> Range<i32> {
    let along = to - from;
    let x_at = |offset: f64, if_level: f64| {
        let t = (f64::from(y) + 0.5 + offset - from.y) / along.y;
        from.x + along.x * if along.y == 0.0 { if_level } else { t.clamp(0.0, 1.0) }
    };
    let (a, b) = (x_at(-margin, 0.0), x_at(margin, 1.0));
    (a.min(b) - margin).floor() as i32..(a.max(b) + margin).floor() as i32 + 1
}

#[derive(Clone, Copy)]
struct Capsule {
    from: Fixed,
    to: Fixed,
    half: i64,
}

impl Capsule {
    fn fill(self, clip: Rect, emit: &mut impl FnMut(Span)) {
        let (from, to) = (self.from.point(), self.to.point());
        let margin = self.half as f64 / Fixed::ONE as f64;
        let bounds = Rect::around(from, margin).union(Rect::around(to, margin)).intersect(clip);
        for y in bounds.rows() {
            let mut columns = overlap(columns_near(from, to, y, margin), bounds.columns());
            let covers = |&x: &i32| self.covers(Pixel::new(x, y));
            if let Some(first) = columns.find(covers) {
                emit(Span::new(y, first..columns.rfind(covers).unwrap_or(first) + 1));
            }
        }
    }

    fn covers(self, pixel: Pixel) -> bool {
        let centre = Fixed::centre_of(pixel);
        let (along, offset) = (self.to - self.from, centre - self.from);
        let (progress, length) = (offset.dot(along), along.dot(along));
        let square = |value: i64| i128::from(value) * i128::from(value);
        // `outward` points from the nearest point of the segment to the centre.
        let (excess, outward) = if progress <= 0 || progress >= length {
            let outward = if progress <= 0 { offset } else { centre - self.to };
            (i128::from(outward.dot(outward)) - square(self.half), outward)
        } else {
            let side = along.cross(offset);
            let outward = Fixed::new(-along.y * side.signum(), along.x * side.signum());
            (square(side) - square(self.half) * i128::from(length), outward)
        };
        excess < 0 || (excess == 0 && (outward.x, outward.y) < (0, 0))
    }
}
