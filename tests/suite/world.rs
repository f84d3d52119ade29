//! Routes, blockers, the sky and the weather, against figures worked out by hand.

use rushlight::{
    Engine, Frame, Request, Scene, View,
    color::Color,
    geom::{Pixel, Point, Rect},
    mover::Mover,
    occluders::Masks,
    scene::{Route, Season, Sky},
};

use crate::fixtures::*;

fn light_at(scene: &Scene, tick: u64, pixel: (i32, i32)) -> f32 {
    Engine::default().light_at(scene, tick, pixel).unwrap()[0]
}

#[test]
fn a_route_goes_out_rests_and_comes_back() {
    // 30 px east and 40 south, at a pixel a tick, with rests of 30 ticks.
    let mut route = Route { speed: 60.0, wait: 0.5, ..Route::new([(30.0, 0.0), (30.0, 40.0)]) };
    let places = |route: &Route, ticks: [u64; 7]| {
        ticks
            .map(|tick| route.place(Point::default(), tick).rounded_to(0.001))
            .map(|it| (it.x.round(), it.y.round()))
    };
    let there_and_back =
        [(0.0, 0.0), (30.0, 10.0), (30.0, 40.0), (30.0, 15.0), (10.0, 0.0), (0.0, 0.0), (5.0, 0.0)];
    assert_eq!(places(&route, [0, 40, 99, 125, 160, 199, 205]), there_and_back);
    route.closed = true;
    let round =
        [(0.0, 0.0), (30.0, 10.0), (30.0, 40.0), (15.0, 20.0), (0.0, 0.0), (5.0, 0.0), (5.0, 0.0)];
    assert_eq!(places(&route, [0, 40, 99, 125, 160, 185, 185 + 180 * 1_000_000]), round);
    for still in [Route { speed: 0.0, ..route.clone() }, Route::new([(0.0, 0.0)])] {
        assert_eq!(still.place(Point::default(), u64::MAX), Point::default());
    }
}

#[test]
fn a_light_shines_from_where_its_route_has_taken_it() {
    let scene = parse(
        "(size: (200, 20), lights: [(at: (10, 10), radius: 9, falloff: Flat, route: (points: [(190, 10)]))])",
    );
    assert_eq!(
        [(0, 10), (120, 10), (120, 70)].map(|(tick, x)| light_at(&scene, tick, (x, 10))),
        [1.0, 0.0, 1.0]
    );
}

const GATE: &str = r#"(size: (64, 64), tiles: ["", "", "", "x"], pixels: {24: "24.x"}, lights: [(at: (4, 24), radius: 99, falloff: Flat)],
    blockers: [(at: (24, 16), size: (1, 2), route: (points: [(24, 48)], speed: 60, wait: 9))], player: (at: (8, 12), size: (3, 3), slide: Stop, tolerance: 0))"#;

#[test]
fn a_blocker_takes_whole_tiles_above_every_layer_and_casts_a_shadow() {
    let scene = parse(GATE);
    let solid = |tick| {
        let masks = Masks::at(&scene, tick);
        let pixels = scene
            .bounds()
            .pixels()
            .filter(|&it| masks.blocks_light(it) && masks.blocks_movement(it));
        pixels.map(|it| Rect::spanning(it, it)).fold(
            (0, None),
            |(count, all): (usize, Option<Rect>), it| {
                (count + 1, Some(all.map_or(it, |all| all.union(it))))
            },
        )
    };
    assert_eq!(
        [0, 7, 8, 99].map(solid),
        [0, 0, 16, 32].map(|top| (512, Some(Rect::new(16..32, top..top + 32))))
    );
    assert_eq!([0, 99].map(|tick| light_at(&scene, tick, (50, 10))), [0.0, 1.0]);
}

#[test]
fn the_mover_waits_at_a_gate_until_it_has_moved() {
    let scene = parse(&GATE.replace("speed: 60", "speed: 15"));
    let player = scene.player.as_ref().unwrap();
    let path = Mover::new(player).walk_through(&scene, 0, player.at, &"40E".parse().unwrap());
    // The gate leaves the top row after 8 px, at tick 32.
    assert_eq!([6, 31, 32, 40].map(|step| path[step].x), [14, 14, 15, 23]);
}

#[test]
fn the_sky_follows_its_ramp_through_midnight_and_adds_to_the_ambient() {
    // An hour a second.
    let scene = parse(
        r##"(size: (4, 4), ambient: "#ffffff", sky: (hour: 0, day: 24, ramp: [(6, "#000000"), (12, "#c80000"), (22, "#500000")]))"##,
    );
    let expected = [60, 0, 100, 200, 140, 70].map(|level| 1.0 + Color([level, 0, 0]).linear()[0]);
    assert_eq!(
        [0, 6, 9, 12, 17, 23 + 24].map(|hour| light_at(&scene, 60 * hour, (1, 1))),
        expected
    );
}

