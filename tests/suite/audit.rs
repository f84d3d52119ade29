//! The audit.

use rushlight::{
    Scene,
    analysis::{Finding, FindingKind, Lab, Monitor},
    geom::{Pixel, Point, Rect},
    mover::Mover,
    occluders::Masks,
    scene::{Door, Grid, Light, Material, Shape},
    strategy::Strategies,
};

use crate::fixtures::*;

fn audit(scene: &Scene, slip: FindingKind) -> Vec<Finding> {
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
    let masks = Masks::new(&std::mem::replace(&mut scene, Scene::new(200, 200).unwrap()).world);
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
        assert_eq!(audit(&scene, FindingKind::Leak), [], "round {round} is intact");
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
        let (passed, leaks) = (light_outside(&scene), audit(&scene, FindingKind::Leak));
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
        audit(&scene, FindingKind::Leak).len()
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
    let leaks = audit(&scene, FindingKind::Leak);
    assert_eq!(leaks.iter().map(|it| it.at.pixel().x).collect::<Vec<_>>(), [40, 20]);
    assert!(leaks.iter().all(|it| red(&lightmap(&scene), it.line.unwrap()[1].pixel()) > 0.0
        && it.line.unwrap()[1].y > 34.0));
    assert_eq!(audit(&fixed(&scene, &leaks), FindingKind::Leak), []);
}

#[test]
fn a_buried_light_is_moved_out_by_the_shortest_way() {
    let scene = parse(
        r##"(size: (64, 16), tiles: [".##"],
        lights: [(at: (40, 8), radius: 30), (at: (20, 8), radius: 9, muted: true)])"##,
    );
    let after = fixed(&scene, &audit(&scene, FindingKind::Buried));
    assert!(
        (48.0..54.0).contains(&after.lights.iter().next().unwrap().at.x)
            && audit(&after, FindingKind::Buried).is_empty()
    );
}

