//! How much of a disc lies beyond a line.

use fearless_simd::prelude::*;

/// The share of a disc's area beyond a line that is `distance` radii from its centre, which is not
/// negative: 1/2 - (u √(1 - u²) + asin u) / π, fitted to within 3e-6.
#[inline(always)]
pub fn cap<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, distance: V) -> V {
    let u = distance.min(1.0);
    let fit = ((u * 0.003_649_245 - 0.016_603_877) * u + 0.113_303_21) * u + 0.5;
    let rest = V::splat(simd, 1.0) - u;
    rest * rest.sqrt() * fit
}

/// The share of a disc's area on this side of a line `distance` radii beyond its centre.
#[inline(always)]
pub fn disc_share<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, distance: V) -> V {
    let cap = cap(simd, distance.abs());
    distance.simd_lt(0.0).select(cap, V::splat(simd, 1.0) - cap)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch, f32x16};

    use super::*;

    #[test]
    fn the_fit_follows_the_area_of_a_circular_segment() {
        for u in (-100..=100).map(|step| f64::from(step) / 100.0) {
            let area = 0.5 + (u * (1.0 - u * u).sqrt() + libm::asin(u)) / std::f64::consts::PI;
            let fit =
                dispatch!(Level::new(), simd => disc_share(simd, f32x16::splat(simd, u as f32))[0]);
            assert!((f64::from(fit) - area).abs() < 3e-6, "at {u}");
        }
    }
}
