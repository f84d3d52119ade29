//! The menu bar, and buttons that run a command.

use egui::{Button, Context, MenuBar, Ui};

use super::{
    Editor,
    commands::{Command, MENUS},
    files::Departure,
    shortcuts, widgets,
};
use crate::examples::{EXAMPLES, LESSONS};

impl Editor {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            for (title, groups) in MENUS {
                if title == "Help" {
                    ui.menu_button("Examples", |ui| self.examples_menu(ui));
                }
                ui.menu_button(title, |ui| self.menu(ui, title, groups));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.view_switches(ui);
                ui.add_space(12.0);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add_space(12.0);
                    self.time_bar(ui);
                });
            });
        });
    }

    fn menu(&mut self, ui: &mut Ui, title: &str, groups: &[&[Command]]) {
        ui.set_min_width(220.0);
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|command| self.menu_item(ui, command));
            if (title, index) == ("File", 0) {
                ui.add_enabled_ui(!self.preferences.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| self.recent_menu(ui))
                });
            }
        }
    }

    fn examples_menu(&mut self, ui: &mut Ui) {
        for example in &EXAMPLES {
            if ui.button(example.name).clicked() {
                self.depart(Departure::Example(example), ui);
            }
        }
        ui.separator();
        widgets::remark(ui, "  Lessons");
        for lesson in &LESSONS {
            if ui.button(lesson.example.name).clicked() {
                self.depart(Departure::Lesson(lesson), ui);
            }
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        for path in self.preferences.recent.clone() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
                self.depart(Departure::Open(path), ui);
            }
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, command: &Command) {
        let mut button =
            Button::new(command.name).selected(command.checked.is_some_and(|on| on(self)));
        if let Some(shortcut) = &command.shortcut {
            button = button.shortcut_text(shortcuts::keys(ui, shortcut));
        }
        if ui.add_enabled((command.available)(self), button).clicked() {
            self.run(command, ui);
        }
    }

    /// A button for `command` that shows only an icon.
    pub(super) fn command_button(&mut self, ui: &mut Ui, icon: &str, command: &Command) {
        let hint = command.shortcut.map(|it| format!(" ({})", shortcuts::keys(ui, &it)));
        let name = format!("{}{}", command.name, hint.unwrap_or_default());
        if widgets::icon_toggle(ui, icon, &name, command.checked.is_some_and(|on| on(self)))
            .clicked()
        {
            self.run(command, ui);
        }
    }

    pub(super) fn run(&mut self, command: &Command, context: &Context) {
        if (command.available)(self) {
            self.notice = None;
            (command.run)(self, context);
            context.request_repaint();
        }
    }
}
