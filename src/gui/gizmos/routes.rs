//! Routes, blockers, and where the lights that follow a route have got to.

use egui::{Color32, Shape, StrokeKind};

use super::{Gizmos, MOST_HANDLES, SHADE, halo};
use crate::{
    edit::{self, Part},
    geom::Point,
    gui::theme::{self, icon},
    scene::{Id, Route, Scene},
};

impl Gizmos<'_> {
    /// Every route at once would hide the scene, so only the route tool shows those not selected.
    pub(super) fn routes(&self) {
        let (scene, kit) = (self.editor.document.scene(), &self.editor.kit);
        let selected = kit.route_owner(scene);
        if kit.can_edit(Part::Lights) {
            self.carried_lights(scene);
        }
        if kit.can_edit(Part::Blockers) {
            self.blockers(scene, selected);
        }
        let journey = |id| scene.journey(id).and_then(|(start, route)| Some((start, route?)));
        if *self.editor.tool == edit::ROUTE {
            let lights = scene.lights.entries().map(|(id, _)| id);
            let blockers = scene.blockers.entries().map(|(id, _)| id);
            let others = lights.chain(blockers).filter(|&id| selected != Some(id));
            for (start, route) in others.filter_map(journey).take(MOST_HANDLES) {
                self.legs(start, route, Color32::from_white_alpha(90));
            }
        }
        if let Some(id) = selected
            && let Some((start, route)) = journey(id)
        {
            self.selected_route(id, start, route);
        }
    }

    fn carried_lights(&self, scene: &Scene) {
        let (region, _) = self.camera.region();
        let carried = scene.lights.iter().filter(|it| it.route.is_some() && !it.muted);
        let places = carried.map(|light| light.place(self.editor.timeline.tick));
        for at in places.filter(|at| region.contains(at.pixel())).take(MOST_HANDLES) {
            self.painter.circle(self.camera.to_screen(at), 2.5, Color32::WHITE, (1.0, SHADE));
        }
    }

    fn blockers(&self, scene: &Scene, selected: Option<Id>) {
        let (region, _) = self.camera.region();
        let in_view = scene.blockers.entries().filter(|(_, it)| region.contains(it.at.pixel()));
        for (id, blocker) in in_view.take(MOST_HANDLES) {
            let is_selected = selected == Some(id);
            if is_selected {
                let pixels = blocker.tiles_at(0, scene.tile_size()).scale(scene.tile_size());
                let outline = self.camera.rect_on_screen(pixels);
                self.painter.rect_stroke(outline, 0, (1.0, theme::ACCENT), StrokeKind::Outside);
            }
            let color = if is_selected { theme::ACCENT } else { theme::TEXT };
            self.badge(blocker.at, icon::BLOCKER, color);
        }
    }

    fn legs(&self, start: Point, route: &Route, color: Color32) {
        for ends in route.legs(start).map(|leg| leg.map(|it| self.camera.to_screen(it))) {
            self.painter.add(Shape::line_segment(ends, (3.0, halo(color))));
            self.painter.add(Shape::line_segment(ends, (1.0, color)));
        }
    }

    fn selected_route(&self, id: Id, start: Point, route: &Route) {
        self.legs(start, route, theme::ACCENT);
        route.legs(start).for_each(|leg| self.side_handle(leg));
        for (index, &at) in route.points.iter().enumerate() {
            let is_selected = self.editor.kit.waypoint == Some((id, index));
            self.knob(at, 3.5, if is_selected { Color32::WHITE } else { theme::ACCENT });
        }
    }
}
