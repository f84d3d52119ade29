//! What the engine keeps from frame to frame changes no bit, and saves what it should.

use fastrand::Rng;
use rushlight::{
    Engine, Frame, LinearFrame, Request, Scene, View,
    document::Document,
    engine::{Progress, Reuse, Why},
    generate,
    geom::{Pixel, Point, Rect},
    scene::{
        Blend, Blocker, Cone, Door, Grid, Light, Material, Player, Route, Shape, Sky, Weather,
    },
};

use crate::fixtures::*;

/// The classic faults read further afield than the repaired strategies do.
const FAULTY: [Setup; 5] = [
    ("ray-polygon", &[("rays", "24"), ("seal_diagonals", "false")]),
    ("trapezoid", &[("far_vertex", "false"), ("length", "1")]),
    ("penumbra-blur", &[("method", "blur"), ("width", "21"), ("guard", "false")]),
    ("diffusion", &[("diagonals", "true"), ("steps", "14")]),
    ("distance-field", &[("signed", "true"), ("steps", "6")]),
];

fn anywhere(scene: &Scene, random: &mut Rng) -> Point {
    random_pixel(scene.bounds(), random).corner() + Point::new(random.f64(), random.f64())
}

fn route(scene: &Scene, random: &mut Rng) -> Route {
    Route {
        speed: 20.0 + 200.0 * random.f32(),
        closed: random.bool(),
        ..Route::new([0; 2].map(|_| anywhere(scene, random)))
    }
}

fn light(scene: &Scene, random: &mut Rng) -> Light {
    Light {
        color: rushlight::color::Color([0; 3].map(|_| random.u8(60..))),
        source_radius: *random.choice(&[0.0, 2.0, 6.0, 40.0]).unwrap(),
        flicker: if random.u8(..6) == 0 { 0.2 } else { 0.0 },
        route: (random.u8(..6) == 0).then(|| route(scene, random)),
        cone: (random.u8(..6) == 0).then_some(Cone { facing: 40.0, width: 100.0, feather: 10.0 }),
        night_only: random.u8(..4) == 0,
        ..Light::new(anywhere(scene, random), 10.0 + 35.0 * random.f32())
    }
}

fn living_scene(random: &mut Rng) -> Scene {
    let mut scene = Scene::with_tile_size(290, 170, 8).unwrap();
    generate::scatter(&mut scene, Grid::Tiles, 0.05, random.u64(..));
    generate::scatter(&mut scene, Grid::Pixels, 0.001, random.u64(..));
    scene.lights = (0..12).map(|_| light(&scene, random)).collect();
    for _ in 0..3 {
        let (at, material) = (anywhere(&scene, random), random.choice(Material::ALL).unwrap());
        scene.shapes.push(Shape {
            door: Some(Door::Shut),
            width: 2.0,
            ..Shape::new([at, at + Point::new(25.0, 9.0)])
        });
        scene.world.blockers.push(Blocker {
            size: (2, 1),
            material,
            route: Some(route(&scene, random)),
            ..Blocker::new(at)
        });
    }
    scene.player =
        Some(Player { reveal: 14.0, torch: Some(Player::torch(30.0)), ..Player::new((100, 80)) });
    scene
}

