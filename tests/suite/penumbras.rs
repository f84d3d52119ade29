//! Soft shadows: the reference against closed forms, and `corner-wedges` against the reference.

use std::f64::consts::PI;

use fastrand::Rng;
use rushlight::{
    Scene, generate,
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    scene::{Grid, Light, Material},
    sight::{self, Source},
};

use crate::fixtures::*;

const WEDGES: Setup = ("corner-wedges", &[]);
const TRUTH: Setup = ("reference", &[("samples", "4096")]);
const LIGHT: Point = Point::new(20.5, 50.0);
const DISC: f64 = 8.0;

fn disc_light(at: Point, radius: f32, disc: f64) -> Light {
    Light { source_radius: disc as f32, ..flat(at, radius) }
}

/// The share of the disc that lies north of the line from `pixel` through `corner`: the area of a
/// circular segment.
fn north_of(pixel: Pixel, corner: (f64, f64)) -> f64 {
    let ray = pixel.centre() - corner.into();
    let u = (ray.cross(Point::from(corner) - LIGHT) / ray.length() / DISC).clamp(-1.0, 1.0);
    0.5 + (u * (1.0 - u * u).sqrt() + libm::asin(u)) / PI
}

/// The shares north of a wall in column 64 that starts at row `y`, and of one that ends there.
fn north_of_wall(pixel: Pixel, y: f64) -> (f64, f64) {
    let [a, b] = [64.0, 65.0].map(|x| north_of(pixel, (x, y)));
    (a.min(b), a.max(b))
}

/// Checks column 150 behind `walls`, rows of column 64, and gives the shares on the axis.
fn check_closed_form(walls: &[(i32, i32)], expected: impl Fn(Pixel) -> f64) -> f64 {
    let mut scene = Scene::new(160, 100).unwrap();
    for &(top, bottom) in walls {
        scene.paint(Grid::Pixels, Rect::new(64..65, top..bottom), Some(Material::Wall));
    }
    let scene = lit_by(&scene, disc_light(LIGHT, 200.0, DISC));
    for (setup, tolerance) in [(TRUTH, 0.003), (WEDGES, 3e-5)] {
        let frame = lightmap(&under(&scene, setup));
        for pixel in Rect::new(150..151, 0..100).pixels() {
            let error = f64::from(red(&frame, pixel)) - expected(pixel);
            assert!(error.abs() < tolerance, "{setup:?} is off by {error} at {pixel:?}");
        }
    }
    expected(Pixel::new(150, 50))
}

#[test]
fn a_half_plane_leaves_a_circular_segment() {
    let on_axis = check_closed_form(&[(50, 100)], |pixel| north_of_wall(pixel, 50.0).0);
    assert!((0.47..0.5).contains(&on_axis));
}

#[test]
fn a_slit_leaves_a_strip_of_the_disc() {
    let strip = |pixel| north_of_wall(pixel, 52.0).0 - north_of_wall(pixel, 48.0).1;
    // From the pixel, the slit's 4 px cover 6 of the disc's 16.
    let on_axis = check_closed_form(&[(0, 48), (52, 100)], strip);
    assert!((0.45..0.48).contains(&on_axis));
}

#[test]
fn a_thin_pillar_leaves_light_on_both_sides_in_its_antumbra() {
    let sides = |pixel| north_of_wall(pixel, 49.0).0 + 1.0 - north_of_wall(pixel, 51.0).1;
    assert!((0.75..0.77).contains(&check_closed_form(&[(49, 51)], sides)));
}

/// Walls by name: every terrain, bumpy blobs, and a lattice on which corners are collinear with
/// one another and with pixel centres in many directions.
fn walls(seed: u64) -> impl Iterator<Item = (String, Scene)> {
    let size = (120, 104);
    let mut others = [0; 2].map(|_| Scene::new(size.0, size.1).unwrap());
    generate::blobs(&mut others[0], 6, seed);
    for Pixel { x, y } in Rect::new(0..15, 0..13).pixels().filter(|it| (it.x * 2 + it.y) % 3 > 0) {
        let (x, y, side) = (8 * x, 8 * y, 1 + seed as i32 % 3 * 2);
        others[1].paint(Grid::Pixels, Rect::new(x..x + side, y..y + side), Some(Material::Wall));
    }
    let terrains = Terrain::ALL.map(|it| (format!("{it:?}"), it.scene(size, seed)));
    terrains.into_iter().chain(["Bitmap", "Lattice"].map(String::from).into_iter().zip(others))
}

/// Lights on and beside solids, and others a few pixels clear of them.
fn places(masks: &Masks, random: &mut Rng) -> Vec<Point> {
    let mut places = awkward_places(masks, random);
    for offset in [(0.0, 0.0), (0.5, 0.5), (0.3, 0.9)] {
        let tries = std::iter::repeat_with(|| random_pixel(masks.bounds(), random));
        let clear = tries.take(1000).find(|&at| masks.is_clear(Rect::spanning(at, at).grow(2)));
        places.extend(clear.map(|at| at.corner() + offset.into()));
    }
    places
}

