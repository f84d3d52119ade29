//! Sums the wedges' corrections, 64 rows at a time, and adds them to the hard shadow.

use std::ops::Range;

use fearless_simd::{f32x8, f64x4, prelude::*};

use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Pixel, Point, Rect, overlap},
    occluders::Corner,
    raster::Span,
    sight::{Band, Octet, Sampling, Visibility, cap},
};

const LANES: usize = Octet::PIXELS;
/// Square pixels. A wedge's cross product is a multiple of 2⁻⁹, and exact; this much less than
/// that gives a zero the sign that it would have further east.
const TIE: f64 = 1.0 / (1 << 24) as f64;

/// What one corner does to the pixels behind it.
#[derive(Clone, Copy, Default)]
pub struct Wedge {
    corner: Point,
    /// Its dot product with an offset from the corner, plus `tie`, is positive on the dark side of
    /// the hard shadow's edge.
    normal: Point,
    tie: f64,
    disc: f32,
}

/// A wedge along one row, eight pixels at a time.
struct Walk<S: Simd> {
    /// In `f64`, where it is exact: its sign must agree with the hard shadow.
    cross: [f64x4<S>; 2],
    cross_step: f64,
    /// Offsets from the corner, times the disc's radius when they are squared and summed.
    dx: f32x8<S>,
    dy: f32,
    disc: f32,
}

impl Wedge {
    /// `ray` leads from the disc's centre to the corner; the wedge goes on up or down by `step`.
    pub fn new(corner: Corner, step: i32, ray: Point, disc: f64) -> Self {
        let normal = Point::new(ray.y, -ray.x) * f64::from(step * corner.inward.x);
        Self { corner: corner.at.corner(), normal, tie: TIE.copysign(normal.x), disc: disc as f32 }
    }

    /// What it adds to the share of a pixel that it covers.
    #[inline(always)]
    pub fn correction<S: Simd>(&self, simd: S, pixel: Pixel) -> f32 {
        self.walk(simd, pixel).next(simd)[0]
    }

    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, first: Pixel) -> Walk<S> {
        let offset = first.centre() - self.corner;
        let cross = f64x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]) * self.normal.x
            + (self.normal.dot(offset) + self.tie);
        Walk {
            cross: [cross, cross + 4.0 * self.normal.x],
            cross_step: LANES as f64 * self.normal.x,
            dx: lanes(simd) + offset.x as f32,
            dy: offset.y as f32,
            disc: self.disc,
        }
    }
}

impl<S: Simd> Walk<S> {
    #[inline(always)]
    fn next(&mut self, simd: S) -> f32x8<S> {
        let cross = self.cross[0].narrow(self.cross[1]);
        let length = (self.dx * self.dx + self.dy * self.dy).sqrt();
        self.cross = [self.cross[0] + self.cross_step, self.cross[1] + self.cross_step];
        self.dx += LANES as f32;
        cap(simd, cross.abs() / (length * self.disc)).copysign(cross)
    }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

#[derive(Default)]
pub struct Canvas {
    clip: Rect,
    wedges: Vec<Wedge>,
    /// For each strip of 64 rows of the clip, the bands in it and the wedge of each.
    strips: Vec<Vec<(Band, usize)>>,
    /// The corrections of one strip's pixels, from a column that is a multiple of eight. Between
    /// strips all are 0.
    sums: Vec<[f32; LANES]>,
    /// A bit for each entry of `sums` that a wedge has touched. Between strips none is set.
    touched: Vec<u64>,
}

impl Canvas {
    pub fn reset(&mut self, clip: Rect) {
        self.clip = clip;
        self.wedges.clear();
        self.strips.resize_with(self.strips.len().max(clip.cells(WORD).height()), Vec::new);
        let (octets, words) = self.row_lengths();
        self.sums.resize(octets * WORD as usize, [0.0; LANES]);
        self.touched.resize(words * WORD as usize, 0);
    }

    /// The entries of `sums` and of `touched` in a row. One octet is spare, for a vector that
    /// starts on the last pixel.
    fn row_lengths(&self) -> (usize, usize) {
        let octets = self.clip.cells(LANES as i32).width() + 1;
        (octets, octets.div_ceil(WORD as usize))
    }

