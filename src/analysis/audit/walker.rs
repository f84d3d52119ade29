//! The player among the level's solids.

use super::scale::LevelScale;
use crate::{analysis::rooms::Bitmap, geom::Pixel, mover::Mover, occluders::Masks, scene::Player};

/// What the searches for squeezes and snags share.
pub struct PlayerProbe<'a> {
    pub player: &'a Player,
    pub mover: Mover,
    pub masks: &'a Masks,
    /// What blocks movement.
    pub solids: Bitmap,
    pub scale: LevelScale,
}

impl<'a> PlayerProbe<'a> {
    pub fn new(player: &'a Player, masks: &'a Masks, scale: LevelScale) -> Self {
        let solids = Bitmap::from_fn(masks.bounds(), |word, y| masks.word(word, y).solid);
        Self { player, mover: Mover::new(player), masks, solids, scale }
    }

    /// The longer side of the body, in pixels.
    pub fn length(&self) -> i32 {
        self.player.size.0.max(self.player.size.1) as i32
    }

    /// The shorter side of the body, in pixels.
    pub fn breadth(&self) -> i32 {
        self.player.size.0.min(self.player.size.1) as i32
    }

    /// Whether the mover lets the body's centre be on `at`.
    pub fn can_stand(&self, at: Pixel) -> bool {
        !self.solids.contains(at)
            && self.mover.body().overlap(self.masks, at) <= self.player.tolerance
    }
}
