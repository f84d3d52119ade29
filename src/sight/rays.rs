//! A ring of Bresenham rays.
//!
//! Each ray advances one pixel a step along its longer axis, starting from the light's exact
//! position. So the rays that leave by one side of a square reach each row, or each column,
//! together and in order. They are stepped as bundles, and only those next to a solid are looked
//! at; each still stops on the pixel that stepping it alone would have found.

use std::ops::Range;

use super::band_height;
use crate::{
    bits::{self, bit_of, word_of},
    geom::{Fixed, Pixel, Point},
    occluders::Masks,
};

/// A ray's position has this many bits below the pixel; 15 whole bits remain for the scene.
const FRACTION: u32 = 15;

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
    /// The stretches of `ring` whose rays take the same step along their longer axis.
    sides: Vec<Range<usize>>,
    /// Bundles that are yet to be followed, each with the steps that it has taken.
    waiting: Vec<(Range<usize>, i32)>,
}

impl Ray {
    /// Whether the ray's longer axis is x, and which way it goes along that.
    fn major(self) -> (bool, i32) {
        let is_sideways = self.step.x.abs() == 1 << FRACTION;
        (is_sideways, if is_sideways { self.step.x } else { self.step.y }.signum())
    }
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
        } else {
            let last = (radius * std::f64::consts::FRAC_1_SQRT_2) as i32;
            let rim =
                |row: i32| Point::new(f64::from(reach * reach - row * row).sqrt(), row.into());
            self.ring.extend((0..=last).map(|row| ray(rim(row))));
            self.ring.extend((1..=last).rev().map(rim).map(|at| ray(Point::new(at.y, at.x))));
            for index in 0..3 * self.ring.len() {
                let Ray { step, length } = self.ring[index];
                self.ring.push(Ray { step: Pixel::new(-step.y, step.x), length });
            }
        }
        self.sides.clear();
        for side in self.ring.chunk_by(|a, b| a.major() == b.major()) {
            let first = self.sides.last().map_or(0, |it| it.end);
            self.sides.push(first..first + side.len());
        }
    }

    /// Replaces `hits` with where each ray from `origin` stopped, clockwise: inside the pixel that
    /// it hit, or at the end of its reach. With `seal_diagonals`, a ray also stops rather than
    /// pass between two solids that meet at a corner.
    pub fn cast(
        &mut self,
        masks: &Masks,
        origin: Fixed,
        seal_diagonals: bool,
        hits: &mut Vec<Fixed>,
    ) {
        hits.resize(self.ring.len(), origin);
        let widen = |value: i64| (value << (FRACTION - 8)) as i32;
        let origin = Pixel::new(widen(origin.x), widen(origin.y));
        for side in &self.sides {
            let (rays, hits) = (&self.ring[side.clone()], &mut hits[side.clone()]);
            let (is_sideways, forward) = rays[0].major();
            let waiting = &mut self.waiting;
            if is_sideways {
                Side::<true> { masks, origin, seal_diagonals, forward, rays, hits, waiting }.cast();
            } else {
                Side::<false> { masks, origin, seal_diagonals, forward, rays, hits, waiting }
                    .cast();
            }
        }
    }
}

/// The rays that cross the same lines: rows, or columns if `SIDEWAYS`. A ray's place is where it
/// is along such a line.
struct Side<'a, const SIDEWAYS: bool> {
    masks: &'a Masks,
    origin: Pixel,
    seal_diagonals: bool,
    /// 1 or -1: the way from one line to the next.
    forward: i32,
    rays: &'a [Ray],
    hits: &'a mut [Fixed],
    waiting: &'a mut Vec<(Range<usize>, i32)>,
}