    /// Starts a wedge, to which the next bands belong.
    pub fn open(&mut self, wedge: Wedge) {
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

    /// Adds to `out` the spans of `hard`, corrected by the wedges. `chords` holds the wanted
    /// columns of each row of the clip.
    #[inline(always)]
    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        hard: &Visibility,
        chords: &[Range<i32>],
        sampling: Sampling,
        out: &mut Visibility,
    ) {
        let (mut hard, top) = (hard.spans().peekable(), self.clip.top);
        let chord = |y: i32| match chords.get((y - top) as usize) {
            Some(chord) if sampling.includes_row(y) => chord.clone(),
            _ => 0..0,
        };
        for (index, strip) in self.clip.cells(WORD).rows().enumerate() {
            let mut bands = std::mem::take(&mut self.strips[index]);
            for (band, wedge) in bands.drain(..) {
                let wedge = self.wedges[wedge];
                for span in band.spans(chord) {
                    self.correct(simd, &wedge, span);
                }
            }
            self.strips[index] = bands;
            for y in overlap(strip * WORD..(strip + 1) * WORD, self.clip.rows()) {
                while let Some(span) = hard.next_if(|span| span.y == y) {
                    self.light(simd, span, out);
                }
                self.hand_over(simd, y, out);
            }
        }
    }

    /// The column at which a row starts, and that row of `sums` and of `touched`.
    #[inline(always)]
    fn row(&mut self, y: i32) -> (i32, &mut [[f32; LANES]], &mut [u64]) {
        let (octets, words) = self.row_lengths();
        (
            self.clip.left & !(LANES as i32 - 1),
            &mut self.sums[bit_of(y) * octets..][..octets],
            &mut self.touched[bit_of(y) * words..][..words],
        )
    }

    #[inline(always)]
    fn correct<S: Simd>(&mut self, simd: S, wedge: &Wedge, span: Span) {
        if span.left >= span.right {
            return;
        }
        let (origin, sums, touched) = self.row(span.y);
        for (word, octets) in bits::words(octets_of(span, origin)) {
            touched[word as usize] |= octets;
        }
        let mut walk = wedge.walk(simd, Pixel::new(span.left, span.y));
        let (sums, _) = sums.as_flattened_mut()[(span.left - origin) as usize..].as_chunks_mut();
        let mut left = f32x8::splat(simd, span.len() as f32) - lanes(simd);
        for sum in &mut sums[..span.len().div_ceil(LANES)] {
            let correction = left.simd_gt(0.0).select(walk.next(simd), f32x8::splat(simd, 0.0));
            (f32x8::load_array_ref(simd, sum) + correction).store_array(sum);
            left -= LANES as f32;
        }
    }

    /// Adds a span of the hard shadow to the octets that wedges touched, and the rest of it to `out`.
    #[inline(always)]
    fn light<S: Simd>(&mut self, simd: S, span: Span, out: &mut Visibility) {
        let (origin, sums, touched) = self.row(span.y);
        let mut done = span.left;
        for (word, wanted) in bits::words(octets_of(span, origin)) {
            for bit in bits::ones(touched[word as usize] & wanted) {
                let index = (word * WORD) as usize + bit;
                let left = origin + (index * LANES) as i32;
                out.push(Span::new(span.y, done..left));
                done = left + LANES as i32;
                let x = lanes(simd) + left as f32;
                let inside = x.simd_ge(span.left as f32) & x.simd_lt(span.right as f32);
                let sum = f32x8::load_array_ref(simd, &sums[index]);
                inside.select(sum + 1.0, sum).store_array(&mut sums[index]);
            }
        }
        out.push(Span::new(span.y, done..span.right));
    }

    /// Moves the touched octets of row `y` to `out`.
    #[inline(always)]
    fn hand_over<S: Simd>(&mut self, simd: S, y: i32, out: &mut Visibility) {
        let (origin, sums, touched) = self.row(y);
        for (word, touched) in touched.iter_mut().enumerate() {
            for bit in bits::ones(std::mem::take(touched)) {
                let index = word * WORD as usize + bit;
                let shares = f32x8::load_array(simd, std::mem::take(&mut sums[index]));
                out.push_octet(Pixel::new(origin + (index * LANES) as i32, y), shares);
            }
        }
    }
}

/// The octets that `span` touches, counted from column `origin`.
#[inline(always)]
fn octets_of(span: Span, origin: i32) -> Range<i32> {
    let octet = |x: i32| ((x - origin) as usize / LANES) as i32;
    octet(span.left)..octet(span.right - 1) + 1
}
