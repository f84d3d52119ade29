//! The part of a scene that came from a level. Whatever differs from it is the user's.

use std::collections::{BTreeMap, HashMap};

use crate::{
    geom::{Pixel, Rect},
    world::{Grid, Id, Layer, World},
};

/// A level as it was imported.
#[derive(Clone, Debug)]
pub(crate) struct Imported {
    /// The level's paint, shapes, lights, ambient and player, with the size and the tiles of the
    /// scene. An item here and the scene's version of it have the same [`Id`].
    pub level: World,
    /// What a file calls each of the level's shapes and lights: the level's own id, if it has one.
    pub keys: HashMap<Id, String>,
    /// What a project of several levels knows this one by; empty otherwise.
    pub id: String,
    /// Where the level lies in the scene, which the user may have cropped or enlarged.
    pub area: Rect,
    /// The side of a cell of the level's grid, in pixels.
    pub cell: f64,
    /// The fingerprint of the level's art.
    pub art: Option<u64>,
    pub hand_edits: HandEdits,
}

/// Signs that the imported part of a file was changed by hand, or by a merge. They are kept until
/// the next import, which has the level to compare with.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HandEdits {
    /// Each line that no longer matches its checksum, with that checksum.
    pub changed: BTreeMap<Line, u32>,
    /// The hashes of the lines that are missing or do not belong, xored; 0 if there are none.
    pub missing: u64,
}

/// A line of the imported part of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Line {
    Row(Grid, i32),
    Item(Id),
}

impl Imported {
    /// Follows its scene through a `change` of size or of tiles that moves the contents `by`.
    pub(super) fn follow<E>(
        &mut self,
        by: Pixel,
        change: impl FnOnce(&mut World) -> Result<(), E>,
    ) -> Result<(), E> {
        let (old_tile, had_tiles) =
            (self.level.tile_size(), *self.level.layer(Grid::Tiles) != Layer::default());
        change(&mut self.level)?;
        (self.level, self.area) = (self.level.level_part(), self.area.moved(by));
        let level = &self.level;
        let became_pixels = had_tiles && *level.layer(Grid::Tiles) == Layer::default();
        let moved = |(line, checksum): (Line, u32)| {
            let Line::Row(grid, y) = line else { return vec![(line, checksum)] };
            let side = if grid == Grid::Tiles { old_tile } else { 1 };
            let grid = if became_pixels { Grid::Pixels } else { grid };
            let band = Rect::new(0..1, y * side + by.y..(y + 1) * side + by.y);
            let rows = band.cells(level.cell_size(grid)).intersect(level.cells(grid)).rows();
            rows.map(|y| (Line::Row(grid, y), checksum)).collect()
        };
        let changed = &mut self.hand_edits.changed;
        *changed = std::mem::take(changed).into_iter().flat_map(moved).collect();
        Ok(())
    }

    fn keys_in_order(&self) -> impl Iterator<Item = &String> {
        self.level.shapes.ids().chain(self.level.lights.ids()).map(|id| &self.keys[&id])
    }
}

impl PartialEq for Imported {
    /// Like a [`List`](crate::scene::List), it ignores the [`Id`]s, which are new each time that a file is read.
    fn eq(&self, other: &Self) -> bool {
        let Self { level, keys: _, id, area, cell, art, hand_edits } = self;
        (id, area, cell, art) == (&other.id, &other.area, &other.cell, &other.art)
            && hand_edits.missing == other.hand_edits.missing
            && hand_edits.changed.values().eq(other.hand_edits.changed.values())
            && *level == other.level
            && self.keys_in_order().eq(other.keys_in_order())
    }
}

/// With this, two copies of one `Arc<Imported>` are equal without being read.
impl Eq for Imported {}
