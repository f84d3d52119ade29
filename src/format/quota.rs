//! How much the text of a scene may hold.

use super::Quota;
use crate::scene::limits;

/// What the text of a scene may hold.
pub(super) const QUOTA: Quota = Quota { values: 16_000_000, items: most_items };
/// Strategies in a check or in the settings, and settings of one strategy.
const MOST_NAMES: usize = 64;

fn most_items(keys: [&str; 2]) -> Option<usize> {
    let range = match keys {
        [_, "settings" | "strategies"] | ["settings", _] => return Some(MOST_NAMES),
        [_, "shapes"] => limits::SHAPES,
        [_, "blockers"] => limits::BLOCKERS,
        [_, "lights"] => limits::LIGHTS,
        [_, "checks"] => limits::CHECKS,
        [_, "ramp"] => limits::RAMP_STOPS,
        [_, "seasons"] => limits::SEASONS,
        ["route", "points"] => limits::ROUTE_POINTS,
        [_, "points"] => limits::SHAPE_POINTS,
        // Nothing else is longer than the rows of pixels.
        _ => return Some(*limits::SIDE.end() as usize),
    };
    Some(*range.end())
}
