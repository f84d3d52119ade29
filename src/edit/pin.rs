//! Pins a check to a pixel.

use super::{Gesture, Kit, KitOption, Pointer, Preview, Selection, Site, Tool};
use crate::{
    geom::Pixel,
    scene::{Check, Claim, Id, Scene},
};

/// A new range of brightness reaches this share of the light to each side of it, and a little more.
const LEEWAY: f32 = 0.1;

/// What a new check claims about its pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the claim of that name")]
pub enum Pin {
    Lit,
    Dark,
    Sealed,
    Brightness,
}

pub static PIN: Tool = Tool {
    name: "Check",
    key: ';',
    icon: '\u{e184}',
    help: "Click to pin a check to a pixel, or drag one that is there.",
    options: &[KitOption::Pin],
    needs: |_| None,
    press: |site, kit, pressed| match (
        pinned_at(site.scene, pressed),
        open_pixel(site, kit, pressed),
    ) {
        (Some(id), _) => Some(carry(site.scene, kit, id, pressed)),
        (None, at) => at.map(|at| {
            Gesture::once("add a check", move |scene, kit| {
                kit.selection = Selection::Check(
                    scene.checks.push(Check { tick: kit.moment.0, ..Check::new(claim(kit, at)) }),
                );
            })
        }),
    },
    preview: |site, kit, pointer| match (
        pinned_at(site.scene, pointer),
        open_pixel(site, kit, pointer),
    ) {
        (Some(_), _) => Preview::Move,
        (None, at) => at.map_or(Preview::None, |at| Preview::Corner(at.centre(), None)),
    },
};

/// The pixel under `pointer`, if the check in hand can be pinned to it.
fn open_pixel(Site { scene, masks }: Site, kit: &Kit, pointer: Pointer) -> Option<Pixel> {
    Some(pointer.at.pixel()).filter(|&it| {
        scene.bounds().contains(it) && (kit.pin == Pin::Brightness || !masks.blocks_light(it))
    })
}

fn claim(kit: &Kit, at: Pixel) -> Claim {
    let bound = |side: f32| {
        Some(
            ((kit.moment.1 * (1.0 + side * LEEWAY) * 1000.0 + 2.0 * side).round() / 1000.0)
                .max(0.0),
        )
    };
    match kit.pin {
        Pin::Lit => Claim::Lit { at },
        Pin::Dark => Claim::Dark { at },
        Pin::Sealed => Claim::Sealed { at },
        Pin::Brightness => Claim::Brightness { at, min: bound(-1.0), max: bound(1.0) },
    }
}

fn pinned_at(scene: &Scene, pointer: Pointer) -> Option<Id> {
    let pins = scene
        .checks
        .entries()
        .filter_map(|(id, it)| Some((id, (it.claim.pixel()?.centre() - pointer.at).length())));
    pins.filter(|it| it.1 <= pointer.reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

fn carry(scene: &Scene, kit: &mut Kit, id: Id, pressed: Pointer) -> Gesture {
    kit.selection = Selection::Check(id);
    Gesture::redrawn("move a check", scene, move |scene, _, _, pointer| {
        let (bounds, moved) = (scene.bounds(), (pointer.at - pressed.at).rounded_to(1.0).pixel());
        scene
            .checks
            .get_mut(id)
            .and_then(|it| it.claim.pixel_mut())
            .into_iter()
            .for_each(|at| *at = bounds.nearest(*at + moved));
    })
}
