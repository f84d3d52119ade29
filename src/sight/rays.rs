//! A ring of Bresenham rays.
//!
//! Each ray advances one pixel a step along its longer axis, starting from the light's exact
//! position. Neighbouring rays cross empty space together, and part only near a solid; each
//! still stops on the pixel that stepping it alone would have found.

use std::ops::Range;

use crate::{
    geom::{Fixed, Pixel, Point, Rect},
    occluders::Masks,
};

/// A ray's position has this many bits below the pixel; 15 whole bits remain for the scene.
const FRACTION: u32 = 15;
/// The steps that a bundle of rays tries to take at once.
const LEAP: i32 = 8;
/// A bundle of no more rays than this steps them one by one when it cannot leap.
const SMALLEST_BUNDLE: usize = 12;

#[derive(Clone, Copy)]
struct Ray {
    /// The offset of one step, in 2⁻¹⁵ px. Its longer side is one pixel.
    step: Pixel,
    /// The steps to the edge of the reach.
    length: i32,
}

/// Casts rings of rays, keeping the last ring's directions for the next light like it.
#[derive(Default)]
pub struct Rays {
    /// Clockwise.
    ring: Vec<Ray>,
    /// The count and reach that `ring` was made for.
    made_for: Option<(u32, i32)>,
}

struct Cast<'a> {
    masks: &'a Masks,
    origin: Pixel,
    seal_diagonals: bool,
}

impl Rays {
    /// Aims `count` evenly spaced rays of `reach` px; if that is 0, one at each pixel of the rim.
    pub fn aim(&mut self, count: u32, reach: i32) {
        if self.made_for.replace((count, reach)) == Some((count, reach)) {
            return;
        }
        let radius = f64::from(reach);
        let ray = |toward: Point| {
            let step = toward * (1.0 / toward.x.abs().max(toward.y.abs()));
            let fixed = |value: f64| (value * f64::from(1 << FRACTION)).round() as i32;
            let length = (radius / step.length()).ceil() as i32;
            Ray { step: Pixel::new(fixed(step.x), fixed(step.y)), length }
        };
        self.ring.clear();
        if count > 0 {
            let angles = (0..count).map(|index| 360.0 * f64::from(index) / f64::from(count));
            self.ring.extend(angles.map(|angle| ray(Point::from_degrees(angle))));
            return;
        }
        let last = (radius * std::f64::consts::FRAC_1_SQRT_2) as i32;
        let rim = |row: i32| Point::new(f64::from(reach * reach - row * row).sqrt(), row.into());
        self.ring.extend((0..=last).map(|row| ray(rim(row))));
        self.ring.extend((1..=last).rev().map(rim).map(|at| ray(Point::new(at.y, at.x))));
        for index in 0..3 * self.ring.len() {
            let Ray { step, length } = self.ring[index];
            self.ring.push(Ray { step: Pixel::new(-step.y, step.x), length });
        }
    }

    /// Replaces `hits` with where each ray from `origin` stopped, clockwise: inside the pixel that
    /// it hit, or at the end of its reach. With `seal_diagonals`, a ray also stops rather than
    /// pass between two solids that meet at a corner.
    pub fn cast(&self, masks: &Masks, origin: Fixed, seal_diagonals: bool, hits: &mut Vec<Fixed>) {
        hits.resize(self.ring.len(), origin);
        let widen = |value: i64| (value << (FRACTION - 8)) as i32;
        let origin = Pixel::new(widen(origin.x), widen(origin.y));
        let cast = Cast { masks, origin, seal_diagonals };
        // Rays that leave by the same side of a square lie between the first and last of them.
        let side = |ray: &Ray| (ray.step.x / (1 << FRACTION), ray.step.y / (1 << FRACTION));
        let mut done = 0;
        for rays in self.ring.chunk_by(|a, b| side(a) == side(b)) {
            cast.bundle(rays, &mut hits[done..][..rays.len()], 0);
            done += rays.len();
        }
    }
}