fn edit(scene: &mut Scene, random: &mut Rng) {
    let corner = random_pixel(scene.bounds(), random);
    let area = Rect::spanning(corner, corner + (random.i32(0..9), random.i32(0..9)).into());
    let (id, new) = (
        random.choice(scene.lights.entries().map(|it| it.0).collect::<Vec<_>>()),
        light(scene, random),
    );
    let door = random.choice(scene.shapes.entries().map(|it| it.0).collect::<Vec<_>>()).unwrap();
    match (random.u8(..24), id.and_then(|id| scene.lights.get_mut(id))) {
        (0..6, _) => scene.paint(Grid::Pixels, area, random.choice(Material::ALL)),
        (6..8, _) => scene.paint(Grid::Pixels, area.grow(12), None),
        (8..10, _) => {
            scene.paint(Grid::Tiles, area.cells(8), random.bool().then_some(Material::Wall))
        }
        (10..12, _) => {
            scene.shapes.get_mut(door).unwrap().door = random.choice([Door::Open, Door::Shut])
        }
        (12, Some(light)) => light.at = light.at + Point::new(0.3, -1.0),
        (13, Some(light)) => (light.color, light.cone) = (new.color, new.cone),
        (14, Some(light)) => (light.radius, light.source_radius) = (new.radius, new.source_radius),
        (15, Some(light)) => {
            (light.flicker, light.route, light.muted) =
                (new.flicker, new.route, random.u8(..3) == 0)
        }
        (16, Some(_)) => _ = scene.lights.remove(id.unwrap()),
        (17..20, _) => scene.player.as_mut().unwrap().at = corner,
        (20, _) => {
            scene.sky = random.bool().then(|| Sky { day: 40.0, hour: 17.0, ..Sky::default() })
        }
        (21, _) => {
            scene.weather =
                (random.u8(..3) == 0).then(|| Weather { lightning: 30.0, ..Weather::default() })
        }
        (22, _) => {
            (scene.blend, scene.wall_light) =
                (random.choice(Blend::ALL).unwrap(), random.choice([0, 4, 19]).unwrap())
        }
        _ => _ = scene.lights.push(new),
    }
}

fn look_elsewhere(request: &mut Request, bounds: Rect, random: &mut Rng) {
    match random.u8(..6) {
        0 | 1 => {
            request.region =
                request.region.moved(Pixel::new(random.i32(-30..30), random.i32(-30..30)))
        }
        2 => {
            request.region =
                Rect::spanning(random_pixel(bounds, random), random_pixel(bounds, random))
        }
        3 => request.stride = random.u8(1..4),
        4 => request.view = random.choice([View::Final, View::Lightmap, View::Mask]).unwrap(),
        _ => {
            *request = Request { region: bounds, stride: 1, view: View::Final, tick: request.tick }
        }
    }
}

#[test]
fn a_kept_frame_equals_a_fresh_one_whatever_happens() {
    let (mut partial, mut steps) = (0, 0);
    for (seed, setup) in (0..).zip([&SETUPS[..7], &BASELINES, &FAULTY].concat()) {
        let mut random = Rng::with_seed(seed);
        let mut document = Document::new(under(&living_scene(&mut random), setup), None);
        let (mut engine, mut frame, mut request) =
            (Engine::default(), LinearFrame::default(), Request::whole(document.scene()));
        for step in 0..120 {
            let bounds = document.scene().bounds();
            match random.u8(..24) {
                0..10 => edit(document.edit("edit"), &mut random),
                10 | 11 => document.undo(),
                12 | 13 => look_elsewhere(&mut request, bounds, &mut random),
                14 => request.tick = random.u64(..3000),
                15 => {
                    engine.reuse = Reuse {
                        steady_sum: random.bool(),
                        budget: random.choice([9_000, 3 << 20, usize::MAX]).unwrap(),
                        ..Reuse::ALL
                    }
                }
                16 => {
                    _ = engine
                        .light_at(
                            document.scene(),
                            random.u64(..3000),
                            random_pixel(bounds, &mut random),
                        )
                        .unwrap()
                }
                17 if step % 2 == 0 => {
                    let other = under(document.scene(), *random.choice(&SETUPS[..7]).unwrap());
                    engine.render(&other, request, &mut frame).unwrap();
                }
                17 => {
                    let stopped = Progress::default();
                    stopped.cancel.set();
                    _ = engine.render_watched(
                        document.scene(),
                        request.tick(request.tick + 9),
                        &mut frame,
                        &stopped,
                    );
                }
                _ => request.tick += 1,
            }
            document.commit();
            let (scene, before) = (document.scene(), frame.clone());
            engine.render(scene, request, &mut frame).unwrap();
            let fresh: LinearFrame =
                Engine::default().with_reuse(Reuse::MASKS).frame(scene, request).unwrap();
            let bits = |frame: &LinearFrame| {
                frame.pixels().as_flattened().iter().map(|it| it.to_bits()).collect::<Vec<_>>()
            };
            assert!(bits(&frame) == bits(&fresh), "{setup:?}, step {step}: {request:?}");
            assert!(frame.pixels().is_empty() || frame.changes.kept_bytes <= engine.reuse.budget);

            let shaded: usize = frame.changes.regions.iter().map(|it| it.area()).sum();
            if shaded < frame.region().area() {
                let mut unreported =
                    frame.region().pixels().filter(|&it| frame.get(it) != before.get(it));
                assert!(
                    unreported.all(|pixel| frame
                        .changes
                        .regions
                        .iter()
                        .any(|it| it.contains(pixel)))
                );
                partial += 1;
            }
            steps += 1;
        }
    }
    assert!(2 * partial > steps, "only {partial} of {steps} frames kept any pixels");
}