#[test]
fn a_gap_is_a_squeeze_only_if_it_is_nearly_wide_enough() {
    for (width, count) in [(4, 0), (8, 1), (9, 1), (11, 0)] {
        let mut scene = parse(
            r#####"(size: (64, 96), tiles: ["", "", "####", "####"], player: (at: (32, 12)))"#####,
        );
        scene.paint(Grid::Pixels, Rect::new(28..28 + width, 32..64), Some(Material::Hole));
        let squeezes = audit(&scene, FindingKind::Squeeze);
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
    let snags = audit(&level("Stop"), FindingKind::Snag);
    assert!(snags.len() == 1 && snags[0].at.pixel() == Pixel::new(40, 2), "{snags:?}");
    assert!(
        fixed(&level("Stop"), &snags) == level("LookAhead(6)")
            && audit(&level("LookAhead(6)"), FindingKind::Snag).is_empty()
    );
}

#[test]
fn pinholes_side_by_side_are_each_a_leak_and_a_pebble_by_a_wall_is_none() {
    let level = |rows: &str| {
        parse(&format!("(size: (64, 64), lights: [(at: (32, 8), radius: 99)], pixels: {{{rows}}})"))
    };
    for (row, count) in [("30#.2#.30#", 2), ("30#.4#.28#", 2), ("27#2.#2.#2.29#", 3)] {
        let scene = level(&format!("32: {row:?}"));
        let leaks = audit(&scene, FindingKind::Leak);
        assert!((1..=count).contains(&leaks.len()), "{row}: {leaks:?}");
        assert_eq!(red(&lightmap(&fixed(&scene, &leaks)), Pixel::new(31, 40)), 0.0, "{row}");
        assert!(!room(&Masks::new(&fixed(&scene, &leaks)), Pixel::new(32, 60))[0], "{row}");
    }
    assert_eq!(audit(&level(r#"29: "20.2#2.2#", 32: "64#""#), FindingKind::Leak), []);
}

/// Two rooms of 3 by 4 cells, with a lamp in the west one. The wall between them is an eighth of a
/// cell thick, and has a slit of `width` px in line with the lamp.
fn two_rooms(cell: i32, width: i32) -> Scene {
    let mut scene = Scene::with_tile_size(6 * cell as u32, 4 * cell as u32, cell as u32).unwrap();
    let wall = 3 * cell..3 * cell + cell / 8;
    scene.paint(Grid::Pixels, Rect::new(wall.clone(), 0..4 * cell), Some(Material::Wall));
    scene.paint(Grid::Pixels, Rect::new(wall, 2 * cell..2 * cell + width), None);
    scene.lights.push(Light::new(Pixel::new(2 * cell, 2 * cell).centre(), 2.0 * cell as f32));
    scene
}

fn painted(mut scene: Scene, area: Rect, material: Material) -> Scene {
    scene.paint(Grid::Pixels, area, Some(material));
    scene
}

#[test]
fn a_hairline_is_as_wide_as_the_level_is_large() {
    for (cell, widest) in [(16, 3), (32, 3), (64, 6), (256, 24)] {
        for width in [1, widest] {
            let (scene, leaks) =
                (two_rooms(cell, width), audit(&two_rooms(cell, width), FindingKind::Leak));
            assert!(
                leaks.len() == 1 && leaks[0].message.ends_with(&format!(" {width} px.")),
                "{cell}: {leaks:?}"
            );
            assert_eq!(audit(&fixed(&scene, &leaks), FindingKind::Leak), [], "{cell}");
        }
        assert_eq!(audit(&two_rooms(cell, widest + 1), FindingKind::Leak), [], "{cell}");
    }
}

#[test]
fn lights_that_are_muted_or_wait_for_the_night_count() {
    let lit = audit(&two_rooms(16, 2), FindingKind::Leak)[0].light;
    for (muted, night_only, remark) in [(true, false, "(muted)"), (false, true, "(night only)")] {
        let mut scene = two_rooms(16, 2);
        scene.sky = parse("(size: (1, 1), sky: (hour: 12))").world.sky;
        scene.lights =
            scene.lights.iter().map(|it| Light { muted, night_only, ..it.clone() }).collect();
        let leaks = audit(&scene, FindingKind::Leak);
        assert!(leaks[0].light == lit && leaks[0].message.contains(remark), "{leaks:?}");
        let buried = painted(scene, Rect::new(30..35, 30..35), Material::Wall);
        assert_eq!(audit(&buried, FindingKind::Buried).len(), 1);
    }
}

#[test]
fn a_gap_beside_a_barrel_into_a_pocket_or_at_the_scenes_edge_is_no_leak() {
    let level = |walls: &[Rect], light: (i32, i32)| {
        let mut scene = Scene::new(128, 96).unwrap();
        scene.lights.push(Light::new(Pixel::new(light.0, light.1).centre(), 160.0));
        walls.iter().for_each(|&it| scene.paint(Grid::Pixels, it, Some(Material::Wall)));
        audit(&scene, FindingKind::Leak).len()
    };
    let (floor, barrel) = (Rect::new(0..128, 64..80), Rect::new(58..69, 48..62));
    assert_eq!(level(&[floor, barrel], (30, 62)), 0);
    // A shelf across the corner hides a strip of 10 by 30 px, or a room of 20 by 30.
    let shelf = |depth: i32| {
        [floor, Rect::new(96..98, 62 - depth..62), Rect::new(96..128, 62 - depth..64 - depth)]
    };
    assert_eq!([10, 20].map(|it| level(&shelf(it), (30, 62))), [0, 1]);
    assert_eq!(level(&[Rect::new(64..68, 2..96)], (30, 0)), 0);
    assert_eq!(level(&[Rect::new(64..68, 2..40), Rect::new(64..68, 42..94)], (30, 40)), 1);
}

#[test]
fn a_leak_is_found_in_spite_of_other_gaps_doors_windows_and_furniture() {
    let with = |area, material| painted(two_rooms(16, 2), area, material);
    let mut with_door = with(Rect::new(48..50, 4..20), Material::Hole);
    with_door.shapes.push(Shape {
        door: Some(Door::Open),
        width: 2.0,
        ..Shape::new([Point::new(49.0, 3.0), Point::new(49.0, 21.0)])
    });
    let second_wall = |rows| Rect::new(56..58, rows);
    for (name, scene) in [
        ("an unlit gap", with(Rect::new(48..50, 4..6), Material::Hole)),
        ("an open door", with_door),
        ("a window", with(Rect::new(48..50, 4..20), Material::Window)),
        ("a table in front", with(Rect::new(40..48, 24..40), Material::Window)),
        ("a barrel beside", with(Rect::new(38..46, 36..44), Material::Wall)),
        (
            "a cavity wall",
            painted(with(second_wall(0..32), Material::Wall), second_wall(34..64), Material::Wall),
        ),
    ] {
        let leaks = audit(&scene, FindingKind::Leak);
        assert!(leaks.len() == 1 && (32..34).contains(&leaks[0].at.pixel().y), "{name}: {leaks:?}");
    }
    let glazed = with(Rect::new(48..49, 32..33), Material::Window);
    assert_eq!(audit(&glazed, FindingKind::Leak), []);
}

#[test]
fn sealing_the_leaks_in_a_wall_of_rubble_leaves_the_far_room_dark() {
    let (mut random, mut leaking) = (fastrand::Rng::with_seed(3), 0);
    for round in 0..150 {
        // Stones that follow one another within a hairline, from the top edge to the bottom.
        let (mut scene, mut stone) = (Scene::new(96, 64).unwrap(), Rect::new(44..52, 0..6));
        while stone.top < 64 {
            scene.paint(Grid::Pixels, stone, Some(Material::Wall));
            let (width, top) = (random.i32(1..6), stone.bottom + random.i32(-1..=3));
            let left = random.i32(stone.left - width - 3..=stone.right + 3).clamp(36, 56);
            stone = Rect::new(left..left + width, top..top + random.i32(2..7));
        }
        scene.paint(Grid::Pixels, Rect::new(32..64, 58..64), Some(Material::Wall));
        scene.lights.push(Light::new(Pixel::new(8, random.i32(8..50)).centre(), 200.0));
        let is_dark = |scene: &Scene| {
            let frame = lightmap(scene);
            Rect::new(70..96, 0..64).pixels().all(|it| red(&frame, it) == 0.0)
        };
        leaking += usize::from(!is_dark(&scene));
        let leaks = audit(&scene, FindingKind::Leak);
        assert!(is_dark(&fixed(&scene, &leaks)), "round {round}: {leaks:?}");
    }
    assert!(leaking > 100);
}

#[test]
fn a_player_in_a_wall_is_moved_out() {
    for (at, count) in [((40, 24), 1), ((30, 24), 1), ((20, 24), 0), ((1, 1), 0)] {
        let scene = parse(&format!(
            r###"(size: (96, 48), tiles: ["..##", "..##", "..##"], player: (at: {at:?}))"###
        ));
        let stuck = audit(&scene, FindingKind::Stuck);
        assert_eq!(
            (stuck.len(), audit(&fixed(&scene, &stuck), FindingKind::Stuck).len()),
            (count, 0)
        );
    }
}

#[test]
fn a_gap_that_the_player_can_walk_round_or_at_the_scenes_edge_is_no_squeeze() {
    let level = |walls: [std::ops::Range<i32>; 2]| {
        let mut scene = parse("(size: (96, 96), player: (at: (32, 12)))");
        for columns in walls {
            scene.paint(Grid::Pixels, Rect::new(columns, 40..50), Some(Material::Wall));
        }
        audit(&scene, FindingKind::Squeeze).into_iter().map(|it| it.message).collect::<Vec<_>>()
    };
    assert_eq!(level([0..30, 39..96]), ["This gap is 9 px wide, and the player needs 11 px."]);
    assert!(level([0..30, 39..60]).is_empty() && level([9..30, 30..96]).is_empty());
}

#[test]
fn a_long_passage_is_one_squeeze() {
    let scene = parse("(size: (160, 96), player: (at: (12, 12)))");
    let walled = painted(scene, Rect::new(40..100, 0..96), Material::Wall);
    let scene = painted(walled, Rect::new(40..100, 40..53), Material::Hole);
    let squeezes = audit(&scene, FindingKind::Squeeze);
    assert_eq!(
        (squeezes.len(), audit(&fixed(&scene, &squeezes), FindingKind::Squeeze).len()),
        (1, 0)
    );
}

#[test]
fn a_slanting_squeeze_is_narrower_than_the_player_needs() {
    let mut count = 0;
    for offset in Rect::new(3..14, 3..16).pixels() {
        let mut scene = parse("(size: (96, 96), player: (at: (80, 12)))");
        scene.paint(Grid::Pixels, Rect::new(0..40, 0..40), Some(Material::Wall));
        let opposite = Rect::new(40 + offset.x..96, 40 + offset.y..96);
        for squeeze in audit(&painted(scene, opposite, Material::Wall), FindingKind::Squeeze) {
            let widths: Vec<u32> =
                squeeze.message.split(' ').filter_map(|it| it.parse().ok()).collect();
            assert!(
                widths[0] < widths[1] && squeeze.message.ends_with("at this angle."),
                "{squeeze:?}"
            );
            count += 1;
        }
    }
    assert!(count > 10);
}