impl<const SIDEWAYS: bool> Side<'_, SIDEWAYS> {
    fn cast(mut self) {
        self.waiting.push((0..self.rays.len(), 0));
        while let Some((ranks, taken)) = self.waiting.pop() {
            self.follow(ranks, taken);
        }
    }

    /// In the ring's order places rise or fall. A rank counts the rays so that they rise.
    #[inline(always)]
    fn index(&self, rank: usize) -> usize {
        if SIDEWAYS == (self.forward > 0) { rank } else { self.rays.len() - 1 - rank }
    }

    #[inline(always)]
    fn ray(&self, rank: usize) -> Ray {
        self.rays[self.index(rank)]
    }

    #[inline(always)]
    fn line(&self, steps: i32) -> i32 {
        ((if SIDEWAYS { self.origin.x } else { self.origin.y }) >> FRACTION) + self.forward * steps
    }

    #[inline(always)]
    fn place(&self, rank: usize, steps: i32) -> i32 {
        let at = advance(self.origin, self.ray(rank), steps);
        (if SIDEWAYS { at.y } else { at.x }) >> FRACTION
    }

    #[inline(always)]
    fn word(&self, line: i32, word: i32) -> u64 {
        self.masks.lines::<SIDEWAYS>(word, word_of(line)).0[bit_of(line)]
    }

    fn blocks(&self, line: i32, place: i32) -> bool {
        self.word(line, word_of(place)) >> bit_of(place) & 1 == 1
    }

    #[inline(always)]
    fn stop(&mut self, rank: usize, steps: i32) {
        let at = advance(self.origin, self.ray(rank), steps);
        self.hits[self.index(rank)] =
            Fixed::new((at.x >> (FRACTION - 8)).into(), (at.y >> (FRACTION - 8)).into());
    }

    /// Takes a bundle through the next band: the lines that are alike wherever it can be in them.
    fn follow(&mut self, mut ranks: Range<usize>, taken: i32) {
        // The shortest rays of a bundle are at its ends.
        while !ranks.is_empty() && self.ray(ranks.start).length <= taken {
            self.stop(ranks.start, self.ray(ranks.start).length);
            ranks.start += 1;
        }
        while !ranks.is_empty() && self.ray(ranks.end - 1).length <= taken {
            self.stop(ranks.end - 1, self.ray(ranks.end - 1).length);
            ranks.end -= 1;
        }
        if ranks.is_empty() {
            return;
        }
        let (line, [first, last]) = (self.line(taken + 1), [ranks.start, ranks.end - 1]);
        let hull = |steps: i32| {
            self.place(first, taken).min(self.place(first, steps))
                ..self.place(last, taken).max(self.place(last, steps)) + 1
        };
        let (masks, furthest) = (self.masks, hull(taken + band_height(line, self.forward, 1)));
        let changes = bits::words(furthest)
            .fold(1, |all, (word, _)| all | masks.lines::<SIDEWAYS>(word, word_of(line)).1);
        let exit = taken + band_height(line, self.forward, changes);
        let open = |word| !masks.lines::<SIDEWAYS>(word, word_of(line)).0[bit_of(line)];
        bits::for_each_run(hull(exit), open, |gap| self.enter(&mut ranks, gap, [taken, exit]));
        ranks.for_each(|rank| self.stop(rank, taken + 1));
    }

    /// Takes from `ranks` the rays that come to a band at or before `gap`. Those that get through
    /// are left waiting.
    #[inline(always)]
    fn enter(&mut self, ranks: &mut Range<usize>, gap: Range<i32>, [taken, exit]: [i32; 2]) {
        while ranks.start < ranks.end && self.place(ranks.start, taken + 1) < gap.start {
            self.stop(ranks.start, taken + 1);
            ranks.start += 1;
        }
        while ranks.start < ranks.end && self.place(ranks.start, taken + 1) < gap.end {
            let stays_inside = |rank| {
                gap.contains(&self.place(rank, taken)) & gap.contains(&self.place(rank, exit))
            };
            let (first, mut past) = (ranks.start, ranks.end);
            ranks.start += 1;
            if !stays_inside(first) {
                self.step(first, &gap, [taken, exit]);
                continue;
            }
            ranks.start = if stays_inside(past - 1) { past } else { ranks.start };
            while ranks.start < past {
                let middle = (ranks.start + past) / 2;
                (ranks.start, past) = std::hint::select_unpredictable(
                    stays_inside(middle),
                    (middle + 1, past),
                    (ranks.start, middle),
                );
            }
            self.waiting.push((first..past, exit));
        }
    }

    /// Takes through a band one ray that enters by `gap`, and touches a side of that.
    #[inline(always)]
    fn step(&mut self, rank: usize, gap: &Range<i32>, [taken, exit]: [i32; 2]) {
        let (ray, [from, to]) = (self.ray(rank), [taken, taken + 1].map(|it| self.place(rank, it)));
        let lines = [self.line(taken), self.line(taken + 1)];
        if !gap.contains(&from) && self.seal_diagonals && self.blocks(lines[0], to) {
            let (line, place) = (lines[0].max(lines[1]), from.max(to));
            let joint = if SIDEWAYS { Pixel::new(line, place) } else { Pixel::new(place, line) };
            self.hits[self.index(rank)] = Fixed::corner_of(joint);
        } else if gap.contains(&self.place(rank, exit)) {
            self.waiting.push((rank..rank + 1, exit));
        } else {
            let (start, step) =
                if SIDEWAYS { (self.origin.y, ray.step.y) } else { (self.origin.x, ray.step.x) };
            let last_inside =
                if step > 0 { (gap.end << FRACTION) - 1 } else { gap.start << FRACTION };
            self.stop(rank, ((last_inside - start) / step + 1).min(ray.length));
        }
    }
}

