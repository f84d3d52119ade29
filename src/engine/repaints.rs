//! A log of where the masks have changed, which each viewport reads at its own pace.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::geom::Rect;

/// The fewest changes that the log remembers. A reader that is further behind redraws everything.
const CAPACITY: usize = 4096;

/// How far a reader has got. The default is a place in no log.
#[derive(Clone, Copy, Default)]
pub struct LogPosition {
    /// Names one log from one restart to the next, among all engines.
    epoch: u64,
    index: usize,
}

#[derive(Default)]
pub struct RepaintLog {
    /// Around the pixels of each change, from `start` on.
    areas: Vec<Rect>,
    start: LogPosition,
    /// How many of the last areas no reader has seen.
    unread: usize,
}

impl RepaintLog {
    /// Records that anything may have changed.
    pub fn restart(&mut self) {
        static EPOCH: AtomicU64 = AtomicU64::new(1);
        self.areas.clear();
        self.start = LogPosition { epoch: EPOCH.fetch_add(1, Ordering::Relaxed), index: 0 };
        self.unread = 0;
    }

    /// Whether more changes since the last frame are worth recording one by one.
    pub fn has_room(&self) -> bool {
        self.unread < CAPACITY
    }

    pub fn push(&mut self, area: Rect) {
        if self.areas.len() == 2 * CAPACITY {
            self.areas.drain(..CAPACITY);
            self.start.index += CAPACITY;
        }
        self.areas.push(area);
        self.unread += 1;
    }

    /// Moves `reader` to the end. Gives the areas that it passed, and whether those are all that
    /// changed. A reader that the log does not reach back to gets the areas that none has seen.
    pub fn read(&mut self, reader: &mut LogPosition) -> (&[Rect], bool) {
        let is_ours = reader.epoch == self.start.epoch;
        let known = reader.index.checked_sub(self.start.index).filter(|_| is_ours);
        let first_unread = self.areas.len() - std::mem::take(&mut self.unread);
        *reader = LogPosition { index: self.start.index + self.areas.len(), ..self.start };
        (&self.areas[known.unwrap_or(first_unread)..], known.is_some())
    }
}
