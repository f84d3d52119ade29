//! Work that the user waits for, such as opening a file. It runs on a thread, so the window stays
//! alive, and its dialog holds up editing, so its result overwrites no edit.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use egui::{Spinner, Ui};

use super::{
    Editor,
    dialogs::{self, Answer, Dialog},
};

/// A chore that is done within this shows nothing, since a dialog would only flicker.
const INSTANT: Duration = Duration::from_millis(40);

/// What the editor does with the result.
type Sequel = Box<dyn FnOnce(&mut Editor) + Send>;

pub struct Chore {
    title: String,
    /// Whether its result can be thrown away with nothing left half done.
    can_cancel: bool,
    done: Receiver<Sequel>,
}

impl Chore {
    /// Starts `work`, whose result goes to `then`.
    pub fn new<T: Send + 'static>(
        title: impl Into<String>,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) -> Self {
        let (outbox, done) = mpsc::channel::<Sequel>();
        std::thread::spawn(move || {
            let result = work();
            _ = outbox.send(Box::new(|editor| then(editor, result)));
        });
        Self { title: title.into(), can_cancel: true, done }
    }

    pub fn without_cancel(self) -> Self {
        Self { can_cancel: false, ..self }
    }

    pub fn can_cancel(&self) -> bool {
        self.can_cancel
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Answer> {
        ui.horizontal(|ui| {
            ui.add(Spinner::new());
            ui.add(egui::Label::new(format!("{}…", self.title)).truncate());
        });
        self.can_cancel.then(|| dialogs::buttons_for(ui, &[("Cancel", Answer::Cancel)]))?
    }
}

impl Editor {
    /// Whether a file is being opened or saved, or other work is holding up editing.
    pub fn is_waiting(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Waiting(_)))
    }

    pub(super) fn wait_for(&mut self, chore: Chore) {
        self.finish_chore(chore, INSTANT);
    }

    pub(super) fn watch_chore(&mut self) {
        if let Some(Dialog::Waiting(chore)) =
            self.dialog.take_if(|it| matches!(it, Dialog::Waiting(_)))
        {
            self.finish_chore(chore, Duration::ZERO);
        }
    }

    fn finish_chore(&mut self, chore: Chore, patience: Duration) {
        match chore.done.recv_timeout(patience) {
            Ok(sequel) => sequel(self),
            Err(RecvTimeoutError::Timeout) => self.dialog = Some(Dialog::Waiting(chore)),
            Err(RecvTimeoutError::Disconnected) => {
                let cause = format!(
                    "{} failed, for a fault in Rushlight. The scene is as it was.",
                    chore.title
                );
                self.fail("Something went wrong", cause);
            }
        }
        self.host.context.request_repaint();
    }
}
