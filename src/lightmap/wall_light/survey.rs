//! The first step of wall light: the light at each face, and the nearest face within each row.
//!
//! A sloping face is a staircase, and under grazing light each step shadows the notch behind it.
//! Those shadows are under a pixel and a half deep, and belong to the grid and not to the wall. So
//! the light at a face is the brighter of the free sample there and the next one out from the wall.
//! A pit, with wall on three sides, looks one further: it is the nearest free sample to much of the
//! wall, so its shadow would cut a wedge there.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};

use crate::{
    bits::{self, WORD},
    geom::Pixel,
    lightmap::{BLOCKS_PER_WORD, Block, LANES, MaskRows, Plane, Window, lanes_of, plane::Ring},
    sight::lanes,
};

/// The most recent rows of a plane, as their walls see them.
#[derive(Default)]
pub struct FaceRows {
    /// The nearest faces of each block. Only the samples that `reach` names hold anything.
    pub nearest: Ring<Nearest>,
    /// The samples of each word that can give light.
    pub reach: Ring<Reach>,
}

/// For each of sixteen samples, the nearest face in its row. A free sample is its own.
#[derive(Clone, Copy, Default)]
pub struct Nearest {
    /// The light at that face.
    pub light: Block,
    /// The squared distance to that face, in samples.
    pub squared: [f32; LANES],
}

/// The samples of a word whose [`Nearest`] can matter. A face is nearest to a sample of another
/// row only if it has wall on that side, so an upright face offers nothing to other rows.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// The samples that light themselves: they block light, within the depth of a face.
    pub along: u64,
    /// The samples that can light the rows above.
    pub up: u64,
    /// The samples that can light the rows below.
    pub down: u64,
}

/// The samples of a word that have a light-blocking neighbour on each side.
#[derive(Clone, Copy)]
struct Walled {
    north: u64,
    south: u64,
    west: u64,
    east: u64,
}

impl Walled {
    /// The samples with exactly one open side.
    #[inline(always)]
    fn on_three_sides(self) -> u64 {
        let Self { north, south, west, east } = self;
        north & south & (west ^ east) | west & east & (north ^ south)
    }

    /// The step through the one open side of the sample at `bit`.
    #[inline(always)]
    fn way_out(self, bit: usize) -> Pixel {
        let has = |side: u64| (side >> bit & 1) as i32;
        Pixel::new(has(self.west) - has(self.east), has(self.north) - has(self.south))
    }
}

impl FaceRows {
    /// Makes room for `height` rows of `window`.
    pub fn fit(&mut self, window: &Window, height: usize) {
        self.nearest.resize(window.words().len() * BLOCKS_PER_WORD, height);
        self.reach.resize(window.words().len(), height);
    }

    /// Surveys row `y`. `masks` and `plane` hold two rows on each side of it too, if they are lit.
    #[inline(always)]
    pub fn add_row<S: Simd>(
        &mut self,
        simd: S,
        window: &Window,
        masks: &MaskRows,
        plane: &Plane,
        y: i32,
    ) {
        let mut row = FaceRow { nearest: self.nearest.row_mut(y), reach: self.reach.row_mut(y) };
        let walls = |y: i32| {
            let words = if window.lit.rows().contains(&y) { masks.row(y) } else { &[] };
            // What is not lit is either outside the scene, and solid, or too far away to matter.
            move |word: usize| words.get(word).map_or(u64::MAX, |it| it.opaque)
        };
        let (above, here, below) = (walls(y - 1), walls(y), walls(y + 1));
        let light = [plane.row(y - 1), plane.row(y), plane.row(y + 1)];
        for word in 0..row.reach.len() {
            let walled = Walled {
                north: above(word),
                south: below(word),
                west: here(word) << 1 | here(word.wrapping_sub(1)) >> (WORD - 1),
                east: here(word) >> 1 | here(word + 1) << (WORD - 1),
            };
            row.light_faces(simd, word, !here(word), walled, light);
            for bit in bits::ones(!here(word) & walled.on_three_sides()) {
                let pit = Pixel::new(word as i32 * WORD + bit as i32, y);
                let out = walled.way_out(bit);
                let Pixel { x, y } = pit + out + out;
                if walls(y)(bits::word_of(x) as usize) >> bits::bit_of(x) & 1 == 0 {
                    row.brighten(pit.x, plane.row(y)[x as usize / LANES].get(x as usize % LANES));
                }
            }
        }
        let width = row.reach.len() as i32 * WORD;
        bits::for_each_run(
            0..width,
            |word| here(word as usize),
            #[inline(always)]
            |run| row.enter_wall(simd, run, width, window.wall_depth),
        );
    }
}

