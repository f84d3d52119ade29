//! What the pointer can take hold of.

use super::{Kit, Part, Pointer, Selection};
use crate::{
    geom::Point,
    scene::{Id, Light, Scene, Shape},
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
    /// How far it reaches. The whole rim is a handle too.
    Radius,
    /// The size of its disc.
    Source,
    /// The direction of its cone.
    Facing,
    /// The width of its cone.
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
pub(super) fn grip_at(scene: &Scene, kit: &Kit, pointer: Pointer) -> Option<Grip> {
    let lights = || scene.lights.entries().filter(|_| kit.can_edit(Part::Lights));
    let shapes = || scene.shapes.entries().filter(|_| kit.can_edit(Part::Shapes));
    let light = kit.only_light(scene).filter(|_| kit.can_edit(Part::Lights));
    let shape = shapes()
        .find(|(id, _)| matches!(kit.selection, Selection::Shape(selected, _) if selected == *id));

    let own_handles = light.into_iter().flat_map(|(id, it)| {
        handles(it, pointer.reach)
            .into_iter()
            .map(move |(handle, at)| (Grip::Handle(id, handle), at))
    });
    let corners = shape.into_iter().flat_map(|(id, it)| {
        it.points.iter().enumerate().map(move |(index, &at)| (Grip::Corner(id, index), at))
    });
    let doors = shapes().filter_map(|(id, it)| Some((Grip::Door(id), door_handle(it)?)));
    let sides = shape.into_iter().flat_map(|(id, it)| {
        it.sides().enumerate().map(move |(index, [a, b])| (Grip::Side(id, index), (a + b) * 0.5))
    });
    let blockers = scene
        .blockers
        .entries()
        .filter(|_| kit.can_edit(Part::Blockers))
        .map(|(id, it)| (Grip::Blocker(id), it.at));
    let points = own_handles
        .chain(corners)
        .chain(doors)
        .chain(sides)
        .chain(blockers)
        .chain(lights().map(|(id, it)| (Grip::Light(id), it.at)))
        .chain(route_grips(scene, kit));

    let distance = |to: Point| (to - pointer.at).length();
    let nearest = points
        .map(|(grip, at)| (grip, distance(at)))
        .filter(|it| it.1 <= pointer.reach)
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let player = scene.player.as_ref().filter(|it| {
        distance(it.at.centre()) <= pointer.reach.max(f64::from(it.size.0.min(it.size.1)) / 2.0)
    });
    let on_line = |(_, shape): &(Id, &Shape)| {
        shape.sides().any(|side| {
            distance(nearest_on(side, pointer.at))
                <= f64::from(shape.width) / 2.0 + pointer.reach / 2.0
        })
    };
    let rim = light
        .filter(|(_, it)| (distance(it.at) - f64::from(it.radius)).abs() <= pointer.reach / 2.0);
    (nearest.map(|(grip, _)| grip))
        .or(player.map(|_| Grip::Player))
        .or_else(|| shapes().filter(on_line).last().map(|(id, _)| Grip::Shape(id)))
        .or(rim.map(|(id, _)| Grip::Handle(id, Handle::Radius)))
}

fn route_grips<'a>(scene: &'a Scene, kit: &Kit) -> impl Iterator<Item = (Grip, Point)> + use<'a> {
    let journey = kit.traveller(scene).and_then(|id| Some((id, scene.journey(id)?)));
    journey.and_then(|(id, (start, route))| Some((id, start, route?))).into_iter().flat_map(
        |(id, start, route)| {
            let points = route
                .points
                .iter()
                .enumerate()
                .map(move |(index, &at)| (Grip::Waypoint(id, index), at));
            points.chain(
                route
                    .legs(start)
                    .enumerate()
                    .map(move |(index, [a, b])| (Grip::Leg(id, index), (a + b) * 0.5)),
            )
        },
    )
}

fn nearest_on([from, to]: [Point; 2], point: Point) -> Point {
    let along = to - from;
    from + along
        * ((point - from).dot(along) / along.dot(along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
