//! How much of one light each pixel sees.

use std::ops::Range;

use crate::{geom::Pixel, raster::Span};

/// Spare values at each end of the shares, so that shading can load whole vectors.
const PADDING: usize = 8;
/// In place of an offset into the shares: the whole light is seen.
const FULLY_LIT: u32 = u32::MAX;

/// A span that sees all or part of a light.
#[derive(Clone, Copy, Debug)]
pub struct Lit {
    y: u16,
    left: u16,
    right: u16,
    shares: u32,
}

impl Lit {
    /// Its pixels.
    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.y.into(), self.left.into()..self.right.into())
    }

    /// Where its first pixel's share is in [`Visibility::shares`], unless it is fully lit.
    #[inline]
    pub(crate) fn share_offset(self) -> Option<usize> {
        (self.shares != FULLY_LIT).then_some(self.shares as usize)
    }
}

/// A strategy's answer for one light: fully lit spans and partly lit spans.
///
/// Spans are added row by row from the top. They lie in [`Source::clip`](super::Source::clip), do
/// not overlap, and hold no light-blocking pixel. Pixels in no span see none of the light.
#[derive(Clone, Debug, Default)]
pub struct Visibility {
    spans: Vec<Lit>,
    shares: Vec<f32>,
}

impl Visibility {
    /// Adds pixels that see the whole light. An empty span is skipped.
    #[inline]
    pub fn push(&mut self, span: Span) {
        self.push_lit(span, FULLY_LIT);
    }

    /// Adds the pixels of row `y` from column `left` on, each seeing a share from 0 to 1.
    pub fn push_shares(&mut self, y: i32, left: i32, shares: &[f32]) {
        self.shares.resize(self.shares.len().saturating_sub(PADDING).max(PADDING), 0.0);
        self.push_lit(Span::new(y, left..left + shares.len() as i32), self.shares.len() as u32);
        self.shares.extend_from_slice(shares);
        self.shares.extend([0.0; PADDING]);
    }

    #[inline]
    fn push_lit(&mut self, Span { y, left, right }: Span, shares: u32) {
        if left < right {
            self.spans.push(Lit { y: y as u16, left: left as u16, right: right as u16, shares });
        }
    }

    /// Every span, from the top.
    pub fn spans(&self) -> &[Lit] {
        &self.spans
    }

    /// The share of the light that `pixel` sees.
    pub fn share(&self, pixel: Pixel) -> f32 {
        let row = &self.spans[self.in_rows(pixel.y..pixel.y + 1)];
        row.iter().find(|lit| lit.span().columns().contains(&pixel.x)).map_or(0.0, |lit| {
            let column = (pixel.x - lit.span().left) as usize;
            lit.share_offset().map_or(1.0, |offset| self.shares[offset + column])
        })
    }

    /// The indices of the spans in `rows`.
    pub(crate) fn in_rows(&self, rows: Range<i32>) -> Range<usize> {
        let first_from = |y| self.spans.partition_point(|lit| i32::from(lit.y) < y);
        first_from(rows.start)..first_from(rows.end)
    }

    /// The shares of all partly lit spans, with eight spare values at each end.
    pub(crate) fn shares(&self) -> &[f32] {
        &self.shares
    }

    /// Reverses the order of the spans, for an algorithm that finds them from the bottom up.
    pub(crate) fn reverse(&mut self) {
        self.spans.reverse();
    }

    /// Forgets every span, and keeps the memory.
    pub fn clear(&mut self) {
        self.spans.clear();
        self.shares.clear();
    }
}
