//! A thread that keeps recovery copies of unsaved work, and notices when the scene's files change.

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

/// A charge, all the work to copy, and an older recovery copy that is to go once that is safe.
type Message = (Charge, Vec<Snapshot>, Option<Recovery>);

pub struct Keeper {
    /// `None` only while it is dropped.
    thread: Option<(Sender<Message>, JoinHandle<()>)>,
    pub news: Receiver<News>,
    last: (Charge, Vec<Snapshot>),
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
        Self { thread: Some((messages, thread)), news, last: Default::default() }
    }

    /// Has the thread look after `charge`, and copy the work that reloads have `replaced` too.
    pub fn post(&mut self, charge: Charge, replaced: Vec<Snapshot>, superseded: Option<Recovery>) {
        // The present work is last, so that no copy is overwritten before its work has another.
        let work = replaced.into_iter().chain(charge.unsaved.clone()).collect();
        let wanted = (charge, work);
        let is_news = wanted != self.last || superseded.is_some();
        if is_news && let Some((messages, _)) = &self.thread {
            self.last = wanted.clone();
            _ = messages.send((wanted.0, wanted.1, superseded));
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
    let (mut charge, mut work, mut superseded) = (Charge::default(), Vec::new(), Vec::new());
    loop {
        let due = Instant::now() + PERIOD;
        let is_ending = loop {
            match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok((new_charge, new_work, older)) => {
                    (charge, work) = (new_charge, new_work);
                    superseded.extend(older);
                }
                Err(error) => break error == RecvTimeoutError::Disconnected,
            }
        };
        if let Some(copier) = &mut copier {
            let is_due = copier.tried != work && (due >= copier.rested || is_ending);
            if is_due && let Err(error) = copier.copy(&work) {
                tell(News::NotKept(error));
            }
            if copier.holds(&work) {
                superseded.drain(..).for_each(|older| older.discard());
            }
        }
        if is_ending {
            return;
        }
        lookout.look(&charge, &tell);
    }
}

/// Writes the recovery copies.
struct Copier {
    folder: PathBuf,
    /// Its places in `folder`, each with the work that is safely there.
    copies: Vec<(Recovery, Option<Snapshot>)>,
    /// What it last tried to write.
    tried: Vec<Snapshot>,
    /// When it may write again.
    rested: Instant,
}

impl Copier {
    fn new(folder: PathBuf) -> Self {
        Self { folder, copies: Vec::new(), tried: Vec::new(), rested: Instant::now() }
    }

    fn holds(&self, work: &[Snapshot]) -> bool {
        self.copies.iter().filter_map(|(_, kept)| kept.as_ref()).eq(work)
    }

    fn copy(&mut self, work: &[Snapshot]) -> Result<(), FileError> {
        let started = Instant::now();
        self.tried = work.into();
        let written = self.write(work);
        self.rested = Instant::now() + started.elapsed() * REST_FACTOR;
        written
    }

    /// Writes the copies that differ from `work`, and removes any beyond it.
    fn write(&mut self, work: &[Snapshot]) -> Result<(), FileError> {
        while self.copies.len() < work.len() {
            self.copies.push((Recovery::start(&self.folder)?, None));
        }
        for (index, (recovery, kept)) in self.copies.iter_mut().enumerate() {
            let wanted = work.get(index);
            if kept.as_ref() != wanted {
                recovery.keep(wanted)?;
                *kept = wanted.cloned();
            }
        }
        Ok(())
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
