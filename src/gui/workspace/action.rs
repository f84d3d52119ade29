//! What a panel or a command asks of the editor, because it needs a dialog or a file.

use std::{path::PathBuf, sync::Arc};

use crate::{
    Scene,
    check::Evidence,
    edit::ToolState,
    examples::{Example, Lesson},
    gui::files::bundle::ExportBundle,
};

/// Something that takes the open scene away.
#[derive(Clone)]
pub enum Departure {
    New,
    Browse,
    Open(PathBuf),
    Example(&'static Example),
    Lesson(&'static Lesson),
    Recover,
    Quit,
}

pub type SlowEdit = Box<dyn FnOnce(&mut Scene, &mut ToolState) + Send>;

pub enum Action {
    Depart(Departure),
    Save,
    SaveAs,
    ImportAgain,
    ExportScene,
    ExportMeasurement(Box<ExportBundle>),
    Resize,
    ChooseArt,
    ShowShortcuts,
    /// Shows the golden of the check with this title beside the frame that would replace it.
    ReviewGolden(String, Arc<Evidence>),
    /// Makes `edit` in the background under `title`, as the undo step `label`.
    Edit {
        title: &'static str,
        label: &'static str,
        edit: SlowEdit,
    },
}
