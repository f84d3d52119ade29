//! The state that panels, commands and instruments all work on.

mod action;
mod camera;
mod frame_log;
mod options;
mod preferences;
mod state;
pub mod timeline;
pub mod walker;

pub use self::{action::*, camera::*, frame_log::*, options::*, preferences::*, state::*};
