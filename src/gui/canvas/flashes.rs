//! Keeps the canvas from flashing more than three times a second.
//!
//! At its own pace lightning never does. But time can be sped up or scrubbed, and a day can be very
//! short, so a frame that would brighten the whole scene again too soon is held back.

/// Seconds from one brightening to the next. Night lights brighten as the sky darkens, so each may
/// count as two flashes.
const GAP: f64 = 0.7;
/// A smaller swing of the ambient, in linear light, is no flash.
const SWING: f32 = 0.04;

#[derive(Default)]
pub struct FlashGuard {
    /// The darkest level since the last brightening ended, or the brightest while one goes on.
    extreme: f32,
    is_rising: bool,
    /// When the last brightening began.
    rose: Option<f64>,
}

impl FlashGuard {
    /// Whether a frame with this much `ambient` light may be shown `now`, in seconds.
    pub fn admits(&mut self, ambient: [f32; 3], now: f64) -> bool {
        let level = ambient.into_iter().fold(0.0, f32::max);
        let onward = if self.is_rising { level - self.extreme } else { self.extreme - level };
        let turns = onward < -SWING;
        if turns && !self.is_rising {
            if self.rose.is_some_and(|then| now - then < GAP) {
                return false;
            }
            self.rose = Some(now);
        }
        self.is_rising ^= turns;
        if turns || onward > 0.0 {
            self.extreme = level;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Scene, scene::Weather};

    /// The frames, of 600, at which the light jumps; and how many were held back.
    fn flashes(ticks_a_frame: u64) -> (Vec<u64>, usize) {
        let (mut scene, mut guard) = (Scene::new(8, 8).unwrap(), FlashGuard::default());
        scene.weather = Some(Weather { lightning: 30.0, ..Weather::default() });
        let frames = (0..600).map(|frame| (frame, scene.conditions(frame * ticks_a_frame).ambient));
        let shown: Vec<_> =
            frames.filter(|&(frame, ambient)| guard.admits(ambient, frame as f64 / 60.0)).collect();
        let jumps = shown.windows(2).filter(|it| it[1].1[2] > it[0].1[2] + 0.1);
        (jumps.map(|it| it[1].0).collect(), 600 - shown.len())
    }

    #[test]
    fn a_storm_flashes_at_most_three_times_a_second_at_any_speed() {
        let (at_its_own_pace, held) = flashes(1);
        assert_eq!((at_its_own_pace.len(), held), (5, 0));
        for speed in [4, 16, 53, 1000] {
            let (frames, _) = flashes(speed);
            assert!(
                frames.len() > 5 && frames.windows(4).all(|it| it[3] - it[0] > 60),
                "{speed}: {frames:?}"
            );
        }
    }
}