/// One row of a [`FaceRows`].
struct FaceRow<'a> {
    nearest: &'a mut [Nearest],
    reach: &'a mut [Reach],
}

impl FaceRow<'_> {
    /// Finds the light at each of the `free` samples of one word that has a wall beside it. `light`
    /// holds the row above, this one and the row below.
    #[inline(always)]
    fn light_faces<S: Simd>(
        &mut self,
        simd: S,
        word: usize,
        free: u64,
        Walled { north, south, west, east }: Walled,
        [above, here, below]: [&[Block]; 3],
    ) {
        self.reach[word] = Reach { along: 0, up: free & north, down: free & south };
        let mut faces = free & (north | south | west | east);
        while faces != 0 {
            let block = faces.trailing_zeros() as usize / LANES;
            let index = word * BLOCKS_PER_WORD + block;
            let (before, after) = (index.saturating_sub(1), (index + 1).min(here.len() - 1));
            let outward = [south & !north, north & !south, east & !west, west & !east];
            let nearest = &mut self.nearest[index];
            for channel in 0..3 {
                let mut light = here[index].load(simd, channel);
                let next = [
                    above[index].load(simd, channel),
                    below[index].load(simd, channel),
                    here[before].load(simd, channel).slide::<{ LANES - 1 }>(light),
                    light.slide::<1>(here[after].load(simd, channel)),
                ];
                for side in 0..4 {
                    light =
                        lanes_of(simd, outward[side], block).select(light.max(next[side]), light);
                }
                light.store_array(&mut nearest.light.0[channel]);
            }
            nearest.squared = [0.0; LANES];
            faces &= !(0xffff << (block * LANES));
        }
    }

    /// Gives each end of `wall`, a run in a row of `width` samples, the face that it ends at: up to
    /// `depth` samples in, and no further than the middle.
    #[inline(always)]
    fn enter_wall<S: Simd>(&mut self, simd: S, wall: Range<i32>, width: i32, depth: i32) {
        let Range { start, end } = wall;
        let (has_west, has_east) = (start > 0, end < width);
        let most = if has_west && has_east { (end - start + 1) / 2 } else { end - start };
        let depth = depth.min(most);
        if has_west {
            self.enter(simd, start - 1, start..start + depth);
        }
        if has_east {
            self.enter(simd, end, end - depth..end);
        }
        if has_west && has_east && start + depth > end - depth {
            // The middle sample is as near to one face as to the other.
            self.brighten(end - depth, self.light(start - 1));
        }
    }

    /// Makes the free sample in column `face` the nearest of `columns`.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, face: i32, columns: Range<i32>) {
        let (light, Reach { up, down, .. }) =
            (self.light(face), self.reach[bits::word_of(face) as usize]);
        let (up, down) = (up >> bits::bit_of(face) & 1, down >> bits::bit_of(face) & 1);
        for index in columns.start as usize / LANES..(columns.end as usize).div_ceil(LANES) {
            let x = lanes(simd) + (index * LANES) as f32;
            let taking = x.simd_ge(columns.start as f32) & x.simd_lt(columns.end as f32);
            let (nearest, distance) = (&mut self.nearest[index], x - face as f32);
            for (channel, light) in light.into_iter().enumerate() {
                let old = nearest.light.load(simd, channel);
                let new = taking.select(f32x16::splat(simd, light), old);
                new.store_array(&mut nearest.light.0[channel]);
            }
            let old = f32x16::load_array_ref(simd, &nearest.squared);
            taking.select(distance * distance, old).store_array(&mut nearest.squared);

            let takers = taking.to_bitmask() << (index % BLOCKS_PER_WORD * LANES);
            let reach = &mut self.reach[index / BLOCKS_PER_WORD];
            reach.along |= takers;
            reach.up |= takers * up;
            reach.down |= takers * down;
        }
    }

    /// Raises each channel of the light that column `x` has to at least that of `light`.
    #[inline(always)]
    fn brighten(&mut self, x: i32, light: [f32; 3]) {
        let old = self.light(x);
        let new = [old[0].max(light[0]), old[1].max(light[1]), old[2].max(light[2])];
        self.nearest[x as usize / LANES].light.set(x as usize % LANES, new);
    }

    /// The light of the face that is nearest to column `x`.
    #[inline(always)]
    fn light(&self, x: i32) -> [f32; 3] {
        self.nearest[x as usize / LANES].light.get(x as usize % LANES)
    }
}
