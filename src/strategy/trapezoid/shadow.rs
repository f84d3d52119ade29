//! Stamps convex shadows on a bitmap of the light's disc, exactly, eight rows at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f64x8, i64x8, prelude::*};

use crate::{
    bits::{self, WORD, word_of},
    geom::{Fixed, ROUNDER, Rect, overlap},
    occluders::Masks,
    raster::Span,
    sight::{Source, Visibility},
};

/// Rows in a vector.
const ROWS: i32 = 8;

/// A convex shadow, as the pixel centres that lie in up to five closed half planes.
#[derive(Clone, Copy)]
pub struct Shadow {
    area: Rect,
    /// The centre of the scene's first pixel, relative to the light.
    origin: Fixed,
    sides: [HalfPlane; 5],
    side_count: usize,
}

/// A slanted side, which keeps the pixels where `start + down * y + across * x >= 0`. All are
/// whole numbers under 2⁵³, so the floor of a quotient of them is exact.
#[derive(Clone, Copy, Default)]
struct HalfPlane {
    start: f64,
    down: f64,
    across: f64,
}

impl Shadow {
    pub fn within(area: Rect, light: Fixed) -> Self {
        let origin = Fixed::centre_of((0, 0).into()) - light;
        Self { area, origin, sides: Default::default(), side_count: 0 }
    }

    /// Keeps the centres that are on the line from `from` to `to`, or clockwise of it.
    pub fn keep_right_of(&mut self, from: Fixed, to: Fixed) {
        let along = to - from;
        let (start, down, across) =
            (along.cross(self.origin - from), along.x * Fixed::ONE, -along.y * Fixed::ONE);
        if across != 0 {
            self.sides[self.side_count] =
                HalfPlane { start: start as f64, down: down as f64, across: across as f64 };
            self.side_count += 1;
        } else if down > 0 {
            self.area.top = self.area.top.max(-start.div_euclid(down) as i32);
        } else if down < 0 {
            self.area.bottom = self.area.bottom.min(start.div_euclid(-down) as i32 + 1);
        }
    }

    /// Darkens this shadow's pixels.
    pub fn stamp(&self, level: Level, bitmap: &mut LitBitmap) {
        dispatch!(level, simd => self.stamp_with(simd, bitmap));
    }

    #[inline(always)]
    fn stamp_with<S: Simd>(&self, simd: S, bitmap: &mut LitBitmap) {
        if self.area.is_empty() {
            return;
        }
        let [left, top, right, bottom] =
            [self.area.left, self.area.top, self.area.right, self.area.bottom].map(f64::from);
        for group in self.area.cells(ROWS).rows() {
            let y = f64x8::from_fn(simd, |lane| lane as f64) + f64::from(group * ROWS);
            let (mut west, mut east) = (f64x8::splat(simd, left), f64x8::splat(simd, right));
            for side in &self.sides[..self.side_count] {
                let room = ((y * side.down + side.start) / side.across.abs()).floor();
                if side.across > 0.0 { west = west.max(-room) } else { east = east.min(room + 1.0) }
            }
            // An empty row runs from the right to the left, and so widens nothing.
            let is_used = y.simd_ge(top) & y.simd_lt(bottom) & west.simd_lt(east);
            let west = is_used.select(west, f64x8::splat(simd, right));
            let east = is_used.select(east, f64x8::splat(simd, left));
            let words = self.area.cells(WORD).columns();
            bitmap.change(simd, (group, words), [west, east], |old, covered| old & !covered);
        }
    }
}

/// A bit for each wanted pixel, set while it is still lit.
#[derive(Default)]
pub struct LitBitmap {
    area: Rect,
    words: Range<i32>,
    /// For each group of eight rows, each word of them.
    bits: Vec<[i64; ROWS as usize]>,
}

impl LitBitmap {
    /// Lights the disc.
    pub fn reset(&mut self, level: Level, source: &Source) {
        dispatch!(level, simd => self.reset_with(simd, source));
    }

    #[inline(always)]
    fn reset_with<S: Simd>(&mut self, simd: S, source: &Source) {
        self.area = source.clip;
        self.words = word_of(self.area.left)..word_of(self.area.right - 1) + 1;
        self.bits.clear();
        self.bits.resize(self.words.len() * self.area.cells(ROWS).height(), Default::default());
        for group in self.area.cells(ROWS).rows() {
            let (mut west, mut east) = ([0.0; ROWS as usize], [0.0; ROWS as usize]);
            for row in 0..ROWS as usize {
                let chord = source.chord(group * ROWS + row as i32);
                (west[row], east[row]) = (chord.start.into(), chord.end.into());
            }
            let ends = [f64x8::load_array(simd, west), f64x8::load_array(simd, east)];
            self.change(simd, (group, self.words.clone()), ends, |_, covered| covered);
        }
    }

    pub fn darken_solids(&mut self, masks: &Masks) {
        for y in self.area.rows() {
            let group = self.group(y / ROWS);
            for (word, bits) in self.words.clone().zip(&mut self.bits[group]) {
                bits[(y % ROWS) as usize] &= !masks.opaque_word(word, y) as i64;
            }
        }
    }

    #[inline(always)]
    fn group(&self, group: i32) -> Range<usize> {
        let first = (group - self.area.top / ROWS) as usize * self.words.len();
        first..first + self.words.len()
    }

    /// Changes the words that hold the columns from `west` to `east`, in each row of a group.
    #[inline(always)]
    fn change<S: Simd>(
        &mut self,
        simd: S,
        (group, words): (i32, Range<i32>),
        [west, east]: [f64x8<S>; 2],
        change: impl Fn(i64x8<S>, i64x8<S>) -> i64x8<S>,
    ) {
        let group = self.group(group);
        let (west, east) =
            ((west + ROUNDER).bitcast::<i64x8<S>>(), (east + ROUNDER).bitcast::<i64x8<S>>());
        let (all, none, row) =
            (i64x8::splat(simd, -1), i64x8::splat(simd, 0), &mut self.bits[group]);
        for word in words {
            let bits = &mut row[(word - self.words.start) as usize];
            let origin = ROUNDER.to_bits() as i64 + i64::from(word * WORD);
            let (west, east) = ((west - origin).max(0), (east - origin).max(0));
            let covered = west.simd_lt(64).select(all << west, none)
                & !east.simd_lt(64).select(all << east, none);
            change(i64x8::load_array_ref(simd, bits), covered).store_array(bits);
        }
    }

    #[inline(always)]
    pub fn read(&self, out: &mut Visibility) {
        for group in self.area.cells(ROWS).rows() {
            let words = &self.bits[self.group(group)];
            let is_lit = |rows: &[i64; ROWS as usize]| rows.iter().fold(0, |all, it| all | it) != 0;
            let lit = words.iter().position(is_lit).zip(words.iter().rposition(is_lit));
            let Some((first, last)) = lit else { continue };
            let columns = (self.words.start + first as i32) * WORD
                ..(self.words.start + last as i32 + 1) * WORD;
            for y in overlap(group * ROWS..(group + 1) * ROWS, self.area.rows()) {
                let word_at = |word: i32| {
                    words[(word - self.words.start) as usize][(y & (ROWS - 1)) as usize] as u64
                };
                bits::for_each_run(columns.clone(), word_at, |run| out.push(Span::new(y, run)));
            }
        }
    }
}
