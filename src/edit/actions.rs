//! What menus and keys do to the selection. Each leaves a locked or hidden layer alone.

use super::{
    cells::{Marquee, Turn},
    pointer::within,
    selection::{Clipboard, Part, Selection},
    state::ToolState,
};
use crate::{
    geom::{Point, Rect},
    scene::{Blocker, Check, Claim, Cone, Light, Route, Scene, Shape, limits},
};

/// Pixels by which a duplicate lies right of and below its original.
const DUPLICATE_OFFSET: Point = Point::new(12.0, 12.0);

impl Clipboard {
    /// Whether the layer of what was copied may be changed.
    fn fits(&self, tools: &ToolState) -> bool {
        match self {
            Self::Lights(_) => tools.can_edit(Part::Lights),
            Self::Shape(_) => tools.can_edit(Part::Shapes),
            Self::Blocker(_) => tools.can_edit(Part::Blockers),
            Self::Cells(clip) => tools.can_edit(clip.grid.into()),
            Self::Check(_) => true,
        }
    }
}

/// Whether anything is selected that may be changed.
pub fn has_selection(scene: &Scene, tools: &ToolState) -> bool {
    match &tools.selection {
        Selection::None => false,
        Selection::Lights(_) => {
            tools.can_edit(Part::Lights) && tools.lights(scene).next().is_some()
        }
        Selection::Shape(id, _) => tools.can_edit(Part::Shapes) && scene.shapes.get(*id).is_some(),
        Selection::Check(id) => scene.checks.get(*id).is_some(),
        Selection::Blocker(_) => tools.route_owner(scene).is_some(),
        Selection::Cells(marquee) => tools.can_edit(marquee.grid.into()),
    }
}

/// Whether anything has been copied, and its layer may be changed.
pub fn can_paste(tools: &ToolState) -> bool {
    tools.clipboard.as_ref().is_some_and(|copied| copied.fits(tools))
}

/// The selection as it would be on the clipboard, and where it is.
fn capture(scene: &Scene, tools: &ToolState) -> Option<(Clipboard, Point)> {
    Some(match &tools.selection {
        Selection::None => return None,
        Selection::Lights(_) => {
            let lights: Vec<Light> = tools.lights(scene).map(|(_, light)| light.clone()).collect();
            let at = lights.first()?.at;
            (Clipboard::Lights(lights), at)
        }
        Selection::Shape(id, _) => {
            scene.shapes.get(*id).map(|it| (Clipboard::Shape(it.clone()), it.points[0]))?
        }
        Selection::Blocker(id) => {
            scene.blockers.get(*id).map(|it| (Clipboard::Blocker(it.clone()), it.at))?
        }
        Selection::Check(id) => scene.checks.get(*id).map(|it| {
            (Clipboard::Check(it.clone()), it.claim.pixel().unwrap_or_default().centre())
        })?,
        Selection::Cells(marquee) => {
            let middle = marquee.middle().centre() * scene.cell_size(marquee.grid).into();
            (Clipboard::Cells(marquee.lift(&mut scene.clone())), middle)
        }
    })
}

/// Puts the selection on the tools' clipboard.
pub fn copy(scene: &Scene, tools: &mut ToolState) {
    if let Some((copied, _)) = capture(scene, tools) {
        tools.clipboard = Some(copied);
    }
}

/// Adds what was copied at `at`, and selects it.
pub fn paste(scene: &mut Scene, tools: &mut ToolState, at: Point) {
    if let Some(copied) = tools.clipboard.clone() {
        add(scene, tools, copied, at);
    }
}

/// Adds a copy of the selection beside it, and selects that.
pub fn duplicate(scene: &mut Scene, tools: &mut ToolState) {
    if let Some((copied, at)) = capture(scene, tools) {
        add(scene, tools, copied, at + DUPLICATE_OFFSET);
    }
}

fn add(scene: &mut Scene, tools: &mut ToolState, copied: Clipboard, at: Point) {
    if !copied.fits(tools) {
        return;
    }
    let at = within(scene, at);
    tools.selection = match copied {
        Clipboard::Check(check) => {
            Selection::Check(scene.checks.push(placed_check(check, scene.bounds(), at)))
        }
        Clipboard::Blocker(_) if !limits::BLOCKERS.contains(&(scene.blockers.len() + 1)) => return,
        Clipboard::Blocker(blocker) => {
            // A blocker moves by whole tiles, to keep its place within one.
            let by = (at - blocker.at).rounded_to(scene.tile_size().into());
            let (at, route) = (moved(blocker.at, by), moved_route(blocker.route.as_ref(), by));
            Selection::Blocker(scene.blockers.push(Blocker { at, route, ..blocker }))
        }
        Clipboard::Lights(lights) => {
            let room = limits::LIGHTS.end().saturating_sub(scene.lights.len());
            let by = at - lights[0].at;
            let added = lights.into_iter().take(room).map(|light| {
                let (at, route) = (moved(light.at, by), moved_route(light.route.as_ref(), by));
                scene.lights.push(Light { at, route, ..light })
            });
            Selection::Lights(added.collect())
        }
        Clipboard::Shape(shape) => {
            let points =
                shape.points.iter().map(|&point| moved(point, at - shape.points[0])).collect();
            Selection::Shape(scene.shapes.push(Shape { points, ..shape }), None)
        }
        Clipboard::Cells(clip) => {
            tools.grid = clip.grid;
            let area = clip.centred_on(tools.in_cells(scene, at).pixel());
            Selection::Cells(Marquee::lay(scene, clip, area))
        }
    };
}

/// Moves `point` by whole pixels, as far as the limits allow.
fn moved(point: Point, by: Point) -> Point {
    let (least, most) = limits::COORDINATE.into_inner();
    let to = point + by.rounded_to(1.0);
    Point::new(to.x.clamp(least, most), to.y.clamp(least, most))
}

