//! Time, which is counted in ticks.

/// Ticks in a second.
pub const TICKS_PER_SECOND: u64 = 60;

/// The time at `tick`, in seconds.
pub fn seconds(tick: u64) -> f64 {
    tick as f64 / TICKS_PER_SECOND as f64
}
