//! The mover's rules and promises.

use std::collections::HashSet;

use fastrand::Rng;
use rushlight::{
    Scene, generate,
    geom::{Pixel, Point, Rect},
    mover::{Body, Mover, Purpose},
    occluders::Masks,
    scene::{Grid, Heading, Material, Player, Slide},
};

use crate::fixtures::*;

fn walk(scene: &Scene, player: &Player, moves: &str) -> Vec<Pixel> {
    Mover::new(player).walk(&Masks::new(scene), player.at, &moves.parse().unwrap())
}

/// Whether a walk on one heading comes back to a place that it has left.
fn jitters(path: &[Pixel]) -> bool {
    let mut places = path.to_vec();
    places.dedup();
    places.iter().collect::<HashSet<_>>().len() < places.len()
}

#[test]
fn the_body_is_the_pixels_of_its_ellipse() {
    let widths: Vec<_> =
        Body::new((11, 15)).spans(Pixel::new(0, 0)).map(|span| span.columns().len()).collect();
    assert_eq!(widths, [3, 7, 9, 9, 11, 11, 11, 11, 11, 11, 11, 9, 9, 7, 3]);
}

#[test]
fn the_default_mover_gets_round_bumpy_blobs_without_jitter() {
    let (mut random, mut passed, runs) = (Rng::with_seed(1), 0, 1600);
    for (seed, heading) in (0..runs).zip(Heading::ALL.into_iter().cycle()) {
        let (mut scene, centre, radius) =
            (Scene::new(400, 400).unwrap(), Point::new(200.0, 200.0), 6.0 + 19.0 * random.f64());
        generate::blob(&mut scene, centre, radius, seed);
        let ahead = heading.offset().corner() * (1.0 / heading.offset().corner().length());
        let aside = Point::new(-ahead.y, ahead.x) * (radius * (2.0 * random.f64() - 1.0));
        let path = walk(
            &scene,
            &Player::new((centre + aside - ahead * 50.0).pixel()),
            &format!("140{heading:?}"),
        );
        assert!(!jitters(&path), "seed {seed}");
        passed += u64::from((path[140].centre() - centre).dot(ahead) > radius + 8.0);
    }
    println!("got round {passed} of {runs} blobs");
    assert!(passed * 100 >= runs * 95, "{passed} of {runs}");
}

#[test]
fn the_default_mover_comes_to_rest_in_any_terrain() {
    let mut random = Rng::with_seed(2);
    for (seed, terrain) in (0..40).zip(Terrain::ALL.into_iter().cycle()) {
        let scene = terrain.scene((120, 120), seed);
        let near = random_pixel(scene.bounds(), &mut random);
        let start =
            Mover::new(&Player::new(near)).nearest_place(&Masks::new(&scene), near).unwrap();
        for heading in Heading::ALL {
            let path = walk(&scene, &Player::new(start), &format!("600{heading:?}"));
            assert!(!jitters(&path) && path[599] == path[600], "{terrain:?} {seed} {heading:?}");
        }
    }
}

#[test]
fn no_body_crosses_a_one_pixel_wall_of_any_slope() {
    let (mut random, mut touches) = (Rng::with_seed(3), 0);
    for degrees in 0..180 {
        let (mut scene, along) = (Scene::new(80, 80).unwrap(), Point::from_degrees(degrees.into()));
        let step = along * (1.0 / along.x.abs().max(along.y.abs()));
        // One pixel a step, so that the wall's pixels often touch only at their corners.
        for pixel in (-60..60).map(|it| (Point::new(40.5, 40.5) + step * it.into()).pixel()) {
            scene.paint(Grid::Pixels, Rect::spanning(pixel, pixel), Some(Material::Wall));
        }
        let start = (Point::new(40.5, 40.5) + Point::new(-along.y, along.x) * 12.0).pixel();
        let (masks, default) = (Masks::new(&scene), Player::new(start));
        let side = room(&masks, start);
        let speck = Player { size: (1, 1), ..default.clone() };
        let careless = Player { tolerance: 1000, slide: Slide::SideStep, ..default.clone() };
        for player in [default, speck, careless] {
            let legs = (0..16).map(|_| {
                format!("{}{:?} ", random.u8(5..40), random.choice(Heading::ALL).unwrap())
            });
            for at in walk(&scene, &player, &legs.collect::<String>()) {
                assert!(side[(at.y * 80 + at.x) as usize], "{degrees}°, {player:?} reached {at:?}");
                touches += u32::from(Body::new((3, 3)).overlap(&masks, at) > 0);
            }
        }
    }
    assert!(touches > 10_000);
}

#[test]
fn each_slide_rule_does_what_it_says() {
    // A single pixel heads east into a wall that ends three rows above it and two below.
    let scene = parse(
        r#"(size: (20, 20), pixels: {7: "10.#", 8: "10.#", 9: "10.#", 10: "10.#", 11: "10.#", 12: "10.#"})"#,
    );
    let end = |slide, moves| {
        *walk(&scene, &Player { size: (1, 1), slide, ..Player::new((9, 10)) }, moves)
            .last()
            .unwrap()
    };
    assert_eq!([end(Slide::Stop, "5E"), end(Slide::Stop, "1SE")], [Pixel::new(9, 10); 2]);
    assert_eq!(
        [end(Slide::SideStep, "1E"), end(Slide::SideStep, "5E")],
        [Pixel::new(9, 9), Pixel::new(10, 6)]
    );
    assert_eq!(
        [end(Slide::LookAhead(2), "5E"), end(Slide::LookAhead(3), "5E")],
        [Pixel::new(9, 10), Pixel::new(11, 13)]
    );
    assert_eq!(end(Slide::LookAhead(6), "1NE"), Pixel::new(9, 9));
}

#[test]
fn a_watched_step_reports_each_place_tried() {
    let masks = Masks::new(&parse(r#"(size: (20, 20), pixels: {9: "10.#", 10: "10.#"})"#));
    let (player, mut tried) = (Player { size: (1, 1), ..Player::new((9, 10)) }, Vec::new());
    let to = Mover::new(&player).step_watched(&masks, player.at, Heading::E, |it| {
        tried.push((it.purpose, it.overlap, it.allowed))
    });
    use Purpose::*;
    assert_eq!(
        tried,
        [
            (Ahead, 1, false),
            (Aside(-1), 0, true),
            (Opening(-1), 1, false),
            (Aside(1), 0, true),
            (Opening(1), 0, true)
        ]
    );
    assert_eq!(to, Pixel::new(9, 11));
}

#[test]
fn a_mover_that_is_walled_in_walks_out_but_not_back() {
    let scene = parse(r#"(size: (128, 80), tiles: ["", ".###", ".###", ".###"])"#);
    let path = walk(&scene, &Player { slide: Slide::Stop, ..Player::new((40, 40)) }, "50E 50W");
    assert_eq!([path[50], path[100]], [Pixel::new(90, 40), Pixel::new(69, 40)]);
}

#[test]
fn windows_stop_the_mover_and_curtains_do_not() {
    let scene = parse(r#"(size: (96, 16), tiles: [".~.="])"#);
    assert_eq!(walk(&scene, &Player::new((8, 8)), "80E")[80], Pixel::new(42, 8));
}
