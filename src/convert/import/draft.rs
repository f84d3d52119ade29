//! What a format's reader fills in, before anything is decided about walls.

use std::path::{Path, PathBuf};

use super::{report::Report, walls::Walls};
use crate::{FileError, Scene, geom::Pixel, scene::LevelIds};

/// More warnings would tell no more, and each is compared with all before it.
const MOST_WARNINGS: usize = 1_000;

/// The contents of a level file.
pub struct Draft {
    /// The size, art, lights and whatever else needs no guessing.
    pub scene: Scene,
    pub walls: Walls,
    /// Where the file has a player, and where it has a start.
    pub starts: [Option<Pixel>; 2],
    /// The ids of the scene's lights. Its shapes get theirs as the walls are placed.
    pub ids: LevelIds,
    /// The level's name, if its format has several levels in a file.
    pub name: Option<String>,
    /// The level's id in such a file, which outlasts a renaming; empty otherwise.
    pub id: String,
    /// Where the file's own origin lies in the scene.
    pub origin: Pixel,
    /// Whether the contents keep their coordinates, from that origin, when the level is resized.
    pub is_anchored: bool,
    /// The side of a cell of the level's grid, in pixels.
    pub cell: f64,
    /// The other files that the level is made of.
    pub with: Vec<PathBuf>,
    pub report: Report,
}

impl Draft {
    pub fn new(scene: Scene) -> Self {
        let (walls, starts, ids, name, id, origin, with, report) = Default::default();
        let (cell, is_anchored) = (scene.tile_size().into(), false);
        Self { scene, walls, starts, ids, name, id, origin, is_anchored, cell, with, report }
    }

    /// An empty draft of the file at `path`, if that size is within the limits.
    pub fn sized(path: &Path, [width, height]: [f64; 2], tile: u32) -> Result<Self, FileError> {
        let too_large = |fault| FileError::new(path, format!("is {width}x{height} px; {fault}"));
        Scene::with_tile_size(width as u32, height as u32, tile).map(Self::new).map_err(too_large)
    }

    pub fn warn(&mut self, warning: String) {
        if self.report.warnings.len() < MOST_WARNINGS && !self.report.warnings.contains(&warning) {
            self.report.warnings.push(warning);
        }
    }
}
