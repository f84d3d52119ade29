//! Finds the plugs that keep two rooms apart, by a watershed.
//!
//! The plugs are taken out again a pixel at a time, the widest first, but a pixel stays if it would
//! join two rooms. What stays is a thin line across the narrowest place of each way between rooms.

use std::collections::{BTreeMap, HashMap};

use super::{
    pinches::Pinch,
    sets::DisjointSets,
    spaces::{SpaceKind, Spaces},
};
use crate::geom::{Pixel, Rect};

const SIDES: [Pixel; 4] =
    [Pixel::new(0, -1), Pixel::new(-1, 0), Pixel::new(1, 0), Pixel::new(0, 1)];

/// A plugged pixel, and the index of its pinch.
type Plug = (Pixel, usize);

/// The narrowest place of a way from one room to another.
pub struct Gap {
    /// The line of pixels that closes the gap. There is at least one.
    pub pixels: Vec<Pixel>,
    /// The pinches that the line runs along, the tightest first. There is at least one.
    pub pinches: Vec<Pinch>,
}

impl Gap {
    /// The least rectangle that holds the gap's pixels.
    pub fn area(&self) -> Rect {
        let pixels = self.pixels.iter().map(|&it| Rect::spanning(it, it));
        pixels.reduce(Rect::union).unwrap_or_default()
    }

    /// The pixel of the gap that is nearest to its middle.
    pub fn middle(&self) -> Pixel {
        let Rect { left, top, right, bottom } = self.area();
        let distance = |it: &Pixel| {
            (2 * it.x + 1 - left - right).pow(2) + (2 * it.y + 1 - top - bottom).pow(2)
        };
        self.pixels.iter().copied().min_by_key(|it| (distance(it), *it)).unwrap_or_default()
    }
}

/// The gaps between `spaces` of these `kinds`. `plugs` and `pinches` have the tightest first.
pub fn find(spaces: &Spaces, kinds: &[SpaceKind], plugs: &[Plug], pinches: &[Pinch]) -> Vec<Gap> {
    let (mut left, mut gaps) = (needed_plugs(spaces, kinds, plugs), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut line, mut visited) = (vec![first], 0);
        while let Some(&(pixel, _)) = line.get(visited) {
            let around = Rect::spanning(pixel, pixel).grow(1).pixels();
            line.extend(around.filter_map(|it| left.remove_entry(&it)));
            visited += 1;
        }
        let (pixels, mut indices): (Vec<_>, Vec<_>) = line.into_iter().unzip();
        indices.sort_unstable();
        indices.dedup();
        gaps.push(Gap { pixels, pinches: indices.into_iter().map(|it| pinches[it]).collect() });
    }
    gaps
}

/// The `plugs` that cannot be taken out without joining two rooms.
fn needed_plugs(spaces: &Spaces, kinds: &[SpaceKind], plugs: &[Plug]) -> BTreeMap<Pixel, usize> {
    // The members of the sets are the spaces, and then the plugged pixels.
    let mut sets = DisjointSets::new(kinds.len() + plugs.len());
    let mut has_room: Vec<bool> = kinds.iter().map(|&it| it == SpaceKind::Room).collect();
    has_room.resize(kinds.len() + plugs.len(), false);
    let (mut opened, mut needed) = (HashMap::with_capacity(plugs.len()), BTreeMap::new());
    for (member, &(pixel, pinch)) in (kinds.len()..).zip(plugs.iter().rev()) {
        let neighbours = SIDES.map(|side| {
            let next = pixel + side;
            spaces.at(next).or_else(|| opened.get(&next).copied()).map(|it| sets.root(it))
        });
        let mut rooms = neighbours.into_iter().flatten().filter(|&it| has_room[it]);
        let room = rooms.next();
        if rooms.any(|other| Some(other) != room) {
            needed.insert(pixel, pinch);
        } else {
            let root = neighbours.into_iter().flatten().fold(member, |a, b| sets.merge(a, b));
            has_room[root] = room.is_some();
            opened.insert(pixel, member);
        }
    }
    needed
}
