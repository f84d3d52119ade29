//! What a frame cost: named times and named counts of work.

use std::{
    ops::AddAssign,
    time::{Duration, Instant},
};

/// Totals by name, in the order in which the names first appeared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally<T>(Vec<(&'static str, T)>);

impl<T: Copy + Default + AddAssign> Tally<T> {
    /// Adds `amount` to the total called `name`.
    pub fn add(&mut self, name: &'static str, amount: T) {
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += amount,
            None => self.0.push((name, amount)),
        }
    }

    /// The total called `name`; zero if nothing was added to it.
    pub fn get(&self, name: &str) -> T {
        self.iter().find(|(known, _)| *known == name).map_or_else(T::default, |(_, total)| total)
    }

    /// Every name with its total.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, T)> + '_ {
        self.0.iter().copied()
    }

    /// Moves every total of `other` into this tally.
    pub(crate) fn absorb(&mut self, other: &mut Self) {
        for (name, amount) in other.0.drain(..) {
            self.add(name, amount);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

/// The cost of one frame.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Wall time of each stage. Stages that run interleaved on several threads share their wall
    /// time in proportion to the thread time that each took.
    pub stages: Tally<Duration>,
    /// Work done. These depend on the scene, the request and what the engine has kept, but not on
    /// the machine, so tests can assert them.
    pub counts: Tally<u64>,
}

impl Profile {
    /// Wall time of the whole frame.
    pub fn total(&self) -> Duration {
        self.stages.iter().map(|(_, time)| time).sum()
    }
}

/// Times consecutive stages.
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let started = std::mem::replace(&mut self.0, Instant::now());
        self.0 - started
    }
}

/// The spread of a series of times, in milliseconds. Percentiles are by nearest rank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    /// The fastest.
    pub min: f64,
    /// The middle one.
    pub median: f64,
    /// The one that 95% do not exceed.
    pub p95: f64,
}

impl Spread {
    /// Summarises `times`; all zero if there are none.
    pub fn of(times: impl IntoIterator<Item = Duration>) -> Self {
        let mut times: Vec<Duration> = times.into_iter().collect();
        times.sort_unstable();
        let at = |percent: usize| {
            let rank = (times.len() * percent).div_ceil(100);
            times.get(rank.saturating_sub(1)).map_or(0.0, |time| time.as_nanos() as f64 / 1e6)
        };
        Self { min: at(0), median: at(50), p95: at(95) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let spread = Spread::of((1..=40).rev().map(Duration::from_millis));
        assert_eq!(spread, Spread { min: 1.0, median: 20.0, p95: 38.0 });
    }
}
