//! Who sees what: the question put to a strategy, the form of its answer, and the kernels that
//! strategies share.
//!
//! A pixel sees a point when the segment from its centre to that point touches no light-blocking
//! pixel. Touching a corner counts, so solids that meet diagonally are sealed.

mod rays;
mod source;
mod sweep;
mod visibility;

pub(crate) use self::{
    rays::Rays,
    sweep::{Fan, Sweep},
};
pub use self::{
    source::{Source, settle},
    visibility::{Lit, Visibility},
};
use crate::{
    geom::{Fixed, Pixel, Rect},
    occluders::Masks,
};

/// Whether the segment between two points touches no light-blocking pixel. Exact.
pub fn sees(masks: &Masks, a: Fixed, b: Fixed) -> bool {
    let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
    let along = bottom - top;
    (top.pixel_before().y..=bottom.pixel().y).all(|y| {
        // The columns touched where the segment meets a line, or else where it ends.
        let touched = |line: i32, end: Fixed| {
            let depth = (i64::from(line) * Fixed::ONE - top.y).clamp(0, along.y);
            let (x, scale) = match along.y {
                0 => (end.x, Fixed::ONE),
                height => (top.x * height + along.x * depth, height * Fixed::ONE),
            };
            let column = |x: i64| Pixel::new(x.div_euclid(scale) as i32, y);
            Rect::spanning(column(x - 1), column(x))
        };
        masks.is_clear(touched(y, top).union(touched(y + 1, bottom)))
    })
}
