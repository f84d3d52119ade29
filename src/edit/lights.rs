//! Adds, moves and adjusts lights.

use super::{
    Gesture, Grip, Handle, Kit, KitOption, Part, Pointer, Preview, Site, Tool, actions,
    grip::{SOURCE_STANDOFF, grip_at},
    select, within,
};
use crate::{
    color::Color,
    geom::Point,
    occluders::Masks,
    scene::{Cone, Falloff, Id, Light, limits},
    sight,
};

/// Pixels. A light this deep in a wall is still taken to be meant for its face.
const DEEPEST_DROP: f64 = 10.0;

pub static LIGHT: Tool = Tool {
    name: "Light",
    key: 'L',
    icon: '\u{e2dc}',
    help: "Click to drop a light, or drag out its radius. Alt lets it touch walls.",
    options: &[KitOption::Preset],
    needs: |_| Some(Part::Lights),
    press: |site, kit, pointer| match preview(site, kit, pointer) {
        Preview::Grip(grip) => select::take(site, kit, grip, pointer),
        Preview::Light(at) => Some(add(at, pointer)),
        _ => None,
    },
    preview,
};

/// A kind of light that is ready to drop.
pub struct Preset {
    /// Its name.
    pub name: &'static str,
    color: [u8; 3],
    intensity: f32,
    radius: f32,
    source_radius: f32,
    falloff: Falloff,
    flicker: f32,
    cone: Option<Cone>,
}

const TORCH: Preset = Preset {
    name: "Torch",
    color: [255, 186, 112],
    intensity: 4.5,
    radius: 140.0,
    source_radius: 3.0,
    falloff: Falloff::InverseSquare,
    flicker: 0.05,
    cone: None,
};

/// Every preset.
pub static PRESETS: [Preset; 5] = [
    Preset {
        name: "Candle",
        color: [255, 206, 140],
        intensity: 2.5,
        radius: 64.0,
        source_radius: 1.5,
        ..TORCH
    },
    TORCH,
    Preset {
        name: "Campfire",
        color: [255, 150, 74],
        intensity: 7.0,
        radius: 200.0,
        source_radius: 6.0,
        flicker: 0.08,
        ..TORCH
    },
    Preset {
        name: "Moonlight",
        color: [140, 176, 255],
        intensity: 0.5,
        radius: 420.0,
        source_radius: 10.0,
        falloff: Falloff::Smooth,
        flicker: 0.0,
        cone: None,
    },
    Preset {
        name: "Flashlight",
        color: [240, 246, 255],
        intensity: 2.2,
        radius: 240.0,
        source_radius: 1.0,
        falloff: Falloff::Smooth,
        flicker: 0.0,
        cone: Some(Cone { facing: 0.0, width: 48.0, feather: 12.0 }),
    },
];

impl Preset {
    /// Such a light, at the origin.
    pub fn light(&self) -> Light {
        let Self { color, intensity, radius, source_radius, falloff, flicker, cone, .. } = *self;
        Light {
            name: self.name.into(),
            color: Color(color),
            intensity,
            source_radius,
            falloff,
            flicker,
            cone,
            ..Light::new((0.0, 0.0), radius)
        }
    }
}

fn preview(Site { scene, masks }: Site, kit: &Kit, pointer: Pointer) -> Preview {
    let room_for_more = limits::LIGHTS.contains(&(scene.lights.len() + 1));
    match grip_at(scene, kit, pointer) {
        Some(grip @ Grip::Light(_)) => Preview::Grip(grip),
        _ if room_for_more && scene.bounds().contains(pointer.at.pixel()) => {
            let at = kit.snapped(pointer.at, pointer).unwrap_or(pointer.at.pixel().centre());
            Preview::Light(clear_of_walls(masks, at, kit.new_light.source_radius, pointer))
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
    Gesture::new("add a light", move |scene, kit, _, pointer| {
        let id =
            *added.get_or_insert_with(|| scene.lights.push(Light { at, ..kit.new_light.clone() }));
        kit.select_light(id, false);
        // A click that slips a little keeps the usual radius.
        pulled |= (pointer.at - pressed.at).length() > 1.5 * pointer.reach;
        if let Some(light) = scene.lights.get_mut(id).filter(|_| pulled) {
            [Handle::Radius, Handle::Facing]
                .into_iter()
                .for_each(|handle| pull(light, handle, pointer));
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
pub fn carry(Site { scene, .. }: Site, kit: &mut Kit, id: Id, pressed: Pointer) -> Option<Gesture> {
    if pressed.shift || !kit.has_light(id) {
        kit.select_light(id, pressed.shift);
    }
    let held = scene.lights.get(id).filter(|_| kit.has_light(id))?.clone();
    let alone = kit.only_light(scene).is_some();
    Some(Gesture::redrawn(
        if alone { "move a light" } else { "move lights" },
        scene,
        move |scene, kit, masks, pointer| {
            let moved = (pointer.at - pressed.at).rounded_to(1.0);
            if moved != Point::default() {
                let to =
                    within(scene, kit.snapped(held.at + moved, pointer).unwrap_or(held.at + moved));
                let at =
                    if alone { clear_of_walls(masks, to, held.source_radius, pointer) } else { to };
                actions::edit_lights(scene, kit, &held, &Light { at, ..held.clone() });
            }
        },
    ))
}