impl Cast<'_> {
    /// Casts neighbouring rays, whose first `clear` steps are known to hit nothing.
    fn bundle(&self, mut rays: &[Ray], mut hits: &mut [Fixed], mut clear: i32) {
        loop {
            let (first, last) = (rays[0], rays[rays.len() - 1]);
            let front = |steps| Rect::spanning(self.pixel(first, steps), self.pixel(last, steps));
            let is_clear = |from, to| self.masks.is_clear(front(from).union(front(to)));
            while clear < first.length.max(last.length) && is_clear(clear, clear + LEAP) {
                clear += LEAP;
            }
            if rays.len() > SMALLEST_BUNDLE {
                let half = rays.len() / 2;
                self.bundle(&rays[..half], &mut hits[..half], clear);
                (rays, hits) = (&rays[half..], &mut hits[half..]);
                continue;
            }
            let until = clear + LEAP;
            if is_clear(clear, clear + LEAP / 2) {
                clear += LEAP / 2;
            }
            // The rays that get past what is in the way go on together.
            let mut going = 0..0;
            for (index, &ray) in rays.iter().enumerate() {
                match self.step(ray, clear..until) {
                    Some(hit) => hits[index] = hit,
                    None if going.end == index => going.end += 1,
                    None => {
                        let earlier = std::mem::replace(&mut going, index..index + 1);
                        if !earlier.is_empty() {
                            self.bundle(&rays[earlier.clone()], &mut hits[earlier], until);
                        }
                    }
                }
            }
            if going.is_empty() {
                return;
            }
            (rays, hits, clear) = (&rays[going.clone()], &mut hits[going], until);
        }
    }

    /// Takes `ray` from one count of steps to another, and says where it stopped if it did.
    #[inline]
    fn step(&self, ray: Ray, steps: Range<i32>) -> Option<Fixed> {
        let blocks = |x, y| self.masks.blocks_light(Pixel::new(x, y));
        let mut from = self.pixel(ray, steps.start);
        for taken in steps.start..steps.end.min(ray.length) {
            let to = self.pixel(ray, taken + 1);
            if blocks(to.x, to.y) {
                return Some(self.position(ray, taken + 1));
            }
            // Unless the step is diagonal, one of these two is `to` and the other `from`.
            if self.seal_diagonals && blocks(to.x, from.y) && blocks(from.x, to.y) {
                return Some(Fixed::corner_of(Pixel::new(from.x.max(to.x), from.y.max(to.y))));
            }
            from = to;
        }
        (steps.end >= ray.length).then(|| self.position(ray, ray.length))
    }

    #[inline]
    fn advance(&self, ray: Ray, steps: i32) -> Pixel {
        self.origin + Pixel::new(ray.step.x * steps, ray.step.y * steps)
    }

    #[inline]
    fn pixel(&self, ray: Ray, steps: i32) -> Pixel {
        let at = self.advance(ray, steps);
        Pixel::new(at.x >> FRACTION, at.y >> FRACTION)
    }

    fn position(&self, ray: Ray, steps: i32) -> Fixed {
        let at = self.advance(ray, steps);
        Fixed::new((at.x >> (FRACTION - 8)).into(), (at.y >> (FRACTION - 8)).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Grid, Material, Scene};

    #[test]
    fn bundles_stop_where_single_rays_do() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut scene = Scene::new(200, 200).unwrap();
        for _ in 0..60 {
            let at = Pixel::new(random.i32(0..200), random.i32(0..95));
            let area = Rect::spanning(at, at + Pixel::new(random.i32(0..4), random.i32(0..4)));
            scene.paint(Grid::Pixels, area, Some(Material::Wall));
        }
        let (masks, mut rays, mut hits) = (Masks::new(&scene), Rays::default(), Vec::new());
        for count in [0, 3, 360, 5000] {
            let origin = Fixed::new(random.i64(256..50_000), random.i64(26_000..50_000));
            rays.aim(count, 120);
            rays.cast(&masks, origin, true, &mut hits);
            let origin = Pixel::new((origin.x << 7) as i32, (origin.y << 7) as i32);
            let alone = Cast { masks: &masks, origin, seal_diagonals: true };
            let expected: Vec<_> =
                rays.ring.iter().map(|&ray| alone.step(ray, 0..ray.length).unwrap()).collect();
            assert_eq!(hits, expected, "{count} rays");
        }
    }
}
