//! Keeps the open scene up with its file and its art, when something else changes those.

use std::path::Path;

use super::{
    Editor,
    chore::Chore,
    dialogs::Dialog,
    keeper::{Charge, News},
};

impl Editor {
    /// What the keeper should look after now.
    pub(super) fn charge(&self) -> Charge {
        Charge {
            unsaved: self.document.snapshot().filter(|_| !self.quitting),
            file: self.document.path().map(Path::to_owned),
            art: self.document.art_file(),
        }
    }

    /// Acts on the keeper's news. That waits while a dialog or a gesture holds a copy of the scene.
    pub(super) fn watch_disk(&mut self) {
        while self.dialog.is_none()
            && !self.canvas.is_busy()
            && let Ok(news) = self.keeper.news.try_recv()
        {
            match news {
                News::Touched => self.follow_file(),
                News::Repainted(file, art) => {
                    self.document.replace_art(&file, &art);
                    let name = file.path().file_name().unwrap_or_default().display();
                    self.notice = Some(format!("Reloaded {name}, which had changed"));
                }
                News::ArtUnread(error) => {
                    self.notice = Some(format!("The art is shown as it was. {error}"));
                }
                News::NotKept(error) => {
                    self.notice = Some(format!("No recovery copy was kept: {error}"));
                }
            }
        }
    }

    /// Reloads a file that has changed, or asks if that would replace unsaved work.
    fn follow_file(&mut self) {
        if self.document.path().is_some_and(|path| !path.exists()) {
            self.document.overrule_disk();
            let name = self.scene_name();
            self.notice = Some(format!("{name} is gone from the disk. Save to put it back."));
        } else if self.document.changed_on_disk() {
            match self.document.is_modified() {
                true => self.dialog = Some(Dialog::Changed),
                false => self.reload(),
            }
        }
    }

    pub(super) fn reload(&mut self) {
        let Some(load) = self.document.start_reloading(&self.host.strategies) else { return };
        let (name, before) = (self.scene_name(), self.document.scene().clone());
        let title = format!("Reloading {name}");
        self.wait_for(Chore::new(title, load, move |editor, loaded| match loaded {
            // It can begin unasked, under a slider's drag that then goes on.
            Ok(_) if *editor.document.scene() != before => editor.dialog = Some(Dialog::Changed),
            Ok(loaded) => {
                editor.document.finish_reloading(loaded);
                editor.notice = Some(format!("Reloaded {name}, which had changed"));
            }
            Err(error) => editor.fail("The file has changed, and could not be reloaded", error),
        }));
    }
}
