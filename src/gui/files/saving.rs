//! Saves the scene, and reloads it when something else has changed its file.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use crate::{
    FileError,
    gui::{
        dialogs::{
            FilePicker, Next, OnFailure, PickerMode, Prompt, SlowTask, fail, failing, notify,
        },
        storage::{self, file_name},
        workspace::Workspace,
    },
};

/// What follows a save that succeeds.
pub type AfterSave = Rc<dyn Fn(&mut Workspace) -> Next>;

/// Saves, asking where if the scene has no file.
pub fn save(workspace: &mut Workspace, then: Option<AfterSave>) -> Next {
    match workspace.document.path().map(Path::to_owned) {
        Some(_) if workspace.document.changed_on_disk() => {
            ask_to_reload(workspace, "Overwrite", |it| save(it, then))
        }
        Some(path) => save_to(workspace, path, then, failing("Could not save")),
        None => save_as(workspace, then),
    }
}

pub fn save_as(workspace: &Workspace, then: Option<AfterSave>) -> Next {
    let suggested = workspace.base_path().with_extension("ron");
    Next::show(FilePicker::new(PickerMode::SAVE, &suggested, move |it, path, failed| {
        save_to(it, path, then.clone(), failed)
    }))
}

fn save_to(
    workspace: &mut Workspace,
    path: PathBuf,
    then: Option<AfterSave>,
    failed: OnFailure,
) -> Next {
    let (title, write) =
        (format!("Saving {}", file_name(&path)), workspace.document.start_saving(&path));
    let finish = move |workspace: &mut Workspace, saved: Result<_, FileError>| match saved {
        Ok(saved) => {
            workspace.document.finish_saving(saved);
            workspace.remember(&path);
            workspace.notice = Some(format!("Saved {}", path.display()));
            workspace.origin = Some(path);
            then.map_or(Next::Done, |then| then(workspace))
        }
        Err(error) => failed(error.to_string()),
    };
    Next::show(SlowTask::start(&workspace.host, title, write, finish).uninterruptible())
}

/// Reloads a file that has changed, or asks if that would replace unsaved work.
pub fn follow_file(workspace: &mut Workspace) -> Next {
    if workspace.document.path().is_some_and(|path| !storage::exists(path)) {
        workspace.document.overrule_disk();
        let name = workspace.scene_name();
        workspace.notice = Some(format!("{name} is gone from the disk. Save to put it back."));
    }
    match workspace.document.changed_on_disk() {
        true if workspace.document.is_modified() => {
            ask_to_reload(workspace, "Keep mine", |_| Next::Done)
        }
        true => reload(workspace),
        false => Next::Done,
    }
}

/// Offers to reload, or by the button `keep` to overrule the file and `then` go on.
fn ask_to_reload(
    workspace: &Workspace,
    keep: &'static str,
    then: impl FnOnce(&mut Workspace) -> Next + 'static,
) -> Next {
    let name = workspace.scene_name();
    let text = format!("Something else has written to {name}. Reloading it can be undone.");
    Prompt::saying("The file has changed", 420.0, text).ask(["Reload", keep], |reloads, it| {
        if reloads {
            return reload(it);
        }
        it.document.overrule_disk();
        then(it)
    })
}

fn reload(workspace: &Workspace) -> Next {
    let Some(load) = workspace.document.start_reloading(&workspace.host.strategies) else {
        return Next::Done;
    };
    let (name, before) = (workspace.scene_name(), workspace.scene().clone());
    let title = format!("Reloading {name}");
    Next::show(SlowTask::start(
        &workspace.host,
        title,
        load,
        move |workspace, loaded| match loaded {
            // A reload can begin unasked, under a slider's drag that then goes on.
            Ok(_) if *workspace.scene() != before => {
                ask_to_reload(workspace, "Keep mine", |_| Next::Done)
            }
            Ok(loaded) => {
                workspace.document.finish_reloading(loaded);
                notify(workspace, format!("Reloaded {name}, which had changed"))
            }
            Err(error) => fail("The file has changed, and could not be reloaded", error),
        },
    ))
}
