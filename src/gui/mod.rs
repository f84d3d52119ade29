//! The editor's window: the only part of the crate that knows egui.

mod canvas;
mod commands;
mod dialogs;
mod document_view;
mod editor;
mod files;
mod gizmos;
mod instruments;
mod jobs;
mod panels;
mod storage;
mod theme;
mod widgets;
mod window;
mod workspace;

pub use self::{
    editor::Editor,
    window::{WindowError, run},
};
