//! How to import, and how a scene remembers that.

use super::{IMPORTERS, Importer};
use crate::{
    geom::Pixel,
    scene::Scene,
    settings::{Value, Values},
};

/// How to import. [`Importer::takes`] says which apply to a format.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The format; without one, the file's extension decides.
    pub format: Option<&'static Importer>,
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
    pub shift: Option<Pixel>,
}

/// What makes a pixel of a mask a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Its alpha is at least the threshold.
    Alpha,
    /// Its Rec. 601 luma is under the threshold.
    Brightness,
}

impl Channel {
    /// Each, with its name.
    pub const ALL: [(&str, Self); 2] = [("alpha", Self::Alpha), ("brightness", Self::Brightness)];
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: None,
            walls: None,
            level: None,
            scale: 1.0,
            relight: false,
            channel: None,
            threshold: 128,
            invert: false,
            tile_size: crate::World::DEFAULT_TILE_SIZE,
            shift: None,
        }
    }
}

impl Options {
    /// Those that differ from their defaults, by name.
    pub(super) fn chosen(&self) -> Values {
        let word = |it: &str| Value::Word(it.to_lowercase());
        let all = |it: &Self| {
            [
                ("format", it.format.map(|it| word(it.name))),
                ("walls", it.walls.as_deref().map(word)),
                ("level", it.level.as_deref().map(word)),
                ("scale", Some(Value::Number(it.scale))),
                ("relight", Some(Value::Switch(it.relight))),
                ("channel", it.channel.map(|it| word(&format!("{it:?}")))),
                ("threshold", Some(Value::Number(it.threshold.into()))),
                ("invert", Some(Value::Switch(it.invert))),
                ("tile_size", Some(Value::Number(it.tile_size.into()))),
            ]
        };
        let changed =
            all(self).into_iter().zip(all(&Self::default())).filter(|(ours, usual)| ours != usual);
        changed.filter_map(|((name, value), _)| Some((name.into(), value?))).collect()
    }

    /// The options with which `scene` was imported, or the defaults if it was not.
    pub fn of(scene: &Scene) -> Self {
        let mut options = Self::default();
        for (name, value) in scene.source.iter().flat_map(|it| it.options.clone()) {
            match (&*name, value) {
                ("format", Value::Word(word)) => {
                    options.format = IMPORTERS.iter().find(|it| it.name == word)
                }
                ("walls", Value::Word(word)) => options.walls = Some(word),
                ("level", Value::Word(word)) => options.level = Some(word),
                ("scale", Value::Number(number)) => options.scale = number,
                ("relight", Value::Switch(on)) => options.relight = on,
                ("channel", Value::Word(word)) => {
                    options.channel = Channel::ALL.iter().find(|it| it.0 == word).map(|it| it.1)
                }
                ("threshold", Value::Number(number)) => options.threshold = number as u8,
                ("invert", Value::Switch(on)) => options.invert = on,
                ("tile_size", Value::Number(number)) => options.tile_size = number as u32,
                _ => {}
            }
        }
        options
    }
}
