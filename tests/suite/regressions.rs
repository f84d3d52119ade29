//! Every check in every scene under `scenes/` holds under every strategy.

use rushlight::{
    Scene, color::Color, format, mover::Mover, occluders::Masks, scene::Check, sight,
    strategy::Strategies,
};

use crate::fixtures::*;

/// The checks of `scene` that do not hold.
fn failures(scene: &Scene) -> Vec<&Check> {
    let mut lamps_only = scene.clone();
    lamps_only.ambient = Color::BLACK;
    let (masks, light) = (Masks::new(scene), lightmap(&lamps_only));
    let holds = |check: &Check| match *check {
        Check::Lit { at, .. } => !masks.blocks_light(at) && light.get(at) != Some([0.0; 3]),
        Check::Dark { at, .. } => !masks.blocks_light(at) && light.get(at) == Some([0.0; 3]),
        Check::Sealed { at, .. } => {
            let lamps: Vec<_> =
                scene.placed_lights(0).filter_map(|(_, at)| sight::settle(&masks, at)).collect();
            let mut inside =
                scene.bounds().pixels().zip(room(&masks, at)).filter(|it| it.1).map(|it| it.0);
            !masks.blocks_light(at)
                && inside.all(|it| {
                    light.get(it) == Some([0.0; 3]) && lamps.iter().all(|lamp| lamp.pixel() != it)
                })
        }
        Check::Walk { ref moves, ends_at, .. } => {
            let player = scene.player.as_ref().unwrap();
            Mover::new(player).walk_through(scene, 0, player.at, moves).last() == Some(&ends_at)
        }
        Check::Golden { .. } => false,
    };
    scene.checks.iter().filter(|check| !holds(check)).collect()
}

#[test]
fn every_check_holds_under_every_strategy() {
    let (mut checks, mut failed) = (0, Vec::new());
    for path in files_under(&in_project("scenes"), "ron") {
        let scene = format::load(&path, &Strategies::default()).unwrap();
        checks += scene.checks.len();
        for setup in
            SETUPS.into_iter().chain([("reference", &[][..])]).filter(|_| !scene.checks.is_empty())
        {
            // Diffusion's haze is meant to creep round corners, though never into another room.
            let excused = |it: &Check| setup.0 == "diffusion" && matches!(it, Check::Dark { .. });
            failed.extend(
                failures(&under(&scene, setup))
                    .iter()
                    .filter(|it| !excused(it))
                    .map(|it| format!("{path:?} {setup:?} {it:?}")),
            );
        }
    }
    assert!(checks >= 20, "found only {checks} checks");
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn a_leak_fails_its_check() {
    let leaky =
        under(&regression("diagonal-stroke"), ("ray-polygon", &[("seal_diagonals", "false")]));
    assert!(matches!(failures(&leaky)[..], [Check::Sealed { .. }]));
}
