//! Lets light into the faces of walls.
//!
//! It works on the summed lightmap, not on each light, so it costs the same for any number of
//! lights, and walls inherit every strategy's shadows, penumbras and cones. A wall pixel takes the
//! light of a free pixel up to `depth` away, faded by that distance: first along rows, then along
//! columns, which also rounds the inside corners of rooms. Light travels through light-blocking
//! pixels only, and no other pixel is written.

use fearless_simd::{f32x16, prelude::*};

use super::{Block, LANES, MaskRows, Plane, Retouched, Window, lanes_of, picture::Strip};
use crate::bits::{self, WORD};

/// The wall light of one plane.
#[derive(Clone, Copy)]
pub struct WallLight<'a> {
    pub window: &'a Window,
    pub masks: &'a MaskRows,
    /// The plane where no lamp shines. Only what exceeds it fades.
    pub base: [f32; 3],
}

impl WallLight<'_> {
    /// The share of a face's light that is left `distance` samples in, from 1.
    #[inline]
    fn fade(&self, distance: i32) -> f32 {
        let left = 1.0 - (distance - 1) as f32 / self.window.wall_depth as f32;
        left * left
    }

    /// Lights the upright faces in row `y`, in place.
    #[inline]
    pub fn along_row(&self, y: i32, plane: &mut Plane) {
        let (row, words) = (plane.row_mut(y), self.masks.row(y));
        let width = words.len() as i32 * WORD;
        bits::for_each_run(
            0..width,
            |word| words[word as usize].opaque,
            |wall| {
                let depth = self.window.wall_depth.min(wall.len() as i32);
                if wall.start > 0 {
                    self.enter(row, wall.start - 1, 1, depth);
                }
                if wall.end < width {
                    self.enter(row, wall.end, -1, depth);
                }
            },
        );
    }

    #[inline]
    fn enter(&self, row: &mut [Block], from: i32, direction: i32, depth: i32) {
        let place = |x: i32| (x as usize / LANES, x as usize % LANES);
        let (block, lane) = place(from);
        let light = row[block].get(lane);
        if light == self.base {
            return;
        }
        for distance in 1..=depth {
            let ((block, lane), fade) = (place(from + distance * direction), self.fade(distance));
            for (channel, lanes) in row[block].0.iter_mut().enumerate() {
                let faded = self.base[channel] + (light[channel] - self.base[channel]) * fade;
                lanes[lane] = if faded > lanes[lane] { faded } else { lanes[lane] };
            }
        }
    }

    /// Lights the level faces of row `y` in `out`. `plane` holds the rows around it, each already lit
    /// [along the row](Self::along_row).
    #[inline(always)]
    pub fn across_rows<S: Simd>(
        &self,
        simd: S,
        y: i32,
        plane: &Plane,
        out: &mut Retouched,
        faces: &mut Vec<u64>,
    ) {
        let (depth, here, lit) =
            (self.window.wall_depth, self.masks.row(y), self.window.lit.rows());
        for (direction, reach) in [(-1, y - lit.start), (1, lit.end - 1 - y)] {
            let rows =
                (1..depth.min(reach) + 1).map(|distance| (distance, y + distance * direction));
            // Few words have a face in reach, so those are found first. There is a spare one at each end.
            faces.clear();
            faces.resize(here.len() + 2, 0);
            for (_, from) in rows.clone() {
                for (faces, (here, there)) in
                    faces[1..].iter_mut().zip(here.iter().zip(self.masks.row(from)))
                {
                    *faces |= here.opaque & !there.opaque;
                }
            }
            for (word, &near) in faces.array_windows().enumerate() {
                if near == [0; 3] || here[word].opaque & widen(near, depth) == 0 {
                    continue;
                }
                // The samples that are joined by wall alone to the row being read.
                let (mut alive, out) = (here[word].opaque, out.strip_mut(word, plane.row(y)));
                for (distance, from) in rows.clone() {
                    let there = self.masks.row(from);
                    let faces = |word: usize| {
                        here.get(word).map_or(0, |it| it.opaque & !there[word].opaque)
                    };
                    let takers = alive
                        & widen([faces(word.wrapping_sub(1)), faces(word), faces(word + 1)], depth);
                    self.take(
                        simd,
                        takers,
                        self.fade(distance),
                        &plane.row(from).as_chunks().0[word],
                        out,
                    );
                    alive &= there[word].opaque;
                }
            }
        }
    }

    /// Raises the samples of one word that are set in `takers` to the faded light of `from`.
    #[inline(always)]
    fn take<S: Simd>(&self, simd: S, mut takers: u64, fade: f32, from: &Strip, out: &mut Strip) {
        while takers != 0 {
            let block = takers.trailing_zeros() as usize / LANES;
            let taking = lanes_of(simd, takers, block);
            takers &= !(0xffff << (block * LANES));
            for channel in 0..3 {
                let (base, out) = (self.base[channel], &mut out[block].0[channel]);
                let faded = (from[block].load(simd, channel) - base) * fade + base;
                let old = f32x16::load_array_ref(simd, out);
                taking.select(old.max(faded), old).store_array(out);
            }
        }
    }
}

/// The bits of the middle word within `reach` (at most 64) of a set bit of any of the three.
#[inline]
fn widen([west, middle, east]: [u64; 3], reach: i32) -> u64 {
    let pair = |low: u64, high: u64| u128::from(high) << WORD | u128::from(low);
    let (mut eastward, mut westward, mut done) = (pair(west, middle), pair(middle, east), 0);
    while done < reach {
        let step = (done + 1).min(reach - done);
        eastward |= eastward << step;
        westward |= westward >> step;
        done += step;
    }
    (eastward >> WORD) as u64 | westward as u64
}
