//! What one corner does to the pixels behind it.

use fearless_simd::{f32x16, f64x8, prelude::*};

use crate::{
    geom::{Pixel, Point},
    occluders::Corner,
    sight::{Wedge, cap, lanes},
};

/// Square pixels. A wedge's cross product is a multiple of 2⁻⁹, and exact; this much less than
/// that gives a zero the sign that it would have further east.
const TIE: f64 = 1.0 / (1 << 24) as f64;

/// Adds to the hard shadow, or takes from it, the cap of the disc beyond the line through a corner.
#[derive(Clone, Copy)]
pub struct Correction {
    /// Less half a pixel each way, so that a pixel's index gives the offset of its centre.
    corner: Point,
    /// Its dot product with an offset from the corner, plus `tie`, is positive on the dark side of
    /// the hard shadow's edge.
    normal: Point,
    tie: f64,
    disc: f32,
}

impl Correction {
    /// `ray` leads from the disc's centre to the corner; the wedge goes on up or down by `step`.
    pub fn new(corner: Corner, step: i32, ray: Point, disc: f64) -> Self {
        let normal = Point::new(ray.y, -ray.x) * f64::from(step * corner.inward.x);
        Self {
            corner: corner.at.corner() - Point::new(0.5, 0.5),
            normal,
            tie: TIE.copysign(normal.x),
            disc: disc as f32,
        }
    }
}

impl Wedge<1> for Correction {
    const BLANK: f32 = 0.0;

    #[inline(always)]
    fn plane(&self) -> usize {
        0
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, first: Pixel, old: f32x16<S>) -> f32x16<S> {
        // In `f64`, where it is exact: its sign must agree with the hard shadow.
        let offset = first.corner() - self.corner;
        let low = f64x8::from_fn(simd, |lane| lane as f64) * self.normal.x
            + (self.normal.dot(offset) + self.tie);
        let (cross, dx, dy) =
            (low.narrow(low + 8.0 * self.normal.x), lanes(simd) + offset.x as f32, offset.y as f32);
        old + cap(simd, cross.abs() / ((dx * dx + dy * dy).sqrt() * self.disc)).copysign(cross)
    }

    #[inline(always)]
    fn share<S: Simd>([sum]: [f32x16<S>; 1], hard: f32x16<S>) -> f32x16<S> {
        sum + hard
    }
}
