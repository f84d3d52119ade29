//! The way back from a corner to the disc.
//!
//! Everything here is turned half a circle about the corner, so that a line has the same slope on
//! its way back as on its way forward. Slopes are quotients of whole pixels, and compare exactly.

use crate::{
    bits::{self, WORD, word_of},
    geom::{Pixel, Point, Rect, greater, lesser},
    occluders::Masks,
    sight::{Slopes, band_height},
};

/// Rows that are tried at once, where each differs from the last but the way may well be clear.
const LEAP: i32 = 12;

/// Removes from `open`, the slopes of lines that leave `corner` upward (`step` is -1) or downward,
/// those that meet a solid on their way from the disc. `ray` leads from its centre to the corner.
pub fn keep_clear(
    masks: &Masks,
    corner: Pixel,
    step: i32,
    (ray, disc): (Point, f64),
    open: &mut Vec<Slopes>,
) {
    let centre = Point::new(ray.x, ray.y * f64::from(step));
    // The chord between the two tangent points parts what is before the disc from what is behind.
    let chord = centre.dot(centre) - disc * disc;
    let (west_most, east_most) = (lesser(0.0, centre.x - disc), greater(0.0, centre.x + disc));
    let (mut near, mut strip, mut changes) = (0, i32::MIN, 0);
    let mut next_leap = 4;
    while let (Some(&first), Some(&last)) = (open.first(), open.last())
        && f64::from(near) < centre.y + disc
    {
        let y = if step > 0 { corner.y - 1 - near } else { corner.y + near };
        let crossed = |near: i32, far: i32| {
            let [near, far] = [near, far].map(f64::from);
            let west = greater(lesser(first.low * near, first.low * far), west_most);
            let east = lesser(greater(last.high * near, last.high * far), east_most);
            corner.x - 1 - east as i32..corner.x + 1 - west as i32
        };
        if strip != word_of(y) {
            strip = word_of(y);
            changes = masks.changing_rows(strip, crossed(near, near + WORD));
        }
        let far = near + band_height(y, -step, changes);
        if far - near < LEAP / 2 && near >= next_leap {
            next_leap = near + LEAP;
            let rows =
                Rect::spanning(Pixel::new(0, y), Pixel::new(0, y - step * (LEAP - 1))).rows();
            if masks.is_clear(Rect::new(crossed(near, next_leap), rows)) {
                near = next_leap;
                continue;
            }
        }
        let solids = |word| masks.opaque_word(word, y);
        bits::for_each_run(crossed(near, far), solids, |run| {
            let [west, east] = [run.end, run.start].map(|x| f64::from(corner.x - x));
            let [near, far] = [near, far].map(f64::from);
            let blocked = Slopes {
                low: west / if west < 0.0 { near } else { far },
                high: east / if east > 0.0 { near } else { far },
            };
            // The disc touches no solid, so one point tells on which side of it this one lies.
            let Some(met) = open.iter().map(|it| it.intersect(blocked)).find(|it| !it.is_empty())
            else {
                return;
            };
            let slope = met.low.midpoint(met.high);
            let depth = greater(near, if slope > 0.0 { west } else { east } / slope);
            if depth * Point::new(slope, 1.0).dot(centre) < chord {
                subtract(open, blocked);
            }
        });
        near = far;
    }
}

/// Takes `blocked`, which overlaps at least one of them, out of the ordered intervals of `open`.
fn subtract(open: &mut Vec<Slopes>, blocked: Slopes) {
    let start = open.partition_point(|it| it.high <= blocked.low);
    let end = open.partition_point(|it| it.low < blocked.high);
    let west = Slopes { low: open[start].low, high: blocked.low };
    let east = Slopes { low: blocked.high, high: open[end - 1].high };
    open.drain(start..end);
    for part in [east, west].into_iter().filter(|part| !part.is_empty()) {
        open.insert(start, part);
    }
}
