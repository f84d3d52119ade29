//! A thread that keeps a recovery copy of unsaved work, and notices when the scene's files change.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use egui::Context;

use crate::{
    FileError,
    document::{ArtFile, Recovery, Snapshot},
    scene::Art,
};

/// How often the files are looked at, and the least time between two recovery copies.
const PERIOD: Duration = Duration::from_millis(500);

/// After a slow copy, the next waits this many times as long as it took, which leaves the cores to
/// the frames.
const REST_FACTOR: u32 = 10;

/// What the thread should look after.
#[derive(Clone, Default, PartialEq)]
pub struct Charge {
    pub unsaved: Option<Snapshot>,
    pub file: Option<PathBuf>,
    pub art: Option<ArtFile>,
}

pub enum News {
    /// The file's time or length has changed.
    Touched,
    /// The art's file holds this other picture now.
    Repainted(ArtFile, Art),
    ArtUnread(FileError),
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
        let (messages, inbox) = mpsc::channel();
        let (outbox, news) = mpsc::channel();
        let tell = move |news| {
            _ = outbox.send(news);
            context.request_repaint();
        };
        let thread = std::thread::spawn(move || keep(&inbox, folder, tell));
        Self { thread: Some((messages, thread)), news, last: Charge::default() }
    }

    pub fn post(&mut self, charge: Charge, superseded: Option<Recovery>) {
        let is_news = charge != self.last || superseded.is_some();
        if is_news && let Some((messages, _)) = &self.thread {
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

fn keep(inbox: &Receiver<Message>, folder: Option<PathBuf>, tell: impl Fn(News)) {
    let mut copier = folder.map(Copier::new);
    let mut lookout = Lookout::default();
    let mut charge = Charge::default();
    let mut superseded = Vec::new();
    loop {
        let due = Instant::now() + PERIOD;
        let is_ending = loop {
            match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok((newer, older)) => {
                    charge = newer;
                    superseded.extend(older);
                }
                Err(error) => break error == RecvTimeoutError::Disconnected,
            }
        };
        if let Some(copier) = &mut copier
            && copier.kept != charge.unsaved
            && (due >= copier.rested || is_ending)
        {
            match copier.copy(charge.unsaved.clone()) {
                Ok(()) => superseded.drain(..).for_each(|older| older.discard()),
                Err(error) => tell(News::NotKept(error)),
            }
        }
        if is_ending {
            return;
        }
        lookout.look(&charge, &tell);
    }
}

/// Writes the recovery copy.
struct Copier {
    folder: PathBuf,
    /// Its place in `folder`, which is taken when it is first needed.
    recovery: Option<Recovery>,
    /// What it last tried to write.
    kept: Option<Snapshot>,
    /// When it may write again.
    rested: Instant,
}

impl Copier {
    fn new(folder: PathBuf) -> Self {
        Self { folder, recovery: None, kept: None, rested: Instant::now() }
    }

    fn copy(&mut self, unsaved: Option<Snapshot>) -> Result<(), FileError> {
        let started = Instant::now();
        self.kept = unsaved;
        let recovery = match &self.recovery {
            Some(recovery) => recovery,
            None => self.recovery.insert(Recovery::start(&self.folder)?),
        };
        let written = recovery.keep(self.kept.as_ref());
        self.rested = Instant::now() + started.elapsed() * REST_FACTOR;
        written
    }
}

/// A file's time and length, if it is there.
type Stamp = Option<(SystemTime, u64)>;

/// The files as they were when they were last looked at.
#[derive(Default)]
struct Lookout {
    scene: Option<Stamp>,
    art: Option<(ArtFile, Stamp)>,
}

impl Lookout {
    fn look(&mut self, charge: &Charge, tell: impl Fn(News)) {
        let scene = charge.file.as_deref().map(stamp);
        if std::mem::replace(&mut self.scene, scene) != scene {
            tell(News::Touched);
        }
        // Art that is new to it is read too: an undo may bring back a picture that is out of date.
        let art = charge.art.clone().map(|file| {
            let stamp = stamp(file.path());
            (file, stamp)
        });
        if let Some((file, _)) = art.as_ref().filter(|_| art != self.art) {
            match file.read_if_changed() {
                Ok(Some(new)) => tell(News::Repainted(file.clone(), new)),
                Ok(None) => {}
                Err(error) => tell(News::ArtUnread(error)),
            }
        }
        self.art = art;
    }
}

fn stamp(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
