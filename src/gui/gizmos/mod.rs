//! What is drawn over the frame: overlays, handles, the player and a tool's preview.

mod handles;
mod marks;
mod player;
mod routes;

use egui::{Color32, Painter, Pos2, Shape, Stroke};

use super::{Editor, camera::Camera, widgets};
use crate::{
    Span,
    edit::{Preview, Selection},
    geom::{Pixel, Point, Rect},
    mover::Body,
    scene::Player,
    trace::{Figure, Overlay},
};

/// Points. Grid lines closer than this would be a haze, so they are thinned out.
const FINEST_GRID: f32 = 6.0;
/// More rows of a preview than this are left undrawn.
const MOST_SPANS: usize = 20_000;
/// With more lights than this in view, handles would hide the scene, so they shrink to dots.
const MOST_HANDLES: usize = 400;
const SHADE: Color32 = Color32::from_black_alpha(170);

pub struct Gizmos<'a> {
    pub editor: &'a Editor,
    pub painter: &'a Painter,
    pub camera: Camera,
}

impl Gizmos<'_> {
    pub fn draw(&self, preview: &Preview) {
        let scene = self.editor.document.scene();
        for figure in self.editor.renderer.shown.iter().flat_map(|shot| &shot.figures) {
            self.figure(figure);
        }
        if self.editor.preferences.grid {
            self.grid(scene.bounds(), self.editor.preferences.grid_step.max(1) as i32);
        }
        if let Some(player) = &scene.player {
            self.player(player);
        }
        if !self.editor.aids.hide_handles {
            self.handles();
        }
        if let Selection::Cells(marquee) = &self.editor.kit.selection {
            self.dashed_box(
                self.camera.rect_on_screen(marquee.area.scale(scene.cell_size(marquee.grid))),
            );
        }
        if let Some([from, to]) = self.editor.kit.band {
            self.dashed_box(egui::Rect::from_two_pos(
                self.camera.to_screen(from),
                self.camera.to_screen(to),
            ));
        }
        self.marks(self.editor.marks());
        self.preview(preview);
    }

    fn preview(&self, preview: &Preview) {
        let (scene, kit) = (self.editor.document.scene(), &self.editor.kit);
        let size = scene.cell_size(kit.grid);
        match *preview {
            Preview::Tip(ref cells) => self.outline(cells, size, Color32::WHITE),
            Preview::Cells(ref cells) => {
                self.fill(
                    cells.iter().take(MOST_SPANS).map(|it| it.area().scale(size)),
                    Color32::from_white_alpha(46),
                );
            }
            Preview::Block(area) => self.fill([area].into_iter(), Color32::from_white_alpha(46)),
            Preview::Grip(grip) => self.hover(grip),
            Preview::Light(at) => {
                self.rim(at, kit.new_light.radius, Color32::from_white_alpha(70));
                self.ring(
                    at,
                    (kit.new_light.source_radius * self.camera.scale()).max(3.0),
                    Color32::WHITE,
                );
            }
            Preview::Corner(at, last) => {
                last.inspect(|&last| self.line([last, at], Color32::WHITE));
                self.ring(at, 3.5, Color32::WHITE);
            }
            Preview::Player(at) => {
                let body =
                    Body::new(scene.player.as_ref().map_or(Player::new(at).size, |it| it.size));
                self.outline(&body.spans(at).collect::<Vec<_>>(), 1, Color32::WHITE);
            }
            Preview::Move | Preview::None => {}
        }
    }

    fn grid(&self, bounds: Rect, mut step: i32) {
        while step as f32 * self.camera.scale() < FINEST_GRID {
            step *= 2;
        }
        let area = self.camera.region().0.intersect(bounds);
        let (on_screen, lines) = (self.camera.rect_on_screen(area), area.cells(step));
        let corner = |at: i32| self.camera.to_screen(Pixel::new(at * step, at * step).corner());
        let stroke = Stroke::new(1.0, Color32::from_white_alpha(20));
        self.painter.extend(
            lines.columns().skip(1).map(|x| Shape::vline(corner(x).x, on_screen.y_range(), stroke)),
        );
        self.painter.extend(
            lines.rows().skip(1).map(|y| Shape::hline(on_screen.x_range(), corner(y).y, stroke)),
        );
    }

    fn dashed_box(&self, area: egui::Rect) {
        // Dashes beyond the canvas would cost time and show nothing.
        let area = area.intersect(self.painter.clip_rect().expand(4.0));
        let corners = [
            area.left_top(),
            area.right_top(),
            area.right_bottom(),
            area.left_bottom(),
            area.left_top(),
        ];
        if !area.is_negative() {
            self.painter.line(corners.into(), (1.0, Color32::BLACK));
            self.painter.extend(Shape::dashed_line(&corners, (1.0, Color32::WHITE), 4.0, 4.0));
        }
    }

    fn line(&self, ends: [Point; 2], color: Color32) {
        self.painter.line_segment(ends.map(|it| self.camera.to_screen(it)), (1.0, color));
    }

    fn figure(&self, figure: &Figure) {
        let [r, g, b, a] = figure.overlay.ink();
        let ink = Color32::from_rgba_unmultiplied(r, g, b, a);
        self.strokes(figure, 1.0, ink);
        if let (Overlay::Recomputed, &[at]) = (figure.overlay, &figure.points[..]) {
            let below = self.camera.to_screen(at) + egui::vec2(0.0, 8.0);
            widgets::tag(self.painter, below, egui::Align2::CENTER_TOP, &figure.caption, ink);
        }
    }

    fn strokes(&self, Figure { points, .. }: &Figure, width: f32, color: Color32) {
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
    fn rim(&self, at: Point, radius: f32, color: Color32) {
        let point = |step: u16| at + Point::from_degrees(f64::from(step) * 2.0) * radius.into();
        let points = (0..180).map(|step| self.camera.to_screen(point(step)));
        self.painter.add(Shape::closed_line(points.collect(), (1.0, color)));
    }

    /// A circle of `radius` points of the screen, which shows on light and dark alike.
    fn ring(&self, at: Point, radius: f32, color: Color32) {
        self.painter.circle_stroke(self.camera.to_screen(at), radius - 0.75, (3.0, SHADE));
        self.painter.circle_stroke(self.camera.to_screen(at), radius, (1.5, color));
    }

    fn fill(&self, areas: impl Iterator<Item = Rect>, color: Color32) {
        // A mesh has no feathered edge, so neighbouring rows leave no seam.
        let mut mesh = egui::Mesh::default();
        areas.for_each(|area| mesh.add_colored_rect(self.camera.rect_on_screen(area), color));
        self.painter.add(mesh);
    }

    /// The border of `spans`, one a row from the top, in cells of `size` px.
    fn outline(&self, spans: &[Span], size: i32, color: Color32) {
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
}

/// The shade beside a line of `color`, which is fainter for a faint line.
fn halo(color: Color32) -> Color32 {
    SHADE.gamma_multiply(f32::from(color.a()) / 400.0)
}
