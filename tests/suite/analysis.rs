//! The lab's measures, against figures that can be worked out by hand.

use rushlight::{
    Scene,
    analysis::{DISC_SIDE, Errors, Lab, LabError, Monitor, Plan, Setup, Variation, error_color},
    engine::RenderError,
    examples::LESSONS,
    generate,
    geom::{Pixel, Point},
    mover::Mover,
    occluders::Masks,
    settings::Value,
    sight::Visibility,
    strategy::{Question, Strategies, Strategy, Tracer},
    trace::Trace,
};

use crate::fixtures::*;

/// Two rooms of 16 × 16 px with a wall between them. The light fills the west one with 1.
pub const TWO_ROOMS: &str =
    r#"(size: (48, 16), tiles: [".#."], lights: [(at: (8, 8), radius: 100, falloff: Flat)])"#;
/// A wall whose top, from (32, 32) to (40, 32), is about level with the light.
const EDGE: &str = r#"(size: (96, 64), tile_size: 8,
    tiles: ["", "", "", "", "....#", "....#", "....#", "....#"],
    lights: [(at: (8, 32.5), radius: 200, falloff: Flat, source_radius: 4, name: "Lamp")])"#;

/// Gives the west room's upper half nothing, its lower half all, and the east room a quarter.
pub static WRONG: Strategy = Strategy {
    name: "wrong",
    summary: "Is wrong by known amounts.",
    baseline: false,
    settings: &[],
    overlays: &[],
    tracer: |_| Box::new(Wrong),
};

struct Wrong;

impl Tracer for Wrong {
    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        question
            .for_each_pixel(out, |Pixel { x, y }| if x < 16 { f32::from(y >= 8) } else { 0.25 });
        trace.count("guesses", 7);
    }
}

fn with_lab<T>(work: impl FnOnce(&mut Lab) -> T) -> T {
    work(&mut Lab::new(Strategies::default().with(&WRONG), &Monitor::default()))
}

fn setup(text: &str, scene: &Scene) -> Setup {
    Setup::parse(text, scene, &Strategies::default().with(&WRONG)).unwrap()
}

fn errors(scene: &Scene) -> Errors {
    with_lab(|lab| {
        let truth = lab.truth(scene, Plan { samples: 64, ..Plan::whole(scene) }).unwrap();
        lab.errors(&truth, &setup(&scene.strategy, scene)).unwrap()
    })
}

#[test]
fn each_error_figure_is_what_a_pair_of_four_pixels_gives_by_hand() {
    // Right; a leak; a false shadow; and too dim in red alone.
    let pairs = [
        ([0.5; 3], [0.5; 3]),
        ([0.25; 3], [0.0; 3]),
        ([0.0; 3], [0.5; 3]),
        ([0.25, 1.0, 1.0], [1.0; 3]),
    ];
    let of = |floor| {
        Errors::of(
            (0..).zip(pairs).map(|(x, (ours, truth))| (Pixel::new(x, 0), ours, truth, floor)),
        )
    };
    let rmse = ((3.0 * 0.0625 + 3.0 * 0.25 + 0.5625) / 12.0f64).sqrt();
    let expected = Errors {
        rmse,
        worst: 0.75,
        worst_at: Some(Pixel::new(3, 0)),
        leak: 0.25 / 2.0,
        false_shadow: 0.5 / 2.0,
    };
    assert_eq!(of(0.0), expected);
    assert_eq!(of(0.3), Errors { leak: 0.0, ..expected });
    assert_eq!(Errors::of([]), Errors::default());
}

