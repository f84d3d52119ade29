//! Exact visibility from a point, by sweeping rows outward from it.
//!
//! The sweep holds the open intervals of slope dx/dy that are still lit. Rows that are the same
//! near the light are taken as one band, in which each gap between solids is a rectangle. A
//! rectangle is convex, so a sight line is clear within it if both its ends are inside. Blockers
//! are closed, which seals diagonal joints with no special case.
//!
//! The arithmetic is in `f64`, and is exact. A slope is one correctly rounded quotient of two
//! integers under 2²³ (256ths of a pixel), so equal slopes get equal bits and unequal ones keep
//! their order. For where a slope meets a row, see [`TIE`].

use std::ops::Range;

use super::{Source, Visibility};
use crate::{
    bits::{WORD, bit_of, word_of},
    geom::{Fixed, Point, Rect, greater, lesser, overlap},
    occluders::Masks,
    raster::Span,
    trace::{Overlay, Trace},
};

/// Pixels. A sight line passes exactly through a pixel centre or misses it by at least 2⁻³¹, and
/// is computed to within 2⁻³³; a margin between the two tells the cases apart without fail.
const TIE: f64 = 1.0 / (1u64 << 32) as f64;
/// Bits below the pixel in a [`Side`].
const FRACTION: u32 = 40;
/// Stands for a level sight line. It is finite, so that multiplying by a depth of 0 gives 0.
const LEVEL: f64 = 1e12;

/// An open interval of slopes: pixels east for each pixel away from the eye's row.
#[derive(Clone, Copy, Debug)]
struct Slopes {
    low: f64,
    high: f64,
}

/// The directions in which to look.
#[derive(Clone, Copy, Debug)]
pub struct Fan {
    up: Slopes,
    down: Slopes,
}

impl Fan {
    /// Every direction.
    pub const FULL: Self = {
        let all = Slopes { low: -LEVEL, high: LEVEL };
        Self { up: all, down: all }
    };

    /// The directions clockwise from `first` to `last`, which are less than 180° apart.
    pub fn between(first: Point, last: Point) -> Self {
        let half = |west: Point, east: Point, sign: f64| {
            let slope = |ray: Point| (ray.y * sign > 0.0).then(|| ray.x / (ray.y * sign));
            match (slope(west), slope(east)) {
                (None, None) => Slopes { low: 0.0, high: 0.0 },
                (low, high) => Slopes { low: low.unwrap_or(-LEVEL), high: high.unwrap_or(LEVEL) },
            }
        };
        Self { up: half(first, last, -1.0), down: half(last, first, 1.0) }
    }
}

/// Lit slopes passing through one gap of a band.
struct Beam {
    slopes: Slopes,
    gap: Range<i32>,
    sides: [Side; 2],
}

/// Steps one side of a beam through the rows of a band, in 2⁻⁴⁰ px.
struct Side {
    x: i64,
    step: i64,
}

/// Runs sweeps, keeping its buffers from one to the next.
#[derive(Default)]
pub struct Sweep {
    lit: Vec<Slopes>,
    beams: Vec<Beam>,
    /// [`Source::chord`] for each row of the clip of `chords_of`.
    chords: Vec<Range<i32>>,
    chords_of: Source,
    /// Bands swept since this was last taken.
    pub bands: usize,
}

/// One half of a sweep: up or down from the eye.
struct Half<'a> {
    masks: &'a Masks,
    source: &'a Source,
    eye: Point,
    /// 1 for down, -1 for up.
    step: i32,
    /// Holds the eye and every wanted pixel, and so every sight line between them.
    area: Rect,
}

