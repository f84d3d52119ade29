//! Wall light against a slow statement of its rule, and against how a wall should look.

use rushlight::{
    LinearFrame, Scene,
    color::Color,
    generate,
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    scene::{Grid, Light, Material, Shape},
};

use crate::fixtures::*;

const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
/// The middle of the scenes that [`walled`] makes.
const MIDDLE: Point = Point::new(128.0, 128.0);

/// The rule for one channel of the light-blocking `pixel`, from the lightmap without wall light.
fn by_the_rule(masks: &Masks, bare: &LinearFrame, depth: i32, pixel: Pixel, channel: usize) -> f64 {
    let light = |at: Pixel| f64::from(bare.get(at).unwrap()[channel]);
    let at_face = |free: Pixel| {
        let is_free = |it: &Pixel| !masks.blocks_light(*it);
        let walls = SIDES.map(Pixel::from).into_iter().filter(|&it| !is_free(&(free + it)));
        let steps = if walls.clone().count() == 3 { 2 } else { 1 };
        let outward = |wall| [free - wall, free - wall - wall].into_iter().take(steps);
        let further = walls.flat_map(|wall| outward(wall).take_while(is_free));
        further.map(light).fold(light(free), f64::max)
    };
    let distance = |to: Pixel| (to.centre() - pixel.centre()).length();
    let around = Rect::spanning(pixel, pixel).grow(depth + 1).pixels();
    let free: Vec<Pixel> = around.filter(|&it| !masks.blocks_light(it)).collect();
    let least = free.iter().map(|&it| distance(it)).fold(f64::INFINITY, f64::min);
    let nearest = free.into_iter().filter(|&it| distance(it) == least);
    let (face, ambient) = (nearest.map(at_face).fold(0.0, f64::max), light(pixel));
    ambient + (face - ambient) * (1.0 - (least - 1.0) / f64::from(depth)).max(0.0).powi(2)
}

#[track_caller]
fn assert_follows_the_rule(scene: &Scene, region: Rect) {
    let mut bare = scene.clone();
    bare.wall_light = 0;
    let (masks, bare, frame) = (Masks::new(scene), lightmap(&bare), lightmap(scene));
    let (depth, mut lit) = (scene.wall_light as i32, 0);
    for pixel in region.pixels() {
        if !masks.blocks_light(pixel) {
            assert_eq!(frame.get(pixel), bare.get(pixel), "{pixel:?} is free");
            continue;
        }
        lit += usize::from(frame.get(pixel) != bare.get(pixel));
        for (channel, actual) in frame.get(pixel).unwrap().into_iter().enumerate() {
            let expected = by_the_rule(&masks, &bare, depth, pixel, channel);
            let error = (f64::from(actual) - expected).abs();
            assert!(error < 1e-5, "{pixel:?} at depth {depth}: {actual} is not {expected}");
        }
    }
    assert!(lit > 20, "only {lit} pixels of wall are lit");
}

#[test]
fn every_pixel_follows_the_rule() {
    for (seed, terrain) in (1..).zip(Terrain::ALL) {
        for (size, depth) in [((150, 90), 1), ((128, 90), 4), ((150, 70), 7), ((70, 70), 20)] {
            let mut scene = terrain.scene(size, seed);
            generate::lights(&mut scene, 8, 70.0, seed);
            (scene.ambient, scene.wall_light) = (Color([20, 24, 40]), depth);
            assert_follows_the_rule(&scene, scene.bounds());
        }
    }
}

#[test]
fn the_deepest_light_follows_the_rule_across_a_wide_view() {
    let mut scene = Scene::new(2200, 160).unwrap();
    let corners = [(1960.0, 20.0), (2140.0, 8.0), (2120.0, 150.0), (1990.0, 140.0)];
    scene.shapes.push(Shape { filled: true, ..Shape::new(corners.map(Point::from)) });
    scene.lights.push(Light::new((1900.0, 5.0), 400.0));
    scene.wall_light = 64;
    assert_follows_the_rule(&scene, Rect::new(2040..2056, 10..90));
}

