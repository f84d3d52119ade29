//! From any level to a scene: a format's reader fills in a draft, and a [`Level`] makes scenes of it.

mod canvas;
mod draft;
mod importers;
mod json;
mod ldtk;
mod level;
mod movingai;
mod objects;
mod options;
mod png_mask;
mod reimport;
mod report;
mod roles;
mod tiled;
mod uvtt;
mod walls;

pub use self::{
    importers::{IMPORTERS, Importer},
    level::{Level, Opened, open},
    options::{Channel, Options},
    report::{Candidate, Report},
    roles::Role,
};
