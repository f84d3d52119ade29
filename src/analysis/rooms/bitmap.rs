//! A bit for each pixel of a scene, in one flat buffer that can be drawn on.

use rayon::prelude::*;

use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Pixel, Rect},
    raster::Span,
};

/// A set of a scene's pixels. Every pixel outside the scene is in it, as it is in a mask.
#[derive(Clone, PartialEq)]
pub struct Bitmap {
    bounds: Rect,
    words_in_row: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// The bitmap of a scene with these `bounds`. `word_at` takes a word's index and its row.
    pub fn from_fn(bounds: Rect, word_at: impl Fn(i32, i32) -> u64 + Sync) -> Self {
        let words_in_row = bounds.cells(WORD).width();
        let mut words = vec![0; words_in_row * bounds.height()];
        // A strip of rows at a time, so that no two threads wait for the same chunk of the masks.
        let strips = words.par_chunks_mut(words_in_row * WORD as usize).enumerate();
        strips.for_each(|(strip, words)| {
            for (y, row) in (strip as i32 * WORD..).zip(words.chunks_mut(words_in_row)) {
                for (word, (index, inside)) in row.iter_mut().zip(bits::words(bounds.columns())) {
                    *word = word_at(index, y) | !inside;
                }
            }
        });
        Self { bounds, words_in_row, words }
    }

    /// Every pixel of the scene.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Word `word` of row `y`.
    pub fn word(&self, word: i32, y: i32) -> u64 {
        self.index(word, y).map_or(u64::MAX, |index| self.words[index])
    }

    /// The 64 pixels that start at column `x` of row `y`.
    pub fn word_from(&self, x: i32, y: i32) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.word(word_of(x) + next, y)));
        ((high << WORD | low) >> bit_of(x)) as u64
    }

    /// Whether `pixel` is in the set.
    pub fn contains(&self, pixel: Pixel) -> bool {
        self.word(word_of(pixel.x), pixel.y) >> bit_of(pixel.x) & 1 == 1
    }

    /// Adds the pixels of `span` to the set.
    pub fn insert(&mut self, span: Span) {
        for (word, covered) in bits::words(span.columns()) {
            if let Some(index) = self.index(word, span.y) {
                self.words[index] |= covered;
            }
        }
    }

    /// Whether some square of `side` pixels, with its top row within `span`, is clear of the set.
    pub fn has_clear_square(&self, span: Span, side: i32) -> bool {
        let clear = |word| !(span.y..span.y + side).fold(0, |all, y| all | self.word(word, y));
        let mut found = false;
        if span.len() >= side as usize {
            bits::for_each_run(span.columns(), clear, |run| found |= run.len() >= side as usize);
        }
        found
    }

    fn index(&self, word: i32, y: i32) -> Option<usize> {
        ((word as usize) < self.words_in_row && self.bounds.rows().contains(&y))
            .then(|| y as usize * self.words_in_row + word as usize)
    }
}
