//! Positions and rectangles.
//!
//! Units are pixels, the origin is top left and y points down. Pixel (x, y) is the closed square
//! from (x, y) to (x + 1, y + 1), and is shaded at its centre.

use std::ops::{Add, Mul, Range, Sub};

use serde::{Deserialize, Serialize};

/// A continuous position or offset, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Point {
    /// Pixels east of the origin.
    pub x: f64,
    /// Pixels south of the origin.
    pub y: f64,
}

impl Point {
    /// The point (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit offset at `degrees`: 0 is east and 90 is south.
    pub fn from_degrees(degrees: f64) -> Self {
        let (y, x) = libm::sincos(degrees.to_radians());
        Self { x, y }
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies clockwise of `self` on the screen.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Taking this as the offset from a disc's centre to a point outside it, the unit directions of
    /// the two lines that touch the disc and go on through that point. The second is clockwise.
    #[inline]
    pub(crate) fn tangents(self, radius: f64) -> [Self; 2] {
        let (squared, across) = (self.dot(self), Self::new(-self.y, self.x));
        let along = self * (squared - radius * radius).sqrt();
        [-radius, radius].map(|side| (along + across * side) * squared.recip())
    }

    /// The pixel that holds this point; on a border, the one right of or below it.
    pub fn pixel(self) -> Pixel {
        Pixel::new(floor(self.x), floor(self.y))
    }

    /// The nearest point whose coordinates are multiples of `step`.
    pub fn rounded_to(self, step: f64) -> Self {
        (self * step.recip() + Self::new(0.5, 0.5)).pixel().corner() * step
    }

    /// The nearest position on the 1/256 px grid.
    pub fn snap(self) -> Fixed {
        let snap = |value: f64| (value * Fixed::ONE as f64).round() as i64;
        Fixed::new(snap(self.x), snap(self.y))
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// The index of a pixel, or an offset in whole pixels.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize,
)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Pixel {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pixel {
    /// The pixel in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point at which the pixel is shaded.
    pub fn centre(self) -> Point {
        self.corner() + Point::new(0.5, 0.5)
    }

    /// The top left corner.
    pub fn corner(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

/// A position or offset in 1/256 px, on which visibility is decided exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fixed {
    /// 256ths of a pixel east of the origin.
    pub x: i64,
    /// 256ths of a pixel south of the origin.
    pub y: i64,
}

impl Fixed {
    /// One pixel.
    pub const ONE: i64 = 256;
    /// Half a pixel.
    pub const HALF: i64 = 128;

    /// The position (`x`, `y`), in 256ths.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The top left corner of `pixel`.
    pub fn corner_of(pixel: Pixel) -> Self {
        Self::new(i64::from(pixel.x) * Self::ONE, i64::from(pixel.y) * Self::ONE)
    }

    /// The centre of `pixel`.
    pub fn centre_of(pixel: Pixel) -> Self {
        Self::corner_of(pixel) + Self::new(Self::HALF, Self::HALF)
    }

    /// This position in pixels. Exact.
    pub fn point(self) -> Point {
        Point::new(self.x as f64, self.y as f64) * (1.0 / Self::ONE as f64)
    }

    /// The pixel that holds this position; on a border, the one right of or below it.
    pub fn pixel(self) -> Pixel {
        Pixel::new(self.x.div_euclid(Self::ONE) as i32, self.y.div_euclid(Self::ONE) as i32)
    }

    /// The pixel that holds this position; on a border, the one left of or above it.
    pub fn pixel_before(self) -> Pixel {
        (self - Self::new(1, 1)).pixel()
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies clockwise of `self` on the screen.
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }
}

macro_rules! pair_arithmetic {
    ($($pair:ident of $number:ty),*) => {$(
        impl From<($number, $number)> for $pair {
            fn from((x, y): ($number, $number)) -> Self {
                Self { x, y }
            }
        }

        impl From<$pair> for ($number, $number) {
            fn from(pair: $pair) -> Self {
                (pair.x, pair.y)
            }
        }

        impl Add for $pair {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self::new(self.x + other.x, self.y + other.y)
            }
        }

        impl Sub for $pair {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self::new(self.x - other.x, self.y - other.y)
            }
        }
    )*};
}
pair_arithmetic!(Point of f64, Pixel of i32, Fixed of i64);

/// A block of pixels. `right` and `bottom` are the first column and row outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// One past the last column.
    pub right: i32,
    /// One past the last row.
    pub bottom: i32,
}

impl Rect {
    /// The block with the given columns and rows.
    pub const fn new(columns: Range<i32>, rows: Range<i32>) -> Self {
        Self { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// The smallest block that holds both pixels.
    pub fn spanning(a: Pixel, b: Pixel) -> Self {
        Self::new(a.x.min(b.x)..a.x.max(b.x) + 1, a.y.min(b.y)..a.y.max(b.y) + 1)
    }

    /// The pixels that a disc can touch.
    pub fn around(centre: Point, radius: f64) -> Self {
        let extent = Point::new(radius, radius);
        Self::spanning((centre - extent).pixel(), (centre + extent).pixel())
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.columns().len()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.rows().len()
    }

    /// The number of pixels.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the block holds no pixel.
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// The columns, west to east.
    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    /// The rows, north to south.
    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Every pixel, in reading order.
    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Pixel::new(x, y)))
    }

