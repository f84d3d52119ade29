//! The lightmap and the picture against their formulas, worked out here in `f64`.

mod wall_light;

use rushlight::{
    Engine, Frame, LinearFrame, Request, Scene, View,
    color::Color,
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    scene::{Art, Falloff, Light},
    sight,
};

use crate::fixtures::*;

fn decode(byte: u8) -> f64 {
    let value = f64::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) }
}

#[track_caller]
fn assert_near(actual: Option<[f32; 3]>, expected: [f64; 3]) {
    let near = actual.unwrap().iter().zip(expected).all(|(&a, b)| (f64::from(a) - b).abs() < 2e-5);
    assert!(near, "{actual:?} is not {expected:?}");
}

#[test]
fn light_is_ambient_plus_colour_times_intensity_times_falloff() {
    for falloff in Falloff::ALL {
        let mut scene = parse(r##"(size: (90, 70), ambient: "#0a0a14")"##);
        let (at, color) = (Point::new(40.25, 31.0), Color([255, 200, 128]));
        scene.lights.push(Light { falloff, color, intensity: 1.5, ..Light::new(at, 37.5) });
        let frame = lightmap(&scene);
        for pixel in scene.bounds().pixels() {
            let t = (pixel.centre() - at).length() / 37.5;
            let faded = match falloff {
                _ if t >= 1.0 => 0.0,
                Falloff::Smooth => (1.0 - t * t).powi(2),
                Falloff::Linear => 1.0 - t,
                Falloff::Flat => 1.0,
                Falloff::InverseSquare => (1.0 - t.powi(4)).powi(2) / (1.0 + 25.0 * t * t),
            };
            assert_near(
                frame.get(pixel),
                [0, 1, 2].map(|it| decode(scene.ambient.0[it]) + decode(color.0[it]) * 1.5 * faded),
            );
        }
    }
}

#[test]
fn a_pixel_exactly_at_the_radius_is_dark() {
    for radius in 1..60 {
        let frame =
            lightmap(&lit_by(&Scene::new(64, 64).unwrap(), flat((0.5, 0.5), radius as f32)));
        for pixel in Rect::new(0..64, 0..64).pixels() {
            assert_eq!(
                red(&frame, pixel) > 0.0,
                pixel.x.pow(2) + pixel.y.pow(2) < radius * radius,
                "{pixel:?}, {radius}"
            );
        }
    }
}

#[test]
fn a_cone_lights_its_own_directions_and_feathers_inward() {
    let light = |cone| {
        format!(
            "(size: (80, 80), lights: [(at: (40.5, 40.5), radius: 99, falloff: Flat, cone: {cone})])"
        )
    };
    let [hard, soft] = ["(facing: 90, width: 61)", "(facing: 90, width: 61, feather: 20)"]
        .map(|it| lightmap(&parse(&light(it))));
    for pixel in Rect::new(0..80, 0..80).pixels().filter(|&it| it != Pixel::new(40, 40)) {
        let off_axis =
            libm::atan2(f64::from(pixel.x - 40), f64::from(pixel.y - 40)).to_degrees().abs();
        assert_eq!(red(&hard, pixel), f32::from(off_axis < 30.5), "{pixel:?}");
        assert_eq!(
            (red(&soft, pixel) > 0.0, red(&soft, pixel) == 1.0),
            (off_axis < 30.5, off_axis < 10.5),
            "{pixel:?}"
        );
    }
    assert_eq!(red(&hard, (40, 40)), 1.0);
}

#[test]
fn the_blends_follow_their_definitions() {
    let scene = |blend| {
        parse(&format!(
            r##"(size: (8, 8), blend: {blend}, lights: [
                (at: (4, 4), radius: 99, falloff: Flat, intensity: 0.5),
                (at: (4, 4), radius: 99, falloff: Flat, intensity: 0.75, color: "#f00"),
            ])"##
        ))
    };
    assert_near(lightmap(&scene("Add")).get((1, 1)), [1.25, 0.5, 0.5]);
    assert_near(lightmap(&scene("Max")).get((1, 1)), [0.75, 0.5, 0.5]);
    // White halves the darkness. Red then draws the film 3/4 of the way to (0.2, 0, 0, 0.2).
    let (glow, alpha) = (0.75 * 0.2, 0.5 * 0.25 + 0.75 * 0.2);
    assert_near(
        lightmap(&scene("Premultiplied")).get((1, 1)),
        [glow + 1.0 - alpha, 1.0 - alpha, 1.0 - alpha],
    );
}

