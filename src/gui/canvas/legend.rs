//! What the colours of an error map stand for, and how far the reference has got.

use egui::{
    Align2, Button, FontId, Label, Mesh, Rect, RichText, Sense, Sides, Ui, UiBuilder, Vec2, pos2,
    vec2,
};

use super::comparison::Comparison;
use crate::{
    analysis::Errors,
    geom::Pixel,
    gui::{
        theme::{self, icon},
        widgets,
        workspace::Workspace,
    },
    report::{self, LEGEND_MARKS, figure},
};

/// The points that all of the legend takes. With less, it leaves some words out.
pub const LEGEND_SIZE: Vec2 = vec2(238.0, 88.0);
/// Points between the legend and the sides of its cell.
const CELL_MARGIN: Vec2 = vec2(8.0, 2.0);
/// A mark that would run into the one at 0.
const CROWDED_MARK: f32 = 0.04;

/// Clears `cell`, and gives the place and the size of as much of the legend as fits in it.
pub fn fit_in_cell(ui: &mut Ui, cell: Rect) -> (Ui, Vec2) {
    ui.painter().rect_filled(cell, 0, theme::PANEL);
    let size = LEGEND_SIZE.min(cell.size() - 2.0 * CELL_MARGIN).max(Vec2::ZERO).floor();
    let place = Rect::from_min_size((cell.center() - size / 2.0).round(), size);
    let mut ui = ui.new_child(UiBuilder::new().id_salt("legend").max_rect(place));
    ui.shrink_clip_rect(cell);
    (ui, size)
}

pub fn legend(comparison: &mut Comparison, workspace: &mut Workspace, ui: &mut Ui, size: Vec2) {
    ui.set_width(size.x);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    if size.y >= LEGEND_SIZE.y {
        let word = |text| move |ui: &mut Ui| widgets::remark(ui, text);
        Sides::new().show(ui, word("Too dark"), word("Too bright"));
    }
    ramp(ui, size.x);
    let is_wide = size.x >= LEGEND_SIZE.x;
    let errors = workspace.setup().and_then(|it| comparison.image_of(&it, true)?.0.errors);
    error_figures(ui, errors, is_wide).inspect(|&pixel| workspace.jump_to(pixel));
    ui.horizontal(|ui| {
        ui.set_min_height(20.0);
        let runner = &mut comparison.runner;
        let truth = runner.output().and_then(|it| it.truth.as_ref());
        let lead = if is_wide { "Against the reference at" } else { "At" };
        match truth.filter(|_| !runner.has_status()).map(|it| it.plan().samples) {
            Some(samples) => widgets::remark(ui, &format!("{lead} {samples} samples")),
            None => runner.show_status(ui),
        }
    });
}

/// Shows the errors of the scene's strategy, and gives its worst pixel if that is clicked.
fn error_figures(ui: &mut Ui, errors: Option<Errors>, with_rmse: bool) -> Option<Pixel> {
    let Errors { rmse, worst, worst_at, .. } = errors.unwrap_or_default();
    let text = |name, value| RichText::new(format!("{name} {}", figure(value))).small();
    let button = |ui: &mut Ui| {
        ui.add_visible(worst_at.is_some(), Button::new((text("Worst", worst), icon::AFTER)))
            .accessible_name("Show the worst pixel")
            .on_hover_text("Go to the worst pixel in view, and explain it")
    };
    let label = |ui: &mut Ui| ui.add_visible(errors.is_some(), Label::new(text("RMSE", rmse)));
    let button = match with_rmse {
        true => Sides::new().height(20.0).show(ui, label, button).1,
        false => button(ui),
    };
    worst_at.filter(|_| button.clicked())
}

/// The colours of errors, over the differences that they stand for.
fn ramp(ui: &mut Ui, width: f32) {
    let (area, _) = ui.allocate_exact_size(vec2(width, 25.0), Sense::hover());
    let (mut mesh, rows) = (Mesh::default(), area.top()..=area.top() + 9.0);
    for place in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let color = theme::opaque(report::legend_color(place));
        widgets::gradient_stop(&mut mesh, area.left() + place * width, (&rows).into(), color);
    }
    ui.painter().add(mesh);
    for mark in LEGEND_MARKS.into_iter().filter(|it| it.abs() != CROWDED_MARK) {
        let at = pos2(area.left() + report::legend_place(mark) * width, area.bottom());
        let align = match mark {
            ..=-1.0 => Align2::LEFT_BOTTOM,
            1.0.. => Align2::RIGHT_BOTTOM,
            _ => Align2::CENTER_BOTTOM,
        };
        ui.painter().text(at, align, mark, FontId::proportional(10.5), theme::FAINT);
    }
}
