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

use std::{hint::select_unpredictable, ops::Range};

use fearless_simd::{Level, dispatch};

use super::{
    Source, Visibility,
    slopes::{Band, Fan, Side, Slopes, band_height},
};
use crate::{
    bits::{self, WORD, word_of},
    geom::{Fixed, Pixel, Point, Rect, greater, lesser, overlap},
    occluders::Masks,
    raster::Span,
    trace::{Overlay, Trace},
};

/// Pixels. A sight line passes exactly through a pixel centre or misses it by at least 2⁻³¹, and
/// is computed to within 2⁻³³; a margin between the two tells the cases apart without fail.
const TIE: f64 = 1.0 / (1u64 << 32) as f64;

/// Pixels. Rounding to the nearest after moving this far out gives a column that is strictly outside.
const SPARE: f64 = 0.5 + 1.0 / 1024.0;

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

/// The solids, the light, and the SIMD level to sweep at.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub masks: &'a Masks,
    pub source: &'a Source,
    pub simd: Level,
}

/// Lit slopes passing through one gap of a band.
#[derive(Clone, Copy, Default)]
struct Beam {
    slopes: Slopes,
    /// Its first column, and the one after its last.
    gap: [i32; 2],
}

/// Runs sweeps, keeping its buffers from one to the next.
#[derive(Default)]
pub struct Sweep {
    lit: Vec<Slopes>,
    /// Those that get through the band.
    passed: Vec<Slopes>,

