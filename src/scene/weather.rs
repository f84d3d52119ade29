//! Rain and lightning, and all that the time does to a scene's light.

use serde::Deserialize;

use super::{Clock, Scene};
use crate::{color::Color, noise};

/// Ticks in which lightning strikes once at most. It does so in their first half, so two strikes
/// are never less than a second apart.
const STRIKE_SLOT: u64 = 120;
/// Ticks that a flash takes to die away.
const FLASH_TICKS: u64 = 36;
/// The linear light of a flash at its height.
const FLASH: [f32; 3] = [0.62, 0.7, 0.95];
/// The share of the sky's light that the heaviest rain takes.
const OVERCAST: f32 = 0.45;
/// Hours over which rain sets in or clears.
const EASING: f32 = 0.3;

/// Rain, and the lightning in it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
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

/// What the time does to a scene's light at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// The sky's clock, if there is a sky.
    pub clock: Option<Clock>,
    /// The linear light that reaches everywhere: the scene's ambient, the sky and any lightning.
    pub ambient: [f32; 3],
    /// How brightly the lights burn that do so only at night. Without a sky it is always night.
    pub night: f32,
    /// How hard it is raining, from 0 to 1.
    pub rain: f32,
    /// How bright the lightning is, from 0 to 1.
    pub flash: f32,
}

impl Default for Weather {
    fn default() -> Self {
        Self { rain: 0.6, wind: 0.25, lightning: 0.0, hours: None, seed: 0 }
    }
}

impl Weather {
    fn rain_at(&self, clock: Option<Clock>) -> f32 {
        let Some(((from, until), Clock { hour, .. })) = self.hours.zip(clock) else {
            return self.rain;
        };
        let since = |start: f32, hour: f32| hour - start + if hour < start { 24.0 } else { 0.0 };
        let (gone, length) = (since(from, hour), since(from, until));
        self.rain
            * if length >= 24.0 { 1.0 } else { (gone.min(length - gone) / EASING).clamp(0.0, 1.0) }
    }

    /// The tick of the strike whose flash lasts through `tick`, and how much of it is left.
    fn strike_at(&self, tick: u64) -> Option<(u64, f32)> {
        let draw = |what: u64| noise::white(u64::from(self.seed) << 2 | what, tick / STRIKE_SLOT);
        let start =
            (tick - tick % STRIKE_SLOT).checked_add((draw(1) * (STRIKE_SLOT / 2) as f32) as u64)?;
        let left = 1.0 - tick.checked_sub(start)? as f32 / FLASH_TICKS as f32;
        let strikes = draw(2) < self.lightning * STRIKE_SLOT as f32 / 3600.0;
        (strikes && left > 0.0).then(|| (start, left * left * left * (0.6 + 0.4 * draw(3))))
    }
}

impl Scene {
    /// The time of day, the weather and the light that they give at `tick`.
    pub fn conditions(&self, tick: u64) -> Conditions {
        let clock_at = |tick| self.sky.as_ref().map(|sky| sky.at(tick));
        let (clock, mut ambient) = (clock_at(tick), self.ambient.linear());
        let rain = self.weather.map_or(0.0, |weather| weather.rain_at(clock));
        let flash = self.weather.and_then(|weather| {
            let (start, left) = weather.strike_at(tick)?;
            (weather.rain_at(clock_at(start)) > 0.0).then_some(left)
        });
        // In whole levels of sRGB, the sky holds still for several ticks, and frames are reused.
        let sky = clock.map_or([0.0; 3], |it| {
            Color::nearest(it.light.map(|it| it * (1.0 - OVERCAST * rain))).linear()
        });
        let flash = flash.unwrap_or(0.0);
        for (channel, ambient) in ambient.iter_mut().enumerate() {
            *ambient += sky[channel] + FLASH[channel] * flash;
        }
        Conditions { clock, ambient, night: clock.map_or(1.0, |it| it.night), rain, flash }
    }
}
