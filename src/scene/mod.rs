//! A scene, and everything that it is made of.
//!
//! A [`Scene`] is a [`World`], which is all that the engine reads, with what a file adds to that: a
//! note, checks, comments, and the level that it was imported from.

#[cfg(feature = "files")]
mod art_file;
mod check;
pub(crate) mod comments;
mod data;
mod imported;
#[cfg(feature = "files")]
mod keys;
mod provenance;
mod resize;
mod validate;

pub(crate) use self::imported::{HandEdits, Imported, Line};
#[cfg(feature = "files")]
pub(crate) use self::keys::LevelIds;
#[cfg(feature = "convert")]
pub(crate) use self::keys::UniqueKeys;
pub use self::{
    check::{Check, Claim, Encoding},
    data::Scene,
    provenance::Provenance,
};
pub use crate::{file::Link, view::View, world::*};
