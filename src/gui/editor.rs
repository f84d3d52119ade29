//! The editor as a whole: the order of a frame, and what becomes of actions and answers.

use std::path::PathBuf;

use egui::{Context, Key, Pos2, Ui, ViewportCommand};

use super::{
    commands::{escape, key_press, shortcuts, take_key},
    dialogs::{
        Answer, Dialog, DialogKind, DialogStack, ExportForm, ImportForm, Next, Prompt, Review,
        SizeForm, SlowTask, offer_recovery,
    },
    document_view::DocumentView,
    files::{autosave::Autosave, exporting, opening, saving},
    jobs::Host,
    theme,
    widgets::fields,
    workspace::{Action, Departure, Preferences, Workspace},
};
use crate::{
    convert::Opened,
    document::Document,
    geom::{Pixel, Point},
    strategy::Strategies,
};

/// The editor, as an eframe app.
#[doc(hidden)]
pub struct Editor {
    view: DocumentView,
    dialogs: DialogStack,
    /// `None` where there is no folder for recovery copies.
    autosave: Option<Autosave>,
    title: String,
    /// egui knows of a popup only once it is drawn, which is after the keys are taken.
    popup_was_open: bool,
    /// Escape was pressed during a slider's drag, which goes on until the button comes up.
    is_abandoning: bool,
    /// The field that had the keyboard at the end of the last frame.
    typing_in: Option<egui::Id>,
}

impl Editor {
    /// An editor of a scene that came from `file`. Its preferences and recovery copies are kept in
    /// `state_folder`, if there is one.
    pub fn new(
        context: &Context,
        opened: Opened,
        file: Option<PathBuf>,
        strategies: Strategies,
        state_folder: Option<PathBuf>,
    ) -> Self {
        theme::install(context);
        let host = Host { context: context.clone(), strategies };
        let mut workspace =
            Workspace::new(host, state_folder, Document::new(opened.scene.clone(), None));
        workspace.preferences = Preferences::load(workspace.state_folder.as_deref());
        let start = opening::start_on(&workspace, opened, file);
        let mut editor = Self {
            autosave: workspace.recovery_folder().map(|it| Autosave::new(context, it)),
            view: DocumentView::new(workspace),
            dialogs: DialogStack::default(),
            title: String::new(),
            popup_was_open: false,
            is_abandoning: false,
            typing_in: None,
        };
        editor.go_on(start);
        editor.dialogs.postponed = editor.dialogs.open.take();
        editor.go_on(offer_recovery(&editor.view.workspace).unwrap_or(Next::Done));
        editor
    }

    /// The scene that is being edited.
    pub fn document(&self) -> &Document {
        &self.view.workspace.document
    }

    /// Where the player has walked to, if there is one.
    pub fn player_position(&self) -> Option<Pixel> {
        self.view.workspace.walker.position()
    }

    /// Where a point of the scene is in the window.
    pub fn screen_position(&self, point: Point) -> Pos2 {
        self.view.workspace.camera.to_screen(point)
    }

    /// The colour that the canvas shows for `pixel`, once its frame has caught up with every edit.
    pub fn shown_color(&self, pixel: Pixel) -> Option<[u8; 4]> {
        let renderer = &self.view.canvas.renderer;
        renderer.color_at(pixel).filter(|_| !renderer.runner.is_busy())
    }

    /// The scene's time, at 60 ticks a second.
    pub fn tick(&self) -> u64 {
        self.view.workspace.timeline.tick
    }

    /// Whether a file is being opened or saved, or other work is holding up editing.
    pub fn is_waiting(&self) -> bool {
        matches!(self.dialogs.kind(), Some(DialogKind::Progress | DialogKind::Uninterruptible))
    }

    /// Runs the editor for one frame, in the whole of `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        self.take_results(ui);
        let had_dialog = self.dialogs.open.is_some();
        let keys_are_free = !had_dialog && !ui.text_edit_focused();
        self.watch_window(ui);
        self.take_keys(ui, keys_are_free);
        self.view.advance(ui, keys_are_free);
        self.view.show(ui, had_dialog || self.dialogs.open.is_some(), self.popup_was_open);
        self.take_actions();
        let answered = self.dialogs.show(ui, self.popup_was_open, self.typing_in.is_some());
        answered.into_iter().for_each(|(dialog, answer)| self.answer(dialog, answer));

