//! What one corner does to the pixels behind it.

use fearless_simd::{f32x16, f64x8, prelude::*};

use crate::{
    geom::{Pixel, Point},
    occluders::Corner,
    sight::{Wedge, cap, lanes},
};

/// Parts of a square pixel. A wedge's cross product is a multiple of 2⁻⁹, and exact; one part more
/// or less gives a zero the sign that it would have further east.
const PARTS: f64 = (1 << 24) as f64;

/// Adds to the hard shadow, or takes from it, the cap of the disc beyond the line through a corner.
#[derive(Clone, Copy)]
pub struct Correction {
    corner: Pixel,
    /// The cross product at the centre of the pixel `corner`, in [`PARTS`]. It is positive on the
    /// dark side of the hard shadow's edge.
    cross: i64,
    /// What the cross product gains with each pixel to the east, and to the south.
    gain: [i64; 2],
    /// The radius in pixels, times [`PARTS`].
    disc: f32,
}

impl Correction {
    /// `ray` leads from the disc's centre to the corner; the wedge goes on up or down by `step`.
    pub fn new(corner: Corner, step: i32, ray: Point, disc: f64) -> Self {
        let normal = Point::new(ray.y, -ray.x) * f64::from(step * corner.inward.x) * PARTS;
        let gain = [normal.x as i64, normal.y as i64];
        Self {
            corner: corner.at,
            cross: (gain[0] + gain[1]) / 2 + if normal.x.is_sign_negative() { -1 } else { 1 },
            gain,
            disc: (disc * PARTS) as f32,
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
        let (Pixel { x, y }, [east, south]) = (first - self.corner, self.gain);
        let cross = (self.cross + east * i64::from(x) + south * i64::from(y)) as f64;
        let gains = f64x8::from_fn(simd, |lane| lane as f64) * east as f64;
        let cross = (gains + cross).narrow(gains + 8.0 * east as f64 + cross);
        let (dx, dy) = (lanes(simd) + 0.5 + x as f32, y as f32 + 0.5);
        old + cap(simd, cross.abs() / ((dx * dx + dy * dy).sqrt() * self.disc)).copysign(cross)
    }

    #[inline(always)]
    fn share<S: Simd>([sum]: [f32x16<S>; 1], hard: f32x16<S>) -> f32x16<S> {
        sum + hard
    }
}
