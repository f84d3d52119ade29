//! Rain and lightning.

use serde::{Deserialize, Serialize};

use super::Clock;
use crate::noise;

/// Ticks in which lightning strikes once at most. It does so in their first half, so two strikes
/// are never less than a second apart.
const STRIKE_SLOT: u64 = 120;
/// Ticks that a flash takes to die away.
const FLASH_TICKS: u64 = 36;
/// Hours over which rain sets in or clears.
const EASING: f32 = 0.3;

/// Rain, and the lightning in it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Weather {
    /// How hard it rains, from 0 to 1.
    pub rain: f32,
    /// Pixels that a drop drifts east for each that it falls.
    pub wind: f32,
    /// Strikes a minute, on average, while it rains.
    pub lightning: f32,
    /// The hours of the sky's clock from and until which it rains each day. Without them, or
    /// without a sky, it always does.
    pub hours: Option<(f32, f32)>,
    /// Picks the drops and the strikes.
    pub seed: u32,
}

impl Default for Weather {
    fn default() -> Self {
        Self { rain: 0.6, wind: 0.25, lightning: 0.0, hours: None, seed: 0 }
    }
}

impl Weather {
    pub(super) fn rain_at(&self, clock: Option<Clock>) -> f32 {
        let Some(((from, until), Clock { hour, .. })) = self.hours.zip(clock) else {
            return self.rain;
        };
        let since = |start: f32, hour: f32| hour - start + if hour < start { 24.0 } else { 0.0 };
        let (gone, length) = (since(from, hour), since(from, until));
        self.rain
            * if length >= 24.0 { 1.0 } else { (gone.min(length - gone) / EASING).clamp(0.0, 1.0) }
    }

    /// The tick of the strike whose flash lasts through `tick`, and how much of it is left.
    pub(super) fn strike_at(&self, tick: u64) -> Option<(u64, f32)> {
        let draw = |what: u64| noise::white(u64::from(self.seed) << 2 | what, tick / STRIKE_SLOT);
        let start =
            (tick - tick % STRIKE_SLOT).checked_add((draw(1) * (STRIKE_SLOT / 2) as f32) as u64)?;
        let left = 1.0 - tick.checked_sub(start)? as f32 / FLASH_TICKS as f32;
        let strikes = draw(2) < self.lightning * STRIKE_SLOT as f32 / 3600.0;
        (strikes && left > 0.0).then(|| (start, left * left * left * (0.6 + 0.4 * draw(3))))
    }
}
