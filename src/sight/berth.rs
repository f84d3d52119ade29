//! Finds a light room to shine in.

use super::{Source, sees, settle};
use crate::{
    geom::{Fixed, Point, Rect},
    occluders::Masks,
};

/// Pixels. A larger disc is kept only this far from walls, since the search grows as its cube.
const WIDEST_BERTH: f32 = 16.0;

/// The nearest place at which a disc of `source_radius` keeps its size, so that its shadows stay
/// soft. Where there is no room for that, the place nearby with the most. A buried light
/// is brought out from up to `deepest` px in.
pub fn clear_of_walls(masks: &Masks, at: Point, source_radius: f32, deepest: f64) -> Point {
    let source_radius = source_radius.min(WIDEST_BERTH);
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
    let (mut best, mut room) = (at, free.map_or(-1.0, disc));
    for place in places {
        // It never hops a wall to find room.
        let seen_from = if room < 0.0 { place } else { settle(masks, best).unwrap_or(place) };
        if room < source_radius.into() && disc(place) > room && sees(masks, seen_from, place) {
            (best, room) = (place.point(), disc(place));
        }
    }
    best
}
