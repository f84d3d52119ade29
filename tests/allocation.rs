//! A steady frame allocates nothing. This test has a program to itself, since it counts every
//! allocation of the process.

use std::alloc::System;

use rushlight::{
    Engine, Frame, Request, Scene, engine::Reuse, generate, scene::Light, settings::Value,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut scene = Scene::new(320, 240).unwrap();
    generate::pixel_caves(&mut scene, 8, 1);
    generate::lights(&mut scene, 16, 80.0, 1);
    let first = scene.lights.iter().next().unwrap().clone();
    scene.lights.push(Light { flicker: 0.1, ..first });
    // With more threads, which one meets the largest light first is left to chance.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let setups = [
        "corner-wedges",
        "row-sweep",
        "trapezoid",
        "ray-polygon",
        "penumbra-blur",
        "diffusion",
        "shadow-map",
        "distance-field",
    ]
    .map(|it| (it, "ramp"));
    for (strategy, method) in setups.into_iter().chain([("penumbra-blur", "blur")]) {
        scene.strategy = strategy.into();
        scene
            .settings
            .insert("penumbra-blur".into(), [("method".into(), Value::from(method))].into());
        for reuse in [Reuse::MASKS, Reuse::ALL] {
            let (mut engine, mut frame) =
                (Engine::default().with_reuse(reuse), Frame::<[u8; 4]>::default());
            let (mut minimap, far) =
                (frame.clone(), Request { stride: 4, ..Request::whole(&scene) });
            let mut allocations = |tick| {
                let region = Region::new(ALLOCATOR);
                engine.render(&scene, Request::whole(&scene).tick(tick), &mut frame).unwrap();
                if reuse == Reuse::ALL {
                    engine.render(&scene, far.tick(tick), &mut minimap).unwrap();
                    engine.light_at(&scene, tick, (100, 100)).unwrap();
                }
                region.change().allocations + region.change().reallocations
            };
            let [first, .., steady] = pool.install(|| [0, 1, 2, 3].map(&mut allocations));
            assert!(first > 0 && steady == 0, "{strategy} {method}: {first}, then {steady}");
        }
    }
}
