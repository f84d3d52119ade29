//! Stamps convex shadows on a bitmap of the light's disc, exactly.

use std::ops::Range;

use crate::{
    bits::{self, word_of},
    geom::{Fixed, Rect},
    occluders::Masks,
    raster::Span,
    sight::{Source, Visibility},
};

/// A convex shadow, as the pixel centres that lie in up to five closed half planes.
#[derive(Clone, Copy)]
pub struct Shadow {
    area: Rect,
    /// The centre of the area's first pixel, relative to the light.
    origin: Fixed,
    /// The first row before any level side cut the area.
    top: i32,
    sides: [Side; 5],
    side_count: usize,
}

/// Steps down a slanted side of a shadow, in the manner of Bresenham: `whole` is the quotient and
/// `rest` the remainder of a fraction that grows by the same amount each row.
#[derive(Clone, Copy, Default)]
struct Side {
    bounds_west: bool,
    whole: i64,
    rest: i64,
    whole_step: i64,
    rest_step: i64,
    divisor: i64,
}

impl Shadow {
    pub fn within(area: Rect, light: Fixed) -> Self {
        let origin = Fixed::centre_of((area.left, area.top).into()) - light;
        Self { area, origin, top: area.top, sides: Default::default(), side_count: 0 }
    }

    /// Keeps the centres that are on the line from `from` to `to`, or clockwise of it.
    pub fn keep_right_of(&mut self, from: Fixed, to: Fixed) {
        // The test is `start + down * row + across * column >= 0`.
        let along = to - from;
        let (start, down, across) =
            (along.cross(self.origin - from), along.x * Fixed::ONE, -along.y * Fixed::ONE);
        if across != 0 {
            let divisor = across.abs();
            self.sides[self.side_count] = Side {
                bounds_west: across > 0,
                whole: start.div_euclid(divisor),
                rest: start.rem_euclid(divisor),
                whole_step: down.div_euclid(divisor),
                rest_step: down.rem_euclid(divisor),
                divisor,
            };
            self.side_count += 1;
        } else if down > 0 {
            self.area.top = self.area.top.max(self.top - start.div_euclid(down) as i32);
        } else if down < 0 {
            self.area.bottom = self.area.bottom.min(self.top + start.div_euclid(-down) as i32 + 1);
        }
    }

    pub fn stamp(mut self, canvas: &mut Canvas) {
        for y in self.top..self.area.bottom {
            let (mut west, mut east) = (0, self.area.width() as i64);
            for side in &mut self.sides[..self.side_count] {
                match side.bounds_west {
                    true => west = west.max(-side.whole),
                    false => east = east.min(side.whole + 1),
                }
                side.rest += side.rest_step;
                let carry = side.rest >= side.divisor;
                side.whole += side.whole_step + i64::from(carry);
                side.rest -= if carry { side.divisor } else { 0 };
            }
            if west < east && y >= self.area.top {
                let columns = self.area.left + west as i32..self.area.left + east as i32;
                canvas.change(y, columns, |word, covered| word & !covered);
            }
        }
    }
}

/// A bit for each wanted pixel, set while it is still lit.
#[derive(Default)]
pub struct Canvas {
    area: Rect,
    words: Range<i32>,
    bits: Vec<u64>,
}

impl Canvas {
    /// Lights the disc.
    pub fn reset(&mut self, source: &Source) {
        self.area = source.clip;
        self.words = word_of(self.area.left)..word_of(self.area.right - 1) + 1;
        self.bits.clear();
        self.bits.resize(self.words.len() * self.area.height(), 0);
        for y in self.area.rows() {
            self.change(y, source.chord(y), |word, covered| word | covered);
        }
    }

    pub fn darken_solids(&mut self, masks: &Masks) {
        for (y, row) in self.area.rows().zip(self.bits.chunks_mut(self.words.len())) {
            self.words
                .clone()
                .zip(row)
                .for_each(|(word, bits)| *bits &= !masks.opaque_word(word, y));
        }
    }

    fn index(&self, word: i32, y: i32) -> usize {
        (y - self.area.top) as usize * self.words.len() + (word - self.words.start) as usize
    }

    #[inline]
    fn change(&mut self, y: i32, columns: Range<i32>, change: impl Fn(u64, u64) -> u64) {
        for (word, covered) in bits::words(columns) {
            let index = self.index(word, y);
            self.bits[index] = change(self.bits[index], covered);
        }
    }

    pub fn read(&self, out: &mut Visibility) {
        for y in self.area.rows() {
            let word_at = |word| self.bits[self.index(word, y)];
            bits::for_each_run(self.area.columns(), word_at, |run| out.push(Span::new(y, run)));
        }
    }
}
