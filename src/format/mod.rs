//! Scene files: RON that people can read, type and merge.
//!
//! Saving is deterministic, gives each row, light, shape and check a line of its own, keeps
//! comments, and leaves out defaults other than `version` and `strategy`.

mod census;
mod comments;
mod entries;
mod outline;
mod read;
mod rows;
mod values;
mod write;

use std::path::Path;

pub(crate) use self::{
    census::Quota,
    read::{claim_lines, parse_with},
};
pub use self::{read::parse, write::to_text};
use crate::{
    file::{self, FileError},
    scene::Scene,
    strategy::Strategies,
};

/// The version of the format that is written, and the newest that is read.
pub const VERSION: u32 = 1;

/// Reads a scene and its art. The strategies that it names must be among `strategies`.
pub fn load(path: impl AsRef<Path>, strategies: &Strategies) -> Result<Scene, FileError> {
    parse(&file::read_text(path.as_ref())?, path.as_ref(), strategies)
}

/// Writes `scene`. If that fails, the file is left as it was.
pub fn save(scene: &Scene, path: impl AsRef<Path>) -> Result<(), FileError> {
    let path = path.as_ref();
    scene.validate().map_err(|fault| FileError::new(path, fault))?;
    let text = to_text(scene, path);
    file::check_text_length(path, text.len() as u64)?;
    read::QUOTA.check(&text, path)?;
    scene.art.iter().try_for_each(|art| art.provide_for(path))?;
    file::write(path, text.as_bytes())
}
