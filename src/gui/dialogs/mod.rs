//! The questions that the editor stops to ask, and the slow work that it waits for.

mod dialog;
mod export;
mod file_picker;
mod import;
mod prompt;
mod recovery;
mod review;
mod size;
mod stack;
mod task;

pub use self::{
    dialog::{Answer, Dialog, DialogKind, Next, OnFailure, notify},
    export::{ExportForm, ExportJob},
    file_picker::{FilePicker, PickerMode},
    import::ImportForm,
    prompt::{Prompt, fail, failing},
    recovery::offer_recovery,
    review::Review,
    size::SizeForm,
    stack::DialogStack,
    task::Task,
};
