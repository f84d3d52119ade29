//! The state that panels, commands and instruments all work on.

pub mod action;
pub mod camera;
pub mod frame_log;
pub mod options;
pub mod preferences;
mod state;
pub mod timeline;
pub mod walker;

pub use self::state::{OpenLesson, Workspace};
