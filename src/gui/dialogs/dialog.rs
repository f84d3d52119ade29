//! What a dialog is, what can follow one, and the parts that dialogs share.

use egui::{Align, Atom, Button, Context, Key, Layout, RichText, Ui, Vec2};

use crate::gui::{theme, workspace::Workspace};

/// The least size of a button that ends a dialog, in points.
const BUTTON_SIZE: Vec2 = Vec2::new(76.0, 26.0);

/// A modal dialog.
pub trait Dialog {
    /// Shows the contents, and gives the answer once there is one.
    fn show(&mut self, ui: &mut Ui) -> Option<Answer>;

    /// Carries out any `answer` but Cancel. The dialog has closed, unless it shows itself again.
    fn answer(self: Box<Self>, answer: Answer, workspace: &mut Workspace) -> Next;

    /// Takes back whatever the dialog has changed.
    fn cancel(&self, _: &mut Workspace) {}

    /// Whether the dialog has work that waits for no click. If so, it gets [`Answer::Due`].
    fn is_due(&mut self, _: &Context) -> bool {
        false
    }

    fn kind(&self) -> DialogKind {
        DialogKind::Plain
    }

    /// The width in points, in a `window` of that width.
    fn width(&self, _window: f32) -> f32 {
        520.0
    }

    /// The name under which egui remembers the dialog's size.
    fn name(&self) -> &str {
        std::any::type_name::<Self>()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum DialogKind {
    Plain,
    /// Enter or Escape in a field ends that field, and not the whole dialog.
    Form,
    /// A form that stands aside, since the canvas is its preview.
    SideForm,
    /// Shows work that the user waits for.
    Progress,
    /// Shows such work, and may not be closed or replaced.
    Uninterruptible,
}

/// How a dialog was left.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Cancel,
    /// The button between Cancel and the main one.
    Other,
    Accept,
    /// See [`Dialog::is_due`].
    Due,
}

/// What the editor does after an action or an answer.
#[must_use]
pub enum Next {
    Done,
    Show(Box<dyn Dialog>),
    /// Keeps a dialog out of sight until it is due, in place of any other of its name.
    Background(Box<dyn Dialog>),
    /// Replaces the open document, and goes on.
    Open(Box<Workspace>, Box<Next>),
}

impl Next {
    pub fn show(dialog: impl Dialog + 'static) -> Self {
        Self::Show(Box::new(dialog))
    }

    pub fn open(workspace: Box<Workspace>) -> Self {
        Self::Open(workspace, Box::new(Self::Done))
    }
}

/// Ends with a `notice` in the status bar.
pub fn notify(workspace: &mut Workspace, notice: impl Into<String>) -> Next {
    workspace.notice = Some(notice.into());
    Next::Done
}

/// Says what follows a failure, given its cause.
pub type OnFailure = Box<dyn FnOnce(String) -> Next>;

/// Shows why something failed, in a fixed-width font, since `message` may point at a column.
pub fn show_failure(ui: &mut Ui, message: &str) {
    let label =
        |text| egui::Label::new(RichText::new(text).monospace().color(theme::BAD)).selectable(true);
    match message.split_once('\n').filter(|_| message.ends_with('^')) {
        // Wrapping the line at fault would part it from its caret.
        Some((cause, excerpt)) => {
            ui.add(label(cause));
            egui::ScrollArea::horizontal().show(ui, |ui| ui.add(label(excerpt).extend()));
        }
        None => _ = ui.add(label(message)),
    }
}

/// The row that ends a dialog. Enter accepts, and "OK" needs no Cancel beside it.
pub fn buttons(ui: &mut Ui, accept: &str, other: Option<&str>) -> Option<Answer> {
    let mut choices = vec![(accept, Answer::Accept)];
    choices.extend((accept != "OK").then_some(("Cancel", Answer::Cancel)));
    choices.extend(other.map(|name| (name, Answer::Other)));
    buttons_for(ui, &choices)
}

/// A row of any `choices`, from the right. Enter accepts, if one of them does.
pub fn buttons_for(ui: &mut Ui, choices: &[(&str, Answer)]) -> Option<Answer> {
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    let mut chosen = choices.iter().map(|it| it.1).find(|&it| entered && it == Answer::Accept);
    ui.add_space(4.0);
    let size = Vec2::new(ui.available_width(), BUTTON_SIZE.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        for &(name, answer) in choices {
            let button = Button::new((Atom::grow(), name, Atom::grow()));
            if ui.add(button.selected(answer == Answer::Accept).min_size(BUTTON_SIZE)).clicked() {
                chosen = Some(answer);
            }
        }
    });
    chosen
}
