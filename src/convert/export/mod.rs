//! A scene for other programs. Each writer says what its format cannot hold.

mod bake;
mod exporter;
mod features;
mod godot;
mod job;
mod outlines;
mod plain;
#[cfg(feature = "gui")]
mod preview;
mod protected;
mod tiled;
mod uvtt;

use std::path::Path;

pub(super) use self::outlines::painting_order;
#[cfg(feature = "gui")]
pub(crate) use self::preview::Preview;
pub use self::{
    exporter::Exporter,
    job::{Export, ExportOptions},
    protected::ProtectedFiles,
};
use crate::file;

/// Every format that can be exported.
pub static EXPORTERS: [Exporter; 7] = [
    bake::PNG,
    bake::EXR,
    plain::JSON,
    plain::SVG,
    tiled::EXPORTER,
    uvtt::EXPORTER,
    godot::EXPORTER,
];

impl Exporter {
    /// The exporter that writes files with the extension of `path`.
    pub fn of(path: &Path) -> Option<&'static Self> {
        EXPORTERS.iter().find(|it| it.extensions.contains(&&*file::extension(path)))
    }
}
