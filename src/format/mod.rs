//! Scene files: RON that people can read, type and merge.
//!
//! Saving is deterministic, gives each row, light, shape and check a line of its own, keeps
//! comments, and leaves out defaults other than `version` and `strategy`.

mod census;
pub(crate) mod checksum;
mod comments;
mod entries;
mod imported;
mod item;
mod outline;
mod page;
mod read;
mod rows;
mod values;
mod version_1;
mod write;

use std::path::Path;

pub(crate) use self::{
    census::Quota,
    item::{Changes, WrittenItem},
    read::{claim_lines, parse_with},
};
pub use self::{read::parse, write::to_text};
use crate::{
    file::{self, FileError},
    scene::Scene,
    strategy::Strategies,
};

/// The version of the format that is written, and the newest that is read.
pub const VERSION: u32 = 2;

/// Reads a scene and its art. The strategies that it names must be among `strategies`.
pub fn load(path: impl AsRef<Path>, strategies: &Strategies) -> Result<Scene, FileError> {
    parse(&file::read_text(path.as_ref())?, path.as_ref(), strategies)
}

/// Writes `scene`, and beside it any art that has no file yet. If either cannot be written, every
/// file is left as it was.
pub fn save(scene: &Scene, path: impl AsRef<Path>) -> Result<(), FileError> {
    let path = path.as_ref();
    scene.validate().map_err(|fault| FileError::new(path, fault))?;
    let art = scene.art.as_ref().map(|art| (art, art.link_from(path)));
    let text = write::text_with_art(scene, path, art.as_ref().map(|it| &it.1));
    file::check_text_length(path, text.len() as u64)?;
    read::QUOTA.check(&text, path)?;
    let new_art = art.and_then(|(art, link)| Some((link.file(), art.carried_bytes()?)));
    let new_art = new_art.iter().filter(|it| !it.0.exists()).map(|it| (&*it.0, it.1));
    file::write_together(&new_art.chain([(path, text.as_bytes())]).collect::<Vec<_>>())
}
