//! What the other scenes in a folder need, so that a run on some scenes harms none of the rest.

use std::path::{Path, PathBuf};

use super::names::GOLDEN_FOLDER;
use crate::{file, format, strategy::Strategies};

/// The files that lie beside the folder of goldens `folder`.
fn files_beside(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let parent = Path::new(".").join(folder.parent().unwrap_or(Path::new("")));
    parent.read_dir().into_iter().flatten().flatten().map(|it| it.path()).filter(|it| !it.is_dir())
}

/// Whether a scene lies beside `folder` that keeps its goldens there. A `.ron` file counts even if
/// it cannot be read, and any other if it reads as a scene.
pub fn has_owner(folder: &Path) -> bool {
    let is_scene = |path: &Path| {
        file::extension(path) == "ron"
            || (path.is_file() && format::load(path, &Strategies::default()).is_ok())
    };
    files_beside(folder).any(|it| it.file_stem() == folder.file_stem() && is_scene(&it))
}

/// The files that the scenes beside `folder` read, as art, as a source, or as a golden by way of
/// a symbolic link. The scenes for which `is_known` holds are passed over.
pub fn inputs(folder: &Path, is_known: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut inputs = Vec::new();
    for path in files_beside(folder).filter(|it| file::extension(it) == "ron" && !is_known(it)) {
        if let Ok(scene) = format::load(&path, &Strategies::default()) {
            inputs.extend(scene.inputs());
        }
        let own = path.with_extension(GOLDEN_FOLDER);
        let goldens = own.read_dir().into_iter().flatten().flatten().map(|it| it.path());
        inputs.extend(goldens.filter(|it| own.is_symlink() || it.is_symlink()));
    }
    inputs
}
