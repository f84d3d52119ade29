//! Routes, blockers, and where the lights that follow a route have got to.

use egui::Color32;

use super::pen::{MOST_HANDLES, Pen, SHADE, halo};
use crate::{
    edit::{self, Part},
    geom::Point,
    gui::{
        theme::{self, icon},
        workspace::Workspace,
    },
    scene::{Id, Route, Scene},
};

/// Every route at once would hide the scene, so only the route tool shows those not selected.
pub fn draw_routes(pen: Pen, workspace: &Workspace) {
    let (scene, tools) = (workspace.scene(), &workspace.tools);
    let selected = tools.route_owner(scene);
    if tools.can_edit(Part::Lights) {
        draw_carried_lights(pen, workspace, scene);
    }
    if tools.can_edit(Part::Blockers) {
        draw_blockers(pen, scene, selected);
    }
    let journey = |id| scene.journey(id).and_then(|(start, route)| Some((start, route?)));
    if *workspace.tool == edit::ROUTE {
        let lights = scene.lights.entries().map(|(id, _)| id);
        let blockers = scene.blockers.entries().map(|(id, _)| id);
        let others = lights.chain(blockers).filter(|&id| selected != Some(id));
        for (start, route) in others.filter_map(journey).take(MOST_HANDLES) {
            draw_legs(pen, start, route, Color32::from_white_alpha(90));
        }
    }
    if let Some(id) = selected
        && let Some((start, route)) = journey(id)
    {
        draw_selected_route(pen, workspace, id, start, route);
    }
}

fn draw_carried_lights(pen: Pen, workspace: &Workspace, scene: &Scene) {
    let (region, _) = pen.camera.region();
    let carried = scene.lights.iter().filter(|it| it.route.is_some() && !it.muted);
    let places = carried.map(|light| light.place(workspace.timeline.tick));
    for at in places.filter(|at| region.contains(at.pixel())).take(MOST_HANDLES) {
        pen.dot(at, 2.5, Color32::WHITE, (1.0, SHADE));
    }
}

fn draw_blockers(pen: Pen, scene: &Scene, selected: Option<Id>) {
    let (region, _) = pen.camera.region();
    let in_view = scene.blockers.entries().filter(|(_, it)| region.contains(it.at.pixel()));
    for (id, blocker) in in_view.take(MOST_HANDLES) {
        let is_selected = selected == Some(id);
        if is_selected {
            let pixels = blocker.tiles_at(0, scene.tile_size()).scale(scene.tile_size());
            pen.frame(pixels, (1.0, theme::ACCENT));
        }
        let color = if is_selected { theme::ACCENT } else { theme::TEXT };
        pen.badge(blocker.at, icon::BLOCKER, color);
    }
}

fn draw_legs(pen: Pen, start: Point, route: &Route, color: Color32) {
    route.legs(start).for_each(|leg| pen.shaded_line(leg, (1.0, color), (3.0, halo(color))));
}

fn draw_selected_route(pen: Pen, workspace: &Workspace, id: Id, start: Point, route: &Route) {
    draw_legs(pen, start, route, theme::ACCENT);
    route.legs(start).for_each(|leg| pen.side_handle(leg));
    for (index, &at) in route.points.iter().enumerate() {
        let is_selected = workspace.tools.waypoint == Some((id, index));
        pen.knob(at, 3.5, if is_selected { Color32::WHITE } else { theme::ACCENT });
    }
}
