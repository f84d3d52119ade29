//! All that the time and the weather do to a world's light.

use super::{Clock, World};
use crate::color::Color;

/// The linear light of a flash at its height.
const FLASH: [f32; 3] = [0.62, 0.7, 0.95];
/// The share of the sky's light that the heaviest rain takes.
const OVERCAST: f32 = 0.45;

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

impl World {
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
