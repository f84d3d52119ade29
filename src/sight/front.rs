//! The front of a sweep: the intervals of slope dx/dy that are still lit, on their way up or down.
//!
//! Rows that are the same near the light are taken as one band, in which each gap between solids
//! is a rectangle. A rectangle is convex, so a sight line is clear within it if both its ends are
//! inside. Blockers are closed, which seals diagonal joints with no special case.
//!
//! The arithmetic is in `f64`, and is exact. A slope is one correctly rounded quotient of two
//! integers under 2²³ (256ths of a pixel), so equal slopes get equal bits and unequal ones keep
//! their order.

use std::ops::Range;

use fearless_simd::{f64x2, i64x2, prelude::*};

use super::{Slopes, Source, band_height};
use crate::{
    bits::{self, WORD, word_of},
    geom::{Point, ROUNDER, Rect, greater, overlap},
    occluders::Masks,
};

/// Pixels. The nearest column to a place this much further out is strictly outside that place.
const SPARE: f64 = 0.5 + 1.0 / 1024.0;

/// An interval as how far it extends west, and how far east: its low end is negated. Both ends are
/// then cut by one instruction.
pub(super) type Extent<S> = f64x2<S>;

#[inline(always)]
pub(super) fn extent<S: Simd>(simd: S, low: f64, high: f64) -> Extent<S> {
    f64x2::load_array(simd, [-low, high])
}

#[inline(always)]
pub(super) fn extent_of<S: Simd>(simd: S, columns: &Range<i32>) -> Extent<S> {
    f64x2::load_array(simd, [(-columns.start).into(), columns.end.into()])
}

/// The nearest whole numbers, which fit an `i32`.
#[inline(always)]
pub(super) fn nearest<S: Simd>(extent: Extent<S>) -> Range<i32> {
    let [west, east] = (extent + ROUNDER).bitcast::<i64x2<S>>().to_array();
    (west as i32).wrapping_neg()..east as i32
}

/// One half of a sweep: up or down from the eye.
#[derive(Clone, Copy)]
pub(super) struct Half<'a> {
    pub masks: &'a Masks,
    pub source: &'a Source,
    pub eye: Point,
    /// 1 for down, -1 for up.
    pub step: i32,
    /// The row at which the half starts.
    pub first: i32,
    /// Holds the eye and every wanted pixel, and so every sight line between them.
    pub area: Rect,
}

impl Half<'_> {
    /// How far the near side of row `y` is from the eye; negative for the eye's own row.
    #[inline]
    pub fn near_depth(&self, y: i32) -> f64 {
        (f64::from(y + i32::from(self.step < 0)) - self.eye.y) * f64::from(self.step)
    }

    /// How many rows of the area there are from `y` onward.
    #[inline]
    fn rows_left(&self, y: i32) -> i32 {
        if self.step > 0 { self.area.bottom - y } else { y + 1 - self.area.top }
    }

    /// Columns that hold all of the light's reach from row `y` onward, with two to spare. The
    /// reach is convex, so a sight line that leaves them is of no more interest.
    #[inline(always)]
    fn columns_in_reach(&self, y: i32) -> Range<i32> {
        let centre = self.source.centre.pixel().y;
        let widest = if (y - centre) * self.step > 0 { y - self.step } else { centre };
        let Range { start, end } = Source { clip: self.area, ..*self.source }.chord(widest);
        overlap(start - 2..end + 2, self.area.columns())
    }
}

/// Rows that are alike wherever the front can meet them.
#[derive(Clone, Copy)]
pub(super) struct UniformRows {
    /// The one nearest the eye.
    pub first: i32,
    pub count: i32,
    /// The [`Half::near_depth`] of that one.
    pub depth: f64,
}

/// Lit slopes on their way through one gap of a band. There may be none.
pub(super) struct Beam<S: Simd> {
    pub slopes: Extent<S>,
    pub gap: Range<i32>,
    /// `gap`, as an extent.
    pub walls: Extent<S>,
}

impl<S: Simd> Beam<S> {
    #[inline(always)]
    pub fn slopes(&self) -> Slopes {
        Slopes { low: -self.slopes[0], high: self.slopes[1] }
    }
}

/// The memory of a [`Front`], kept from one to the next.
#[derive(Default)]
pub(super) struct FrontBuffers {
    /// Extents of slope, from west to east, and then spare room.
    lit: Vec<[f64; 2]>,
    /// The extents that get through the band, in the form of `lit`.
    passed: Vec<[f64; 2]>,
    /// The words of the light mask that the current 64 rows can need, which are quicker to read
    /// here.
    strip: Vec<[u64; WORD as usize]>,
}

pub(super) struct Front<'a, S: Simd> {
    simd: S,
    pub half: Half<'a>,
    lit: &'a mut Vec<[f64; 2]>,
    passed: &'a mut Vec<[f64; 2]>,
    strip: &'a mut Vec<[u64; WORD as usize]>,
    /// How many intervals are lit.
    count: usize,
    /// The next row, and its [`Half::near_depth`].
    y: i32,
    depth: f64,
    /// The strip of 64 rows that is held, and its first word.
    held: (i32, i32),
    /// A bit for each of its rows that may differ from the one above.
    changes: u64,
    /// The columns within reach there.
    reach: Extent<S>,
}

