//! Writes files whole or not at all, singly or together.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use super::{FileError, link_target};

/// Replaces the file at `path` with `bytes`, or else leaves it as it was.
#[cfg(feature = "check")]
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_together(&[(path, bytes)])
}

/// Replaces the file at `path` with what `produce` writes, or else leaves it as it was.
pub(crate) fn write_atomically(
    path: &Path,
    produce: impl FnOnce(&mut BufWriter<AtomicWriteFile>) -> io::Result<()>,
) -> Result<(), FileError> {
    stage(path, produce).and_then(AtomicWriteFile::commit).map_err(unwritable(path))
}

/// Replaces every one of `files` with its bytes, or else leaves them all as they were.
///
/// They take their places in order, so a file that names the others goes last: a crash then
/// leaves at worst a spare file.
pub(crate) fn write_together(files: &[(&Path, &[u8])]) -> Result<(), FileError> {
    let mut staged = Vec::new();
    for (number, &(path, bytes)) in (1..).zip(files) {
        let new = stage(path, |out| out.write_all(bytes)).map_err(unwritable(path))?;
        // The way back is written beforehand too, since the disk may be full by then.
        let copy = || stage(path, |out| io::copy(&mut File::open(path)?, out).map(drop));
        let old = (number < files.len() && path.exists()).then(copy).transpose();
        staged.push((path, new, old.map_err(unwritable(path))?));
    }
    let mut replaced = Vec::new();
    for (path, new, old) in staged {
        if let Err(error) = new.commit() {
            replaced.into_iter().for_each(|(path, old)| _ = put_back(path, old));
            return Err(unwritable(path)(error));
        }
        replaced.push((path, old));
    }
    Ok(())
}

/// Restores the `old` file at `path`, or removes the new one if there was none.
fn put_back(path: &Path, old: Option<AtomicWriteFile>) -> io::Result<()> {
    old.map_or_else(|| fs::remove_file(link_target(path)?), AtomicWriteFile::commit)
}

/// Writes a file that will replace the one at `path` when it is committed.
fn stage(
    path: &Path,
    produce: impl FnOnce(&mut BufWriter<AtomicWriteFile>) -> io::Result<()>,
) -> io::Result<AtomicWriteFile> {
    // A symbolic link keeps pointing at the file, and is not itself replaced.
    let target = link_target(path)?;
    let old = target.metadata().ok();
    // Renaming would replace these, where writing to them fails or means something else.
    match &old {
        Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let file = AtomicWriteFile::open(target)?;
    // The library keeps owner and group or neither, and only root may keep another's ownership.
    #[cfg(unix)]
    if let Some(old) = old {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file.as_file(), None, Some(old.gid()));
    }
    let mut out = BufWriter::new(file);
    produce(&mut out)?;
    Ok(out.into_inner()?)
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| FileError::new(path, format!("cannot be written: {error}"))
}
