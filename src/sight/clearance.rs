//! Moves a light away from walls, until its disc has clearance.

use super::{Source, sees, settle};
use crate::{
    geom::{Fixed, Point, Rect},
    occluders::Masks,
};

/// Pixels. A larger disc is kept only this far from walls, since the search grows as its cube.
const MOST_CLEARANCE: f32 = 16.0;

/// The nearest place at which a disc of `source_radius` keeps its size, so that its shadows stay
/// soft. Where there is no room for that, the place nearby with the most. A buried light
/// is brought out from up to `deepest` px in.
pub fn clear_of_walls(masks: &Masks, at: Point, source_radius: f32, deepest: f64) -> Point {
    let source_radius = source_radius.min(MOST_CLEARANCE);
    let disc = |centre| Source { centre, source_radius, ..Source::default() }.disc(masks);
    let free = settle(masks, at);
    if free.is_some_and(|it| disc(it) >= source_radius.into()) {
        return at;
    }
    let reach = f64::from(source_radius) * 1.5 + if free.is_some() { 1.0 } else { deepest };
    let mut places: Vec<Fixed> = Rect::around(at, reach)
        .pixels()
        .filter(|&it| !masks.blocks_light(it))
        .map(Fixed::centre_of)
        .collect();
    places.sort_by_key(|&place| (place - at.snap()).dot(place - at.snap()));
    let (mut best, mut clearance) = (at, free.map_or(-1.0, disc));
    for place in places {
        // A light never hops a wall to find room.
        let seen_from = if clearance < 0.0 { place } else { settle(masks, best).unwrap_or(place) };
        if clearance < source_radius.into()
            && disc(place) > clearance
            && sees(masks, seen_from, place)
        {
            (best, clearance) = (place.point(), disc(place));
        }
    }
    best
}
