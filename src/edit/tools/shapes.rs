//! Draws and reshapes shapes and doors.

use super::figures::straightened;
use crate::{
    edit::{
        Gesture, Grip, Part, Pointer, Preview, Selection, Site, Tool, ToolOption, ToolState,
        doorway::Cutter, grip::grip_at, pointer::within,
    },
    geom::Point,
    scene::{Door, Id, Material, Scene, Shape, limits},
};

/// The thickness of a new shape or door, in pixels.
const NEW_WIDTH: f32 = 4.0;

pub static SHAPE: Tool = Tool {
    name: "Shape",
    key: 'G',
    icon: '\u{e6d0}',
    help: "Click each corner. Click the first to close the shape, or press Escape to end it.",
    options: &[ToolOption::Material],
    needs: |_| Some(Part::Shapes),
    press: |site, tools, pressed| add_corner(site.scene, tools, pressed),
    preview: |site, tools, pointer| {
        let last = in_hand(site.scene, tools).and_then(|(_, shape)| shape.points.last().copied());
        Preview::Corner(corner(site.scene, tools, pointer, last), last)
    },
};

pub static DOOR: Tool = Tool {
    name: "Door",
    key: 'T',
    icon: '\u{e61c}',
    help: "Drag along a wall, or across a doorway. Click a door's handle to open or shut it.",
    options: &[],
    needs: |_| Some(Part::Shapes),
    press: |site, tools, pressed| {
        Some(door_at(site, tools, pressed).map_or_else(|| hang(site.scene, tools, pressed), swing))
    },
    preview: |site, tools, pointer| match door_at(site, tools, pointer) {
        Some(id) => Preview::Grip(Grip::Door(id)),
        None => Preview::Corner(corner(site.scene, tools, pointer, None), None),
    },
};

fn door_at(site: Site, tools: &ToolState, pointer: Pointer) -> Option<Id> {
    if let Grip::Door(id) = grip_at(site.scene, tools, pointer)? { Some(id) } else { None }
}

/// The shape that is being drawn.
fn in_hand<'a>(scene: &'a Scene, tools: &ToolState) -> Option<(Id, &'a Shape)> {
    tools.drawing.and_then(|id| Some((id, scene.shapes.get(id)?)))
}

/// Where a corner goes: on the grid, or else on a nearby corner of another shape, so that walls
/// meet without a gap, or else on a whole pixel. Shift keeps it straight from `last`.
fn corner(scene: &Scene, tools: &ToolState, pointer: Pointer, last: Option<Point>) -> Point {
    let straight = last.filter(|_| pointer.shift).map(|it| straightened(it, pointer.at));
    let at = within(scene, straight.unwrap_or(pointer.at));
    let own = |id| matches!(tools.selection, Selection::Shape(selected, _) if selected == id);
    let shapes = scene.shapes.entries().filter(|&(id, _)| !own(id) && !pointer.alt);
    let others = shapes.flat_map(|(_, it)| &it.points);
    let joint = others.copied().find(|&it| (it - at).length() <= pointer.reach / 2.0);
    tools.snapped(at, pointer).or(joint).unwrap_or(at.rounded_to(1.0))
}

fn new_shape(tools: &ToolState, points: Vec<Point>) -> Shape {
    Shape {
        width: NEW_WIDTH,
        material: tools.material.unwrap_or(Material::Hole),
        ..Shape::new(points)
    }
}

fn add_corner(scene: &Scene, tools: &mut ToolState, pressed: Pointer) -> Option<Gesture> {
    let Some((id, shape)) = in_hand(scene, tools) else {
        return Some(start(scene, tools, pressed));
    };
    let is_on = |point: Point| (point - pressed.at).length() <= pressed.reach;
    let last = *shape.points.last()?;
    let closes = shape.points.len() > 2 && is_on(shape.points[0]);
    if closes || is_on(last) {
        tools.drawing = None;
        return closes.then(|| close(id));
    }
    Some(Gesture::redrawn("add a corner", scene, move |scene, tools, _, pointer| {
        let at = corner(scene, tools, pointer, Some(last));
        if let Some(shape) = scene.shapes.get_mut(id) {
            shape.points.push(at);
        }
    }))
}

