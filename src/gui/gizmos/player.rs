//! The player's body, the solid pixels in it, and the places that its last step tried.

use egui::Color32;

use super::Gizmos;
use crate::{
    Span,
    geom::Rect,
    gui::theme,
    mover::{Attempt, Body},
    scene::Player,
};

const BODY: Color32 = Color32::from_rgb(120, 200, 255);
/// Points. A body that is smaller than this on the screen gets a ring, so that it can be found.
const SMALLEST_BODY: f32 = 9.0;

impl Gizmos<'_> {
    pub(super) fn player(&self, player: &Player) {
        let (walker, body) = (&self.editor.walker, Body::new(player.size));
        let Some(at) = walker.position() else { return };
        let spans = |at| body.spans(at).collect::<Vec<_>>();
        if at != player.at && !self.editor.aids.hide_handles {
            self.outline(&spans(player.at), 1, BODY.gamma_multiply(0.35));
        }
        self.fill(body.spans(at).map(Span::area), Color32::from_rgba_unmultiplied(16, 48, 96, 205));
        self.outline(&spans(at), 1, BODY);
        if player.size.1 as f32 * self.camera.scale() < SMALLEST_BODY {
            self.ring(at.centre(), SMALLEST_BODY, BODY);
        }
        let focus = walker.focus();
        let pixels = body.spans(focus.map_or(at, |it| it.at)).flat_map(|span| span.area().pixels());
        self.fill(
            pixels
                .filter(|&it| self.editor.masks.blocks_movement(it))
                .map(|it| Rect::spanning(it, it)),
            theme::BAD,
        );
        let verdict = |attempt: &Attempt| if attempt.allowed { theme::GOOD } else { theme::BAD };
        if let Some(attempt) = focus {
            self.outline(&spans(attempt.at), 1, verdict(&attempt));
        }
        for attempt in walker.attempts() {
            let radius = (self.camera.scale() * 0.3).max(1.0);
            self.painter.circle_filled(
                self.camera.to_screen(attempt.at.centre()),
                radius,
                verdict(attempt),
            );
        }
    }
}
