//! A straight border of whatever blocks light.

use crate::geom::{Fixed, Pixel, Rect, overlap};

/// The side of an edge on which the free pixels lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the points of the compass; north is up")]
pub enum Facing {
    North,
    South,
    West,
    East,
}

/// A straight border between pixels that block light and pixels that pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// The side on which light passes.
    pub facing: Facing,
    /// The y of a level edge, or the x of an upright one.
    pub line: i32,
    /// Where it starts along that line.
    pub start: i32,
    /// Where it ends along that line.
    pub end: i32,
}

impl Edge {
    /// Whether it runs from west to east.
    pub fn is_level(self) -> bool {
        matches!(self.facing, Facing::North | Facing::South)
    }

    /// Its ends, as the top left corners of pixels, ordered so that the free side is on the left
    /// of someone walking from the first to the second.
    pub fn ends(self) -> [Pixel; 2] {
        let Self { line, start, end, .. } = self;
        match self.facing {
            Facing::North => [(start, line), (end, line)],
            Facing::South => [(end, line), (start, line)],
            Facing::West => [(line, end), (line, start)],
            Facing::East => [(line, start), (line, end)],
        }
        .map(Pixel::from)
    }

    /// Whether `point` lies on its free side.
    #[inline]
    pub fn faces(self, point: Fixed) -> bool {
        let (across, sign) =
            ([point.y, point.x][self.facing as usize / 2], [-1, 1][self.facing as usize % 2]);
        (across - i64::from(self.line) * Fixed::ONE) * sign > 0
    }

    #[inline]
    pub(super) fn clipped(self, area: Rect) -> Option<Self> {
        let (along, across) = match self.is_level() {
            true => (area.columns(), area.top..=area.bottom),
            false => (area.rows(), area.left..=area.right),
        };
        let part = overlap(self.start..self.end, along);
        (across.contains(&self.line) && !part.is_empty()).then_some(Self {
            start: part.start,
            end: part.end,
            ..self
        })
    }
}
