//! Following a frame from another thread, and how one can fail.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{scene::Invalid, sight::Cancel};

/// Why no frame was made.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RenderError {
    /// The scene holds a value that it may not.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// [`Progress::cancel`] was set. The frame's pixels are unspecified.
    #[error("the frame was cancelled")]
    Cancelled,
}

/// Lets another thread follow a frame and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    /// Set this to stop the frame.
    pub cancel: Cancel,
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// The work done and the work in all, in pixels within the squares of the lights to trace.
    pub fn get(&self) -> (u64, u64) {
        let total = self.total.load(Ordering::Relaxed);
        (self.done.load(Ordering::Relaxed).min(total), total)
    }

    pub(super) fn start(&self, total: u64) {
        self.done.store(0, Ordering::Relaxed);
        self.total.store(total, Ordering::Relaxed);
    }

    pub(super) fn advance(&self, pixels: usize) {
        self.done.fetch_add(pixels as u64, Ordering::Relaxed);
    }
}
