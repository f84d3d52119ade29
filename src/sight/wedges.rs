//! Gathers what wedges of penumbra do to their pixels, 64 rows at a time, and lays that over the
//! hard shadow.
//!
//! Wedges are noted as bands and painted at the end, one strip after another on a single sheet that
//! stays in the cache. Among specks the bands would outgrow any memory, so once there are too many
//! they are spilled: painted early, on a sheet for each strip. A pixel meets its wedges in the same
//! order either way, so spilling changes no bit.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, i32x16, mask32x16, prelude::*, u8x64};

use super::{Band, Lit, Question, Sliver, Source, Visibility};
use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Pixel, Rect, overlap},
    raster::Span,
};

const LANES: usize = Sliver::PIXELS;
/// In place of a sliver's row.
const UNTOUCHED: u8 = u8::MAX;
/// Pixels whose hard shadow is noted at once: a sliver to a lane.
const GROUP: usize = LANES * LANES;
/// Slivers kept beyond the end of a strip, for vectors that start near it.
const SPARE: usize = WORD as usize;
/// Bands and wedges that any clip may hold before they are spilled: about 4 MB of them.
const LEAST_ROOM: usize = 1 << 16;
/// A larger clip may hold one for this many of its pixels, which is about a byte for each pixel.
const PIXELS_PER_BAND: usize = 64;

/// How a strategy's wedges combine. Each pixel holds `N` numbers, and a wedge changes one of them.
pub trait Wedge<const N: usize>: Copy {
    /// What each number is where no wedge has been.
    const BLANK: f32;

    /// Which of a pixel's numbers this wedge changes.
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

/// The wedges of one light. Its memory follows the pixels of the clip, and not the wedges.
pub struct WedgeBuffer<W, const N: usize> {
    clip: Rect,
    level: Level,
    /// The wanted columns of each row, from the top of the clip's first strip.
    wanted: Vec<Range<i32>>,
    wedges: Vec<W>,
    /// For each strip of 64 rows of the clip, the bands in it and the wedge of each.
    strips: Vec<Vec<(Band, usize)>>,
    /// How many more bands and wedges the buffer may hold.
    room: usize,
    /// Serves each strip that has not been spilled. Between strips it is blank.
    sheet: WedgeSheet<N>,
    /// Empty until the first spill, and then for each strip its own sheet, if it has needed one.
    spilled: Vec<Option<WedgeSheet<N>>>,
}

/// The pixels of one strip.
struct WedgeSheet<const N: usize> {
    /// The numbers of each pixel.
    planes: [Vec<f32>; N],
    /// For each sliver, its row if a wedge has touched it, and else [`UNTOUCHED`].
    touched: Vec<u8>,
    /// For each sliver, a bit for each pixel that the hard shadow leaves lit.
    lit: Vec<i32>,
}

/// How a strip lies in memory.
#[derive(Clone, Copy)]
struct StripLayout {
    /// The column at which a row starts.
    origin: i32,
    /// Slivers in a row.
    width: usize,
}

impl StripLayout {
    fn of(clip: Rect) -> Self {
        Self { origin: clip.left & !(LANES as i32 - 1), width: clip.cells(LANES as i32).width() }
    }

    fn slivers(self) -> usize {
        self.width * WORD as usize
    }

    /// How many pixels of its strip come before the first of `span`.
    #[inline(always)]
    fn place(self, span: Span) -> usize {
        bit_of(span.y) * self.width * LANES + (span.left - self.origin) as usize
    }
}

impl<W, const N: usize> Default for WedgeBuffer<W, N> {
    fn default() -> Self {
        let (clip, wanted, wedges, strips, room, sheet, spilled) = Default::default();
        Self { clip, level: Level::baseline(), wanted, wedges, strips, room, sheet, spilled }
    }
}

impl<W: Wedge<N>, const N: usize> WedgeBuffer<W, N> {
    /// Starts on the pixels that `question` wants. `chords` holds [`Source::chord`] for each row of
    /// the clip.
    pub fn reset(&mut self, question: Question, chords: &[Range<i32>]) {
        let Question { source: &Source { clip, .. }, sampling, simd, .. } = question;
        (self.clip, self.level, self.room) = (clip, simd.level, room_for(clip));
        self.wanted.clear();
        self.wanted.resize(clip.cells(WORD).height() * WORD as usize, 0..0);
        let rows = self.wanted.iter_mut().skip(bit_of(clip.top)).zip(chords).zip(clip.rows());
        for ((wanted, chord), _) in rows.filter(|&(_, y)| sampling.includes_row(y)) {
            *wanted = chord.clone();
        }
        self.wedges.clear();
        self.strips.resize_with(self.strips.len().max(clip.cells(WORD).height()), Vec::new);
        self.sheet.fit(StripLayout::of(clip), W::BLANK);
    }

