//! The worst scenes take bounded memory. This test has a program to itself, since it weighs every
//! allocation of the process.

use std::{alloc::System, thread, time::Duration};

use rushlight::{
    Engine, Frame, Request, Scene, generate,
    geom::{Point, Rect},
    scene::{Grid, Light, Material, Shape},
    settings::Value,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Asserts that `work` never holds more than `most` MB on two threads. Memory is weighed each
/// millisecond, and at the end while the engine still has its buffers.
#[track_caller]
fn assert_within(most: usize, case: &str, work: impl FnOnce(&mut Engine) + Send) {
    let held = || {
        let stats = ALLOCATOR.stats();
        stats.bytes_allocated.saturating_sub(stats.bytes_deallocated)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (before, mut peak, mut engine) = (held(), 0, Engine::default());
    thread::scope(|scope| {
        let worker = scope.spawn(|| pool.install(|| work(&mut engine)));
        while !worker.is_finished() {
            peak = peak.max(held());
            thread::sleep(Duration::from_millis(1));
        }
    });
    let peak = (peak.max(held()) - before) / 1_000_000;
    println!("{case}: {peak} MB");
    assert!(peak <= most, "{case} takes {peak} MB");
}

#[track_caller]
fn assert_renders_within(most: usize, scene: &Scene, region: Rect) {
    assert_within(most, &format!("{} {:?}", scene.strategy, scene.settings), |engine| {
        let frame: Frame =
            engine.frame(scene, Request { region, ..Request::whole(scene) }).unwrap();
        assert_eq!(frame.region(), region);
    });
}

fn under(scene: &Scene, strategy: &str, settings: &[(&str, &str)]) -> Scene {
    let mut scene = scene.clone();
    scene.strategy = strategy.into();
    let values = settings.iter().map(|&(key, value)| (key.to_owned(), Value::from(value)));
    scene.settings.insert(strategy.into(), values.collect());
    scene
}

/// A large, soft light in a clearing among scattered specks.
fn dust() -> Scene {
    let mut scene = Scene::new(1000, 1000).unwrap();
    generate::scatter(&mut scene, Grid::Pixels, 0.002, 1);
    scene.paint(Grid::Pixels, Rect::new(460..540, 460..540), None);
    scene.lights.push(Light { source_radius: 40.0, ..Light::new((500.5, 500.5), 700.0) });
    scene
}

/// A speck at every second pixel of every second row, and a light that reaches them all. It shines
/// along the clear row and column through the middle.
fn lattice(side: i32) -> Scene {
    let mut scene = Scene::new(side as u32, side as u32).unwrap();
    for y in (1..side).step_by(2) {
        scene.paint(Grid::Pixels, Rect::new(0..side, y..y + 1), Some(Material::Wall));
    }
    for x in (0..side).step_by(2).map(|x| f64::from(x) + 0.5) {
        let ends = [0, side].map(|y| Point::new(x, y.into()));
        scene.shapes.push(Shape { material: Material::Hole, ..Shape::new(ends) });
    }
    let middle = f64::from(side / 2) + 0.5;
    scene.lights.push(Light::new((middle, middle), side as f32));
    scene
}

#[test]
fn the_worst_scenes_take_bounded_memory() {
    let dust = dust();
    assert_renders_within(32, &dust, dust.bounds());
    for settings in [&[][..], &[("guard", "false")], &[("method", "blur"), ("width", "31")]] {
        assert_renders_within(48, &under(&dust, "penumbra-blur", settings), dust.bounds());
    }

    let (crowd, corner) = (lattice(4096), Rect::new(0..8, 0..8));
    for strategy in ["trapezoid", "shadow-map"] {
        assert_renders_within(140, &under(&crowd, strategy, &[]), corner);
    }
    assert_renders_within(32, &under(&crowd, "reference", &[("samples", "4")]), corner);
    assert_within(200, "the edges", |engine| {
        let half = Request { region: Rect::new(0..4096, 0..1024), ..Request::whole(&crowd) };
        assert_eq!(engine.edge_figures(&crowd, half).unwrap().len(), 1_000_000);
    });
    assert_renders_within(135, &under(&lattice(8192), "ray-polygon", &[("rays", "4")]), corner);

    let short = under(&lattice(1200), "trapezoid", &[("far_vertex", "false"), ("length", "1")]);
    assert_within(160, "the steps", |engine| {
        let light = short.lights.iter().next().unwrap();
        let steps = engine.figures(&short, 0, (light, light.at)).unwrap();
        assert!(steps.last().unwrap().caption.contains("too many to keep"));
    });

    let mut wide = Scene::new(16_384, 64).unwrap();
    wide.wall_light = 64;
    assert_renders_within(64, &wide, wide.bounds());
}
