//! A signed distance field of whatever blocks light, as an engine would keep in a texture.

use super::Masks;
use crate::{
    bits::{WORD, bit_of, word_of},
    geom::Pixel,
};

/// Pixels. The field stops growing here. With one more, it still reaches only the next chunk.
pub(super) const FURTHEST: i32 = 31;
/// Values in a row of a chunk's field: one more than its pixels, to interpolate up to the next.
const SIDE: usize = WORD as usize + 1;
/// Steps of a stored distance in one pixel.
const STEPS: f32 = 256.0;

/// The field at the pixel centres of one chunk.
pub(super) struct Distances([[i16; SIDE]; SIDE]);

impl Masks {
    /// Pixels. A solid that is further from a point than this does not change the field there.
    pub(crate) const FIELD_REACH: f32 = FURTHEST as f32 + 2.0;

    /// The distance from (`x`, `y`) to the nearest border of a solid, in pixels: negative inside
    /// one, and about 31 at most. It is bilinear between pixel centres.
    #[inline]
    pub(crate) fn distance(&self, x: f32, y: f32) -> f32 {
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let (column, row) = (x as i32, y as i32);
        let place = Pixel::new(word_of(column), word_of(row));
        let Some(slot) = self.slot(place) else { return 0.0 };
        let field = &slot.distances.get_or_init(|| self.find_distances(place)).0;
        let along = |values: &[i16; SIDE]| {
            let [west, east] = [0, 1].map(|next| f32::from(values[bit_of(column) + next]));
            west + (east - west) * (x - column as f32)
        };
        let (north, south) = (along(&field[bit_of(row)]), along(&field[bit_of(row) + 1]));
        (north + (south - north) * (y - row as f32)) / STEPS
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
        scene::{Grid, Material, Scene},
    };

    #[test]
    fn the_field_measures_to_the_border_across_chunks_and_follows_edits() {
        let mut scene = Scene::new(200, 200).unwrap();
        let mut masks = Masks::new(&scene);
        assert_eq!(masks.distance(70.5, 100.5), 30.5);
        scene.paint(Grid::Pixels, Rect::new(50..60, 90..110), Some(Material::Wall));
        masks.update(&scene, 0);
        let field = [(70.25, 100.0), (60.0, 100.0), (57.5, 100.0), (62.5, 113.5)];
        assert_eq!(field.map(|(x, y)| masks.distance(x, y)), [10.25, 0.0, -2.5, 4.5]);
    }
}
