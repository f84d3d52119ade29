//! Lets light into the faces of walls.
//!
//! It works on the summed lightmap, not on each light, so it costs the same for any number of
//! lights, and walls inherit every strategy's shadows, penumbras and cones. A wall pixel takes the
//! light of a free pixel up to `depth` away, faded by that distance: first along rows, then along
//! columns, which also rounds the inside corners of rooms. Light travels through light-blocking
//! pixels only, and no other pixel is written.

use std::ops::Range;

use fearless_simd::{f32x16, mask32x16, prelude::*};

use super::{Block, LANES, MaskRows, Plane, Retouched, Window, lanes_of, picture::Strip};
use crate::{
    bits::{self, WORD},
    sight::lanes,
};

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
    #[inline(always)]
    fn fade<S: Simd>(&self, distance: f32x16<S>) -> f32x16<S> {
        let left = -((distance - 1.0) / self.window.wall_depth as f32) + 1.0;
        left * left
    }

    /// Lights the upright faces in row `y`, in place.
    #[inline(always)]
    pub fn along_row<S: Simd>(&self, simd: S, y: i32, plane: &mut Plane) {
        let (row, words) = (plane.row_mut(y), self.masks.row(y));
        let (width, depth) = (words.len() as i32 * WORD, self.window.wall_depth);
        bits::for_each_run(
            0..width,
            |word| words[word as usize].opaque,
            #[inline(always)]
            |Range { start, end }| {
                if start > 0 {
                    self.enter(simd, row, start - 1, start..end.min(start + depth));
                }
                if end < width {
                    self.enter(simd, row, end, start.max(end - depth)..end);
                }
            },
        );
    }

    /// Raises `columns` of `row` to the faded light of the column `from`.
    #[inline(always)]
    fn enter<S: Simd>(&self, simd: S, row: &mut [Block], from: i32, columns: Range<i32>) {
        let light = row[from as usize / LANES].get(from as usize % LANES);
        let light = light.map(
            #[inline(always)]
            |channel| f32x16::splat(simd, channel),
        );
        let blocks = columns.start as usize / LANES..(columns.end as usize).div_ceil(LANES);
        for (index, block) in blocks.clone().zip(&mut row[blocks]) {
            let x = lanes(simd) + (index * LANES) as f32;
            let taking = x.simd_ge(columns.start as f32) & x.simd_lt(columns.end as f32);
            self.raise(block, taking, light, self.fade((x - from as f32).abs()));
        }
    }

    /// Lights the level faces of row `y` in `out`. `plane` holds the rows around it, each already
    /// lit [along the row](Self::along_row).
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
        for (direction, rows) in [(-1, y - lit.start), (1, lit.end - 1 - y)] {
            let (rows, from) = (depth.min(rows), |distance: i32| y + distance * direction);
            // Few words have a face in reach, so those are found first. There is a spare one at
            // each end.
            let mut any = 0;
            faces.clear();
            faces.resize(here.len() + 2, 0);
            for there in (1..rows + 1).map(|distance| self.masks.row(from(distance))) {
                for (faces, (here, there)) in faces[1..].iter_mut().zip(here.iter().zip(there)) {
                    *faces |= here.opaque & !there.opaque;
                    any |= *faces;
                }
            }
            for (word, &near) in faces.array_windows().enumerate().filter(|_| any != 0) {
                // The samples near a face that are joined by wall alone to the row being read.
                let mut alive =
                    if near == [0; 3] { 0 } else { here[word].opaque & widen(near, depth) };
                for distance in 1..rows + 1 {
                    if alive == 0 {
                        break;
                    }
                    let there = self.masks.row(from(distance));
                    let faces = [word.wrapping_sub(1), word, word + 1]
                        .map(|word| here.get(word).map_or(0, |it| it.opaque & !there[word].opaque));
                    if faces != [0; 3] {
                        let light = &plane.row(from(distance)).as_chunks().0[word];
                        let out = out.strip_mut(word, plane.row(y));
                        let fade = self.fade(f32x16::splat(simd, distance as f32));
                        self.take(simd, alive & widen(faces, depth), fade, light, out);
                    }
                    alive &= there[word].opaque;
                }
            }
        }
    }

    /// Raises the samples of one word that are set in `takers` to the faded light of `from`.
    #[inline(always)]
    fn take<S: Simd>(
        &self,
        simd: S,
        mut takers: u64,
        fade: f32x16<S>,
        from: &Strip,
        out: &mut Strip,
    ) {
        while takers != 0 {
            let block = takers.trailing_zeros() as usize / LANES;
            let taking = lanes_of(simd, takers, block);
            self.raise(&mut out[block], taking, from[block].load_all(simd), fade);
            takers &= !(0xffff << (block * LANES));
        }
    }

    /// Raises the lanes of `block` that are `taking` to `light`, faded by `fade`.
    #[inline(always)]
    fn raise<S: Simd>(
        &self,
        block: &mut Block,
        taking: mask32x16<S>,
        light: [f32x16<S>; 3],
        fade: f32x16<S>,
    ) {
        for (channel, light) in light.into_iter().enumerate() {
            let (base, old) = (self.base[channel], block.load(fade.simd, channel));
            let faded = (light - base) * fade + base;
            taking.select(old.max(faded), old).store_array(&mut block.0[channel]);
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
