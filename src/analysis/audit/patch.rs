//! The solid pixels of a small window, and which of them hang together.

use super::pinches::Barrier;
use crate::{
    bits,
    geom::{Pixel, Rect},
};

pub struct Patch {
    /// It is at most a word wide.
    window: Rect,
    rows: Vec<u64>,
}

impl Patch {
    pub fn of(walls: Barrier, window: Rect) -> Self {
        let inside = bits::covered(0, 0..window.width() as i32);
        Self { window, rows: window.rows().map(|y| walls.from(window.left, y) & inside).collect() }
    }

    pub fn holds(&self, pixel: Pixel) -> bool {
        let (row, bit) = self.place(pixel);
        self.rows[row] & bit != 0
    }

    pub fn without(&self, other: &Self) -> Self {
        Self {
            rows: self.rows.iter().zip(&other.rows).map(|(ours, theirs)| ours & !theirs).collect(),
            ..*self
        }
    }

    /// Whether it reaches the window's edge.
    pub fn goes_on(&self) -> bool {
        let (rows, sides) = (&self.rows, 1 | 1 << (self.window.width() - 1));
        rows[0] | rows[rows.len() - 1] != 0 || rows.iter().any(|it| it & sides != 0)
    }

    /// Those that can be reached from `start` by hops of up to `hop` pixels along each axis.
    pub fn joined_to(&self, start: Pixel, hop: i32) -> Self {
        let ((row, bit), height, hop) = (self.place(start), self.rows.len(), hop as usize);
        let mut rows = vec![0; height];
        rows[row] = bit & self.rows[row];
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for y in (0..height).chain((0..height).rev()) {
                let near = rows[y.saturating_sub(hop)..height.min(y + hop + 1)]
                    .iter()
                    .fold(0, |all, it| all | it);
                let grown =
                    (0..=hop).fold(0, |all, by| all | near << by | near >> by) & self.rows[y];
                has_grown |= std::mem::replace(&mut rows[y], grown) != grown;
            }
        }
        Self { rows, ..*self }
    }

    fn place(&self, pixel: Pixel) -> (usize, u64) {
        ((pixel.y - self.window.top) as usize, 1 << (pixel.x - self.window.left))
    }
}
