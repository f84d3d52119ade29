//! The points of a level by which it can be recognised after a move: corners, shapes and lights.

use std::{collections::HashMap, ops::Range};

use xxhash_rust::xxh3::xxh3_64;

use super::paint;
use crate::{
    geom::{Pixel, Point, Rect},
    raster::Span,
    scene::{Imported, Item, Light, Material, Shape},
};

/// The corners of paint that are read, from the top. More would add time and no certainty.
const MOST_CORNERS: usize = 1 << 19;
/// The corners that are read of each shape, so that one long wall does not outvote the rest.
const MOST_POINTS: usize = 8;
/// An item with an id of its own can be mistaken for no other, so it counts as this many corners.
const ID_WEIGHT: usize = 4;

#[derive(Clone, Copy)]
pub struct Landmark {
    /// Only landmarks of one kind can be the same.
    pub kind: u64,
    pub at: Point,
    /// How much it counts as evidence.
    pub weight: usize,
}

/// A level's landmarks.
pub struct Landmarks {
    pub all: Vec<Landmark>,
    /// Indices into `all`, by kind and nearest pixel corner.
    by_place: HashMap<(u64, Pixel), usize>,
}

impl Landmarks {
    pub fn of(level: &Imported) -> Self {
        let mut all = corners(level);
        all.extend(of_items::<Shape>(level).chain(of_items::<Light>(level)));
        let place = |it: &Landmark| (it.kind, it.at.rounded_to(1.0).pixel());
        let by_place = all.iter().map(place).zip(0..).collect();
        Self { all, by_place }
    }

    /// The index of a landmark of `kind` within `slack` px of `at`.
    pub fn find(&self, kind: u64, at: Point, slack: i32) -> Option<usize> {
        let at = at.rounded_to(1.0).pixel();
        let mut near = Rect::spanning(at, at).grow(slack).pixels();
        near.find_map(|it| self.by_place.get(&(kind, it)).copied())
    }

    pub fn by_kind(&self) -> HashMap<u64, Vec<Point>> {
        let mut kinds = HashMap::<u64, Vec<Point>>::new();
        self.all.iter().for_each(|it| kinds.entry(it.kind).or_default().push(it.at));
        kinds
    }
}

fn of_items<T: Item>(level: &Imported) -> impl Iterator<Item = Landmark> {
    T::list(&level.level).entries().flat_map(|(id, item)| {
        let (points, has_id) = (item.points(), !level.is_known_by_geometry(id));
        let name = if has_id { level.keys[&id].clone() } else { format!("of {}", points.len()) };
        let kind = xxh3_64(format!("{} {name}", T::NOUN).as_bytes());
        let (count, weight) = if has_id { (1, ID_WEIGHT) } else { (MOST_POINTS, 1) };
        let numbered = (0..).zip(points).take(count);
        numbered.map(move |(number, &at)| Landmark { kind: kind.wrapping_add(number), at, weight })
    })
}

/// Each place where the outline of the level's paint turns. Its kind says which of the four pixels
/// round it are painted. Those on the level's edge are left out, since a crop makes them.
fn corners(Imported { level, area, .. }: &Imported) -> Vec<Landmark> {
    let area = area.intersect(level.bounds());
    let (mut corners, mut above) = (Vec::new(), Vec::new());
    for y in area.rows() {
        // The columns at which paint starts and stops, in turn.
        let mut below: Vec<i32> = Vec::new();
        paint::for_each_run(level, Span::new(y, area.columns()), |Range { start, .. }, cell| {
            let is_painted = cell.material() != Material::Hole;
            below.extend((is_painted == below.len().is_multiple_of(2)).then_some(start));
        });
        if y > area.top && below != above && corners.len() < MOST_CORNERS {
            let is_painted = |row: &[i32], x| row.partition_point(|&it| it <= x) % 2 == 1;
            let mut columns: Vec<i32> = above.iter().chain(&below).copied().collect();
            columns.sort_unstable();
            columns.dedup();
            for x in columns.into_iter().filter(|&x| x > area.left) {
                let [upper, lower] =
                    [&above, &below].map(|it| [x - 1, x].map(|x| is_painted(it, x)));
                let kind =
                    upper.into_iter().chain(lower).fold(0, |bits, it| 2 * bits + u64::from(it));
                let at = Pixel::new(x, y).corner();
                corners.extend((upper != lower).then_some(Landmark { kind, at, weight: 1 }));
            }
        }
        above = below;
    }
    corners
}
