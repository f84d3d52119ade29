//! The exact test of one segment against the light mask.

use std::ops::Range;

use crate::{
    geom::{Fixed, Point, Rect},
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

/// Where the segment from `from` to `to` first touches a light-blocking pixel, to within 1/128 px
/// or so; `None` if it touches none.
pub fn first_touch(masks: &Masks, from: Fixed, to: Fixed) -> Option<Point> {
    let along = |share: f64| from.point() + (to - from).point() * share;
    let (mut clear, mut blocked) = (0.0, 1.0);
    (!sees(masks, from, to)).then(|| {
        while (along(blocked) - along(clear)).length() > 1.0 / 256.0 {
            let middle = f64::midpoint(clear, blocked);
            *if sees(masks, from, along(middle).snap()) { &mut clear } else { &mut blocked } =
                middle;
        }
        along(blocked)
    })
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
