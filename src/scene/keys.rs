//! Gives each item of a newly imported level the key that a file knows it by.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::Xxh3;

use super::{HandEdits, Imported};
use crate::{
    geom::Point,
    world::{Id, Item, List, World},
};

/// Starts the key of an item that its level gives no id, and that is known by its geometry.
const BY_GEOMETRY: char = '@';

/// The ids that a level gives its shapes and lights, in order. Any may be empty or missing.
#[derive(Clone, Default, serde::Deserialize)]
pub(crate) struct LevelIds {
    pub shapes: Vec<String>,
    pub lights: Vec<String>,
}

impl Imported {
    /// Records `scene`, which has just been made from a level whose cells are `cell` px a side.
    pub fn new(scene: &World, ids: &LevelIds, cell: f64) -> Self {
        Self {
            level: scene.level_part(),
            keys: keys(&scene.shapes, &ids.shapes)
                .chain(keys(&scene.lights, &ids.lights))
                .collect(),
            id: String::new(),
            area: scene.bounds(),
            cell,
            art: scene.art.as_ref().map(|art| art.fingerprint()),
            hand_edits: HandEdits::default(),
        }
    }

    /// Whether the item called `id` has no id in its level, and so is known by its geometry.
    #[cfg(feature = "convert")]
    pub fn is_known_by_geometry(&self, id: Id) -> bool {
        self.keys[&id].starts_with(BY_GEOMETRY)
    }
}

/// A key for each of `items`. An id that the level repeats names nothing, and is not used.
fn keys<'a, T: Item>(
    items: &'a List<T>,
    ids: &'a [String],
) -> impl Iterator<Item = (Id, String)> + 'a {
    let mut uses = HashMap::<&str, usize>::new();
    ids.iter().for_each(|id| *uses.entry(id).or_default() += 1);
    let mut taken = UniqueKeys::default();
    items.entries().enumerate().map(move |(index, (id, item))| {
        let own = ids.get(index).filter(|it| !it.is_empty() && uses[&***it] == 1);
        (id, taken.claim(own.cloned().unwrap_or_else(|| geometry_key(item.points()))))
    })
}

fn geometry_key(points: &[Point]) -> String {
    let mut hasher = Xxh3::new();
    for at in points.iter().map(|it| it.snap()) {
        hasher.update([at.x, at.y].map(i64::to_le_bytes).as_flattened());
    }
    format!("{BY_GEOMETRY}{:06x}", hasher.digest() >> 40)
}

/// Keeps the keys of one list apart.
#[derive(Default)]
pub(crate) struct UniqueKeys {
    taken: HashSet<String>,
    repeats: usize,
}

impl UniqueKeys {
    /// `key`, with a number after it if it is taken.
    pub fn claim(&mut self, key: String) -> String {
        let mut unique = key.clone();
        while !self.taken.insert(unique.clone()) {
            self.repeats += 1;
            unique = format!("{key}-{}", self.repeats);
        }
        unique
    }
}