#[inline(always)]
fn advance(origin: Pixel, ray: Ray, steps: i32) -> Pixel {
    origin + Pixel::new(ray.step.x * steps, ray.step.y * steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        geom::Rect,
        world::{Grid, Material, World},
    };

    fn step_alone(masks: &Masks, origin: Fixed, ray: Ray, seal_diagonals: bool) -> Fixed {
        let origin = Pixel::new((origin.x << 7) as i32, (origin.y << 7) as i32);
        let at = |steps| {
            let Pixel { x, y } = advance(origin, ray, steps);
            Fixed::new((x >> 7).into(), (y >> 7).into())
        };
        let blocks = |x, y| masks.blocks_light(Pixel::new(x, y));
        let hit = (1..=ray.length).find_map(|steps| {
            let (from, to) = (at(steps - 1).pixel(), at(steps).pixel());
            let joint = Fixed::corner_of(Pixel::new(from.x.max(to.x), from.y.max(to.y)));
            let is_sealed = seal_diagonals && blocks(to.x, from.y) && blocks(from.x, to.y);
            blocks(to.x, to.y).then(|| at(steps)).or(is_sealed.then_some(joint))
        });
        hit.unwrap_or(at(ray.length))
    }

    #[test]
    fn bundles_stop_where_single_rays_do() {
        let (mut random, mut rays, mut hits) =
            (fastrand::Rng::with_seed(1), Rays::default(), Vec::new());
        for round in 0..400 {
            let (mut scene, largest) = (World::new(200, 200).unwrap(), random.i32(1..24));
            for _ in 0..random.usize(..2000) / largest.pow(2).min(30) as usize {
                let at = Pixel::new(random.i32(0..200), random.i32(0..200));
                let size = Pixel::new(random.i32(0..largest), random.i32(0..largest));
                scene.paint(Grid::Pixels, Rect::spanning(at, at + size), Some(Material::Wall));
            }
            let origin = Fixed::new(random.i64(1..51_200), random.i64(1..51_200));
            let (masks, seal) = (Masks::new(&scene), random.bool());
            if !masks.blocks_light(origin.pixel()) {
                rays.aim([0, 0, 3, 8, 360, 2000][round % 6], random.i32(3..150));
                rays.cast(&masks, origin, seal, &mut hits);
                let alone = rays.ring.iter().map(|&ray| step_alone(&masks, origin, ray, seal));
                assert!(alone.eq(hits.iter().copied()), "round {round}");
            }
        }
    }
}
