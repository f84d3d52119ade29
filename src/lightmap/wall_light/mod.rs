//! Lets light into the faces of walls.
//!
//! A light-blocking sample takes the light of the nearest free sample, faded by the distance
//! between them; of several that are equally near, it takes the brightest in each channel. So a
//! face's light stops half-way through a wall, where the far face becomes the nearer.
//!
//! Wall light works on the summed lightmap, not on each light, so it costs the same for any number
//! of lights, and walls inherit every strategy's shadows, penumbras and cones. No free sample
//! changes.
//!
//! The nearest free sample is found as in an exact distance transform: first within each row (see
//! [`FaceRows`]), and then among the rows above and below. Both steps visit only the blocks that
//! are near a face.

mod survey;

use fearless_simd::{f32x16, prelude::*};

use self::survey::{FaceRows, Nearest};
use super::{BLOCKS_PER_WORD, Block, LANES, MaskRows, Plane, Window, lanes_of};

/// The wall light of one plane, and its working memory.
#[derive(Default)]
pub struct WallLight {
    survey: FaceRows,
    /// The rows that offer light to the word being lit, and then spare room.
    offers: Vec<FaceOffer>,
}

/// For sixteen samples, the squared distance to the nearest face, and the light there.
type FaceLight<S> = (f32x16<S>, [f32x16<S>; 3]);

/// What one surveyed row can give to one word of the row being lit.
#[derive(Clone, Copy, Default)]
struct FaceOffer {
    /// The samples that the row may light.
    takers: u64,
    y: i32,
}

impl WallLight {
    /// Makes room for `window`.
    pub fn fit(&mut self, window: &Window) {
        let rows = (window.wall_depth + 1 + window.wall_lag()) as usize;
        self.survey.fit(window, rows);
        self.offers.resize(rows, FaceOffer::default());
    }

    /// The row at which work on `window` starts. Those above the first that is shown only lead to
    /// surveys.
    pub fn first_row(window: &Window) -> i32 {
        (window.shown.top - window.wall_depth).max(window.lit.top) - window.wall_lag()
    }

    /// Lights the walls of row `y` of `plane`, if it is shown. Rows must come in order from
    /// [`Self::first_row`], each once the margin below it is shaded. `base` is the plane where no
    /// lamp shines: only what exceeds it fades.
    #[inline(always)]
    pub fn light_row<S: Simd>(
        &mut self,
        simd: S,
        (window, masks): (&Window, &MaskRows),
        y: i32,
        (plane, base): (&mut Plane, [f32; 3]),
    ) {
        if y + window.wall_lag() < window.lit.bottom {
            self.survey.add_row(simd, window, masks, plane, y + window.wall_lag());
        }
        if y < window.shown.top {
            return;
        }
        let row = plane.row_mut(y);
        for (word, mask) in masks.row(y).iter().enumerate().filter(|(_, it)| it.opaque != 0) {
            let (count, mut takers) = self.collect_offers(window, y, word, mask.opaque);
            while takers != 0 {
                let block = takers.trailing_zeros() as usize / LANES;
                let index = word * BLOCKS_PER_WORD + block;
                let nearest = self.nearest(simd, window, y, index, &self.offers[..count]);
                raise(&mut row[index], nearest, window.wall_depth as f32, base);
                takers &= !(0xffff << (block * LANES));
            }
        }
    }

    /// Lists the offers to the `walls` in one word of row `y`. Gives how many there are, and all
    /// their takers. On a rough wall no branch on an offer could be predicted, so there is none.
    #[inline(always)]
    fn collect_offers(&mut self, window: &Window, y: i32, word: usize, walls: u64) -> (usize, u64) {
        let Self { survey, offers } = self;
        let (mut count, mut all) = (0, 0);
        let mut offer = |y: i32, reach: u64| {
            offers[count] = FaceOffer { takers: reach & walls, y };
            count += usize::from(reach & walls != 0);
            all |= reach & walls;
        };
        for above in window.lit.top.max(y - window.wall_depth)..y {
            offer(above, survey.reach.row(above)[word].down);
        }
        offer(y, survey.reach.row(y)[word].along);
        for below in y + 1..window.lit.bottom.min(y + window.wall_depth + 1) {
            offer(below, survey.reach.row(below)[word].up);
        }
        (count, all)
    }

    /// For block `index` of row `y`, the squared distance to the nearest free samples that `offers`
    /// hold, and their light. Where there are none, it is the distance at which light ends.
    #[inline(always)]
    fn nearest<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        y: i32,
        index: usize,
        offers: &[FaceOffer],
    ) -> FaceLight<S> {
        let mut least = f32x16::splat(simd, (window.wall_depth + 1).pow(2) as f32);
        let mut brightest = [f32x16::splat(simd, 0.0); 3];
        for offer in offers {
            let Nearest { light, squared } = &self.survey.nearest.row(offer.y)[index];
            let squared = f32x16::load_array_ref(simd, squared) + (offer.y - y).pow(2) as f32;
            let taking = lanes_of(simd, offer.takers, index % BLOCKS_PER_WORD);
            let (nearer, tied) = (taking & squared.simd_lt(least), taking & squared.simd_eq(least));
            for (channel, old) in brightest.iter_mut().enumerate() {
                let new = light.load(simd, channel);
                *old = nearer.select(new, tied.select(new.max(*old), *old));
            }
            least = nearer.select(squared, least);
        }
        (least, brightest)
    }
}

/// Raises `block` to `light`, which is whole at a distance of 1 and ends `depth` samples further.
#[inline(always)]
fn raise<S: Simd>(block: &mut Block, (squared, light): FaceLight<S>, depth: f32, base: [f32; 3]) {
    let left = -((squared.sqrt() - 1.0) / depth) + 1.0;
    let (taking, fade) = (left.simd_gt(0.0), left * left);
    for (channel, light) in light.into_iter().enumerate() {
        let old = block.load(left.simd, channel);
        let faded = (light - base[channel]) * fade + base[channel];
        taking.select(old.max(faded), old).store_array(&mut block.0[channel]);
    }
}