#[test]
fn light_enters_only_the_faces_that_it_reaches_and_only_so_deep() {
    let text = r#"(size: (80, 80), tiles: ["", "", "..#"], lights: [(at: (8, 8), radius: 200, falloff: Flat)])"#;
    // Diffusion carries light round to the back faces.
    for setup in SETUPS.into_iter().filter(|setup| setup.0 != "diffusion") {
        let mut scene = under(&parse(text), setup);
        let (masks, with) = (Masks::new(&scene), lightmap(&scene));
        scene.wall_light = 0;
        let without = lightmap(&scene);
        assert!(
            scene
                .bounds()
                .pixels()
                .all(|it| masks.blocks_light(it) || with.get(it) == without.get(it))
        );
        let expected: Vec<f32> = [1.0, 0.5625, 0.25, 0.0625].into_iter().chain([0.0; 12]).collect();
        assert_eq!(
            (32..48).map(|x| red(&with, (x, 39))).collect::<Vec<_>>(),
            expected,
            "{setup:?}"
        );
        assert_eq!(
            (32..48).map(|y| red(&with, (39, y))).collect::<Vec<_>>(),
            expected,
            "{setup:?}"
        );
    }
}

#[test]
fn wall_light_rounds_the_corners_of_a_room_and_crosses_no_gap() {
    let scene = parse(
        r####"(size: (48, 48), tiles: ["###", "#.#", "###"], pixels: {24: "33.x"},
               lights: [(at: (24, 24), radius: 200, falloff: Flat)])"####,
    );
    let frame = lightmap(&scene);
    for (pixel, squared) in [((15, 15), 2.0), ((14, 14), 8.0), ((12, 15), 17.0)] {
        assert_near(frame.get(pixel), [(1.25 - f64::sqrt(squared) / 4.0).powi(2); 3]);
    }
    assert_eq!(red(&frame, (11, 15)), 0.0);
    assert_eq!([32, 33].map(|x| red(&frame, (x, 24))), [1.0, 0.0]);
}

