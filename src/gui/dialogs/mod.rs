//! The questions that the editor stops to ask, and the slow work that it waits for.

pub mod dialog;
pub mod export;
pub mod file_picker;
pub mod import;
pub mod prompt;
pub mod recovery;
pub mod review;
pub mod size;
pub mod stack;
pub mod task;
