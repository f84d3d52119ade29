//! Opening, saving, watching and exporting the scene, without ever losing work unasked.

pub mod autosave;
pub mod bundle;
pub mod exporting;
pub mod opening;
pub mod saving;
pub mod watcher;
