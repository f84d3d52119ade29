//! The audit.

use rushlight::{
    Scene,
    analysis::{Finding, Lab, Monitor, Slip},
    geom::{Pixel, Point, Rect},
    mover::Mover,
    occluders::Masks,
    scene::{Grid, Light, Material, Shape},
    strategy::Strategies,
};

use crate::fixtures::*;

fn audit(scene: &Scene, slip: Slip) -> Vec<Finding> {
    let all = Lab::new(Strategies::default(), &Monitor::default()).audit(scene, 0).unwrap();
    all.into_iter().filter(|it| it.slip == slip).collect()
}

fn fixed(scene: &Scene, findings: &[Finding]) -> Scene {
    let mut scene = scene.clone();
    findings.iter().for_each(|it| it.fix.as_ref().unwrap().apply(&mut scene));
    scene
}

/// A lit room in the middle, sealed from the dark around it by a wall of some sort, and the
/// corners of that wall.
fn sealed_level(random: &mut fastrand::Rng) -> (Scene, Vec<Point>) {
    let (mut scene, centre) = (Scene::new(200, 200).unwrap(), Point::new(100.0, 100.0));
    let (sides, turn) =
        if random.bool() { (4, 45.0) } else { (random.u32(3..8), 360.0 * random.f64()) };
    let corner = |it| {
        (centre + Point::from_degrees(turn + 360.0 * f64::from(it) / f64::from(sides)) * 75.0)
            .rounded_to(1.0)
    };
    let corners: Vec<_> = (0..sides).map(corner).collect();
    scene.shapes.push(Shape {
        closed: true,
        width: [1.0, 2.0, 5.0, 16.0][random.usize(..4)],
        ..Shape::new(corners.clone())
    });
    let masks = Masks::new(&std::mem::replace(&mut scene, Scene::new(200, 200).unwrap()));
    let is_rough = random.bool();
    for pixel in scene.bounds().pixels().filter(|&it| masks.blocks_light(it)) {
        let lump = if is_rough && random.u8(..12) == 0 { random.i32(1..3) } else { 0 };
        scene.paint(Grid::Pixels, Rect::spanning(pixel, pixel).grow(lump), Some(Material::Wall));
    }
    for _ in 0..3 {
        scene.lights.push(Light::new(
            centre + Point::from_degrees(360.0 * random.f64()) * (20.0 * random.f64()),
            150.0,
        ));
    }
    (scene, corners)
}

#[test]
fn every_seeded_gap_that_passes_light_is_found_and_nothing_else() {
    let (mut random, mut leaking) = (fastrand::Rng::with_seed(7), 0);
    for round in 0..60 {
        let (mut scene, corners) = sealed_level(&mut random);
        assert_eq!(audit(&scene, Slip::Leak), [], "round {round} is intact");
        let inside = room(&Masks::new(&scene), Pixel::new(100, 100));
        let was_wall = Masks::new(&scene);
        // A slit of 1 to 3 px along the rows or the columns, whichever cross the wall better.
        let (side, width) = (random.usize(..corners.len()), random.i32(1..=3));
        let along = corners[(side + 1) % corners.len()] - corners[side];
        let Pixel { x, y } = (corners[side] + along * (0.3 + 0.4 * random.f64())).pixel();
        let slit = if along.x.abs() > along.y.abs() {
            Rect::new(x..x + width, y - 18..y + 18)
        } else {
            Rect::new(x - 18..x + 18, y..y + width)
        };
        scene.paint(Grid::Pixels, slit, None);

        let light_outside = |scene: &Scene| -> f32 {
            let frame = lightmap(scene);
            let outside = scene
                .bounds()
                .pixels()
                .zip(&inside)
                .filter(|&(it, inside)| !inside && !was_wall.blocks_light(it));
            outside.map(|(it, _)| red(&frame, it)).sum()
        };
        let (passed, leaks) = (light_outside(&scene), audit(&scene, Slip::Leak));
        assert!(
            leaks.iter().all(|it| slit.grow(4).contains(it.at.pixel())),
            "round {round}: {leaks:?}"
        );
        assert!(
            leaks.len() == usize::from(passed > 0.0),
            "round {round}: {passed} passes, {leaks:?}"
        );
        if let [leak] = &leaks[..] {
            assert!(
                (leak.light - passed).abs() < 0.1 * passed + 6.0,
                "round {round}: {passed} passes, {leak:?}"
            );
            assert!(
                !room(&Masks::new(&fixed(&scene, &leaks)), Pixel::new(100, 100))[0],
                "round {round} is sealed again"
            );
            leaking += 1;
        }
    }
    assert!(leaking > 30);
}

