//! Turning lines and polygons into rows of pixels.

#[cfg(feature = "check")]
mod flood;
mod line;
mod polygon;
mod stroke;

#[cfg(feature = "check")]
pub use flood::flood;
pub use line::{crossed_pixels, thin_line};
pub use polygon::PolygonFill;
#[cfg(feature = "gui")]
pub use stroke::square_stroke;
pub use stroke::{columns_near, stroke};

use crate::geom::Rect;

/// Neighbouring pixels of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The row.
    pub y: i32,
    /// The first column.
    pub left: i32,
    /// One past the last column.
    pub right: i32,
}

impl Span {
    /// The given columns of row `y`.
    pub fn new(y: i32, columns: std::ops::Range<i32>) -> Self {
        Self { y, left: columns.start, right: columns.end }
    }

    /// The span's pixels, as a block.
    pub fn area(self) -> Rect {
        Rect::new(self.columns(), self.y..self.y + 1)
    }

    /// The number of pixels.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "`columns` has both")]
    pub fn len(self) -> usize {
        self.columns().len()
    }

    /// The columns, west to east.
    pub fn columns(self) -> std::ops::Range<i32> {
        self.left..self.right
    }
}
