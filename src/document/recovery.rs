//! Copies of unsaved work, which outlive a crash or a kill.
//!
//! Each running editor holds a lock on a file of its own, and keeps its copy beside that. The
//! system frees the lock however the editor ends, so a copy whose lock is free was left behind.

use std::{
    cell::Cell,
    cmp::Reverse,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use super::{
    history::{Document, FileVersion, Snapshot},
    storage::{self, Lock},
};
use crate::{
    FileError, file, format,
    scene::{Art, Link},
    strategy::Strategies,
};

/// One editor's place in the recovery folder. Dropping it leaves the copy there.
pub struct Recovery {
    lock_path: PathBuf,
    _lock: Lock,
}

impl Recovery {
    /// Takes a new place in `folder`.
    pub fn start(folder: &Path) -> Result<Self, FileError> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let path = folder.join(format!("{}-{}.lock", now.as_nanos(), std::process::id()));
        let claim = || storage::ensure_folder(folder).and_then(|()| Self::claim(&path));
        claim().map_err(|error| FileError::new(&path, format!("cannot be written: {error}")))
    }

    /// The newest copy in `folder` whose editor has gone.
    pub fn abandoned(folder: &Path) -> Option<Self> {
        Self::all_abandoned(folder).into_iter().next()
    }

    /// Every copy in `folder` whose editor has gone, newest first.
    pub fn all_abandoned(folder: &Path) -> Vec<Self> {
        let paths = storage::list(folder).into_iter().flatten();
        let mut copies: Vec<_> = (paths.filter(|path| file::extension(path) == "lock"))
            .filter_map(|path| Self::claim(&path).ok())
            .filter(|it| storage::exists(&it.scene_path()))
            .collect();
        copies.sort_by_cached_key(|it| Reverse((it.written(), it.lock_path.clone())));
        copies
    }

    fn claim(path: &Path) -> std::io::Result<Self> {
        Ok(Self { lock_path: path.into(), _lock: Lock::take(path)? })
    }

    /// The copy, which is an ordinary scene file.
    pub fn scene_path(&self) -> PathBuf {
        self.lock_path.with_extension("ron")
    }

    fn version_path(&self) -> PathBuf {
        self.lock_path.with_extension("home")
    }

    fn version(&self) -> Option<FileVersion> {
        ron::from_str(&storage::read_text(&self.version_path()).ok()?).ok()?
    }

    /// The file that the work belongs to, if it had one.
    pub fn original(&self) -> Option<PathBuf> {
        self.version().map(|version| version.path)
    }

    /// When the copy was last written.
    pub fn written(&self) -> Option<SystemTime> {
        storage::stamp(&self.scene_path()).map(|(time, _)| time)
    }

    /// Replaces the copy or, with `None`, removes it.
    pub fn keep(&self, snapshot: Option<&Snapshot>) -> Result<(), FileError> {
        let Some(Snapshot { scene, file }) = snapshot else {
            self.discard();
            return Ok(());
        };
        // A path that is not Unicode cannot be noted. The work is kept all the same.
        let version = ron::to_string(file).unwrap_or("None".into());
        storage::write(&self.version_path(), version.as_bytes())?;
        storage::save_scene(scene, self.scene_path())
    }

    /// Removes the copy, and the art that may lie beside it.
    pub fn discard(&self) {
        let Some(Ok(entries)) = self.lock_path.parent().map(storage::list) else { return };
        for path in entries {
            if path.file_prefix() == self.lock_path.file_prefix() && path != self.lock_path {
                storage::remove(&path);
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
            let beside = storage::read(&link.file()).filter(|_| link.written().iter().count() == 1);
            let art = beside
                .map_or_else(|| storage::read_art(link), |bytes| Art::from_bytes(&path, bytes));
            Ok(art.map_err(|error| lost.set(Some(error))).ok())
        };
        let scene = format::parse_with(&storage::read_text(&path)?, &path, strategies, &find_art)?;
        Ok((Document::unsaved(Snapshot { scene, file: self.version() }), lost.take()))
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if !storage::exists(&self.scene_path()) {
            storage::remove(&self.lock_path);
        }
    }
}
