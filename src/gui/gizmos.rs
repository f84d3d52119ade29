//! What is drawn over the frame: overlays, handles, the player and a tool's preview.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::{Editor, camera::Camera, theme};
use crate::{
    Span,
    edit::{Grip, Preview},
    geom::{Pixel, Point, Rect},
    mover::{Attempt, Body},
    scene::{Light, Player},
    sight::{self, Source},
    trace::Figure,
};

/// With more lights than this in view, handles would hide the scene, so they shrink to dots.
const MOST_HANDLES: usize = 400;
const HANDLE_RADIUS: f32 = 4.0;
const SHADE: Color32 = Color32::from_black_alpha(170);
const BODY: Color32 = Color32::from_rgb(120, 200, 255);

pub struct Gizmos<'a> {
    pub editor: &'a Editor,
    pub painter: &'a Painter,
    pub camera: Camera,
}

impl Gizmos<'_> {
    pub fn draw(&self, preview: &Preview, dragging: bool) {
        let scene = self.editor.document.scene();
        for figure in self.editor.renderer.shown.iter().flat_map(|shot| &shot.figures) {
            self.figure(figure);
        }
        if let Some(player) = &scene.player {
            self.player(player);
        }
        if !self.editor.aids.hide_handles {
            self.lights();
        }
        match *preview {
            Preview::Cells(ref cells) => {
                self.outline(cells, scene.cell_size(self.editor.kit.grid), Color32::WHITE)
            }
            _ if dragging => {}
            Preview::Grip(Grip::Light(id)) => {
                scene
                    .lights
                    .get(id)
                    .inspect(|light| self.ring(light.at, HANDLE_RADIUS + 4.0, Color32::WHITE));
            }
            Preview::Light(at) => {
                self.rim(at, self.editor.kit.new_light.radius, Color32::from_white_alpha(70))
            }
            Preview::Player(at) => {
                let body =
                    Body::new(scene.player.as_ref().map_or(Player::new(at).size, |it| it.size));
                self.outline(&body.spans(at).collect::<Vec<_>>(), 1, Color32::WHITE);
            }
            Preview::Grip(_) | Preview::None => {}
        }
    }

    fn figure(&self, Figure { overlay, points }: &Figure) {
        let [r, g, b, a] = overlay.ink();
        let stroke = Stroke::new(1.0, Color32::from_rgba_unmultiplied(r, g, b, a));
        let closing = points.first().filter(|_| points.len() > 2);
        let ends =
            points.iter().zip(points.iter().skip(1).chain(closing)).filter(|(from, to)| from != to);
        // Separate segments, because the joints of a path spike at a polygon's sharp corners.
        self.painter.extend(ends.map(|(&from, &to)| {
            Shape::line_segment([from, to].map(|it| self.camera.to_screen(it)), stroke)
        }));
    }

    fn lights(&self) {
        let (lights, region) = (&self.editor.document.scene().lights, self.camera.region().0);
        let in_view = || lights.iter().filter(|light| region.contains(light.at.pixel()));
        let crowded = in_view().nth(MOST_HANDLES).is_some();
        for light in in_view() {
            let (at, color) = (self.camera.to_screen(light.at), theme::opaque(light.color.0));
            if crowded {
                self.painter.add(square(at, color));
            } else if sight::settle(&self.editor.masks, light.at).is_some() {
                self.painter.circle(at, HANDLE_RADIUS, color, (1.5, SHADE));
            } else {
                self.painter.circle_filled(at, 9.0, SHADE);
                self.painter.text(
                    at,
                    egui::Align2::CENTER_CENTER,
                    theme::icon::WARNING,
                    theme::bold(13.0),
                    theme::BAD,
                );
            }
        }
        if let Some(light) = self.editor.kit.selected.and_then(|id| lights.get(id)) {
            self.selected(light);
        }
    }

    fn selected(&self, light: &Light) {
        let (masks, faint) = (&self.editor.masks, theme::ACCENT.gamma_multiply(0.6));
        self.rim(light.at, light.radius, faint);
        for (cone, side) in light.cone.iter().flat_map(|cone| [(cone, -0.5), (cone, 0.5)]) {
            let edge =
                Point::from_degrees((cone.facing + side * cone.width).into()) * light.radius.into();
            self.painter.line_segment(
                [light.at, light.at + edge].map(|it| self.camera.to_screen(it)),
                (1.0, faint),
            );
        }
        let disc = sight::settle(masks, light.at).map(|centre| {
            Source { centre, source_radius: light.source_radius, ..Source::default() }.disc(masks)
        });
        let disc = disc.unwrap_or_default() as f32 * self.camera.scale();
        self.ring(light.at, disc.max(HANDLE_RADIUS + 3.0), theme::ACCENT);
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

    fn player(&self, player: &Player) {
        let (walker, body) = (&self.editor.walker, Body::new(player.size));
        let Some(at) = walker.position() else { return };
        let spans = |at| body.spans(at).collect::<Vec<_>>();
        if at != player.at && !self.editor.aids.hide_handles {
            self.outline(&spans(player.at), 1, BODY.gamma_multiply(0.35));
        }
        for span in spans(at) {
            self.fill(
                Rect::new(span.columns(), span.y..span.y + 1),
                Color32::from_rgba_unmultiplied(16, 48, 96, 205),
            );
        }
        self.outline(&spans(at), 1, BODY);
        let focus = walker.focus();
        for pixel in body
            .spans(focus.map_or(at, |it| it.at))
            .flat_map(|it| it.columns().map(move |x| Pixel::new(x, it.y)))
        {
            if self.editor.masks.blocks_movement(pixel) {
                self.fill(Rect::spanning(pixel, pixel), theme::BAD);
            }
        }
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

    fn fill(&self, area: Rect, color: Color32) {
        // A mesh has no feathered edge, so neighbouring rows leave no seam.
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(self.camera.rect_on_screen(area), color);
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
        self.painter.add(Shape::closed_line(
            points.clone(),
            (2.5, SHADE.gamma_multiply(f32::from(color.a()) / 400.0)),
        ));
        self.painter.add(Shape::closed_line(points, (1.0, color)));
    }
}

fn square(at: Pos2, color: Color32) -> Shape {
    Shape::rect_filled(egui::Rect::from_center_size(at, vec2(2.0, 2.0)), 0, color)
}
