//! How much of one light each pixel sees.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*, u16x16};

use crate::{
    geom::{Pixel, Rect},
    prefetch::prefetch,
    raster::Span,
};

/// The share that stands for the whole light.
const WHOLE: u16 = 1 << 15;
/// How many slivers early the memory for one is asked for.
const AHEAD: usize = 64;

/// A span that sees the whole light.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lit {
    y: u16,
    left: u16,
    right: u16,
}

impl Lit {
    #[inline]
    pub fn new(Span { y, left, right }: Span) -> Self {
        Self { y: y as u16, left: left as u16, right: right as u16 }
    }

    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.y.into(), self.left.into()..self.right.into())
    }
}

/// Sixteen pixels from a column that is a multiple of sixteen, each with its share of the light.
///
/// They are all of one size, so a loop over them has no branch to mispredict. A share of 0 says
/// nothing: a span or another sliver may still light that pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sliver {
    y: u16,
    left: u16,
    shares: [u16; Self::PIXELS],
}

impl Sliver {
    pub const PIXELS: usize = 16;

    #[inline]
    pub fn first(&self) -> Pixel {
        Pixel::new(self.left.into(), self.y.into())
    }

    /// The share of the pixel in column `x`; 0 if that is not one of them.
    #[inline]
    pub fn share(&self, x: i32) -> f32 {
        let share = self.shares.get((x - i32::from(self.left)) as usize);
        share.map_or(0.0, |&share| f32::from(share) / f32::from(WHOLE))
    }

    #[inline(always)]
    pub fn shares<S: Simd>(&self, simd: S) -> f32x16<S> {
        let (low, high) = u16x16::load_array(simd, self.shares).widen();
        low.combine(high).bitcast::<i32x16<S>>().to_float::<f32x16<S>>() * f32::from(WHOLE).recip()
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
    slivers: Vec<Sliver>,
}

impl Visibility {
    /// Adds pixels that see the whole light. An empty span is skipped.
    #[inline]
    pub fn push(&mut self, Span { y, left, right }: Span) {
        if left < right {
            self.spans.push(Lit::new(Span { y, left, right }));
        }
    }

    /// Adds spans that are not empty.
    #[inline]
    pub(crate) fn extend<'a>(&mut self, spans: impl IntoIterator<Item = &'a Lit>) {
        self.spans.extend(spans);
    }

    /// Adds a span without a branch, where there is no telling whether it is empty.
    #[inline(always)]
    pub(crate) fn offer(&mut self, Span { y, left, right }: Span) {
        let kept = self.spans.len() + usize::from(left < right);
        self.spans.push(Lit::new(Span { y, left, right }));
        self.spans.truncate(kept);
    }

    /// Adds the pixels of row `y` from column `left` on, each seeing a share from 0 to 1.
    pub fn push_shares(&mut self, y: i32, left: i32, shares: &[f32]) {
        dispatch!(Level::new(), simd => self.push_row(simd, Pixel::new(left, y), shares));
    }

    #[inline(always)]
    fn push_row<S: Simd>(&mut self, simd: S, mut first: Pixel, mut shares: &[f32]) {
        while !shares.is_empty() {
            let (lane, mut padded) = (first.x as usize % Sliver::PIXELS, [0.0; Sliver::PIXELS]);
            let count = shares.len().min(Sliver::PIXELS - lane);
            match shares.first_chunk().filter(|_| lane == 0) {
                Some(whole) => padded = *whole,
                None => padded[lane..][..count].copy_from_slice(&shares[..count]),
            }
            let aligned = first - Pixel::new(lane as i32, 0);
            self.push_vector(simd, aligned, f32x16::load_array(simd, padded));
            (first.x, shares) = (first.x + count as i32, &shares[count..]);
        }
    }

    /// Adds sixteen pixels: as a span if all are lit, as a sliver if only some are.
    #[inline(always)]
    pub(crate) fn push_vector<S: Simd>(&mut self, simd: S, first: Pixel, shares: f32x16<S>) {
        let (Pixel { x, y }, rounded) = (first, shares * f32::from(WHOLE) + 0.5);
        if rounded.simd_ge(f32::from(WHOLE)).all_true() {
            let joined = self.spans.pop_if(|it| (it.y, it.right) == (y as u16, x as u16));
            let left = joined.map_or(x, |it| it.left.into());
            self.push(Span::new(y, left..x + Sliver::PIXELS as i32));
        } else if rounded.simd_ge(1.0).any_true() {
            self.push_sliver(simd, first, shares);
        }
    }

    /// Adds the sixteen pixels from `first`, whose column is a multiple of sixteen.
    #[inline(always)]
    pub(crate) fn push_sliver<S: Simd>(&mut self, simd: S, first: Pixel, shares: f32x16<S>) {
        let rounded: i32x16<S> = (shares.max(0.0).min(1.0) * f32::from(WHOLE) + 0.5).to_int();
        let (low, high) = rounded.bitcast::<fearless_simd::u32x16<S>>().split();
        let shares = low.narrow(high).to_array();
        prefetch(simd, self.slivers.as_ptr_range().end, AHEAD, 1);
        self.slivers.push(Sliver { y: first.y as u16, left: first.x as u16, shares });
    }

