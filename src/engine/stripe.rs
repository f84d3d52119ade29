//! The shading, wall light and compositing stages, for one thread's stripe of rows.

use std::{ops::Range, time::Duration};

use fearless_simd::{Level, Simd, dispatch};

use super::{cache::CacheEntry, lights::ActiveLight};
use crate::{
    bits,
    geom::{Rect, overlap},
    lightmap::{
        Ambient, Compositor, Film, Grading, LightField, MaskRows, Picture, Plane, Reveal,
        SampleKind, WallLight, Window,
    },
    occluders::Masks,
    profile::Stopwatch,
    sight::Bookmark,
    world::Blend,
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

/// The bytes of some rows of a frame, from the top.
pub type FrameRows<'a, 'b> = &'a mut dyn Iterator<Item = &'b mut [u8]>;

/// What every stripe of a frame reads.
#[derive(Clone, Copy)]
pub struct Shading<'a> {
    pub level: Level,
    /// The samples to compute.
    pub window: Window,
    pub masks: &'a Masks,
    /// The light that each row starts from, before `lights` are added.
    pub base: &'a dyn LightField,
    pub ambient: Ambient,
    pub lights: &'a [ActiveLight],
    pub entries: &'a [CacheEntry],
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
    /// The wall light of each plane.
    walls: [WallLight; 2],
    /// Thread time since this was last taken.
    pub times: [Duration; 3],
}

impl Shading<'_> {
    /// Each plane in use, with its value under the ambient alone.
    fn films(&self) -> impl Iterator<Item = (Film, [f32; 3])> {
        self.ambient.films().iter().map(|&film| (film, self.ambient.on(film)))
    }
}

impl Stripe {
    /// Cuts `area` of `window`, from west to east, into pieces narrow enough to be rendered.
    pub fn pieces(window: &Window, area: Rect) -> impl Iterator<Item = Rect> {
        let width = MOST_SAMPLES / plane_height(window);
        bands(area.columns(), width as i32).map(move |columns| Rect::new(columns, area.rows()))
    }

    /// Writes the light on the window to `sum`, some rows of a `whole` that it is part of. The
    /// lights are added to the base, or with `on_top` to what is there.
    pub fn sum_into(&mut self, shading: &Shading, sum: &mut Planes, whole: &Window, on_top: bool) {
        let (mut watch, window) = (Stopwatch::start(), &shading.window);
        let (ours, theirs) = (window.blocks_in(window), window.blocks_in(whole));
        for (film, _) in shading.films() {
            self.planes[film as usize].fit(window, BAND as usize);
        }
        self.find_lights(shading);
        for band in bands(window.lit.rows(), BAND) {
            let films = shading.ambient.films().iter().map(|&film| film as usize);
            let rows = films.flat_map(|film| band.clone().map(move |y| (film, y)));
            if on_top {
                for (film, y) in rows.clone() {
                    let earlier = &sum[film].row(y)[theirs.clone()];
                    self.planes[film].row_mut(y)[ours.clone()].copy_from_slice(earlier);
                }
            } else {
                self.start_band(shading, band.clone());
            }
            self.add_lamps(shading, band.end);
            for (film, y) in rows {
                let light = &self.planes[film].row(y)[ours.clone()];
                sum[film].row_mut(y)[theirs.clone()].copy_from_slice(light);
            }
        }
        self.times[0] += watch.lap();
    }

    /// Adds the lights to the base, lights the walls, and composites each shown row of the window
    /// into the next of `out`. All of that is done for one band while it is in cache.
    pub fn render(&mut self, shading: &Shading, kind: SampleKind, mut out: FrameRows) {
        let (mut watch, window) = (Stopwatch::start(), &shading.window);
        let (height, margin, depth) = (plane_height(window), window.margin(), window.wall_depth);
        for (film, _) in shading.films() {
            self.planes[film as usize].fit(window, height);
            self.walls[film as usize].fit(window);
        }
        self.masks.fit(window, height);
        self.find_lights(shading);
        let mut done = WallLight::first_row(window);
        for band in bands(window.lit.rows(), height as i32 - margin) {
            band.clone().for_each(|y| self.masks.load(shading.masks, window, y));
            self.start_band(shading, band.clone());
            self.add_lamps(shading, band.end);
            self.times[0] += watch.lap();
            // A row is ready once the rows whose light can enter its walls are shaded.
            let is_last = band.end == window.lit.bottom;
            let ready = done..if is_last { window.shown.bottom } else { band.end - margin };
            let shown = overlap(ready.clone(), window.shown.rows());
            done = ready.end;
            if depth > 0 || shading.reveal.is_some() || shading.ambient.blend == Blend::Straight {
                self.light_walls(shading, ready);
                shown.clone().for_each(|y| self.retouch(shading, y));
                self.times[1] += watch.lap();
            }
            shown.zip(&mut out).for_each(|(y, out)| self.composite(shading, y, kind, out));
            self.times[2] += watch.lap();
        }
    }