        self.popup_was_open = ui.any_popup_open() || egui::Popup::is_any_open(ui);
        self.end_step(ui);
        let DocumentView { workspace, canvas, watcher, .. } = &mut self.view;
        canvas.request_frame(workspace);
        watcher.follow(&workspace.document);
        self.autosave.iter_mut().for_each(|it| it.follow(workspace));
        workspace.preferences.window = (ui.content_rect().size() * ui.zoom_factor()).into();
    }

    /// Takes what has been done in the background since the last frame.
    fn take_results(&mut self, context: &Context) {
        if let Some(dialog) = self.dialogs.take_due(context) {
            self.answer(dialog, Answer::Due);
        }
        self.view.canvas.renderer.receive(context, &mut self.view.workspace.frame_log);
        // Changes on disk wait while a dialog or a gesture holds a copy of the scene.
        while self.dialogs.open.is_none()
            && !self.view.workspace.is_dragging()
            && let Some(next) = self.view.watcher.next(&mut self.view.workspace)
        {
            self.go_on(next);
        }
    }

    /// Keeps the title up to date, guards the close button, and opens a dropped file.
    fn watch_window(&mut self, context: &Context) {
        let workspace = &mut self.view.workspace;
        let modified = workspace.has_unsaved_changes();
        let title =
            format!("{}{} - Rushlight", workspace.scene_name(), if modified { "*" } else { "" });
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let is_closing = context.input(|input| input.viewport().close_requested());
        let would_lose_work = || modified || !workspace.document.replaced_work().is_empty();
        if is_closing && !workspace.is_quitting && would_lose_work() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            workspace.request(Action::Depart(Departure::Quit));
        }
        let dropped = context.input(|it| Some(it.raw.dropped_files.first()?.path().to_owned()));
        workspace.actions.extend(dropped.map(|path| Action::Depart(Departure::Open(path))));
        self.take_actions();
    }

    /// Takes the keys in the order of their coming, since a slow frame may bring several.
    fn take_keys(&mut self, context: &Context, keys_are_free: bool) {
        let keys: Vec<_> = context.input(|it| it.events.iter().filter_map(key_press).collect());
        for (modifiers, key) in keys {
            let workspace = &mut self.view.workspace;
            if self.dialogs.open.is_some() {
                return;
            }
            if key == Key::Escape {
                self.is_abandoning |= escape(workspace, self.popup_was_open);
            } else if !workspace.is_dragging() && take_key(workspace, modifiers, key, keys_are_free)
            {
                context.input_mut(|input| input.consume_key(modifiers, key));
                self.take_actions();
            }
        }
    }

    fn take_actions(&mut self) {
        for action in std::mem::take(&mut self.view.workspace.actions) {
            if self.dialogs.kind() != Some(DialogKind::Uninterruptible) {
                let next = perform(&mut self.view.workspace, action);
                self.go_on(next);
            }
        }
    }

    fn answer(&mut self, dialog: Box<dyn Dialog>, answer: Answer) {
        if answer == Answer::Cancel {
            dialog.cancel(&mut self.view.workspace);
            return self.go_on(Next::Done);
        }
        let next = dialog.answer(answer, &mut self.view.workspace);
        self.go_on(next);
    }

    fn go_on(&mut self, next: Next) {
        let (dialogs, context) = (&mut self.dialogs, &self.view.workspace.host.context);
        context.request_repaint();
        match next {
            Next::Done => {}
            Next::Show(mut dialog) => match dialog.is_due(context) {
                true => self.answer(dialog, Answer::Due),
                false => dialogs.open = Some(dialog),
            },
            Next::Background(task) => {
                dialogs.background.retain(|it| it.name() != task.name());
                dialogs.background.push(task);
            }
            Next::Open(workspace, then) => {
                (dialogs.open, dialogs.postponed) = (None, None);
                self.view = DocumentView::new(*workspace);
                self.go_on(*then);
            }
        }
        self.dialogs.open = self.dialogs.open.take().or_else(|| self.dialogs.postponed.take());
    }

    /// Ends or takes back the step that the panels are making. A slider's drag, or the typing in
    /// one field, is one step however many frames it lasts.
    fn end_step(&mut self, context: &Context) {
        let is_pressed = context.input(|input| input.pointer.any_down());
        let field = context.memory(|it| it.focused()).filter(|_| context.text_edit_focused());
        let is_new_field = std::mem::replace(&mut self.typing_in, field) != field;
        if fields::take_refusal(context) || self.is_abandoning {
            self.view.workspace.document.cancel();
        }
        self.is_abandoning &= is_pressed;
        let is_over = if field.is_some() { is_new_field } else { !is_pressed };
        if is_over && !self.view.workspace.is_dragging() {
            self.view.workspace.document.commit();
        }
    }
}

fn perform(workspace: &mut Workspace, action: Action) -> Next {
    match action {
        Action::Depart(departure) => opening::depart(workspace, departure),
        Action::Save => saving::save(workspace, None),
        Action::SaveAs => saving::save_as(workspace, None),
        Action::ImportAgain => Next::show(ImportForm::new(workspace, None)),
        Action::ExportScene => Next::show(ExportForm::new(workspace, exporting::export_scene)),
        Action::ExportMeasurement(bundle) => exporting::export_bundle(workspace, *bundle),
        Action::Resize => Next::show(SizeForm::of(workspace.scene())),
        Action::ChooseArt => opening::choose_art(workspace),
        Action::ShowShortcuts => {
            Next::show(Prompt::new("Keyboard shortcuts", 830.0, shortcuts::sheet))
        }
        Action::ReviewGolden(title, evidence) => {
            Next::show(Review::new(&workspace.host.context, &title, &evidence))
        }
        Action::Edit { title, label, edit } => {
            let (mut scene, mut tools) = (workspace.scene().clone(), workspace.tools.clone());
            let work = move || {
                edit(&mut scene, &mut tools);
                (scene, tools)
            };
            Next::show(SlowTask::start(&workspace.host, title, work, move |workspace, made| {
                workspace.act(label, |scene, tools| (*scene, *tools) = made);
                Next::Done
            }))
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let Workspace { preferences, state_folder, .. } = &self.view.workspace;
        preferences.save(state_folder.as_deref());
    }
}
