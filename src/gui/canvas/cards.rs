//! The cards that lie on the canvas.

use egui::{Align2, ComboBox, Context, Label, Rect, Ui, pos2, vec2};

use super::{
    comparison::Comparison,
    legend::{LEGEND_SIZE, fit_in_cell, legend},
    panes::{other_setup, setups, spare_cell, wipe_line},
};
use crate::{
    analysis::Setup,
    gui::{
        theme::icon,
        widgets,
        workspace::{ViewMode, Workspace},
    },
    report,
};

/// Shows the titles of a wipe, the legend of an error map, or how a comparison is getting on.
pub fn show(comparison: &mut Comparison, workspace: &mut Workspace, ui: &mut Ui, canvas: Rect) {
    if workspace.options.mode == ViewMode::Wipe {
        wipe_titles(workspace, ui, canvas);
    }
    let corner = (Align2::RIGHT_BOTTOM, canvas.right_bottom() - vec2(6.0, 6.0));
    if workspace.options.error_map {
        match spare_cell(workspace, canvas) {
            Some(cell) => {
                let (mut ui, size) = fit_in_cell(ui, cell);
                legend(comparison, workspace, &mut ui, size);
            }
            None => widgets::card(ui, "legend", corner, canvas, |ui| {
                legend(comparison, workspace, ui, LEGEND_SIZE)
            }),
        }
    } else if comparison.runner.has_status() {
        widgets::chip(ui, "refining", corner, canvas, |ui| comparison.runner.show_status(ui));
    }
}

fn wipe_titles(workspace: &mut Workspace, context: &Context, canvas: Rect) {
    let top = pos2(wipe_line(workspace, canvas), canvas.top() + 8.0);
    let left = (Align2::RIGHT_TOP, top - vec2(8.0, 0.0));
    let right = (Align2::LEFT_TOP, top + vec2(8.0, 0.0));
    widgets::chip(context, "wipe left", left, canvas, |ui| {
        let size = [0.0, ui.spacing().interact_size.y + 1.0];
        ui.add_sized(size, Label::new(workspace.setup_title()));
    });
    widgets::chip(context, "wipe right", right, canvas, |ui| choose_other(workspace, ui));
}

fn choose_other(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(mut other) = other_setup(workspace) else { return };
    let list = ComboBox::from_id_salt("other").selected_text(report::title_of(&other));
    let list = list.height(400.0).show_ui(ui, |ui| {
        let item = |it: Setup| ui.selectable_value(&mut other, it.clone(), report::title_of(&it));
        setups(workspace).map(item).fold(false, |any, it| any | it.clicked())
    });
    list.response.accessible_name("Right side").on_hover_text("What the right side shows");
    if list.inner == Some(true) {
        workspace.options.wipe_setup = Some(other);
    }
    if widgets::icon_button(ui, icon::PIN, "Keep the left side's settings on the right").clicked() {
        workspace.options.wipe_setup = workspace.setup();
    }
}

pub fn relight_card(workspace: &mut Workspace, context: &Context, canvas: Rect) {
    if !workspace.scene().is_prelit() {
        return;
    }
    let contents = |ui: &mut Ui| {
        ui.label("The picture is shown with its own light.");
        let button = ui.button((icon::LIGHT, "Relight")).accessible_name("Relight");
        if button.on_hover_text("Dims the ambient, and turns every light on").clicked() {
            workspace.act("relight", |scene, _| scene.relight());
        }
    };
    let corner = (Align2::CENTER_TOP, canvas.center_top() + vec2(0.0, 8.0));
    widgets::card(context, "relight", corner, canvas, |ui| _ = ui.horizontal(contents));
}