    /// Lays the light of row `y` over the picture, and encodes that into `out`.
    fn composite(&self, shading: &Shading, y: i32, kind: SampleKind, out: &mut [u8]) {
        let Shading { ref window, picture, grading, level, ambient, .. } = *shading;
        let compositor = Compositor { window, masks: &self.masks, picture, grading, kind };
        let [gain, glow] = &self.planes;
        let glow = ambient.films().contains(&Film::Glow).then(|| glow.row(y));
        compositor.row(level, y, (gain.row(y), glow), out);
    }

    fn find_lights(&mut self, shading: &Shading) {
        let area = shading.window.lit_pixels();
        let lights = shading.lights.iter().enumerate();
        let near = lights.filter(|(_, it)| !it.area.intersect(area).is_empty());
        self.cursors.clear();
        self.cursors.extend(near.map(|(light, it)| {
            let seen = &shading.entries[it.entry].task.seen;
            let next = seen.bookmark(area.top, it.area.rows());
            Cursor { light, next, next_row: seen.rest(next).top() }
        }));
    }

    /// Starts each row of `band`, in each plane, from the base.
    fn start_band(&mut self, shading: &Shading, band: Range<i32>) {
        let (window, blocks) = (&shading.window, shading.window.blocks_in(&shading.window));
        for &film in shading.ambient.films() {
            for y in band.clone() {
                let row = &mut self.planes[film as usize].row_mut(y)[blocks.clone()];
                shading.base.write_row(shading.level, film, window, y, row);
            }
        }
    }

    fn add_lamps(&mut self, shading: &Shading, end: i32) {
        let Self { cursors, planes, .. } = self;
        dispatch!(shading.level, simd => shade(simd, shading, end, cursors, planes));
    }

    /// Lights the walls of those of `rows` that are shown.
    fn light_walls(&mut self, shading: &Shading, rows: Range<i32>) {
        let window = &shading.window;
        for (film, base) in shading.films().filter(|_| window.wall_depth > 0) {
            let (walls, plane) = (&mut self.walls[film as usize], &mut self.planes[film as usize]);
            for y in rows.clone() {
                dispatch!(shading.level, simd => {
                    walls.light_row(simd, (window, &self.masks), y, (plane, base))
                });
            }
        }
    }

    /// Reveals the walls near the player in row `y`, and premultiplies a straight film.
    fn retouch(&mut self, shading: &Shading, y: i32) {
        let [gain, glow] = &mut self.planes;
        if let Some(reveal) = shading.reveal {
            reveal.apply(&shading.window, &self.masks, y, gain.row_mut(y));
        }
        if shading.ambient.blend == Blend::Straight {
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
#[inline(always)]
fn shade(simd: impl Simd, shading: &Shading, end: i32, cursors: &mut [Cursor], out: &mut Planes) {
    let (window, blend) = (&shading.window, shading.ambient.blend);
    let end = end * window.stride;
    for group in cursors.chunks_mut(64) {
        // Which lights have spans here follows no pattern, so it is found without branching.
        let due =
            group.iter().rev().fold(0, |due, cursor| due << 1 | u64::from(cursor.next_row < end));
        for index in bits::ones(due) {
            let cursor = &mut group[index];
            let light = &shading.lights[cursor.light];
            let (seen, mut done) = (&shading.entries[light.entry].task.seen, [0; 2]);
            for (film, base) in shading.films() {
                let (rows, ink) = ((seen.rest(cursor.next), end), (film, blend, base));
                done = light.lamp.shade(simd, rows, ink, window, &mut out[film as usize]);
            }
            cursor.next.skip(done);
            cursor.next_row = seen.rest(cursor.next).top();
        }
    }
}
