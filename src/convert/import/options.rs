//! How to import, and how a scene remembers that.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::{
    geom::Pixel,
    scene::Scene,
    settings::{Value, Values},
};

/// How to import. [`Importer::takes`](super::Importer::takes) says which apply to a format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The name of the format; without one, the file's extension decides.
    pub format: Option<String>,
    /// What to take for walls in place of the guess: `NAME[:ROLE]`s with commas between, or `none`.
    pub walls: Option<String>,
    /// The name of the level, if not the first.
    pub level: Option<String>,
    /// Multiplies the file's own resolution.
    pub scale: f64,
    /// Lights a picture that has its light baked in all the same.
    pub relight: bool,
    /// What makes a pixel of a mask a wall; without a choice, alpha if the image has any
    /// transparency, and else brightness.
    pub channel: Option<Channel>,
    /// The level, of 255, that parts walls from floor in a mask.
    pub threshold: u8,
    /// Swaps a mask's walls and floor.
    pub invert: bool,
    /// The side of the scene's tiles, in pixels. Each cell of a grid becomes one tile.
    pub tile_size: u32,
    /// For importing again: how far the level's contents have moved from its top left corner, in
    /// pixels at the new scale. Without it, the import works that out. A scene does not remember it.
    #[serde(skip)]
    pub shift: Option<Pixel>,
}

/// What makes a pixel of a mask a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    /// The alpha is at least the threshold.
    Alpha,
    /// The Rec. 601 luma is under the threshold.
    Brightness,
}

impl Channel {
    /// Every channel, with its name.
    pub const ALL: [(&str, Self); 2] = [("alpha", Self::Alpha), ("brightness", Self::Brightness)];
}

impl Default for Options {
    fn default() -> Self {
        let (format, walls, level, relight, channel, invert, shift) = Default::default();
        let (scale, threshold, tile_size) = (1.0, 128, crate::World::DEFAULT_TILE_SIZE);
        Self { format, walls, level, scale, relight, channel, threshold, invert, tile_size, shift }
    }
}

impl Options {
    /// The options with which `scene` was imported, or the defaults if it was not.
    pub fn of(scene: &Scene) -> Self {
        let saved = scene.source.iter().flat_map(|it| &it.options);
        saved.fold(Self::default(), |options, (name, value)| match value {
            Value::Word(word) => options.with(name, json!(word)),
            other => options.with(name, other.to_string().parse().unwrap_or_default()),
        })
    }

    /// Sets the field called `name`. A `value` that is null or does not suit it changes nothing.
    pub(crate) fn with(self, name: &str, value: Json) -> Self {
        let (mut fields, shift) = (json!(self), self.shift);
        if !value.is_null() {
            fields[name] = value;
        }
        Self::deserialize(fields).map_or(self, |it| Self { shift, ..it })
    }

    /// The options that differ from their defaults, by name.
    pub(super) fn chosen(&self) -> Values {
        let (ours, defaults) = (json!(self), json!(Self::default()));
        let changed = ours.as_object().into_iter().flatten().filter(|it| *it.1 != defaults[it.0]);
        let saved = |value: &Json| match value {
            Json::String(word) => Some(Value::Word(word.to_lowercase())),
            other => Value::deserialize(other).ok(),
        };
        changed.filter_map(|(name, value)| Some((name.clone(), saved(value)?))).collect()
    }
}
