//! Gathers what wedges of penumbra do to their pixels, 64 rows at a time, and lays that over the
//! hard shadow.

use std::ops::Range;

use fearless_simd::{f32x16, mask32x16, prelude::*};

use super::{Band, Sampling, Sliver, Visibility};
use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Pixel, Rect, overlap},
    raster::Span,
};

const LANES: usize = Sliver::PIXELS;

/// How a strategy's wedges combine. Each pixel holds `N` numbers, and a wedge changes one of them.
pub trait Wedge<const N: usize>: Copy {
    /// What each is where no wedge has been.
    const BLANK: f32;

    /// Which of them this one changes.
    fn plane(&self) -> usize;

    /// The `old` numbers of the pixels from `first` on, once this wedge has covered them.
    fn cover<S: Simd>(&self, simd: S, first: Pixel, old: f32x16<S>) -> f32x16<S>;

    /// The share of the light that pixels see, from their numbers and the hard shadow's 0 or 1.
    fn share<S: Simd>(numbers: [f32x16<S>; N], hard: f32x16<S>) -> f32x16<S>;
}

/// 0 to 15.
#[inline(always)]
pub fn lanes<S: Simd>(simd: S) -> f32x16<S> {
    f32x16::from_fn(simd, |lane| lane as f32)
}

pub struct Canvas<W, const N: usize> {
    clip: Rect,
    wedges: Vec<W>,
    /// For each strip of 64 rows of the clip, the bands in it and the wedge of each.
    strips: Vec<Vec<(Band, usize)>>,
    /// The numbers of one strip's pixels. Between strips all are blank.
    planes: [Vec<f32>; N],
    /// A bit for each sliver of the strip that a wedge has touched. Between strips none is set.
    touched: Vec<u64>,
    lit: Hard,
}

/// How a strip lies in memory.
#[derive(Clone, Copy)]
struct Layout {
    /// The column at which a row starts.
    origin: i32,
    /// In a row. One is spare, for a vector that starts on the last pixel.
    slivers: usize,
    /// In a row of `touched`.
    words: usize,
}

impl Layout {
    fn of(clip: Rect) -> Self {
        let slivers = clip.cells(LANES as i32).width() + 1;
        Self {
            origin: clip.left & !(LANES as i32 - 1),
            slivers,
            words: slivers.div_ceil(WORD as usize),
        }
    }

    /// The slivers that `span` touches.
    #[inline(always)]
    fn slivers_of(self, span: Span) -> Range<i32> {
        let sliver = |x: i32| ((x - self.origin) as usize / LANES) as i32;
        sliver(span.left)..sliver(span.right - 1) + 1
    }
}

impl<W, const N: usize> Default for Canvas<W, N> {
    fn default() -> Self {
        let (clip, wedges, strips, touched, lit) = Default::default();
        Self { clip, wedges, strips, planes: [const { Vec::new() }; N], touched, lit }
    }
}

impl<W: Wedge<N>, const N: usize> Canvas<W, N> {
    pub fn reset(&mut self, clip: Rect) {
        let Layout { slivers, words, .. } = Layout::of(clip);
        self.clip = clip;
        self.wedges.clear();
        self.strips.resize_with(self.strips.len().max(clip.cells(WORD).height()), Vec::new);
        self.planes.iter_mut().for_each(|it| {
            it.resize(it.len().max((slivers * WORD as usize + 1) * LANES), W::BLANK)
        });
        self.touched.resize(words * WORD as usize, 0);
        self.lit.ends.resize(slivers, 0);
        self.lit.whole.resize(words, 0);
    }

    /// Starts a wedge, to which the next bands belong.
    pub fn open(&mut self, wedge: W) {
        self.wedges.push(wedge);
    }

    #[inline]
    pub fn add(&mut self, band: Band) {
        let (strip, wedge) = (word_of(band.first), self.wedges.len() - 1);
        if self.clip.cells(WORD).rows().contains(&strip) {
            let bands = &mut self.strips[(strip - word_of(self.clip.top)) as usize];
            if !bands.last_mut().is_some_and(|last| last.1 == wedge && last.0.extend(&band)) {
                bands.push((band, wedge));
            }
        }
    }

