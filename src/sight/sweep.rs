//! Exact visibility from a point, by sweeping a [`Front`] outward from it and reading off the
//! pixels whose centres it passes.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{
    Lit, Question, Source, Visibility,
    front::{Beam, Front, FrontBuffers, Half, UniformRows, extent, extent_of, nearest},
    slopes::{Band, BeamSide, Slopes},
};
use crate::{
    geom::{Fixed, Pixel, Point, Rect, overlap},
    raster::Span,
    trace::{Legend, Overlay, Step, Trace},
};

/// Pixels. A sight line passes exactly through a pixel centre or misses it by at least 2⁻³¹, and
/// is computed to within 2⁻³³; a margin between the two tells the cases apart without fail.
const TIE: f64 = 1.0 / (1u64 << 32) as f64;

/// The steps of a watched sweep.
pub const INTERVALS: Overlay = Overlay::Custom(&Legend {
    name: "intervals",
    help: "The lit intervals that are carried through each band of rows",
    ink: [120, 200, 255, 150],
});

/// What becomes of a pixel whose sight line just touches a corner.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// The pixel is in shadow.
    Dark,
    /// The pixel sees what it would from an infinitesimal step to the east.
    East,
}

/// Runs sweeps, keeping its buffers from one to the next.
#[derive(Default)]
pub struct Sweep {
    buffers: FrontBuffers,
    found: LitSpans,
    /// [`Source::chord`] for each row of the clip of `chords_of`.
    chords: Vec<Range<i32>>,
    chords_of: Source,
    /// Bands swept since this was last taken.
    pub bands: usize,
}

impl Sweep {
    /// Replaces `out` with the pixels within the reach and clip of `source` that see its centre.
    pub fn run(&mut self, question: Question, ties: Ties, out: &mut Visibility, trace: &mut Trace) {
        let (Question { masks, source, simd, .. }, at) = (question, question.source.centre);
        let area = source.clip.union(Rect::spanning(at.pixel_before(), at.pixel()));
        self.chords(source);
        let Self { buffers, found, chords, bands, .. } = self;
        let origins = ties.origins(at.point().x);
        let readout = Readout { chords, top: source.clip.top, origins };
        out.clear();
        for (step, first) in [(-1, at.pixel_before().y), (1, at.pixel().y)] {
            let half = Half { masks, source, eye: at.point(), step, first, area };
            let (count, swept) = dispatch!(simd.level, simd => {
                found.read(simd, Front::new(simd, half, &[Slopes::ALL], buffers), readout)
            });
            *bands += swept;
            let spans = &found.spans[..count];
            if step < 0 {
                out.extend(spans.iter().rev());
                light_level_row(question, area, out);
            } else {
                out.extend(spans);
            }
            if trace.is_watched() {
                dispatch!(simd.level, simd => {
                    report(Front::new(simd, half, &[Slopes::ALL], buffers), trace)
                });
            }
        }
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
        Question { masks, source, simd, .. }: Question,
        corner: Pixel,
        step: i32,
        slopes: &[Slopes],
        visit: impl FnMut(Band) -> bool,
    ) -> bool {
        let area = source.clip.union(Rect::spanning(corner - Pixel::new(1, 1), corner));
        let half =
            Half { masks, source, eye: corner.corner(), step, first: corner.y + step.min(0), area };
        let buffers = &mut self.buffers;
        dispatch!(simd.level, simd => follow(Front::new(simd, half, slopes, buffers), visit))
    }
}

/// What decides which pixels a beam lights.
#[derive(Clone, Copy)]
struct Readout<'a> {
    /// The wanted columns of each row from `top` on.
    chords: &'a [Range<i32>],
    top: i32,
    /// See [`Ties::origins`].
    origins: [f64; 2],
}

impl Readout<'_> {
    #[inline(always)]
    fn chord(self, y: i32) -> Range<i32> {
        self.chords.get((y - self.top) as usize).cloned().unwrap_or(0..0)
    }
}

/// The lit spans of one half of a sweep.
#[derive(Default)]
struct LitSpans {
    /// The spans found, and then spare room. An empty span is written too, but not counted,
    /// which spares a branch.
    spans: Vec<Lit>,
    /// The sides of each beam in a band, and its gap.
    beams: Vec<([BeamSide; 2], Range<i32>)>,
}

impl LitSpans {
    /// Takes `front` to its end, and says how many spans and bands that was.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, mut front: Front<S>, readout: Readout) -> (usize, usize) {
        let (mut count, mut bands) = (0, 0);
        while let Some(rows) = front.next_band() {
            // Among rough walls every band is one row, which is not worth making sides for.
            count += if rows.count == 1 && rows.depth > 0.0 {
                let room = room(&mut self.spans, count, front.most_beams());
                read_row(simd, &mut front, rows, readout, room)
            } else {
                self.read_band(&mut front, rows, readout, count)
            };
            bands += 1;
        }
        (count, bands)
    }

    /// Adds the spans of `rows` after the first `earlier`, and says how many that was.
    #[inline(always)]
    fn read_band<S: Simd>(
        &mut self,
        front: &mut Front<S>,
        rows: UniformRows,
        readout: Readout,
        earlier: usize,
    ) -> usize {
        // The centres of the eye's own row may lie on the other side of it.
        let skipped = i32::from(rows.depth + 0.5 <= 0.0);
        let depth = rows.depth + 0.5 + f64::from(skipped);
        self.beams.clear();
        front.cross(
            rows,
            #[inline(always)]
            |beam| {
                if !beam.slopes().is_empty() {
                    self.beams.push((sides(beam.slopes(), readout.origins, depth), beam.gap));
                }
            },
        );
        let (beams, mut count) = (&mut self.beams[..], 0);
        let room = room(&mut self.spans, earlier, beams.len() * rows.count as usize);
        for y in (skipped..rows.count).map(|row| rows.first + row * front.half.step) {
            let chord = readout.chord(y);
            for ([west, east], gap) in &mut *beams {
                let columns = overlap(west.next_column()..east.next_column(), gap.clone());
                put(room, &mut count, Span::new(y, overlap(columns, chord.clone())));
            }
        }
        count
    }
}

