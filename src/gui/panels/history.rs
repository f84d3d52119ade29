//! The History tab: every undo step.

use egui::{RichText, ScrollArea, Ui};

use crate::gui::{widgets, workspace::Workspace};

pub fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let (labels, made) = workspace.document.history();
    let area = ScrollArea::vertical().stick_to_bottom(true);
    widgets::long_list_in(area, ui, labels.len() + 1, |ui, index| {
        let label = index.checked_sub(1).map_or("start", |it| labels[it]);
        let text = RichText::new(widgets::sentence_case(label));
        let text = if index > made { text.weak() } else { text };
        let line = widgets::list_line(ui, index == made, text);
        if line.on_hover_text("Undo or redo to here").clicked() {
            workspace.document.go_to(index);
            workspace.tools.follow_history();
        }
    });
}
