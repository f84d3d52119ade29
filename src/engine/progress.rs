//! Following a frame from another thread, and how one can fail.

use std::{
    fmt,
    sync::atomic::{AtomicU64, Ordering},
};

use crate::{sight::Cancel, world::Invalid};

/// Why no frame was made.
#[derive(Debug, PartialEq)]
pub enum RenderError {
    /// The scene holds a value that it may not.
    Invalid(Invalid),
    /// [`Progress::cancel`] was set. The frame's pixels are unspecified.
    Cancelled,
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(fault) => fault.fmt(f),
            Self::Cancelled => f.write_str("the frame was cancelled"),
        }
    }
}

impl std::error::Error for RenderError {}

impl From<Invalid> for RenderError {
    fn from(fault: Invalid) -> Self {
        Self::Invalid(fault)
    }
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
