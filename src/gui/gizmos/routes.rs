//! Routes, blockers, and where the lights that follow a route have got to.

use egui::{Color32, Shape, StrokeKind};

use super::{Gizmos, MOST_HANDLES, SHADE};
use crate::{
    edit::Part,
    geom::Point,
    gui::theme::{self, icon},
    scene::{Id, Route},
};

impl Gizmos<'_> {
    pub(super) fn routes(&self) {
        let (scene, kit, tick) =
            (self.editor.document.scene(), &self.editor.kit, self.editor.timeline.tick);
        let (region, selected) = (self.camera.region().0, kit.traveller(scene));
        let lights = scene.lights.entries().filter(|_| kit.can_edit(Part::Lights));
        let carried =
            lights.filter(|(_, it)| it.route.is_some() && region.contains(it.place(tick).pixel()));
        for (_, light) in carried.take(MOST_HANDLES).filter(|(_, it)| !it.muted) {
            self.painter.circle(
                self.camera.to_screen(light.place(tick)),
                2.5,
                Color32::WHITE,
                (1.0, SHADE),
            );
        }
        let blockers = scene
            .blockers
            .entries()
            .filter(|(_, it)| kit.can_edit(Part::Blockers) && region.contains(it.at.pixel()));
        for (id, blocker) in blockers.take(MOST_HANDLES) {
            if selected == Some(id) {
                let tiles = self.camera.rect_on_screen(
                    blocker.tiles_at(0, scene.tile_size()).scale(scene.tile_size()),
                );
                self.painter.rect_stroke(tiles, 0, (1.0, theme::ACCENT), StrokeKind::Outside);
            }
            self.badge(
                blocker.at,
                icon::BLOCKER,
                if selected == Some(id) { theme::ACCENT } else { theme::TEXT },
            );
        }
        // Every route at once would hide the scene, so the others show only under the route tool.
        let all = scene
            .lights
            .entries()
            .map(|(id, _)| id)
            .chain(scene.blockers.entries().map(|(id, _)| id));
        let shown =
            all.take_while(|_| self.editor.tool.name == "Route").filter(|&id| selected != Some(id));
        let journey = |id| scene.journey(id).and_then(|(start, route)| Some((id, start, route?)));
        shown
            .filter_map(journey)
            .take(MOST_HANDLES)
            .for_each(|(_, start, route)| self.legs(start, route, Color32::from_white_alpha(90)));
        selected
            .and_then(journey)
            .inspect(|&(id, start, route)| self.selected_route(id, start, route));
    }

    fn legs(&self, start: Point, route: &Route, color: Color32) {
        for ends in route.legs(start).map(|leg| leg.map(|it| self.camera.to_screen(it))) {
            self.painter.add(Shape::line_segment(
                ends,
                (3.0, SHADE.gamma_multiply(f32::from(color.a()) / 400.0)),
            ));
            self.painter.add(Shape::line_segment(ends, (1.0, color)));
        }
    }

    fn selected_route(&self, id: Id, start: Point, route: &Route) {
        self.legs(start, route, theme::ACCENT);
        route.legs(start).for_each(|leg| self.side_handle(leg));
        for (index, &at) in route.points.iter().enumerate() {
            self.knob(
                at,
                3.5,
                if self.editor.kit.waypoint == Some((id, index)) {
                    Color32::WHITE
                } else {
                    theme::ACCENT
                },
            );
        }
    }
}
