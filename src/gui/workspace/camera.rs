//! Which part of the scene is where on the screen.
//!
//! A scene pixel is always a whole number of screen pixels, or the other way round, and sits on
//! the screen's own grid. So pixels stay crisp at any zoom and on any display.

use egui::{Pos2, Vec2, pos2};

use crate::geom::{Pixel, Point, Rect};

/// The zooms that the wheel stops at, as screen pixels for one of the scene's or the reverse.
const STOPS: [u8; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// Screen pixels rendered beyond each side of the canvas, so that a pan shows no bare edge.
const OVERSCAN: f64 = 32.0;
/// Points of the screen for each pixel of the scene, in a close look.
const CLOSE_UP: f64 = 4.0;
/// Points of the screen within which the pointer grips a handle.
const GRIP_REACH: f32 = 9.0;

#[derive(Clone, Copy)]
pub struct Camera {
    /// The point of the scene at the middle of the canvas.
    centre: Point,
    /// Screen pixels for each pixel of the scene.
    zoom: f64,
    canvas: egui::Rect,
    pixels_per_point: f64,
    framing: CameraFit,
}

#[derive(Clone, Copy, PartialEq)]
enum CameraFit {
    /// The whole scene stays in view as the canvas changes.
    Fitted,
    /// The scene was fitted, but keeps its zoom while a panel takes part of the canvas.
    Held,
    /// The user has moved the view.
    Chosen,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Point::default(),
            zoom: 1.0,
            canvas: egui::Rect::ZERO,
            pixels_per_point: 1.0,
            framing: CameraFit::Fitted,
        }
    }
}

impl Camera {
    /// Follows the canvas, and keeps the middle of the view within `scene`.
    pub fn update(&mut self, canvas: egui::Rect, pixels_per_point: f32, scene: Rect) {
        (self.canvas, self.pixels_per_point) = (canvas, pixels_per_point.into());
        let size = Pixel::new(scene.right, scene.bottom).corner();
        if self.framing == CameraFit::Fitted {
            let room =
                (f64::from(canvas.width()) / size.x).min(f64::from(canvas.height()) / size.y);
            let (room, most) = (room * self.pixels_per_point, f64::from(STOPS[STOPS.len() - 1]));
            let room = room.clamp(1.0 / most, most);
            self.zoom = if room >= 1.0 { room.floor() } else { 1.0 / room.recip().ceil() };
            self.centre = size * 0.5;
        }
        self.centre =
            Point::new(self.centre.x.clamp(0.0, size.x), self.centre.y.clamp(0.0, size.y));
    }

    pub fn fit(&mut self) {
        self.framing = CameraFit::Fitted;
    }

    /// Fits the scene, unless the user has chosen the view.
    pub fn release(&mut self) {
        if self.framing == CameraFit::Held {
            self.fit();
        }
    }

    pub fn look_at(&mut self, point: Point) {
        (self.centre, self.framing) = (point, CameraFit::Chosen);
    }

    /// Looks at `point` from near enough to tell pixels apart.
    pub fn look_closely_at(&mut self, point: Point) {
        self.look_at(point);
        self.zoom = self.zoom.max((CLOSE_UP * self.pixels_per_point).round());
    }

    /// Keeps the zoom as it is, whatever becomes of the canvas.
    pub fn hold(&mut self) {
        if self.framing == CameraFit::Fitted {
            self.framing = CameraFit::Held;
        }
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    /// How near the pointer must be to grip a handle, in pixels of the scene.
    pub fn reach(&self) -> f64 {
        (GRIP_REACH / self.scale()).into()
    }

    /// Points of the screen for each pixel of the scene.
    pub fn scale(&self) -> f32 {
        (self.zoom / self.pixels_per_point) as f32
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre =
            self.centre - Point::new(by.x.into(), by.y.into()) * f64::from(self.scale()).recip();
        self.framing = CameraFit::Chosen;
    }

    /// Zooms to the next stop in or out, keeping what is at `anchor` there.
    pub fn step_zoom(&mut self, inward: bool, anchor: Option<Point>) {
        let near = STOPS.map(f64::from);
        let mut stops = near.iter().rev().map(|it| it.recip()).chain(near);
        let zoom = self.zoom;
        let next = if inward { stops.find(|&it| it > zoom) } else { stops.rfind(|&it| it < zoom) };
        self.set_zoom(next.unwrap_or(self.zoom), anchor);
    }

    fn set_zoom(&mut self, zoom: f64, anchor: Option<Point>) {
        let anchor = anchor.unwrap_or(self.centre);
        self.centre = anchor + (self.centre - anchor) * (self.zoom / zoom);
        (self.zoom, self.framing) = (zoom, CameraFit::Chosen);
    }

    /// Where the scene's origin is, in whole screen pixels.
    fn origin(&self) -> Point {
        let middle = Point::new(self.canvas.center().x.into(), self.canvas.center().y.into());
        (middle * self.pixels_per_point - self.centre * self.zoom).rounded_to(1.0)
    }

    pub fn to_screen(self, point: Point) -> Pos2 {
        let at = (self.origin() + point * self.zoom) * self.pixels_per_point.recip();
        pos2(at.x as f32, at.y as f32)
    }

    pub fn to_scene(self, position: Pos2) -> Point {
        (Point::new(position.x.into(), position.y.into()) * self.pixels_per_point - self.origin())
            * self.zoom.recip()
    }

    pub fn rect_on_screen(&self, area: Rect) -> egui::Rect {
        let corner = |x, y| self.to_screen(Pixel::new(x, y).corner());
        egui::Rect::from_min_max(corner(area.left, area.top), corner(area.right, area.bottom))
    }

    /// The pixels that are on the canvas.
    pub fn visible(&self) -> Rect {
        let [from, to] = [self.canvas.min, self.canvas.max].map(|it| self.to_scene(it).pixel());
        Rect::spanning(from, to)
    }

    /// The pixels to render, and the stride to render them at.
    pub fn region(&self) -> (Rect, u8) {
        let margin = (OVERSCAN / self.zoom).ceil() as i32;
        (self.visible().grow(margin), self.zoom.recip().round().max(1.0) as u8)
    }
}
