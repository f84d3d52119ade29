//! The shading, wall light and compositing stages, for one thread's stripe of rows.

use std::{ops::Range, time::Duration};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    lights::{Kept, Shining},
    sum::Sum,
};
use crate::{
    bits,
    geom::{Rect, overlap},
    lightmap::{
        Block, Compositor, Film, Grading, MaskRows, Picture, Plane, Reveal, Sample, WallLight,
        Window,
    },
    occluders::Masks,
    profile::Stopwatch,
    scene::Blend,
    sight::Bookmark,
};

/// The fewest rows that are shaded together. A plane also holds the rows above them whose walls
/// wait for their light. At 1080p 16 rows fill 369 KB, which stays in a core's own cache.
const BAND: i32 = 8;
/// The most samples in a plane. It keeps a thread's buffers near 13 MB for each film, however wide
/// the view and however deep the wall light.
const MOST_SAMPLES: usize = 1 << 18;

/// The stages that a stripe times, in the order of [`Stripe::times`].
pub const STAGES: [&str; 3] = ["shading", "wall light", "compositing"];

/// The planes of a lightmap, indexed by [`Film`].
pub type Planes = [Plane; 2];

/// What every stripe of a pass reads.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub level: Level,
    pub masks: &'a Masks,
    pub lights: &'a [Shining],
    pub kept: &'a [Kept],
    pub blend: Blend,
    pub ambient: [f32; 3],
    pub reveal: Option<Reveal>,
    pub picture: Picture<'a>,
    pub grading: Option<Grading>,
}

/// A light that has spans left in the stripe.
struct Cursor {
    light: usize,
    next: Bookmark,
    next_row: i32,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Stripe {
    planes: Planes,
    masks: MaskRows,
    cursors: Vec<Cursor>,
    /// One for each plane.
    walls: [WallLight; 2],
    /// Thread time since this was last taken.
    pub times: [Duration; 3],
}

impl Pass<'_> {
    fn films(&self) -> impl Iterator<Item = (Film, [f32; 3])> {
        Film::of(self.blend).iter().map(|&film| (film, film.base(self.blend, self.ambient)))
    }
}

impl Stripe {
    /// Cuts `area` of `window`, from west to east, into pieces narrow enough to be rendered.
    pub fn pieces(window: &Window, area: Rect) -> impl Iterator<Item = Rect> {
        let width = MOST_SAMPLES / plane_height(window);
        bands(area.columns(), width as i32).map(move |columns| Rect::new(columns, area.rows()))
    }

    /// Writes the light of the pass on `window` to `sum`, some rows of a window that it is part of.
    /// With `on_top`, it is added to what is there.
    pub fn add_to_sum(
        &mut self,
        pass: &Pass,
        window: &Window,
        (sum, whole): (&mut Planes, &Window),
        on_top: bool,
    ) {
        let mut watch = Stopwatch::start();
        let (ours, theirs) = (window.blocks_in(window), window.blocks_in(whole));
        pass.films().for_each(|(film, _)| self.planes[film as usize].fit(window, BAND as usize));
        self.find_lights(pass, window);
        for band in bands(window.lit.rows(), BAND) {
            self.start_band(pass, window, band.clone(), |film, y| {
                on_top.then(|| &sum[film as usize].row(y)[theirs.clone()])
            });
            shade(pass, window, band.end, &mut self.cursors, &mut self.planes);
            for (film, _) in pass.films() {
                let (plane, sum) = (&self.planes[film as usize], &mut sum[film as usize]);
                band.clone().for_each(|y| {
                    sum.row_mut(y)[theirs.clone()].copy_from_slice(&plane.row(y)[ours.clone()])
                });
            }
        }
        self.times[0] += watch.lap();
    }

