//! The pixels of the player's ellipse.

use crate::{bits, geom::Pixel, occluders::Masks, raster::Span};

/// An ellipse of pixels with a pixel at its centre.
#[derive(Clone, Debug)]
pub struct Body {
    /// For each row from the top, the pixels on each side of the middle column.
    half_widths: Vec<i32>,
}

impl Body {
    /// The pixels whose centres are in an ellipse of `width` by `height`, both odd.
    pub fn new((width, height): (u32, u32)) -> Self {
        let (width, height) = (i64::from(width), i64::from(height));
        let inside = |x: i64, y: i64| {
            (2 * x * height).pow(2) + (2 * y * width).pow(2) <= (width * height).pow(2)
        };
        let half_width = |y| (1..=width / 2).take_while(|&x| inside(x, y)).count() as i32;
        Self { half_widths: (-height / 2..=height / 2).map(half_width).collect() }
    }

    /// The body's rows when it stands on `at`.
    pub fn spans(&self, at: Pixel) -> impl Iterator<Item = Span> {
        let top = at.y - self.half_widths.len() as i32 / 2;
        (top..)
            .zip(&self.half_widths)
            .map(move |(y, half)| Span::new(y, at.x - half..at.x + half + 1))
    }

    /// How many movement-blocking pixels the body covers when it stands on `at`.
    pub fn overlap(&self, masks: &Masks, at: Pixel) -> u32 {
        self.overlap_with(masks, at, true)
    }

    /// The movement-blocking pixels under the body on `at`, with the blockers counted or not.
    pub(super) fn overlap_with(&self, masks: &Masks, at: Pixel, blockers: bool) -> u32 {
        let in_row = |span: Span| {
            bits::words(span.columns()).map(move |(word, ours)| {
                (masks.solid_word(word, span.y, blockers) & ours).count_ones()
            })
        };
        self.spans(at).flat_map(in_row).sum()
    }
}
