//! What menus and keys do to the selection. Each leaves a locked or hidden layer alone.

use super::{Kit, Marquee, Part, Selection, Turn, clip::Clip, routes, within};
use crate::{
    geom::Point,
    scene::{Blocker, Check, Claim, Light, Route, Scene, Shape, limits},
};

/// Pixels by which a duplicate lies right of and below its original.
const DUPLICATE_OFFSET: Point = Point::new(12.0, 12.0);

#[derive(Clone, Debug)]
pub(super) enum Clipboard {
    Lights(Vec<Light>),
    Shape(Shape),
    Blocker(Blocker),
    Check(Check),
    Cells(Clip),
}

impl Clipboard {
    /// Whether its layer may be changed.
    fn fits(&self, kit: &Kit) -> bool {
        match self {
            Self::Lights(_) => kit.can_edit(Part::Lights),
            Self::Shape(_) => kit.can_edit(Part::Shapes),
            Self::Blocker(_) => kit.can_edit(Part::Blockers),
            Self::Cells(clip) => kit.can_edit(clip.grid.into()),
            Self::Check(_) => true,
        }
    }
}

/// Whether anything is selected that may be changed.
pub fn has_selection(scene: &Scene, kit: &Kit) -> bool {
    match &kit.selection {
        Selection::None => false,
        Selection::Lights(_) => kit.can_edit(Part::Lights) && kit.lights(scene).next().is_some(),
        Selection::Shape(id, _) => kit.can_edit(Part::Shapes) && scene.shapes.get(*id).is_some(),
        Selection::Check(id) => scene.checks.get(*id).is_some(),
        Selection::Blocker(_) => kit.traveller(scene).is_some(),
        Selection::Cells(marquee) => kit.can_edit(marquee.grid.into()),
    }
}

/// Whether anything has been copied, and its layer may be changed.
pub fn can_paste(kit: &Kit) -> bool {
    kit.clipboard.as_ref().is_some_and(|copied| copied.fits(kit))
}

