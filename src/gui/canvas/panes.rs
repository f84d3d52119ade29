//! Divides the canvas among strategies: one, a wipe of two, or a grid of all.

use egui::{Color32, Painter, Pos2, Rect, Vec2, pos2, vec2};

use crate::{
    analysis::Setup,
    gui::{
        theme,
        workspace::{ViewMode, Workspace},
    },
};

/// Points between the cells of the grid.
const GAP: f32 = 2.0;
/// Points to each side of the wipe's line in which a press grips it.
const WIPE_GRIP: f32 = 7.0;

/// Every strategy with the scene's settings for it.
pub fn setups(workspace: &Workspace) -> impl Iterator<Item = Setup> {
    workspace.host.strategies.iter().map(|it| Setup::of(it, workspace.scene()))
}

/// The right side of the wipe: the reference, until something else is chosen.
pub fn other_setup(workspace: &Workspace) -> Option<Setup> {
    workspace.options.wipe_setup.clone().or_else(|| setups(workspace).find(Setup::is_reference))
}

/// The setups on show, each with its part of `canvas`.
pub fn panes(workspace: &Workspace, canvas: Rect) -> Vec<(Setup, Rect)> {
    match workspace.options.mode {
        ViewMode::Single => workspace.setup().into_iter().zip([canvas]).collect(),
        ViewMode::Wipe => {
            let (left, right) = canvas.split_left_right_at_x(wipe_line(workspace, canvas));
            workspace.setup().into_iter().chain(other_setup(workspace)).zip([left, right]).collect()
        }
        ViewMode::Grid => {
            // The reference has no error, and the legend takes its place.
            let setups =
                setups(workspace).filter(|it| !(workspace.options.error_map && it.is_reference()));
            setups.zip(cells(workspace, canvas)).collect()
        }
    }
}

/// A cell of `canvas` for each strategy, in a grid that is as square as can be.
fn cells(workspace: &Workspace, canvas: Rect) -> impl Iterator<Item = Rect> + use<> {
    let count = workspace.host.strategies.iter().count();
    let columns = count.isqrt() + usize::from(count.isqrt().pow(2) < count);
    let shape = vec2(columns as f32, count.div_ceil(columns) as f32);
    let step = ((canvas.size() + Vec2::splat(GAP)) / shape).floor();
    (0..count).map(move |index| {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(canvas.min + step * place, step - Vec2::splat(GAP))
    })
}

/// The cell that a grid of error maps leaves free.
pub fn spare_cell(workspace: &Workspace, canvas: Rect) -> Option<Rect> {
    let is_grid = workspace.options.mode == ViewMode::Grid;
    is_grid.then(|| cells(workspace, canvas).nth(panes(workspace, canvas).len()))?
}

/// The part of `canvas` that the camera is about: in a grid, its first cell.
pub fn viewport(workspace: &Workspace, canvas: Rect) -> Rect {
    let first = (workspace.options.mode == ViewMode::Grid)
        .then(|| panes(workspace, canvas).into_iter().next());
    first.flatten().map_or(canvas, |(_, cell)| cell)
}

/// The setup and the cell of the grid that lie `at` a place on `canvas`.
pub fn cell_at(workspace: &Workspace, canvas: Rect, at: Pos2) -> Option<(Setup, Rect)> {
    (workspace.options.mode == ViewMode::Grid)
        .then(|| panes(workspace, canvas).into_iter().find(|(_, cell)| cell.contains(at)))?
}

/// Whether the pane at `index` shows the editor's own frame.
pub fn is_live(workspace: &Workspace, index: usize) -> bool {
    index == 0 && !workspace.options.error_map && workspace.options.mode != ViewMode::Grid
}

/// Whether a press `at` a place on `canvas` takes hold of the wipe's line.
pub fn grips_wipe(workspace: &Workspace, canvas: Rect, at: Pos2) -> bool {
    workspace.options.mode == ViewMode::Wipe
        && (at.x - wipe_line(workspace, canvas)).abs() <= WIPE_GRIP
}

/// Where the line of the wipe is, across the window.
pub fn wipe_line(workspace: &Workspace, canvas: Rect) -> f32 {
    (canvas.left() + workspace.options.wipe_split * canvas.width()).round()
}

pub fn paint_wipe_line(workspace: &Workspace, painter: &Painter, canvas: Rect) {
    if workspace.options.mode == ViewMode::Wipe {
        let knob = pos2(wipe_line(workspace, canvas), canvas.center().y);
        painter.vline(knob.x, canvas.y_range(), (4.0, Color32::from_black_alpha(90)));
        painter.vline(knob.x, canvas.y_range(), (2.0, theme::TEXT));
        let knob = Rect::from_center_size(knob, vec2(10.0, 36.0));
        painter.rect(knob, 5, theme::TEXT, (1.0, theme::VOID), egui::StrokeKind::Outside);
    }
}
