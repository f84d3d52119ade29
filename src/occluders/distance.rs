//! A signed distance field of whatever blocks light, as an engine would keep in a texture.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::{
    Masks,
    chunk::{Distances, FURTHEST, SIDE},
};
use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::Pixel,
};

/// Steps of a stored distance in one pixel.
const STEPS: f32 = 256.0;

impl Masks {
    /// Pixels. A solid that is further from a point than this does not change the field there.
    pub(crate) const FIELD_REACH: f32 = FURTHEST as f32 + 2.0;

    /// The distance from each point (`x`, `y`) that has a bit in `wanted` to the nearest border of
    /// a solid, in pixels: negative inside one, and about 31 at most. It is bilinear between pixel
    /// centres.
    #[inline(always)]
    pub(crate) fn distances<S: Simd>(
        &self,
        simd: S,
        x: f32x16<S>,
        y: f32x16<S>,
        wanted: u64,
    ) -> f32x16<S> {
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let (columns, rows): (i32x16<S>, i32x16<S>) = (x.to_int(), y.to_int());
        // For the row at or above each point and the next, two neighbouring values in one number.
        let mut pairs = [[0; 16]; 2];
        for lane in bits::ones(wanted & 0xffff) {
            let (column, row) = (columns[lane], rows[lane]);
            let place = Pixel::new(word_of(column), word_of(row));
            let Some(slot) = self.slot(place) else { continue };
            let field = &slot.distances.get_or_init(|| self.find_distances(place)).0;
            for (pairs, values) in pairs.iter_mut().zip(&field[bit_of(row)..]) {
                let (west, east) = (values[bit_of(column)], values[bit_of(column) + 1]);
                pairs[lane] = i32::from(east) << 16 | i32::from(west as u16);
            }
        }
        let across = x - columns.to_float::<f32x16<S>>();
        let (north, south) = (between(simd, pairs[0], across), between(simd, pairs[1], across));
        (north + (south - north) * (y - rows.to_float::<f32x16<S>>())) * STEPS.recip()
    }

    #[cold]
    fn find_distances(&self, place: Pixel) -> Box<Distances> {
        let (left, top) = (place.x * WORD, place.y * WORD);
        // For each row, the squared distance along it to the nearest solid and to the nearest gap.
        let along: Vec<[[i16; SIDE]; 2]> = (top - FURTHEST..=top + WORD + FURTHEST)
            .map(|y| {
                let around: [u64; SIDE] =
                    std::array::from_fn(|x| self.opaque_from(left + x as i32 - FURTHEST, y));
                [0, u64::MAX].map(|flip| around.map(|word| nearest_bit(word ^ flip).pow(2)))
            })
            .collect();
        let mut field = Box::new(Distances([[0; SIDE]; SIDE]));
        for (out, rows) in field.0.iter_mut().zip(along.windows(2 * FURTHEST as usize + 1)) {
            let mut least = [[i16::MAX; SIDE]; 2];
            for (down, row) in (-FURTHEST as i16..).zip(rows) {
                for (least, across) in least.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                    *least = (*least).min(across + down * down);
                }
            }
            for (x, out) in out.iter_mut().enumerate() {
                // One of the two is 0. The border lies half a pixel short of the other.
                let [solid, gap] = [0, 1].map(|kind| f32::from(least[kind][x]).sqrt());
                *out = (if solid > 0.0 { solid - 0.5 } else { 0.5 - gap } * STEPS) as i16;
            }
        }
        field
    }
}

/// The value a `share` of the way from the low half of each of `pairs` to its high half.
#[inline(always)]
fn between<S: Simd>(simd: S, pairs: [i32; 16], share: f32x16<S>) -> f32x16<S> {
    let pairs = i32x16::load_array(simd, pairs);
    let (low, high): (f32x16<S>, f32x16<S>) =
        ((pairs << 16 >> 16).to_float(), (pairs >> 16).to_float());
    low + (high - low) * share
}

/// How far the nearest set bit is from bit [`FURTHEST`].
fn nearest_bit(word: u64) -> i16 {
    let (east, west) = (word >> FURTHEST, word << (WORD - 1 - FURTHEST));
    east.trailing_zeros().min(west.leading_zeros()).min(FURTHEST as u32) as i16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        geom::Rect,
        world::{Grid, Material, World},
    };

    fn distance(masks: &Masks, x: f32, y: f32) -> f32 {
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
            masks.distances(simd, f32x16::splat(simd, x), f32x16::splat(simd, y), 1)[0]
        })
    }

    #[test]
    fn the_field_measures_to_the_border_across_chunks_and_follows_edits() {
        let mut scene = World::new(200, 200).unwrap();
        let mut masks = Masks::new(&scene);
        assert_eq!(distance(&masks, 70.5, 100.5), 30.5);
        scene.paint(Grid::Pixels, Rect::new(50..60, 90..110), Some(Material::Wall));
        masks.update(&scene, 0);
        let field = [(70.25, 100.0), (60.0, 100.0), (57.5, 100.0), (62.5, 113.5)];
        assert_eq!(field.map(|(x, y)| distance(&masks, x, y)), [10.25, 0.0, -2.5, 4.5]);
    }
}
