//! The tools that add and move lights and the player.

use super::{Gesture, Kit, Pointer, Preview, Tool};
use crate::{
    Scene,
    geom::{Pixel, Point},
    scene::{Id, Light, Player, limits},
};

pub static SELECT: Tool = Tool {
    name: "Select",
    key: 'V',
    icon: '\u{e1dc}',
    help: "Click a light to edit it. Drag a light, its rim or the player.",
    options: &[],
    press: |scene, kit, pointer| {
        let grip = grip_at(scene, kit, pointer);
        kit.selected = None;
        drag(scene, kit, grip?, pointer)
    },
    preview: |scene, kit, pointer| {
        grip_at(scene, kit, pointer).map_or(Preview::None, Preview::Grip)
    },
};

pub static LIGHT: Tool = Tool {
    name: "Light",
    key: 'L',
    icon: '\u{e2dc}',
    help: "Click to drop a light, or drag out its radius.",
    options: &[],
    press: |scene, kit, pointer| match preview_light(scene, kit, pointer) {
        Preview::Grip(grip) => drag(scene, kit, grip, pointer),
        Preview::Light(at) => Some(add_light(at)),
        _ => None,
    },
    preview: preview_light,
};

pub static PLAYER: Tool = Tool {
    name: "Player",
    key: 'P',
    icon: '\u{e73a}',
    help: "Click to place the player. The arrow keys or WASD walk.",
    options: &[],
    press: |_, kit, _| {
        kit.selected = None;
        Some(Gesture::new("place the player", |scene, _, pointer| {
            let at = inside(scene, pointer.at.pixel());
            scene.player.get_or_insert(Player::new(at)).at = at;
        }))
    },
    preview: |scene, _, pointer| Preview::Player(inside(scene, pointer.at.pixel())),
};

/// Something that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// A light, by its centre.
    Light(Id),
    /// The rim of the selected light.
    Rim(Id),
    /// The player's starting place.
    Player,
}

/// What is under `pointer`: the nearest light, or else the player, or else the selected light's rim.
pub fn grip_at(scene: &Scene, kit: &Kit, pointer: Pointer) -> Option<Grip> {
    let distance = |to: Point| (to - pointer.at).length();
    let lights = scene.lights.entries().map(|(id, light)| (distance(light.at), id));
    let nearest = lights
        .filter(|(distance, _)| *distance <= pointer.reach)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let on_player = |player: &&Player| {
        distance(player.at.centre())
            <= pointer.reach.max(f64::from(player.size.0.min(player.size.1)) / 2.0)
    };
    let on_rim = |&id: &Id| {
        scene
            .lights
            .get(id)
            .is_some_and(|it| (distance(it.at) - f64::from(it.radius)).abs() <= pointer.reach / 2.0)
    };
    (nearest.map(|(_, id)| Grip::Light(id)))
        .or(scene.player.as_ref().filter(on_player).map(|_| Grip::Player))
        .or(kit.selected.filter(on_rim).map(Grip::Rim))
}

fn preview_light(scene: &Scene, kit: &Kit, pointer: Pointer) -> Preview {
    let room_for_more = limits::LIGHTS.contains(&(scene.lights.len() + 1));
    match grip_at(scene, kit, pointer) {
        Some(grip @ Grip::Light(_)) => Preview::Grip(grip),
        _ if room_for_more && scene.bounds().contains(pointer.at.pixel()) => {
            Preview::Light(pointer.at.pixel().centre())
        }
        _ => Preview::None,
    }
}

fn add_light(at: Point) -> Gesture {
    let (mut added, mut pulled) = (None, false);
    Gesture::new("add a light", move |scene, kit, pointer| {
        let id =
            *added.get_or_insert_with(|| scene.lights.push(Light { at, ..kit.new_light.clone() }));
        kit.selected = Some(id);
        // A click that slips a little keeps the usual radius.
        pulled |= (pointer.at - at).length() > 2.0 * pointer.reach + 1.0;
        if pulled {
            pull_rim(scene, id, pointer);
        }
    })
}

fn pull_rim(scene: &mut Scene, id: Id, pointer: Pointer) {
    if let Some(light) = scene.lights.get_mut(id) {
        light.radius =
            ((pointer.at - light.at).length().round() as f32).clamp(1.0, *limits::RADIUS.end());
    }
}

/// Things move by whole pixels, so that a click leaves them exactly where they were.
fn drag(scene: &Scene, kit: &mut Kit, grip: Grip, pressed: Pointer) -> Option<Gesture> {
    let moved = move |pointer: Pointer| (pointer.at - pressed.at + Point::new(0.5, 0.5)).pixel();
    Some(match grip {
        Grip::Light(id) => {
            let start = scene.lights.get(id)?.at;
            kit.selected = Some(id);
            Gesture::new("move a light", move |scene, _, pointer| {
                let cell = start.pixel() + moved(pointer);
                let cell = if cell == start.pixel() { cell } else { inside(scene, cell) };
                if let Some(light) = scene.lights.get_mut(id) {
                    light.at = start + (cell - start.pixel()).corner();
                }
            })
        }
        Grip::Rim(id) => {
            kit.selected = Some(id);
            Gesture::new("resize a light", move |scene, _, pointer| {
                if pointer.at != pressed.at {
                    pull_rim(scene, id, pointer);
                }
            })
        }
        Grip::Player => {
            let start = scene.player.as_ref()?.at;
            Gesture::new("move the player", move |scene, _, pointer| {
                let at = inside(scene, start + moved(pointer));
                scene.player.iter_mut().for_each(|player| player.at = at);
            })
        }
    })
}

fn inside(scene: &Scene, pixel: Pixel) -> Pixel {
    Pixel::new(
        pixel.x.clamp(0, scene.bounds().right - 1),
        pixel.y.clamp(0, scene.bounds().bottom - 1),
    )
}