#[test]
fn cameras_that_share_an_engine_equal_fresh_frames_whatever_happens() {
    for (seed, setup) in (0..).zip([SETUPS[2], SETUPS[5], SETUPS[6]]) {
        let mut random = Rng::with_seed(seed);
        let (mut scene, mut engine) = (under(&living_scene(&mut random), setup), Engine::default());
        let mut cameras = [0; 3].map(|_| (Request::whole(&scene), LinearFrame::default()));
        for step in 0..200 {
            let (request, frame) = &mut cameras[random.usize(..3)];
            match random.u8(..12) {
                0..4 => edit(&mut scene, &mut random),
                4 | 5 => look_elsewhere(request, scene.bounds(), &mut random),
                6 => engine.reuse.budget = random.choice([9_000, usize::MAX, usize::MAX]).unwrap(),
                7 => Engine::default().render(&scene, request.tick(500), frame).unwrap(),
                _ => request.tick = step / 8,
            }
            engine.render(&scene, *request, frame).unwrap();
            let fresh: LinearFrame = Engine::default().frame(&scene, *request).unwrap();
            assert!(frame.pixels() == fresh.pixels(), "{setup:?}, step {step}: {request:?}");
        }
    }
}

#[test]
fn cameras_share_the_lights_that_both_see_and_evict_nothing_of_each_other() {
    let mut scene = parse(ROW);
    scene.lights.push(Light::new((256.0, 20.0), 400.0));
    let whole = Request::whole(&scene);
    let part = |columns| Request { region: Rect::new(columns, 0..128), ..whole };
    let (mut engine, mut frames) = (Engine::default(), <[Frame; 3]>::default());
    let mut round = |scene: &Scene, requests: [Request; 3]| {
        [0, 1, 2].map(|camera| {
            engine.light_at(scene, 0, (500, 5)).unwrap();
            engine.render(scene, requests[camera], &mut frames[camera]).unwrap();
            ["traced lights", "shaded pixels"].map(|it| frames[camera].profile.counts.get(it))
        })
    };
    // Each sees its own part of the large light, or sees it at its own stride.
    let apart = [part(0..100), part(400..512), Request { stride: 4, ..whole }];
    assert_eq!(round(&scene, apart).map(|it| it[0]), [2, 1, 4]);
    assert_eq!(round(&scene, apart), [[0, 0]; 3]);

    let together = [whole, apart[0], apart[2]];
    round(&scene, together);
    let id = scene.lights.entries().next().unwrap().0;
    scene.lights.get_mut(id).unwrap().at.x += 1.0;
    let moved = round(&scene, together);
    assert_eq!(moved.map(|it| it[0]), [1, 0, 0]);
    assert!(moved.iter().all(|it| it[1] > 0));
}

#[test]
fn a_camera_that_missed_thousands_of_edits_shows_them_all() {
    let (mut scene, mut engine) = (Scene::new(100, 100).unwrap(), Engine::default());
    let mask = Request::whole(&scene).view(View::Mask);
    let (mut idle, mut busy): (Frame, Frame) = Default::default();
    engine.render(&scene, mask, &mut idle).unwrap();
    for pixel in Rect::new(0..100, 0..90).pixels() {
        scene.paint(Grid::Pixels, Rect::spanning(pixel, pixel), Some(Material::Wall));
        engine.render(&scene, mask, &mut busy).unwrap();
    }
    engine.render(&scene, mask, &mut idle).unwrap();
    assert!(idle.pixels() == busy.pixels() && idle.get((0, 0)) == Some([255; 4]));
}

