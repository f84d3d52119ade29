//! Mangled files and extreme scenes. Each test runs a few fixed seeds, or with `FUZZ_SECONDS` set,
//! fresh ones for that long. `FUZZ_SEED` repeats one.

use std::{
    env, fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    time::Instant,
};

use fastrand::Rng;
use rushlight::{
    Engine, LinearFrame, Request, Scene, convert, format,
    geom::{Point, Rect},
    scene::{Blend, Cone, Falloff, Light, Material, Shape},
    strategy::Strategies,
};

use crate::fixtures::*;

const SCENES: [&str; 2] =
    [include_str!("../data/every-field-v1.ron"), include_str!("../data/every-field-v2.ron")];
const NUMBERS: &str = "0 -1 1 2 7 0.5 -0.0 1e-30 1e30 255 65535 65536 -32768 \
    2147483647 -2147483648 4294967295 4294967296 99999999999999999999 NaN inf";
const TOKENS: [&str; 18] = [
    "\"", "//", "/*", "*/", "\n", ",", "(", ")", "[", "{", "#", "r#\"", "\\", "é", "<", "&",
    "Some(", "'",
];

/// Runs `round`, which says whether its input was accepted, and gives the share that was.
fn fuzz(rounds: u64, round: impl Fn(&mut Rng) -> bool) -> f64 {
    let number = |name| env::var(name).ok().map(|it| it.parse::<u64>().expect("a whole number"));
    let (started, seconds) = (Instant::now(), number("FUZZ_SECONDS"));
    let seeds = match (number("FUZZ_SEED"), seconds) {
        (Some(seed), _) => seed..seed + 1,
        (_, Some(_)) => fastrand::u64(..1 << 40)..u64::MAX,
        _ => 0..rounds,
    };
    let (mut accepted, mut count, mut failed) = (0u32, 0u32, Vec::new());
    for seed in seeds.take_while(|_| seconds.is_none_or(|it| started.elapsed().as_secs() < it)) {
        match catch_unwind(AssertUnwindSafe(|| round(&mut Rng::with_seed(seed)))) {
            Ok(was_accepted) => accepted += u32::from(was_accepted),
            Err(_) => failed.push(seed),
        }
        count += 1;
    }
    println!("{count} rounds, of which {accepted} were accepted");
    assert!(failed.is_empty(), "FUZZ_SEED is one of {failed:?}");
    f64::from(accepted) / f64::from(count)
}

fn mangled(text: &str, random: &mut Rng) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..random.u8(1..4) {
        let at = random.usize(..text.len());
        let piece = at..text.len().min(at + random.usize(1..12));
        let (gone, new): (_, Vec<char>) = match random.u8(..8) {
            0 => (piece, Vec::new()),
            1 => (at..at, random.choice(TOKENS).unwrap().chars().collect()),
            2 => (at..at + 1, vec![text[random.usize(..text.len())]]),
            3 => (at..at, text[piece].to_vec()),
            _ => {
                let start = (at..text.len()).find(|&it| text[it].is_ascii_digit()).unwrap_or(at);
                let length = text[start..].iter().take_while(|it| it.is_ascii_digit()).count();
                (
                    start..start + length,
                    random
                        .choice(NUMBERS.split(' ').collect::<Vec<_>>())
                        .unwrap()
                        .chars()
                        .collect(),
                )
            }
        };
        text.splice(gone, new);
    }
    text.into_iter().collect()
}

/// The file holds runs, moves, colours and comments.
#[test]
fn a_mangled_scene_is_refused_or_survives_saving() {
    let originals = SCENES.map(|it| it.replacen("art:", "// art:", 1));
    let saved = |scene: &Scene| format::to_text(scene, Path::new("test.ron"));
    let accepted = fuzz(3000, |random| {
        let original = random.choice(&originals).unwrap();
        let Ok(scene) = try_parse(&mangled(original, random)) else { return false };
        let again = parse(&saved(&scene));
        assert!(again == scene);
        assert_eq!(saved(&again), saved(&scene));
        true
    });
    assert!(accepted > 0.03);
}

