//! The list of formats that can be imported.

use std::path::Path;

use super::{draft::Draft, ldtk, movingai, options::Options, png_mask, tiled, uvtt};
use crate::file::{self, FileError};

/// Every format that can be imported.
pub static IMPORTERS: [Importer; 5] = [
    Importer {
        name: "tiled",
        extensions: &["tmx", "tmj", "json"],
        takes: &["walls"],
        read: tiled::read,
    },
    Importer { name: "ldtk", extensions: &["ldtk"], takes: &["walls", "level"], read: ldtk::read },
    Importer {
        name: "uvtt",
        extensions: &["dd2vtt", "df2vtt", "uvtt"],
        takes: &["walls", "scale", "relight"],
        read: uvtt::read,
    },
    Importer {
        name: "png",
        extensions: &["png"],
        takes: &["channel", "threshold", "invert", "tile_size"],
        read: png_mask::read,
    },
    Importer {
        name: "movingai",
        extensions: &["map"],
        takes: &["tile_size"],
        read: movingai::read,
    },
];

/// A format that can be imported.
#[derive(Debug)]
pub struct Importer {
    /// The format's name for `--format`.
    pub name: &'static str,
    /// The extensions of the format's files, in lower case.
    pub extensions: &'static [&'static str],
    /// The names of the [`Options`] that apply to the format.
    pub takes: &'static [&'static str],
    pub(super) read: fn(&Path, &Options) -> Result<Draft, FileError>,
}

impl Importer {
    /// The importer that `options` name, or else the one for the extension of `path`.
    pub fn of(path: &Path, options: &Options) -> Option<&'static Self> {
        IMPORTERS.iter().find(|it| match &options.format {
            Some(name) => it.name.eq_ignore_ascii_case(name),
            None => it.extensions.contains(&&*file::extension(path)),
        })
    }
}
