//! The questions that the editor stops to ask, and the slow work that it waits for.

mod dialog;
mod export;
mod file_picker;
mod import;
mod prompt;
mod recovery;
mod review;
mod size;
mod stack;
mod task;

pub use self::{
    dialog::*, export::*, file_picker::*, import::*, prompt::*, recovery::*, review::*, size::*,
    stack::*, task::*,
};