    beams: Vec<Beam>,
    sides: Vec<[Side; 2]>,
    /// The columns that the current 64 rows can need.
    watched: Range<i32>,
    /// Their words of the light mask.
    strip: Vec<[u64; WORD as usize]>,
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
    /// The last whole numbers that are less than its x, and no more than it.
    eye_columns: [i32; 2],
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
        Outlook { masks, source, simd }: Outlook,
        Eye { at, fan, ties }: Eye,
        out: &mut Visibility,
        trace: &mut Trace,
    ) {
        let area = source.clip.union(Rect::spanning(at.pixel_before(), at.pixel()));
        self.chords(source);
        let mut sweep = |step, first, out: &mut Visibility, trace: &mut Trace| {
            let half = Half {
                masks,
                source,
                eye: at.point(),
                eye_columns: [at.pixel_before().x, at.pixel().x],
                step,
                area,
                ties,
            };
            dispatch!(simd, _ => self.sweep(&half, first, &[fan.half(step)], #[inline(always)] |sweep, beams, y, rows| {
                            if trace.is_watched() {
                                sweep.beams[..beams].iter().for_each(|beam| half.report(beam, y, rows, trace));
                            }
                            sweep.emit(&half, beams, y, rows, out);
            true
            }));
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
        Outlook { masks, source, simd }: Outlook,
        corner: Pixel,
        step: i32,
        slopes: &[Slopes],
        mut visit: impl FnMut(Band) -> bool,
    ) -> bool {
        let area = source.clip.union(Rect::spanning(corner - Pixel::new(1, 1), corner));
        let half = Half {
            masks,
            source,
            eye: corner.corner(),
            eye_columns: [corner.x - 1, corner.x],
            step,
            area,
            ties: Ties::East,
        };
        dispatch!(simd, _ => self.sweep(&half, corner.y + step.min(0), slopes, #[inline(always)] |sweep, beams, first, rows| {
                    let far = half.near_depth(first + rows * step);
                    sweep.beams[..beams].iter().all(#[inline(always)] |beam| {
                        // A wall that the beam does not meet is left out, so that such bands can join.
                        let [west, east] = half.offsets(&beam.gap);
                        let walls = [
                            if beam.slopes.low * far < west { beam.gap[0] } else { i32::MIN },
                            if beam.slopes.high * far > east { beam.gap[1] } else { i32::MAX },
                        ];
                        visit(Band { first, rows, step, sides: half.sides(beam, first), walls })
        })
        }))
    }

    /// Hands `visit` each band's number of beams, first row and height, while it says to
    /// go on. Says whether it came to the end.
    #[inline(always)]
    fn sweep(
        &mut self,
        half: &Half,
        first: i32,
        slopes: &[Slopes],
        mut visit: impl FnMut(&mut Self, usize, i32, i32) -> bool,
    ) -> bool {
        self.lit.resize(self.lit.len().max(slopes.len()), Slopes::default());
        let mut count = self
            .lit
            .iter_mut()
            .zip(slopes.iter().filter(|it| !it.is_empty()))
            .map(|(slot, &it)| *slot = it)
            .count();
        let (mut y, mut strip, mut changes, mut columns) = (first, i32::MIN, 0, [0.0; 2]);
        let mut depth = half.near_depth(y);
        while count > 0 && half.area.rows().contains(&y) {
            let near = greater(depth, 0.0);
            if strip != word_of(y) {
                let (hull, reach) = (
                    Slopes { low: self.lit[0].low, high: self.lit[count - 1].high },
                    half.columns_in_reach(y),
                );
                (strip, columns) = (word_of(y), [reach.start, reach.end].map(f64::from));
                let watched =
                    half.columns_crossed(hull, [near, near + f64::from(WORD + 1)], columns);
                changes = self.load_strip(half.masks, strip, watched);
            }
            let rows = band_height(y, half.step, changes).min(half.rows_left(y));
            let depths = [near, depth + f64::from(rows)];
            let beams;
            [beams, count] = self.cross_band(half, y, depths, (columns, count));
            self.bands += 1;
            if !visit(self, beams, y, rows) {
                return false;
            }
            (y, depth) = (y + rows * half.step, depths[1]);
        }
        true
    }

    /// Copies `columns` of a strip, which is quicker to read than the masks, and gives a bit for each
    /// row that may differ there from the one above.
    #[inline(always)]
    fn load_strip(&mut self, masks: &Masks, strip: i32, columns: Range<i32>) -> u64 {
        let mut changes = 1;
        self.strip.clear();
        for (word, _) in bits::words(columns.clone()) {
            let (rows, changing) = masks.lines::<false>(word, strip);
            self.strip.push(*rows);
            changes |= changing;
        }
        self.watched = columns;
        changes
    }

    /// Splits the lit slopes among the gaps of the band that starts at row `y`, and keeps those that
    /// reach its far side. On a rough wall no branch on a slope could be predicted, so there is none.
    /// Gives how many `beams` and `lit` slopes there now are; the rest of each list is spare.
    #[inline(always)]
    fn cross_band(
        &mut self,
        half: &Half,
        y: i32,
        [near, far]: [f64; 2],
        (columns, count): ([f64; 2], usize),
    ) -> [usize; 2] {
        let Self { lit, passed, beams, .. } = self;
        // Intervals do not overlap, but each looks at a few spare columns.
        let most = self.watched.len() + 4 * count;
        if beams.len() < most {
            beams.resize(most, Beam::default());
        }
        if passed.len() < most {
            passed.resize(most, Slopes::default());
        }
        let (beams, next, mut kept) = (&mut beams[..], &mut passed[..], [0; 2]);
        let [before, column] = half.eye_columns;
        let (strip, first_word, row) =
            (&self.strip[..], word_of(self.watched.start), bits::bit_of(y));
        for &lit in &lit[..count] {
            let crossed = half.columns_crossed(lit, [near, far], columns);
            let open = |word: i32| !strip[(word - first_word) as usize][row];
            bits::for_each_run(
                crossed,
                open,
                #[inline(always)]
                |Range { start, end }| {
                    let [west, east] = half.offsets(&[start, end]);
                    // A side that faces away from the eye cuts the beam as it enters, and any other as it leaves.
                    let cuts = [start > column, end <= before];
                    let passed = Slopes {
                        low: greater(west / select_unpredictable(cuts[0], near, far), lit.low),
                        high: lesser(east / select_unpredictable(cuts[1], near, far), lit.high),
                    };
                    let slopes = Slopes {
                        low: select_unpredictable(cuts[0], passed.low, lit.low),
                        high: select_unpredictable(cuts[1], passed.high, lit.high),
                    };
                    // Each is written over by the next, unless it is kept.
                    (beams[kept[0]], next[kept[1]]) = (Beam { slopes, gap: [start, end] }, passed);
                    kept = [
                        kept[0] + usize::from(!slopes.is_empty()),
                        kept[1] + usize::from(!passed.is_empty()),
                    ];
                },
            );
        }
        std::mem::swap(lit, passed);
        kept
    }

    #[inline(always)]
    fn emit(&mut self, half: &Half, beams: usize, first: i32, rows: i32, out: &mut Visibility) {
        let beams = &self.beams[..beams];
        let (skipped, top) = ((half.first_shaded(first) - first).abs(), self.chords_of.clip.top);
        let chord = |y: i32| self.chords.get((y - top) as usize).cloned().unwrap_or(0..0);
        let span = |y, columns, beam: &Beam, chord: &Range<i32>| {
            Span::new(y, overlap(overlap(columns, beam.gap[0]..beam.gap[1]), chord.clone()))
        };
        // Among rough walls every band is one row, which is not worth making sides for.
        if (skipped, rows) == (0, 1) {
            let (chord, depth, [west, east]) =
                (chord(first), half.near_depth(first) + 0.5, half.origins());
            let column = |x: f64| nearest(lesser(greater(x, -65_536.0), 65_536.0));
            for beam in beams {
                let columns =
                    column(west + beam.slopes.low * depth)..column(east + beam.slopes.high * depth);
                out.offer(span(first, columns, beam, &chord));
            }
            return;
        }
        self.sides.clear();
        for beam in beams {
            self.sides.push(half.sides(beam, first));
        }
        for row in skipped..rows {
            let (y, chord) = (first + row * half.step, chord(first + row * half.step));
            for (beam, [west, east]) in beams.iter().zip(&mut self.sides) {
                out.push(span(y, west.next_column()..east.next_column(), beam, &chord));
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
    fn offsets(&self, &[west, east]: &[i32; 2]) -> [f64; 2] {
        [f64::from(west) - self.eye.x, f64::from(east) - self.eye.x]
    }

    /// The two sides of `beam`, from the first row that is shaded of the band that starts at `y`.
    #[inline(always)]
    fn sides(&self, beam: &Beam, y: i32) -> [Side; 2] {
        let ([west, east], depth) = (self.origins(), self.near_depth(self.first_shaded(y)) + 0.5);
        [Side::new(west, beam.slopes.low, depth), Side::new(east, beam.slopes.high, depth)]
    }

    /// Where the two sides of a beam start: just off the eye, so that ties fall as they should.
    #[inline(always)]
    fn origins(&self) -> [f64; 2] {
        [self.eye.x + if self.ties == Ties::Dark { TIE } else { -TIE }, self.eye.x - TIE]
    }

    /// The first row from `y` onward whose centres lie on this side of the eye.
    #[inline]
    fn first_shaded(&self, y: i32) -> i32 {
        if self.near_depth(y) + 0.5 > 0.0 { y } else { y + self.step }
    }

    /// How many rows of the area there are from `y` onward.
    #[inline]
    fn rows_left(&self, y: i32) -> i32 {
        if self.step > 0 { self.area.bottom - y } else { y + 1 - self.area.top }
    }

    /// Columns that hold all of the light's reach from row `y` onward, with two to spare. The
    /// reach is convex, so a sight line that leaves them is of no more interest.
    #[inline(always)]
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
        [left, right]: [f64; 2],
    ) -> Range<i32> {
        let west = self.eye.x - SPARE + lesser(slopes.low * near, slopes.low * far);
        let east = self.eye.x + SPARE + greater(slopes.high * near, slopes.high * far);
        nearest(lesser(greater(west, left), right))..nearest(greater(lesser(east, right), left))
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
            let [start, end] = beam.gap;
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
                x: (self.eye.x + slope * depth).clamp(beam.gap[0].into(), beam.gap[1].into()),
                y: self.eye.y + depth * f64::from(self.step),
            })
        };
        side(low).into_iter().chain(side(high).into_iter().rev()).collect()
    }
}

/// The whole number nearest to `value`. Adding 1.5 × 2⁵² leaves it in the low bits, in half the
/// time that `as` takes.
#[inline(always)]
fn nearest(value: f64) -> i32 {
    (value + (3u64 << 51) as f64).to_bits() as i32
}