#[test]
fn corner_wedges_match_the_reference_and_never_leak() {
    let (mut soft, mut shrunk) = (0, 0);
    for (seed, (name, walls)) in (0..2).flat_map(|seed| walls(seed).map(move |it| (seed, it))) {
        let (masks, mut random) = (Masks::new(&walls), Rng::with_seed(seed));
        let (mut most_rmse, mut most_worst) = (0.0f64, 0.0f64);
        for at in places(&masks, &mut random) {
            let Some(centre) = sight::settle(&masks, at) else { continue };
            let scene = lit_by(&walls, disc_light(at, 70.0, [6.0, 40.0, 1.5][random.usize(..3)]));
            let [truth, wedges] = [TRUTH, WEDGES].map(|it| lightmap(&under(&scene, it)));
            let (own_room, mut errors) = (room(&masks, centre.pixel()), Vec::new());
            for (pixel, own_room) in walls.bounds().pixels().zip(own_room) {
                let [truth, found] = [&truth, &wedges].map(|it| f64::from(red(it, pixel)));
                assert!(own_room || found == 0.0, "{name} {seed}, {at:?}: a leak at {pixel:?}");
                soft += usize::from(0.0 < truth && truth < 1.0);
                // Pixels that both leave dark would only flatter the mean.
                errors.extend((truth + found > 0.0).then_some(found - truth));
            }
            let rmse = (errors.iter().map(|it| it * it).sum::<f64>() / errors.len() as f64).sqrt();
            let worst = errors.iter().fold(0.0, |worst, it| it.abs().max(worst));
            assert!(rmse <= 0.001 && worst <= 0.01, "{name} {seed}, {at:?}: {rmse}, {worst}");
            (most_rmse, most_worst) = (most_rmse.max(rmse), most_worst.max(worst));
            let source = Source { centre, source_radius: 1.0, ..Source::default() };
            shrunk += usize::from(source.disc(&masks) < 1.0);
        }
        println!("corner-wedges on {name} {seed}: RMSE {most_rmse:.5}, worst {most_worst:.4}");
    }
    assert!(soft > 50_000 && shrunk > 20, "{soft} soft pixels, {shrunk} lights near walls");
}

#[test]
fn with_a_point_source_corner_wedges_are_the_point_reference_and_the_row_sweep() {
    for (name, walls) in walls(2) {
        for at in places(&Masks::new(&walls), &mut Rng::with_seed(2)) {
            let scene = lit_by(&walls, Light { source_radius: 0.0, ..Light::new(at, 90.0) });
            let [wedges, truth, sweep] = [WEDGES, POINT_REFERENCE, ("row-sweep", &[])]
                .map(|it| lightmap(&under(&scene, it)));
            assert!(wedges.pixels() == truth.pixels(), "{name}, {at:?}");
            assert!(sweep.pixels() == truth.pixels(), "{name}, {at:?}");
        }
    }
}

#[test]
fn corner_wedges_stay_exact_at_the_limits_of_size_and_radius() {
    let mut scene = parse("(size: (16384, 16384), wall_light: 0)");
    for at in [11_000, 13_000, 16_000] {
        scene.paint(Grid::Pixels, Rect::new(at..at + 1, at - 1..at), Some(Material::Wall));
    }
    let region = Rect::new(16_360..16_384, 16_360..16_384);
    for disc in [0.01, 2.0, 300.0] {
        let scene = lit_by(&scene, disc_light(Point::new(10_600.5, 10_600.5), 8192.0, disc));
        let [truth, wedges] = [TRUTH, WEDGES].map(|it| lightmap_of(&under(&scene, it), region));
        let errors = region.pixels().map(|it| (red(&truth, it) - red(&wedges, it)).abs());
        assert!(errors.fold(0.0, f32::max) < 0.01, "a disc of {disc}");
        assert!(region.pixels().any(|it| (0.1..0.999).contains(&red(&truth, it))));
    }
}

#[test]
fn diffusion_is_the_automaton_worked_pixel_by_pixel() {
    let walls = Terrain::SmallTiles.scene((70, 230), 1);
    let (masks, bounds) = (Masks::new(&walls), walls.bounds());
    let at = places(&masks, &mut Rng::with_seed(1)).pop().unwrap();
    let scene = lit_by(&walls, flat(at, 300.0));
    let hard = lightmap(&under(&scene, ("row-sweep", &[])));
    let mut light: Vec<f32> = hard.pixels().iter().map(|it| it[0]).collect();
    for _ in 0..10 {
        let read =
            |at: Pixel| (!masks.blocks_light(at)).then(|| light[(at.y * 70 + at.x) as usize]);
        let mean = |at: Pixel| {
            let (own, around) = (read(at)?, [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]);
            Some(around.map(|it| read(at + it.into()).unwrap_or(own)).iter().sum::<f32>() / 5.0)
        };
        light = bounds.pixels().map(|at| mean(at).unwrap_or(0.0)).collect();
    }
    let frame = lightmap(&under(&scene, ("diffusion", &[])));
    assert!(frame.pixels() != hard.pixels());
    for (pixel, expected) in bounds.pixels().zip(light) {
        assert!((red(&frame, pixel) - expected).abs() < 2e-5, "{pixel:?}");
    }
}
