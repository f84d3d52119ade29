//! Bumps in a wall that stop the player as it walks along.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{
    finding::{Finding, FindingKind, Fix},
    walker::PlayerProbe,
};
use crate::{
    analysis::rooms::{self, ConvexCorner},
    geom::{Pixel, Rect},
    mover::Mover,
    scene::{Heading, Player, Slide},
};

/// A bump stands out from its wall by no more than this many pixels at the base scale. More is an
/// obstacle.
const BUMP: i32 = 3;
/// However large the level is drawn, a bump grows only to the body's breadth divided by this.
const BUMPS_IN_BODY: i32 = 4;

/// The snags along every horizontal or vertical wall.
pub fn find(walker: &PlayerProbe) -> Vec<Finding> {
    let mut snags: Vec<_> =
        rooms::corners(&walker.solids).filter_map(|it| snag(walker, it)).collect();
    // Neighbouring corners tell of the same bump.
    let mut told = HashSet::new();
    snags.retain(|snag| {
        let cell = Rect::around(snag.at, 0.0).cells(walker.length());
        !cell.grow(1).pixels().any(|it| told.contains(&it))
            && told.insert(Pixel::new(cell.left, cell.top))
    });
    snags
}

/// Walks up to `corner` along its wall, from each of the two sides that it faces.
fn snag(walker: &PlayerProbe, ConvexCorner { pixel, outward }: ConvexCorner) -> Option<Finding> {
    let (level, upright) = (Pixel::new(outward.x, 0), Pixel::new(0, outward.y));
    let (width, height) = (walker.player.size.0 as i32, walker.player.size.1 as i32);
    walk_up_to(walker, pixel, [level, upright], [width, height])
        .or_else(|| walk_up_to(walker, pixel, [upright, level], [height, width]))
}

/// The snag at `bump` if the player sticks there, coming from `back` on the side `aside` of the
/// wall. The body is `long` px along the wall and `wide` across.
fn walk_up_to(
    walker: &PlayerProbe,
    bump: Pixel,
    [back, aside]: [Pixel; 2],
    [long, wide]: [i32; 2],
) -> Option<Finding> {
    let times = |step: Pixel, count: i32| Pixel::new(step.x * count, step.y * count);
    let highest = (walker.breadth() / BUMPS_IN_BODY).clamp(BUMP, walker.scale.length(BUMP));
    let (run_up, ahead) = (long / 2 + 2, times(back, -1));
    let behind = bump + times(back, run_up);
    let height = (1..=highest).find(|&it| walker.solids.contains(behind - times(aside, it)))?;
    let is_scene_edge = !walker.solids.bounds().contains(behind - times(aside, height));
    let clear_lane = behind + times(aside, wide / 2 + 1);
    if is_scene_edge || !(0..=2 * run_up).all(|it| walker.can_stand(clear_lane + times(ahead, it)))
    {
        return None;
    }
    let start = (0..=height + 1)
        .map(|it| clear_lane - times(aside, it))
        .take_while(|&it| walker.can_stand(it))
        .last()?;
    let heading = Heading::from_offset(ahead)?;
    let stop = |mover: &Mover| {
        let end = (0..4 * run_up + 2 * highest)
            .fold(start, |at, _| mover.step(walker.masks, at, heading));
        Some(end).filter(|&it| (it - bump).corner().dot(ahead.corner()) <= 0.0)
    };
    let end = stop(&walker.mover)?;
    let usual = Mover::new(&Player { slide: Slide::default(), ..walker.player.clone() });
    let (Pixel { x, y }, line) = (start, Some([start.centre(), end.centre()]));
    let message =
        format!("Walking {heading:?} from {x}, {y}, the player sticks on a bump of {height} px.");
    let fix = stop(&usual).is_none().then_some(Fix::LookAhead);
    Some(Finding { slip: FindingKind::Snag, at: bump.centre(), line, light: 0.0, message, fix })
}
