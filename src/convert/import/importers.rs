//! The list of formats that can be imported.

use std::path::Path;

use super::{draft::Draft, ldtk, movingai, options::Options, png_mask, tiled, uvtt};
use crate::file::{self, FileError};

/// Every format that can be imported.
pub static IMPORTERS: [Importer; 5] = [
    importer("tiled", &["tmx", "tmj", "json"], &["walls"], tiled::read),
    importer("ldtk", &["ldtk"], &["walls", "level"], ldtk::read),
    importer("uvtt", &["dd2vtt", "df2vtt", "uvtt"], &["walls", "scale", "relight"], uvtt::read),
    importer("png", &["png"], &["channel", "threshold", "invert", "tile_size"], png_mask::read),
    importer("movingai", &["map"], &["tile_size"], movingai::read),
];

type Names = &'static [&'static str];
type Reader = fn(&Path, &Options) -> Result<Draft, FileError>;

const fn importer(name: &'static str, extensions: Names, takes: Names, read: Reader) -> Importer {
    Importer { name, extensions, takes, read }
}

/// A format that can be imported.
#[derive(Debug)]
pub struct Importer {
    /// The format's name for `--format`.
    pub name: &'static str,
    /// The extensions of the format's files, in lower case.
    pub extensions: &'static [&'static str],
    /// The names of the [`Options`] that apply to the format.
    pub takes: &'static [&'static str],
    pub(super) read: Reader,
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
