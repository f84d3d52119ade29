//! What is drawn over the frame: the grid, handles, the player and a tool's preview.

mod handles;
mod pen;
mod player;
mod routes;

use egui::{Color32, Shape, Stroke};

pub use self::pen::{MOST_HANDLES, Pen, SHADE};
use self::{
    handles::{draw_handles, draw_hover},
    player::draw_player,
};
use super::workspace::Workspace;
use crate::{
    edit::{Preview, Selection},
    geom::{Pixel, Rect},
    mover::Body,
    scene::Player,
};
/// The least gap between grid lines, in points. Closer ones would be a haze, and are thinned out.
const FINEST_GRID: f32 = 6.0;
/// More rows of a preview than this are left undrawn.
const MOST_SPANS: usize = 20_000;
const WASH: Color32 = Color32::from_rgba_premultiplied(46, 46, 46, 46);

pub fn draw(pen: Pen, workspace: &Workspace) {
    let scene = workspace.scene();
    if workspace.preferences.grid {
        draw_grid(pen, scene.bounds(), workspace.preferences.grid_step.max(1) as i32);
    }
    if let Some(player) = &scene.player {
        draw_player(pen, workspace, player);
    }
    if !workspace.options.aids.hide_handles {
        draw_handles(pen, workspace);
    }
    if let Selection::Cells(marquee) = &workspace.tools.selection {
        pen.dashed_box(
            pen.camera.rect_on_screen(marquee.area.scale(scene.cell_size(marquee.grid))),
        );
    }
    if let Some([from, to]) = workspace.tools.band {
        let [from, to] = [from, to].map(|it| pen.camera.to_screen(it));
        pen.dashed_box(egui::Rect::from_two_pos(from, to));
    }
}

pub fn draw_preview(pen: Pen, workspace: &Workspace, preview: &Preview) {
    let (scene, tools) = (workspace.scene(), &workspace.tools);
    let size = scene.cell_size(tools.grid);
    match *preview {
        Preview::Tip(ref cells) => pen.outline(cells, size, Color32::WHITE),
        Preview::Cells(ref cells) => {
            pen.fill(cells.iter().take(MOST_SPANS).map(|it| it.area().scale(size)), WASH);
        }
        Preview::Block(area) => pen.fill([area].into_iter(), WASH),
        Preview::Grip(grip) => draw_hover(pen, workspace, grip),
        Preview::Light(at) => {
            pen.rim(at, tools.new_light.radius, Color32::from_white_alpha(70));
            let radius = tools.new_light.source_radius * pen.camera.scale();
            pen.ring(at, radius.max(3.0), Color32::WHITE);
        }
        Preview::Corner(at, last) => {
            last.inspect(|&last| pen.line([last, at], Color32::WHITE));
            pen.ring(at, 3.5, Color32::WHITE);
        }
        Preview::Player(at) => {
            let body = Body::new(scene.player.as_ref().map_or(Player::new(at).size, |it| it.size));
            pen.outline(&body.spans(at).collect::<Vec<_>>(), 1, Color32::WHITE);
        }
        Preview::Move | Preview::None => {}
    }
}

fn draw_grid(pen: Pen, bounds: Rect, mut step: i32) {
    while step as f32 * pen.camera.scale() < FINEST_GRID {
        step *= 2;
    }
    let area = pen.camera.region().0.intersect(bounds);
    let (on_screen, lines) = (pen.camera.rect_on_screen(area), area.cells(step));
    let corner = |at: i32| pen.camera.to_screen(Pixel::new(at * step, at * step).corner());
    let stroke = Stroke::new(1.0, Color32::from_white_alpha(20));
    pen.painter.extend(
        lines.columns().skip(1).map(|x| Shape::vline(corner(x).x, on_screen.y_range(), stroke)),
    );
    pen.painter.extend(
        lines.rows().skip(1).map(|y| Shape::hline(on_screen.x_range(), corner(y).y, stroke)),
    );
}
