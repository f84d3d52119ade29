//! Work that runs off the window's thread.

mod runner;
mod thread;

pub use self::{
    runner::{Emit, Host, JobRunner},
    thread::Schedule,
};
