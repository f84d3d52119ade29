//! What menu items, keys and icon buttons do.

pub mod command;
pub mod list;
pub mod shortcuts;
