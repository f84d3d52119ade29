//! Saves a scene, together with any art that has no file yet.

use std::path::Path;

use serde::{Serialize, Serializer, ser};

use super::{quota::QUOTA, write};
use crate::{
    file::{self, FileError},
    scene::Scene,
};

/// Writes `scene`, and beside it any art that has no file yet. If either cannot be written, every
/// file is left as it was.
pub fn save(scene: &Scene, path: impl AsRef<Path>) -> Result<(), FileError> {
    let path = path.as_ref();
    scene.validate().map_err(|fault| FileError::new(path, fault))?;
    let art = scene.art.as_ref().map(|art| (art, art.link_from(path)));
    let text = write::text_with_art(scene, path, art.as_ref().map(|it| &it.1));
    file::check_text_length(path, text.len() as u64)?;
    QUOTA.check(&text, path)?;
    let new_art =
        art.filter(|it| it.0.link.is_none()).map(|(art, link)| (link.file(), art.file_bytes()));
    let new_art = new_art.iter().filter(|it| !it.0.exists()).map(|it| (&*it.0, it.1));
    file::write_together(&new_art.chain([(path, text.as_bytes())]).collect::<Vec<_>>())
}

/// A scene is serialised as the text of its file. Its art is only named, by a path from the working
/// directory, so art that has no file is an error.
impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.art.as_ref().is_some_and(|art| art.link.is_none()) {
            return Err(ser::Error::custom(
                "the scene's art has no file; `format::save` writes one",
            ));
        }
        self.validate().map_err(ser::Error::custom)?;
        serializer.serialize_str(&write::to_text(self, Path::new("scene")))
    }
}
