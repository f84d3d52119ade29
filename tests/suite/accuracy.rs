//! Each strategy against the reference, and the reference against values worked out by hand.

mod crowds;

use std::f64::consts::PI;

use fastrand::Rng;
use rushlight::{
    LinearFrame, Scene,
    geom::{Fixed, Pixel, Point, Rect},
    occluders::Masks,
    scene::Light,
    sight,
};

use crate::fixtures::*;

/// Calls `test` with scenes of one awkwardly placed light each.
fn for_awkward_lights(seeds: u64, mut test: impl FnMut(&Scene, &Masks, Point, String)) {
    for (terrain, seed) in
        Terrain::ALL.into_iter().flat_map(|it| (0..seeds).map(move |seed| (it, seed)))
    {
        let (walls, mut random) = (terrain.scene((150, 135), seed), Rng::with_seed(seed));
        let masks = Masks::new(&walls);
        for at in awkward_places(&masks, &mut random) {
            let scene = lit_by(&walls, flat(at, 20.0 + 130.0 * random.f32()));
            test(&scene, &masks, at, format!("{terrain:?} {seed}, light at {at:?}"));
        }
    }
}

#[test]
fn exact_strategies_equal_the_point_reference() {
    let mut lit = 0;
    for_awkward_lights(12, |scene, _, _, case| {
        let truth = lightmap(&under(scene, POINT_REFERENCE));
        lit += truth.pixels().iter().filter(|pixel| pixel[0] > 0.0).count();
        for name in ["row-sweep", "trapezoid"] {
            let frame = lightmap(&under(scene, (name, &[])));
            let wrong = scene.bounds().pixels().find(|&pixel| frame.get(pixel) != truth.get(pixel));
            assert_eq!(wrong, None, "{name} on {case}");
        }
    });
    assert!(lit > 1_000_000, "the lights lit only {lit} pixels");
}

#[test]
fn no_strategy_lights_another_room_or_a_solid() {
    let mut sealed = 0;
    for_awkward_lights(6, |scene, masks, at, case| {
        let own_room = sight::settle(masks, at)
            .map_or(vec![false; scene.bounds().area()], |it| room(masks, it.pixel()));
        sealed += scene
            .bounds()
            .pixels()
            .zip(&own_room)
            .filter(|&(it, &own)| !own && !masks.blocks_light(it))
            .count();
        for setup in SETUPS.into_iter().chain([("ray-polygon", &[("rays", "24")][..])]) {
            let frame = lightmap(&under(scene, setup));
            let leak = frame
                .pixels()
                .iter()
                .zip(&own_room)
                .position(|(light, &own)| light[0] > 0.0 && !own);
            assert_eq!(leak, None, "{setup:?} on {case}");
        }
    });
    assert!(sealed > 10_000, "only {sealed} pixels were sealed off");
}

/// Clips the segment to the pixel's square in exact fractions, as a check on the reference's
/// quite different test.
fn segment_touches(a: Fixed, b: Fixed, pixel: Pixel) -> bool {
    let corner = Fixed::corner_of(pixel) - a;
    let (mut enters, mut leaves) = ((0, 1), (1, 1));
    let earlier = |p: (i64, i64), q: (i64, i64)| p.0 * q.1 < q.0 * p.1;
    for (near, along) in [(corner.x, b.x - a.x), (corner.y, b.y - a.y)] {
        let (near, along) = if along < 0 { (-near - Fixed::ONE, -along) } else { (near, along) };
        if near + Fixed::ONE < 0 || near > along {
            return false;
        }
        if along > 0 {
            enters = if earlier(enters, (near, along)) { (near, along) } else { enters };
            leaves = if earlier((near + Fixed::ONE, along), leaves) {
                (near + Fixed::ONE, along)
            } else {
                leaves
            };
        }
    }
    !earlier(leaves, enters)
}

#[test]
fn the_reference_and_sight_lines_agree_with_testing_every_solid_pixel() {
    for terrain in Terrain::ALL {
        let walls = terrain.scene((48, 40), 3);
        let masks = Masks::new(&walls);
        let solids: Vec<_> = walls.bounds().pixels().filter(|&it| masks.blocks_light(it)).collect();
        for at in awkward_places(&masks, &mut Rng::with_seed(3)) {
            let Some(eye) = sight::settle(&masks, at) else { continue };
            let frame = lightmap(&under(&lit_by(&walls, flat(at, 100.0)), POINT_REFERENCE));
            for pixel in walls.bounds().pixels() {
                let centre = Fixed::centre_of(pixel);
                let clear = !solids.iter().any(|&solid| segment_touches(eye, centre, solid));
                let answers = (red(&frame, pixel) == 1.0, sight::sees(&masks, eye, centre));
                assert_eq!(answers, (clear, clear), "{terrain:?}, {at:?} to {pixel:?}");
            }
        }
    }
}

