//! Leaves the open scene for another, after asking about any unsaved work.

use std::{path::PathBuf, rc::Rc};

use egui::ViewportCommand;

use super::saving::{AfterSave, save};
use crate::{
    convert::{Opened, Options},
    document::{Document, Recovery},
    edit::TOOLS,
    examples::Example,
    gui::{
        dialogs::{
            FilePicker, ImportForm, Next, OnFailure, PickerMode, Prompt, SizeForm, SlowTask, fail,
            failing, notify, offer_recovery,
        },
        storage::{self, file_name},
        widgets,
        workspace::{Departure, OpenLesson, Workspace},
    },
};

/// Goes ahead with `departure`, after asking about any unsaved work.
pub fn depart(workspace: &mut Workspace, departure: Departure) -> Next {
    if !workspace.has_unsaved_changes() {
        return ask_about_replaced_work(workspace, departure);
    }
    let text = format!("{} has changes that are not saved.", workspace.scene_name());
    let then: AfterSave = Rc::new(move |it| ask_about_replaced_work(it, departure.clone()));
    let prompt = Prompt::saying("Save your changes?", 340.0, text);
    prompt.ask(["Save", "Discard"], |saves, it| if saves { save(it, Some(then)) } else { then(it) })
}

/// Asks about any unsaved work that a reload replaced, which is about to lose its undo step.
fn ask_about_replaced_work(workspace: &mut Workspace, departure: Departure) -> Next {
    if workspace.document.replaced_work().is_empty() {
        return leave(workspace, departure);
    }
    let name = workspace.scene_name();
    let advice = "Kept changes can be recovered later. To have them now, cancel and undo.";
    let prompt = Prompt::new("Keep your earlier changes?", 420.0, move |ui| {
        ui.label(format!("Reloading {name} replaced changes that were not saved."));
        widgets::remark(ui, advice);
    });
    prompt.ask(["Keep", "Discard"], |keeps, it| {
        if keeps { keep_replaced_work(it, departure) } else { leave(it, departure) }
    })
}

/// Leaves the work that reloads replaced to be offered later, and then departs.
fn keep_replaced_work(workspace: &Workspace, departure: Departure) -> Next {
    let title = "Could not keep the changes";
    let Some(folder) = workspace.recovery_folder() else {
        return fail(title, "this system has no folder for recovery copies");
    };
    let work = workspace.document.replaced_work();
    let copy = move || work.iter().try_for_each(|it| Recovery::start(&folder)?.keep(Some(it)));
    let finish = move |workspace: &mut Workspace, copied| match copied {
        Ok(()) => {
            workspace.document.release_replaced_work();
            leave(workspace, departure)
        }
        Err(error) => fail(title, error),
    };
    Next::show(
        SlowTask::start(&workspace.host, "Keeping the changes", copy, finish).uninterruptible(),
    )
}

/// Carries out `departure`, with no more questions.
fn leave(workspace: &mut Workspace, departure: Departure) -> Next {
    let example = |example: &Example, name: Option<&str>| {
        let mut next =
            workspace.for_document(Document::new(example.scene(), None), name.map(Into::into));
        // A lesson says what to drag, which any other tool would paint over.
        next.tool = TOOLS[0];
        next
    };
    match departure {
        Departure::New => Next::show(SizeForm::NEW),
        Departure::Browse => {
            Next::show(FilePicker::new(PickerMode::Open, workspace.base_path(), open))
        }
        Departure::Open(path) => open(workspace, path, failing("Could not open")),
        Departure::Example(it) => {
            let mut next = example(it, Some(it.file));
            next.timeline.playing = next.scene().sky.is_some();
            Next::open(next)
        }
        Departure::Lesson(lesson) => {
            let mut next = example(&lesson.example, lesson.example.file.rsplit('/').next());
            next.lesson = Some(OpenLesson { lesson, shows_card: true });
            Next::open(next)
        }
        Departure::Recover => offer_recovery(workspace)
            .unwrap_or_else(|| notify(workspace, "There is no unsaved work to recover.")),
        Departure::Quit => {
            workspace.is_quitting = true;
            workspace.host.context.send_viewport_cmd(ViewportCommand::Close);
            Next::Done
        }
    }
}

fn open(workspace: &mut Workspace, path: PathBuf, failed: OnFailure) -> Next {
    let (title, strategies) =
        (format!("Opening {}", file_name(&path)), workspace.host.strategies.clone());
    let read = move || storage::open(&path, &Options::default(), &strategies).map(|it| (it, path));
    Next::show(SlowTask::start(&workspace.host, title, read, |workspace, opened| match opened {
        Ok((opened, path)) => start_on(workspace, opened, Some(path)),
        Err(error) => failed(error.to_string()),
    }))
}

/// Replaces the open scene with one that came from `file`.
pub fn start_on(workspace: &Workspace, opened: Opened, file: Option<PathBuf>) -> Next {
    let Opened { scene, import_report } = opened;
    // An imported file is not a scene file, and must never be saved over.
    let own_file = file.as_deref().filter(|_| import_report.is_none());
    let mut next = workspace.for_document(Document::new(scene, own_file), file.clone());
    file.inspect(|it| next.remember(it));
    let then = match import_report {
        Some(report) if report.candidates.is_empty() && report.warnings.is_empty() => {
            notify(&mut next, format!("Imported. {}", report.remarks.join(" ")))
        }
        Some(report) => Next::show(ImportForm::new(&mut next, Some(report))),
        None => Next::Done,
    };
    Next::Open(next, then.into())
}

pub fn choose_art(workspace: &Workspace) -> Next {
    Next::show(FilePicker::new(
        PickerMode::Art,
        workspace.base_path(),
        |workspace, path, failed| {
            let (title, read) =
                (format!("Opening {}", file_name(&path)), move || storage::open_art(&path));
            Next::show(SlowTask::start(&workspace.host, title, read, |workspace, art| match art {
                Ok(art) => {
                    workspace.act("choose art", |it, _| {
                        (it.art, it.art_at) = (Some(art), Default::default())
                    });
                    Next::Done
                }
                Err(error) => failed(error.to_string()),
            }))
        },
    ))
}