    /// Adds to `out` the spans of `hard`, softened by the wedges. Those are in reading order and
    /// within `chords`, which holds the wanted columns of each row of the clip.
    #[inline(always)]
    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        hard: impl Iterator<Item = Span>,
        chords: &[Range<i32>],
        sampling: Sampling,
        out: &mut Visibility,
    ) {
        let (mut hard, clip, layout) = (hard.peekable(), self.clip, Layout::of(self.clip));
        let chord = |y: i32| match chords.get((y - clip.top) as usize) {
            Some(chord) if sampling.includes_row(y) => chord.clone(),
            _ => 0..0,
        };
        // A vector that lies within one line of the cache is read twice as fast.
        let mut planes = self.planes.each_mut().map(|it| {
            let skipped = it.as_ptr().align_offset(size_of::<[f32; LANES]>()).min(LANES);
            &mut it[skipped..]
        });
        for (bands, strip) in self.strips.iter_mut().zip(clip.cells(WORD).rows()) {
            for (band, wedge) in bands.drain(..) {
                let wedge = self.wedges[wedge];
                let plane = &mut *planes[wedge.plane()];
                for span in band.spans(chord) {
                    if span.left < span.right {
                        cover(simd, &wedge, span, layout, (plane, &mut self.touched));
                    }
                }
            }
            for y in overlap(strip * WORD..(strip + 1) * WORD, clip.rows()) {
                let touched = &mut self.touched[bit_of(y) * layout.words..][..layout.words];
                while let Some(span) = hard.next_if(|span| span.y == y) {
                    self.lit.add(span, layout, touched, out);
                }
                for (word, touched) in touched.iter_mut().enumerate() {
                    let whole = std::mem::take(&mut self.lit.whole[word]);
                    for bit in bits::ones(std::mem::take(touched)) {
                        let sliver = word * WORD as usize + bit;
                        let mut numbers = [f32x16::splat(simd, W::BLANK); N];
                        for (number, plane) in numbers.iter_mut().zip(&mut planes) {
                            let held = &mut plane[(bit_of(y) * layout.slivers + sliver) * LANES..]
                                [..LANES];
                            std::mem::replace(number, f32x16::from_slice(simd, held))
                                .store_slice(held);
                        }
                        let lit = mask32x16::from_bitmask(
                            simd,
                            u64::from(std::mem::take(&mut self.lit.ends[sliver]))
                                | (whole >> bit & 1).wrapping_neg(),
                        );
                        let shares = W::share(
                            numbers,
                            lit.select(f32x16::splat(simd, 1.0), f32x16::splat(simd, 0.0)),
                        );
                        out.push_sliver(
                            Pixel::new(layout.origin + (sliver * LANES) as i32, y),
                            shares,
                        );
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn cover<S: Simd, W: Wedge<N>, const N: usize>(
    simd: S,
    wedge: &W,
    span: Span,
    layout: Layout,
    (plane, touched): (&mut [f32], &mut [u64]),
) {
    let (row, slivers) = (bit_of(span.y), layout.slivers_of(span));
    if layout.words == 1 {
        touched[row] |= (1u64 << slivers.end) - (1 << slivers.start);
    } else {
        bits::words(slivers)
            .for_each(|(word, bits)| touched[row * layout.words + word as usize] |= bits);
    }
    let (mut x, mut place) =
        (span.left, row * layout.slivers * LANES + (span.left - layout.origin) as usize);
    while x < span.right {
        let held = &mut plane[place..place + LANES];
        let (old, inside) =
            (f32x16::from_slice(simd, held), lanes(simd).simd_lt((span.right - x) as f32));
        inside.select(wedge.cover(simd, Pixel::new(x, span.y), old), old).store_slice(held);
        (x, place) = (x + LANES as i32, place + LANES);
    }
}

/// The hard shadow's light on the touched slivers of one row. Between rows it is all dark.
#[derive(Default)]
struct Hard {
    /// A bit for each sliver that lies in the middle of a span.
    whole: Vec<u64>,
    /// For each sliver in which a span ends, a bit for each pixel that is lit.
    ends: Vec<u16>,
}

impl Hard {
    /// Notes `span` where wedges touched it, and adds the rest of it to `out`.
    #[inline(always)]
    fn add(&mut self, span: Span, layout: Layout, touched: &[u64], out: &mut Visibility) {
        let slivers = layout.slivers_of(span);
        let [first, last] = [slivers.start, slivers.end - 1];
        let [head, tail] = [
            u16::MAX << (span.left as usize % LANES),
            u16::MAX >> (span.right.wrapping_neg() as usize % LANES),
        ];
        let inner = if first == last { head & tail } else { u16::MAX };
        for (sliver, pixels) in [(first, head), (last, tail)] {
            let is_touched = (touched[word_of(sliver) as usize] >> bit_of(sliver) & 1) as u16;
            self.ends[sliver as usize] |= pixels & inner & is_touched.wrapping_neg();
        }
        for word in word_of(first)..word_of(last) + 1 {
            let (touched, origin) =
                (touched[word as usize], layout.origin + word * WORD * LANES as i32);
            self.whole[word as usize] |= bits::covered(word, first + 1..last);
            let rest = bits::covered(word, slivers.clone()) & !touched;
            for (start, end) in bits::ones(rest & !(rest << 1)).zip(bits::ones(rest & !(rest >> 1)))
            {
                let columns = origin + (start * LANES) as i32..origin + ((end + 1) * LANES) as i32;
                out.push(Span::new(span.y, overlap(columns, span.columns())));
            }
        }
    }
}
