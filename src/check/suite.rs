//! Finds scenes in folders, and the goldens that no check claims.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{
    SceneReport, golden,
    names::{GOLDEN_FOLDER, path_text},
    neighbours,
};
use crate::{FileError, file};

/// The scenes at some paths.
#[derive(Debug, Default)]
pub struct Suite {
    /// Each scene once, in the order of the paths and then of their names.
    pub scenes: Vec<PathBuf>,
    /// The paths that could not be searched.
    pub errors: Vec<FileError>,
    golden_folders: Vec<PathBuf>,
}

/// Goldens that the runner wrote, and that nothing uses any more.
#[derive(Debug, Default)]
pub struct Orphans(pub Vec<PathBuf>);

impl Suite {
    /// Takes each file as a scene, and every `.ron` under each folder. Hidden folders and those
    /// that are tagged as caches, such as cargo's `target`, are passed over.
    pub fn find(paths: &[PathBuf]) -> Self {
        let (mut suite, mut seen) = (Self::default(), HashSet::new());
        let is_cache =
            |it: &DirEntry| it.file_type().is_dir() && it.path().join("CACHEDIR.TAG").exists();
        let is_searched = |it: &DirEntry| {
            it.depth() == 0 || !(it.file_name().to_string_lossy().starts_with('.') || is_cache(it))
        };
        for root in paths {
            let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
            for entry in walk.into_iter().filter_entry(is_searched) {
                let entry = match entry {
                    Ok(entry) => entry,
                    Err(error) => {
                        // A loop of links is no I/O error, and leads only to what is found anyway.
                        let failed =
                            |cause| FileError::unreadable(error.path().unwrap_or(root), cause);
                        suite.errors.extend(error.io_error().map(failed));
                        continue;
                    }
                };
                let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
                let is_folder = entry.file_type().is_dir();
                if is_folder && file::extension(path) == GOLDEN_FOLDER {
                    suite.golden_folders.push(path.into());
                } else if !is_folder
                    && (entry.depth() == 0 || file::extension(path) == "ron")
                    && seen.insert(resolved(path))
                {
                    suite.golden_folders.push(path.with_extension(GOLDEN_FOLDER));
                    suite.scenes.push(path.into());
                }
            }
        }
        suite
    }

    /// The goldens that no check claims, given a report on each scene. Those of a scene that could
    /// not be read, or was not, are left out. So are those in a folder that is a symbolic link,
    /// which scenes elsewhere may share.
    pub fn orphans(&self, reports: &[SceneReport]) -> Orphans {
        // Without regard to case, since that may be all that a file system keeps apart.
        let key = |path: &Path| path_text(&resolved(path)).to_lowercase();
        let read = || reports.iter().filter(|it| it.goldens.is_some());
        let files = read().flat_map(|it| it.goldens.iter().flatten().chain(&it.inputs));
        let mut used: HashSet<_> = files.map(|it| key(it)).collect();
        let scenes: HashSet<_> = read().map(|it| resolved(&it.path)).collect();
        let known: HashSet<_> =
            read().map(|it| resolved(&it.path.with_extension(GOLDEN_FOLDER))).collect();
        let (mut visited, mut surveyed, mut orphans) = (HashSet::new(), HashSet::new(), Vec::new());
        for folder in self.golden_folders.iter().filter(|it| it.is_dir() && !it.is_symlink()) {
            let place = resolved(folder);
            if !visited.insert(place.clone())
                || (!known.contains(&place) && neighbours::has_owner(folder))
            {
                continue;
            }
            let files = folder.read_dir().into_iter().flatten().flatten();
            let plain = files.filter(|it| it.file_type().is_ok_and(|it| it.is_file()));
            let before = orphans.len();
            let unused = plain.map(|it| it.path()).filter(|it| !used.contains(&key(it)));
            orphans.extend(unused.filter(|it| golden::is_golden(it)));
            if orphans.len() > before && surveyed.insert(folder.parent()) {
                let inputs = neighbours::inputs(folder, |it| scenes.contains(&resolved(it)));
                used.extend(inputs.iter().map(|it| key(it)));
            }
        }
        orphans.retain(|it| !used.contains(&key(it)));
        orphans.sort();
        Orphans(orphans)
    }
}

impl Orphans {
    /// Deletes the goldens, and any folder that this leaves empty. Call it only after a run in which every
    /// check ran and held: the goldens of a scene that was renamed look like orphans too.
    pub fn prune(&self) -> Result<(), FileError> {
        self.0.iter().try_for_each(|path| {
            fs::remove_file(path)
                .map_err(|error| FileError::new(path, format!("cannot be deleted: {error}")))?;
            // This fails, as it should, while the folder holds anything.
            path.parent().inspect(|folder| _ = fs::remove_dir(folder));
            Ok(())
        })
    }
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}
