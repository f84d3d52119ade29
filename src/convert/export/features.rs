//! What a scene may have that a format cannot hold.

use crate::{
    Scene,
    occluders::Masks,
    scene::{Blend, Door, Falloff, Grade, Shape},
};

/// Something that a scene may have, and whether it does.
pub type Feature = (&'static str, fn(&Scene) -> bool);

pub const ART: Feature = ("the art", |it| it.art.is_some());
pub const BLOCKERS: Feature = ("blockers", |it| !it.blockers.is_empty());
const CHECKS: Feature = ("checks", |it| !it.checks.is_empty());
pub const CONES: Feature = ("cones", |it| it.lights.iter().any(|it| it.cone.is_some()));
const COVERED_DOORS: Feature = ("what is drawn over doors", has_covered_doors);
pub const FALLOFFS: Feature =
    ("falloffs", |it| it.lights.iter().any(|it| it.falloff != Falloff::Smooth));
pub const FLICKER: Feature = ("flicker", |it| it.lights.iter().any(|it| it.flicker > 0.0));
const LOOK: Feature =
    ("the blend and the grade", |it| it.blend != Blend::default() || it.grade != Grade::default());
pub const MUTED_LIGHTS: Feature = ("muted lights", |it| it.lights.iter().any(|it| it.muted));
pub const NIGHT_ONLY: Feature =
    ("which lights burn only at night", |it| it.lights.iter().any(|it| it.night_only));
pub const PLAYER: Feature = ("the player", |it| it.player.is_some());
const ROUTES: Feature = ("lights' routes", |it| it.lights.iter().any(|it| it.route.is_some()));
const SKY: Feature = ("the sky", |it| it.sky.is_some());
pub const SOFTNESS: Feature =
    ("source sizes", |it| it.lights.iter().any(|it| it.source_radius > 0.0));
const WALL_LIGHT: Feature = ("wall light", |it| it.wall_light > 0 && !it.lights.is_empty());
pub const WEATHER: Feature = ("weather", |it| it.weather.is_some());
/// What no other program's level holds.
pub const RUSHLIGHT_ONLY: [Feature; 8] =
    [COVERED_DOORS, BLOCKERS, ROUTES, SKY, WEATHER, WALL_LIGHT, LOOK, CHECKS];

/// Whether it matters that an export puts doors above every other shape.
fn has_covered_doors(scene: &Scene) -> bool {
    let shut = |it: &Shape| Shape { door: it.door.and(Some(Door::Shut)), ..it.clone() };
    let masks_with = |shapes| {
        let mut scene = scene.clone();
        scene.shapes = shapes;
        Masks::new(&scene)
    };
    let (doors, others): (Vec<_>, Vec<_>) =
        scene.shapes.iter().map(shut).partition(|it| it.door.is_some());
    let drawn = masks_with(scene.shapes.iter().map(shut).collect());
    let exported = masks_with(others.into_iter().chain(doors.clone()).collect());
    let mut covered = false;
    for door in doors {
        door.rasterise(scene.bounds(), |span| {
            covered |= span.area().pixels().any(|it| drawn.material(it) != exported.material(it))
        });
    }
    covered
}
