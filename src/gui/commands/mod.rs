//! What menu items, keys and icon buttons do.

mod command;
pub mod list;
pub mod shortcuts;

pub use self::{
    command::{Command, command_button, menu_item},
    shortcuts::{escape, key_press, take_key},
};
