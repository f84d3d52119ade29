//! The handles of lights, shapes and doors.

use egui::{Align2, Color32, Mesh, StrokeKind, vec2};

use super::{Gizmos, MOST_HANDLES, SHADE};
use crate::{
    edit::{self, Grip, Part, Selection},
    geom::Point,
    gui::theme::{self, icon},
    scene::{Door, Light, Shape},
    sight::{self, Source},
};

/// Points.
const HANDLE_RADIUS: f32 = 4.0;
/// Points. The ring round a handle that is pointed at, or selected with others.
const RING_RADIUS: f32 = 8.0;

impl Gizmos<'_> {
    pub(super) fn handles(&self) {
        let (scene, kit) = (self.editor.document.scene(), &self.editor.kit);
        if kit.can_edit(Part::Shapes) {
            if let Selection::Shape(id, corner) = kit.selection
                && let Some(shape) = scene.shapes.get(id)
            {
                self.selected_shape(shape, corner);
            }
            self.doors();
        }
        self.routes();
        if kit.can_edit(Part::Lights) {
            self.lights();
            if let Some((_, light)) = kit.only_light(scene) {
                self.selected_light(light);
            }
        }
    }

    /// Marks what a press would take hold of.
    pub(super) fn hover(&self, grip: Grip) {
        let scene = self.editor.document.scene();
        match grip {
            Grip::Light(id) if let Some(light) = scene.lights.get(id) => {
                self.ring(light.at, RING_RADIUS, Color32::WHITE);
            }
            Grip::Shape(id) if let Some(shape) = scene.shapes.get(id) => {
                shape.sides().for_each(|side| self.line(side, Color32::WHITE));
            }
            _ => {}
        }
    }

    fn lights(&self) {
        let (scene, kit) = (self.editor.document.scene(), &self.editor.kit);
        let (region, _) = self.camera.region();
        let in_view = || scene.lights.entries().filter(|(_, it)| region.contains(it.at.pixel()));
        if in_view().nth(MOST_HANDLES).is_some() {
            let mut dots = Mesh::default();
            for (id, light) in in_view() {
                let (size, color) = if kit.has_light(id) {
                    (4.0, theme::ACCENT)
                } else {
                    (2.0, theme::opaque(light.color.0))
                };
                dots.add_colored_rect(
                    egui::Rect::from_center_size(self.camera.to_screen(light.at), vec2(size, size)),
                    color,
                );
            }
            self.painter.add(dots);
            return;
        }
        for (id, light) in in_view() {
            if self.editor.is_buried(light) {
                self.badge(light.at, icon::WARNING, theme::BAD);
            } else if light.muted {
                self.badge(light.at, icon::HIDDEN, theme::FAINT);
            } else {
                self.painter.circle(
                    self.camera.to_screen(light.at),
                    HANDLE_RADIUS,
                    theme::opaque(light.color.0),
                    (1.5, SHADE),
                );
            }
            if kit.has_light(id) && kit.only_light(scene).is_none() {
                self.ring(light.at, RING_RADIUS, theme::ACCENT);
            }
        }
    }

    fn selected_light(&self, light: &Light) {
        let (masks, faint) = (&self.editor.masks, theme::ACCENT.gamma_multiply(0.6));
        self.rim(light.at, light.radius, faint);
        // The disc in effect, which walls may have shrunk.
        let source =
            |centre| Source { centre, source_radius: light.source_radius, ..Source::default() };
        let disc = sight::settle(masks, light.at).map_or(0.0, |centre| source(centre).disc(masks));
        self.ring(light.at, disc as f32 * self.camera.scale(), theme::ACCENT);
        for (handle, at) in edit::handles(light, self.editor.canvas.reach()) {
            if matches!(handle, edit::Handle::Width | edit::Handle::Source) {
                self.line([light.at, at], faint);
            }
            self.knob(at, 3.0, theme::ACCENT);
        }
    }

    fn selected_shape(&self, shape: &Shape, corner: Option<usize>) {
        for [from, to] in shape.sides() {
            self.line([from, to], theme::ACCENT);
            self.side_handle([from, to]);
        }
        for (index, &at) in shape.points.iter().enumerate() {
            self.knob(at, 3.5, if corner == Some(index) { Color32::WHITE } else { theme::ACCENT });
        }
    }

    fn doors(&self) {
        let (shapes, region) = (self.editor.document.scene().shapes.iter(), self.camera.region().0);
        let doors = shapes.filter_map(|shape| Some((shape, edit::door_handle(shape)?)));
        for (shape, at) in doors.filter(|(_, at)| region.contains(at.pixel())).take(MOST_HANDLES) {
            if shape.door == Some(Door::Open) {
                shape.sides().for_each(|side| self.line(side, Color32::from_white_alpha(60)));
            }
            self.badge(
                at,
                if shape.door == Some(Door::Open) { icon::DOOR_OPEN } else { icon::DOOR_SHUT },
                theme::TEXT,
            );
        }
    }

    /// The handle that adds a point in the middle of a side.
    pub(super) fn side_handle(&self, [from, to]: [Point; 2]) {
        self.painter.circle(
            self.camera.to_screen((from + to) * 0.5),
            2.5,
            SHADE,
            (1.0, theme::ACCENT),
        );
    }

    pub(super) fn knob(&self, at: Point, half: f32, color: Color32) {
        let square =
            egui::Rect::from_center_size(self.camera.to_screen(at), vec2(half, half) * 2.0);
        self.painter.rect(square, 1, color, (1.0, SHADE), StrokeKind::Outside);
    }

    pub(super) fn badge(&self, at: Point, icon: &str, color: Color32) {
        let at = self.camera.to_screen(at);
        self.painter.circle_filled(at, 9.0, SHADE);
        self.painter.text(at, Align2::CENTER_CENTER, icon, theme::bold(13.0), color);
    }
}
