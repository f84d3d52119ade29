//! Following a long measurement from another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::Progress;

/// Lets another thread follow a [`Lab`](super::Lab)'s work, and stop it.
#[derive(Debug, Default)]
pub struct Monitor {
    /// The frame that is being made. Its `cancel` stops the whole measurement.
    pub progress: Progress,
    stage: Mutex<StageProgress>,
}

#[derive(Debug, Default)]
struct StageProgress {
    name: String,
    done: usize,
    total: usize,
}

impl Monitor {
    /// What is being done, and how much of that is finished, from 0 to 1.
    pub fn stage(&self) -> (String, f32) {
        let stage = self.lock();
        let steps = (stage.done as u64, stage.total as u64);
        let (done, total) = if stage.total == 0 { self.progress.get() } else { steps };
        (stage.name.clone(), (done as f32 / total.max(1) as f32).min(1.0))
    }

    /// Says that a stage of `total` steps begins.
    pub fn begin(&self, name: impl Into<String>, total: usize) {
        *self.lock() = StageProgress { name: name.into(), done: 0, total };
    }

    /// Says that a stage begins that is one frame, whose own progress is shown.
    pub fn begin_frame(&self, name: impl Into<String>) {
        self.begin(name, 0);
    }

    /// Says that a step is finished.
    pub(crate) fn advance(&self) {
        self.lock().done += 1;
    }

    fn lock(&self) -> MutexGuard<'_, StageProgress> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
