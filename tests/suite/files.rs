//! Scene files: what is written comes back, and what is wrong is pointed at.

use std::{fs, path::Path};

use rushlight::{
    Scene, examples, format, generate,
    geom::Rect,
    scene::{Grid, Material},
    strategy::Strategies,
};

use crate::fixtures::*;

fn load(path: impl AsRef<Path>) -> Scene {
    format::load(path, &Strategies::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn text_of(scene: &Scene) -> String {
    format::to_text(scene, Path::new("test.ron"))
}

/// The text of a file that uses every field of a version and comments in every place, and the
/// text that it is saved as.
fn every_field(version: u32) -> [String; 2] {
    let path = in_project(&format!("tests/data/every-field-v{version}.ron"));
    [fs::read_to_string(&path).unwrap().replace('\r', ""), format::to_text(&load(&path), &path)]
}

#[test]
fn a_file_that_uses_every_field_is_saved_byte_for_byte() {
    let [text, saved] = every_field(2);
    assert_eq!(saved, text);
}

#[test]
fn a_file_of_version_1_loses_only_its_packed_line() {
    let [text, saved] = every_field(1);
    let text = text.replace("    as_imported: \"eJwDAAAAAAE=\",\n", "");
    assert_eq!(saved, text.replace("version: 1", "version: 2"));
}

#[test]
fn every_example_is_its_file_in_saved_form_and_has_no_buried_light() {
    for example in &examples::EXAMPLES {
        let (scene, path) = (example.scene(), in_project("scenes").join(example.file));
        assert!(
            scene == load(&path)
                && format::to_text(&scene, &path) == fs::read_to_string(&path).unwrap(),
            "{}",
            example.name
        );
        let [lights, buried] =
            ["lights", "buried lights"].map(|it| lightmap(&scene).profile.counts.get(it));
        assert!(lights >= 4 && buried == 0, "{}", example.name);
    }
}

#[test]
fn an_example_takes_its_art_along_but_overwrites_nothing() {
    let (folder, scene) = (tempfile::tempdir().unwrap(), examples::EXAMPLES[2].scene());
    format::save(&scene, folder.path().join("mine.ron")).unwrap();
    assert!(load(folder.path().join("mine.ron")) == scene);
    fs::write(folder.path().join("other.art.png"), "someone else's").unwrap();
    format::save(&scene, folder.path().join("other.ron")).unwrap();
    assert!(load(folder.path().join("other.ron")) == scene);
    assert_eq!(fs::read(folder.path().join("other.art.png")).unwrap(), b"someone else's");
}

#[test]
fn defaults_are_left_out() {
    let expected = "#![enable(implicit_some)]\nScene(\n    version: 2,\n    size: (3, 4),\n    \
        strategy: \"corner-wedges\",\n)\n";
    assert_eq!(
        text_of(&parse("(size: (3, 4), wall_light: 4, tiles: [\".\"], lights: [])")),
        expected
    );
}

#[test]
fn random_scenes_come_back_equal() {
    let mut random = fastrand::Rng::with_seed(1);
    for (seed, terrain) in (0..20).zip(Terrain::ALL.into_iter().cycle()) {
        let mut scene = terrain.scene((random.u32(1..300), random.u32(1..200)), seed);
        generate::lights(&mut scene, 20, 100.0 * random.f32(), seed);
        scene.note = (0..30)
            .map(|_| {
                random
                    .choice([
                        '"', '\\', '\n', '\r', '\0', '\'', '/', '*', 'é', '光', '\u{200b}', 'a',
                    ])
                    .unwrap()
            })
            .collect();
        for grid in [Grid::Tiles, Grid::Pixels].into_iter().cycle().take(20) {
            let [a, b] = [0; 2].map(|_| random_pixel(scene.cells(grid).grow(3), &mut random));
            scene.paint(
                grid,
                Rect::spanning(a, b),
                random.choice(Material::ALL).filter(|_| random.bool()),
            );
        }
        assert!(parse(&text_of(&scene)) == scene, "{terrain:?} {seed}");
    }
}

#[test]
fn comments_stay_with_their_items_through_edits() {
    let mut scene = parse(
        "(size: (9, 9), lights: [\n// goes\n(at: (1, 1), radius: 5),\n(\n  at: (2, 2), // stays\n  \
         radius: 6,\n), /* beside */\n],\n\
         note: \"not // a comment\", pixels: {3: \"#\", // row\n})",
    );
    let ids: Vec<_> = scene.lights.entries().map(|(id, _)| id).collect();
    scene.lights.remove(ids[0]);
    scene.lights.get_mut(ids[1]).unwrap().radius = 7.0;
    scene.paint(Grid::Pixels, scene.bounds(), None);
    let text = text_of(&scene);
    assert!(
        text.contains("        // stays\n        (at: (2, 2), radius: 7), /* beside */\n"),
        "{text}"
    );
    assert!(
        text.contains("3: \"\", // row\n")
            && !text.contains("goes")
            && text.matches("a comment").count() == 1,
        "{text}"
    );
}

#[test]
fn no_comment_is_lost_wherever_it_is_typed() {
    let bare = text_of(&parse(
        r##"(size: (40, 40), settings: {"trapezoid": {"length": 2}}, tiles: ["#"], pixels: {1: "#"},
        lights: [(at: (9, 9), radius: 5, cone: (facing: 1, width: 2))],
        player: (at: (20, 20)), checks: [Golden()])"##,
    ));
    for (at, symbol) in bare.char_indices().filter(|(_, it)| " \n,:()[]{}".contains(*it)) {
        for comment in ["/* a /* b */ \" */", "// c \"\n"] {
            let typed = format!("{}{comment}{symbol}{comment}{}", &bare[..at], &bare[at + 1..]);
            let saved = text_of(&parse(&typed));
            assert_eq!(saved.matches(comment.trim()).count(), 2, "{typed}\nwas saved as\n{saved}");
            assert!(parse(&saved) == parse(&bare), "{saved}");
        }
    }
}

#[test]
fn files_as_people_save_them_read_alike() {
    let (folder, clean) = (
        tempfile::tempdir().unwrap(),
        "Scene(\n    size: (8, 8),\n    ambient: \"#aabbcc\",\n    \
         strategy: \"trapezoid\",\n    note: \"a\nb\",\n)\n",
    );
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let retyped = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace("    ", "\t"),
        clean.replace("Scene", ""),
        clean.replace("aabbcc", "ABC"),
        clean.replace("trap", "TRAP"),
    ];
    for bytes in retyped.map(String::into_bytes).into_iter().chain([utf16]) {
        fs::write(folder.path().join("a.ron"), &bytes).unwrap();
        assert!(
            load(folder.path().join("a.ron")) == parse(clean),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases = [
        ("sise: 1", 1, "sise"),
        ("size: (1, 1)", 1, "size"),
        ("version: 3, sky: Blue", 10, "needs a newer Rushlight"),
        ("wall_light: 65", 13, "wall_light: 65 is outside the limits of 0 to 64"),
        ("tile_size: 0", 12, "tile_size: 0"),
        ("ambient: \"red\"", 10, "not a colour"),
        ("note: \u{201c}hi\u{201d}", 6, "curly quote"),
        ("wall_light:\u{a0}2", 12, "no-break space"),
        ("wall_light: 2.0", 14, "a whole number"),
        ("blend: \"Add\"", 7, "without quotes"),
        ("player: (at: (1, 1), torch: (at: (1, 1), radius: 1))", 34, "has no position"),
        ("strategy: \"rays\"", 11, "choose from ray-polygon"),
        ("settings: {\"trapezoid\": {\"rays\": 1}}", 34, "it has far_vertex, length"),
        ("settings: {\"ray-polygon\": {\"rays\": 1.5}}", 36, "a whole number from 0 to 65536"),
        ("settings: {\"trapezoid\": {}, \"trapezoid\": {}}", 42, "given twice"),
        ("tiles: [\"..\", \".?\"]", 15, "'?', character 2"),
        ("tiles: [\"...#\"]", 9, "outside the scene of 3x3 tiles"),
        ("pixels: {1: \"#\", 1: \".#\"}", 21, "row 1 is given twice"),
        ("pixels: {40: \"#\"}", 14, "outside the scene"),
        ("pixels: {4: \"99999999999#\"}", 13, "outside the scene"),
        ("pixels: {4: \"#12\"}", 13, "has no symbol"),
        (
            "lights: [(at: (1, 1), radius: 1), (at: (1, 1), radius: 8193)]",
            56,
            "lights[1].radius: 8193",
        ),
        ("lights: [(at: (NaN, 1), radius: 1)]", 15, "NaN"),
        ("lights: [(radius: 1)]", 10, "needs a position"),
        ("shapes: [(points: [])]", 19, "at least one point"),
        ("player: Some((at: (1, 1), size: (4, 5)))", 33, "4 is even"),
        ("player: (at: (1, 1), torch: (radius: inf))", 38, "player.torch.radius: inf"),
        ("checks: [Lit(at: (40, 0))]", 18, "outside the scene"),
        ("checks: [Walk(moves: \"3X\", ends_at: (0, 0))]", 22, "not a move"),
        ("art: \"missing.png\"", 6, "missing.png"),
    ];
    for (field, column, cause) in cases {
        let error = try_parse(&format!("(size: (40, 40),\n{field})"))
            .err()
            .unwrap_or_else(|| panic!("{field} was accepted"));
        let (line, at) = error.place.unwrap();
        assert!(
            line == 2 && at.abs_diff(column) <= 1 && error.cause.contains(cause),
            "{field}: {error}"
        );
        assert!(error.to_string().starts_with("test.ron:2:"));
    }
    assert!(try_parse("(size: (16385, 1))").unwrap_err().cause.contains("16384"));
}

#[test]
fn saving_elsewhere_keeps_the_art_and_a_failed_save_keeps_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut scene, path) =
        (load(in_project("tests/data/every-field-v1.ron")), folder.path().join("moved.ron"));
    format::save(&scene, &path).unwrap();
    let saved = scene.clone();
    scene.wall_light = 1000;
    assert!(format::save(&scene, &path).unwrap_err().to_string().contains("moved.ron: wall_light"));
    assert!(load(&path) == saved && folder.path().read_dir().unwrap().count() == 1);
}

