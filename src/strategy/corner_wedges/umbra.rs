//! A coarse map of what thick walls hide from the whole disc, so that the corners there are passed
//! over without looking back from each. It errs only toward "not hidden", and so changes no pixel.
//!
//! The plane is quartered by the diagonals through the light, and each quarter is cut into 64
//! sectors. A line from the disc to a point of some slope crosses any row on its way within
//! √2 radii of where the line from the centre does. So a solid run, less that much at each end,
//! hides its sectors from there on.

use std::f64::consts::SQRT_2;

use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Point, Rect, overlap},
    occluders::Masks,
};

/// Pixels between the rows, or columns, that are looked at.
const STEP: i32 = 8;
/// Sectors for each unit of slope.
const SECTORS: f64 = WORD as f64 / 2.0;
/// Pixels. Covers all rounding.
const MARGIN: f64 = 1.0 / 64.0;

#[derive(Default)]
pub struct Umbra {
    /// For up, down, left and right, and for each [`STEP`] from the centre, a bit for each sector
    /// that is hidden from there on.
    quarters: [Vec<u64>; 4],
}

impl Umbra {
    /// Hides nothing.
    pub fn clear(&mut self) {
        self.quarters.iter_mut().for_each(Vec::clear);
    }

    /// Finds what the solids of `area` hide from the disc of radius `disc` around `centre`.
    pub fn find(&mut self, masks: &Masks, area: Rect, centre: Point, disc: f64) {
        let [up, down, left, right] = &mut self.quarters;
        let turned = (Rect::new(area.rows(), area.columns()), Point::new(centre.y, centre.x));
        for (sign, upright, sideways) in [(-1, up, left), (1, down, right)] {
            find_quarter::<false>(masks, (area, centre), disc, sign, upright);
            find_quarter::<true>(masks, turned, disc, sign, sideways);
        }
    }

    /// Whether the point at `ray` from the centre is sure to see none of the disc.
    #[inline]
    pub fn hides(&self, ray: Point) -> bool {
        let is_sideways = ray.x.abs() > ray.y.abs();
        let (across, depth) = if is_sideways { (ray.y, ray.x) } else { (ray.x, ray.y) };
        let quarter = &self.quarters[2 * usize::from(is_sideways) + usize::from(depth > 0.0)];
        let hidden = quarter.get((depth.abs() as i32 / STEP) as usize).or(quarter.last());
        let sector = ((across / depth.abs() + 1.0) * SECTORS) as i32;
        hidden.is_some_and(|hidden| hidden >> sector.min(WORD - 1) & 1 == 1)
    }
}

/// Fills `out` for the quarter that leads up (`sign` is -1) or down. If `SIDEWAYS`, x and y have
/// changed places.
fn find_quarter<const SIDEWAYS: bool>(
    masks: &Masks,
    (area, centre): (Rect, Point),
    disc: f64,
    sign: i32,
    out: &mut Vec<u64>,
) {
    let (margin, mut hidden) = (SQRT_2 * disc + MARGIN, 0u64);
    out.clear();
    out.push(hidden);
    // The middle of each row is a little nearer than the step that it stands for.
    let rows = (1..).map(|step| centre.pixel().y + sign * (step * STEP - 1));
    for y in rows.take_while(|y| area.rows().contains(y)) {
        let depth = (f64::from(y) + 0.5 - centre.y).abs();
        let column = |sector: u32| centre.x + (f64::from(sector) / SECTORS - 1.0) * depth;
        let west = column(hidden.trailing_ones()) - margin;
        let east = column(WORD as u32 - hidden.leading_ones()) + margin;
        let columns = overlap(west as i32 - 1..east as i32 + 2, area.columns());
        let solids = |word| masks.lines::<SIDEWAYS>(word, word_of(y)).0[bit_of(y)];
        if depth > disc {
            bits::for_each_run(columns, solids, |run| {
                let sector = |x: f64| ((x - centre.x) / depth + 1.0) * SECTORS;
                let first = sector(f64::from(run.start) + margin);
                let end = sector(f64::from(run.end) - margin);
                hidden |= bits::covered(0, (first + 1.0) as i32..end as i32);
            });
        }
        out.push(hidden);
        if hidden == u64::MAX {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        generate,
        sight::{Source, sees, settle},
        world::World,
    };

    #[test]
    fn what_it_hides_sees_no_point_of_the_disc() {
        let (mut random, mut umbra, mut hidden) =
            (fastrand::Rng::with_seed(1), Umbra::default(), 0);
        for seed in 0..40 {
            let mut scene = World::new(300, 300).unwrap();
            generate::blobs(&mut scene, 30, seed);
            let masks = Masks::new(&scene);
            let at = Point::new(random.f64(), random.f64()) * 300.0;
            let Some(centre) = settle(&masks, at) else { continue };
            let source_radius = 12.0 * random.f32();
            let disc = Source { centre, source_radius, ..Source::default() }.disc(&masks);
            umbra.find(&masks, scene.bounds(), centre.point(), disc);
            let places = scene.bounds().pixels().step_by(37).map(|it| it.corner());
            for place in places.filter(|&it| umbra.hides(it - centre.point())) {
                hidden += 1;
                for degrees in (0..360).step_by(15) {
                    let rim = centre.point() + Point::from_degrees(degrees.into()) * disc;
                    assert!(!sees(&masks, place.snap(), rim.snap()), "seed {seed}, {place:?}");
                }
            }
        }
        assert!(hidden > 5_000, "only {hidden} were hidden");
    }
}
