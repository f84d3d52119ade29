//! Opens the editor in a window of the desktop.

use std::path::PathBuf;

use super::{editor::Editor, storage, workspace::Preferences};
use crate::{convert::Opened, strategy::Strategies};

/// Why the window did not open.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no X11 or Wayland display, or its libraries are missing.
    #[error("the editor needs a display, and none could be opened")]
    NoDisplay,
    /// There is a display, but nothing to draw on it with.
    #[error("the editor needs OpenGL 2 or later, and this display does not offer it")]
    NoOpenGl,
}

/// Opens the editor on a scene that came from `file`, and returns when the window closes.
pub fn run(
    opened: Opened,
    file: Option<PathBuf>,
    strategies: Strategies,
) -> Result<(), WindowError> {
    let state_folder = storage::state_folder();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Rushlight")
        .with_app_id("rushlight")
        .with_inner_size(Preferences::load(state_folder.as_deref()).window)
        .with_min_inner_size([960.0, 540.0]);
    // Dithering would alter the pixels of the frame.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let editor = |context: &eframe::CreationContext| {
        Editor::new(&context.egui_ctx, opened, file, strategies, state_folder)
    };
    // The toolkit's own messages name its source files, and tell a user nothing.
    eframe::run_native("Rushlight", options, Box::new(|context| Ok(Box::new(editor(context)))))
        .map_err(|error| match error {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => WindowError::NoDisplay,
            _ => WindowError::NoOpenGl,
        })
}