/// A scene with a wall at each pixel whose centre, relative to [`MIDDLE`], passes `is_wall`.
fn walled(is_wall: impl Fn(Point) -> bool, light: Point, source_radius: f32) -> Scene {
    let mut scene = Scene::new(256, 256).unwrap();
    for pixel in scene.bounds().pixels().filter(|it| is_wall(it.centre() - MIDDLE)) {
        scene.paint(Grid::Pixels, Rect::spanning(pixel, pixel), Some(Material::Wall));
    }
    scene.lights.push(Light { source_radius, ..flat(MIDDLE + light, 999.0) });
    scene
}

/// The pixels within 100 px of [`MIDDLE`], each with its centre relative to that.
fn inner_pixels() -> impl Iterator<Item = (Pixel, Point)> {
    let pixels = Rect::around(MIDDLE, 100.0).pixels().map(|it| (it, it.centre() - MIDDLE));
    pixels.filter(|(_, at)| at.length() < 100.0)
}

/// Asserts that the walls of `scene` that are `wanted` have the light that they would have if the
/// whole floor were lit alike, to within `tolerance`.
#[track_caller]
fn assert_even(scene: &Scene, wanted: impl Fn(Point) -> bool, tolerance: f64, case: &str) {
    let (masks, frame, mut count) = (Masks::new(scene), lightmap(scene), 0);
    for (pixel, _) in inner_pixels().filter(|&(it, at)| masks.blocks_light(it) && wanted(at)) {
        let around = Rect::spanning(pixel, pixel).grow(4).pixels();
        let free = around.filter(|&it| !masks.blocks_light(it));
        let depth = free.map(|it| (it.centre() - pixel.centre()).length()).fold(5.0, f64::min);
        let (expected, actual) = ((1.25 - depth / 4.0).powi(2), f64::from(red(&frame, pixel)));
        assert!((actual - expected).abs() < tolerance, "{case}, {pixel:?}: {actual}, {expected}");
        count += usize::from(expected > 0.0);
    }
    assert!(count > 100, "{case}: only {count} pixels are near a face");
}

#[test]
fn a_slope_at_any_angle_is_lit_evenly_by_grazing_light() {
    for degrees in (0..360).step_by(7).chain([1, 44, 45, 46, 89, 90, 135]) {
        let [along, out] = [0, 90].map(|turn| Point::from_degrees(f64::from(degrees + turn)));
        // The light meets the far end of the face at one degree, or at two.
        for (height, source_radius) in [(4.0, 0.0), (8.0, 2.0)] {
            let light = along * -115.0 + out * height;
            let scene = walled(|at| at.dot(out) < 0.0, light, source_radius);
            let is_shallow = |at: Point| at.dot(out) > -6.0;
            assert_even(&scene, is_shallow, 1e-4, &format!("{degrees}°, {height} px up"));
        }
    }
}

#[test]
fn a_round_room_is_lit_evenly_from_beside_its_wall() {
    for (radius, degrees) in [(30.0, 10.0), (61.3, 135.0), (94.0, 250.0)] {
        let light = Point::from_degrees(degrees) * (radius - 5.0);
        let scene = walled(|at| at.length() > radius, light, 2.0);
        assert_even(&scene, |_| true, 1e-4, &format!("radius {radius}"));
    }
}

#[test]
fn a_round_pillar_is_even_in_front_and_dark_behind() {
    for (radius, degrees) in [(20.0, 0.0), (33.3, 50.0), (60.0, 200.0)] {
        let toward = Point::from_degrees(degrees);
        let scene = walled(|at| at.length() < radius, toward * 120.0, 2.0);
        // How far toward the light the face turns away from it.
        let terminator = radius * radius / 120.0;
        let is_in_front = |at: Point| at.dot(toward) > terminator + 2.0;
        assert_even(&scene, is_in_front, 1e-4, &format!("radius {radius}"));
        // Light passes within two pixels of the face for this much further.
        let (frame, wrap) = (lightmap(&scene), 2.0 * radius.sqrt() + 2.0);
        let mut behind = inner_pixels()
            .filter(|(_, at)| at.length() < radius && at.dot(toward) < terminator - wrap);
        assert_eq!(behind.find(|&(pixel, _)| red(&frame, pixel) > 0.0), None, "radius {radius}");
    }
}

