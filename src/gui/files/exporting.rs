//! Exports the scene for another program, and what an instrument has measured.

use std::path::PathBuf;

use super::bundle::ExportBundle;
use crate::{
    View,
    analysis::{Lab, LabError},
    convert::ProtectedFiles,
    gui::{
        dialogs::{ExportJob, FilePicker, Next, PickerMode, Prompt, SlowTask, fail, notify},
        storage,
        workspace::{ExportChoices, Workspace},
    },
};

/// Asks where to write `job`, and suggests a name that none of the scene's own files has.
pub fn export_scene(workspace: &Workspace, job: ExportJob) -> Next {
    let ExportChoices { exporter, options } = job.choices;
    let protected = ProtectedFiles::of(workspace.scene())
        .with(workspace.document.path())
        .with(workspace.document.art_file().as_ref().map(|art| art.path()));
    let stem = workspace.base_path().file_stem().unwrap_or_default().to_string_lossy();
    // A bake under the scene's bare name would pass for its art.
    let kind = match options.view {
        _ if !exporter.bakes => "",
        View::Final => "-lit",
        _ => "-lightmap",
    };
    let path = |number: u32| {
        let number = if number == 1 { String::new() } else { format!("-{number}") };
        let name = format!("{stem}{kind}{number}.{}", exporter.extensions[0]);
        workspace.base_path().with_file_name(name)
    };
    let suggested = (1..).map(path).find(|it| exporter.check_outputs(it, &protected).is_ok());
    let (mode, suggested) = (PickerMode::Write(exporter.extensions), suggested.unwrap_or_default());
    let picker =
        FilePicker::new(mode, &suggested, move |it, path, _| write_scene(it, job.clone(), path));
    Next::show(picker.protecting(exporter, protected))
}

fn write_scene(workspace: &mut Workspace, job: ExportJob, path: PathBuf) -> Next {
    let ExportJob { scene, tick, choices } = job;
    let write = move |lab: &mut Lab| {
        let export = choices.exporter.export_at(&scene, tick, &path, choices.options, lab)?;
        storage::write_export(&export)?;
        let files = export.files.iter().rev().map(|it| format!("Wrote {}.", it.0.display()));
        Ok(files.chain(export.sentences()).collect())
    };
    start(workspace, "Exporting the scene", write, |_, lines: Vec<String>| {
        let contents = move |ui: &mut egui::Ui| lines.iter().for_each(|it| _ = ui.label(it));
        Next::show(Prompt::new("Exported", 520.0, contents))
    })
}

/// Asks for a folder, which must be new so that nothing is overwritten, and fills it.
pub fn export_bundle(workspace: &Workspace, bundle: ExportBundle) -> Next {
    let scene = workspace.base_path();
    let stem = scene.file_stem().unwrap_or_default().to_string_lossy();
    let name = |number: u32| scene.with_file_name(format!("{stem}-{}-{number}", bundle.command));
    let unused = (1..).map(name).find(|folder| !storage::exists(folder)).unwrap_or_default();
    Next::show(FilePicker::new(PickerMode::Export, &unused, move |workspace, folder, failed| {
        if let Err(error) = storage::new_folder(&folder) {
            return failed(error.to_string());
        }
        let bundle = bundle.clone();
        let write = move |lab: &mut Lab| bundle.write(lab, &folder).map(|()| folder);
        start(workspace, "Exporting a measurement", write, |workspace, folder| {
            notify(workspace, format!("Exported to {}", folder.display()))
        })
    }))
}

fn start<T: Send + 'static>(
    workspace: &mut Workspace,
    title: &str,
    write: impl FnOnce(&mut Lab) -> Result<T, LabError> + Send + 'static,
    then: fn(&mut Workspace, T) -> Next,
) -> Next {
    workspace.notice = Some("Exporting…".into());
    SlowTask::in_background(&workspace.host, title, write, move |workspace, written| {
        workspace.notice = None;
        written.map_or_else(|error| fail("Could not export", error), |it| then(workspace, it))
    })
}