    /// The share of the light that `pixel` sees.
    pub fn share(&self, pixel: Pixel) -> f32 {
        let mut rest = self.below(pixel.y);
        let Rows { spans, slivers } = rest.take_above(pixel.y + 1);
        match spans.iter().any(|lit| lit.span().columns().contains(&pixel.x)) {
            true => 1.0,
            false => slivers.iter().map(|sliver| sliver.share(pixel.x)).fold(0.0, f32::max),
        }
    }

    /// The spans that see the whole light, from the top.
    pub(crate) fn spans(&self) -> &[Lit] {
        &self.spans
    }

    /// The pixels that are held with a share each.
    pub(crate) fn soft_pixels(&self) -> usize {
        self.slivers.len() * Sliver::PIXELS
    }

    /// A block around every pixel of the answer, and how many of them are in its spans.
    pub(crate) fn extent(&self) -> (Rect, usize) {
        let (mut left, mut right, mut whole) = (u16::MAX, 0, 0u32);
        for lit in &self.spans {
            (left, right, whole) =
                (left.min(lit.left), right.max(lit.right), whole + u32::from(lit.right - lit.left));
        }
        for sliver in &self.slivers {
            (left, right) = (left.min(sliver.left), right.max(sliver.left + Sliver::PIXELS as u16));
        }
        let last = self.spans.last().map(|it| it.y).max(self.slivers.last().map(|it| it.y));
        let top = Rows { spans: &self.spans, slivers: &self.slivers }.top();
        let area = last.map(|last| Rect::new(left.into()..right.into(), top..i32::from(last) + 1));
        (area.unwrap_or_default(), whole as usize)
    }

    /// Calls `visit` with each longest run of pixels that see the same share, in 2⁻¹⁵ths and more
    /// than none, in reading order. That does not depend on how they were added.
    pub fn for_each_run(&self, mut visit: impl FnMut(Span, u16)) {
        let (area, mut rest) = (self.extent().0, self.below(0));
        let mut row = vec![0; area.width()];
        for y in area.rows() {
            let (Rows { spans, slivers }, place) =
                (rest.take_above(y + 1), |x: u16| usize::from(x) - area.left as usize);
            row.fill(0);
            for sliver in slivers {
                let pairs = row[place(sliver.left)..].iter_mut().zip(sliver.shares);
                pairs.for_each(|(all, share)| *all = share.max(*all));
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

    /// The memory that the answer holds.
    pub(crate) fn bytes(&self) -> usize {
        self.spans.capacity() * size_of::<Lit>() + self.slivers.capacity() * size_of::<Sliver>()
    }

    /// Row `y` and all below it.
    pub(crate) fn below(&self, y: i32) -> Rows<'_> {
        self.rest(self.bookmark(y, 0..1))
    }

    /// Where row `y` starts. It is found sooner if the pixels are spread over about those `rows`.
    pub(crate) fn bookmark(&self, y: i32, rows: Range<i32>) -> Bookmark {
        let share = (y - rows.start) as f32 / rows.len().max(1) as f32;
        Bookmark {
            span: partition_near(&self.spans, share, |it| i32::from(it.y) < y),
            sliver: partition_near(&self.slivers, share, |it| i32::from(it.y) < y),
        }
    }

    /// Everything from `bookmark` on.
    #[inline]
    pub(crate) fn rest(&self, Bookmark { span, sliver }: Bookmark) -> Rows<'_> {
        Rows { spans: &self.spans[span as usize..], slivers: &self.slivers[sliver as usize..] }
    }

    /// Forgets every pixel, and keeps the memory.
    pub fn clear(&mut self) {
        self.spans.clear();
        self.slivers.clear();
    }
}

/// `partition_point`, looking first that `share` of the way along. Another core may have written
/// the items, so each line of the cache that is spared counts.
fn partition_near<T>(items: &[T], share: f32, is_before: impl Fn(&T) -> bool) -> u32 {
    let guess = ((share * items.len() as f32) as usize).min(items.len());
    let (mut low, mut high, mut step) = (guess, guess, 8);
    while low > 0 && !is_before(&items[low - 1]) {
        (high, low, step) = (low, low.saturating_sub(step), 2 * step);
    }
    while items.get(high).is_some_and(&is_before) {
        (low, high, step) = (high, items.len().min(high + step), 2 * step);
    }
    (low + items[low..high].partition_point(is_before)) as u32
}

/// A place in a [`Visibility`].
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    span: u32,
    sliver: u32,
}

impl Bookmark {
    #[inline]
    pub fn skip(&mut self, [spans, slivers]: [usize; 2]) {
        self.span += spans as u32;
        self.sliver += slivers as u32;
    }
}

/// Consecutive rows of a [`Visibility`].
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub spans: &'a [Lit],
    pub slivers: &'a [Sliver],
}

impl Rows<'_> {
    /// The first row that holds anything, or `i32::MAX`.
    #[inline]
    pub fn top(self) -> i32 {
        let span = self.spans.first().map_or(i32::MAX, |it| it.y.into());
        span.min(self.slivers.first().map_or(i32::MAX, |it| it.y.into()))
    }

    /// Splits off what lies above row `end`.
    #[inline]
    pub fn take_above(&mut self, end: i32) -> Self {
        let spans = self.spans.iter().take_while(|it| i32::from(it.y) < end).count();
        let slivers = self.slivers.iter().take_while(|it| i32::from(it.y) < end).count();
        let above = Self { spans: &self.spans[..spans], slivers: &self.slivers[..slivers] };
        *self = Self { spans: &self.spans[spans..], slivers: &self.slivers[slivers..] };
        above
    }
}