    /// Starts a wedge, to which the next bands belong.
    pub fn open(&mut self, wedge: W) {
        self.wedges.push(wedge);
        self.take_room();
    }

    #[inline]
    pub fn add(&mut self, band: Band) {
        let (strip, wedge) = (word_of(band.first), self.wedges.len() - 1);
        if self.clip.cells(WORD).rows().contains(&strip) {
            let bands = &mut self.strips[(strip - word_of(self.clip.top)) as usize];
            if !bands.last_mut().is_some_and(|last| last.1 == wedge && last.0.extend(&band)) {
                bands.push((band, wedge));
                self.take_room();
            }
        }
    }

    #[inline]
    fn take_room(&mut self) {
        self.room -= 1;
        if self.room == 0 {
            self.spill();
        }
    }

    /// Paints the bands so far on their strips' own sheets, and keeps only the open wedge.
    #[cold]
    fn spill(&mut self) {
        let (layout, wanted) = (StripLayout::of(self.clip), self.wanted.as_chunks().0);
        self.spilled.resize_with(wanted.len(), || None);
        for ((bands, sheet), wanted) in self.strips.iter_mut().zip(&mut self.spilled).zip(wanted) {
            // The list gives its memory back, or each strip in turn could hold all the room.
            let bands = std::mem::take(bands);
            if !bands.is_empty() && wanted.iter().any(|columns| !columns.is_empty()) {
                let sheet = sheet.get_or_insert_default();
                sheet.fit(layout, W::BLANK);
                dispatch!(self.level, simd => {
                    sheet.strip(simd, layout).cover_bands(&bands, &self.wedges, wanted)
                });
            }
        }
        self.wedges.drain(..self.wedges.len() - 1);
        self.room = room_for(self.clip);
    }

    /// Adds to `out` the spans of `hard`, softened by the wedges. Those are in order of row and
    /// within the chords.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, mut hard: &[Lit], out: &mut Visibility) {
        let (layout, mut spilled) = (StripLayout::of(self.clip), self.spilled.drain(..));
        let strips = self.strips.iter_mut().zip(self.wanted.as_chunks().0);
        for ((bands, wanted), top) in strips.zip(self.clip.cells(WORD).rows().map(|it| it * WORD)) {
            let mut own = spilled.next().flatten();
            let mut strip = own.as_mut().unwrap_or(&mut self.sheet).strip(simd, layout);
            strip.cover_bands(bands, &self.wedges, wanted);
            bands.clear();
            while let [lit, rest @ ..] = hard
                && lit.span().y < top + WORD
            {
                strip.light(lit.span());
                strip.pass_on_untouched(lit.span(), out);
                hard = rest;
            }
            strip.take_slivers::<W>(top, out);
        }
    }
}

/// How many bands and wedges are held for `clip` before they are spilled.
fn room_for(clip: Rect) -> usize {
    LEAST_ROOM.max(clip.area() / PIXELS_PER_BAND)
}

impl<const N: usize> Default for WedgeSheet<N> {
    fn default() -> Self {
        Self { planes: [const { Vec::new() }; N], touched: Vec::new(), lit: Vec::new() }
    }
}

impl<const N: usize> WedgeSheet<N> {
    /// Makes room for a strip of `layout`. Any new pixels are `blank`.
    fn fit(&mut self, layout: StripLayout, blank: f32) {
        let slivers = self.touched.len().max(layout.slivers() + SPARE);
        self.planes.iter_mut().for_each(|plane| plane.resize(slivers * LANES, blank));
        self.touched.resize(slivers, UNTOUCHED);
        self.lit.resize(slivers, 0);
    }

    #[inline(always)]
    fn strip<S: Simd>(&mut self, simd: S, layout: StripLayout) -> StripPainter<'_, S, N> {
        // A vector that lies within one line of the cache is read twice as fast.
        let planes = self.planes.each_mut().map(|plane| {
            let skipped = plane.as_ptr().align_offset(size_of::<[f32; LANES]>()).min(LANES);
            &mut plane[skipped..]
        });
        StripPainter { simd, layout, planes, touched: &mut self.touched, lit: &mut self.lit }
    }
}

/// A sheet, while one strip is painted on it.
struct StripPainter<'a, S, const N: usize> {
    simd: S,
    layout: StripLayout,
    planes: [&'a mut [f32]; N],
    touched: &'a mut [u8],
    lit: &'a mut [i32],
}

