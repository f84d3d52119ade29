//! The file of an imported scene: edited by hand, merged as git would, and migrated from version 1.

use super::*;

const RED: &str = "#ff0000";
const BLUE: &str = "#0000ff";

/// A folder with a level and the scene that was imported from it, and the scene's text.
fn imported(level: String) -> (Folder, String) {
    let folder = Folder::new();
    format::save(&folder.import("a.tmx", level).0, folder.path("a.ron")).unwrap();
    let text = fs::read_to_string(folder.path("a.ron")).unwrap();
    (folder, text)
}

fn open(folder: &Folder, text: &str) -> Scene {
    folder.write("a.ron", text);
    folder.try_open("a.ron", Options::default()).unwrap_or_else(|error| panic!("{error}")).0
}

fn saved(folder: &Folder, scene: &Scene) -> String {
    format::to_text(scene, &folder.path("a.ron"))
}

fn lights(scene: &Scene) -> Vec<(f64, f32, String)> {
    scene.lights.iter().map(|it| (it.at.x, it.radius, it.color.to_string())).collect()
}

fn without(text: &str, word: &str) -> String {
    assert!(text.contains(word), "{text}");
    text.split_inclusive('\n').filter(|it| !it.contains(word)).collect()
}

fn passes(folder: &Folder, text: &str) -> bool {
    folder.write("a.ron", text);
    Runner::default().run_file(&folder.path("a.ron"), |_| Ok(())).into_result().is_ok()
}

