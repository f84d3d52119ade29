//! Streaks of rain. They are part of the picture, so lamps and lightning light them.
//!
//! A sheet of rain is a grid of cells that slides down the scene, slanted by the wind, with a drop
//! in some. So the drops of any row follow from the tick alone.

use std::ops::Range;

use crate::{noise, world::Weather};

/// The width and height of a cell, in pixels.
const CELL: (i32, i64) = (12, 48);
/// Each sheet's fall in a tick and the length of its drops, in pixels, and how opaque they are.
const SHEETS: [(u64, i64, f32); 2] = [(7, 15, 0.5), (5, 9, 0.3)];
/// A drop is brighter than any paint, so that it shows in dim light.
pub const COLOR: [f32; 3] = [1.1, 1.25, 1.5];

/// The rain of one tick.
#[derive(Clone, Copy, PartialEq)]
pub struct Rain {
    amount: f32,
    wind: f32,
    seed: u64,
    tick: u64,
}

impl Rain {
    /// The rain of `weather` at `tick`; `None` if `amount` is 0.
    pub fn new(weather: Weather, amount: f32, tick: u64) -> Option<Self> {
        // The pattern may repeat after a year or so, which keeps the arithmetic in range.
        let (wind, seed, tick) = (weather.wind, weather.seed.into(), tick % (1 << 31));
        (amount > 0.0).then_some(Self { amount, wind, seed, tick })
    }

    /// Calls `visit` with the column and the opacity of each drop in some `columns` of row `y`.
    pub fn for_each_drop(&self, columns: Range<i32>, y: i32, mut visit: impl FnMut(i32, f32)) {
        let slant = (y as f32 * self.wind) as i32;
        for (sheet, (fall, length, opacity)) in (0..).zip(SHEETS) {
            let cells = (columns.start - slant).div_euclid(CELL.0)
                ..=(columns.end - 1 - slant).div_euclid(CELL.0);
            for cell in cells {
                // Each column of cells has its own phase, or the drops would fall in ranks.
                let height = i64::from(y) - (self.tick * fall) as i64 + i64::from(cell) * 29;
                let (row, down) = (height.div_euclid(CELL.1), height.rem_euclid(CELL.1));
                let index = (row as u64) << 32 ^ u64::from(cell as u32);
                let draw = noise::white(self.seed << 1 | sheet, index);
                let across = (draw * 4096.0) as i32 % CELL.0;
                let top = (draw * 1_048_576.0) as i64 % (CELL.1 - length);
                let x = slant + cell * CELL.0 + across;
                if draw < self.amount && (top..top + length).contains(&down) && columns.contains(&x)
                {
                    visit(x, opacity * (down - top + 1) as f32 / length as f32);
                }
            }
        }
    }
}