    /// Whether `pixel` is inside.
    pub fn contains(self, pixel: Pixel) -> bool {
        self.columns().contains(&pixel.x) && self.rows().contains(&pixel.y)
    }

    /// How many pixels of this block come before `pixel`, which is inside, in reading order.
    pub(crate) fn index_of(self, pixel: Pixel) -> usize {
        (pixel.y - self.top) as usize * self.width() + (pixel.x - self.left) as usize
    }

    /// The pixels in both blocks.
    pub fn intersect(self, other: Self) -> Self {
        Self::new(overlap(self.columns(), other.columns()), overlap(self.rows(), other.rows()))
    }

    /// The smallest block that holds both.
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self::new(left..self.right.max(other.right), top..self.bottom.max(other.bottom))
    }

    /// This block, `by` pixels further on.
    pub fn moved(self, by: Pixel) -> Self {
        Self::new(self.left + by.x..self.right + by.x, self.top + by.y..self.bottom + by.y)
    }

    /// The pixel of this block that is nearest to `pixel`. The block must not be empty.
    pub fn nearest(self, pixel: Pixel) -> Pixel {
        let Self { left, top, right, bottom } = self;
        Pixel::new(pixel.x.clamp(left, right - 1), pixel.y.clamp(top, bottom - 1))
    }

    /// This block, wider by `margin` on every side.
    pub fn grow(self, margin: i32) -> Self {
        Self::new(self.left - margin..self.right + margin, self.top - margin..self.bottom + margin)
    }

    /// The cells of a grid of `size` px that hold any of these pixels.
    pub fn cells(self, size: i32) -> Self {
        let cells = |range: Range<i32>| range.start.div_euclid(size)..ceil_div(range.end, size);
        Self::new(cells(self.columns()), cells(self.rows()))
    }

    /// The pixels in these cells of a grid of `size` px.
    pub fn scale(self, size: i32) -> Self {
        Self::new(self.left * size..self.right * size, self.top * size..self.bottom * size)
    }
}

/// The part that two ranges share; empty, and possibly reversed, if there is none.
pub(crate) fn overlap(a: Range<i32>, b: Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Divides by a positive `divisor`, rounding up.
pub(crate) fn ceil_div(value: i32, divisor: i32) -> i32 {
    (value + divisor - 1).div_euclid(divisor)
}

/// Adding this to a number under 2⁵¹ leaves the nearest whole number in its low bits. That is
/// quicker than `as`, and works in vectors.
pub(crate) const ROUNDER: f64 = (3u64 << 51) as f64;

/// One instruction, where `f64::max` spends three on NaN. Neither may be NaN.
#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The counterpart of [`greater`].
#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `value.floor() as i32`, without the library call that baseline x86-64 makes of it.
#[inline]
fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub((f64::from(truncated) > value).into())
}
