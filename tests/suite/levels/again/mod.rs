//! Importing a level again after it has changed.

mod by_hand;
mod model;

use rushlight::{
    check::Runner,
    convert::Level,
    format,
    geom::{Pixel, Point, Rect},
    scene::{Check, Claim, Grid, Light, Material},
};

use super::{tiled::map, *};

/// One row of `cells` from column `left`, and a lamp at each of `lamps`.
fn level(left: i32, cells: &str, lamps: &[(&str, f64)]) -> String {
    let chunk = format!(
        r#"<chunk x="{left}" y="0" width="{}" height="1">{cells}</chunk>"#,
        cells.split(',').count()
    );
    let lamps: String = lamps
        .iter()
        .map(|(name, x)| {
            let id: u32 = name.bytes().map(u32::from).sum();
            format!(r#"<object id="{id}" name="{name}" type="light" x="{x}" y="1"/>"#)
        })
        .collect();
    let tileset = r#"<tileset firstgid="1" tilewidth="2" tileheight="2">
        <image source="tiles.png"/></tileset>"#;
    let layers = format!(
        r#"{tileset}<layer name="Walls" width="1" height="1">
        <data encoding="csv">{chunk}</data></layer><objectgroup>{lamps}</objectgroup>"#
    );
    map([1, 1], 2, &layers).replace("<map", r#"<map infinite="1""#)
}

/// Saves `scene`, changes the map, and does what a user would.
fn try_again(
    folder: &Folder,
    scene: &Scene,
    changed: String,
) -> Result<(Scene, Report), FileError> {
    format::save(scene, folder.path("a.ron"))?;
    folder.write("a.tmx", changed);
    let ((edited, _), options) =
        (folder.try_open("a.ron", Options::default())?, Options::default());
    let (merged, report) =
        Level::read(&folder.path("a.tmx"), &options)?.scene_keeping(&edited, &options)?;
    format::save(&merged, folder.path("a.ron"))?;
    Ok((folder.try_open("a.ron", options)?.0, report))
}

fn again(folder: &Folder, scene: &Scene, changed: String) -> Scene {
    try_again(folder, scene, changed).unwrap_or_else(|error| panic!("{error}")).0
}

#[test]
fn the_maps_changes_come_in_and_every_edit_stays_in_its_place() {
    let folder = Folder::new();
    let (mut scene, _) = folder.import(
        "a.tmx",
        level(
            0,
            "1,0,1,0,0,1",
            &[("moved", 3.0), ("dimmed", 7.0), ("deleted", 8.0), ("dropped", 9.0)],
        ),
    );
    scene.paint(Grid::Tiles, Rect::new(2..3, 0..1), None);
    scene.paint(Grid::Pixels, Rect::new(6..7, 0..2), Some(Material::Window));
    scene.lights.retain_mut(|light| {
        light.intensity = if light.name == "dimmed" { 0.5 } else { 1.0 };
        light.name != "deleted"
    });
    scene.lights.push(Light { name: "mine".into(), ..Light::new((2.5, 0.5), 9.0) });
    scene.checks.push(Check::new(Claim::Lit { at: Pixel::new(3, 1) }));

    // It grows two cells to the left, loses its first wall and gains another.
    let lamps = [("moved", 2.0), ("dimmed", 7.5), ("deleted", 8.5), ("new", -1.0)];
    let merged = again(&folder, &scene, level(-2, "2,0,0,0,1,0,2,1", &lamps));
    assert_eq!(picture(&merged)[0], "##........=.####");
    let lights: Vec<_> =
        merged.lights.iter().map(|it| (&*it.name, it.at.x, it.intensity)).collect();
    assert_eq!(
        lights,
        [("moved", 6.0, 1.0), ("dimmed", 11.5, 0.5), ("new", 3.0, 1.0), ("mine", 6.5, 1.0)]
    );
    assert_eq!(merged.checks.iter().next().unwrap().claim.pixel(), Some(Pixel::new(7, 1)));
    assert!(reds(&merged)[0].starts_with("56"), "its art is renewed");

    let twice = again(&folder, &merged, level(-2, "2,0,0,0,1,0,2,1", &lamps));
    assert!(twice == merged, "the edits are still known to be edits");
}

#[test]
fn a_map_that_shrinks_cuts_off_no_edit() {
    let folder = Folder::new();
    let (mut scene, _) = folder.import("a.tmx", level(0, "1,0,0,0,1", &[]));
    scene.paint(Grid::Pixels, Rect::new(5..6, 0..1), Some(Material::Curtain));
    scene.lights.push(Light::new(Point::new(9.0, 1.0), 5.0));
    let merged = again(&folder, &scene, level(0, "1", &[]));
    assert!(picture(&merged) == ["##...~", "##...."] && merged.lights == scene.lights);
}

#[test]
fn art_that_was_retouched_or_is_someone_elses_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("a.art.png", "someone else's");
    format::save(&folder.import("a.tmx", level(0, "1,1", &[])).0, folder.path("a.ron")).unwrap();
    assert_eq!(fs::read_to_string(folder.path("a.art.png")).unwrap(), "someone else's");
    fs::copy(folder.path("tiles.png"), folder.path("a.art-2.png")).unwrap();
    let (retouched, _) = folder.try_open("a.ron", Options::default()).unwrap();
    assert_eq!(reds(&again(&folder, &retouched, level(0, "2,2", &[])))[0], "1256");
}

/// A room of 8 by 4 cells with a pillar, `left` cells from the map's edge, and lamps with no names.
fn room(left: usize, lamps: &[(u32, usize, &str)]) -> String {
    let rows = ["1,1,1,1,1,1,1,1", "1,0,1,0,0,0,0,1", "1,0,0,0,0,0,0,1", "1,1,1,1,1,1,1,1"];
    let cells = rows.map(|it| "0,".repeat(left) + it).join(",");
    let lamp = |&(id, x, color): &(u32, usize, &str)| {
        format!(
            r#"<object id="{id}" type="light" x="{}" y="5"><properties>
            <property name="color" value="{color}"/></properties></object>"#,
            x + 2 * left
        )
    };
    let (lamps, width): (String, _) = (lamps.iter().map(lamp).collect(), 8 + left);
    let tileset = r#"<tileset firstgid="1" tilewidth="2" tileheight="2">
        <image source="tiles.png"/></tileset>"#;
    map(
        [width as _, 4],
        2,
        &format!(
            r#"{tileset}<layer name="Walls" width="{width}" height="4">
            <data encoding="csv">{cells}</data></layer><objectgroup>{lamps}</objectgroup>"#
        ),
    )
}

#[test]
fn lights_with_no_names_are_followed_field_by_field() {
    let (folder, red, blue) = (Folder::new(), "#ff0000", "#0000ff");
    let (mut scene, _) = folder.import("a.tmx", room(0, &[(1, 3, red), (2, 6, red), (3, 9, red)]));
    scene.lights.retain_mut(|light| {
        if light.at.x == 3.0 {
            (light.intensity, light.at.x) = (0.5, 4.0);
        }
        light.at.x != 9.0
    });
    let merged =
        again(&folder, &scene, room(0, &[(1, 3, blue), (2, 10, red), (3, 7, blue), (4, 12, red)]));
    let lights: Vec<_> =
        merged.lights.iter().map(|it| (it.at.x, it.intensity, it.color.to_string())).collect();
    assert_eq!(lights, [(4.0, 0.5, blue.into()), (10.0, 1.0, red.into()), (12.0, 1.0, red.into())]);
}

#[test]
fn edits_follow_a_map_that_grows_to_the_left() {
    let folder = Folder::new();
    let (mut scene, _) = folder.import("a.tmx", room(0, &[]));
    scene.paint(Grid::Tiles, Rect::new(5..6, 1..2), Some(Material::Window));
    let merged = again(&folder, &scene, room(2, &[]));
    assert_eq!(picture(&merged)[2], "....##..##....==..##");
    assert_eq!(picture(&again(&folder, &merged, room(3, &[])))[2], "......##..##....==..##");
}

#[test]
fn a_picture_that_changes_or_comes_back_changes_the_hash() {
    let folder = Folder::new();
    let is_fresh = |scene: &Scene| {
        scene.source.as_ref().is_some_and(|it| it.current_hash().unwrap() == it.hash)
    };
    let (scene, _) = folder.import("a.tmx", room(0, &[]));
    assert!(is_fresh(&scene) && scene.inputs().any(|it| it.ends_with("tiles.png")));
    fs::rename(folder.path("tiles.png"), folder.path("away.png")).unwrap();
    let (bare, _) = folder.import("a.tmx", room(0, &[]));
    assert!(!is_fresh(&scene) && is_fresh(&bare));
    fs::rename(folder.path("away.png"), folder.path("tiles.png")).unwrap();
    assert!(is_fresh(&scene) && !is_fresh(&bare));
}

#[test]
fn a_light_property_that_cannot_be_used_is_reported() {
    let (_, report) = Folder::new().import("a.tmx", room(0, &[(1, 3, "red")]));
    assert!(report.warnings[0].contains(r#""red" is not a hex colour"#), "{report:?}");
    let (_, report) =
        Folder::new().import("a.tmx", room(0, &[(1, 3, "9")]).replace("color", "raduis"));
    assert!(report.warnings[0].contains("looks like radius"), "{report:?}");
}

#[test]
fn a_move_that_cannot_be_told_is_refused_by_name_until_it_is_given() {
    let folder = Folder::new();
    // Either of the room's ends may be the one that has moved.
    let hall = |width: u32| {
        let room = format!(r#"<object x="2" y="2" width="{}" height="4"/>"#, 2 * width - 4);
        map([width, 4], 2, &format!(r#"<objectgroup name="Walls">{room}</objectgroup>"#))
    };
    let ((mut scene, _), wider) = (folder.import("a.tmx", hall(8)), hall(9));
    assert!(
        try_again(&folder, &scene, wider.clone()).is_ok(),
        "with no edits, nothing is in doubt"
    );
    scene.lights.push(Light { name: "Mine".into(), ..Light::new((5.0, 3.0), 9.0) });
    let cause = try_again(&folder, &scene, wider).unwrap_err().cause;
    assert!(cause.contains(r#"the light "Mine" at 5, 3"#) && cause.contains("2,0"), "{cause}");
    let options = Options { shift: Some(Pixel::new(2, 0)), ..Options::default() };
    let level = Level::read(&folder.path("a.tmx"), &options).unwrap();
    let (merged, _) = level.scene_keeping(&scene, &options).unwrap();
    assert_eq!(merged.lights.iter().next().unwrap().at, Point::new(7.0, 3.0));
}

#[test]
fn a_crop_or_a_margin_that_the_user_made_stays() {
    let folder = Folder::new();
    let (mut scene, _) = folder.import("a.tmx", room(0, &[(1, 3, "#ffffff")]));
    scene.resize(12, 8, [0, 0]).unwrap();
    scene.resize(12, 11, [0, 2]).unwrap();
    scene.set_tile_size(1).unwrap();
    let merged = again(
        &folder,
        &scene,
        room(1, &[(1, 3, "#ffffff")]).replace("1,0,1,0,0,0,0,1", "1,0,1,1,0,0,0,1"),
    );
    assert_eq!((merged.bounds(), merged.tile_size()), (Rect::new(0..14, 0..11), 1));
    assert_eq!(
        [0, 4].map(|y| picture(&merged)[y].clone()),
        [".".repeat(14), "..##..####....".into()]
    );
}

#[test]
fn the_report_says_what_was_done_and_names_what_is_in_doubt() {
    let (folder, red, blue) = (Folder::new(), "#ff0000", "#0000ff");
    let (mut scene, _) = folder.import("a.tmx", room(0, &[(1, 3, red), (2, 6, red), (3, 9, red)]));
    scene.lights.retain_mut(|light| {
        light.color = Color::WHITE;
        light.at.x != 9.0
    });
    let level = room(0, &[(1, 3, blue), (3, 9, red), (4, 11, red)]).replace("1,0,1,0", "1,1,1,0");
    let (merged, report) = try_again(&folder, &scene, level).unwrap();
    assert_eq!(merged.lights.iter().map(|it| it.at.x).collect::<Vec<_>>(), [3.0, 11.0, 6.0]);
    for remark in [
        "From the level: 1 tile painted, 1 light added, 1 light changed, 1 light removed, new art.",
        "Your edits, kept: 1 light added, 1 light changed, 1 light removed.",
        "The scene no longer uses a.art.png. Delete it if no other scene does.",
    ] {
        assert!(report.remarks.contains(&remark.into()), "{report}");
    }
    let warnings = [
        "Changed both by you and in the level, and left as you had it: `color` of the light at 3, 5.",
        "Changed by you but gone from the level, and kept as your own: the light at 6, 5.",
    ];
    assert_eq!(report.warnings, warnings);
}

#[test]
fn a_scene_of_another_level_or_of_none_is_refused() {
    let (folder, options) = (Folder::new(), Options::default());
    let (scene, _) = folder.import("other/a.tmx", room(0, &[]));
    folder.write("a.tmx", room(0, &[]));
    let level = Level::read(&folder.path("a.tmx"), &options).unwrap();
    for (scene, cause) in [(scene, "another file"), (parse("(size: (9, 9))"), "not imported")] {
        assert!(level.scene_keeping(&scene, &options).unwrap_err().cause.contains(cause));
    }
}
