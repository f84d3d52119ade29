//! Places blockers, and draws the routes of blockers and lights.

use super::{
    Gesture, Grip, Kit, Part, Pointer, Preview, Selection, Site, Tool, grip::grip_at, select,
    within,
};
use crate::{
    geom::{Point, Rect},
    scene::{Blocker, Id, Route, Scene, limits},
};

pub static BLOCKER: Tool = Tool {
    name: "Blocker",
    key: '/',
    icon: '\u{e4b4}',
    help: "Click a tile or drag over several, for a cart or a gate. The route tool then sets it \
           moving.",
    options: &[],
    needs: |_| Some(Part::Blockers),
    press: |site, kit, pressed| match grip_at(site.scene, kit, pressed) {
        Some(grip @ Grip::Blocker(_)) => select::take(site, kit, grip, pressed),
        _ => limits::BLOCKERS
            .contains(&(site.scene.blockers.len() + 1))
            .then(|| add_blocker(site.scene, pressed)),
    },
    preview: |site, kit, pointer| match grip_at(site.scene, kit, pointer) {
        Some(grip @ Grip::Blocker(_)) => Preview::Grip(grip),
        _ => Preview::Block(tiles(site.scene, pointer, pointer).scale(site.scene.tile_size())),
    },
};

pub static ROUTE: Tool = Tool {
    name: "Route",
    key: 'H',
    icon: '\u{e39c}',
    help: "Click a light or a blocker, and then each place that it goes to. Click it again to \
           close the loop.",
    options: &[],
    needs: |_| None,
    press: |site, kit, pressed| match (preview(site, kit, pressed), kit.traveller(site.scene)) {
        (Preview::Grip(Grip::Light(id) | Grip::Blocker(id)), Some(own)) if id == own => {
            Some(close(id))
        }
        (Preview::Grip(grip), _) => select::take(site, kit, grip, pressed),
        (Preview::Corner(..), Some(id)) => {
            Some(pull_waypoint(site.scene, kit, (id, usize::MAX), true, None))
        }
        _ => None,
    },
    preview,
};

fn preview(Site { scene, .. }: Site, kit: &Kit, pointer: Pointer) -> Preview {
    let traveller = kit.traveller(scene).and_then(|id| Some((id, scene.journey(id)?)));
    match (grip_at(scene, kit, pointer), traveller) {
        (
            Some(grip @ (Grip::Light(_) | Grip::Blocker(_) | Grip::Waypoint(..) | Grip::Leg(..))),
            _,
        ) => Preview::Grip(grip),
        (_, Some((id, (start, route)))) => {
            let last = route.and_then(|it| it.points.last().copied()).unwrap_or(start);
            Preview::Corner(waypoint(scene, kit, id, pointer), Some(last))
        }
        _ => Preview::None,
    }
}

/// The tiles from one pointer to another, as far as a blocker can cover.
fn tiles(scene: &Scene, from: Pointer, to: Pointer) -> Rect {
    let [from, to] = [from, to].map(|it| scene.bounds().nearest(it.at.pixel()));
    let [from, to] =
        [from, to].map(|it| (it.centre() * f64::from(scene.tile_size()).recip()).pixel());
    let most = Rect::spanning(from, from).grow(*limits::BLOCKER_SIDE.end() as i32 - 1);
    Rect::spanning(from, most.nearest(to))
}

fn add_blocker(scene: &Scene, pressed: Pointer) -> Gesture {
    Gesture::redrawn("add a blocker", scene, move |scene, kit, _, pointer| {
        let (tiles, half) = (tiles(scene, pressed, pointer), f64::from(scene.tile_size()) / 2.0);
        let middle =
            Point::new((tiles.left + tiles.right).into(), (tiles.top + tiles.bottom).into()) * half;
        let blocker =
            Blocker { size: (tiles.width() as u32, tiles.height() as u32), ..Blocker::new(middle) };
        kit.selection = Selection::Blocker(scene.blockers.push(blocker));
    })
}

/// Drags where a blocker starts, by whole tiles.
pub fn carry(scene: &Scene, kit: &mut Kit, id: Id, pressed: Pointer) -> Gesture {
    kit.selection = Selection::Blocker(id);
    Gesture::redrawn("move a blocker", scene, move |scene, _, _, pointer| {
        let moved = (within(scene, pointer.at) - within(scene, pressed.at))
            .rounded_to(scene.tile_size().into());
        let fits = |it: &&mut Blocker| limits::holds(it.at + moved);
        if let Some(blocker) = scene.blockers.get_mut(id).filter(fits) {
            blocker.at = blocker.at + moved;
        }
    })
}

/// Where a point of the route of `id` goes. A blocker's keep to whole tiles from its start.
fn waypoint(scene: &Scene, kit: &Kit, id: Id, pointer: Pointer) -> Point {
    let at = within(scene, pointer.at);
    match scene.blockers.get(id).filter(|_| !pointer.alt) {
        Some(blocker) => blocker.at + (at - blocker.at).rounded_to(scene.tile_size().into()),
        None => kit.snapped(at, pointer).unwrap_or(at.pixel().centre()),
    }
}

/// Drags a point of a route, or with `insert` a new one in that place or at the end. Nothing
/// changes while the pointer stays where it was `pressed`.
pub fn pull_waypoint(
    scene: &Scene,
    kit: &mut Kit,
    (id, index): (Id, usize),
    insert: bool,
    pressed: Option<Pointer>,
) -> Gesture {
    kit.waypoint = (!insert).then_some((id, index));
    let label = if insert { "add to a route" } else { "change a route" };
    Gesture::redrawn(label, scene, move |scene, kit, _, pointer| {
        let at = waypoint(scene, kit, id, pointer);
        let Some(route) =
            scene.route_mut(id).filter(|_| pressed.is_none_or(|it| it.at != pointer.at))
        else {
            return;
        };
        let points = &mut route.get_or_insert_with(|| Route::new(None::<Point>)).points;
        let index = index.min(points.len());
        if !insert || limits::ROUTE_POINTS.contains(&(points.len() + 1)) {
            points.splice(index..index + usize::from(!insert), [at]);
            kit.waypoint = Some((id, index));
        }
    })
}

fn close(id: Id) -> Gesture {
    Gesture::once("close a route", move |scene, _| {
        let route = scene.route_mut(id).and_then(Option::as_mut);
        if let Some(route) = route.filter(|it| it.points.len() > 1) {
            route.closed = true;
        }
    })
}

/// Removes the selected point of a route, and says whether there was one.
pub fn delete_waypoint(scene: &mut Scene, kit: &mut Kit) -> bool {
    let selected = kit.waypoint.take().filter(|&(id, _)| kit.traveller(scene) == Some(id));
    let Some((route, index)) = selected.and_then(|(id, index)| Some((scene.route_mut(id)?, index)))
    else {
        return false;
    };
    let removed =
        route.as_mut().filter(|it| index < it.points.len()).map(|it| it.points.remove(index));
    route.take_if(|it| it.points.is_empty());
    removed.is_some()
}
