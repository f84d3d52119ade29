//! The title of what is selected.

use egui::Ui;

use crate::gui::{
    commands::{Command, command_button, list},
    theme::icon,
    widgets,
    workspace::Workspace,
};

/// Commands, each with its icon.
type Buttons<'a> = &'a [(&'a str, &'a Command)];

/// Shows `title` with the buttons that every selection has, and `buttons` besides.
pub fn selection_title(workspace: &mut Workspace, ui: &mut Ui, title: &str, buttons: Buttons) {
    widgets::section(ui, title, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 5.0);
        let always = [(icon::TRASH, &list::REMOVE), (icon::COPY, &list::DUPLICATE)];
        for (icon, command) in always.iter().chain(buttons) {
            command_button(workspace, ui, icon, command);
        }
    });
}
