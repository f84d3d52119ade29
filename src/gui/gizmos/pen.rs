//! Draws on the canvas at places in the scene.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, StrokeKind, vec2};

use crate::{
    Span,
    geom::{Pixel, Point, Rect},
    gui::{theme, widgets, workspace::Camera},
    trace::{Figure, Overlay},
};

/// The most handles of a kind that are drawn. More lights than this shrink to dots.
pub const MOST_HANDLES: usize = 400;
pub const SHADE: Color32 = Color32::from_black_alpha(170);

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub camera: &'a Camera,
}

impl Pen<'_> {
    pub fn dashed_box(&self, area: egui::Rect) {
        // Dashes beyond the canvas would cost time and show nothing.
        let area = area.intersect(self.painter.clip_rect().expand(4.0));
        let corners = [area.min, area.right_top(), area.max, area.left_bottom(), area.min];
        if !area.is_negative() {
            self.painter.line(corners.into(), (1.0, Color32::BLACK));
            self.painter.extend(Shape::dashed_line(&corners, (1.0, Color32::WHITE), 4.0, 4.0));
        }
    }

    /// A disc of `radius` points of the screen.
    pub fn dot(&self, at: Point, radius: f32, fill: Color32, edge: impl Into<Stroke>) {
        self.painter.circle(self.camera.to_screen(at), radius, fill, edge);
    }

    /// A line round the outside of `area`.
    pub fn frame(&self, area: Rect, stroke: (f32, Color32)) {
        self.painter.rect_stroke(self.camera.rect_on_screen(area), 0, stroke, StrokeKind::Outside);
    }

    /// A line over a wider shade, which shows on light and dark alike.
    pub fn shaded_line(&self, ends: [Point; 2], stroke: (f32, Color32), shade: (f32, Color32)) {
        let ends = ends.map(|it| self.camera.to_screen(it));
        self.painter.extend([shade, stroke].map(|it| Shape::line_segment(ends, it)));
    }

    pub fn line(&self, ends: [Point; 2], color: Color32) {
        self.painter.line_segment(ends.map(|it| self.camera.to_screen(it)), (1.0, color));
    }

    pub fn figure(&self, figure: &Figure) {
        let [r, g, b, a] = figure.overlay.ink();
        let ink = Color32::from_rgba_unmultiplied(r, g, b, a);
        self.strokes(figure, 1.0, ink);
        if let (Overlay::Recomputed, &[at]) = (figure.overlay, &figure.points[..]) {
            let below = self.camera.to_screen(at) + egui::vec2(0.0, 8.0);
            widgets::tag(self.painter, below, egui::Align2::CENTER_TOP, &figure.caption, ink);
        }
    }

    pub fn strokes(&self, Figure { points, .. }: &Figure, width: f32, color: Color32) {
        let stroke = Stroke::new(width, color);
        if let [mark] = points[..] {
            self.painter.circle_filled(self.camera.to_screen(mark), 1.0 + width, color);
        }
        let closing = points.first().filter(|_| points.len() > 2);
        let ends =
            points.iter().zip(points.iter().skip(1).chain(closing)).filter(|(from, to)| from != to);
        // Separate segments, because the joints of a path spike at a polygon's sharp corners.
        self.painter.extend(ends.map(|(&from, &to)| {
            Shape::line_segment([from, to].map(|it| self.camera.to_screen(it)), stroke)
        }));
    }

    /// A circle of `radius` pixels of the scene.
    pub fn rim(&self, at: Point, radius: f32, color: Color32) {
        let point = |step: u16| at + Point::from_degrees(f64::from(step) * 2.0) * radius.into();
        let points = (0..180).map(|step| self.camera.to_screen(point(step)));
        self.painter.add(Shape::closed_line(points.collect(), (1.0, color)));
    }

    /// A circle of `radius` points of the screen, which shows on light and dark alike.
    pub fn ring(&self, at: Point, radius: f32, color: Color32) {
        self.painter.circle_stroke(self.camera.to_screen(at), radius - 0.75, (3.0, SHADE));
        self.painter.circle_stroke(self.camera.to_screen(at), radius, (1.5, color));
    }

    pub fn fill(&self, areas: impl Iterator<Item = Rect>, color: Color32) {
        // A mesh has no feathered edge, so neighbouring rows leave no seam.
        let mut mesh = egui::Mesh::default();
        areas.for_each(|area| mesh.add_colored_rect(self.camera.rect_on_screen(area), color));
        self.painter.add(mesh);
    }

    /// The border of `spans`, one a row from the top, in cells of `size` px.
    pub fn outline(&self, spans: &[Span], size: i32, color: Color32) {
        let corner =
            |x: i32, y: i32| self.camera.to_screen(Pixel::new(x * size, y * size).corner());
        let east = spans.iter().flat_map(|it| [corner(it.right, it.y), corner(it.right, it.y + 1)]);
        let west =
            spans.iter().rev().flat_map(|it| [corner(it.left, it.y + 1), corner(it.left, it.y)]);
        let mut points: Vec<Pos2> = east.chain(west).collect();
        points.dedup();
        self.painter.add(Shape::closed_line(points.clone(), (2.5, halo(color))));
        self.painter.add(Shape::closed_line(points, (1.0, color)));
    }

    /// The handle that adds a point in the middle of a side.
    pub fn side_handle(&self, [from, to]: [Point; 2]) {
        self.dot((from + to) * 0.5, 2.5, SHADE, (1.0, theme::ACCENT));
    }

    pub fn knob(&self, at: Point, half: f32, color: Color32) {
        let square =
            egui::Rect::from_center_size(self.camera.to_screen(at), vec2(half, half) * 2.0);
        self.painter.rect(square, 1, color, (1.0, SHADE), StrokeKind::Outside);
    }

    pub fn badge(&self, at: Point, icon: &str, color: Color32) {
        let at = self.camera.to_screen(at);
        self.painter.circle_filled(at, 9.0, SHADE);
        self.painter.text(at, Align2::CENTER_CENTER, icon, theme::bold(13.0), color);
    }

    /// Draws `figure` so that it stands out from all the others.
    pub fn bold_figure(&self, figure: &Figure) {
        self.strokes(figure, 4.0, SHADE);
        self.strokes(figure, 2.0, Color32::WHITE);
        if let [at] = figure.points[..] {
            self.ring(at, 7.0, Color32::WHITE);
        }
    }
}

/// The shade beside a line of `color`, which is fainter for a faint line.
pub fn halo(color: Color32) -> Color32 {
    SHADE.gamma_multiply(f32::from(color.a()) / 400.0)
}
