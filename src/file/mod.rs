//! Reading and writing whole files, with errors that name the file, the place and the cause.

mod error;
mod link;
#[cfg(feature = "files")]
mod picture;
mod text;
#[cfg(feature = "files")]
mod write;

pub(crate) use self::text::read_text;
pub use self::{error::FileError, link::Link};
#[cfg(feature = "files")]
pub(crate) use self::{
    link::{link_target, scene_folder},
    picture::*,
    text::{MAX_TEXT_BYTES, check_text_length},
    write::*,
};

/// The extension of `path` in lower case; empty if it has none.
#[cfg(feature = "check")]
pub(crate) fn extension(path: &std::path::Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