#[test]
fn doorways_windows_cracks_and_dark_gaps_are_no_leaks() {
    let level = |x, width, depth, material| {
        let mut scene = parse(
            r#####"(size: (64, 64), tiles: ["", "", "####"],
            lights: [(at: (32, 8), radius: 99, source_radius: 0)])"#####,
        );
        scene.paint(Grid::Pixels, Rect::new(x..x + width, 32..32 + depth), Some(material));
        audit(&scene, Slip::Leak).len()
    };
    assert_eq!([level(31, 3, 16, Material::Hole), level(31, 4, 16, Material::Hole)], [1, 0]);
    assert_eq!(
        [
            level(31, 2, 16, Material::Window),
            level(31, 2, 12, Material::Hole),
            level(5, 1, 16, Material::Hole)
        ],
        [0; 3]
    );
}

#[test]
fn leaks_are_ranked_and_a_gap_in_a_shape_is_sealed_over_it() {
    let scene = parse(
        "(size: (64, 64), lights: [(at: (32, 8), radius: 99)],
        shapes: [(points: [(0, 32), (64, 32)], width: 2),
            (points: [(20.5, 30), (20.5, 34)], material: Hole),
            (points: [(40.5, 30), (40.5, 34)], width: 3, material: Hole)])",
    );
    let leaks = audit(&scene, Slip::Leak);
    assert_eq!(leaks.iter().map(|it| it.at.pixel().x).collect::<Vec<_>>(), [40, 20]);
    assert!(leaks.iter().all(|it| red(&lightmap(&scene), it.line.unwrap()[1].pixel()) > 0.0
        && it.line.unwrap()[1].y > 34.0));
    assert_eq!(audit(&fixed(&scene, &leaks), Slip::Leak), []);
}

#[test]
fn a_buried_light_is_moved_out_by_the_shortest_way() {
    let scene = parse(
        r##"(size: (64, 16), tiles: [".##"],
        lights: [(at: (40, 8), radius: 30), (at: (20, 8), radius: 9, muted: true)])"##,
    );
    let after = fixed(&scene, &audit(&scene, Slip::Buried));
    assert!(
        (48.0..54.0).contains(&after.lights.iter().next().unwrap().at.x)
            && audit(&after, Slip::Buried).is_empty()
    );
}

#[test]
fn a_gap_is_a_squeeze_only_if_it_is_nearly_wide_enough() {
    for (width, count) in [(4, 0), (8, 1), (9, 1), (11, 0)] {
        let mut scene = parse(
            r#####"(size: (64, 96), tiles: ["", "", "####", "####"], player: (at: (32, 12)))"#####,
        );
        scene.paint(Grid::Pixels, Rect::new(28..28 + width, 32..64), Some(Material::Hole));
        let squeezes = audit(&scene, Slip::Squeeze);
        let gets_through = |scene: &Scene| {
            let mover = Mover::new(scene.player.as_ref().unwrap());
            mover
                .walk(&Masks::new(scene), Pixel::new(32, 12), &"90S".parse().unwrap())
                .last()
                .unwrap()
                .y
                > 70
        };
        assert_eq!(
            (squeezes.len(), gets_through(&scene), gets_through(&fixed(&scene, &squeezes))),
            (count, width == 11, width > 4)
        );
    }
}

#[test]
fn a_bump_that_stops_the_player_is_a_snag() {
    let level = |slide: &str| {
        parse(&format!(
            r#"(size: (96, 48), pixels: {{0: "96#", 1: "40.3#", 2: "40.3#"}},
            player: (at: (9, 20), tolerance: 0, slide: {slide}))"#
        ))
    };
    let snags = audit(&level("Stop"), Slip::Snag);
    assert!(snags.len() == 1 && snags[0].at.pixel() == Pixel::new(40, 2), "{snags:?}");
    assert!(
        fixed(&level("Stop"), &snags) == level("LookAhead(6)")
            && audit(&level("LookAhead(6)"), Slip::Snag).is_empty()
    );
}

#[test]
fn pinholes_side_by_side_are_each_a_leak_and_a_pebble_by_a_wall_is_none() {
    let level = |rows: &str| {
        parse(&format!("(size: (64, 64), lights: [(at: (32, 8), radius: 99)], pixels: {{{rows}}})"))
    };
    for (row, count) in [("30#.2#.30#", 2), ("30#.4#.28#", 2), ("27#2.#2.#2.29#", 3)] {
        let scene = level(&format!("32: {row:?}"));
        let leaks = audit(&scene, Slip::Leak);
        assert!((1..=count).contains(&leaks.len()), "{row}: {leaks:?}");
        assert_eq!(red(&lightmap(&fixed(&scene, &leaks)), Pixel::new(31, 40)), 0.0, "{row}");
        assert!(!room(&Masks::new(&fixed(&scene, &leaks)), Pixel::new(32, 60))[0], "{row}");
    }
    assert_eq!(audit(&level(r#"29: "20.2#2.2#", 32: "64#""#), Slip::Leak), []);
}
