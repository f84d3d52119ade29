//! What the open instrument shows on the canvas.

use egui::{Color32, StrokeKind};

use super::{Gizmos, SHADE};
use crate::{
    geom::{Pixel, Rect},
    gui::{instruments::Marks, theme},
    trace::Figure,
};

impl Gizmos<'_> {
    pub(super) fn marks(&self, Marks { probe, faint, strong, place }: Marks) {
        faint.iter().for_each(|figure| self.figure(figure));
        strong.iter().for_each(|figure| self.stressed(figure));
        if let Some(pixel) = probe.pixel {
            let square = self.camera.rect_on_screen(Rect::spanning(pixel, pixel));
            let square =
                square.union(egui::Rect::from_center_size(square.center(), egui::Vec2::splat(7.0)));
            self.painter.rect_stroke(square, 0, (4.0, SHADE), StrokeKind::Outside);
            self.painter.rect_stroke(
                square.expand(1.0),
                0,
                (2.0, theme::GOOD),
                StrokeKind::Outside,
            );
        }
        if let Some(ends) = probe.line.map(|ends| ends.map(Pixel::centre)) {
            let on_screen = ends.map(|it| self.camera.to_screen(it));
            self.painter.line_segment(on_screen, (3.5, SHADE));
            self.painter.line_segment(on_screen, (1.5, theme::GOOD));
            self.painter.circle(on_screen[0], 3.5, theme::GOOD, (1.0, SHADE));
        }
        place.inspect(|&at| self.ring(at, 6.0, Color32::WHITE));
    }

    /// Draws `figure` so that it stands out from all the others.
    fn stressed(&self, figure: &Figure) {
        self.strokes(figure, 4.0, SHADE);
        self.strokes(figure, 2.0, Color32::WHITE);
        figure
            .points
            .first()
            .filter(|_| figure.points.len() == 1)
            .inspect(|&&at| self.ring(at, 7.0, Color32::WHITE));
    }
}
