//! What the editor remembers from one run to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::gui::storage;

const FILE_NAME: &str = "editor.ron";
const RECENT_FILES: usize = 10;

/// The tabs of the right panel.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    Lab,
    Lights,
    Level,
    Sky,
    History,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub window: [f32; 2],
    /// The widths of the left and right panels, in points.
    pub panels: [f32; 2],
    pub tab: Tab,
    /// Whether the panel under the canvas is shown.
    pub instruments: bool,

    /// The pixels between grid lines.
    pub grid_step: u32,
    pub grid: bool,
    pub snap: bool,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            window: [1280.0, 720.0],
            panels: [252.0; 2],
            tab: Tab::Lab,
            instruments: true,
            grid_step: 8,
            grid: false,
            snap: false,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// Preferences are only a convenience, so a failure to read or write them is ignored.
    pub fn load(folder: Option<&Path>) -> Self {
        let read = || ron::from_str(&storage::read_text(&folder?.join(FILE_NAME)).ok()?).ok();
        read().unwrap_or_default()
    }

    pub fn save(&self, folder: Option<&Path>) {
        if let (Some(folder), Ok(text)) = (folder, ron::to_string(self)) {
            _ = storage::ensure_folder(folder);
            _ = storage::write(&folder.join(FILE_NAME), text.as_bytes());
        }
    }

    pub fn remember(&mut self, file: &Path) {
        let file = storage::absolute(file);
        self.recent.retain(|known| *known != file);
        self.recent.insert(0, file);
        self.recent.truncate(RECENT_FILES);
    }
}
