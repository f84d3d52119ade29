//! Everything that a menu item or a key can do, listed once.

use egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, Ui};

use super::{Editor, files::Departure};
use crate::{edit::TOOLS, strategy::Strategy};

/// A menu item with its key.
pub struct Command {
    name: &'static str,
    shortcut: Option<KeyboardShortcut>,
    run: fn(&mut Editor, &egui::Context),
    available: fn(&Editor) -> bool,
    /// For a switch, whether it is on.
    checked: Option<fn(&Editor) -> bool>,
}

impl Command {
    const fn new(name: &'static str, run: fn(&mut Editor, &egui::Context)) -> Self {
        Self { name, shortcut: None, run, available: |_| true, checked: None }
    }

    const fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    const fn when(self, available: fn(&Editor) -> bool) -> Self {
        Self { available, ..self }
    }

    const fn switch(self, checked: fn(&Editor) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

const NEW: Command =
    Command::new("New…", |it, context| it.depart(Departure::New, context)).key(CTRL, Key::N);
const OPEN: Command =
    Command::new("Open…", |it, context| it.depart(Departure::Browse, context)).key(CTRL, Key::O);
const DEMO: Command =
    Command::new("Open the demo", |it, context| it.depart(Departure::Demo, context));
const SAVE: Command = Command::new("Save", |it, context| it.save(None, context)).key(CTRL, Key::S);
const SAVE_AS: Command =
    Command::new("Save as…", |it, _| it.ask_where_to_save(None)).key(CTRL_SHIFT, Key::S);
const QUIT: Command =
    Command::new("Quit", |it, context| it.depart(Departure::Quit, context)).key(CTRL, Key::Q);

const UNDO: Command = Command::new("Undo", |it, _| it.undo())
    .key(CTRL, Key::Z)
    .when(|it| it.document.next_undo().is_some());
const REDO: Command = Command::new("Redo", |it, _| it.redo())
    .key(CTRL_SHIFT, Key::Z)
    .when(|it| it.document.next_redo().is_some());
pub const DELETE_LIGHT: Command = Command::new("Delete the light", |it, _| it.delete_light())
    .key(PLAIN, Key::Delete)
    .when(|it| it.kit.selected.is_some_and(|id| it.document.scene().lights.get(id).is_some()));
const SMALLER: Command = Command::new("Smaller brush", |it, _| it.kit.set_size(it.kit.size() - 1))
    .key(PLAIN, Key::OpenBracket);
const LARGER: Command = Command::new("Larger brush", |it, _| it.kit.set_size(it.kit.size() + 1))
    .key(PLAIN, Key::CloseBracket);

const ZOOM_IN: Command =
    Command::new("Zoom in", |it, _| it.canvas.camera.step_zoom(true, None)).key(PLAIN, Key::Plus);
const ZOOM_OUT: Command = Command::new("Zoom out", |it, _| it.canvas.camera.step_zoom(false, None))
    .key(PLAIN, Key::Minus);
const FIT: Command =
    Command::new("Fit the scene", |it, _| it.canvas.camera.fit()).key(PLAIN, Key::Home);
const WORK_LIGHT: Command = Command::new("Work light", |it, _| it.aids.work_light ^= true)
    .key(PLAIN, Key::F2)
    .switch(|it| it.aids.work_light);
const LIGHTMAP: Command = Command::new("Lightmap alone", |it, _| it.aids.lightmap_only ^= true)
    .key(PLAIN, Key::F3)
    .switch(|it| it.aids.lightmap_only);
const HANDLES: Command = Command::new("Handles", |it, _| it.aids.hide_handles ^= true)
    .key(PLAIN, Key::F4)
    .switch(|it| !it.aids.hide_handles);
const TIMINGS: Command = Command::new("Timings", |it, _| it.timings.visible ^= true)
    .key(PLAIN, Key::F5)
    .switch(|it| it.timings.visible);

const HAS_PLAYER: fn(&Editor) -> bool = |it| it.walker.position().is_some();
pub const PAUSE: Command = Command::new("Pause", |it, _| it.walker.paused ^= true)
    .key(PLAIN, Key::K)
    .when(HAS_PLAYER)
    .switch(|it| it.walker.paused);
pub const STEP: Command = Command::new("Take one step", |it, _| {
    it.walker.paused = true;
    it.walker.step(it.document.scene(), &it.masks);
})
.key(PLAIN, Key::Period)
.when(HAS_PLAYER);
pub const RESTART: Command = Command::new("Back to the start", |it, _| it.walker.restart())
    .key(PLAIN, Key::Comma)
    .when(HAS_PLAYER);

/// Each menu, in groups that a line parts.
const MENUS: [(&str, &[&[Command]]); 4] = [
    ("File", &[&[NEW, OPEN, DEMO], &[SAVE, SAVE_AS], &[QUIT]]),
    ("Edit", &[&[UNDO, REDO], &[DELETE_LIGHT], &[SMALLER, LARGER]]),
    ("View", &[&[ZOOM_IN, ZOOM_OUT, FIT], &[WORK_LIGHT, LIGHTMAP, HANDLES, TIMINGS]]),
    ("Walk", &[&[PAUSE, STEP, RESTART]]),
];
/// Keys that people also try.
const ALIASES: [Command; 3] = [
    REDO.key(CTRL, Key::Y),
    DELETE_LIGHT.key(PLAIN, Key::Backspace),
    ZOOM_IN.key(PLAIN, Key::Equals),
];

impl Editor {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| {
                    ui.set_min_width(200.0);
                    for (index, group) in groups.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        group.iter().for_each(|command| self.menu_item(ui, command));
                    }
                });
            }
        });
    }

    fn menu_item(&mut self, ui: &mut Ui, command: &Command) {
        let mut button =
            Button::new(command.name).selected(command.checked.is_some_and(|on| on(self)));
        if let Some(shortcut) = &command.shortcut {
            button = button.shortcut_text(ui.format_shortcut(shortcut));
        }
        if ui.add_enabled((command.available)(self), button).clicked() {
            self.run(command, ui);
        }
    }

    /// A button for `command` that shows only an icon.
    pub(super) fn command_button(&mut self, ui: &mut Ui, icon: &str, command: &Command) {
        let keys = command
            .shortcut
            .map(|it| format!(" ({})", ui.format_shortcut(&it)))
            .unwrap_or_default();
        if super::widgets::icon_button(ui, icon, &format!("{}{keys}", command.name)).clicked() {
            self.run(command, ui);
        }
    }

    fn run(&mut self, command: &Command, context: &egui::Context) {
        if (command.available)(self) {
            self.notice = None;
            (command.run)(self, context);
            context.request_repaint();
        }
    }

    /// While a field has the keyboard, `keys_are_free` is off, and only the File menu's keys work.
    pub(super) fn take_shortcuts(&mut self, context: &egui::Context, keys_are_free: bool) {
        let pressed =
            |key| keys_are_free && context.input_mut(|input| input.consume_key(PLAIN, key));
        if self.canvas.is_busy() {
            if pressed(Key::Escape) {
                self.canvas.stop();
                self.document.cancel();
            }
            return;
        }
        let menus = &MENUS[..if keys_are_free { MENUS.len() } else { 1 }];
        let listed = menus.iter().flat_map(|(_, groups)| groups.iter().copied().flatten());
        let mut commands: Vec<_> = listed.chain(ALIASES.iter().filter(|_| keys_are_free)).collect();
        // egui lets Ctrl+Z match with Shift held, so the shortcuts that name Shift go first.
        commands.sort_by_key(|command| !command.shortcut.is_some_and(|it| it.modifiers.shift));
        for command in commands {
            let presses = command.shortcut.map(|it| {
                context.input_mut(|input| input.count_and_consume_key(it.modifiers, it.logical_key))
            });
            (0..presses.unwrap_or(0)).for_each(|_| self.run(command, context));
        }
        let typed = |symbol: String| Key::from_name(&symbol).is_some_and(pressed);
        if let Some(tool) = TOOLS.into_iter().find(|tool| typed(tool.key.into())) {
            (self.tool, self.notice) = (tool, None);
        }
        let numbered =
            (1..=9).zip(self.strategies.iter()).find(|(digit, _)| typed(digit.to_string()));
        if let Some((_, strategy)) = numbered {
            self.switch_to(strategy);
        }
        if !context.any_popup_open() && pressed(Key::Escape) {
            self.kit.selected = None;
        }
    }

    pub(super) fn switch_to(&mut self, strategy: &Strategy) {
        self.document.edit("switch strategy").strategy = strategy.name.into();
        self.document.commit();
    }

    fn undo(&mut self) {
        self.notice = self.document.next_undo().map(|label| format!("Undone: {label}"));
        self.document.undo();
    }

    fn redo(&mut self) {
        self.notice = self.document.next_redo().map(|label| format!("Redone: {label}"));
        self.document.redo();
    }

    fn delete_light(&mut self) {
        if let Some(id) = self.kit.selected.take() {
            self.document.edit("delete a light").lights.remove(id);
            self.document.commit();
        }
    }
}
