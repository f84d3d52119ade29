//! The times and counts of the canvas's recent frames.

use std::collections::VecDeque;

use crate::profile::Profile;

pub const FRAMES_KEPT: usize = 120;

#[derive(Default)]
pub struct FrameLog {
    /// Oldest first, each with the pixels in its frame.
    pub frames: VecDeque<(Profile, u64)>,
    /// The size of the engine's caches after the newest frame.
    pub cached_bytes: usize,
    pub strategy: String,
    /// How many of the newest frames were made by `strategy`, with the same caches.
    pub since_switch: usize,
}

impl FrameLog {
    pub fn record(&mut self, strategy: &str, profile: Profile, pixels: usize) {
        if self.strategy != strategy {
            (self.strategy, self.since_switch) = (strategy.into(), 0);
        }
        self.frames.drain(..self.frames.len().saturating_sub(FRAMES_KEPT - 1));
        self.frames.push_back((profile, pixels as u64));
        self.since_switch += 1;
    }

    /// A count of the newest frame that has any of it.
    pub fn last_count(&self, name: &str) -> u64 {
        self.profiles().rev().map(|it| it.counts.get(name)).find(|&it| it > 0).unwrap_or(0)
    }

    pub fn profiles(&self) -> impl DoubleEndedIterator<Item = &Profile> {
        self.frames.iter().map(|(profile, _)| profile)
    }
}