#[test]
fn a_strategy_from_outside_is_scored_on_open_pixels_and_ambient_counts_for_nothing() {
    for ambient in ["#000000", "#405060"] {
        let mut scene = parse(TWO_ROOMS);
        scene.ambient = ambient.parse().unwrap();
        let (truth, score) = with_lab(|lab| {
            let truth = lab.truth(&scene, Plan::whole(&scene)).unwrap();
            let score = lab.scores(&truth, &[setup("wrong", &scene)]).unwrap().remove(0);
            (truth, score)
        });
        let Errors { rmse, worst, leak, false_shadow, .. } = score.errors;
        let by_hand = [((128.0 + 256.0 / 16.0) / 512.0f64).sqrt(), 1.0, 0.25, 0.5];
        assert!(
            [rmse, worst, leak, false_shadow]
                .iter()
                .zip(by_hand)
                .all(|(a, b)| (a - b).abs() < 1e-6),
            "{score:?}"
        );
        assert!(truth.pixels() == 512 && score.shimmer < 1e-4);
        assert_eq!(score.cost.own_counts().collect::<Vec<_>>(), [("guesses", 7)]);
    }
}

#[test]
fn the_error_map_is_signed() {
    let scene = parse(TWO_ROOMS);
    let map = with_lab(|lab| {
        let truth = lab.truth(&scene, Plan::whole(&scene)).unwrap();
        let reading = lab.reading(&truth, &setup("wrong", &scene)).unwrap();
        lab.error_map(&truth, &reading).unwrap()
    });
    let [dark, right, bright, wall] =
        [(4, 4), (4, 12), (40, 4), (20, 4)].map(|it| map.get(it).unwrap());
    assert_eq!([dark, right, bright], [-1.0, 0.0, 0.25].map(error_color));
    assert!(dark[2] > dark[0] && bright[0] > bright[2] && wall != right);
}

#[test]
fn shimmer_counts_each_pixel_that_a_hard_edge_jumps_over() {
    // With the light at y = 32.5 + 0.075 k, the shadow's edge past the wall rises.
    let scene = parse(EDGE);
    let masks = Masks::new(&scene);
    let light = |frame: usize, pixel: Pixel| {
        let at = (Point::new(8.0, 32.5) + Point::new(0.1, 0.075) * frame as f64).snap();
        let seen = rushlight::sight::sees(&masks, at, pixel.centre().snap());
        f64::from(seen) * (1.0 - (pixel.centre() - at.point()).length() / 200.0)
    };
    let open = scene.bounds().pixels().filter(|&it| !masks.blocks_light(it));
    let jumps = |pixel| (0..8).map(move |at| [at, at + 1, at + 2].map(|it| light(it, pixel)));
    let sum: f64 = open.flat_map(jumps).map(|[a, b, c]| (a - 2.0 * b + c).powi(2)).sum();
    let [hard, soft] = with_lab(|lab| {
        let truth = lab.truth(&scene, Plan { samples: 1, ..Plan::whole(&scene) }).unwrap();
        ["row-sweep", "corner-wedges"].map(|it| lab.shimmer(&truth, &setup(it, &scene)).unwrap())
    });
    assert!(
        sum > 20.0 && (hard - (sum / 8.0 / (96.0 * 64.0 - 256.0)).sqrt()).abs() < 1e-6,
        "{hard} {sum}"
    );
    assert!(soft < hard / 20.0, "{soft}");
}

#[test]
fn a_journey_leaves_out_the_places_in_a_wall() {
    let scene = parse(EDGE);
    let (light, setups) = (
        scene.lights.iter().next().unwrap(),
        ["row-sweep", "corner-wedges"].map(|it| setup(it, &scene)),
    );
    let journey = with_lab(|lab| {
        lab.path_shimmer(&scene, (light, 0), [(10.0, 40.0), (56.0, 40.0)].map(Point::from), &setups)
            .unwrap()
    });
    let expected = (0..24).map(|it| 2.0 * f64::from(it)).filter(|it| !(22.0..=30.0).contains(it));
    assert_eq!(journey.distances, expected.collect::<Vec<_>>());
    assert!(journey.shimmers[0].1[0] > 10.0 * journey.shimmers[1].1[0]);
}

