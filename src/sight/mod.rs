//! Who sees what: the question put to a strategy, the form of its answer, and the kernels that
//! strategies share.
//!
//! A pixel sees a point when the segment from its centre to that point touches no light-blocking
//! pixel. Touching a corner counts, so solids that meet diagonally are sealed.

mod rays;
mod source;
mod sweep;
mod visibility;

use std::ops::Range;

pub(crate) use self::{
    rays::Rays,
    sweep::{Fan, Sweep},
};
pub use self::{
    source::{Source, settle},
    visibility::{Lit, Visibility},
};
use crate::{
    geom::{Fixed, Rect},
    occluders::Masks,
};

/// Whether the segment between two points touches no light-blocking pixel. Exact.
pub fn sees(masks: &Masks, a: Fixed, b: Fixed) -> bool {
    let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
    let along = bottom - top;
    // The columns touched where the segment meets the top of row `line`, or else where it ends.
    let touched = |line: i32, end: Fixed| {
        let depth = (i64::from(line) * Fixed::ONE - top.y).clamp(0, along.y);
        let (x, scale) = match along.y {
            0 => (end.x, Fixed::ONE),
            height => (top.x * height + along.x * depth, height * Fixed::ONE),
        };
        [x - 1, x].map(|x| x.div_euclid(scale) as i32)
    };
    let bounds = |rows: Range<i32>| {
        let ([a, b], [c, d]) = (touched(rows.start, top), touched(rows.end, bottom));
        Rect::new(a.min(c)..b.max(d) + 1, rows)
    };
    all_clear(masks, &bounds, top.pixel_before().y..bottom.pixel().y + 1)
}

/// Halves `rows` until the `bounds` of a segment within them are clear, or are one row high and
/// so exactly the pixels that it touches.
fn all_clear(masks: &Masks, bounds: &impl Fn(Range<i32>) -> Rect, rows: Range<i32>) -> bool {
    let middle = rows.start.midpoint(rows.end);
    masks.is_clear(bounds(rows.clone()))
        || rows.len() > 1
            && all_clear(masks, bounds, rows.start..middle)
            && all_clear(masks, bounds, middle..rows.end)
}
