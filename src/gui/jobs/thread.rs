//! The editor's only use of threads. A platform that has none replaces [`spawn`].

use std::{cell::LazyCell, sync::mpsc, time::Duration};

/// How a runner's jobs get the processor.
#[derive(Clone, Copy, PartialEq)]
pub enum Schedule {
    /// At once, in the pool that makes the canvas's frames.
    SharedPool,
    /// At once, in a pool that the runner keeps, so that no frame queues behind a slow job.
    OwnPool,
    /// Again and again, with this pause before each run.
    Every(Duration),
}

/// Gives a function that posts a job to `run`, which skips all but the newest of those that wait.
/// `run` says whether its job is still wanted. The thread ends once the function is dropped.
pub fn spawn<J: Send + 'static>(
    schedule: Schedule,
    mut run: impl FnMut(&mut J) -> bool + Send + 'static,
) -> Box<dyn Fn(J)> {
    let (outbox, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        let threads = rayon::current_num_threads();
        let pool = LazyCell::new(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        let mut repeated = None;
        while let Some(oldest) = repeated.take().or_else(|| inbox.recv().ok()) {
            let newest = || inbox.try_iter().last().unwrap_or(oldest);
            match schedule {
                Schedule::Every(pause) => {
                    std::thread::sleep(pause);
                    let mut job = newest();
                    repeated = run(&mut job).then_some(job);
                }
                Schedule::OwnPool if let Ok(pool) = &*pool => {
                    let mut job = newest();
                    pool.install(|| run(&mut job));
                }
                Schedule::OwnPool | Schedule::SharedPool => _ = run(&mut newest()),
            }
        }
    });
    Box::new(move |job| _ = outbox.send(job))
}
