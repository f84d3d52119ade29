//! Adds, moves and adjusts lights.

use crate::{
    edit::{
        Gesture, Grip, Handle, Part, Pointer, Preview, Site, Tool, ToolOption, ToolState, actions,
        grip::{SOURCE_STANDOFF, grip_at},
        pointer::within,
    },
    geom::Point,
    occluders::Masks,
    scene::{Id, Light, Scene, limits},
    sight,
};

/// A light that is dropped up to this many pixels deep in a wall moves out to its face.
const DEEPEST_DROP: f64 = 10.0;

pub static LIGHT: Tool = Tool {
    name: "Light",
    key: 'L',
    icon: '\u{e2dc}',
    help: "Click to drop a light, or drag out its radius. Alt lets it touch walls.",
    options: &[ToolOption::Preset],
    needs: |_| Some(Part::Lights),
    press: |site, tools, pointer| match preview(site, tools, pointer) {
        Preview::Grip(Grip::Light(id)) => carry(site.scene, tools, id, pointer),
        Preview::Light(at) => Some(add(at, pointer)),
        _ => None,
    },
    preview,
};

fn preview(Site { scene, masks }: Site, tools: &ToolState, pointer: Pointer) -> Preview {
    let room_for_more = limits::LIGHTS.contains(&(scene.lights.len() + 1));
    match grip_at(scene, tools, pointer) {
        Some(grip @ Grip::Light(_)) => Preview::Grip(grip),
        _ if room_for_more && scene.bounds().contains(pointer.at.pixel()) => {
            let at = tools.snapped(pointer.at, pointer).unwrap_or(pointer.at.pixel().centre());
            Preview::Light(clear_of_walls(masks, at, tools.new_light.source_radius, pointer))
        }
        _ => Preview::None,
    }
}

/// Where a light that is dropped `at` a place comes to rest.
fn clear_of_walls(masks: &Masks, at: Point, source_radius: f32, pointer: Pointer) -> Point {
    if pointer.alt { at } else { sight::clear_of_walls(masks, at, source_radius, DEEPEST_DROP) }
}

fn add(at: Point, pressed: Pointer) -> Gesture {
    let (mut added, mut pulled) = (None, false);
    Gesture::new("add a light", move |scene, tools, _, pointer| {
        let id = *added
            .get_or_insert_with(|| scene.lights.push(Light { at, ..tools.new_light.clone() }));
        tools.select_light(id, false);
        // A click that slips a little keeps the usual radius.
        pulled |= (pointer.at - pressed.at).length() > 1.5 * pointer.reach;
        if let Some(light) = scene.lights.get_mut(id).filter(|_| pulled) {
            pull(light, Handle::Radius, pointer);
            pull(light, Handle::Facing, pointer);
        }
    })
}

pub fn adjust(id: Id, handle: Handle, pressed: Pointer) -> Gesture {
    let mut moved = false;
    Gesture::new("adjust a light", move |scene, _, _, pointer| {
        moved |= pointer.at != pressed.at;
        if let Some(light) = scene.lights.get_mut(id).filter(|_| moved) {
            pull(light, handle, pointer);
        }
    })
}

fn pull(light: &mut Light, handle: Handle, pointer: Pointer) {
    let (offset, most) = (pointer.at - light.at, *limits::RADIUS.end());
    let step = if pointer.shift { 15.0 } else { 1.0 };
    let bearing = ((libm::atan2(offset.y, offset.x).to_degrees() / step).round() * step)
        .rem_euclid(360.0) as f32;
    // Adding 0 turns -0 into 0, which would otherwise be saved with its sign.
    match (handle, &mut light.cone) {
        (Handle::Radius, _) => light.radius = (offset.length().round() as f32).clamp(1.0, most),
        (Handle::Source, _) => {
            let halves = (2.0 * (offset.length() - SOURCE_STANDOFF * pointer.reach)).round();
            light.source_radius = (halves as f32 / 2.0).clamp(0.0, most) + 0.0;
        }
        (Handle::Facing, Some(cone)) => cone.facing = bearing + 0.0,
        (Handle::Width, Some(cone)) => {
            cone.width = 2.0 * ((bearing - cone.facing + 180.0).rem_euclid(360.0) - 180.0).abs()
        }
        (_, None) => {}
    }
}

/// Selects the light `id` and drags the selection by whole pixels, so that a click moves nothing.
pub fn carry(scene: &Scene, tools: &mut ToolState, id: Id, pressed: Pointer) -> Option<Gesture> {
    if pressed.shift || !tools.has_light(id) {
        tools.select_light(id, pressed.shift);
    }
    let held = scene.lights.get(id).filter(|_| tools.has_light(id))?.clone();
    let alone = tools.only_light(scene).is_some();
    let label = if alone { "move a light" } else { "move lights" };
    Some(Gesture::redrawn(label, scene, move |scene, tools, masks, pointer| {
        let moved = (pointer.at - pressed.at).rounded_to(1.0);
        if moved != Point::default() {
            let to =
                within(scene, tools.snapped(held.at + moved, pointer).unwrap_or(held.at + moved));
            let at =
                if alone { clear_of_walls(masks, to, held.source_radius, pointer) } else { to };
            actions::edit_lights(scene, tools, &held, &Light { at, ..held.clone() });
        }
    }))
}
