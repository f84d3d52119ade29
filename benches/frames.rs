//! Whole frames on seeded scenes, for each fast strategy, on one thread and on all.
//!
//! `cargo bench` runs every scene, and `cargo bench -- cave` those whose names hold "cave". Each
//! figure is the best of several frames in which every light is recomputed.

use rushlight::{
    Engine, Frame, Request, Scene,
    engine::Reuse,
    generate,
    geom::Point,
    scene::{Grid, Light, Shape},
};

const STRATEGIES: [&str; 5] =
    ["row-sweep", "corner-wedges", "trapezoid", "ray-polygon", "penumbra-blur"];
/// Everything is timed this many times over, so that a noisy spell spoils no figure.
const ROUNDS: usize = 6;

type Recipe = (&'static str, fn(&mut Scene));

const SCENES: [Recipe; 8] = [
    ("Tile caves, 256 lights", |scene| lit(scene, |it| generate::tile_caves(it, 1), 256, 200.0)),
    ("Tile caves, 256 lights, wall light", |scene| {
        lit(scene, |it| generate::tile_caves(it, 1), 256, 200.0);
        scene.wall_light = rushlight::World::DEFAULT_WALL_LIGHT;
    }),
    ("Pillars, 1,024 lights", |scene| lit(scene, pillars, 1024, 96.0)),
    ("Pillars, 10,000 tiny lights", |scene| lit(scene, pillars, 10_000, 12.0)),
    ("Pillars, one huge light", |scene| {
        pillars(scene);
        scene.lights.push(Light::new((960.5, 540.5), 2000.0));
    }),
    ("Bitmap caves, 256 lights", |scene| {
        lit(scene, |it| generate::pixel_caves(it, 16, 1), 256, 200.0)
    }),
    ("Diagonal shapes, 256 lights", |scene| lit(scene, diagonals, 256, 200.0)),
    ("1% dust, 16 lights", |scene| {
        lit(scene, |it| generate::scatter(it, Grid::Pixels, 0.01, 1), 16, 200.0)
    }),
];

fn pillars(scene: &mut Scene) {
    generate::scatter(scene, Grid::Tiles, 0.05, 1);
}

fn diagonals(scene: &mut Scene) {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let from = Point::new(1920.0 * random.f64(), 1080.0 * random.f64());
        scene.shapes.push(Shape {
            width: 3.0,
            ..Shape::new([from, from + Point::from_degrees(360.0 * random.f64()) * 90.0])
        });
    }
}

fn lit(scene: &mut Scene, walls: fn(&mut Scene), lights: usize, radius: f32) {
    walls(scene);
    generate::lights(scene, lights, radius, 2);
}

fn best_frame_ms(scene: &Scene) -> f64 {
    let (mut engine, mut frame) =
        (Engine::default().with_reuse(Reuse::MASKS), Frame::<[u8; 4]>::default());
    let frames = (0..4).map(|_| {
        engine.render(scene, Request::whole(scene), &mut frame).expect("the scene is valid");
        frame.profile.total()
    });
    frames.min().unwrap_or_default().as_secs_f64() * 1000.0
}

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let [one, all] = [1, 0].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start")
    });
    println!(
        "| ms on 1 thread (gain on {}) | {} |",
        all.current_num_threads(),
        STRATEGIES.join(" | ")
    );
    println!("| --- |{}", " ---: |".repeat(STRATEGIES.len()));
    let build = |(name, make): Recipe| {
        let mut scene = Scene::new(1920, 1080).expect("the size is within limits");
        scene.wall_light = 0;
        make(&mut scene);
        (name, scene, [[f64::MAX; 2]; STRATEGIES.len()])
    };
    let mut rows: Vec<_> =
        SCENES.into_iter().filter(|(name, _)| name.contains(&filter)).map(build).collect();
    for _ in 0..ROUNDS {
        for (_, scene, cells) in &mut rows {
            for (strategy, cell) in STRATEGIES.into_iter().zip(cells) {
                scene.strategy = strategy.into();
                for (best, pool) in cell.iter_mut().zip([&one, &all]) {
                    *best = best.min(pool.install(|| best_frame_ms(scene)));
                }
            }
        }
    }
    for (name, _, cells) in rows {
        let cells = cells.map(|[alone, together]| format!("{alone:.1} ({:.1}x)", alone / together));
        println!("| {name} | {} |", cells.join(" | "));
    }
}