    /// Writes each shown row of `window` to the next of `out`. The pass's lights are added to
    /// `sum`, the light of those before them, if there were any.
    pub fn render<'a, P: Sample>(
        &mut self,
        pass: &Pass,
        window: &Window,
        sum: Option<&Sum>,
        mut out: impl Iterator<Item = &'a mut [P]>,
    ) {
        let mut watch = Stopwatch::start();
        let (height, margin, depth) = (plane_height(window), window.margin(), window.wall_depth);
        for (film, _) in pass.films() {
            self.planes[film as usize].fit(window, height);
            self.walls[film as usize].fit(window);
        }
        self.masks.fit(window, height);
        self.find_lights(pass, window);
        let mut done = WallLight::first_row(window);
        for band in bands(window.lit.rows(), height as i32 - margin) {
            band.clone().for_each(|y| self.masks.load(pass.masks, window, y));
            self.start_band(pass, window, band.clone(), |film, y| {
                sum.map(|sum| sum.row(film, y, window))
            });
            shade(pass, window, band.end, &mut self.cursors, &mut self.planes);
            self.times[0] += watch.lap();
            // A row is ready once the rows whose light can enter its walls are shaded.
            let is_last = band.end == window.lit.bottom;
            let ready = done..if is_last { window.shown.bottom } else { band.end - margin };
            let shown = overlap(ready.clone(), window.shown.rows());
            done = ready.end;
            if depth > 0 || pass.reveal.is_some() || pass.blend == Blend::Straight {
                self.light_walls(pass, window, ready);
                shown.clone().for_each(|y| self.retouch(pass, window, y));
                self.times[1] += watch.lap();
            }
            self.composite(pass, window, shown, &mut out);
            self.times[2] += watch.lap();
        }
    }

    /// Composites each of `rows` into the next of `out`.
    fn composite<'a, P: Sample>(
        &self,
        pass: &Pass,
        window: &Window,
        rows: Range<i32>,
        out: impl Iterator<Item = &'a mut [P]>,
    ) {
        let Pass { picture, grading, .. } = *pass;
        let compositor = Compositor { window, masks: &self.masks, picture, grading };
        let has_glow = Film::of(pass.blend).contains(&Film::Glow);
        for (y, out) in rows.zip(out) {
            let row = |film: Film| self.planes[film as usize].row(y);
            let light = (row(Film::Gain), has_glow.then(|| row(Film::Glow)));
            dispatch!(pass.level, simd => compositor.row(simd, y, light, out));
        }
    }

    fn find_lights(&mut self, pass: &Pass, window: &Window) {
        let area = window.lit_pixels();
        let near =
            pass.lights.iter().enumerate().filter(|(_, it)| !it.area.intersect(area).is_empty());
        self.cursors.clear();
        self.cursors.extend(near.map(|(light, it)| {
            let seen = &pass.kept[it.entry].seen;
            let next = seen.bookmark(area.top, it.area.rows());
            Cursor { light, next, next_row: seen.rest(next).top() }
        }));
    }

    /// Starts each row of `band` from the light that `earlier` gives it, or else from the ambient.
    fn start_band<'a>(
        &mut self,
        pass: &Pass,
        window: &Window,
        band: Range<i32>,
        earlier: impl Fn(Film, i32) -> Option<&'a [Block]>,
    ) {
        let blocks = window.blocks_in(window);
        for (film, base) in pass.films() {
            for y in band.clone() {
                let row = &mut self.planes[film as usize].row_mut(y)[blocks.clone()];
                match earlier(film, y) {
                    Some(earlier) => row.copy_from_slice(earlier),
                    None => dispatch!(pass.level, _ => row.fill(Block::splat(base))),
                }
            }
        }
    }

    /// Lights the walls of those of `rows` that are shown.
    fn light_walls(&mut self, pass: &Pass, window: &Window, rows: Range<i32>) {
        for (film, base) in pass.films().filter(|_| window.wall_depth > 0) {
            let (walls, plane) = (&mut self.walls[film as usize], &mut self.planes[film as usize]);
            for y in rows.clone() {
                dispatch!(pass.level, simd => {
                    walls.light_row(simd, (window, &self.masks), y, (plane, base))
                });
            }
        }
    }

    /// Reveals the walls near the player in row `y`, and premultiplies a straight film.
    fn retouch(&mut self, pass: &Pass, window: &Window, y: i32) {
        let [gain, glow] = &mut self.planes;
        if let Some(reveal) = pass.reveal {
            reveal.apply(window, &self.masks, y, gain.row_mut(y));
        }
        if pass.blend == Blend::Straight {
            let blocks = glow.row_mut(y).iter_mut().zip(gain.row(y));
            blocks.for_each(|(glow, gain)| glow.premultiply(gain));
        }
    }
}

/// The rows of `window` that a plane holds at once.
fn plane_height(window: &Window) -> usize {
    ((BAND + window.margin().max(1)) as usize).next_power_of_two()
}

fn bands(rows: Range<i32>, height: i32) -> impl Iterator<Item = Range<i32>> {
    rows.clone().step_by(height as usize).map(move |top| top..(top + height).min(rows.end))
}

/// Shades every span that lies above row `end` and has not been shaded yet.
fn shade(pass: &Pass, window: &Window, end: i32, cursors: &mut [Cursor], planes: &mut Planes) {
    dispatch!(pass.level, simd => shade_with(simd, pass, window, end, cursors, planes));
}

#[inline(always)]
fn shade_with<S: Simd>(
    simd: S,
    pass: &Pass,
    window: &Window,
    end: i32,
    cursors: &mut [Cursor],
    planes: &mut Planes,
) {
    let end = end * window.stride;
    for group in cursors.chunks_mut(64) {
        // Which lights have spans here follows no pattern, so it is found without branching.
        let due =
            group.iter().rev().fold(0, |due, cursor| due << 1 | u64::from(cursor.next_row < end));
        for index in bits::ones(due) {
            let cursor = &mut group[index];
            let light = &pass.lights[cursor.light];
            let (seen, mut done) = (&pass.kept[light.entry].seen, [0; 2]);
            for (film, base) in pass.films() {
                let plane = &mut planes[film as usize];
                done = light.lamp.shade(
                    simd,
                    (seen.rest(cursor.next), end),
                    (film, pass.blend, base),
                    window,
                    plane,
                );
            }
            cursor.next.skip(done);
            cursor.next_row = seen.rest(cursor.next).top();
        }
    }
}
