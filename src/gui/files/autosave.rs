//! Keeps recovery copies of unsaved work.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use egui::Context;

use crate::{
    FileError,
    document::{Recovery, Snapshot},
    gui::{
        jobs::{JobRunner, Schedule},
        workspace::Workspace,
    },
};

/// The least time between two recovery copies.
const PERIOD: Duration = Duration::from_millis(500);
/// After a slow copy, the next waits this many times as long as it took, which leaves the cores to
/// the frames.
const REST_FACTOR: u32 = 10;

pub struct Autosave {
    runner: JobRunner<Vec<Snapshot>, FileError>,
    copies: Arc<Mutex<Copies>>,
    /// All that should have a copy now.
    work: Vec<Snapshot>,
}

impl Autosave {
    /// Starts to keep copies in `folder`.
    pub fn new(context: &Context, folder: PathBuf) -> Self {
        let copies = Arc::new(Mutex::new(Copies { folder, ..Copies::default() }));
        let (shared, mut rested) = (copies.clone(), Instant::now());
        let runner =
            JobRunner::new(context, Schedule::Every(PERIOD), move |work: Vec<_>, monitor, emit| {
                let (mut copies, started) = (lock(&shared), Instant::now());
                // Asked under the lock, so that no outdated job runs after the window has had it.
                if !monitor.progress.cancel.is_set() && started >= rested {
                    copies.update(&work).unwrap_or_else(emit);
                    rested = Instant::now() + started.elapsed() * REST_FACTOR;
                }
                Ok(())
            });
        Self { runner, copies, work: Vec::new() }
    }

    /// Keeps up with the work in `workspace`, and says there if a copy could not be written.
    pub fn follow(&mut self, workspace: &mut Workspace) {
        let document = &workspace.document;
        let unsaved = document.snapshot().filter(|_| !workspace.is_only_a_lesson());
        // The present work is last, so that no copy is overwritten before its work has another.
        let work = document.replaced_work().into_iter().chain(unsaved);
        self.work = work.filter(|_| !workspace.is_quitting).collect();
        if let Some(source) = workspace.recovered_from.take() {
            self.runner.start(self.work.clone());
            lock(&self.copies).superseded.push(source);
        }
        self.runner.follow(self.work.clone());
        while let Some((_, error)) = self.runner.next(Duration::ZERO) {
            workspace.notice = Some(format!("No recovery copy was kept: {error}"));
            workspace.host.context.request_repaint();
        }
    }
}

impl Drop for Autosave {
    /// Writes the last copy, so that even a panic leaves the newest work behind.
    fn drop(&mut self) {
        self.runner.reset();
        _ = std::mem::take(&mut *lock(&self.copies)).update(&self.work);
    }
}

fn lock(copies: &Mutex<Copies>) -> MutexGuard<'_, Copies> {
    copies.lock().unwrap_or_else(PoisonError::into_inner)
}

/// This editor's recovery copies.
#[derive(Default)]
struct Copies {
    folder: PathBuf,
    /// The places in `folder`, each with the work that is safely there.
    places: Vec<(Recovery, Option<Snapshot>)>,
    /// The work that was last written, or that failed to be.
    tried: Vec<Snapshot>,
    /// Earlier editors' copies, which go once the work recovered from them has a copy here.
    superseded: Vec<Recovery>,
}

impl Copies {
    fn update(&mut self, work: &[Snapshot]) -> Result<(), FileError> {
        if self.tried != work {
            self.tried = work.into();
            self.write(work)?;
        }
        if self.places.iter().filter_map(|(_, kept)| kept.as_ref()).eq(work) {
            self.superseded.drain(..).for_each(|older| older.discard());
        }
        Ok(())
    }

    /// Writes the copies that differ from `work`, and removes any beyond it.
    fn write(&mut self, work: &[Snapshot]) -> Result<(), FileError> {
        while self.places.len() < work.len() {
            self.places.push((Recovery::start(&self.folder)?, None));
        }
        for (index, (recovery, kept)) in self.places.iter_mut().enumerate() {
            let wanted = work.get(index);
            if kept.as_ref() != wanted {
                recovery.keep(wanted)?;
                *kept = wanted.cloned();
            }
        }
        Ok(())
    }
}