/// Puts down a new shape's first corner, and its second too if the pointer is dragged.
fn start(scene: &Scene, tools: &ToolState, pressed: Pointer) -> Gesture {
    let first = corner(scene, tools, pressed, None);
    let mut added = None;
    Gesture::new("start a shape", move |scene, tools, _, pointer| {
        let id = *added.get_or_insert_with(|| scene.shapes.push(new_shape(tools, vec![first])));
        (tools.drawing, tools.selection) = (Some(id), Selection::Shape(id, None));
        let dragged = (pointer.at - pressed.at).length() > pointer.reach;
        let second = dragged.then(|| corner(scene, tools, pointer, Some(first)));
        if let Some(shape) = scene.shapes.get_mut(id) {
            shape.points = [first].into_iter().chain(second).collect();
        }
    })
}

fn close(id: Id) -> Gesture {
    Gesture::once("close a shape", move |scene, _| {
        if let Some(shape) = scene.shapes.get_mut(id) {
            shape.closed = true;
        }
    })
}

fn hang(scene: &Scene, tools: &ToolState, pressed: Pointer) -> Gesture {
    let start = corner(scene, tools, pressed, None);
    let mut cutter = Cutter::new(scene);
    Gesture::redrawn("add a door", scene, move |scene, tools, _, pointer| {
        let end = corner(scene, tools, pointer, Some(start));
        if end == start {
            return;
        }
        let mut door =
            Shape { door: Some(Door::Shut), width: NEW_WIDTH, ..Shape::new([start, end]) };
        if !pointer.alt {
            cutter.cut(scene, tools, &mut door, pointer.reach / 2.0);
        }
        tools.selection = Selection::Shape(scene.shapes.push(door), None);
    })
}

pub fn swing(id: Id) -> Gesture {
    Gesture::once("open or shut a door", move |scene, tools| {
        tools.selection = Selection::Shape(id, None);
        if let Some(door) = scene.shapes.get_mut(id).and_then(|shape| shape.door.as_mut()) {
            *door = if *door == Door::Open { Door::Shut } else { Door::Open };
        }
    })
}

pub fn carry(scene: &Scene, tools: &mut ToolState, id: Id, pressed: Pointer) -> Gesture {
    tools.selection = Selection::Shape(id, None);
    Gesture::redrawn("move a shape", scene, move |scene, tools, _, pointer| {
        let moved = within(scene, pointer.at) - within(scene, pressed.at);
        let moved = tools.snapped(moved, pointer).unwrap_or(moved.rounded_to(1.0));
        let fits = |&it: &Point| limits::holds(it + moved);
        if let Some(shape) = scene.shapes.get_mut(id).filter(|it| it.points.iter().all(fits)) {
            shape.points.iter_mut().for_each(|point| *point = *point + moved);
        }
    })
}

/// Drags a corner of a shape, or with `insert` a new one in that place.
pub fn pull_corner(
    scene: &Scene,
    tools: &mut ToolState,
    (id, index): (Id, usize),
    insert: bool,
    pressed: Pointer,
) -> Gesture {
    tools.selection = Selection::Shape(id, (!insert).then_some(index));
    let label = if insert { "add a corner" } else { "move a corner" };
    Gesture::redrawn(label, scene, move |scene, tools, _, pointer| {
        let neighbour = index.checked_sub(1).unwrap_or(1);
        let before = scene.shapes.get(id).and_then(|it| it.points.get(neighbour).copied());
        let at = corner(scene, tools, pointer, before);
        if let Some(shape) = scene.shapes.get_mut(id).filter(|_| pointer.at != pressed.at) {
            shape.points.splice(index..index + usize::from(!insert), [at]);
            tools.selection = Selection::Shape(id, Some(index));
        }
    })
}
