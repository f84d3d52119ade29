//! The state that panels, commands and instruments all work on.

mod action;
mod camera;
mod frame_log;
mod options;
mod preferences;
mod state;
pub mod timeline;
pub mod walker;

pub use self::{
    action::{Action, Departure, SlowEdit},
    camera::Camera,
    frame_log::{FRAMES_KEPT, FrameLog},
    options::{Aids, EditorOptions, ExportChoices, ViewMode},
    preferences::{Preferences, Tab},
    state::{OpenLesson, Workspace},
};