#[test]
fn a_mistyped_name_gets_the_nearest_one_suggested() {
    for (field, meant) in [
        ("ligths: []", "lights"),
        ("lights: [(at: (1, 1), raduis: 5)]", "radius"),
        ("blend: max", "Max"),
        (r#"strategy: "rowsweep""#, "row-sweep"),
        (r#"settings: {"ray-polygon": {"ray": 9}}"#, "rays"),
        (r#"settings: {"penumbra-blur": {"method": "blurr"}}"#, "blur"),
    ] {
        let error = try_parse(&format!("(size: (9, 9), {field})")).unwrap_err();
        assert!(error.cause.contains(&format!("did you mean {meant}?")), "{error}");
    }
    assert!(!try_parse("(size: (9, 9), colour: 1)").unwrap_err().cause.contains("did you mean"));
}

#[test]
fn an_option_is_a_number_that_can_be_saved() {
    let with = |number| {
        format!(r#"(size: (9, 9), source: (file: "a", hash: "", options: {{"scale": {number}}}))"#)
    };
    assert!(try_parse(&with("NaN")).unwrap_err().cause.contains("not a finite number"));
    assert_eq!(text_of(&parse(&with("-0.0"))), text_of(&parse(&with("0"))));
}

#[test]
fn a_list_past_its_limit_is_refused_before_the_rest_is_read() {
    for (start, item, most) in [
        ("blockers: [", "(at: (1, 1)),", 10_000),
        ("lights: [(route: Some((points: [", "(1, 1),", 1_000),
        ("shapes: [(points: [", "(),", 1_000_000),
        ("sky: (seasons: [", "(name: \"a, [\"), /* , */", 64),
        ("settings: {\"a\": {", "\"b\": 1,", 64),
        ("tiles: [", "\"\",", 16_384),
    ] {
        let is_over = |count| {
            let error = try_parse(&format!("(size: (9, 9), {start}{}", item.repeat(count)));
            error.unwrap_err().cause.contains(&format!("limit of {most} items"))
        };
        assert!(is_over(most + 1) && !is_over(most), "{start}");
    }
}

#[test]
fn an_error_does_not_quote_all_of_a_long_value() {
    let error = try_parse(&format!("(size: (9, 9), ambient: {:?})", "é".repeat(99_999)));
    let message = error.unwrap_err().to_string();
    assert!(message.len() < 5_000 && message.contains("is not a colour"));
}
