//! A scene that is being edited: its file, and its history.
//!
//! History is a list of snapshots. They share whatever they have in common, so no edit needs code
//! to undo it, and memory grows with what changed.

mod art;
mod history;
mod recovery;
pub(crate) mod storage;

pub use self::{
    art::ArtFile,
    history::{Document, Reloaded, Saved, Snapshot},
    recovery::Recovery,
};
