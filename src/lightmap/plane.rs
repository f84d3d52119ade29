//! The rows of light and of the masks that are being worked on.

use std::ops::Range;

use super::{BLOCKS_PER_WORD, Block, LANES};
use crate::{
    bits::{WORD, word_of},
    geom::{Pixel, Rect, ceil_div},
    occluders::{MaskWord, Masks},
};

/// The light at a wall's face comes from up to this many samples beyond the free sample there.
const BEYOND_FACE: i32 = 2;

/// The samples that are computed. Sample (i, j) is pixel (i × stride, j × stride).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The samples that the frame shows.
    pub shown: Rect,
    /// The shown samples, and those around them whose light can enter a wall that is shown.
    pub lit: Rect,
    pub stride: i32,
    /// How deep light enters walls, in samples.
    pub wall_depth: i32,
}

impl Window {
    pub fn new(region: Rect, bounds: Rect, stride: i32, wall_light: i32) -> Self {
        let samples = |area: Rect| {
            let scaled =
                |range: Range<i32>| ceil_div(range.start, stride)..ceil_div(range.end, stride);
            Rect::new(scaled(area.columns()), scaled(area.rows()))
        };
        let (shown, wall_depth) = (samples(region.intersect(bounds)), ceil_div(wall_light, stride));
        Self { shown, lit: samples(bounds), stride, wall_depth }.part(shown)
    }

    /// How far from a sample the light and the masks that decide it can lie, in samples.
    pub fn margin(&self) -> i32 {
        if self.wall_depth > 0 { self.wall_lag() + BEYOND_FACE } else { 0 }
    }

    /// How many rows further down faces are surveyed before a row is finished. By then no survey
    /// will read that row again.
    pub fn wall_lag(&self) -> i32 {
        if self.wall_depth > 0 { self.wall_depth.max(BEYOND_FACE) } else { 0 }
    }

    /// The part that shows only the samples in `area`.
    pub fn part(&self, area: Rect) -> Self {
        let shown = area.intersect(self.shown);
        Self { shown, lit: shown.grow(self.margin()).intersect(self.lit), ..*self }
    }

    /// The lit blocks of this window, in a row of a `whole` that it is part of.
    pub fn blocks_in(&self, whole: &Self) -> Range<usize> {
        let [left, right] =
            [self.lit.left, self.lit.right].map(|x| (x - whole.first_column()) as usize);
        left / LANES..right.div_ceil(LANES)
    }

    /// The memory in one row of a plane.
    pub fn row_bytes(&self) -> usize {
        self.words().len() * BLOCKS_PER_WORD * size_of::<Block>()
    }

    /// The pixels from the first lit sample to the last.
    pub fn lit_pixels(&self) -> Rect {
        let Rect { left, top, right, bottom } = self.lit.scale(self.stride);
        Rect::spanning(Pixel::new(left, top), Pixel::new(right - self.stride, bottom - self.stride))
    }

    /// The words, of 64 samples each, that a row holds. Rows start on a word so that every pixel
    /// is computed alike wherever the view is.
    pub fn words(&self) -> Range<i32> {
        word_of(self.lit.left)..word_of(self.lit.right - 1) + 1
    }

    /// The sample at the start of a row.
    pub fn first_column(&self) -> i32 {
        self.words().start * WORD
    }
}

/// The most recent rows of something: row y reuses the place of row y - `height`, which is a
/// power of two.
#[derive(Default)]
pub struct Ring<T> {
    cells: Vec<T>,
    layout: RingLayout,
}

impl<T: Clone + Default> Ring<T> {
    /// Makes room for `height` rows of `width` cells, with unspecified contents.
    pub(super) fn resize(&mut self, width: usize, height: usize) {
        self.layout = RingLayout { width, height: height.next_power_of_two() };
        self.cells.resize(self.cells.len().max(width * self.layout.height), T::default());
    }

    pub fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<T>()
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[T] {
        &self.cells[self.layout.row(y)]
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        &mut self.cells[self.layout.row(y)]
    }

    /// The ring's cells and layout apart, which a loop over many rows can keep in registers.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut [T], RingLayout) {
        (&mut self.cells, self.layout)
    }
}

/// Where the rows of a [`Ring`] lie.
#[derive(Clone, Copy, Default)]
pub struct RingLayout {
    width: usize,
    height: usize,
}

impl RingLayout {
    #[inline(always)]
    pub fn row(self, y: i32) -> Range<usize> {
        let start = (y as usize & (self.height - 1)) * self.width;
        start..start + self.width
    }
}

/// Rows of linear light.
pub type Plane = Ring<Block>;

impl Plane {
    /// Makes room for `height` rows of `window`, with unspecified contents.
    pub fn fit(&mut self, window: &Window, height: usize) {
        self.resize(window.words().len() * BLOCKS_PER_WORD, height);
    }
}

/// Rows of the masks, a bit for each sample.
pub type MaskRows = Ring<MaskWord>;

impl MaskRows {
    /// Makes room for `height` rows of `window`, with unspecified contents.
    pub fn fit(&mut self, window: &Window, height: usize) {
        self.resize(window.words().len(), height);
    }

    pub fn load(&mut self, masks: &Masks, window: &Window, y: i32) {
        let stride = window.stride;
        for (word, out) in window.words().zip(self.row_mut(y)) {
            let read = |word| masks.word(word, y * stride);
            if stride == 1 {
                *out = read(word);
                continue;
            }
            *out = MaskWord::default();
            let mut source = (i32::MIN, MaskWord::default());
            for bit in 0..WORD {
                let x = (word * WORD + bit) * stride;
                if source.0 != word_of(x) {
                    source = (word_of(x), read(word_of(x)));
                }
                out.opaque |= (source.1.opaque >> (x % WORD) & 1) << bit;
                out.solid |= (source.1.solid >> (x % WORD) & 1) << bit;
                out.moving |= (source.1.moving >> (x % WORD) & 1) << bit;
            }
        }
    }
}
