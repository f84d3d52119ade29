//! The menu bar, with the time controls and the switches of the canvas's view.

use egui::{Button, MenuBar, Ui};

use crate::{
    examples::{EXAMPLES, LESSONS},
    gui::{
        commands::{
            Command, command_button,
            list::{self, MENUS},
            menu_item,
        },
        theme::icon,
        widgets,
        workspace::{Action, Departure, ViewMode, Workspace},
    },
};

pub fn show(workspace: &mut Workspace, ui: &mut Ui) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (title, groups) in MENUS {
            if title == "Help" {
                ui.menu_button("Examples", |ui| examples_menu(workspace, ui));
            }
            ui.menu_button(title, |ui| menu(workspace, ui, title, groups));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            view_switches(workspace, ui);
            ui.add_space(12.0);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add_space(12.0);
                time_bar(workspace, ui);
            });
        });
    });
}

fn menu(workspace: &mut Workspace, ui: &mut Ui, title: &str, groups: &[&[Command]]) {
    ui.set_min_width(220.0);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| menu_item(workspace, ui, command));
        if (title, index) == ("File", 0) {
            ui.add_enabled_ui(!workspace.preferences.recent.is_empty(), |ui| {
                ui.menu_button("Open recent", |ui| recent_menu(workspace, ui))
            });
        }
    }
}

fn examples_menu(workspace: &mut Workspace, ui: &mut Ui) {
    for example in &EXAMPLES {
        if ui.button(example.name).clicked() {
            workspace.request(Action::Depart(Departure::Example(example)));
        }
    }
    ui.separator();
    widgets::remark(ui, "  Lessons");
    for lesson in &LESSONS {
        if ui.button(lesson.example.name).clicked() {
            workspace.request(Action::Depart(Departure::Lesson(lesson)));
        }
    }
}

fn recent_menu(workspace: &mut Workspace, ui: &mut Ui) {
    for path in workspace.preferences.recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
            workspace.request(Action::Depart(Departure::Open(path)));
        }
    }
}

/// The time controls, in what room the menus and the switches leave.
fn time_bar(workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 0.0;
    command_button(workspace, ui, icon::START, &list::REWIND);
    let play = if workspace.timeline.playing { icon::PAUSE } else { icon::PLAY };
    command_button(workspace, ui, play, &list::PLAY);
    command_button(workspace, ui, icon::STEP, &list::NEXT_TICK);
    ui.spacing_mut().item_spacing.x = 6.0;
    workspace.timeline.scrubber(ui, workspace.document.scene());
}

/// The switches of the view, laid out from the right.
fn view_switches(workspace: &mut Workspace, ui: &mut Ui) {
    let options = &mut workspace.options;
    ui.spacing_mut().item_spacing.x = 2.0;
    let help = "The difference from the reference, in place of the picture (F8)";
    let button = ui.add(Button::selectable(options.error_map, (icon::ERROR, "Error")));
    options.error_map ^= button.accessible_name("Error map").on_hover_text(help).clicked();
    ui.separator();
    for (mode, icon, name, help) in [
        (ViewMode::Grid, icon::GRID, "All", "Every strategy side by side; click to choose (F7)"),
        (ViewMode::Wipe, icon::WIPE, "Wipe", "Two strategies or settings, split by a line (F6)"),
        (ViewMode::Single, icon::SINGLE, "One", "The scene's strategy alone"),
    ] {
        let button = ui.add(Button::selectable(options.mode == mode, (icon, name)));
        if button.accessible_name(format!("{name} view")).on_hover_text(help).clicked() {
            options.mode = mode;
        }
    }
}