#[test]
fn a_mangled_level_is_refused_or_makes_a_valid_scene() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::from_pixel(8, 4, [9; 4].into())
        .save(folder.path().join("tiles.png"))
        .unwrap();
    let mut files: Vec<_> = fs::read_dir(in_project("tests/data/levels"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    files.sort();
    let levels: Vec<_> = files
        .iter()
        .map(|it| (folder.path().join(it.file_name().unwrap()), fs::read_to_string(it).unwrap()))
        .collect();
    let import = |path: &Path, text: &str| {
        fs::write(path, text).unwrap();
        convert::open(path, &Default::default(), &Strategies::default())
    };
    levels.iter().for_each(|(path, text)| drop(import(path, text).unwrap()));
    let accepted = fuzz(1500, |random| {
        let (path, text) = random.choice(&levels).unwrap();
        import(path, &mangled(text, random)).map(|it| it.scene.validate().unwrap()).is_ok()
    });
    assert!(accepted > 0.03);
}

#[test]
fn an_extreme_scene_renders_finite_light_that_no_view_changes() {
    fuzz(150, |random| {
        let size = (random.u32(1..140), random.u32(1..140));
        let mut scene = random.choice(Terrain::ALL).unwrap().scene(size, random.u64(..));
        let place = |random: &mut Rng| {
            let mut along = |side: u32| {
                let inside = f64::from(side) * random.f64();
                random
                    .choice([
                        inside,
                        inside,
                        inside.floor(),
                        inside.floor() + 0.5,
                        0.0,
                        side.into(),
                        -65_536.0,
                        65_536.0,
                    ])
                    .unwrap()
            };
            Point::new(along(size.0), along(size.1))
        };
        for _ in 0..random.u8(..3) {
            let (points, width) =
                ([0; 3].map(|_| place(random)), random.choice([0.0, 0.01, 1.0, 9.0]).unwrap());
            scene.shapes.push(Shape {
                width,
                filled: random.u8(..4) == 0,
                material: random.choice(Material::ALL).unwrap(),
                ..Shape::new(points)
            });
        }
        for _ in 0..random.u8(1..4) {
            let (at, has_cone, falloff) =
                (place(random), random.bool(), random.choice(Falloff::ALL).unwrap());
            let mut pick = |values: &[f32]| *random.choice(values).unwrap();
            scene.lights.push(Light {
                source_radius: pick(&[0.0, 1e-6, 0.5, 6.0, 8192.0]),
                intensity: pick(&[0.0, 1.0, 1.0, 1e6]),
                flicker: pick(&[0.0, 0.0, 1.0]),
                cone: has_cone.then(|| Cone {
                    facing: pick(&[0.0, 45.0, -3600.0]),
                    width: pick(&[0.0, 90.0, 360.0]),
                    feather: pick(&[0.0, 360.0]),
                }),
                falloff,
                ..Light::new(at, pick(&[0.0, 1e-20, 0.4, 17.0, 60.0, 60.0, 300.0, 8192.0]))
            });
        }
        (scene.blend, scene.wall_light) =
            (random.choice(Blend::ALL).unwrap(), random.choice([0, 1, 4, 64]).unwrap());
        let scene = under(&scene, random.choice([&SETUPS[..], &BASELINES].concat()).unwrap());
        let whole = Request::whole(&scene).tick(random.choice([0, 77, u64::MAX]).unwrap());
        let region = Rect::spanning(
            random_pixel(scene.bounds(), random),
            random_pixel(scene.bounds(), random),
        );
        let [all, part] = [whole, Request { region, ..whole }]
            .map(|it| -> LinearFrame { Engine::default().frame(&scene, it).unwrap() });
        assert!(all.pixels().as_flattened().iter().all(|it| it.is_finite() && *it >= 0.0));
        assert!(all.crop(region).pixels() == part.pixels(), "{}", scene.strategy);
        true
    });
}