#[test]
fn the_file_lists_each_edit_apart_from_the_level() {
    let (folder, text) = imported(room(0, &[(1, 3, RED), (2, 6, RED)]));
    let mut scene = open(&folder, &text);
    let ids: Vec<_> = scene.lights.ids().collect();
    let light = scene.lights.get_mut(ids[0]).unwrap();
    (light.radius, light.color) = (7.0, Color::WHITE);
    scene.lights.remove(ids[1]);
    scene.lights.push(Light::new((9.0, 3.0), 5.0));
    scene.paint(Grid::Tiles, Rect::new(2..3, 1..2), None);
    let edits = r#"
    changed: (
        lights: {
            "1": (radius: 7, color: "#
        .to_owned()
        + r##""#ffffff"),
        },
    ),
    removed: (
        tiles: {
            1: "..#.....",
        },
        lights: [
            "2",
        ],
    ),
"##;
    let own = "    lights: [\n        (at: (9, 3), radius: 5),\n    ],\n";
    assert_eq!(saved(&folder, &scene).replace(&edits[1..], "").replace(own, ""), text);
    assert!(saved(&folder, &scene).contains(&edits) && saved(&folder, &scene).contains(own));
}

#[test]
fn a_line_of_the_level_that_is_edited_or_deleted_by_hand_counts_as_an_edit() {
    let lamps = [(1, 3, RED), (2, 6, RED), (3, 9, RED), (4, 11, RED), (6, 13, RED)];
    let (folder, text) = imported(room(0, &lamps));
    let text = text.replace("(3, 5), radius: 12", "(3, 5), radius: 77").replace("#.#.", "#..=");
    let text = without(&without(&without(&text, r#""2": "#), r#""4": "#), r#"3: (""#);
    // Saving in the editor in between forgets none of it.
    let edited = open(&folder, &saved(&folder, &open(&folder, &text)));

    // The level grows, and changes the same light and the same row in other ways.
    let lamps = [(1, 4, BLUE), (2, 6, RED), (3, 9, BLUE), (4, 11, RED), (6, 13, RED), (5, 12, RED)];
    let (merged, report) =
        try_again(&folder, &edited, room(2, &lamps).replace("1,0,1,0,0,0,0", "1,0,1,0,0,1,0"))
            .unwrap();
    let expected = [
        (8.0, 77.0, BLUE.into()),
        (13.0, 12.0, BLUE.into()),
        (17.0, 12.0, RED.into()),
        (16.0, 12.0, RED.into()),
    ];
    assert_eq!(lights(&merged), expected);
    assert_eq!(
        [2, 6].map(|y| picture(&merged)[y].clone()),
        ["....##....==..##..##", &".".repeat(20)]
    );
    assert_eq!(report.warnings, [""; 0]);
    assert!(saved(&folder, &merged).contains(r#""1": (radius: 77),"#));
}

#[test]
fn what_was_changed_by_hand_and_in_the_level_is_kept_and_named() {
    let (folder, text) = imported(room(0, &[(1, 3, RED), (2, 6, RED)]));
    let edited = open(&folder, &without(&text.replace("(3, 5)", "(4, 5)"), r#""2": "#));
    let (merged, report) =
        try_again(&folder, &edited, room(0, &[(1, 9, RED), (2, 7, RED)])).unwrap();
    assert_eq!(merged.lights.iter().map(|it| it.at.x).collect::<Vec<_>>(), [4.0, 7.0]);
    let warnings = report.warnings.join("\n");
    assert!(warnings.contains("the light at 4, 5") && warnings.contains("deleted"), "{warnings}");
}

#[test]
fn edits_on_one_branch_merge_with_an_import_on_another() {
    let (folder, base) = imported(room(0, &[(1, 3, RED), (2, 6, RED)]));
    let mut ours = open(&folder, &base);
    let first = ours.lights.ids().next().unwrap();
    ours.lights.get_mut(first).unwrap().radius = 7.0;
    ours.lights.push(Light::new((9.0, 3.0), 5.0));
    ours.paint(Grid::Tiles, Rect::new(5..6, 1..2), Some(Material::Window));
    ours.checks.push(Check::new(Claim::Lit { at: Pixel::new(3, 4) }));
    (ours.note, ours.ambient) = ("Mine".into(), Color::BLACK);
    let ours = saved(&folder, &ours);
    let level = room(0, &[(1, 4, BLUE), (2, 6, RED)]).replace("1,0,1,0,0,0,0", "1,0,1,1,1,0,0");
    let theirs = saved(&folder, &again(&folder, &open(&folder, &base), level));

    let merged = diffy::merge(&base, &ours, &theirs).unwrap();
    let scene = open(&folder, &merged);
    let expected = [(4.0, 7.0, BLUE.into()), (6.0, 12.0, RED.into()), (9.0, 5.0, "#ffffff".into())];
    assert_eq!((lights(&scene), &*picture(&scene)[2]), (expected.into(), "##..######==..##"));
    assert!(passes(&folder, &merged));
}

#[test]
fn lines_from_two_imports_fail_the_tests_and_are_not_taken_for_edits() {
    let walled = room(0, &[]).replace("1,0,1,0,0,0,0", "1,0,1,1,1,0,0");
    let (folder, old) = imported(walled);
    let new = saved(&folder, &again(&folder, &open(&folder, &old), room(0, &[])));
    let row = |text: &str| text.lines().find(|it| it.contains(r#"1: (""#)).unwrap().to_owned();
    let mixed = new.replace(&row(&new), &row(&old));
    assert!(passes(&folder, &new) && !passes(&folder, &mixed));
    assert_eq!(saved(&folder, &again(&folder, &open(&folder, &mixed), room(0, &[]))), new);
}

#[test]
fn a_wrong_edit_is_pointed_at() {
    let (folder, text) = imported(room(0, &[(1, 3, RED)]));
    for (edit, cause) in [
        (r#"changed: (lights: {"9": (radius: 5)})"#, r#"has no light "9""#),
        (r#"removed: (shapes: ["1"])"#, r#"has no shape "1""#),
        (r#"changed: (lights: {"1": (raduis: 5)})"#, "did you mean radius?"),
        (r#"changed: (lights: {"1": (radius: -5)})"#, "outside the limits"),
        (r#"changed: (lights: {"1": 5})"#, "expected fields"),
        (r#"changed: (lights: {"1": (), "1": ()})"#, "given twice"),
        (r##"removed: (tiles: {7: "#"})"##, "outside the scene"),
    ] {
        folder.write("a.ron", text.replace("    version", &format!("{edit},\n    version")));
        let error = folder.try_open("a.ron", Options::default()).unwrap_err();
        assert!(error.cause.contains(cause) && error.place.unwrap().0 == 3, "{edit}: {error}");
    }
}

#[test]
fn comments_on_the_levels_lines_outlast_an_import() {
    let (folder, text) = imported(room(0, &[(1, 3, RED), (2, 6, RED)]));
    let text =
        text.replace(r#""1": "#, "// stays\n\"1\": ").replace(r#""2": "#, "// orphan\n\"2\": ");
    let text = saved(&folder, &again(&folder, &open(&folder, &text), room(1, &[(1, 4, RED)])));
    assert!(text.contains("// stays\n            \"1\": ") && text.contains("// orphan"), "{text}");
}

/// A scene that version 1 wrote, in a folder with its level.
fn version_1(name: &str) -> (Folder, Scene, String) {
    let read = |name| fs::read_to_string(in_project("tests/data/version-1").join(name)).unwrap();
    let (folder, text) = (Folder::new(), read(name).replace("hall.tmx", "a.tmx"));
    let (migrated, flat) = (open(&folder, &text), open(&folder, &without(&text, "as_imported")));
    let reopened = open(&folder, &saved(&folder, &migrated));
    for scene in [&migrated, &reopened] {
        assert_eq!((picture(scene), &scene.lights), (picture(&flat), &flat.lights));
        assert_eq!((&scene.shapes, &scene.player), (&flat.shapes, &flat.player));
    }
    (folder, reopened, read("hall.tmx"))
}

#[test]
fn a_scene_of_version_1_has_only_the_edits_that_were_made() {
    for name in ["untouched.ron", "resized.ron"] {
        let (folder, scene, level) = version_1(name);
        let (merged, report) = try_again(&folder, &scene, level).unwrap();
        let text = saved(&folder, &merged);
        assert!(
            !text.contains("changed") && !text.contains("removed") && !text.contains(": [\n"),
            "{text}"
        );
        assert_eq!((picture(&merged), &merged.lights), (picture(&scene), &scene.lights));
        assert!(report.to_string().contains("The level has nothing new."), "{report}");
    }
}

#[test]
fn a_scene_of_version_1_keeps_its_edits_through_the_next_import() {
    let (folder, scene, level) = version_1("edited.ron");
    let level =
        level.replace(r#"y="20""#, r#"y="24""#).replace("1,0,0,0,0,0,0,1", "1,1,0,0,0,0,0,1");
    let merged = again(&folder, &scene, level);
    let lights: Vec<_> =
        merged.lights.iter().map(|it| (&*it.name, it.at.y, it.intensity)).collect();
    let expected =
        [("Dimmed", 24.0, 0.5), ("Left", 24.0, 1.0), ("Later", 24.0, 1.0), ("Mine", 40.0, 1.0)];
    assert_eq!(lights, expected);
    assert_eq!(merged.shapes.iter().next().unwrap().door, Some(rushlight::scene::Door::Open));
    let row = |y: usize| picture(&merged)[16 * y].chars().step_by(16).collect::<String>();
    assert_eq!([1, 2].map(row), ["#....=.#", "##.....#"]);
    let text = saved(&folder, &merged);
    let line = |word| text.lines().find(|it| it.contains(word)).unwrap();
    assert!(line("By the window").contains("Left") && line("The pillar").contains("#..#...#"));
}