#[test]
fn a_pit_in_a_face_leaves_no_dark_wedge() {
    for out in SIDES.map(|it| Pixel::from(it).corner()) {
        let along = Point::new(out.y, -out.x);
        let is_pit = |at: Point| at.dot(out) > -2.0 && (0.0..1.0).contains(&at.dot(along));
        let scene = walled(|at| at.dot(out) < 0.0 && !is_pit(at), along * 90.0 + out * 9.0, 2.0);
        assert_eq!(red(&lightmap(&scene), (MIDDLE + along * 0.5 - out * 0.5).pixel()), 0.0);
        assert_even(&scene, |_| true, 1e-4, &format!("{out:?}"));
    }
}

#[test]
fn light_goes_half_way_through_a_wall_and_the_middle_pixel_is_lit() {
    let fades = [1.0, 0.5625, 0.25, 0.0625];
    for out in SIDES.map(Pixel::from) {
        for thickness in 1..10usize {
            let depth = |at: Point| -at.dot(out.corner());
            let is_wall = |at| (0.0..thickness as f64).contains(&depth(at));
            let frame = lightmap(&walled(is_wall, out.corner() * 50.0, 2.0));
            for (pixel, at) in inner_pixels().filter(|&(_, at)| depth(at) > 0.0) {
                let lit = &fades[..thickness.div_ceil(2).min(4)];
                let expected = lit.get(depth(at) as usize).copied().unwrap_or(0.0);
                assert_eq!(red(&frame, pixel), expected, "{thickness} px, {out:?}, {pixel:?}");
            }
        }
    }
}

#[test]
fn the_far_face_of_a_thin_wall_is_dark_at_any_angle() {
    for degrees in (0..360).step_by(13).chain([45, 135]) {
        for thickness in [1.5, 2.0, 3.0, 4.5] {
            let out = Point::from_degrees(degrees.into());
            let mut scene = walled(|at| (0.0..thickness).contains(&-at.dot(out)), out * 60.0, 2.0);
            scene.wall_light = 16;
            let (masks, frame) = (Masks::new(&scene), lightmap(&scene));
            for (pixel, _) in inner_pixels().filter(|&(it, _)| masks.blocks_light(it)) {
                let faces = |sign: f64| {
                    SIDES.map(|it| pixel + it.into()).into_iter().any(|it| {
                        !masks.blocks_light(it)
                            && ((it.centre() - MIDDLE).dot(out) + thickness / 2.0) * sign > 0.0
                    })
                };
                if faces(1.0) || faces(-1.0) {
                    let case = format!("{degrees}°, {thickness} px, {pixel:?}");
                    assert_eq!(red(&frame, pixel), f32::from(faces(1.0)), "{case}");
                }
            }
        }
    }
}

#[test]
fn the_shadow_of_a_pillar_climbs_a_wall_at_any_angle() {
    for degrees in (0..360).step_by(25) {
        let [along, out] = [0, 90].map(|turn| Point::from_degrees(f64::from(degrees + turn)));
        let is_wall = |at: Point| at.dot(out) < 0.0 || (at - out * 40.0).length() < 5.0;
        let scene = walled(is_wall, out * 80.0, 0.0);
        // The shadow is 10 px to each side.
        assert_even(&scene, |at| at.dot(out) < 0.0 && at.dot(along).abs() > 14.0, 1e-4, "beside");
        let frame = lightmap(&scene);
        let mut behind =
            inner_pixels().filter(|(_, at)| at.dot(out) < 0.0 && at.dot(along).abs() < 6.0);
        assert_eq!(behind.find(|&(pixel, _)| red(&frame, pixel) > 0.0), None, "{degrees}°");
    }
}
