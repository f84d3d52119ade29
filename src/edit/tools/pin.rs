//! Pins a check to a pixel.

use crate::{
    edit::{Gesture, Pin, Pointer, Preview, Selection, Site, Tool, ToolOption, ToolState},
    geom::Pixel,
    scene::{Check, Claim, Id, Scene},
};

/// A new range of brightness reaches this share of the light to each side of it.
const LEEWAY: f32 = 0.1;
/// The thousandths that the range reaches beyond that, so that darkness has a range too.
const LEAST_LEEWAY: f32 = 2.0;

pub static PIN: Tool = Tool {
    name: "Check",
    key: ';',
    icon: '\u{e184}',
    help: "Click to pin a check to a pixel, or drag one that is there.",
    options: &[ToolOption::Pin],
    needs: |_| None,
    press: |site, tools, pressed| match pinned_at(site.scene, pressed) {
        Some(id) => Some(carry(site.scene, tools, id, pressed)),
        None => open_pixel(site, tools, pressed).map(add),
    },
    preview,
};

fn preview(site: Site, tools: &ToolState, pointer: Pointer) -> Preview {
    if pinned_at(site.scene, pointer).is_some() {
        return Preview::Move;
    }
    open_pixel(site, tools, pointer).map_or(Preview::None, |at| Preview::Corner(at.centre(), None))
}

fn add(at: Pixel) -> Gesture {
    Gesture::once("add a check", move |scene, tools| {
        let check = Check { tick: tools.moment.tick, ..Check::new(claim(tools, at)) };
        tools.selection = Selection::Check(scene.checks.push(check));
    })
}

/// The pixel under `pointer`, if the check in hand can be pinned to it.
fn open_pixel(Site { scene, masks }: Site, tools: &ToolState, pointer: Pointer) -> Option<Pixel> {
    Some(pointer.at.pixel()).filter(|&it| {
        scene.bounds().contains(it) && (tools.pin == Pin::Brightness || !masks.blocks_light(it))
    })
}

fn claim(tools: &ToolState, at: Pixel) -> Claim {
    let bound = |side: f32| {
        let thousandths = tools.moment.brightness * (1.0 + side * LEEWAY) * 1000.0;
        Some(((thousandths + side * LEAST_LEEWAY).round() / 1000.0).max(0.0))
    };
    match tools.pin {
        Pin::Lit => Claim::Lit { at },
        Pin::Dark => Claim::Dark { at },
        Pin::Sealed => Claim::Sealed { at },
        Pin::Brightness => Claim::Brightness { at, min: bound(-1.0), max: bound(1.0) },
    }
}

fn pinned_at(scene: &Scene, pointer: Pointer) -> Option<Id> {
    let distance = |it: &Check| Some((it.claim.pixel()?.centre() - pointer.at).length());
    let pins = scene.checks.entries().filter_map(|(id, it)| Some((id, distance(it)?)));
    pins.filter(|it| it.1 <= pointer.reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

fn carry(scene: &Scene, tools: &mut ToolState, id: Id, pressed: Pointer) -> Gesture {
    tools.selection = Selection::Check(id);
    Gesture::redrawn("move a check", scene, move |scene, _, _, pointer| {
        let (bounds, moved) = (scene.bounds(), (pointer.at - pressed.at).rounded_to(1.0).pixel());
        if let Some(at) = scene.checks.get_mut(id).and_then(|it| it.claim.pixel_mut()) {
            *at = bounds.nearest(*at + moved);
        }
    })
}
