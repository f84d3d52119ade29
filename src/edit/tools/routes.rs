//! Places blockers, and draws the routes of blockers and lights.

use super::lights;
use crate::{
    edit::{
        Gesture, Grip, Part, Pointer, Preview, Selection, Site, Tool, ToolState, grip::grip_at,
        pointer::within,
    },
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
    press: |site, tools, pressed| match grip_at(site.scene, tools, pressed) {
        Some(Grip::Blocker(id)) => Some(carry(site.scene, tools, id, pressed)),
        _ => limits::BLOCKERS
            .contains(&(site.scene.blockers.len() + 1))
            .then(|| add_blocker(site.scene, pressed)),
    },
    preview: |site, tools, pointer| match grip_at(site.scene, tools, pointer) {
        Some(grip @ Grip::Blocker(_)) => Preview::Grip(grip),
        _ => Preview::Block(tiles(site.scene, pointer, pointer).scale(site.scene.tile_size())),
    },
};

/// The tool that draws the route of a light or a blocker.
pub static ROUTE: Tool = Tool {
    name: "Route",
    key: 'H',
    icon: '\u{e39c}',
    help: "Click a light or a blocker, and then each place that it goes to. Click it again to \
           close the loop.",
    options: &[],
    needs: |_| None,
    press: |site, tools, pressed| match (
        preview(site, tools, pressed),
        tools.route_owner(site.scene),
    ) {
        (Preview::Grip(Grip::Light(id) | Grip::Blocker(id)), Some(own)) if id == own => {
            Some(close(id))
        }
        (Preview::Grip(grip), _) => take(site, tools, grip, pressed),
        (Preview::Corner(..), Some(id)) => {
            Some(pull_waypoint(site.scene, tools, (id, usize::MAX), true, None))
        }
        _ => None,
    },
    preview,
};

/// Starts to drag a light, a blocker, or a point or a leg of a route.
pub fn take(site: Site, tools: &mut ToolState, grip: Grip, pressed: Pointer) -> Option<Gesture> {
    match grip {
        Grip::Light(id) => lights::carry(site.scene, tools, id, pressed),
        Grip::Blocker(id) => Some(carry(site.scene, tools, id, pressed)),
        Grip::Waypoint(id, index) | Grip::Leg(id, index) => {
            let insert = matches!(grip, Grip::Leg(..));
            Some(pull_waypoint(site.scene, tools, (id, index), insert, Some(pressed)))
        }
        _ => None,
    }
}

fn preview(Site { scene, .. }: Site, tools: &ToolState, pointer: Pointer) -> Preview {
    let route_owner = tools.route_owner(scene).and_then(|id| Some((id, scene.journey(id)?)));
    match (grip_at(scene, tools, pointer), route_owner) {
        (
            Some(grip @ (Grip::Light(_) | Grip::Blocker(_) | Grip::Waypoint(..) | Grip::Leg(..))),
            _,
        ) => Preview::Grip(grip),
        (_, Some((id, (start, route)))) => {
            let last = route.and_then(|it| it.points.last().copied()).unwrap_or(start);
            Preview::Corner(waypoint(scene, tools, id, pointer), Some(last))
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
    Gesture::redrawn("add a blocker", scene, move |scene, tools, _, pointer| {
        let (tiles, half) = (tiles(scene, pressed, pointer), f64::from(scene.tile_size()) / 2.0);
        let middle =
            Point::new((tiles.left + tiles.right).into(), (tiles.top + tiles.bottom).into()) * half;
        let blocker =
            Blocker { size: (tiles.width() as u32, tiles.height() as u32), ..Blocker::new(middle) };
        tools.selection = Selection::Blocker(scene.blockers.push(blocker));
    })
}

/// Drags where a blocker starts, by whole tiles.
fn carry(scene: &Scene, tools: &mut ToolState, id: Id, pressed: Pointer) -> Gesture {
    tools.selection = Selection::Blocker(id);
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
fn waypoint(scene: &Scene, tools: &ToolState, id: Id, pointer: Pointer) -> Point {
    let at = within(scene, pointer.at);
    match scene.blockers.get(id).filter(|_| !pointer.alt) {
        Some(blocker) => blocker.at + (at - blocker.at).rounded_to(scene.tile_size().into()),
        None => tools.snapped(at, pointer).unwrap_or(at.pixel().centre()),
    }
}

/// Drags a point of a route, or with `insert` a new one in that place or at the end. Nothing
/// changes while the pointer stays where it was `pressed`.
fn pull_waypoint(
    scene: &Scene,
    tools: &mut ToolState,
    (id, index): (Id, usize),
    insert: bool,
    pressed: Option<Pointer>,
) -> Gesture {
    tools.waypoint = (!insert).then_some((id, index));
    let label = if insert { "add to a route" } else { "change a route" };
    Gesture::redrawn(label, scene, move |scene, tools, _, pointer| {
        let at = waypoint(scene, tools, id, pointer);
        let Some(route) =
            scene.route_mut(id).filter(|_| pressed.is_none_or(|it| it.at != pointer.at))
        else {
            return;
        };
        let points = &mut route.get_or_insert_with(|| Route::new(None::<Point>)).points;
        let index = index.min(points.len());
        if !insert || limits::ROUTE_POINTS.contains(&(points.len() + 1)) {
            points.splice(index..index + usize::from(!insert), [at]);
            tools.waypoint = Some((id, index));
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
