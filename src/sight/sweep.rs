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

use super::{
    Source, Visibility,
    slopes::{Band, Fan, Side, Slopes, band_height},
};
use crate::{
    bits::{WORD, word_of},
    geom::{Fixed, Pixel, Point, Rect, greater, lesser, overlap},
    occluders::Masks,
    raster::Span,
    trace::{Overlay, Trace},
};

/// Pixels. A sight line passes exactly through a pixel centre or misses it by at least 2⁻³¹, and
/// is computed to within 2⁻³³; a margin between the two tells the cases apart without fail.
const TIE: f64 = 1.0 / (1u64 << 32) as f64;

/// Where a sweep starts, and where it looks.
#[derive(Clone, Copy)]
pub struct Eye {
    /// It touches no solid, and is within the light's reach.
    pub at: Fixed,
    pub fan: Fan,
    pub ties: Ties,
}

/// What becomes of a pixel whose sight line just touches a corner.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// It is in shadow.
    Dark,
    /// It sees what it would from an infinitesimal step to the east.
    East,
}

impl Eye {
    /// Looks every way.
    pub fn at(at: Fixed) -> Self {
        Self { at, fan: Fan::FULL, ties: Ties::Dark }
    }
}

/// Lit slopes passing through one gap of a band.
struct Beam {
    slopes: Slopes,
    gap: Range<i32>,
    sides: [Side; 2],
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
    ties: Ties,
}

impl Sweep {
    /// Replaces `out` with the pixels within the reach and clip of `source` that see `eye`.
    pub fn run(
        &mut self,
        masks: &Masks,
        source: &Source,
        Eye { at, fan, ties }: Eye,
        out: &mut Visibility,
        trace: &mut Trace,
    ) {
        let area = source.clip.union(Rect::spanning(at.pixel_before(), at.pixel()));
        self.chords(source);
        let mut sweep = |step, first, out: &mut Visibility, trace: &mut Trace| {
            let half = Half { masks, source, eye: at.point(), step, area, ties };
            self.sweep(&half, first, &[fan.half(step)], |sweep, y, rows| {
                if trace.is_watched() {
                    sweep.beams.iter().for_each(|beam| half.report(beam, y, rows, trace));
                }
                sweep.emit(&half, y, rows, out);
                true
            });
        };
        out.clear();
        sweep(-1, at.pixel_before().y, out, trace);
        out.reverse();
        let row = at.pixel().y;
        if at.y == Fixed::centre_of(at.pixel()).y && source.clip.rows().contains(&row) {
            // Level sight lines have no slope: they light the gap that the eye is in.
            masks.for_each_gap(Span::new(row, area.columns()), |gap| {
                if gap.contains(&at.pixel().x) {
                    out.push(Span::new(row, overlap(gap, source.chord(row))));
                }
            });
        }
        sweep(1, row, out, trace);
    }

    /// [`Source::chord`] for each row of the clip.
    pub fn chords(&mut self, source: &Source) -> &[Range<i32>] {
        if std::mem::replace(&mut self.chords_of, *source) != *source {
            self.chords.clear();
            self.chords.extend(source.clip.rows().map(|y| source.chord(y)));
        }
        &self.chords
    }

    /// Follows `slopes` from the top left corner of `corner`, up (`step` is -1) or down, with
    /// [`Ties::East`]. It goes on while `visit` says so, and says whether it came to their end.
    #[inline]
    pub fn shine(
        &mut self,
        masks: &Masks,
        source: &Source,
        corner: Pixel,
        step: i32,
        slopes: &[Slopes],
        mut visit: impl FnMut(Band) -> bool,
    ) -> bool {
        let area = source.clip.union(Rect::spanning(corner - Pixel::new(1, 1), corner));
        let half = Half { masks, source, eye: corner.corner(), step, area, ties: Ties::East };
        self.sweep(&half, corner.y + step.min(0), slopes, |sweep, first, rows| {
            let far = half.near_depth(first + rows * step);
            sweep.beams.iter().all(|beam| {
                // A wall that the beam does not meet is left out, so that such bands can join.
                let [west, east] = half.offsets(&beam.gap);
                let walls = [
                    if beam.slopes.low * far < west { beam.gap.start } else { i32::MIN },
                    if beam.slopes.high * far > east { beam.gap.end } else { i32::MAX },
                ];
                visit(Band { first, rows, step, sides: beam.sides, walls })
            })
        })
    }

    /// Hands `visit` each band's first row and height, with its beams in place, while it says to
    /// go on. Says whether it came to the end.
    #[inline]
    fn sweep(
        &mut self,
        half: &Half,
        first: i32,
        slopes: &[Slopes],
        mut visit: impl FnMut(&mut Self, i32, i32) -> bool,
    ) -> bool {
        self.lit.clear();
        self.lit.extend(slopes.iter().filter(|it| !it.is_empty()));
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
            let rows = band_height(y, half.step, changes).min(half.rows_left(y));
            let depths = [near, half.near_depth(y + rows * half.step)];
            self.enter_band(half, y, depths, &columns);
            self.leave_band(half, depths);
            self.bands += 1;
            if !visit(self, y, rows) {
                return false;
            }
            y += rows * half.step;
        }
        true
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
                        Side::new(
                            half.eye.x + if half.ties == Ties::Dark { TIE } else { -TIE },
                            low,
                            depth,
                        ),
                        Side::new(half.eye.x - TIE, high, depth),
                    ];
                    self.beams.push(Beam { slopes: Slopes { low, high }, gap, sides });
                }
            });
        }
    }

    /// Keeps the slopes that reach the far side of their gap.
    fn leave_band(&mut self, half: &Half, depths: [f64; 2]) {
        self.lit.clear();
        for beam in &self.beams {
            let [west, east] = half.offsets(&beam.gap).map(|x| x / depths[1]);
            let (low, high) = (greater(beam.slopes.low, west), lesser(beam.slopes.high, east));
            if low < high {
                self.lit.push(Slopes { low, high });
            }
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

    /// How many rows of the area there are from `y` onward.
    fn rows_left(&self, y: i32) -> i32 {
        if self.step > 0 { self.area.bottom - y } else { y + 1 - self.area.top }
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

    #[cold]
    fn report(&self, beam: &Beam, first: i32, rows: i32, trace: &mut Trace) {
        let last = first + (rows - 1) * self.step;
        let depths = [self.near_depth(first).max(0.0), self.near_depth(last + self.step)];
        trace.draw(Overlay::Intervals, || {
            let [west, east] = self.offsets(&beam.gap).map(|x| x / depths[1]);
            let fate = match beam.slopes.intersect(Slopes { low: west, high: east }) {
                rest if rest.is_empty() => "and ends there",
                rest if rest == beam.slopes => "and passes whole",
                _ => "which narrows it",
            };
            let rows =
                if rows > 1 { format!("Rows {first} to {last}") } else { format!("Row {first}") };
            let Range { start, end } = beam.gap;
            let caption =
                format!("{rows}: a lit interval enters the gap from x = {start} to {end}, {fate}.");
            (self.outline(beam, depths), caption)
        });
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
