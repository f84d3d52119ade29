//! Repeatable noise, the same on every machine and in every release.

/// A value in 0..1 that depends on both inputs and looks unrelated to either.
pub fn white(seed: u64, index: u64) -> f32 {
    // The SplitMix64 finaliser.
    let mut bits = (seed ^ index.wrapping_mul(0x9e37_79b9_7f4a_7c15)).wrapping_add(seed << 29);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) >> 40) as f32 / (1 << 24) as f32
}

/// A value in 0..1 that eases to a new random level every `period` steps.
pub fn smooth(seed: u64, step: u64, period: u64) -> f32 {
    let (from, to) = (white(seed, step / period), white(seed, step / period + 1));
    let t = (step % period) as f32 / period as f32;
    from + (to - from) * t * t * (3.0 - 2.0 * t)
}
