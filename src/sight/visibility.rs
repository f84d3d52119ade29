//! How much of one light each pixel sees.

use fearless_simd::{f32x8, i32x8, prelude::*, u16x8};

use crate::{
    geom::{Pixel, Rect},
    raster::Span,
};

/// The share that stands for the whole light.
const WHOLE: u16 = 1 << 15;

/// A span that sees the whole light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lit {
    y: u16,
    left: u16,
    right: u16,
}

impl Lit {
    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.y.into(), self.left.into()..self.right.into())
    }
}

/// Eight pixels from a column that is a multiple of eight, each with its share of the light.
///
/// They are all of one size, so a loop over them has no branch to mispredict. A share of 0 says
/// nothing: a span or another octet may still light that pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Octet {
    y: u16,
    left: u16,
    shares: [u16; Self::PIXELS],
}

impl Octet {
    pub const PIXELS: usize = 8;

    #[inline]
    pub fn first(&self) -> Pixel {
        Pixel::new(self.left.into(), self.y.into())
    }

    /// The share of the pixel in column `x`; 0 if that is not one of the eight.
    #[inline]
    pub fn share(&self, x: i32) -> f32 {
        let share = self.shares.get((x - i32::from(self.left)) as usize);
        share.map_or(0.0, |&share| f32::from(share) / f32::from(WHOLE))
    }

    #[inline(always)]
    pub fn shares<S: Simd>(&self, simd: S) -> f32x8<S> {
        let (low, high) = u16x8::load_array(simd, self.shares).widen();
        low.combine(high).bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * f32::from(WHOLE).recip()
    }
}

/// A strategy's answer for one light: the share of it that each pixel sees.
///
/// Pixels are added row by row from the top, each once at most. They lie in
/// [`Source::clip`](super::Source::clip), and none that blocks light gets any. Pixels that are not
/// added see nothing. Shares are kept to the nearest 2⁻¹⁵.
#[derive(Clone, Debug, Default)]
pub struct Visibility {
    spans: Vec<Lit>,
    octets: Vec<Octet>,
}

impl Visibility {
    /// Adds pixels that see the whole light. An empty span is skipped.
    #[inline]
    pub fn push(&mut self, Span { y, left, right }: Span) {
        if left < right {
            self.spans.push(Lit { y: y as u16, left: left as u16, right: right as u16 });
        }
    }

    /// Adds the pixels of row `y` from column `left` on, each seeing a share from 0 to 1.
    pub fn push_shares(&mut self, y: i32, mut left: i32, mut shares: &[f32]) {
        while !shares.is_empty() {
            let lane = left as usize % Octet::PIXELS;
            let part;
            (part, shares) = shares.split_at(shares.len().min(Octet::PIXELS - lane));
            let mut octet =
                Octet { y: y as u16, left: left as u16 - lane as u16, shares: [0; Octet::PIXELS] };
            for (kept, share) in octet.shares[lane..].iter_mut().zip(part) {
                *kept = (share.clamp(0.0, 1.0) * f32::from(WHOLE) + 0.5) as u16;
            }
            let right = left + part.len() as i32;
            if octet.shares == [WHOLE; Octet::PIXELS] {
                let joined = self.spans.pop_if(|it| (it.y, it.right) == (octet.y, octet.left));
                self.push(Span::new(y, joined.map_or(left, |it| it.span().left)..right));
            } else if octet.shares != [0; Octet::PIXELS] {
                self.octets.push(octet);
            }
            left = right;
        }
    }

    /// Adds the eight pixels from `first`, whose column is a multiple of eight.
    #[inline(always)]
    pub(crate) fn push_octet<S: Simd>(&mut self, first: Pixel, shares: f32x8<S>) {
        let rounded: i32x8<S> = (shares.max(0.0).min(1.0) * f32::from(WHOLE) + 0.5).to_int();
        let (low, high) = rounded.bitcast::<fearless_simd::u32x8<S>>().split();
        let shares = low.narrow(high).to_array();
        self.octets.push(Octet { y: first.y as u16, left: first.x as u16, shares });
    }

    /// The share of the light that `pixel` sees.
    pub fn share(&self, pixel: Pixel) -> f32 {
        let mut rest = self.below(pixel.y);
        let Rows { spans, octets } = rest.take_above(pixel.y + 1);
        match spans.iter().any(|lit| lit.span().columns().contains(&pixel.x)) {
            true => 1.0,
            false => octets.iter().map(|octet| octet.share(pixel.x)).fold(0.0, f32::max),
        }
    }

