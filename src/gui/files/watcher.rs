//! Notices when something else changes the scene's file or its art.

use std::{path::PathBuf, time::Duration};

use egui::Context;

use super::saving::follow_file;
use crate::{
    document::{ArtFile, Document},
    gui::{
        dialogs::Next,
        jobs::{JobRunner, Schedule},
        storage::{self, file_name},
        workspace::Workspace,
    },
    scene::Art,
};

/// How often the files are looked at.
const PERIOD: Duration = Duration::from_millis(500);

enum FileEvent {
    /// The time or the length of the scene's file has changed.
    Touched,
    /// The art's file holds this other picture now.
    Repainted(Box<ArtFile>, Art),
    /// The art's file cannot be read, for this reason.
    ArtUnread(String),
}

type WatchedFiles = (Option<PathBuf>, Option<ArtFile>);

pub struct Watcher(JobRunner<WatchedFiles, FileEvent>);

impl Watcher {
    pub fn new(context: &Context) -> Self {
        let (mut last_scene, mut last_art) = (None, None);
        Self(JobRunner::new(context, Schedule::Every(PERIOD), move |files, _, emit| {
            let (path, art): WatchedFiles = files;
            let scene = path.as_deref().map(storage::stamp);
            if std::mem::replace(&mut last_scene, scene) != scene {
                emit(FileEvent::Touched);
            }
            // Art that is new here is read too: an undo may bring back an outdated picture.
            let art = art.map(|file| (storage::stamp(file.path()), file));
            if let Some((_, file)) = art.as_ref().filter(|_| art != last_art) {
                match file.read_if_changed() {
                    Ok(Some(new)) => emit(FileEvent::Repainted(file.clone().into(), new)),
                    Ok(None) => {}
                    Err(error) => emit(FileEvent::ArtUnread(error.to_string())),
                }
            }
            last_art = art;
            Ok(())
        }))
    }

    pub fn follow(&mut self, document: &Document) {
        self.0.follow((document.path().map(Into::into), document.art_file()));
    }

    /// Acts on the oldest change that has been noticed, if there is one.
    pub fn next(&mut self, workspace: &mut Workspace) -> Option<Next> {
        workspace.notice = Some(match self.0.next(Duration::ZERO)?.1 {
            FileEvent::Touched => return Some(follow_file(workspace)),
            FileEvent::Repainted(file, art) => {
                workspace.document.replace_art(&file, &art);
                format!("Reloaded {}, which had changed", file_name(file.path()))
            }
            FileEvent::ArtUnread(cause) => format!("The art is shown as it was. {cause}"),
        });
        Some(Next::Done)
    }
}
