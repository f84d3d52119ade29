//! Other programs' levels as scenes, and scenes for other programs.
//!
//! To add a format, write its reader or writer and list it in [`IMPORTERS`] or [`EXPORTERS`].

mod export;
mod import;
mod properties;
mod xml;

#[cfg(feature = "gui")]
pub(crate) use self::export::Preview;
#[cfg(feature = "cli")]
pub(crate) use self::xml::Element;
pub use self::{
    export::{EXPORTERS, Export, ExportOptions, Exporter, ProtectedFiles},
    import::{Candidate, Channel, IMPORTERS, Importer, Level, Opened, Options, Report, Role, open},
};