/// Writes the spans of one `row` to `room`, and says how many that was.
#[inline(always)]
fn read_row<S: Simd>(
    simd: S,
    front: &mut Front<S>,
    row: UniformRows,
    readout: Readout,
    room: &mut [Lit],
) -> usize {
    let origins = extent(simd, readout.origins[0], readout.origins[1]);
    let (chord, mut count) = (extent_of(simd, &readout.chord(row.first)), 0);
    front.cross(
        row,
        #[inline(always)]
        |beam| {
            let columns = (beam.slopes * (row.depth + 0.5) + origins).min(chord.min(beam.walls));
            put(room, &mut count, Span::new(row.first, nearest(columns)));
        },
    );
    count
}

/// At least `most` places after the first `used` of `spans`.
#[inline(always)]
fn room(spans: &mut Vec<Lit>, used: usize, most: usize) -> &mut [Lit] {
    if spans.len() < used + most {
        spans.resize(2 * (used + most), Lit::default());
    }
    &mut spans[used..]
}

#[inline(always)]
fn put(room: &mut [Lit], count: &mut usize, span: Span) {
    room[*count] = Lit::new(span);
    *count += usize::from(span.left < span.right);
}

/// Tells `trace` of each beam of `front`.
#[inline(always)]
fn report<S: Simd>(mut front: Front<S>, trace: &mut Trace) {
    let half = front.half;
    while let Some(rows) = front.next_band() {
        front.cross(rows, |beam| {
            if !beam.slopes().is_empty() {
                trace.draw(INTERVALS, || describe(half, rows, beam.slopes(), &beam.gap));
            }
        });
    }
}

impl Ties {
    /// Where the two sides of a beam start: just off the eye's `x`, so that ties fall as they
    /// should.
    #[inline(always)]
    fn origins(self, x: f64) -> [f64; 2] {
        [x + if self == Self::Dark { TIE } else { -TIE }, x - TIE]
    }
}

/// The two sides of a beam, from the row whose middle is `depth` away.
#[inline(always)]
fn sides(Slopes { low, high }: Slopes, [west, east]: [f64; 2], depth: f64) -> [BeamSide; 2] {
    [BeamSide::new(west, low, depth), BeamSide::new(east, high, depth)]
}

/// Level sight lines have no slope: they light the gap that the eye is in.
fn light_level_row(Question { masks, source, .. }: Question, area: Rect, out: &mut Visibility) {
    let eye = source.centre;
    let Pixel { x, y } = eye.pixel();
    if eye.y == Fixed::centre_of(eye.pixel()).y && source.clip.rows().contains(&y) {
        masks.for_each_gap(Span::new(y, area.columns()), |gap| {
            if gap.contains(&x) {
                out.push(Span::new(y, overlap(gap, source.chord(y))));
            }
        });
    }
}

/// The work of [`Sweep::shine`].
#[inline(always)]
fn follow<S: Simd>(mut front: Front<S>, mut visit: impl FnMut(Band) -> bool) -> bool {
    let (x, step, mut goes_on) = (front.half.eye.x, front.half.step, true);
    while goes_on && let Some(rows) = front.next_band() {
        let far = rows.depth + f64::from(rows.count);
        front.cross(
            rows,
            #[inline(always)]
            |beam: Beam<S>| {
                let (slopes, Range { start, end }) = (beam.slopes(), beam.gap);
                if goes_on && !slopes.is_empty() {
                    // A wall that the beam does not meet is left out, so that such bands can join.
                    let walls = [
                        if slopes.low * far < f64::from(start) - x { start } else { i32::MIN },
                        if slopes.high * far > f64::from(end) - x { end } else { i32::MAX },
                    ];
                    let sides = sides(slopes, Ties::East.origins(x), rows.depth + 0.5);
                    goes_on =
                        visit(Band { first: rows.first, rows: rows.count, step, sides, walls });
                }
            },
        );
    }
    goes_on
}

/// The outline of a beam, and what becomes of it.
fn describe(half: Half, rows: UniformRows, slopes: Slopes, gap: &Range<i32>) -> Step {
    let (near, far) = (rows.depth.max(0.0), rows.depth + f64::from(rows.count));
    let [west, east] = [gap.start, gap.end].map(|x| f64::from(x) - half.eye.x);
    // Where each side of the beam enters the band, meets the side of the gap, and leaves.
    let side = |slope: f64| {
        let wall = if slope > 0.0 { east } else { west };
        let meets = if slope == 0.0 { far } else { (wall / slope).clamp(near, far) };
        [near, meets, far].map(|depth| {
            half.eye + Point::new((slope * depth).clamp(west, east), depth * f64::from(half.step))
        })
    };
    let fate = match slopes.intersect(Slopes { low: west / far, high: east / far }) {
        rest if rest.is_empty() => "and ends there",
        rest if rest == slopes => "and passes whole",
        _ => "which narrows it",
    };
    let (UniformRows { first, count, .. }, Range { start, end }) = (rows, gap);
    let last = first + (count - 1) * half.step;
    let rows =
        if count > 1 { format!("UniformRows {first} to {last}") } else { format!("Row {first}") };
    let outline = side(slopes.low).into_iter().chain(side(slopes.high).into_iter().rev());
    let place = format!("the gap from x = {start} to {end}");
    (outline.collect(), format!("{rows}: a lit interval enters {place}, {fate}."))
}