impl Sweep {
    /// Replaces `out` with the pixels within the reach and clip of `source` that see `eye` from a
    /// direction in `fan`. The eye touches no solid, and is within reach itself.
    pub fn run(
        &mut self,
        masks: &Masks,
        source: &Source,
        (eye, fan): (Fixed, Fan),
        out: &mut Visibility,
        trace: &mut Trace,
    ) {
        let area = source.clip.union(Rect::spanning(eye.pixel_before(), eye.pixel()));
        let half = |step| Half { masks, source, eye: eye.point(), step, area };
        if std::mem::replace(&mut self.chords_of, *source) != *source {
            self.chords.clear();
            self.chords.extend(source.clip.rows().map(|y| source.chord(y)));
        }
        out.clear();
        self.sweep(&half(-1), eye.pixel_before().y, fan.up, out, trace);
        out.reverse();
        let row = eye.pixel().y;
        if eye.y == Fixed::centre_of(eye.pixel()).y && source.clip.rows().contains(&row) {
            // Level sight lines have no slope: they light the gap that the eye is in.
            masks.for_each_gap(Span::new(row, area.columns()), |gap| {
                if gap.contains(&eye.pixel().x) {
                    out.push(Span::new(row, overlap(gap, source.chord(row))));
                }
            });
        }
        self.sweep(&half(1), row, fan.down, out, trace);
    }

    fn sweep(
        &mut self,
        half: &Half,
        first: i32,
        fan: Slopes,
        out: &mut Visibility,
        trace: &mut Trace,
    ) {
        self.lit.clear();
        self.lit.extend((fan.low < fan.high).then_some(fan));
        let (mut y, mut strip, mut changes) = (first, i32::MIN, 0);
        while let (Some(west), Some(east)) = (self.lit.first(), self.lit.last())
            && half.area.rows().contains(&y)
        {
            let near = half.near_depth(y).max(0.0);
            let columns = half.columns_in_reach(y);
            if strip != word_of(y) {
                strip = word_of(y);
                let hull = Slopes { low: west.low, high: east.high };
                let watched = half.columns_crossed(hull, [near, near + f64::from(WORD)], &columns);
                changes = half.masks.changing_rows(strip, watched);
            }
            let rows = half.band_height(y, changes);
            let depths = [near, half.near_depth(y + rows * half.step)];
            self.enter_band(half, y, depths, &columns);
            self.leave_band(half, depths, trace);
            self.emit(half, y, rows, out);
            y += rows * half.step;
            self.bands += 1;
        }
    }

    /// Splits the lit slopes among the gaps of the band that starts at row `y`.
    fn enter_band(&mut self, half: &Half, y: i32, depths: [f64; 2], columns: &Range<i32>) {
        self.beams.clear();
        for &lit in &self.lit {
            let crossed = half.columns_crossed(lit, depths, columns);
            half.masks.for_each_gap(Span::new(y, crossed), |gap| {
                let [west, east] = half.offsets(&gap);
                // A side of the gap that faces away from the eye cuts the beam as it enters.
                let low = if west > 0.0 { greater(lit.low, west / depths[0]) } else { lit.low };
                let high = if east < 0.0 { lesser(lit.high, east / depths[0]) } else { lit.high };
                if low < high {
                    let depth = half.near_depth(half.first_shaded(y)) + 0.5;
                    let sides = [
                        Side::new(half.eye.x + TIE, low, depth),
                        Side::new(half.eye.x - TIE, high, depth),
                    ];
                    self.beams.push(Beam { slopes: Slopes { low, high }, gap, sides });
                }
            });
        }
    }

    /// Keeps the slopes that reach the far side of their gap.
    fn leave_band(&mut self, half: &Half, depths: [f64; 2], trace: &mut Trace) {
        self.lit.clear();
        for beam in &self.beams {
            let [west, east] = half.offsets(&beam.gap).map(|x| x / depths[1]);
            let (low, high) = (greater(beam.slopes.low, west), lesser(beam.slopes.high, east));
            if low < high {
                self.lit.push(Slopes { low, high });
            }
            trace.draw(Overlay::Intervals, || half.outline(beam, depths));
        }
    }

    fn emit(&mut self, half: &Half, first: i32, rows: i32, out: &mut Visibility) {
        if half.step < 0 {
            // The upper half is reversed afterwards.
            self.beams.reverse();
        }
        let skipped = (half.first_shaded(first) - first).abs();
        for y in (skipped..rows).map(|row| first + row * half.step) {
            let chord = self.chords.get((y - self.chords_of.clip.top) as usize);
            for beam in &mut self.beams {
                let [left, right] = beam.sides.each_mut().map(Side::next_column);
                if let Some(chord) = chord {
                    out.push(Span::new(
                        y,
                        overlap(overlap(left..right, beam.gap.clone()), chord.clone()),
                    ));
                }
            }
        }
    }
}

