//! The checksums of a file's imported part, by which a line that was edited or deleted by hand is
//! told from one that the level has changed.
//!
//! They are taken from lines in the form in which they are saved, so spacing and comments do not
//! count. Files hold them, so they can change only with the format's version.

use xxhash_rust::xxh3::xxh3_64;

use super::rows;
use crate::scene::{Grid, Layer, World};

/// The 24 bits that stand at the end of a line with this text.
pub(super) fn of_line(text: &str) -> u32 {
    (xxh3_64(text.as_bytes()) >> 40) as u32
}

/// The checksum of row `y` of `layer`, which is painted like that `grid` of `world`.
pub(crate) fn of_row(layer: &Layer, world: &World, grid: Grid, y: i32) -> u32 {
    let row = rows::write(layer, &world.materials, Grid::Pixels, y, world.cells(grid).right);
    of_line(&row.unwrap_or_default())
}

/// What an item adds to the checksum of the whole part, which is the xor of one such hash for each
/// line. `noun` tells shapes from lights.
pub(crate) fn item_hash(noun: &str, checksum: u32) -> u64 {
    xxh3_64(format!("{noun} {checksum}").as_bytes())
}

/// What row `y` of `grid` adds to the checksum of the whole part.
pub(crate) fn row_hash(grid: Grid, y: i32, checksum: u32) -> u64 {
    item_hash(&format!("{} {y}", rows::field(grid)), checksum)
}