#[test]
fn walls_near_the_player_glow_without_any_light() {
    let frame =
        lightmap(&parse(r#"(size: (64, 16), tiles: [".##"], player: (at: (8, 8), reveal: 24))"#));
    assert_near(frame.get((20, 8)), [0.6 * 0.75 * 0.75; 3]);
    assert_eq!([12, 32, 50].map(|x| red(&frame, (x, 8))), [0.0; 3]);
}

#[test]
fn the_torch_shines_from_the_middle_of_the_players_pixel() {
    let carried = parse("(size: (64, 64), player: (at: (20, 30), torch: (radius: 25)))");
    let fixed = parse("(size: (64, 64), lights: [(at: (20.5, 30.5), radius: 25)])");
    assert!(lightmap(&carried).pixels() == lightmap(&fixed).pixels());
}

#[test]
fn flicker_keeps_within_its_share_and_moves_smoothly() {
    let light = Light { flicker: 0.1, ..Light::new((5.0, 5.0), 100.0) };
    let radii: Vec<f32> = (0..600).map(|tick| light.radius_at(tick)).collect();
    assert!(radii.iter().all(|radius| (90.0..=110.0).contains(radius)));
    assert!(radii.iter().any(|&it| it < 96.0) && radii.iter().any(|&it| it > 104.0));
    assert!(radii.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 3.5));
}

#[test]
fn lights_on_solids_settle_in_reading_order_and_discs_shrink_to_fit() {
    let masks = Masks::new(&parse(r#"(size: (48, 48), tiles: ["", ".#"])"#));
    let settled = |x, y| sight::settle(&masks, Point::new(x, y)).map(|it| (it.x, it.y));
    assert_eq!(settled(16.0, 16.0), Some((16 * 256 - 1, 16 * 256 - 1)));
    assert_eq!(settled(32.0, 20.0), Some((32 * 256 + 1, 20 * 256 - 1)));
    assert_eq!(settled(0.0, 3.5), Some((1, 896)));
    assert_eq!([settled(20.0, 20.0), settled(-1.0, 3.0)], [None, None]);
    let disc = |x, y| {
        sight::Source {
            centre: Point::new(x, y).snap(),
            reach: 9.0,
            source_radius: 6.0,
            clip: masks.bounds(),
        }
        .disc(&masks)
    };
    assert_eq!(
        [disc(8.0, 8.0), disc(13.0, 12.0), disc(2.0, 8.0)],
        [6.0, 5.0 - 1.0 / 256.0, 2.0 - 1.0 / 256.0]
    );
}

#[test]
fn encoded_pixels_are_within_rounding_of_the_srgb_curve() {
    let scene = parse("(size: (2000, 1), lights: [(at: (0, 0.5), radius: 1990, intensity: 1.1)])");
    let encoded: Frame =
        Engine::default().frame(&scene, Request::whole(&scene).view(View::Lightmap)).unwrap();
    for (linear, encoded) in lightmap(&scene).pixels().iter().zip(encoded.pixels()) {
        let light = f64::from(linear[0].min(1.0));
        let exact = if light < 0.0031308 {
            12.92 * light
        } else {
            1.055 * libm::pow(light, 1.0 / 2.4) - 0.055
        };
        assert!(
            (255.0 * exact - f64::from(encoded[0])).abs() < 0.7 && encoded[3] == 255,
            "{light}"
        );
    }
}

#[test]
fn art_is_multiplied_by_the_light_and_is_unchanged_under_white() {
    let folder = tempfile::tempdir().unwrap();
    let art = image::RgbaImage::from_fn(256, 2, |x, y| {
        [x as u8, 255 - x as u8, 77, [255, 0][y as usize]].into()
    });
    art.save(folder.path().join("art.png")).unwrap();
    let mut scene = parse(r##"(size: (300, 4), ambient: "#fff")"##);
    let render =
        |scene: &Scene| -> Frame { Engine::default().frame(scene, Request::whole(scene)).unwrap() };
    let bare = render(&scene);
    scene.art = Some(Art::load("art.png", &folder.path().join("scene.ron")).unwrap());
    let frame = render(&scene);
    for pixel in scene.bounds().pixels() {
        let painted = art.get_pixel_checked(pixel.x as u32, pixel.y as u32).filter(|it| it[3] > 0);
        let expected = painted.map_or(bare.get(pixel).unwrap(), |it| it.0);
        assert_eq!(frame.get(pixel), Some(expected), "{pixel:?}");
    }
    scene.ambient = Color([128, 64, 0]);
    let dim: LinearFrame = Engine::default().frame(&scene, Request::whole(&scene)).unwrap();
    assert_near(dim.get((200, 0)), [decode(200) * decode(128), decode(55) * decode(64), 0.0]);
}

#[test]
fn the_grade_follows_its_formulas_and_leaves_the_lightmap_alone() {
    let scene = |grade| {
        parse(&format!(
            "(size: (256, 8), grade: ({grade}), lights: [(at: (0, 4), radius: 250, intensity: 9)])"
        ))
    };
    let render = |grade| -> LinearFrame {
        Engine::default().frame(&scene(grade), Request::whole(&scene(""))).unwrap()
    };
    let [plain, exposed, reinhard, stepped, dithered] =
        ["", "exposure: -1", "tone: Reinhard", "steps: 2", "dither: true"].map(render);
    let light = lightmap(&scene(""));
    assert!(light.pixels() == lightmap(&scene("exposure: 3, steps: 2, dither: true")).pixels());
    let mut drift = 0.0;
    for pixel in Rect::new(0..248, 0..8).pixels() {
        let (color, light) =
            (plain.get(pixel).unwrap().map(f64::from), f64::from(red(&light, pixel)));
        assert_near(exposed.get(pixel), color.map(|it| it / 2.0));
        assert_near(reinhard.get(pixel), color.map(|it| it / (1.0 + it)));
        assert_near(
            stepped.get(pixel),
            color.map(|it| it / light * ((2.0 * light.sqrt()).round() / 2.0).powi(2)),
        );
        let levels = (f64::from(red(&dithered, pixel)) - color[0]) * 128.0 / color[0].sqrt();
        assert!((0.005..0.5).contains(&levels.abs()), "{levels}");
        drift += levels;
    }
    assert!(drift.abs() < 0.5, "dither adds no light on the whole: {drift}");
}

#[test]
fn art_lies_at_its_corner_at_any_stride() {
    let path = in_project("tests/data/scene.ron");
    let mut scene = parse(r##"(size: (80, 8), ambient: "#fff", art_at: (63, -1))"##);
    scene.art = Some(Art::load("art.png", &path).unwrap());
    for stride in [1, 2] {
        let frame: Frame =
            Engine::default().frame(&scene, Request { stride, ..Request::whole(&scene) }).unwrap();
        assert_eq!(frame.get((64, 0)), Some([128, 128, 128, 255]));
        assert_eq!(frame.get((63, 0)) == Some([40, 40, 200, 255]), stride == 1);
    }
}
