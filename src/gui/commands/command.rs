//! A command, and the controls that run one.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};

use crate::gui::{widgets, workspace::Workspace};

/// A menu item with its key.
pub struct Command {
    pub name: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    run: fn(&mut Workspace),
    available: fn(&Workspace) -> bool,
    /// Whether the command is on, if it is a switch.
    checked: Option<fn(&Workspace) -> bool>,
}

impl Command {
    pub const fn new(name: &'static str, run: fn(&mut Workspace)) -> Self {
        Self { name, shortcut: None, run, available: |_| true, checked: None }
    }

    pub const fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    pub const fn when(self, available: fn(&Workspace) -> bool) -> Self {
        Self { available, ..self }
    }

    pub const fn switch(self, checked: fn(&Workspace) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Runs the command, if it is available.
    pub fn run(&self, workspace: &mut Workspace) {
        if (self.available)(workspace) {
            workspace.notice = None;
            (self.run)(workspace);
            workspace.host.context.request_repaint();
        }
    }
}

pub fn menu_item(workspace: &mut Workspace, ui: &mut Ui, command: &Command) {
    let mut button =
        Button::new(command.name).selected(command.checked.is_some_and(|on| on(workspace)));
    if let Some(shortcut) = &command.shortcut {
        button = button.shortcut_text(shortcut_text(ui, shortcut));
    }
    if ui.add_enabled((command.available)(workspace), button).clicked() {
        command.run(workspace);
    }
}

/// A button for `command` that shows only an icon.
pub fn command_button(workspace: &mut Workspace, ui: &mut Ui, icon: &str, command: &Command) {
    let hint = command.shortcut.map(|it| format!(" ({})", shortcut_text(ui, &it)));
    let name = format!("{}{}", command.name, hint.unwrap_or_default());
    let is_on = command.checked.is_some_and(|on| on(workspace));
    if widgets::icon_toggle(ui, icon, &name, is_on).clicked() {
        command.run(workspace);
    }
}

/// A shortcut as it is printed on the keys: "[" rather than "OpenBracket".
pub fn shortcut_text(context: &Context, shortcut: &KeyboardShortcut) -> String {
    let key = shortcut.logical_key;
    context.format_shortcut(shortcut).replace(key.name(), key.symbol_or_name())
}
