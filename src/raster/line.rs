//! The pixels along a segment.

use crate::geom::{Fixed, Pixel, Point};

/// The pixels that a segment runs through, in order, each sharing a side with the one before.
///
/// Ties go left and up, as if the segment were moved that way by a hair.
pub fn crossed_pixels(from: Fixed, to: Fixed) -> impl Iterator<Item = Pixel> {
    let (along, end) = (to - from, to.pixel_before());
    let step = Pixel::new(along.x.signum() as i32, along.y.signum() as i32);
    std::iter::successors(Some(from.pixel_before()), move |&at| {
        let exit = Fixed::corner_of(at + Pixel::new(step.x.max(0), step.y.max(0))) - from;
        let (to_side, to_floor) = ((exit.x * along.y).abs(), (exit.y * along.x).abs());
        let side_comes_first = to_side < to_floor || (to_side == to_floor && step.x < 0);
        match (at.x != end.x, at.y != end.y) {
            (false, false) => None,
            (true, rows_left) if side_comes_first || !rows_left => Some(at + Pixel::new(step.x, 0)),
            _ => Some(at + Pixel::new(0, step.y)),
        }
    })
}

/// One pixel for each step along the longer axis: a line to look at, with open diagonals.
pub fn thin_line(from: Point, to: Point) -> impl Iterator<Item = Pixel> {
    let along = to - from;
    let steps = along.x.abs().max(along.y.abs()).ceil().max(1.0);
    (0..=steps as u32).map(move |step| (from + along * (f64::from(step) / steps)).pixel())
}