    /// The spans that see the whole light, from the top.
    pub(crate) fn spans(&self) -> impl ExactSizeIterator<Item = Span> + Clone {
        self.spans.iter().map(|lit| lit.span())
    }

    /// The pixels that are held with a share each.
    pub(crate) fn soft_pixels(&self) -> usize {
        self.octets.len() * Octet::PIXELS
    }

    /// A block around every pixel that it holds, and how many of them are in its spans.
    pub(crate) fn extent(&self) -> (Rect, usize) {
        let (mut left, mut right, mut whole) = (u16::MAX, 0, 0u32);
        for lit in &self.spans {
            (left, right, whole) =
                (left.min(lit.left), right.max(lit.right), whole + u32::from(lit.right - lit.left));
        }
        for octet in &self.octets {
            (left, right) = (left.min(octet.left), right.max(octet.left + Octet::PIXELS as u16));
        }
        let last = self.spans.last().map(|it| it.y).max(self.octets.last().map(|it| it.y));
        let top = Rows { spans: &self.spans, octets: &self.octets }.top();
        let area = last.map(|last| Rect::new(left.into()..right.into(), top..i32::from(last) + 1));
        (area.unwrap_or_default(), whole as usize)
    }

    /// Calls `visit` with each longest run of pixels that see the same share, in 2⁻¹⁵ths and more
    /// than none, in reading order. That does not depend on how they were added.
    pub(crate) fn for_each_run(&self, mut visit: impl FnMut(Span, u16)) {
        let (area, mut rest) = (self.extent().0, self.below(0));
        let mut row = vec![0; area.width()];
        for y in area.rows() {
            let (Rows { spans, octets }, place) =
                (rest.take_above(y + 1), |x: u16| usize::from(x) - area.left as usize);
            row.fill(0);
            for octet in octets {
                row[place(octet.left)..]
                    .iter_mut()
                    .zip(octet.shares)
                    .for_each(|(all, share)| *all = share.max(*all));
            }
            spans.iter().for_each(|lit| row[place(lit.left)..place(lit.right)].fill(WHOLE));
            row.chunk_by(|a, b| a == b).fold(area.left, |left, run| {
                let span = Span::new(y, left..left + run.len() as i32);
                if run[0] > 0 {
                    visit(span, run[0]);
                }
                span.right
            });
        }
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.spans.capacity() * size_of::<Lit>() + self.octets.capacity() * size_of::<Octet>()
    }

    /// Row `y` and all below it.
    pub(crate) fn below(&self, y: i32) -> Rows<'_> {
        self.rest(self.bookmark(y))
    }

    /// Where row `y` starts.
    pub(crate) fn bookmark(&self, y: i32) -> Bookmark {
        Bookmark {
            span: self.spans.partition_point(|it| i32::from(it.y) < y) as u32,
            octet: self.octets.partition_point(|it| i32::from(it.y) < y) as u32,
        }
    }

    /// Everything from `bookmark` on.
    #[inline]
    pub(crate) fn rest(&self, Bookmark { span, octet }: Bookmark) -> Rows<'_> {
        Rows { spans: &self.spans[span as usize..], octets: &self.octets[octet as usize..] }
    }

    /// Reverses the order of the spans, for an algorithm that finds them from the bottom up.
    pub(crate) fn reverse(&mut self) {
        self.spans.reverse();
    }

    /// Forgets every pixel, and keeps the memory.
    pub fn clear(&mut self) {
        self.spans.clear();
        self.octets.clear();
    }
}

/// A place in a [`Visibility`].
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    span: u32,
    octet: u32,
}

impl Bookmark {
    #[inline]
    pub fn skip(&mut self, rows: Rows) {
        self.span += rows.spans.len() as u32;
        self.octet += rows.octets.len() as u32;
    }
}

/// Consecutive rows of a [`Visibility`].
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub spans: &'a [Lit],
    pub octets: &'a [Octet],
}

impl Rows<'_> {
    /// The first row that holds anything, or `i32::MAX`.
    #[inline]
    pub fn top(self) -> i32 {
        let span = self.spans.first().map_or(i32::MAX, |it| it.y.into());
        span.min(self.octets.first().map_or(i32::MAX, |it| it.y.into()))
    }

    /// Splits off what lies above row `end`.
    #[inline]
    pub fn take_above(&mut self, end: i32) -> Self {
        let (spans, octets);
        (spans, self.spans) =
            self.spans.split_at(self.spans.iter().take_while(|it| i32::from(it.y) < end).count());
        (octets, self.octets) =
            self.octets.split_at(self.octets.iter().take_while(|it| i32::from(it.y) < end).count());
        Self { spans, octets }
    }
}
