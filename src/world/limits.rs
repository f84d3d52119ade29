//! The values that a scene may hold. Anything else is refused with a message that names the limit.

use std::ops::RangeInclusive;

use crate::geom::Point;

/// A scene's width or height, in pixels.
pub const SIDE: RangeInclusive<u32> = 1..=16_384;
/// The side of a tile, in pixels.
pub const TILE_SIZE: RangeInclusive<u32> = 1..=16_384;
/// How deep light enters walls, in pixels.
pub const WALL_LIGHT: RangeInclusive<u32> = 0..=64;
/// The exposure, in stops.
pub const EXPOSURE: RangeInclusive<f32> = -16.0..=16.0;
/// The levels of stepped light.
pub const STEPS: RangeInclusive<u32> = 0..=256;
/// The number of lights.
pub const LIGHTS: RangeInclusive<usize> = 0..=100_000;
/// The number of shapes.
pub const SHAPES: RangeInclusive<usize> = 0..=1_000_000;
/// The points of a shape.
pub const SHAPE_POINTS: RangeInclusive<usize> = 1..=1_000_000;
/// The number of checks.
pub const CHECKS: RangeInclusive<usize> = 0..=100_000;
/// Either coordinate of a light or of a shape's point, in pixels.
pub const COORDINATE: RangeInclusive<f64> = -65_536.0..=65_536.0;
/// A light's radius or the player's reveal, in pixels.
pub const RADIUS: RangeInclusive<f32> = 0.0..=8_192.0;
/// A light's intensity.
pub const INTENSITY: RangeInclusive<f32> = 0.0..=1_000_000.0;
/// A light's flicker, as a share of its radius.
pub const FLICKER: RangeInclusive<f32> = 0.0..=1.0;
/// The direction of a cone, in degrees.
pub const FACING: RangeInclusive<f32> = -3_600.0..=3_600.0;
/// A cone's width or feather, in degrees.
pub const CONE_ANGLE: RangeInclusive<f32> = 0.0..=360.0;
/// The thickness of a shape's line, in pixels.
pub const SHAPE_WIDTH: RangeInclusive<f32> = 0.0..=4_096.0;
/// The width or height of the player, in pixels.
pub const BODY_SIDE: RangeInclusive<u32> = 1..=511;
/// How far the mover looks to each side, in pixels.
pub const LOOK_AHEAD: RangeInclusive<u32> = 0..=256;
/// The steps in one walk.
pub const WALK_STEPS: u64 = 1_000_000;
/// The number of blockers.
pub const BLOCKERS: RangeInclusive<usize> = 0..=10_000;
/// The width or height of a blocker, in tiles.
pub const BLOCKER_SIDE: RangeInclusive<u32> = 1..=256;
/// The points of a route.
pub const ROUTE_POINTS: RangeInclusive<usize> = 1..=1_000;
/// The speed along a route, in pixels a second.
pub const SPEED: RangeInclusive<f32> = 0.0..=100_000.0;
/// A rest on a route, or the length of a day, in seconds.
pub const SECONDS: RangeInclusive<f32> = 0.0..=1_000_000.0;
/// A time of day.
pub const HOUR: RangeInclusive<f32> = 0.0..=24.0;
/// The colours of a sky's ramp.
pub const RAMP_STOPS: RangeInclusive<usize> = 1..=256;
/// The number of seasons.
pub const SEASONS: RangeInclusive<usize> = 0..=64;
/// The days in a season.
pub const SEASON_DAYS: RangeInclusive<f32> = 0.01..=100_000.0;
/// The hours from sunrise to sunset.
pub const DAYLIGHT: RangeInclusive<f32> = 1.0..=23.0;
/// How hard it rains.
pub const RAIN: RangeInclusive<f32> = 0.0..=1.0;
/// The pixels that rain drifts east for each that it falls.
pub const WIND: RangeInclusive<f32> = -1.0..=1.0;
/// Strikes of lightning a minute.
pub const LIGHTNING: RangeInclusive<f32> = 0.0..=30.0;
/// A bound in a check, in linear light or as a share.
pub const BOUND: RangeInclusive<f64> = 0.0..=1e12;
/// The points of a disc that the reference looks at.
pub const SAMPLES: RangeInclusive<u32> = 1..=65_536;

/// Whether both coordinates of `point` are within [`COORDINATE`].
pub(crate) fn holds(point: Point) -> bool {
    COORDINATE.contains(&point.x) && COORDINATE.contains(&point.y)
}