#[test]
fn sampled_pixels_are_seeded_declared_and_near_the_full_figure() {
    let mut scene = Terrain::Tiles.scene((320, 240), 1);
    generate::lights(&mut scene, 4, 120.0, 1);
    let [all, first, again, other] = [(1, 0), (8, 0), (8, 0), (8, 1)].map(|(one_in, seed)| {
        with_lab(|lab| {
            let truth = lab
                .truth(
                    &scene,
                    Plan { samples: 64, one_in: Some(one_in), seed, ..Plan::whole(&scene) },
                )
                .unwrap();
            (
                lab.errors(&truth, &setup("shadow-map", &scene)).unwrap().rmse,
                truth.pixels(),
                truth.to_string(),
            )
        })
    });
    assert!(
        first == again && first.0 != other.0 && first.2.ends_with("one in 8, drawn with seed 0")
    );
    assert!(
        (first.0 / all.0 - 1.0).abs() < 0.15 && (8 * first.1).abs_diff(all.1) < all.1 / 20,
        "{first:?} {all:?}"
    );
}

#[test]
fn a_pixel_is_explained_by_its_corner_and_sees_half_the_disc() {
    let (scene, pixel) = (parse(EDGE), Pixel::new(71, 31));
    for Setup { strategy, .. } in Setup::contenders(&scene, &Strategies::default()) {
        let scene = Setup::new(strategy).applied_to(&scene);
        let found = with_lab(|lab| lab.explain(&scene, Plan::whole(&scene), pixel).unwrap());
        let [light] = &found.contributions[..] else { panic!("{found:?}") };
        assert_eq!(
            (light.share, light.unshadowed),
            (red(&lightmap(&scene), pixel), [1.0; 3]),
            "{}",
            strategy.name
        );
        assert!((light.true_share - 0.45).abs() < 0.06 && !light.reasons.is_empty(), "{light:?}");
        let column = |row: usize| light.view[row * DISC_SIDE + DISC_SIDE / 2];
        assert_eq!(
            [column(4), column(DISC_SIDE - 5), light.view[0]],
            [Some(true), Some(false), None]
        );
        if strategy.name == "corner-wedges" {
            assert!(
                light.reasons.iter().any(|it| it.caption.contains("corner at 32, 32")),
                "{:?}",
                light.reasons
            );
        }
    }
}

#[test]
fn a_line_reads_what_the_lightmaps_hold() {
    let (scene, ends) = (parse(EDGE), [Pixel::new(20, 60), Pixel::new(90, 10)]);
    let plan = Plan { samples: 16, ..Plan::whole(&scene) };
    let section = with_lab(|lab| {
        lab.line_profile(&scene, plan, ends, &[setup("diffusion", &scene)]).unwrap()
    });
    assert_eq!(section.pixels.len(), 71 - 8);
    for (levels, setup) in [(&section.truth, SETUPS[7]), (&section.setups[0].1, ("diffusion", &[]))]
    {
        let frame = lightmap(&under(&scene, setup));
        assert!(
            section
                .pixels
                .iter()
                .zip(levels)
                .all(|(&(pixel, _), level)| (red(&frame, pixel) - level).abs() < 1e-6)
        );
    }
}

#[test]
fn a_sweep_tries_each_value_once_and_turns_on_what_it_needs() {
    let (scene, strategies) = (parse(EDGE), Strategies::default());
    let variations = ["ray-polygon.rays=16,0", "Penumbra-Blur.width=3"]
        .map(|it| Variation::parse(it, &scene, &strategies).unwrap());
    let trials = with_lab(|lab| {
        let truth = lab.truth(&scene, Plan::whole(&scene)).unwrap();
        lab.sweep(&truth, &variations).unwrap()
    });
    let names: Vec<_> = trials.iter().map(|it| it.setup.to_string()).collect();
    assert_eq!(
        names[..5],
        [
            "ray-polygon:rays=16",
            "ray-polygon",
            "trapezoid",
            "penumbra-blur:method=blur,width=3",
            "penumbra-blur"
        ]
    );
    assert!(trials.iter().any(|it| it.on_front && it.setup.strategy.name == "corner-wedges"));
    for variation in Variation::all(&strategies) {
        assert!(
            variation
                .setups(&scene)
                .iter()
                .all(|it| strategies.resolve(&it.applied_to(&scene)).is_ok())
        );
    }
    assert_eq!(trials[0].setup.values()["rays"], Value::Number(16.0));
}

