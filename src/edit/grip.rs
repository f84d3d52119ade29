//! What the pointer can take hold of.

use super::{
    pointer::Pointer,
    selection::{Part, Selection},
    state::ToolState,
};
use crate::{
    geom::Point,
    scene::{Id, Light, Player, Scene, Shape},
};

/// Something that can be clicked or dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// A light, by its centre.
    Light(Id),
    /// A handle of the selected light.
    Handle(Id, Handle),
    /// The player's starting place.
    Player,
    /// A shape, by its line.
    Shape(Id),
    /// A corner of the selected shape.
    Corner(Id, usize),
    /// The middle of the side that follows a corner of the selected shape. Dragging adds a corner.
    Side(Id, usize),
    /// The handle that opens and shuts a door.
    Door(Id),
    /// A blocker, by the place where it starts.
    Blocker(Id),
    /// A point of the selected route.
    Waypoint(Id, usize),
    /// The middle of the leg that leads to such a point. Dragging adds one.
    Leg(Id, usize),
}

/// What a handle of a light changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// How far the light reaches. The whole rim is a handle too.
    Radius,
    /// The size of the light's disc.
    Source,
    /// The direction of the light's cone.
    Facing,
    /// The width of the light's cone.
    Width,
}

/// The source's handle stands this many reaches off the disc, to keep clear of the centre's.
pub(super) const SOURCE_STANDOFF: f64 = 1.75;

/// Where the handles of `light` are, for a pointer of `reach`.
pub fn handles(light: &Light, reach: f64) -> Vec<(Handle, Point)> {
    let (radius, facing) = (f64::from(light.radius), light.cone.map_or(0.0, |cone| cone.facing));
    let toward = |degrees: f32, distance| light.at + Point::from_degrees(degrees.into()) * distance;
    let source = f64::from(light.source_radius) + SOURCE_STANDOFF * reach;
    let mut handles = vec![
        (Handle::Radius, toward(facing, radius)),
        (Handle::Source, toward(facing + 180.0, source)),
    ];
    if let Some(cone) = light.cone {
        handles.push((Handle::Facing, toward(facing, radius / 2.0)));
        handles.extend(
            [-0.5, 0.5].map(|side| (Handle::Width, toward(facing + side * cone.width, radius))),
        );
    }
    handles
}

/// Where the handle that opens `shape` is, if it is a door.
pub fn door_handle(shape: &Shape) -> Option<Point> {
    shape.door.and(shape.sides().next()).map(|[from, to]| (from + to) * 0.5)
}

/// What is under `pointer`. Small things come before large ones, and the nearest first.
pub(super) fn grip_at(scene: &Scene, tools: &ToolState, pointer: Pointer) -> Option<Grip> {
    let distance = |to: Point| (to - pointer.at).length();
    let mut nearest: Option<(Grip, f64)> = None;
    visit_points(scene, tools, pointer.reach, |grip, at| {
        let distance = distance(at);
        if distance <= pointer.reach && nearest.is_none_or(|(_, least)| distance < least) {
            nearest = Some((grip, distance));
        }
    });
    let on_player = |player: &Player| {
        let half_body = f64::from(player.size.0.min(player.size.1)) / 2.0;
        distance(player.at.centre()) <= pointer.reach.max(half_body)
    };
    let on_line = |(_, shape): &(Id, &Shape)| {
        let reach = f64::from(shape.width) / 2.0 + pointer.reach / 2.0;
        shape.sides().any(|side| distance(nearest_on(side, pointer.at)) <= reach)
    };
    let on_rim = |(_, light): &(Id, &Light)| {
        (distance(light.at) - f64::from(light.radius)).abs() <= pointer.reach / 2.0
    };
    let shapes = scene.shapes.entries().filter(|_| tools.can_edit(Part::Shapes));
    let light = tools.only_light(scene).filter(|_| tools.can_edit(Part::Lights));
    (nearest.map(|(grip, _)| grip))
        .or(scene.player.as_ref().is_some_and(on_player).then_some(Grip::Player))
        .or_else(|| shapes.filter(on_line).last().map(|(id, _)| Grip::Shape(id)))
        .or(light.filter(on_rim).map(|(id, _)| Grip::Handle(id, Handle::Radius)))
}

/// Visits each grip that is a point, with its place. Of two in one place, the first should win.
fn visit_points(scene: &Scene, tools: &ToolState, reach: f64, mut visit: impl FnMut(Grip, Point)) {
    let middle = |[from, to]: [Point; 2]| (from + to) * 0.5;
    if let Some((id, light)) = tools.only_light(scene).filter(|_| tools.can_edit(Part::Lights)) {
        handles(light, reach).into_iter().for_each(|(it, at)| visit(Grip::Handle(id, it), at));
    }
    if tools.can_edit(Part::Shapes) {
        let selected = match tools.selection {
            Selection::Shape(id, _) => scene.shapes.get(id).map(|shape| (id, shape)),
            _ => None,
        };
        if let Some((id, shape)) = selected {
            (0..).zip(&shape.points).for_each(|(index, &at)| visit(Grip::Corner(id, index), at));
        }
        let doors = scene.shapes.entries().filter_map(|(id, it)| Some((id, door_handle(it)?)));
        doors.for_each(|(id, at)| visit(Grip::Door(id), at));
        if let Some((id, shape)) = selected {
            (0..)
                .zip(shape.sides())
                .for_each(|(index, it)| visit(Grip::Side(id, index), middle(it)));
        }
    }
    if tools.can_edit(Part::Blockers) {
        scene.blockers.entries().for_each(|(id, it)| visit(Grip::Blocker(id), it.at));
    }
    if tools.can_edit(Part::Lights) {
        scene.lights.entries().for_each(|(id, it)| visit(Grip::Light(id), it.at));
    }
    if let Some(id) = tools.route_owner(scene)
        && let Some((start, Some(route))) = scene.journey(id)
    {
        (0..).zip(&route.points).for_each(|(index, &at)| visit(Grip::Waypoint(id, index), at));
        (0..)
            .zip(route.legs(start))
            .for_each(|(index, it)| visit(Grip::Leg(id, index), middle(it)));
    }
}

fn nearest_on([from, to]: [Point; 2], point: Point) -> Point {
    let along = to - from;
    from + along
        * ((point - from).dot(along) / along.dot(along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
