//! A thread that keeps a recovery copy of unsaved work, and notices when the scene's file changes.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use egui::Context;

use crate::{
    FileError,
    document::{Recovery, Snapshot},
};

/// How often the file is looked at, and the least time between two recovery copies.
const PERIOD: Duration = Duration::from_millis(500);

/// After a slow copy, the next waits this many times as long as it took, which leaves the cores to
/// the frames.
const REST_FACTOR: u32 = 10;

/// What the thread should look after.
#[derive(Clone, Default, PartialEq)]
pub struct Charge {
    pub unsaved: Option<Snapshot>,
    pub file: Option<PathBuf>,
}

pub enum News {
    /// The file's time or length has changed.
    Touched,
    NotKept(FileError),
}

/// A charge, and an older recovery copy that is to go once this one is safe.
type Message = (Charge, Option<Recovery>);

pub struct Keeper {
    /// `None` only while it is dropped.
    thread: Option<(Sender<Message>, JoinHandle<()>)>,
    pub news: Receiver<News>,
    last: Charge,
}

impl Keeper {
    /// Copies are kept in `folder`, if there is one.
    pub fn start(context: Context, folder: Option<PathBuf>) -> Self {
        let ((messages, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        let tell = move |news| {
            _ = outbox.send(news);
            context.request_repaint();
        };
        let thread = std::thread::spawn(move || keep(&inbox, folder.as_deref(), tell));
        Self { thread: Some((messages, thread)), news, last: Charge::default() }
    }

    pub fn post(&mut self, charge: Charge, superseded: Option<Recovery>) {
        if let Some((messages, _)) =
            self.thread.as_ref().filter(|_| charge != self.last || superseded.is_some())
        {
            self.last = charge.clone();
            _ = messages.send((charge, superseded));
        }
    }
}

impl Drop for Keeper {
    /// Waits for the last copy, so that even a panic leaves the newest work behind.
    fn drop(&mut self) {
        if let Some((messages, thread)) = self.thread.take() {
            drop(messages);
            _ = thread.join();
        }
    }
}

fn keep(inbox: &Receiver<Message>, folder: Option<&Path>, tell: impl Fn(News)) {
    let (mut charge, mut kept, mut superseded) = (Charge::default(), None, Vec::new());
    let (mut recovery, mut seen, mut running) = (None, None, true);
    let mut rested = Instant::now();
    while running {
        let due = Instant::now() + PERIOD;
        loop {
            match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok((newer, older)) => {
                    charge = newer;
                    superseded.extend(older);
                }
                Err(error) => break running = error == RecvTimeoutError::Timeout,
            }
        }
        if let Some(folder) =
            folder.filter(|_| kept != charge.unsaved && (due >= rested || !running))
        {
            let started = Instant::now();
            kept.clone_from(&charge.unsaved);
            match write(&mut recovery, folder, kept.as_ref()) {
                Ok(()) => superseded.drain(..).for_each(|older: Recovery| _ = older.keep(None)),
                Err(error) => tell(News::NotKept(error)),
            }
            rested = Instant::now() + started.elapsed() * REST_FACTOR;
        }
        let now = charge.file.as_deref().map(stamp);
        if std::mem::replace(&mut seen, now) != now {
            tell(News::Touched);
        }
    }
}

fn write(
    recovery: &mut Option<Recovery>,
    folder: &Path,
    unsaved: Option<&Snapshot>,
) -> Result<(), FileError> {
    match recovery {
        Some(recovery) => recovery.keep(unsaved),
        None => recovery.insert(Recovery::start(folder)?).keep(unsaved),
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