#[test]
fn jumping_to_a_tick_equals_playing_to_it() {
    let scene = rushlight::examples::EXAMPLES[2].scene();
    let (request, mut engine, mut frame) = (
        Request { region: Rect::new(300..620, 150..330), ..Request::whole(&scene) },
        Engine::default(),
        Frame::<[u8; 4]>::default(),
    );
    for tick in (380..620).chain(1700..2000) {
        engine.render(&scene, request.tick(tick), &mut frame).unwrap();
        if tick % 20 == 19 {
            let jumped: Frame = Engine::default().frame(&scene, request.tick(tick)).unwrap();
            assert!(jumped.pixels() == frame.pixels(), "tick {tick}");
        }
    }
}

/// An engine that has drawn a scene once.
struct Screen {
    engine: Engine,
    frame: Frame,
}

impl Screen {
    fn warmed(scene: &Scene) -> Self {
        let mut engine = Engine::default();
        Self { frame: engine.frame(scene, Request::whole(scene)).unwrap(), engine }
    }

    fn counts<const N: usize>(&mut self, scene: &Scene, tick: u64, names: [&str; N]) -> [u64; N] {
        self.engine.render(scene, Request::whole(scene).tick(tick), &mut self.frame).unwrap();
        names.map(|name| self.frame.profile.counts.get(name))
    }

    fn traced(&self) -> Vec<(f64, Why)> {
        self.frame.changes.lights.iter().map(|it| (it.at.x, it.why)).collect()
    }
}

const ROW: &str = r#"(size: (512, 128), tiles: ["", "", "....#"], lights: [
    (at: (50, 64), radius: 40), (at: (150, 64), radius: 40), (at: (250, 64), radius: 40), (at: (350, 64), radius: 40)])"#;

#[test]
fn a_frame_in_which_nothing_changed_does_nothing() {
    let scene = parse(ROW);
    let names = ["lights", "traced lights", "shaded pixels", "chunks built", "chunks edged"];
    assert_eq!(Screen::warmed(&scene).counts(&scene, 99, names), [4, 0, 0, 0, 0]);
}

#[test]
fn flicker_alone_traces_nothing() {
    let mut scene = parse(&ROW.replacen("radius: 40", "radius: 40, flicker: 0.1", 2));
    for setup in SETUPS.into_iter().chain(BASELINES) {
        scene = under(&scene, setup);
        let mut screen = Screen::warmed(&scene);
        let before = screen.frame.clone();
        let [traced, shaded] = screen.counts(&scene, 1, ["traced lights", "shaded pixels"]);
        assert!(
            traced == 0
                && (2 * 5_000..2 * 11_000).contains(&shaded)
                && before.pixels() != screen.frame.pixels(),
            "{setup:?} {shaded}"
        );
        screen.engine.reuse.flicker = false;
        assert_eq!(screen.counts(&scene, 2, ["traced lights"]), [2]);
    }
}

#[test]
fn a_blocker_rebuilds_nothing_until_it_changes_cell() {
    let mut scene = under(&parse(ROW), ("trapezoid", &[]));
    // A pixel a tick, from the middle of the tile that ends at 160.
    scene.world.blockers.push(Blocker {
        route: Some(Route { speed: 60.0, ..Route::new([(500.0, 88.0)]) }),
        ..Blocker::new((152.0, 88.0))
    });
    let (mut screen, names) = (
        Screen::warmed(&scene),
        ["chunks built", "chunks edged", "traced lights", "shaded pixels"],
    );
    for tick in 1..8 {
        assert_eq!(screen.counts(&scene, tick, names), [0; 4], "tick {tick}");
    }
    assert_eq!(screen.counts(&scene, 8, names)[..3], [1, 1, 1]);
    assert_eq!(screen.frame.changes.chunks, [Rect::new(128..192, 64..128)]);
    assert_eq!(screen.traced(), [(150.0, Why::Walls)]);
}

