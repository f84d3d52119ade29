//! A frame depends on the scene and the request, and on nothing else.

use rushlight::{
    Engine, Frame, LinearFrame, Request, Scene,
    color::Color,
    engine::{Progress, RenderError},
    generate,
    geom::Rect,
    scene::{Blend, Cone, Falloff, Grade, Grid, Material, Player, Tone},
};

use crate::fixtures::*;

/// A scene that uses every path of shading.
fn busy_scene() -> Scene {
    let mut scene = Terrain::Tiles.scene((203, 141), 5);
    generate::blobs(&mut scene, 5, 5);
    generate::lights(&mut scene, 12, 70.0, 5);
    scene.paint(Grid::Pixels, Rect::new(20..60, 30..34), Some(Material::Window));
    scene.paint(Grid::Pixels, Rect::new(120..124, 60..90), Some(Material::Curtain));
    scene.ambient = Color([20, 24, 40]);
    scene.player =
        Some(Player { reveal: 30.0, torch: Some(Player::torch(50.0)), ..Player::new((100, 70)) });
    let ids: Vec<_> = scene.lights.entries().map(|(id, _)| id).collect();
    for (index, id) in ids.into_iter().enumerate() {
        let light = scene.lights.get_mut(id).unwrap();
        light.falloff = Falloff::ALL[index % 4];
        light.cone = (index % 3 == 1).then_some(Cone {
            facing: 40.0 * index as f32,
            width: 100.0,
            feather: 15.0,
        });
        light.flicker = if index % 5 == 0 { 0.1 } else { 0.0 };
    }
    scene
}

fn variants() -> impl Iterator<Item = Scene> {
    SETUPS.into_iter().chain(BASELINES).flat_map(|setup| {
        Blend::ALL.map(|blend| {
            let mut scene = under(&busy_scene(), setup);
            scene.blend = blend;
            if blend == Blend::Max {
                scene.grade = Grade { steps: 5, exposure: 0.5, tone: Tone::Filmic, dither: true };
            }
            scene
        })
    })
}

/// The bits of a frame in both of its forms.
fn bits(mut engine: Engine, scene: &Scene) -> (Vec<[u32; 3]>, Vec<[u8; 4]>) {
    let request = Request { tick: 77, ..Request::whole(scene) };
    let linear: LinearFrame = engine.frame(scene, request).unwrap();
    let encoded: Frame = engine.frame(scene, request).unwrap();
    (
        linear.pixels().iter().map(|pixel| pixel.map(f32::to_bits)).collect(),
        encoded.pixels().to_vec(),
    )
}

#[test]
fn threads_and_simd_levels_change_no_bit() {
    let pools = [1, 2, 7]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    println!("{:?}", simd_levels());
    for scene in variants() {
        let expected = bits(Engine::default(), &scene);
        for (pool, level) in
            pools.iter().flat_map(|pool| simd_levels().into_iter().map(move |level| (pool, level)))
        {
            let same =
                pool.install(|| bits(Engine::default().with_simd(level), &scene)) == expected;
            assert!(
                same,
                "{}, {:?}, {level:?}, {} threads",
                scene.strategy,
                scene.blend,
                pool.current_num_threads()
            );
        }
    }
}

#[test]
fn the_view_only_clips() {
    let mut random = fastrand::Rng::with_seed(2);
    for mut scene in variants() {
        let mut engine = Engine::default();
        for (stride, wall_light) in [(1, 4), (1, 1), (1, 64), (1, 0), (2, 0), (7, 0)] {
            scene.wall_light = wall_light;
            scene.grade.dither &= stride == 1;
            let whole: LinearFrame = engine.frame(&scene, Request::whole(&scene)).unwrap();
            for _ in 0..3 {
                let [a, b] = [0; 2].map(|_| random_pixel(scene.bounds().grow(10), &mut random));
                let request =
                    Request { region: Rect::spanning(a, b), stride, ..Request::whole(&scene) };
                let part: LinearFrame = engine.frame(&scene, request).unwrap();
                let samples = request.region.intersect(scene.bounds()).pixels();
                let mut samples = samples
                    .filter(|it| it.x % i32::from(stride) == 0 && it.y % i32::from(stride) == 0);
                let wrong = samples.find(|&pixel| part.get(pixel) != whole.get(pixel));
                assert_eq!(
                    wrong, None,
                    "{}, {:?}, {request:?}, wall light {wall_light}",
                    scene.strategy, scene.blend
                );
            }
        }
    }
}

#[test]
fn work_follows_the_view_and_the_edit_rather_than_the_world() {
    let mut scene = parse(
        "(size: (16384, 16384), lights: [(at: (100, 100), radius: 50), (at: (9000, 9000), radius: 50)])",
    );
    let (mut engine, request) = (
        Engine::default(),
        Request { region: Rect::new(0..250, 0..120), ..Request::whole(&scene) },
    );
    let mut counts = |scene: &Scene| {
        let frame: Frame = engine.frame(scene, request).unwrap();
        ["lights", "chunks built"].map(|name| frame.profile.counts.get(name))
    };
    assert_eq!(counts(&scene), [1, 8]);
    assert_eq!(counts(&scene), [1, 0]);
    scene.paint(Grid::Pixels, Rect::new(70..75, 70..75), Some(Material::Wall));
    scene.paint(Grid::Tiles, Rect::new(1..2, 1..2), Some(Material::Wall));
    assert_eq!(counts(&scene), [1, 2]);
}

#[test]
fn a_cancelled_frame_says_so_and_spoils_no_later_one() {
    let (scene, mut engine, progress) = (busy_scene(), Engine::default(), Progress::default());
    progress.cancel.set();
    let cancelled = engine.render_watched(
        &scene,
        Request::whole(&scene),
        &mut LinearFrame::default(),
        &progress,
    );
    assert_eq!(cancelled, Err(RenderError::Cancelled));
    assert!(bits(engine, &scene) == bits(Engine::default(), &scene));
}
