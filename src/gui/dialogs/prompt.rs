//! Dialogs of a few sentences: questions, messages and failures.

use egui::Ui;

use super::dialog::{Answer, Dialog, Next, OnFailure, buttons, show_failure};
use crate::gui::workspace::Workspace;

type OnAnswer = Box<dyn FnOnce(bool, &mut Workspace) -> Next>;

pub struct Prompt {
    title: &'static str,
    width: f32,
    contents: Box<dyn Fn(&mut Ui)>,
    /// The main button, and any other beside Cancel.
    buttons: (&'static str, Option<&'static str>),
    then: OnAnswer,
}

impl Prompt {
    /// Shows `contents` over an OK button.
    pub fn new(title: &'static str, width: f32, contents: impl Fn(&mut Ui) + 'static) -> Self {
        let (contents, then) = (Box::new(contents), Box::new(|_, _: &mut Workspace| Next::Done));
        Self { title, width, contents, buttons: ("OK", None), then }
    }

    pub fn saying(title: &'static str, width: f32, text: String) -> Self {
        Self::new(title, width, move |ui| _ = ui.label(&text))
    }

    /// Offers `accept` and `other` in place of OK. `then` is told if the first was chosen.
    pub fn ask(
        self,
        [accept, other]: [&'static str; 2],
        then: impl FnOnce(bool, &mut Workspace) -> Next + 'static,
    ) -> Next {
        Next::show(Self { buttons: (accept, Some(other)), then: Box::new(then), ..self })
    }
}

impl Dialog for Prompt {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading(self.title);
        (self.contents)(ui);
        buttons(ui, self.buttons.0, self.buttons.1)
    }

    fn answer(self: Box<Self>, answer: Answer, workspace: &mut Workspace) -> Next {
        (self.then)(answer == Answer::Accept, workspace)
    }

    fn width(&self, _: f32) -> f32 {
        self.width
    }

    fn name(&self) -> &str {
        self.title
    }
}

/// Tells the user that something has failed, and why.
pub fn fail(title: &'static str, cause: impl ToString) -> Next {
    let cause = cause.to_string();
    Next::show(Prompt::new(title, 520.0, move |ui| show_failure(ui, &cause)))
}

pub fn failing(title: &'static str) -> OnFailure {
    Box::new(move |cause| fail(title, cause))
}
