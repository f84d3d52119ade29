//! The tool that takes hold of lights, shapes, blockers and the player.

use std::collections::BTreeSet;

use super::{lights, player, routes, shapes};
use crate::{
    edit::{
        Gesture, Grip, Part, Pointer, Preview, Selection, Site, Tool, ToolState, grip::grip_at,
    },
    geom::Rect,
};

/// The tool that selects and drags whatever is under the pointer.
pub static SELECT: Tool = Tool {
    name: "Select",
    key: 'V',
    icon: '\u{e1dc}',
    help: "Drag a light, shape or handle, or drag a box round lights. Shift adds.",
    options: &[],
    needs: |_| None,
    press: |site, tools, pointer| match grip_at(site.scene, tools, pointer) {
        Some(grip) => take(site, tools, grip, pointer),
        None => Some(band(site, tools, pointer)),
    },
    preview: |site, tools, pointer| {
        grip_at(site.scene, tools, pointer).map_or(Preview::None, Preview::Grip)
    },
};

/// Selects what `grip` belongs to, and starts to drag it.
fn take(site: Site, tools: &mut ToolState, grip: Grip, pressed: Pointer) -> Option<Gesture> {
    match grip {
        Grip::Handle(id, handle) => Some(lights::adjust(id, handle, pressed)),
        Grip::Player => player::carry(site.scene, pressed),
        Grip::Shape(id) => Some(shapes::carry(site.scene, tools, id, pressed)),
        Grip::Corner(id, index) => {
            Some(shapes::pull_corner(site.scene, tools, (id, index), false, pressed))
        }
        Grip::Side(id, index) => {
            Some(shapes::pull_corner(site.scene, tools, (id, index + 1), true, pressed))
        }
        Grip::Door(id) => Some(shapes::swing(id)),
        Grip::Light(_) | Grip::Blocker(_) | Grip::Waypoint(..) | Grip::Leg(..) => {
            routes::take(site, tools, grip, pressed)
        }
    }
}

fn band(site: Site, tools: &ToolState, pressed: Pointer) -> Gesture {
    let kept: BTreeSet<_> =
        tools.lights(site.scene).map(|(id, _)| id).filter(|_| pressed.shift).collect();
    Gesture::new("select", move |scene, tools, _, pointer| {
        let area = Rect::spanning(pressed.at.pixel(), pointer.at.pixel());
        let lights = scene.lights.entries().filter(|_| tools.can_edit(Part::Lights));
        let caught = lights.filter(|(_, it)| area.contains(it.at.pixel()));
        tools.selection =
            Selection::Lights(caught.map(|(id, _)| id).chain(kept.iter().copied()).collect());
        tools.band = Some([pressed.at, pointer.at]);
    })
}
