//! The tool that takes hold of lights, shapes, blockers and the player.

use std::collections::BTreeSet;

use super::{
    Gesture, Grip, Kit, Part, Pointer, Preview, Selection, Site, Tool, grip::grip_at, lights,
    player, routes, shapes,
};
use crate::geom::Rect;

pub static SELECT: Tool = Tool {
    name: "Select",
    key: 'V',
    icon: '\u{e1dc}',
    help: "Drag a light, shape or handle, or drag a box round lights. Shift adds.",
    options: &[],
    needs: |_| None,
    press: |site, kit, pointer| match grip_at(site.scene, kit, pointer) {
        Some(grip) => take(site, kit, grip, pointer),
        None => Some(band(site, kit, pointer)),
    },
    preview: |site, kit, pointer| {
        grip_at(site.scene, kit, pointer).map_or(Preview::None, Preview::Grip)
    },
};

/// Selects what `grip` belongs to, and starts to drag it.
pub fn take(site: Site, kit: &mut Kit, grip: Grip, pressed: Pointer) -> Option<Gesture> {
    match grip {
        Grip::Light(id) => lights::carry(site, kit, id, pressed),
        Grip::Handle(id, handle) => Some(lights::adjust(id, handle, pressed)),
        Grip::Player => player::carry(site.scene, pressed),
        Grip::Shape(id) => Some(shapes::carry(site.scene, kit, id, pressed)),
        Grip::Corner(id, index) => {
            Some(shapes::pull_corner(site.scene, kit, (id, index), false, pressed))
        }
        Grip::Side(id, index) => {
            Some(shapes::pull_corner(site.scene, kit, (id, index + 1), true, pressed))
        }
        Grip::Door(id) => Some(shapes::swing(id)),
        Grip::Blocker(id) => Some(routes::carry(site.scene, kit, id, pressed)),
        Grip::Waypoint(id, index) => {
            Some(routes::pull_waypoint(site.scene, kit, (id, index), false, Some(pressed)))
        }
        Grip::Leg(id, index) => {
            Some(routes::pull_waypoint(site.scene, kit, (id, index), true, Some(pressed)))
        }
    }
}

fn band(site: Site, kit: &Kit, pressed: Pointer) -> Gesture {
    let kept: BTreeSet<_> =
        kit.lights(site.scene).map(|(id, _)| id).filter(|_| pressed.shift).collect();
    Gesture::new("select", move |scene, kit, _, pointer| {
        let area = Rect::spanning(pressed.at.pixel(), pointer.at.pixel());
        let caught = scene
            .lights
            .entries()
            .filter(|(_, it)| kit.can_edit(Part::Lights) && area.contains(it.at.pixel()));
        kit.selection =
            Selection::Lights(caught.map(|(id, _)| id).chain(kept.iter().copied()).collect());
        kit.band = Some([pressed.at, pointer.at]);
    })
}
