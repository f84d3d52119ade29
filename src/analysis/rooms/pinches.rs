//! Where two solids come near each other. The narrowest place always has a corner on one side.

use rayon::prelude::*;

use super::bitmap::Bitmap;
use crate::{
    bits::{self, WORD},
    geom::{Pixel, Point},
    raster,
};

/// A solid pixel with three free ones round one of its corners.
#[derive(Clone, Copy)]
pub struct ConvexCorner {
    pub pixel: Pixel,
    /// The diagonal step that leads away from the solid.
    pub outward: Pixel,
}

/// Two solid pixels that face each other across open space. One may be outside the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pinch(pub [Pixel; 2]);

impl Pinch {
    /// The centres of the two pixels.
    pub fn ends(self) -> [Point; 2] {
        self.0.map(Pixel::centre)
    }

    /// The distance between the nearest points of the two pixels, in pixels.
    pub fn width(self) -> f64 {
        let Pixel { x, y } = self.0[1] - self.0[0];
        Pixel::new((x.abs() - 1).max(0), (y.abs() - 1).max(0)).corner().length()
    }

    /// The pixels on the line from one end to the other, which no path can slip between.
    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        let [from, to] = self.ends();
        raster::crossed_pixels(from.snap(), to.snap())
    }
}

/// The convex corners of `solids`, in reading order.
pub fn corners(solids: &Bitmap) -> impl ParallelIterator<Item = ConvexCorner> {
    let bounds = solids.bounds();
    bounds.rows().into_par_iter().flat_map_iter(move |y| {
        let words = bits::words(bounds.columns())
            .map(move |(word, inside)| (word * WORD, solids.word(word, y) & inside));
        words.filter(|it| it.1 != 0).flat_map(move |(left, solid)| {
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().flat_map(move |(dx, dy)| {
                let corners = solid
                    & !(solids.word_from(left + dx, y)
                        | solids.word_from(left, y + dy)
                        | solids.word_from(left + dx, y + dy));
                bits::ones(corners).map(move |bit| ConvexCorner {
                    pixel: Pixel::new(left + bit as i32, y),
                    outward: Pixel::new(dx, dy),
                })
            })
        })
    })
}

/// The pinches of `solids` with up to `widest` free pixels between their ends along each axis.
/// Together they close every passage that is too narrow for a square of `widest + 1` pixels.
pub fn pinches(solids: &Bitmap, widest: i32) -> impl ParallelIterator<Item = Pinch> {
    corners(solids).flat_map_iter(move |corner| {
        let facing = facing(solids, corner, widest + 1);
        facing.into_iter().map(move |it| Pinch([corner.pixel, it]))
    })
}

/// The solid pixels that `corner` faces, up to `reach` away on each axis. A pixel is left out if
/// a nearer one lies closer to it than the corner does, since two shorter pinches then join them.
fn facing(solids: &Bitmap, corner: ConvexCorner, reach: i32) -> Vec<Pixel> {
    let ConvexCorner { pixel, outward } = corner;
    let (mut found, mut columns) = (Vec::new(), reach + 1);
    for down in 0..=reach {
        let (skipped, row) = (i32::from(down == 0), pixel.y + down * outward.y);
        let start = Pixel::new(pixel.x + skipped * outward.x, row);
        if let Some(steps) = steps_to_solid(solids, start, outward.x, columns - skipped) {
            found.push(start + Pixel::new(steps * outward.x, 0));
            columns = skipped + steps;
        }
    }
    let distance = |a: Pixel, b: Pixel| (a.x - b.x).pow(2) + (a.y - b.y).pow(2);
    found.sort_by_key(|&it| distance(pixel, it));
    let mut kept: Vec<Pixel> = Vec::new();
    for far in found {
        let longer_leg = |near: Pixel| distance(pixel, near).max(distance(near, far));
        if kept.iter().all(|&near| longer_leg(near) >= distance(pixel, far)) {
            kept.push(far);
        }
    }
    kept
}

/// How far the first solid pixel is from `start`, going east if `direction` is 1 and west if it is
/// -1. `None` unless that is less than `limit`.
fn steps_to_solid(solids: &Bitmap, start: Pixel, direction: i32, limit: i32) -> Option<i32> {
    let in_word = |gone: i32| {
        let clear = match direction {
            1 => solids.word_from(start.x + gone, start.y).trailing_zeros(),
            _ => solids.word_from(start.x - gone - (WORD - 1), start.y).leading_zeros(),
        };
        (clear < u64::BITS).then_some(gone + clear as i32)
    };
    (0..limit).step_by(WORD as usize).find_map(in_word).filter(|&steps| steps < limit)
}
