//! The middle of the window: the frame, comparisons of strategies, and the pointer on them.

mod cards;
mod comparison;
mod flashes;
mod frame;
mod input;
mod legend;
mod pane_images;
mod panel;
mod panes;
mod renderer;

pub use self::{cards::relight_card, panel::CanvasPanel, renderer::Renderer};