#[test]
fn the_ramp_behind_a_straight_edge_is_a_circular_segment() {
    let walls = parse(r#"(size: (160, 96), tiles: ["", "", "", "....#", "....#", "....#"])"#);
    let (at, corner, disc) = (Point::new(20.0, 70.0), Point::new(64.0, 48.0), 8.0);
    let scene = lit_by(&walls, Light { source_radius: disc as f32, ..flat(at, 200.0) });
    let frame = lightmap(&under(&scene, ("penumbra-blur", &[])));
    for pixel in Rect::new(120..121, 0..46).pixels() {
        let ray = pixel.centre() - corner;
        let u = (ray.cross(corner - at) / ray.length() / disc).clamp(-1.0, 1.0);
        let share = 0.5 + (u * (1.0 - u * u).sqrt() + libm::asin(u)) / PI;
        assert!((f64::from(red(&frame, pixel)) - share).abs() < 1e-4, "{pixel:?}");
    }
}

/// Lights of radius 150 and source radius 6, at least 6 px from any wall, each in its own scene.
fn clear_lights(terrain: Terrain, seeds: u64, each: usize) -> impl Iterator<Item = Scene> {
    (0..seeds).flat_map(move |seed| {
        let (walls, mut random) = (terrain.scene((320, 240), seed), Rng::with_seed(seed + 100));
        let masks = Masks::new(&walls);
        let places =
            std::iter::repeat_with(move || Point::new(320.0 * random.f64(), 240.0 * random.f64()));
        let is_clear = move |&at: &Point| {
            let gap = |pixel: Pixel| {
                let offset = pixel.centre() - at;
                Point::new((offset.x.abs() - 0.5).max(0.0), (offset.y.abs() - 0.5).max(0.0))
                    .length()
            };
            Rect::around(at, 7.0)
                .pixels()
                .all(|pixel| !masks.blocks_light(pixel) || gap(pixel) >= 6.0)
        };
        let light = |at| Light { source_radius: 6.0, ..Light::new(at, 150.0) };
        places.filter(is_clear).take(each).map(move |at| lit_by(&walls, light(at)))
    })
}

fn pairs<'a>(a: &'a LinearFrame, b: &'a LinearFrame) -> impl Iterator<Item = (f32, f32)> + 'a {
    a.pixels().iter().zip(b.pixels()).map(|(a, b)| (a[0], b[0]))
}

#[test]
fn the_ray_polygon_is_wrong_on_few_pixels() {
    for (terrain, limit) in [(Terrain::Tiles, 0.03), (Terrain::Caves, 0.08)] {
        let (mut wrong, mut lit) = (0, 0);
        for scene in clear_lights(terrain, 8, 6) {
            let [truth, polygon] =
                [POINT_REFERENCE, ("ray-polygon", &[])].map(|it| lightmap(&under(&scene, it)));
            wrong += pairs(&truth, &polygon).filter(|(truth, polygon)| truth != polygon).count();
            lit += truth.pixels().iter().filter(|pixel| pixel[0] > 0.0).count();
        }
        let share = wrong as f64 / lit as f64;
        println!("ray-polygon on {terrain:?}: wrong on {:.2}% of {lit} lit pixels", 100.0 * share);
        assert!(wrong > 0 && share <= limit, "{terrain:?}: {share}");
    }
}

#[test]
fn softening_is_much_nearer_the_disc_than_hard_shadows_are() {
    let setups =
        [("row-sweep", &[][..]), ("penumbra-blur", &[]), ("penumbra-blur", &[("method", "blur")])];
    for terrain in [Terrain::Tiles, Terrain::Caves] {
        let mut squared = [0.0; 3];
        for scene in clear_lights(terrain, 6, 4) {
            let truth = lightmap(&under(&scene, ("reference", &[])));
            for (sum, setup) in squared.iter_mut().zip(setups) {
                let frame = lightmap(&under(&scene, setup));
                *sum +=
                    pairs(&truth, &frame).map(|(a, b)| f64::from((a - b) * (a - b))).sum::<f64>();
            }
        }
        let [ramp, blur] = [1, 2].map(|method| (squared[method] / squared[0]).sqrt());
        println!(
            "penumbra-blur on {terrain:?}: ramp {ramp:.3}x, blur {blur:.3}x the RMSE of hard shadows"
        );
        assert!(ramp <= 0.45 && blur < 1.0, "{terrain:?}: ramp {ramp}, blur {blur}");
    }
}

#[test]
fn each_classic_fault_is_one_setting_away() {
    let faults: [(&str, Setup, (i32, i32)); 5] = [
        ("diagonal-stroke", ("ray-polygon", &[("seal_diagonals", "false")]), (40, 40)),
        ("far-pillar", ("ray-polygon", &[("rays", "60")]), (163, 26)),
        ("hugging-a-wall", ("trapezoid", &[("far_vertex", "false")]), (100, 120)),
        ("penumbra-meets-wall", ("penumbra-blur", &[("guard", "false")]), (73, 31)),
        (
            "penumbra-meets-wall",
            ("penumbra-blur", &[("guard", "false"), ("method", "blur")]),
            (73, 31),
        ),
    ];
    for (name, setup, pixel) in faults {
        let scene = regression(name);
        assert!(red(&lightmap(&under(&scene, setup)), pixel) > 0.0, "{setup:?} shows no fault");
        let repaired = (setup.0, &setup.1[1..]);
        assert_eq!(red(&lightmap(&under(&scene, repaired)), pixel), 0.0, "{repaired:?}");
    }
}

#[test]
fn the_sweep_stays_exact_at_the_limits_of_size_and_radius() {
    let mut scene = parse("(size: (16384, 16384), wall_light: 0)");
    let wall = Some(rushlight::scene::Material::Wall);
    scene.paint(rushlight::scene::Grid::Pixels, Rect::new(10_607..10_608, 10_606..10_607), wall);
    // The line from the light through that pixel's corner runs through thousands of pixel centres.
    scene.lights.push(flat((10_600.5, 10_600.5), 8192.0));
    let request = rushlight::Request {
        region: Rect::new(16_300..16_384, 16_300..16_384),
        ..rushlight::Request::whole(&scene)
    };
    for name in ["row-sweep", "trapezoid", "reference"] {
        let scene =
            under(&scene, (name, if name == "reference" { POINT_REFERENCE.1 } else { &[] }));
        let frame: LinearFrame = rushlight::Engine::default().frame(&scene, request).unwrap();
        assert!(
            request.region.pixels().all(|it| (red(&frame, it) > 0.0) == (it.y > it.x)),
            "{name}"
        );
    }
}
