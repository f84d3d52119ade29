//! Copies of unsaved work, which outlive a crash or a kill.
//!
//! Each running editor holds a lock on a file of its own, and keeps its copy beside that. The
//! system frees the lock however the editor ends, so a copy whose lock is free was left behind.

use std::{
    cell::Cell,
    cmp::Reverse,
    fs::{self, File},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use super::{Document, Home, RELOAD, RELOAD_OVER_UNSAVED};
use crate::{
    FileError, Scene, file, format,
    scene::{Art, Link},
    strategy::Strategies,
};

/// One editor's place in the recovery folder. Dropping it leaves the copy there.
pub struct Recovery {
    lock_path: PathBuf,
    lock: File,
}

/// What is kept of a document.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    scene: Scene,
    home: Option<Home>,
}

impl Document {
    /// What [`Recovery::keep`] needs; `None` if nothing is unsaved.
    pub fn snapshot(&self) -> Option<Snapshot> {
        self.is_modified().then(|| Snapshot { scene: self.scene.clone(), home: self.home.clone() })
    }

    /// The unsaved work that reloads have replaced, oldest first. Only undoing brings it back.
    pub fn replaced_work(&self) -> Vec<Snapshot> {
        // With the contents unknown, saving this work over the file asks first.
        let home = || self.path().map(|path| Home { path: path.into(), contents: None });
        (self.undo.iter().filter(|step| step.label == RELOAD_OVER_UNSAVED))
            .filter(|step| self.saved.as_ref() != Some(&step.scene))
            .map(|step| Snapshot { scene: step.scene.clone(), home: home() })
            .collect()
    }

    /// Notes that [`Document::replaced_work`] is safe elsewhere, and stops listing it.
    pub fn release_replaced_work(&mut self) {
        for step in self.undo.iter_mut().filter(|step| step.label == RELOAD_OVER_UNSAVED) {
            step.label = RELOAD;
        }
    }
}

impl Recovery {
    /// Takes a new place in `folder`.
    pub fn start(folder: &Path) -> Result<Self, FileError> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let path = folder.join(format!("{}-{}.lock", now.as_nanos(), std::process::id()));
        let claim = || fs::create_dir_all(folder).and_then(|()| Self::claim(&path));
        claim().map_err(|error| FileError::new(&path, format!("cannot be written: {error}")))
    }

    /// The newest copy in `folder` whose editor has gone.
    pub fn abandoned(folder: &Path) -> Option<Self> {
        Self::all_abandoned(folder).into_iter().next()
    }

    /// Every copy in `folder` whose editor has gone, newest first.
    pub fn all_abandoned(folder: &Path) -> Vec<Self> {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut copies: Vec<_> = (paths.filter(|path| file::extension(path) == "lock"))
            .filter_map(|path| Self::claim(&path).ok())
            .filter(|it| it.scene_path().exists())
            .collect();
        copies.sort_by_cached_key(|it| Reverse((it.written(), it.lock_path.clone())));
        copies
    }

    fn claim(path: &Path) -> std::io::Result<Self> {
        let lock = File::create(path)?;
        lock.try_lock()?;
        Ok(Self { lock_path: path.into(), lock })
    }

    /// The copy, which is an ordinary scene file.
    pub fn scene_path(&self) -> PathBuf {
        self.lock_path.with_extension("ron")
    }

    fn home_path(&self) -> PathBuf {
        self.lock_path.with_extension("home")
    }

    fn home(&self) -> Option<Home> {
        ron::from_str(&fs::read_to_string(self.home_path()).ok()?).ok()?
    }

    /// The file that the work belongs to, if it had one.
    pub fn original(&self) -> Option<PathBuf> {
        self.home().map(|home| home.path)
    }

    /// When the copy was last written.
    pub fn written(&self) -> Option<SystemTime> {
        self.scene_path().metadata().ok()?.modified().ok()
    }

    /// Replaces the copy or, with `None`, removes it.
    pub fn keep(&self, snapshot: Option<&Snapshot>) -> Result<(), FileError> {
        let Some(Snapshot { scene, home }) = snapshot else {
            self.discard();
            return Ok(());
        };
        // A path that is not Unicode cannot be noted. The work is kept all the same.
        let home = ron::to_string(home).unwrap_or("None".into());
        file::write(&self.home_path(), home.as_bytes())?;
        format::save(scene, self.scene_path())
    }

    /// Removes the copy, and the art that may lie beside it.
    pub fn discard(&self) {
        let Some(Ok(entries)) = self.lock_path.parent().map(fs::read_dir) else { return };
        for path in entries.flatten().map(|entry| entry.path()) {
            if path.file_prefix() == self.lock_path.file_prefix() && path != self.lock_path {
                _ = fs::remove_file(path);
            }
        }
    }

    /// The work in the copy, as a document with unsaved changes. Art that can no longer be read is
    /// left out, and the error says why.
    pub fn restore(
        &self,
        strategies: &Strategies,
    ) -> Result<(Document, Option<FileError>), FileError> {
        let (path, lost) = (self.scene_path(), Cell::new(None));
        let find_art = |link: Link| {
            // Only art that has no file of its own lies beside the copy, and it must not stay tied
            // to this folder.
            let beside = fs::read(link.file()).ok().filter(|_| link.written().iter().count() == 1);
            let art = beside.map_or_else(|| Art::read(link), |bytes| Art::from_bytes(&path, bytes));
            Ok(art.map_err(|error| lost.set(Some(error))).ok())
        };
        let scene = format::parse_with(&file::read_text(&path)?, &path, strategies, &find_art)?;
        Ok((Document { saved: None, home: self.home(), ..Document::new(scene, None) }, lost.take()))
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if !self.scene_path().exists() {
            _ = fs::remove_file(&self.lock_path);
        }
        // Closing alone would leave it locked for as long as a starting child process shares it.
        _ = self.lock.unlock();
    }
}
