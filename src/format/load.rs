//! Opens a scene, from a file or from text.

use std::path::Path;

use serde::{Deserialize, Deserializer, de};

use super::read::{LoadArt, parse_as_written};
use crate::{
    file::{self, FileError},
    scene::{Art, Link, Scene},
    strategy::Strategies,
};

/// Reads a scene and its art. The strategies that it names must be among `strategies`.
pub fn load(path: impl AsRef<Path>, strategies: &Strategies) -> Result<Scene, FileError> {
    parse(&file::read_text(path.as_ref())?, path.as_ref(), strategies)
}

/// Reads a scene from `text`. Errors name `path`, and art is found relative to it.
pub fn parse(text: &str, path: &Path, strategies: &Strategies) -> Result<Scene, FileError> {
    parse_with(text, path, strategies, &|link| read_art(link).map(Some))
}

/// Reads a scene from `text`, with whatever art `load_art` gives for the link to its art.
pub(crate) fn parse_with(
    text: &str,
    path: &Path,
    strategies: &Strategies,
    load_art: LoadArt,
) -> Result<Scene, FileError> {
    #[cfg_attr(
        not(feature = "files"),
        expect(unused, reason = "only a scene that can be saved needs its level")
    )]
    let (mut scene, as_imported) = parse_as_written(text, path, strategies, load_art)?;
    #[cfg(feature = "files")]
    as_imported.iter().for_each(|it| super::version_1::migrate(&mut scene, it));
    Ok(scene)
}

fn read_art(link: Link) -> Result<Art, FileError> {
    #[cfg(feature = "files")]
    return Art::read(link);
    #[cfg(not(feature = "files"))]
    Err(FileError::new(&link.file(), "cannot be read without Rushlight's feature `files`"))
}

/// A scene is deserialised from the text of its file, under the built-in strategies. The path of
/// any art starts from the working directory.
impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        parse(&text, Path::new("scene"), &Strategies::default()).map_err(de::Error::custom)
    }
}
