//! The clock: day and night, and the seasons.

use serde::{Deserialize, Serialize};

use super::time::seconds;
use crate::color::Color;

/// The hours of the ramp at which the sun rises and sets.
const SUN: [f32; 2] = [6.0, 18.0];
/// Hours of the ramp over which a night light is lit or put out.
const KINDLING: f32 = 0.4;

/// A clock, and the light that it sheds everywhere.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sky {
    /// The time of day at tick 0.
    pub hour: f32,
    /// Seconds in a day; 0 stops the clock.
    pub day: f32,
    /// The sky's colour at rising hours of a day in which the sun is up from 6 to 18. It is
    /// stretched to the season's daylight.
    pub ramp: Vec<(f32, Color)>,
    /// The seasons, from the one at tick 0. Each turns gradually into the next.
    pub seasons: Vec<Season>,
}

/// A time of year.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Season {
    /// A label for people.
    pub name: String,
    /// The days until the next.
    pub days: f32,
    /// The hours from sunrise to sunset, around noon.
    pub daylight: f32,
    /// Multiplies the sky's colour.
    pub tint: Color,
}

/// What a [`Sky`] says at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// The day, from 0.
    pub day: u64,
    /// The time of day, from 0 to 24.
    pub hour: f32,
    /// The season's place in [`Sky::seasons`], if there are any.
    pub season: Option<usize>,
    /// The sky's light, linear.
    pub light: [f32; 3],
    /// 1 from sunset to sunrise, and 0 by day.
    pub night: f32,
}

impl Default for Sky {
    fn default() -> Self {
        let (night, day) = (Color([44, 54, 96]), Color([250, 246, 236]));
        let ramp = vec![
            (4.5, night),
            (6.0, Color([176, 132, 140])),
            (7.0, Color([244, 208, 176])),
            (9.0, day),
            (15.5, day),
            (17.0, Color([248, 196, 144])),
            (18.0, Color([176, 116, 124])),
            (19.5, night),
        ];
        Self { hour: 12.0, day: 120.0, ramp, seasons: Vec::new() }
    }
}

impl Default for Season {
    fn default() -> Self {
        Self { name: String::new(), days: 1.0, daylight: 12.0, tint: Color::WHITE }
    }
}

impl Season {
    /// The four of a temperate year, a day each.
    pub fn usual() -> Vec<Self> {
        let season = |(name, daylight, tint): (&str, f32, [u8; 3])| Self {
            name: name.into(),
            daylight,
            tint: Color(tint),
            ..Self::default()
        };
        [
            ("Spring", 12.0, [246, 255, 244]),
            ("Summer", 16.0, [255, 252, 236]),
            ("Autumn", 12.0, [255, 228, 196]),
            ("Winter", 8.0, [208, 222, 255]),
        ]
        .map(season)
        .into()
    }
}

impl Sky {
    /// The time and the light at `tick`.
    pub fn at(&self, tick: u64) -> Clock {
        let elapsed = if self.day > 0.0 { seconds(tick) / f64::from(self.day) } else { 0.0 };
        let days = elapsed + f64::from(self.hour) / 24.0;
        let hour = (24.0 * days.fract()) as f32;
        let (season, daylight, tint) = self.season_after(elapsed);
        // Midnight and noon stay where they are, and sunrise and sunset go to those of the ramp.
        let (from_noon, half_day) = ((hour - 12.0).abs(), daylight / 2.0);
        let stretched = if from_noon < half_day {
            from_noon / half_day
        } else {
            1.0 + (from_noon - half_day) / (12.0 - half_day)
        };
        let solar = 12.0 + (6.0 * stretched).copysign(hour - 12.0);
        let (color, sunlit) = (self.color_at(solar), (solar - SUN[0]).min(SUN[1] - solar));
        let light = std::array::from_fn(|channel| color[channel] * tint[channel]);
        Clock {
            day: days as u64,
            hour,
            season,
            light,
            night: (1.0 - sunlit / KINDLING).clamp(0.0, 1.0),
        }
    }

    /// The ramp's linear colour at `hour`. It runs on through midnight, and blends in sRGB, which
    /// looks even.
    pub fn color_at(&self, hour: f32) -> [f32; 3] {
        let (count, next) = (self.ramp.len(), self.ramp.partition_point(|&(at, _)| at <= hour));
        if count == 0 {
            return [0.0; 3];
        }
        let (from, before) = self.ramp[(next + count - 1) % count];
        let (to, after) = self.ramp[next % count];
        let from = if next == 0 { from - 24.0 } else { from };
        let to = if next == count { to + 24.0 } else { to };
        before.mix(after, (hour - from) / (to - from).max(f32::MIN_POSITIVE))
    }

    /// The season after some `days`, with the daylight and the tint on the way to the next.
    fn season_after(&self, days: f64) -> (Option<usize>, f32, [f32; 3]) {
        let mut left =
            (days % self.seasons.iter().map(|it| f64::from(it.days)).sum::<f64>()) as f32;
        for (index, season) in self.seasons.iter().enumerate() {
            if left < season.days || index + 1 == self.seasons.len() {
                let next = &self.seasons[(index + 1) % self.seasons.len()];
                let share = (left / season.days).min(1.0);
                let daylight = season.daylight + (next.daylight - season.daylight) * share;
                return (Some(index), daylight, season.tint.mix(next.tint, share));
            }
            left -= season.days;
        }
        (None, SUN[1] - SUN[0], [1.0; 3])
    }
}