#[test]
fn seasons_move_sunrise_and_tint_the_day_and_night_lights_follow() {
    let mut scene =
        parse("(size: (9, 9), lights: [(at: (4, 4), radius: 9, falloff: Flat, night_only: true)])");
    assert_eq!(light_at(&scene, 0, (4, 4)), 1.0);
    for (daylight, sunrise) in [(12.0, 6.0), (8.0, 8.0), (18.0, 3.0)] {
        let mut at = |hour, tint, color| {
            let seasons = vec![Season { daylight, tint, ..Season::default() }];
            scene.sky = Some(Sky { hour, day: 0.0, ramp: vec![(0.0, color)], seasons });
            light_at(&scene, 777, (4, 4))
        };
        let hours = [sunrise - 0.01, sunrise + 0.7, 23.3 - sunrise, 24.01 - sunrise];
        assert_eq!(hours.map(|hour| at(hour, Color::WHITE, Color::BLACK)), [1.0, 0.0, 0.0, 1.0]);
        assert_eq!(at(12.0, Color([128; 3]), Color::WHITE), Color([128; 3]).linear()[0]);
    }
    let year = Sky { day: 1.0, hour: 7.0, seasons: Season::usual(), ..Sky::default() };
    let mornings =
        [0, 1, 2, 3, 4].map(|day| year.at(60 * day)).map(|it| (it.season.unwrap(), it.night));
    assert_eq!(mornings, [(0, 0.0), (1, 0.0), (2, 0.0), (3, 1.0), (0, 0.0)]);
}

#[test]
fn lightning_strikes_only_in_rain_at_its_rate_and_never_twice_in_a_second() {
    let scene =
        parse("(size: (4, 4), sky: (hour: 0, day: 600), weather: (lightning: 12, hours: (18, 6)))");
    let flash = |tick| scene.conditions(tick).flash;
    let strikes: Vec<u64> =
        (1..10 * 36_000).filter(|&tick| flash(tick) > flash(tick - 1)).collect();
    // It rains for 50 minutes of the 100.
    assert!(
        (540..660).contains(&strikes.len()) && strikes.windows(2).all(|it| it[1] - it[0] > 60),
        "{}",
        strikes.len()
    );
    assert!(strikes.iter().all(|&tick| !(9_000..=27_000).contains(&(tick % 36_000))));
    assert!(light_at(&scene, strikes[0], (1, 1)) > light_at(&scene, strikes[0] - 1, (1, 1)) + 0.3);
}

#[test]
fn rain_is_seen_and_falls_but_is_no_part_of_the_lightmap() {
    let dry = parse(r##"(size: (256, 128), ambient: "#808080")"##);
    let frame = |scene: &Scene, tick, view| -> Frame {
        Engine::default().frame(scene, Request::whole(scene).tick(tick).view(view)).unwrap()
    };
    let drops = |rain: f32, tick| {
        let wet = parse(&format!(
            r##"(size: (256, 128), ambient: "#808080", weather: (rain: {rain}, wind: 0))"##
        ));
        assert!(
            frame(&wet, tick, View::Lightmap).pixels()
                == frame(&dry, tick, View::Lightmap).pixels()
        );
        let [wet, dry] = [&wet, &dry].map(|it| frame(it, tick, View::Final));
        wet.region().pixels().filter(|&it| wet.get(it) > dry.get(it)).collect::<Vec<_>>()
    };
    let (now, next) = (drops(1.0, 0), drops(1.0, 1));
    assert!(
        now.len() > 1_000 && drops(0.25, 0).len() < now.len() / 3 && drops(0.0, 0).is_empty(),
        "{}",
        now.len()
    );
    assert!(
        now.iter()
            .filter(|it| it.y < 120)
            .all(|&it| [5, 7].iter().any(|&fall| next.contains(&(it + Pixel::new(0, fall)))))
    );
}

#[test]
fn a_bad_sky_route_or_blocker_is_named() {
    for (fields, message) in [
        ("sky: (hour: 25)", "sky.hour: 25 is outside"),
        (
            r##"sky: (ramp: [(9, "#fff"), (3, "#000")])"##,
            "sky.ramp[1]: is earlier than the one before",
        ),
        ("sky: (ramp: [])", "from 1 to 256 colours"),
        ("sky: (seasons: [(daylight: 24)])", "sky.seasons[0].daylight"),
        ("weather: (lightning: 200)", "weather.lightning"),
        ("blockers: [(at: (1, 1), size: (0, 1))]", "blockers[0].size"),
        ("blockers: [(at: (1, 1), route: (points: []))]", "blockers[0].route.points"),
        (
            "lights: [(at: (1, 1), radius: 5, route: (points: [(2, 2)], speed: NaN))]",
            "lights[0].route.speed",
        ),
        ("player: (at: (1, 1), torch: (radius: 5, route: (points: [(2, 2)])))", "has no route"),
    ] {
        let error = try_parse(&format!("(size: (9, 9),\n{fields})")).unwrap_err().to_string();
        assert!(error.starts_with("test.ron:2:") && error.contains(message), "{error}");
    }
}

#[test]
fn a_player_whom_a_cart_lands_on_walks_out_of_it_but_not_through_a_wall() {
    let scene = parse(
        r#"(size: (160, 48), tiles: ["....##", "....##", "....##"], blockers: [(at: (56, 24))], player: (at: (56, 24)))"#,
    );
    let (player, walk) = (scene.player.as_ref().unwrap(), |moves: &str| moves.parse().unwrap());
    let end = |moves| {
        Mover::new(player).walk_through(&scene, 0, player.at, &walk(moves)).pop().unwrap().x
    };
    assert_eq!([end("99E"), end("40W")], [58, 16]);
}

#[test]
fn a_gate_keeps_its_place_and_size_when_the_scene_or_its_tiles_are_resized() {
    let mut scene = parse(
        "(size: (64, 64), shapes: [(points: [(0, 24), (16, 24)], width: 2)], blockers: [(at: (24, 24))])",
    );
    let before = picture(&scene);
    scene.set_tile_size(4).unwrap();
    scene.resize(64, 70, [0, 1]).unwrap();
    assert_eq!(picture(&scene)[..64], before);
}