#[test]
fn watching_changes_no_pixel_and_every_step_has_a_caption() {
    let mut scene = Terrain::Caves.scene((160, 120), 2);
    generate::lights(&mut scene, 1, 90.0, 5);
    let (light, mut engine) = (scene.lights.iter().next().unwrap(), rushlight::Engine::default());
    for chosen in SETUPS.into_iter().chain(BASELINES) {
        let scene = under(&scene, chosen);
        let [(plain, unwatched), (watched, steps), (explained, _)] =
            [Trace::default(), Trace::watching(), Trace::explaining(light.at.pixel())].map(
                |mut trace| {
                    let seen = engine
                        .trace(&scene, 0, (light, light.at), scene.bounds(), &mut trace)
                        .unwrap();
                    (
                        scene.bounds().pixels().map(|it| seen.share(it)).collect::<Vec<_>>(),
                        trace.into_figures(),
                    )
                },
            );
        assert!(plain == watched && plain == explained && unwatched.is_empty(), "{chosen:?}");
        let steps_through =
            !["diffusion", "reference", "shadow-map", "distance-field"].contains(&chosen.0);
        assert!(
            steps.iter().all(|it| it.caption.ends_with('.')) && (!steps_through || steps.len() > 3),
            "{chosen:?}"
        );
    }
}

#[test]
fn a_measurement_can_be_cancelled() {
    let (scene, monitor) = (parse(EDGE), Monitor::default());
    monitor.progress.cancel.set();
    let stopped = Lab::new(Strategies::default(), &monitor).truth(&scene, Plan::whole(&scene));
    assert!(matches!(stopped, Err(LabError::Render(RenderError::Cancelled))));
}

#[test]
fn each_lesson_opens_on_its_fault_and_its_switch_repairs_it() {
    let leak = |scene: &Scene| errors(scene).leak;
    let in_sealed_room = |scene: &Scene| {
        let mut dark = scene.clone();
        dark.ambient = rushlight::color::Color::BLACK;
        let (frame, inside) = (lightmap(&dark), room(&Masks::new(scene), Pixel::new(180, 112)));
        scene
            .bounds()
            .pixels()
            .zip(inside)
            .filter(|it| it.1)
            .map(|it| f64::from(red(&frame, it.0)))
            .sum()
    };
    // Near the rim of the red light, there should be little of its colour.
    let fog = |scene: &Scene| {
        let [red, _, blue] = lightmap(scene).get((76, 160)).unwrap();
        f64::from(red - blue)
    };
    let short_of_the_far_side = |scene: &Scene| {
        let player = scene.player.as_ref().unwrap();
        let path = Mover::new(player).walk(&Masks::new(scene), player.at, &"200E".parse().unwrap());
        f64::from((200 - path[200].x).max(0))
    };
    let faults: [&dyn Fn(&Scene) -> f64; 6] =
        [&in_sealed_room, &leak, &leak, &in_sealed_room, &fog, &short_of_the_far_side];
    for (lesson, fault) in LESSONS.iter().zip(faults) {
        let (faulty, mut scene) = (lesson.example.scene(), lesson.example.scene());
        lesson.set(&mut scene, true);
        assert!(
            !lesson.is_repaired(&faulty) && lesson.is_repaired(&scene) && !scene.note.is_empty()
        );
        assert!(
            fault(&faulty) > 0.0 && fault(&faulty) > 1.5 * fault(&scene),
            "{}: {} {}",
            lesson.repair,
            fault(&faulty),
            fault(&scene)
        );
        lesson.set(&mut scene, false);
        assert!(scene == faulty, "{}", lesson.repair);
    }
}
