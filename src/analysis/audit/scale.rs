//! The audit's lengths, which follow the size of the level's cells.

use std::ops::RangeInclusive;

use crate::{Scene, analysis::rooms::RoomSizes};

/// The sides of a cell that lengths follow, in pixels. Smaller tiles are parts of a cell, and a
/// larger tile says nothing about the level's scale.
const CELL: RangeInclusive<i32> = 16..=1024;
/// The largest cell, in pixels, at which lengths are as they are written. They grow beyond it.
const BASE_CELL: i32 = 32;
/// The widest gap that is a mistake and not an opening, in pixels at the base scale.
const HAIRLINE: i32 = 3;

/// How large a level is drawn.
#[derive(Clone, Copy)]
pub struct LevelScale {
    /// The side of a cell, in pixels.
    pub cell: i32,
}

impl LevelScale {
    /// The scale of `scene`, from its tile size.
    pub fn of(scene: &Scene) -> Self {
        Self { cell: scene.tile_size().clamp(*CELL.start(), *CELL.end()) }
    }

    /// The pixels in this level of a length that is `base` pixels at the base scale.
    pub fn length(self, base: i32) -> i32 {
        base * self.cell.max(BASE_CELL) / BASE_CELL
    }

    /// The widest gap that is a mistake and not an opening, in pixels.
    pub fn hairline(self) -> i32 {
        self.length(HAIRLINE)
    }

    /// The sizes that tell rooms apart for light.
    pub fn sizes(self) -> RoomSizes {
        RoomSizes { gap: self.hairline(), cell: self.cell }
    }
}
