//! Where two solids come near each other. The narrowest place always has a corner on one side.

use rayon::prelude::*;

use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::Pixel,
    occluders::{MaskWord, Masks},
};

/// One of the two masks.
#[derive(Clone, Copy)]
pub struct Barrier<'a>(pub &'a Masks, pub fn(MaskWord) -> u64);

/// A solid pixel with three free ones round one of its corners.
#[derive(Clone, Copy)]
pub struct Corner {
    pub pixel: Pixel,
    /// The diagonal step that leads away from it.
    pub outward: Pixel,
}

impl Barrier<'_> {
    pub fn blocks(self, Pixel { x, y }: Pixel) -> bool {
        self.1(self.0.word(word_of(x), y)) >> bit_of(x) & 1 == 1
    }

    /// The 64 pixels that start at column `x` of row `y`.
    pub fn from(self, x: i32, y: i32) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.1(self.0.word(word_of(x) + next, y))));
        ((high << WORD | low) >> bit_of(x)) as u64
    }

    /// In reading order.
    pub fn corners(self) -> impl ParallelIterator<Item = Corner> {
        let bounds = self.0.bounds();
        bounds.rows().into_par_iter().flat_map_iter(move |y| {
            let words = bits::words(bounds.columns())
                .map(move |(word, inside)| (word * WORD, self.1(self.0.word(word, y)) & inside));
            words.filter(|it| it.1 != 0).flat_map(move |(left, solid)| {
                [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().flat_map(move |(dx, dy)| {
                    let corners = solid
                        & !(self.from(left + dx, y)
                            | self.from(left, y + dy)
                            | self.from(left + dx, y + dy));
                    bits::ones(corners).map(move |bit| Corner {
                        pixel: Pixel::new(left + bit as i32, y),
                        outward: Pixel::new(dx, dy),
                    })
                })
            })
        })
    }

    /// The solid pixels that `corner` faces across open space, up to `reach` away on each axis,
    /// nearest first.
    pub fn facing(self, Corner { pixel, outward }: Corner, reach: i32) -> Vec<Pixel> {
        let (mut found, mut columns) = (Vec::new(), reach + 1);
        for down in 0..=reach {
            let at = |across: i32| pixel + Pixel::new(across * outward.x, down * outward.y);
            if let Some(across) = (i32::from(down == 0)..columns).find(|&it| self.blocks(at(it))) {
                found.push(at(across));
                columns = across;
            }
        }
        found.sort_by_key(|&it| (it.x - pixel.x).pow(2) + (it.y - pixel.y).pow(2));
        found
    }
}
