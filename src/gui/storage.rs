//! The window's file access: the document's own, with other programs' formats and the desktop.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    FileError, Frame,
    check::Evidence,
    convert::{Export, Level, Options},
    report::Picture,
    scene::Art,
};
pub(crate) use crate::{convert::open, document::storage::*};

/// Where preferences and recovery copies are kept.
pub fn state_folder() -> Option<PathBuf> {
    dirs::state_dir().or_else(dirs::data_local_dir).map(|folder| folder.join("rushlight"))
}

/// The last part of `path`, for a message.
pub fn file_name(path: &Path) -> impl Display {
    path.file_name().unwrap_or_default().display()
}

pub fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// `path` with its links and `..` resolved.
pub fn resolve(path: PathBuf) -> PathBuf {
    path.canonicalize().unwrap_or(path)
}

/// Makes `folder`, which must not exist yet.
pub fn new_folder(folder: &Path) -> Result<(), FileError> {
    fs::create_dir(folder)
        .map_err(|error| FileError::new(folder, format!("cannot be made: {error}")))
}

pub fn open_art(path: &Path) -> Result<Art, FileError> {
    Art::open(path)
}

pub fn read_level(path: &Path, options: &Options) -> Result<Level, FileError> {
    Level::read(path, options)
}

pub fn write_export(export: &Export) -> Result<(), FileError> {
    export.write()
}

pub fn write_golden(evidence: &Evidence) -> Result<(), FileError> {
    evidence.accept().map(drop)
}

pub fn write_picture(picture: &Picture, path: &Path) -> Result<(), FileError> {
    picture.save(path)
}

pub fn write_frame(frame: &Frame, path: &Path) -> Result<(), FileError> {
    frame.save_png(path)
}

/// Asks in the system's own dialog for a file to open or, with `save_as`, for one to write.
pub fn system_dialog(folder: &Path, extensions: &[&str], save_as: Option<&str>) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_directory(folder).add_filter("Files", extensions);
    match save_as {
        Some(name) => dialog.set_file_name(name).save_file(),
        None => dialog.pick_file(),
    }
}