/// The selection as it would be on the clipboard, and where it is.
fn capture(scene: &Scene, kit: &Kit) -> Option<(Clipboard, Point)> {
    Some(match &kit.selection {
        Selection::None => return None,
        Selection::Lights(_) => {
            let lights: Vec<Light> = kit.lights(scene).map(|(_, light)| light.clone()).collect();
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

/// Puts the selection on the kit's clipboard.
pub fn copy(scene: &Scene, kit: &mut Kit) {
    if let Some((copied, _)) = capture(scene, kit) {
        kit.clipboard = Some(copied);
    }
}

/// Adds what was copied at `at`, and selects it.
pub fn paste(scene: &mut Scene, kit: &mut Kit, at: Point) {
    if let Some(copied) = kit.clipboard.clone() {
        add(scene, kit, copied, at);
    }
}

/// Adds a copy of the selection beside it, and selects that.
pub fn duplicate(scene: &mut Scene, kit: &mut Kit) {
    if let Some((copied, at)) = capture(scene, kit) {
        add(scene, kit, copied, at + DUPLICATE_OFFSET);
    }
}

fn add(scene: &mut Scene, kit: &mut Kit, copied: Clipboard, at: Point) {
    if !copied.fits(kit) {
        return;
    }
    let at = within(scene, at);
    let (least, most) = limits::COORDINATE.into_inner();
    let moved = |point: Point, from: Point| {
        let to = point + (at - from).rounded_to(1.0);
        Point::new(to.x.clamp(least, most), to.y.clamp(least, most))
    };
    let moved_route = |route: Option<Route>, from: Point| {
        route.map(|route| Route {
            points: route.points.iter().map(|&it| moved(it, from)).collect(),
            ..route
        })
    };
    kit.selection = match copied {
        Clipboard::Check(mut check) => {
            check
                .claim
                .pixel_mut()
                .into_iter()
                .for_each(|pixel| *pixel = scene.bounds().nearest(at.pixel()));
            if let (true, Claim::Golden { region, .. }) = (
                check.claim.region().is_some_and(|it| it.intersect(scene.bounds()) != it),
                &mut check.claim,
            ) {
                *region = None;
            }
            Selection::Check(scene.checks.push(check))
        }
        Clipboard::Blocker(_) if !limits::BLOCKERS.contains(&(scene.blockers.len() + 1)) => return,
        Clipboard::Blocker(blocker) => {
            // It moves by whole tiles, to keep its place within one.
            let from = at - (at - blocker.at).rounded_to(scene.tile_size().into());
            let (at, route) = (moved(blocker.at, from), moved_route(blocker.route.clone(), from));
            Selection::Blocker(scene.blockers.push(Blocker { at, route, ..blocker }))
        }
        Clipboard::Lights(lights) => {
            let (room, from) =
                (limits::LIGHTS.end().saturating_sub(scene.lights.len()), lights[0].at);
            let added = lights.into_iter().take(room).map(|it| {
                scene.lights.push(Light {
                    at: moved(it.at, from),
                    route: moved_route(it.route.clone(), from),
                    ..it
                })
            });
            Selection::Lights(added.collect())
        }
        Clipboard::Shape(shape) => {
            let points = shape.points.iter().map(|&point| moved(point, shape.points[0])).collect();
            Selection::Shape(scene.shapes.push(Shape { points, ..shape }), None)
        }
        Clipboard::Cells(clip) => {
            kit.grid = clip.grid;
            let area = clip.centred_on(kit.in_cells(scene, at).pixel());
            Selection::Cells(Marquee::lay(scene, clip, area))
        }
    };
}

/// Removes a route's selected point, or a shape's selected corner if two or more would be left; or
/// else the selection.
pub fn delete(scene: &mut Scene, kit: &mut Kit) {
    if let (true, Selection::Shape(id, Some(corner))) =
        (has_selection(scene, kit), kit.selection.clone())
        && let Some(shape) = scene.shapes.get_mut(id).filter(|it| it.points.len() > corner.max(2))
    {
        shape.points.remove(corner);
        kit.selection = Selection::Shape(id, None);
    } else if !routes::delete_waypoint(scene, kit) {
        remove(scene, kit);
    }
}

/// Removes all of the selection.
pub fn remove(scene: &mut Scene, kit: &mut Kit) {
    if !has_selection(scene, kit) {
        return;
    }
    match std::mem::take(&mut kit.selection) {
        Selection::None => {}
        Selection::Lights(ids) => ids.into_iter().for_each(|id| _ = scene.lights.remove(id)),
        Selection::Shape(id, _) => _ = scene.shapes.remove(id),
        Selection::Blocker(id) => _ = scene.blockers.remove(id),
        Selection::Check(id) => _ = scene.checks.remove(id),
        Selection::Cells(marquee) => _ = marquee.lift(scene),
    }
}

/// Flips or turns the selected cells about their middle.
pub fn turn(scene: &mut Scene, kit: &mut Kit, turn: Turn) {
    if let (true, Selection::Cells(marquee)) = (has_selection(scene, kit), &mut kit.selection) {
        let clip = marquee.lift(scene).turned(turn);
        let area = clip.centred_on(marquee.middle());
        *marquee = Marquee::lay(scene, clip, area);
    }
}

/// Changes every selected light.
pub fn change_lights(scene: &mut Scene, kit: &Kit, mut change: impl FnMut(&mut Light)) {
    if let (true, Selection::Lights(ids)) = (kit.can_edit(Part::Lights), &kit.selection) {
        ids.iter().for_each(|&id| scene.lights.get_mut(id).into_iter().for_each(&mut change));
    }
}

/// Gives every selected light each value in which `new` differs from `old`. A change of position
/// moves them all alike, with their routes; a light alone moves just the start of its route.
pub fn edit_lights(scene: &mut Scene, kit: &Kit, old: &Light, new: &Light) {
    let is_alone = kit.only_light(scene).is_some();
    change_lights(scene, kit, |light| {
        macro_rules! take_changed {
            ($($field:ident)*) => {$(
                if old.$field != new.$field {
                    light.$field.clone_from(&new.$field);
                }
            )*};
        }
        take_changed!(name radius color intensity source_radius falloff flicker night_only muted note);
        match (&mut light.route, &old.route, &new.route) {
            (Some(route), Some(old), Some(new)) => {
                route.speed = if old.speed == new.speed { route.speed } else { new.speed };
                route.wait = if old.wait == new.wait { route.wait } else { new.wait };
                route.closed = if old.closed == new.closed { route.closed } else { new.closed };
            }
            (route, Some(_), None) => *route = None,
            _ => {}
        }
        match (&mut light.cone, old.cone, new.cone) {
            (Some(cone), Some(old), Some(new)) => {
                let changed = |own, old, new| if old == new { own } else { new };
                cone.facing = changed(cone.facing, old.facing, new.facing);
                cone.width = changed(cone.width, old.width, new.width);
                cone.feather = changed(cone.feather, old.feather, new.feather);
            }
            (cone, old, new) if old.is_some() != new.is_some() => {
                *cone = new.map(|new| cone.unwrap_or(new))
            }
            _ => {}
        }
        let moved = if light.at == old.at { new.at } else { light.at + (new.at - old.at) };
        let by = if is_alone { Point::default() } else { moved - light.at };
        let mut waypoints = light.route.iter().flat_map(|it| &it.points);
        if limits::holds(moved) && waypoints.all(|&it| limits::holds(it + by)) {
            light.at = moved;
            light.route.iter_mut().for_each(|route| route.shift(by));
        }
    });
}

/// Mutes the selected lights or, if all are muted, lights them again.
pub fn toggle_mute(scene: &mut Scene, kit: &mut Kit) {
    let muted = !kit.lights(scene).all(|(_, light)| light.muted);
    change_lights(scene, kit, |light| light.muted = muted);
}