impl Side {
    /// The line of `slope` from an eye at `x`, starting `depth` px away from it.
    #[inline]
    fn new(x: f64, slope: f64, depth: f64) -> Self {
        // A line that is further out or steeper than this misses the scene all the same.
        let fixed = |pixels: f64| {
            (lesser(greater(pixels, -65_536.0), 65_536.0) * (1u64 << FRACTION) as f64) as i64
        };
        Self { x: fixed(x + 0.5 + slope * depth), step: fixed(slope) }
    }

    /// The first column whose centre is east of the line, which then moves on a row.
    #[inline]
    fn next_column(&mut self) -> i32 {
        let column = (self.x >> FRACTION) as i32;
        self.x += self.step;
        column
    }
}

impl Half<'_> {
    /// How far the near side of row `y` is from the eye; negative for the eye's own row.
    #[inline]
    fn near_depth(&self, y: i32) -> f64 {
        (f64::from(y + i32::from(self.step < 0)) - self.eye.y) * f64::from(self.step)
    }

    /// How far east of the eye each side of `gap` is.
    #[inline]
    fn offsets(&self, gap: &Range<i32>) -> [f64; 2] {
        [gap.start, gap.end].map(|x| f64::from(x) - self.eye.x)
    }

    /// The first row from `y` onward whose centres lie on this side of the eye.
    #[inline]
    fn first_shaded(&self, y: i32) -> i32 {
        if self.near_depth(y) + 0.5 > 0.0 { y } else { y + self.step }
    }

    /// How many rows, from `y` onward, are the same.
    fn band_height(&self, y: i32, changes: u64) -> i32 {
        let row = bit_of(y) as i32;
        if self.step > 0 {
            let below = changes >> row >> 1;
            (below.trailing_zeros() as i32 + 1).min(WORD - row).min(self.area.bottom - y)
        } else {
            let here_and_above = changes << (WORD - 1 - row);
            (here_and_above.leading_zeros() as i32 + 1).min(y + 1 - self.area.top)
        }
    }

    /// Columns that hold all of the light's reach from row `y` onward, with two to spare. The
    /// reach is convex, so a sight line that leaves them is of no more interest.
    fn columns_in_reach(&self, y: i32) -> Range<i32> {
        let centre = self.source.centre.pixel().y;
        let widest = if (y - centre) * self.step > 0 { y - self.step } else { centre };
        let Range { start, end } = Source { clip: self.area, ..*self.source }.chord(widest);
        overlap(start - 2..end + 2, self.area.columns())
    }

    /// Those of `columns` that `slopes` cross between two depths, with one to spare on each side.
    #[inline]
    fn columns_crossed(
        &self,
        slopes: Slopes,
        [near, far]: [f64; 2],
        columns: &Range<i32>,
    ) -> Range<i32> {
        let west = self.eye.x - 1.0 + lesser(slopes.low * near, slopes.low * far);
        let east = self.eye.x + 2.0 + greater(slopes.high * near, slopes.high * far);
        overlap(west as i32..east as i32, columns.clone())
    }

    fn outline(&self, beam: &Beam, [near, far]: [f64; 2]) -> Vec<Point> {
        let Slopes { low, high } = beam.slopes;
        // Where each side of the beam enters the band, meets the side of the gap, and leaves.
        let side = |slope: f64| {
            let wall = self.offsets(&beam.gap)[usize::from(slope > 0.0)];
            let meets = if slope == 0.0 { far } else { (wall / slope).clamp(near, far) };
            [near, meets, far].map(|depth| Point {
                x: (self.eye.x + slope * depth).clamp(beam.gap.start.into(), beam.gap.end.into()),
                y: self.eye.y + depth * f64::from(self.step),
            })
        };
        side(low).into_iter().chain(side(high).into_iter().rev()).collect()
    }
}
