//! Where the player cannot go, though it looks as if it could.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{
    Finding, Fix, Slip,
    pinches::{Barrier, Corner},
};
use crate::{
    geom::{Pixel, Point, Rect},
    mover::Mover,
    occluders::Masks,
    raster,
    scene::{Heading, Material, Player, Shape, Slide},
};

/// A gap looks walkable from this share of the body's width across it.
const LOOKS_WIDE: f64 = 0.6;
/// How many lengths of the body a passage is followed, to find its ends.
const LONGEST_PASSAGE: i32 = 8;
/// A bump stands out from its wall by no more than this many pixels. More is an obstacle.
const BUMP: i32 = 3;

struct Walker<'a> {
    player: &'a Player,
    mover: Mover,
    solids: Barrier<'a>,
    /// The longer side of the body.
    length: i32,
}

pub fn find(player: &Player, masks: &Masks) -> Vec<Finding> {
    let (solids, length) = (Barrier(masks, |it| it.solid), player.size.0.max(player.size.1) as i32);
    let walker = Walker { player, mover: Mover::new(player), solids, length };
    let all: Vec<_> = solids
        .corners()
        .flat_map_iter(|it| walker.squeeze(it).into_iter().chain(walker.snag(it)))
        .collect();
    // Neighbouring corners, and the two ends of a passage, tell of the same place.
    let mut told = HashSet::new();
    let is_new = |(_, place): &(Finding, Point)| {
        let cell = Rect::around(*place, 0.0).cells(length);
        !cell.grow(1).pixels().any(|it| told.contains(&it))
            && told.insert(Pixel::new(cell.left, cell.top))
    };
    all.into_iter().filter(is_new).map(|it| it.0).collect()
}

impl Walker<'_> {
    fn can_stand(&self, at: Pixel) -> bool {
        !self.solids.blocks(at)
            && self.mover.body().overlap(self.solids.0, at) <= self.player.tolerance
    }

    /// The narrowest gap beside `corner` if the body cannot cross it, and its passage's middle.
    fn squeeze(&self, corner: Corner) -> Option<(Finding, Point)> {
        let [from, to] =
            [corner.pixel, *self.solids.facing(corner, self.length).first()?].map(Pixel::centre);
        let across = (to - from) * (to - from).length().recip();
        let width = (to - from).length() - across.x.abs() - across.y.abs();
        let middle = (from + to) * 0.5;
        let needed = Point::new(
            across.x * f64::from(self.player.size.0),
            across.y * f64::from(self.player.size.1),
        )
        .length();
        if width < LOOKS_WIDE * needed
            || raster::crossed_pixels(from.snap(), to.snap()).any(|it| self.can_stand(it))
        {
            return None;
        }
        // It must lead somewhere both ways, as a niche does not.
        let end = |side: f64| {
            let line = (1..=LONGEST_PASSAGE * self.length).map(|it| {
                (middle + Point::new(-across.y, across.x) * (side * f64::from(it))).pixel()
            });
            line.take_while(|&it| !self.solids.blocks(it))
                .find(|&it| self.can_stand(it))
                .map(Pixel::centre)
        };
        let ends = [end(-1.0)?, end(1.0)?];
        let tunnel = Shape {
            width: needed.ceil() as f32 + 1.0,
            material: Material::Hole,
            ..Shape::new(ends)
        };
        let message = format!(
            "This gap is {width:.0} px wide, and the player {needed:.0}: \
             it looks walkable, and is not."
        );
        let finding = Finding {
            slip: Slip::Squeeze,
            at: middle,
            line: Some([from, to]),
            light: 0.0,
            message,
            fix: Some(Fix::Cover(vec![tunnel])),
        };
        Some((finding, (ends[0] + ends[1]) * 0.5))
    }

    /// Walks up to `corner` along its wall, from each of the two sides that it faces.
    fn snag(&self, Corner { pixel, outward }: Corner) -> Option<(Finding, Point)> {
        let (level, upright) = (Pixel::new(outward.x, 0), Pixel::new(0, outward.y));
        let (width, height) = (self.player.size.0 as i32, self.player.size.1 as i32);
        let finding = self.walk_up_to(pixel, [level, upright], [width, height]);
        let finding = finding.or_else(|| self.walk_up_to(pixel, [upright, level], [height, width]));
        finding.map(|it| (it, pixel.centre()))
    }

    /// The player comes from `back`, on the side `aside` of the wall. It is `long` px along the
    /// wall and `wide` across.
    fn walk_up_to(
        &self,
        bump: Pixel,
        [back, aside]: [Pixel; 2],
        [long, wide]: [i32; 2],
    ) -> Option<Finding> {
        let times = |step: Pixel, count: i32| Pixel::new(step.x * count, step.y * count);
        let (run_up, ahead) = (long / 2 + 2, times(back, -1));
        let behind = bump + times(back, run_up);
        let height = (1..=BUMP).find(|&it| self.solids.blocks(behind - times(aside, it)))?;
        let clear_lane = behind + times(aside, wide / 2 + 1);
        if !(0..=2 * run_up).all(|it| self.can_stand(clear_lane + times(ahead, it))) {
            return None;
        }
        let start = (0..=height + 1)
            .map(|it| clear_lane - times(aside, it))
            .take_while(|&it| self.can_stand(it))
            .last()?;
        let heading = Heading::from_offset(ahead)?;
        let stop = |mover: &Mover| {
            let end = (0..4 * run_up + 2 * BUMP)
                .fold(start, |at, _| mover.step(self.solids.0, at, heading));
            Some(end).filter(|&it| (it - bump).corner().dot(ahead.corner()) <= 0.0)
        };
        let end = stop(&self.mover)?;
        let usual = Mover::new(&Player { slide: Slide::default(), ..self.player.clone() });
        Some(Finding {
            slip: Slip::Snag,
            at: bump.centre(),
            line: Some([start.centre(), end.centre()]),
            light: 0.0,
            message: format!(
                "Walking {heading:?} from {}, {}, the player sticks on a bump of {height} px.",
                start.x, start.y
            ),
            fix: stop(&usual).is_none().then_some(Fix::LookAhead),
        })
    }
}
