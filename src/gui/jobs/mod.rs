//! Work that runs off the window's thread.

pub mod runner;
pub mod thread;
