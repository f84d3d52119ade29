//! Other programs' levels as scenes.
//!
//! To add a format, write its reader and list it in [`IMPORTERS`].

mod movingai;
mod png_mask;

use std::path::Path;

use crate::{
    file::{self, FileError},
    format,
    geom::Pixel,
    mover::Mover,
    occluders::Masks,
    scene::{Link, Player, Provenance, Scene},
    settings::{Value, Values},
    strategy::Strategies,
};

/// Every format that can be imported.
pub static IMPORTERS: [Importer; 2] = [png_mask::IMPORTER, movingai::IMPORTER];

/// A format that can be imported.
#[derive(Debug)]
pub struct Importer {
    /// Its name for `--format`.
    pub name: &'static str,
    /// The extension of its files, in lower case.
    pub extension: &'static str,
    read: fn(&Path, &Options) -> Result<Opened, FileError>,
}

/// How to import. Each format reads the options that apply to it.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The format; without one, the file's extension decides.
    pub format: Option<&'static Importer>,
    /// What makes a pixel of a mask a wall; without a choice, alpha if the image has any
    /// transparency, and else brightness.
    pub channel: Option<Channel>,
    /// The level, of 255, that parts walls from floor in a mask.
    pub threshold: u8,
    /// Swaps a mask's walls and floor.
    pub invert: bool,
    /// The side of the scene's tiles, in pixels. Each cell of a grid becomes one tile.
    pub tile_size: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: None,
            channel: None,
            threshold: 128,
            invert: false,
            tile_size: Scene::DEFAULT_TILE_SIZE,
        }
    }
}

impl Options {
    /// Those that differ from their defaults, by name.
    fn chosen(&self) -> Values {
        let all = |it: &Self| {
            [
                ("format", it.format.map(|it| Value::Word(it.name.into()))),
                ("channel", it.channel.map(|it| Value::Word(format!("{it:?}").to_lowercase()))),
                ("threshold", Some(Value::Number(it.threshold.into()))),
                ("invert", Some(Value::Switch(it.invert))),
                ("tile_size", Some(Value::Number(it.tile_size.into()))),
            ]
        };
        let changed =
            all(self).into_iter().zip(all(&Self::default())).filter(|(ours, usual)| ours != usual);
        changed.filter_map(|((name, value), _)| Some((name.into(), value?))).collect()
    }
}

/// What makes a pixel of a mask a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Its alpha is at least the threshold.
    Alpha,
    /// Its Rec. 601 luma is under the threshold.
    Brightness,
}

/// A scene, and what its reader has to say about it.
#[derive(Debug)]
pub struct Opened {
    /// The scene.
    pub scene: Scene,
    /// How the file was understood, if it was imported and is not itself a scene.
    pub import_report: Option<String>,
}

/// Opens a scene, or imports any other file that has an importer.
pub fn open(
    path: impl AsRef<Path>,
    options: &Options,
    strategies: &Strategies,
) -> Result<Opened, FileError> {
    let (path, extension) = (path.as_ref(), file::extension(path.as_ref()));
    let by_extension = IMPORTERS.iter().find(|importer| importer.extension == extension);
    let Some(importer) = options.format.or(by_extension) else {
        let scene = format::load(path, strategies).map_err(|mut error| {
            if extension != "ron" && error.place.is_some() {
                let known: Vec<_> =
                    IMPORTERS.iter().map(|it| format!(".{}", it.extension)).collect();
                error.cause +=
                    &format!(" (read as a scene, since it is not {})", known.join(" or "));
            }
            error
        })?;
        return Ok(Opened { scene, import_report: None });
    };
    let mut opened = (importer.read)(path, options)?;
    opened.scene.player = free_player(&opened.scene);
    let (options, hash) = (options.chosen(), Provenance::hash_of(path)?);
    opened.scene.source = Some(Provenance { file: Link::to(path), options, hash });
    Ok(opened)
}

/// A default player on the free place nearest the middle of `scene`.
fn free_player(scene: &Scene) -> Option<Player> {
    let middle = Pixel::new(scene.bounds().right / 2, scene.bounds().bottom / 2);
    Mover::new(&Player::new(middle)).nearest_place(&Masks::new(scene), middle).map(Player::new)
}