impl<'a, S: Simd> Front<'a, S> {
    /// Starts with `slopes` lit. They are in order.
    #[inline(always)]
    pub fn new(simd: S, half: Half<'a>, slopes: &[Slopes], buffers: &'a mut FrontBuffers) -> Self {
        buffers.lit.resize(buffers.lit.len().max(slopes.len()), [0.0; 2]);
        let mut count = 0;
        for slopes in slopes.iter().filter(|it| !it.is_empty()) {
            buffers.lit[count] = [-slopes.low, slopes.high];
            count += 1;
        }
        let (y, depth, reach) = (half.first, half.near_depth(half.first), extent(simd, 0.0, 0.0));
        let FrontBuffers { lit, passed, strip } = buffers;
        let held = (i32::MIN, 0);
        Self { simd, half, lit, passed, strip, count, y, depth, held, changes: 0, reach }
    }

    /// The band to [cross](Self::cross) next, while anything is lit.
    #[inline(always)]
    pub fn next_band(&mut self) -> Option<UniformRows> {
        let (y, rows_left) = (self.y, self.half.rows_left(self.y));
        if self.count == 0 || rows_left <= 0 {
            return None;
        }
        if self.held.0 != word_of(y) {
            self.load_strip();
        }
        let count = band_height(y, self.half.step, self.changes).min(rows_left);
        Some(UniformRows { first: y, count, depth: self.depth })
    }

    #[inline(always)]
    fn load_strip(&mut self) {
        let (simd, strip, near) = (self.simd, word_of(self.y), greater(self.depth, 0.0));
        self.reach = extent_of(simd, &self.half.columns_in_reach(self.y));
        let hull = [self.lit[0][0], self.lit[self.count - 1][1]];
        let columns = self.crossed(near, near + f64::from(WORD + 1))(f64x2::load_array(simd, hull));
        let words = &mut *self.strip;
        (self.held, self.changes) = ((strip, word_of(columns.start)), 1);
        words.clear();
        for (word, _) in bits::words(columns.clone()) {
            let (rows, changing) = self.half.masks.lines::<false>(word, strip);
            words.push(*rows);
            self.changes |= changing;
        }
    }

    /// The columns within reach that `slopes` cross between two depths, or touch.
    #[inline(always)]
    fn crossed(&self, near: f64, far: f64) -> impl Fn(Extent<S>) -> Range<i32> + use<S> {
        let (eye, reach) =
            (extent(self.simd, self.half.eye.x - SPARE, self.half.eye.x + SPARE), self.reach);
        #[inline(always)]
        move |slopes| {
            let furthest = (slopes * near).max(slopes * far) + eye;
            nearest(furthest.min(reach).max(-reach.reverse()))
        }
    }

    /// No band of the strip that is held has more beams than this. Intervals do not overlap, but
    /// each looks at a few spare columns.
    #[inline(always)]
    pub fn most_beams(&self) -> usize {
        self.strip.len() * WORD as usize + 4 * self.count
    }

    /// Splits the lit slopes among the gaps of the band, and keeps those that reach its far side.
    /// On a rough wall no branch on a slope could be predicted, so there is none.
    #[inline(always)]
    pub fn cross(&mut self, rows: UniformRows, mut visit: impl FnMut(Beam<S>)) {
        let (simd, near, far) =
            (self.simd, greater(rows.depth, 0.0), rows.depth + f64::from(rows.count));
        let most = self.most_beams();
        if self.passed.len() < most {
            self.passed.resize(most, [0.0; 2]);
        }
        let crossed = self.crossed(near, far);
        let passed = &mut self.passed[..];
        let (strip, row, mut kept) = (&self.strip[..], bits::bit_of(rows.first), 0);
        let eye = extent(simd, self.half.eye.x, self.half.eye.x);
        for lit in &self.lit[..self.count] {
            let lit = f64x2::load_array_ref(simd, lit);
            let open = |word: i32| !strip[(word - self.held.1) as usize][row];
            bits::for_each_run(
                crossed(lit),
                open,
                #[inline(always)]
                |gap| {
                    let walls = extent_of(simd, &gap);
                    // A side that faces away from the eye cuts the beam as it enters, and any other
                    // as it leaves.
                    let faces_away = (walls - eye).simd_lt(0.0);
                    let depth =
                        faces_away.select(f64x2::splat(simd, near), f64x2::splat(simd, far));
                    let rest = lit.min((walls - eye) / depth);
                    // It is written over by the next, unless it is kept.
                    rest.store_array(&mut passed[kept]);
                    kept += usize::from(rest[1] > -rest[0]);
                    visit(Beam { slopes: faces_away.select(rest, lit), gap, walls });
                },
            );
        }
        std::mem::swap(&mut self.lit, &mut self.passed);
        (self.count, self.y, self.depth) = (kept, self.y + rows.count * self.half.step, far);
    }
}
