//! The samples of a window that have to be computed again.

use std::ops::Range;

use crate::{
    bits::{self, WORD},
    geom::{Rect, overlap},
    lightmap::LANES,
    occluders::Masks,
    sight::Source,
};

/// Rows that are marked together.
pub const STRIP: i32 = 16;
/// Columns that are marked together: one vector of the shader's, which writes all its lanes.
const BLOCK: i32 = LANES as i32;

/// Once the marks would cover the area this many times over, the rest of it is not worth sparing.
const MOST_OVERDRAW: usize = 8;

/// A bit for each block of columns in each strip of rows. Strips are counted from the top of the
/// area.
#[derive(Default)]
pub struct Damage {
    /// In samples.
    area: Rect,
    stride: i32,
    /// Samples by which a mark is widened, for the walls that take their light from it.
    margin: i32,
    words: usize,
    bits: Vec<u64>,
    /// The pixels in all the marks so far, or `usize::MAX` while everything is marked.
    marked: usize,
}

impl Damage {
    /// Starts on `area`, with all of it marked or none.
    pub fn reset(&mut self, area: Rect, stride: i32, margin: i32, is_whole: bool) {
        (self.area, self.stride, self.margin) = (area, stride, margin);
        self.words = area.cells(BLOCK * WORD).right as usize;
        self.marked = if is_whole { usize::MAX } else { 0 };
        let count = self.words * area.height().div_ceil(STRIP as usize);
        self.bits.clear();
        self.bits.resize(count, if is_whole { u64::MAX } else { 0 });
    }

    pub fn is_whole(&self) -> bool {
        self.marked == usize::MAX
    }

    pub fn mark_all(&mut self) {
        self.reset(self.area, self.stride, self.margin, true);
    }

    /// Marks some pixels of the scene.
    pub fn mark(&mut self, pixels: Rect) {
        self.mark_rows(pixels, self.margin, |_| pixels.columns());
    }

    /// Marks the `area` that `source` lights, with the margin only if `masks` have a wall in that.
    pub fn mark_light(&mut self, source: &Source, area: Rect, masks: &Masks) {
        let (centre, reach) = (source.centre.point(), source.reach);
        if self.is_whole() || area.is_empty() || self.area.is_empty() {
            return;
        }
        let around = area.cells(self.stride).grow(self.margin).intersect(self.area);
        let is_open = self.margin == 0 || masks.is_clear(around.scale(self.stride));
        self.mark_rows(area, if is_open { 0 } else { self.margin }, |rows| {
            let nearest =
                (f64::from(rows.start) - centre.y).max(centre.y - f64::from(rows.end)).max(0.0);
            let half = (f64::from(reach).powi(2) - nearest * nearest).max(0.0).sqrt();
            overlap((centre.x - half) as i32 - 1..(centre.x + half) as i32 + 2, area.columns())
        });
    }

    /// Marks, in each strip that `pixels` touch, the `columns` that belong to a range of rows,
    /// and `margin` samples around them.
    fn mark_rows(&mut self, pixels: Rect, margin: i32, columns: impl Fn(Range<i32>) -> Range<i32>) {
        if self.is_whole() || pixels.is_empty() || self.area.is_empty() {
            return;
        }
        let stride = self.stride;
        self.marked += pixels.intersect(self.area.scale(stride)).area();
        if self.marked > MOST_OVERDRAW * self.area.scale(stride).area() {
            return self.mark_all();
        }
        for strip in self.strips_of(pixels.cells(stride).grow(margin).rows()) {
            let rows = self.rows(strip);
            let found = columns((rows.start - margin) * stride..(rows.end + margin) * stride);
            let samples = Rect::new(found, 0..1).cells(stride).grow(margin).columns();
            let blocks =
                Rect::new(overlap(samples, self.area.columns()), 0..1).cells(BLOCK).columns();
            for (word, covered) in bits::words(blocks) {
                self.bits[strip * self.words + word as usize] |= covered;
            }
        }
    }

    pub fn clear(&mut self, strip: usize) {
        self.bits[strip * self.words..][..self.words].fill(0);
        self.marked = 0;
    }

    pub fn strips(&self) -> usize {
        self.bits.len() / self.words.max(1)
    }

    /// The strips that hold any of some `rows` of samples.
    pub fn strips_of(&self, rows: Range<i32>) -> Range<usize> {
        let rows = overlap(rows, self.area.rows());
        let strip = |y: i32| ((y - self.area.top) / STRIP) as usize;
        if rows.is_empty() { 0..0 } else { strip(rows.start)..strip(rows.end - 1) + 1 }
    }

    pub fn rows(&self, strip: usize) -> Range<i32> {
        let top = self.area.top + strip as i32 * STRIP;
        top..(top + STRIP).min(self.area.bottom)
    }

    pub fn touches(&self, strip: usize) -> bool {
        self.strip(strip).iter().any(|&word| word != 0)
    }

    /// Calls `visit` with blocks of samples that cover the marks in `strips`, each once. Strips
    /// that are marked alike share their blocks.
    pub fn for_each_area(&self, strips: Range<usize>, mut visit: impl FnMut(Rect)) {
        let (mut first, end) = (strips.start, strips.end.min(self.strips()));
        while first < end {
            let words = self.strip(first);
            let last =
                (first..end).take_while(|&it| self.strip(it) == words).last().unwrap_or(first);
            let rows = self.rows(first).start..self.rows(last).end;
            let area =
                |run: Range<i32>| Rect::new(run.start * BLOCK..run.end * BLOCK, rows.clone());
            let (blocks, word) = (self.area.cells(BLOCK).columns(), |it| words[it as usize]);
            bits::for_each_run(blocks, word, |run| visit(area(run).intersect(self.area)));
            first = last + 1;
        }
    }

    fn strip(&self, strip: usize) -> &[u64] {
        &self.bits[strip * self.words..][..self.words]
    }
}
