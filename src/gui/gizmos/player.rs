//! The player's body, the solid pixels in it, and the places that its last step tried.

use egui::{Color32, Stroke};

use super::pen::Pen;
use crate::{
    Span,
    geom::Rect,
    gui::{theme, workspace::Workspace},
    mover::{Attempt, Body},
    scene::Player,
};

const BODY: Color32 = Color32::from_rgb(120, 200, 255);
/// A body that is fewer points high than this gets a ring, so that it can be found.
const SMALLEST_BODY: f32 = 9.0;

pub fn draw_player(pen: Pen, workspace: &Workspace, player: &Player) {
    let (walker, body) = (&workspace.walker, Body::new(player.size));
    let Some(at) = walker.position() else { return };
    let spans = |at| body.spans(at).collect::<Vec<_>>();
    if at != player.at && !workspace.options.aids.hide_handles {
        pen.outline(&spans(player.at), 1, BODY.gamma_multiply(0.35));
    }
    pen.fill(body.spans(at).map(Span::area), Color32::from_rgba_unmultiplied(16, 48, 96, 205));
    pen.outline(&spans(at), 1, BODY);
    if player.size.1 as f32 * pen.camera.scale() < SMALLEST_BODY {
        pen.ring(at.centre(), SMALLEST_BODY, BODY);
    }
    let focus = walker.focus();
    let pixels = body.spans(focus.map_or(at, |it| it.at)).flat_map(|span| span.area().pixels());
    let solid = pixels.filter(|&it| workspace.masks.blocks_movement(it));
    pen.fill(solid.map(|it| Rect::spanning(it, it)), theme::BAD);
    let verdict = |attempt: &Attempt| if attempt.allowed { theme::GOOD } else { theme::BAD };
    if let Some(attempt) = focus {
        pen.outline(&spans(attempt.at), 1, verdict(&attempt));
    }
    for attempt in walker.attempts() {
        let radius = (pen.camera.scale() * 0.3).max(1.0);
        pen.dot(attempt.at.centre(), radius, verdict(attempt), Stroke::NONE);
    }
}
