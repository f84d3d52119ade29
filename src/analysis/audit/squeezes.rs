//! Gaps between rooms that look as if the player would fit through, when it does not.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{
    finding::{Finding, FindingKind, Fix},
    walker::PlayerProbe,
};
use crate::{
    analysis::rooms::{self, Pinch, Plugs, RoomSizes, Rooms},
    geom::{Pixel, Point},
    scene::{Material, Shape},
};

/// A gap looks walkable from this share of the body's width across it.
const LOOKS_WIDE: f64 = 0.6;
/// How many lengths of the body a passage is followed, to find its ends.
const LONGEST_PASSAGE: i32 = 8;

/// The squeezes that keep the player out of a room. A gap that it can walk round is none.
pub fn find(walker: &PlayerProbe) -> Vec<Finding> {
    let too_tight = rooms::pinches(&walker.solids, walker.length() - 1)
        .filter(|pinch| !pinch.pixels().any(|it| walker.can_stand(it)));
    let (mut candidates, fixed): (Vec<Pinch>, _) =
        too_tight.partition(|&it| looks_walkable(walker, it));
    if candidates.is_empty() {
        return Vec::new();
    }
    let share = |pinch: Pinch| pinch.width() / body_width(walker, pinch);
    candidates.sort_by(|&a, &b| share(a).total_cmp(&share(b)));
    // A passage that is narrower than the body is long is part of a gap, and no room.
    let sizes =
        RoomSizes { gap: walker.length() - 1, cell: walker.scale.cell.max(walker.length()) };
    let rooms = Rooms::new(walker.solids.clone(), &Plugs { candidates, fixed }, sizes);
    // Where a passage bends, its narrowest pinch can close it in two pieces.
    let mut told = HashSet::new();
    let pinches = rooms.gaps().iter().map(|gap| gap.pinches[0]);
    pinches.filter(|it| told.insert(it.0)).map(|it| finding(walker, it)).collect()
}

/// Whether a player would take `pinch` for a way through. Nobody takes a hairline for one, nor the
/// strip between a solid and the scene's edge.
fn looks_walkable(walker: &PlayerProbe, pinch: Pinch) -> bool {
    let least = (LOOKS_WIDE * body_width(walker, pinch)).max(walker.scale.hairline().into());
    pinch.width() >= least && pinch.0.iter().all(|&it| walker.solids.bounds().contains(it))
}

/// The unit vector from one end of `pinch` to the other.
fn across(pinch: Pinch) -> Point {
    let [from, to] = pinch.ends();
    (to - from) * (to - from).length().recip()
}

/// The width of the body's ellipse in the direction of `pinch`, in pixels.
fn body_width(walker: &PlayerProbe, pinch: Pinch) -> f64 {
    let (Point { x, y }, (width, height)) = (across(pinch), walker.player.size);
    Point::new(x * f64::from(width), y * f64::from(height)).length()
}

fn finding(walker: &PlayerProbe, pinch: Pinch) -> Finding {
    let [from, to] = pinch.ends();
    let (middle, across) = ((from + to) * 0.5, across(pinch));
    let (width, needed) = (pinch.width(), body_width(walker, pinch));
    let end = |side: f64| {
        let step = Point::new(-across.y, across.x) * side;
        let line = (1..=LONGEST_PASSAGE * walker.length())
            .map(|it| (middle + step * f64::from(it)).pixel());
        line.take_while(|&it| !walker.solids.contains(it)).find(|&it| walker.can_stand(it))
    };
    // Only a straight passage can be widened by one stroke.
    let tunnel = end(-1.0).zip(end(1.0)).map(|ends| Shape {
        width: needed.ceil() as f32 + 1.0,
        material: Material::Hole,
        ..Shape::new(<[Pixel; 2]>::from(ends).map(Pixel::centre))
    });
    let message = message(width, needed, from.x != to.x && from.y != to.y);
    let fix = tunnel.map(|it| Fix::Cover(vec![it]));
    Finding {
        slip: FindingKind::Squeeze,
        at: middle,
        line: Some([from, to]),
        light: 0.0,
        message,
        fix,
    }
}

/// Says why a body that is `needed` px across does not pass a gap of `width` px.
fn message(width: f64, needed: f64, is_slanting: bool) -> String {
    if width >= needed {
        return "This gap is as wide as the player, but the walls beside it are in the way.".into();
    }
    // The two figures must differ, however near they are.
    let (width, needed) = match width.round() < needed.round() {
        true => (width.round(), needed.round()),
        false => (width.floor(), needed.ceil()),
    };
    let slant = if is_slanting { " at this angle" } else { "" };
    format!("This gap is {width} px wide, and the player needs {needed} px{slant}.")
}
