//! The card of a lesson, with the switch that repairs its fault.

use egui::{Panel, RichText, Sides, Ui};

use crate::gui::{
    theme::{self, icon},
    widgets,
    workspace::{OpenLesson, Workspace},
};

/// Shows the card above the canvas, where it covers neither the scene nor any control.
pub fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(OpenLesson { lesson, shows_card: true }) = workspace.lesson else { return };
    Panel::top("lesson").resizable(false).frame(theme::panel(12, 8)).show(ui, |ui| {
        let mut repaired = lesson.is_repaired(workspace.scene());
        let title = |ui: &mut Ui| ui.label(theme::title(lesson.example.name));
        Sides::new().shrink_left().truncate().show(ui, title, |ui| {
            if widgets::icon_button(ui, icon::STOP, "Close the lesson").clicked() {
                workspace.lesson = Some(OpenLesson { lesson, shows_card: false });
            }
            let label = RichText::new(lesson.repair).color(theme::ACCENT);
            if ui.checkbox(&mut repaired, label).changed() {
                workspace.act("switch the repair", |scene, _| lesson.set(scene, repaired));
            }
        });
        ui.label(RichText::new(&workspace.scene().note).small());
    });
}
