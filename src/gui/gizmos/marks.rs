//! What the open instrument shows on the canvas.

use egui::{Color32, StrokeKind};

use super::{Gizmos, MOST_HANDLES, SHADE};
use crate::{
    analysis::Finding,
    check::Outcome,
    edit::Selection,
    geom::{Pixel, Point, Rect},
    gui::{
        instruments::{Marks, ink, sign},
        theme, widgets,
    },
    trace::Figure,
};

impl Gizmos<'_> {
    pub(super) fn marks(&self, Marks { probe, faint, strong, place, checks, findings }: Marks) {
        self.findings(findings);
        self.checks(checks);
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

    /// A ring on each, and its line. That of the chosen one is bolder.
    fn findings(&self, (findings, chosen): (&[Finding], Option<Point>)) {
        for finding in findings.iter().take(MOST_HANDLES) {
            let (color, width) =
                (ink(finding.slip), if chosen == Some(finding.at) { 2.0 } else { 1.0 });
            if let Some(line) = finding.line.map(|ends| ends.map(|it| self.camera.to_screen(it))) {
                self.painter.line_segment(line, (width + 1.5, SHADE));
                self.painter.line_segment(line, (width, color));
            }
            self.ring(finding.at, 8.0 * width, color);
        }
    }

    /// A badge on each pinned check, for the worst that it did.
    fn checks(&self, outcomes: &[Outcome]) {
        let (scene, selection) = (self.editor.document.scene(), &self.editor.kit.selection);
        for same in outcomes.chunk_by(|a, b| a.check == b.check).take(MOST_HANDLES) {
            let worst = same.iter().find(|it| it.verdict.complaint().is_some()).unwrap_or(&same[0]);
            let Some((id, check)) = worst.check.and_then(|id| Some((id, scene.checks.get(id)?)))
            else {
                continue;
            };
            let (icon, color) = sign(&worst.verdict);
            let is_selected = matches!(*selection, Selection::Check(it) if it == id);
            if let Some(area) =
                worst.verdict.failure().and_then(|it| it.area).filter(|_| is_selected)
            {
                self.painter.rect_stroke(
                    self.camera.rect_on_screen(area),
                    0,
                    (1.5, theme::BAD),
                    StrokeKind::Outside,
                );
            }
            let Some(at) = check.claim.pixel().map(Pixel::centre) else { continue };
            self.badge(at, icon, color);
            let below = self.camera.to_screen(at) + egui::vec2(0.0, 11.0);
            widgets::tag(
                self.painter,
                below,
                egui::Align2::CENTER_TOP,
                check.claim.kind(),
                if is_selected { theme::ACCENT } else { theme::TEXT },
            );
        }
    }

    /// Draws `figure` so that it stands out from all the others.
    fn stressed(&self, figure: &Figure) {
        self.strokes(figure, 4.0, SHADE);
        self.strokes(figure, 2.0, Color32::WHITE);
        if let [at] = figure.points[..] {
            self.ring(at, 7.0, Color32::WHITE);
        }
    }
}