#[test]
fn a_dab_traces_only_the_lights_that_reach_it() {
    let mut scene = parse(ROW);
    let mut screen = Screen::warmed(&scene);
    // Within one light's reach; in the corner of its square; and made of glass.
    for (at, material, traced) in [
        ((260, 70), Material::Wall, vec![(250.0, Why::Walls)]),
        ((286, 100), Material::Wall, vec![]),
        ((240, 70), Material::Window, vec![]),
    ] {
        scene.paint(Grid::Pixels, Rect::spanning(at.into(), at.into()), Some(material));
        let [shaded] = screen.counts(&scene, 0, ["shaded pixels"]);
        assert!(
            screen.traced() == traced
                && (1..=4 * 16 * 16 + 10_000 * traced.len() as u64).contains(&shaded),
            "{at:?}: {shaded}"
        );
    }
}

#[test]
fn a_light_is_traced_again_only_for_what_changes_its_shadows() {
    let mut scene = parse(ROW);
    let (mut screen, id) = (Screen::warmed(&scene), scene.lights.entries().next().unwrap().0);
    type Edit = fn(&mut Light);
    let edits: [(Edit, _); 4] = [
        (|it| it.intensity = 3.0, None),
        (|it| it.at.x += 1.0, Some(Why::Moved)),
        (|it| it.radius = 30.0, Some(Why::Resized)),
        (|it| it.muted = true, None),
    ];
    for (edit, why) in edits {
        edit(scene.lights.get_mut(id).unwrap());
        assert!(screen.counts(&scene, 0, ["shaded pixels"]) > [0]);
        assert_eq!(screen.traced(), Vec::from_iter(why.map(|it| (51.0, it))));
    }
}

#[test]
fn a_pan_traces_only_the_lights_that_come_into_view() {
    let (scene, mut engine) = (parse(ROW), Engine::default());
    let mut traced = |left: i32| {
        let request =
            Request { region: Rect::new(left..left + 140, 0..128), ..Request::whole(&scene) };
        engine
            .frame::<[u8; 4]>(&scene, request)
            .unwrap()
            .changes
            .lights
            .iter()
            .map(|it| it.at.x)
            .collect::<Vec<_>>()
    };
    assert_eq!([0, 30, 100, 0].map(&mut traced), [vec![50.0, 150.0], vec![], vec![250.0], vec![]]);
}

#[test]
fn past_its_budget_it_drops_what_is_out_of_view_first() {
    let (scene, mut engine) = (parse(ROW), Engine::default());
    let look = |engine: &mut Engine, left: i32| {
        let request =
            Request { region: Rect::new(left..left + 90, 0..128), ..Request::whole(&scene) };
        engine.frame::<[u8; 4]>(&scene, request).unwrap().changes
    };
    engine.reuse.budget = look(&mut engine, 205).kept_bytes;
    assert!(look(&mut engine, 305).kept_bytes <= engine.reuse.budget);
    assert!(look(&mut engine, 305).lights.is_empty());
    assert_eq!(look(&mut engine, 205).lights[0].why, Why::NotKept);
}

#[test]
fn a_world_of_many_lights_looks_the_same_while_only_the_near_ones_are_read() {
    let mut scene = Scene::new(3000, 3000).unwrap();
    rushlight::generate::lights(&mut scene, 5000, 60.0, 1);
    let route = Some(Route { speed: 6000.0, ..Route::new([(50.0, 50.0)]) });
    scene.lights.push(Light { route, ..Light::new((1050.0, 50.0), 80.0) });
    let (mut engine, mut frame) = (Engine::default(), LinearFrame::default());
    for tick in 0..40 {
        let left = 20 * (tick as i32 - 12).max(0);
        let request =
            Request { region: Rect::new(left..left + 100, 0..100), ..Request::whole(&scene) }
                .tick(tick);
        if tick == 30 {
            scene.lights.push(Light::new((400.0, 50.0), 40.0));
        }
        engine.render(&scene, request, &mut frame).unwrap();
        let fresh: LinearFrame = Engine::default().frame(&scene, request).unwrap();
        assert!(frame.pixels() == fresh.pixels(), "tick {tick}");
    }
}
