//! The bars and the side panels round the canvas.

mod check_form;
mod history;
mod inspector;
mod lab;
pub mod lesson;
mod level;
mod light_list;
pub mod menu_bar;
pub mod side;
mod sky;
pub mod status;
mod title;
mod toolbar;
mod view_notes;
