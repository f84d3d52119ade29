//! Directions as the sweep holds them: intervals of slope, and the rows of pixels between two.

use std::ops::Range;

use crate::{
    bits::{WORD, bit_of},
    geom::{Point, greater, lesser, overlap},
    raster::Span,
};

/// Stands for a level sight line. It is finite, so that multiplying by a depth of 0 gives 0.
const LEVEL: f64 = 1e12;
/// Bits below the pixel in a [`BeamSide`].
const FRACTION: u32 = 40;

/// An interval of slopes: pixels east for each pixel away from the eye's row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slopes {
    pub low: f64,
    pub high: f64,
}

impl Slopes {
    /// Every direction on one side of the eye's row.
    pub const ALL: Self = Self { low: -LEVEL, high: LEVEL };

    /// The slopes that lead east if `sign` is positive, and else west.
    pub fn toward(sign: i32) -> Self {
        if sign > 0 { Self { low: 0.0, high: LEVEL } } else { Self { low: -LEVEL, high: 0.0 } }
    }

    /// The slopes clockwise from `first` to `last`, which are less than 180° apart, that lead up if
    /// `step` is -1 and down if it is 1.
    #[inline]
    pub fn between([first, last]: [Point; 2], step: i32) -> Self {
        let (west, east, sign) = if step < 0 { (first, last, -1.0) } else { (last, first, 1.0) };
        let slope = |ray: Point| (ray.y * sign > 0.0).then(|| ray.x / (ray.y * sign));
        match (slope(west), slope(east)) {
            (None, None) => Self { low: 0.0, high: 0.0 },
            (low, high) => Self { low: low.unwrap_or(-LEVEL), high: high.unwrap_or(LEVEL) },
        }
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self { low: greater(self.low, other.low), high: lesser(self.high, other.high) }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.low >= self.high
    }
}

/// Steps one side of a beam through the rows of a band, in 2⁻⁴⁰ px.
#[derive(Clone, Copy)]
pub(super) struct BeamSide {
    x: i64,
    step: i64,
}

impl BeamSide {
    /// The line of `slope` from an eye at `x`, starting `depth` px away from it.
    #[inline]
    pub fn new(x: f64, slope: f64, depth: f64) -> Self {
        // A line that is further out or steeper than this misses the scene all the same.
        let fixed = |pixels: f64| {
            (lesser(greater(pixels, -65_536.0), 65_536.0) * (1u64 << FRACTION) as f64) as i64
        };
        Self { x: fixed(x + 0.5 + slope * depth), step: fixed(slope) }
    }

    /// The first column whose centre is east of the line, which then moves on a row.
    #[inline]
    pub fn next_column(&mut self) -> i32 {
        let column = (self.x >> FRACTION) as i32;
        self.x += self.step;
        column
    }
}

/// A beam on its way through some rows of one strip of 64.
#[derive(Clone, Copy)]
pub struct Band {
    /// The row nearest the eye.
    pub first: i32,
    pub rows: i32,
    /// 1 for down, -1 for up.
    pub(super) step: i32,
    pub(super) sides: [BeamSide; 2],
    /// The sides of the gap, where the beam runs into them.
    pub(super) walls: [i32; 2],
}

impl Band {
    /// The band that is just `span`.
    pub fn of(span: Span) -> Self {
        let sides = [-LEVEL, LEVEL].map(|x| BeamSide::new(x, 0.0, 0.0));
        Self { first: span.y, rows: 1, step: 1, sides, walls: [span.left, span.right] }
    }

    /// The band's pixels, within the `wanted` columns of each row. Spans may be empty.
    #[inline(always)]
    pub fn spans(mut self, wanted: impl Fn(i32) -> Range<i32>) -> impl Iterator<Item = Span> {
        (0..self.rows).map(move |row| {
            let (y, [west, east]) = (self.first + row * self.step, self.walls);
            let columns = self.sides[0].next_column()..self.sides[1].next_column();
            Span::new(y, overlap(overlap(columns, west..east), wanted(y)))
        })
    }

    /// Each row, with where the beam's sides cross the middle of it.
    pub fn sides(&self) -> impl Iterator<Item = (i32, [f64; 2])> {
        let x = |side: BeamSide, row: i32| {
            let x = (side.x + side.step * i64::from(row)) as f64 / (1u64 << FRACTION) as f64 - 0.5;
            x.clamp(self.walls[0].into(), self.walls[1].into())
        };
        (0..self.rows)
            .map(move |row| (self.first + row * self.step, self.sides.map(|it| x(it, row))))
    }

    /// Takes in `next`, if that is the same beam going on between the same walls.
    #[inline]
    pub fn extend(&mut self, next: &Self) -> bool {
        let continues = next.first == self.first + self.rows * self.step
            && next.walls == self.walls
            && next.sides.map(|it| it.step) == self.sides.map(|it| it.step);
        self.rows += if continues { next.rows } else { 0 };
        continues
    }
}

/// How many rows of its strip, from `y` onward by `step`, are the same. `changes` is that strip's
/// from [`Masks::changing_rows`](crate::occluders::Masks::changing_rows).
#[inline]
pub fn band_height(y: i32, step: i32, changes: u64) -> i32 {
    let row = bit_of(y) as i32;
    match step > 0 {
        true => ((changes >> row >> 1).trailing_zeros() as i32 + 1).min(WORD - row),
        false => (changes << (WORD - 1 - row)).leading_zeros() as i32 + 1,
    }
}