impl<S: Simd, const N: usize> StripPainter<'_, S, N> {
    /// Lays each band's wedge over its pixels, within the `wanted` columns of each row.
    #[inline(always)]
    fn cover_bands<W: Wedge<N>>(
        &mut self,
        bands: &[(Band, usize)],
        wedges: &[W],
        wanted: &[Range<i32>; WORD as usize],
    ) {
        for &(band, wedge) in bands {
            self.cover(wedges[wedge], band.spans(|y| wanted[bit_of(y)].clone()));
        }
    }

    /// Lays `wedge` over `spans`, which may be empty.
    #[inline(always)]
    fn cover<W: Wedge<N>>(&mut self, wedge: W, spans: impl Iterator<Item = Span>) {
        let (simd, plane) = (self.simd, &mut *self.planes[wedge.plane()]);
        for mut span in spans {
            while span.left < span.right {
                let (place, count) = (self.layout.place(span), span.len().min(LANES));
                let held = &mut plane[place..][..LANES];
                let old = f32x16::from_slice(simd, held);
                let new = wedge.cover(simd, Pixel::new(span.left, span.y), old);
                mask32x16::from_bitmask(simd, (1 << count) - 1).select(new, old).store_slice(held);
                self.touched[(place + count - 1) / LANES] = bit_of(span.y) as u8;
                self.touched[place / LANES] = bit_of(span.y) as u8;
                span.left += LANES as i32;
            }
        }
    }

    /// Notes that the hard shadow leaves `span` lit.
    #[inline(always)]
    fn light(&mut self, span: Span) {
        let (simd, start) = (self.simd, self.layout.place(span));
        let firsts = i32x16::from_fn(simd, |sliver| (sliver * LANES) as i32);
        let (mut group, end) = (start / GROUP, start + span.len());
        while group * GROUP < end {
            let from = |place: usize| {
                let lane = i32x16::splat(simd, place as i32 - (group * GROUP) as i32) - firsts;
                i32x16::splat(simd, -1) << lane.max(0).min(LANES as i32)
            };
            let held = &mut self.lit.as_chunks_mut().0[group];
            (i32x16::load_array_ref(simd, held) | from(start) & !from(end)).store_array(held);
            group += 1;
        }
    }

    /// Adds to `out` the parts of `span` in slivers that no wedge has touched.
    #[inline(always)]
    fn pass_on_untouched(&self, mut span: Span, out: &mut Visibility) {
        while span.left < span.right {
            let origin = span.left & !(LANES as i32 - 1);
            let slivers = ((span.right - origin) as usize).div_ceil(LANES).min(WORD as usize);
            let mut rest = !self.touched_from(self.layout.place(span) / LANES)
                & u64::MAX >> (WORD as usize - slivers);
            // Most spans have one such part or none, and that needs no branch.
            loop {
                let carried = rest.wrapping_add(rest & rest.wrapping_neg());
                let [left, right] =
                    [rest, carried].map(|it| origin + (it.trailing_zeros() * LANES as u32) as i32);
                out.offer(Span::new(span.y, overlap(left..right, span.columns())));
                rest &= carried;
                if rest == 0 {
                    break;
                }
            }
            span.left = origin + WORD * LANES as i32;
        }
    }

    /// Adds the touched slivers to `out`, and leaves the strip blank. Its first row is `top`.
    #[inline(always)]
    fn take_slivers<W: Wedge<N>>(&mut self, top: i32, out: &mut Visibility) {
        let (simd, layout) = (self.simd, self.layout);
        let [dark, lit] = [f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0)];
        for first in (0..layout.slivers()).step_by(WORD as usize) {
            for sliver in bits::ones(self.touched_from(first)).map(|bit| first + bit) {
                let mut numbers = [f32x16::splat(simd, W::BLANK); N];
                for (number, plane) in numbers.iter_mut().zip(&mut self.planes) {
                    let held = &mut plane.as_chunks_mut::<LANES>().0[sliver];
                    std::mem::replace(number, f32x16::load_array_ref(simd, held)).store_array(held);
                }
                let hard = mask32x16::from_bitmask(simd, self.lit[sliver] as u64).select(lit, dark);
                let row = usize::from(self.touched[sliver]);
                let x = layout.origin + ((sliver - row * layout.width) * LANES) as i32;
                out.push_sliver(simd, Pixel::new(x, top + row as i32), W::share(numbers, hard));
            }
        }
        self.touched[..layout.slivers()].fill(UNTOUCHED);
        self.lit[..layout.slivers()].fill(0);
    }

    /// A bit for each of the 64 slivers from `first` on that a wedge has touched.
    #[inline(always)]
    fn touched_from(&self, first: usize) -> u64 {
        let rows = u8x64::from_slice(self.simd, &self.touched[first..][..WORD as usize]);
        !rows.simd_eq(UNTOUCHED).to_bitmask()
    }
}