fn moved_route(route: Option<&Route>, by: Point) -> Option<Route> {
    let route = route?;
    Some(Route { points: route.points.iter().map(|&it| moved(it, by)).collect(), ..route.clone() })
}

/// Pins `check` as near to `at` as `bounds` allow, and drops a region that does not fit in them.
fn placed_check(mut check: Check, bounds: Rect, at: Point) -> Check {
    if let Some(pixel) = check.claim.pixel_mut() {
        *pixel = bounds.nearest(at.pixel());
    }
    if check.claim.region().is_some_and(|it| it.intersect(bounds) != it)
        && let Claim::Golden { region, .. } = &mut check.claim
    {
        *region = None;
    }
    check
}

/// Removes a route's selected point, or a shape's selected corner if two or more would be left; or
/// else the selection.
pub fn delete(scene: &mut Scene, tools: &mut ToolState) {
    if has_selection(scene, tools)
        && let Selection::Shape(id, Some(corner)) = tools.selection
        && let Some(shape) = scene.shapes.get_mut(id).filter(|it| it.points.len() > corner.max(2))
    {
        shape.points.remove(corner);
        tools.selection = Selection::Shape(id, None);
    } else if !delete_waypoint(scene, tools) {
        remove(scene, tools);
    }
}

/// Removes the selected point of a route, and says whether there was one.
fn delete_waypoint(scene: &mut Scene, tools: &mut ToolState) -> bool {
    let selected = tools.waypoint.take().filter(|&(id, _)| tools.route_owner(scene) == Some(id));
    let Some((route, index)) = selected.and_then(|(id, index)| Some((scene.route_mut(id)?, index)))
    else {
        return false;
    };
    let removed =
        route.as_mut().filter(|it| index < it.points.len()).map(|it| it.points.remove(index));
    route.take_if(|it| it.points.is_empty());
    removed.is_some()
}

/// Removes all of the selection.
pub fn remove(scene: &mut Scene, tools: &mut ToolState) {
    if !has_selection(scene, tools) {
        return;
    }
    match std::mem::take(&mut tools.selection) {
        Selection::None => {}
        Selection::Lights(ids) => ids.into_iter().for_each(|id| _ = scene.lights.remove(id)),
        Selection::Shape(id, _) => _ = scene.shapes.remove(id),
        Selection::Blocker(id) => _ = scene.blockers.remove(id),
        Selection::Check(id) => _ = scene.checks.remove(id),
        Selection::Cells(marquee) => _ = marquee.lift(scene),
    }
}

/// Flips or turns the selected cells about their middle.
pub fn turn(scene: &mut Scene, tools: &mut ToolState, turn: Turn) {
    if has_selection(scene, tools)
        && let Selection::Cells(marquee) = &mut tools.selection
    {
        let clip = marquee.lift(scene).turned(turn);
        let area = clip.centred_on(marquee.middle());
        *marquee = Marquee::lay(scene, clip, area);
    }
}

/// Changes every selected light.
pub fn change_lights(scene: &mut Scene, tools: &ToolState, mut change: impl FnMut(&mut Light)) {
    if tools.can_edit(Part::Lights)
        && let Selection::Lights(ids) = &tools.selection
    {
        ids.iter().for_each(|&id| scene.lights.get_mut(id).into_iter().for_each(&mut change));
    }
}

/// Gives every selected light each value in which `new` differs from `old`. A change of position
/// moves them all alike, with their routes; a light alone moves just the start of its route.
pub fn edit_lights(scene: &mut Scene, tools: &ToolState, old: &Light, new: &Light) {
    let is_alone = tools.only_light(scene).is_some();
    change_lights(scene, tools, |light| {
        take_changes(light, old, new);
        let moved = if light.at == old.at { new.at } else { light.at + (new.at - old.at) };
        let by = if is_alone { Point::default() } else { moved - light.at };
        let mut waypoints = light.route.iter().flat_map(|it| &it.points);
        if limits::holds(moved) && waypoints.all(|&it| limits::holds(it + by)) {
            light.at = moved;
            light.route.iter_mut().for_each(|route| route.shift(by));
        }
    });
}

/// Gives `light` each value, but for its position, in which `new` differs from `old`.
fn take_changes(light: &mut Light, old: &Light, new: &Light) {
    // The pattern has no `..`, so the compiler asks for each new field to be listed.
    macro_rules! take {
    ($own:ident, $old:ident, $new:ident: $kind:ident { $($field:ident)* } but $($rest:ident)*) => {
        let $kind { $($field,)* $($rest: _,)* } = &$new;
        $(if $old.$field != *$field {
            $own.$field.clone_from($field);
        })*
    };
}
    take!(light, old, new: Light {
    name note color intensity radius source_radius falloff flicker seed night_only muted
} but at route cone);
    match (&mut light.route, &old.route, &new.route) {
        (Some(route), Some(old), Some(new)) => {
            take!(route, old, new: Route { speed wait closed } but points);
        }
        (route, Some(_), None) => *route = None,
        _ => {}
    }
    match (&mut light.cone, old.cone, new.cone) {
        (Some(cone), Some(old), Some(new)) => {
            take!(cone, old, new: Cone { facing width feather } but);
        }
        (cone, Some(_), None) => *cone = None,
        (cone @ None, None, new) => *cone = new,
        _ => {}
    }
}

/// Mutes the selected lights or, if all are muted, lights them again.
pub fn toggle_mute(scene: &mut Scene, tools: &mut ToolState) {
    let muted = !tools.lights(scene).all(|(_, light)| light.muted);
    change_lights(scene, tools, |light| light.muted = muted);
}
