//! The handles of lights, shapes and doors.

use egui::{Color32, Mesh, vec2};

use super::{
    pen::{MOST_HANDLES, Pen, SHADE},
    routes::draw_routes,
};
use crate::{
    edit::{self, Grip, Part, Selection},
    gui::{
        theme::{self, icon},
        workspace::Workspace,
    },
    scene::{Door, Light, Shape},
    sight::{self, Source},
};

/// The radius of a light's handle, in points.
const HANDLE_RADIUS: f32 = 4.0;
/// The radius of the ring round a handle that is pointed at or selected with others, in points.
const RING_RADIUS: f32 = 8.0;

pub fn draw_handles(pen: Pen, workspace: &Workspace) {
    let (scene, tools) = (workspace.scene(), &workspace.tools);
    if tools.can_edit(Part::Shapes) {
        if let Selection::Shape(id, corner) = tools.selection
            && let Some(shape) = scene.shapes.get(id)
        {
            draw_selected_shape(pen, shape, corner);
        }
        draw_doors(pen, workspace);
    }
    draw_routes(pen, workspace);
    if tools.can_edit(Part::Lights) {
        draw_lights(pen, workspace);
        if let Some((_, light)) = tools.only_light(scene) {
            draw_selected_light(pen, workspace, light);
        }
    }
}

/// Marks what a press would take hold of.
pub fn draw_hover(pen: Pen, workspace: &Workspace, grip: Grip) {
    let scene = workspace.scene();
    match grip {
        Grip::Light(id) if let Some(light) = scene.lights.get(id) => {
            pen.ring(light.at, RING_RADIUS, Color32::WHITE);
        }
        Grip::Shape(id) if let Some(shape) = scene.shapes.get(id) => {
            shape.sides().for_each(|side| pen.line(side, Color32::WHITE));
        }
        _ => {}
    }
}

fn draw_lights(pen: Pen, workspace: &Workspace) {
    let (scene, tools) = (workspace.scene(), &workspace.tools);
    let (region, _) = pen.camera.region();
    let in_view = || scene.lights.entries().filter(|(_, it)| region.contains(it.at.pixel()));
    if in_view().nth(MOST_HANDLES).is_some() {
        let mut dots = Mesh::default();
        for (id, light) in in_view() {
            let selected = tools.has_light(id).then_some((4.0, theme::ACCENT));
            let (size, color) = selected.unwrap_or((2.0, theme::opaque(light.color.0)));
            let at = pen.camera.to_screen(light.at);
            dots.add_colored_rect(egui::Rect::from_center_size(at, vec2(size, size)), color);
        }
        pen.painter.add(dots);
        return;
    }
    for (id, light) in in_view() {
        if workspace.is_buried(light) {
            pen.badge(light.at, icon::WARNING, theme::BAD);
        } else if light.muted {
            pen.badge(light.at, icon::HIDDEN, theme::FAINT);
        } else {
            pen.dot(light.at, HANDLE_RADIUS, theme::opaque(light.color.0), (1.5, SHADE));
        }
        if tools.has_light(id) && tools.only_light(scene).is_none() {
            pen.ring(light.at, RING_RADIUS, theme::ACCENT);
        }
    }
}

fn draw_selected_light(pen: Pen, workspace: &Workspace, light: &Light) {
    let (masks, faint) = (&workspace.masks, theme::ACCENT.gamma_multiply(0.6));
    pen.rim(light.at, light.radius, faint);
    // The disc in effect, which walls may have shrunk.
    let source =
        |centre| Source { centre, source_radius: light.source_radius, ..Source::default() };
    let disc = sight::settle(masks, light.at).map_or(0.0, |centre| source(centre).disc(masks));
    pen.ring(light.at, disc as f32 * pen.camera.scale(), theme::ACCENT);
    for (handle, at) in edit::handles(light, pen.camera.reach()) {
        if matches!(handle, edit::Handle::Width | edit::Handle::Source) {
            pen.line([light.at, at], faint);
        }
        pen.knob(at, 3.0, theme::ACCENT);
    }
}

fn draw_selected_shape(pen: Pen, shape: &Shape, corner: Option<usize>) {
    for [from, to] in shape.sides() {
        pen.line([from, to], theme::ACCENT);
        pen.side_handle([from, to]);
    }
    for (index, &at) in shape.points.iter().enumerate() {
        pen.knob(at, 3.5, if corner == Some(index) { Color32::WHITE } else { theme::ACCENT });
    }
}

fn draw_doors(pen: Pen, workspace: &Workspace) {
    let (shapes, region) = (workspace.scene().shapes.iter(), pen.camera.region().0);
    let doors = shapes.filter_map(|shape| Some((shape, edit::door_handle(shape)?)));
    for (shape, at) in doors.filter(|(_, at)| region.contains(at.pixel())).take(MOST_HANDLES) {
        if shape.door == Some(Door::Open) {
            shape.sides().for_each(|side| pen.line(side, Color32::from_white_alpha(60)));
        }
        let icon = if shape.door == Some(Door::Open) { icon::DOOR_OPEN } else { icon::DOOR_SHUT };
        pen.badge(at, icon, theme::TEXT);
    }
}
