//! From any level to a scene: a format's reader makes a [`Level`], and that makes the scene.

mod again;
mod canvas;
mod ldtk;
mod level;
mod movingai;
mod objects;
mod options;
mod png_mask;
mod report;
mod roles;
mod tiled;
mod uvtt;
mod walls;

use std::path::Path;

use serde::de::DeserializeOwned;

pub use self::{
    level::Level,
    options::{Channel, Options},
    report::{Candidate, Report},
    roles::Role,
};
use crate::{
    file::{self, FileError},
    format::{self, Quota},
    scene::Scene,
    strategy::Strategies,
};

/// Every format that can be imported.
pub static IMPORTERS: [Importer; 5] =
    [tiled::IMPORTER, ldtk::IMPORTER, uvtt::IMPORTER, png_mask::IMPORTER, movingai::IMPORTER];

/// A format that can be imported.
#[derive(Debug)]
pub struct Importer {
    /// Its name for `--format`.
    pub name: &'static str,
    /// The extensions of its files, in lower case.
    pub extensions: &'static [&'static str],
    /// The names of the [`Options`] that apply to it.
    pub takes: &'static [&'static str],
    read: fn(&Path, &Options) -> Result<Level, FileError>,
}

impl Importer {
    /// The one that reads `path`; `None` for a scene.
    pub fn of(path: &Path, options: &Options) -> Option<&'static Self> {
        options
            .format
            .or(IMPORTERS.iter().find(|it| it.extensions.contains(&&*file::extension(path))))
    }
}

impl PartialEq for Importer {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A scene, and what its reader has to say about it.
#[derive(Debug)]
pub struct Opened {
    /// The scene.
    pub scene: Scene,
    /// How the file was understood, if it was imported and is not itself a scene.
    pub import_report: Option<Report>,
}

/// Opens a scene, or imports any other file that has an importer.
pub fn open(
    path: impl AsRef<Path>,
    options: &Options,
    strategies: &Strategies,
) -> Result<Opened, FileError> {
    let path = path.as_ref();
    if Importer::of(path, options).is_some() {
        let (scene, report) = Level::read(path, options)?.scene(options)?;
        return Ok(Opened { scene, import_report: Some(report) });
    }
    let scene = format::load(path, strategies).map_err(|mut error| {
        if file::extension(path) != "ron" && error.place.is_some() {
            let known: Vec<_> =
                IMPORTERS.iter().flat_map(|it| it.extensions).map(|it| format!(".{it}")).collect();
            error.cause += &format!(" (read as a scene, since it is none of {})", known.join(" "));
        }
        error
    })?;
    Ok(Opened { scene, import_report: None })
}

/// Reads JSON that is within `quota`, with the place of any fault.
fn parse_json<T: DeserializeOwned>(text: &str, path: &Path, quota: &Quota) -> Result<T, FileError> {
    quota.check(text, path)?;
    serde_json::from_str(text).map_err(|error| {
        let place = (error.line(), error.column().max(1));
        let cause = error
            .to_string()
            .replace(&format!(" at line {} column {}", error.line(), error.column()), "");
        FileError::new(path, cause).at(text, place)
    })
}
