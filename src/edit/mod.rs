//! The editor's tools, free of any window.
//!
//! A press starts a [`Gesture`], which is then told of every place that the pointer passes. Tools
//! only change the scene, and their caller sees to undo. To add a tool, list it in [`TOOLS`].

pub mod actions;
mod cells;
mod doorway;
mod grip;
mod pointer;
mod presets;
mod selection;
mod state;
mod tool;
mod tools;

pub use self::{
    cells::{Marquee, Turn},
    doorway::cut_doorway,
    grip::{Grip, Handle, door_handle, handles},
    pointer::Pointer,
    presets::{PRESETS, Preset},
    selection::{LayerState, Part, Selection},
    state::{Moment, Pin, Probe, ToolState},
    tool::{Gesture, Preview, Site, Tool, ToolOption},
    tools::{TOOLS, marquee::MARQUEE, routes::ROUTE, select::SELECT},
};
