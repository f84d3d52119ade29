//! The glow that shows the player the walls nearby.

use super::{BLOCKS_PER_WORD, Block, LANES, MaskRows, Window};
use crate::{
    bits::{self, WORD},
    geom::{Pixel, Rect, overlap},
};

/// The light on a revealed wall at the player's centre.
const REVEAL_LIGHT: f32 = 0.6;

/// The untraced glow of the walls around the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    pub centre: Pixel,
    pub radius: f32,
}

impl Reveal {
    /// The pixels that the glow may brighten.
    pub fn area(self) -> Rect {
        Rect::around(self.centre.centre(), self.radius.into())
    }

    /// Brightens the light-blocking samples of row `y`, which is `row` of the gain plane.
    pub fn apply(self, window: &Window, masks: &MaskRows, y: i32, row: &mut [Block]) {
        let area = self.area().cells(window.stride);
        if !area.rows().contains(&y) {
            return;
        }
        for (word, wanted) in bits::words(overlap(area.columns(), window.shown.columns())) {
            let index = (word - window.words().start) as usize;
            for column in bits::ones(masks.row(y)[index].opaque & wanted) {
                let x = word * WORD + column as i32;
                let offset =
                    (Pixel::new(x * window.stride, y * window.stride) - self.centre).corner();
                let alpha =
                    (1.0 - offset.dot(offset) as f32 / (self.radius * self.radius)).max(0.0);
                let block = &mut row[index * BLOCKS_PER_WORD + column / LANES];
                let lifted = |light: f32| light + (REVEAL_LIGHT - light).max(0.0) * alpha * alpha;
                block.set(column % LANES, block.get(column % LANES).map(lifted));
            }
        }
    }
}
