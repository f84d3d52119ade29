//! Bakes, outlines and levels for other programs.

use rushlight::{
    analysis::{Lab, LabError, Monitor},
    convert::{Export, ExportOptions, Exporter},
    examples, generate,
    geom::{Pixel, Rect},
    scene::{Art, Grid, Light, Material, Sky},
};
use serde_json::{Value, json};

use super::*;

impl Folder {
    fn try_export(
        &self,
        scene: &Scene,
        tick: u64,
        name: &str,
        simplify: f64,
    ) -> Result<Export, LabError> {
        let (path, monitor) = (self.path(name), Monitor::default());
        let options = ExportOptions { simplify, ..ExportOptions::default() };
        let mut lab = Lab::new(Strategies::default(), &monitor);
        Exporter::of(&path).unwrap().export_at(scene, tick, &path, options, &mut lab)
    }

    fn export(&self, scene: &Scene, name: &str, simplify: f64) -> Export {
        let export = self.try_export(scene, 0, name, simplify).unwrap();
        export.write().unwrap();
        export
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

const FURNISHED: &str = r##"(size: (70, 45), ambient: "#102030", tiles: ["#=~", "#.#"], shapes: [
        (name: "<Gate> & \"光\"", points: [(50.25, 3), (60, 20.5)],
            width: 2.5, material: Curtain, door: Shut),
        (points: [(5, 36), (15, 36), (9, 43)], filled: true, door: Open),
        (points: [(25, 36), (35, 36), (29, 43)], closed: true, material: Window, door: Shut)],
    lights: [(name: "a/b.c", at: (20.5, 20.00390625), radius: 7.3, intensity: 30,
        color: "#ffc880", source_radius: 0, falloff: Linear,
        cone: (facing: -20, width: 60, feather: 5), flicker: 0.1,
        seed: 4000000001, night_only: true, note: "Two\nlines"),
        (at: (-5, 3), radius: 100, muted: true)])"##;

#[test]
fn tiled_and_uvtt_exports_come_back_with_the_same_masks_and_lights() {
    let mut random = fastrand::Rng::with_seed(3);
    let noise = [0.2, 0.5, 0.9].map(|share| {
        let mut scene = Scene::new(67, 31).unwrap();
        for pixel in scene.bounds().pixels() {
            let material = (random.f64() < share).then(|| Material::ALL[random.usize(..5) % 3]);
            scene.paint(Grid::Pixels, Rect::spanning(pixel, pixel), material);
        }
        scene
    });
    for scene in
        noise.into_iter().chain([parse(FURNISHED), examples::demo(), examples::EXAMPLES[5].scene()])
    {
        for name in ["a.tmx", "a.dd2vtt"] {
            let folder = Folder::new();
            folder.export(&scene, name, 0.0);
            let (back, _) = folder.try_open(name, Options::default()).unwrap();
            let doors = |it: &Scene| {
                it.shapes
                    .iter()
                    .filter_map(|it| Some((it.name.clone(), it.door?)))
                    .collect::<Vec<_>>()
            };
            assert!(picture(&back) == picture(&scene), "{name} {:?}", scene.bounds());
            assert_eq!(
                (doors(&back), back.ambient, back.tile_size()),
                (doors(&scene), scene.ambient, scene.tile_size())
            );
            assert_eq!(
                back.lights.iter().collect::<Vec<_>>(),
                scene.lights.iter().collect::<Vec<_>>(),
                "{name}"
            );
        }
    }
}

#[test]
fn outlines_are_merged_and_know_their_holes() {
    let folder = Folder::new();
    folder.export(
        &parse(r#####"(size: (8, 6), tile_size: 2, tiles: ["###=", "#.#", "###"])"#####),
        "a.json",
        0.0,
    );
    let file: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    let expected = json!([
        {"hole": false, "points": [[0, 0], [6, 0], [6, 6], [0, 6]]},
        {"hole": true, "points": [[4, 2], [2, 2], [2, 4], [4, 4]]},
    ]);
    assert_eq!(file["blocks_light"], expected);
    assert_eq!(
        file["blocks_movement"][0]["points"],
        json!([[0, 0], [8, 0], [8, 2], [6, 2], [6, 6], [0, 6]])
    );
}

#[test]
fn a_simplified_outline_is_short_and_stays_within_its_tolerance() {
    let (folder, mut scene) = (Folder::new(), Scene::new(200, 150).unwrap());
    generate::blobs(&mut scene, 6, 1);
    let [exact, simple] = [0.0, 1.5].map(|tolerance| {
        folder.export(&scene, "a.tmx", tolerance).files[1]
            .1
            .iter()
            .filter(|&&it| it == b',')
            .count()
    });
    let (ours, theirs) =
        (picture(&scene), picture(&folder.try_open("a.tmx", Options::default()).unwrap().0));
    let at = |rows: &[String], Pixel { x, y }| rows[y as usize].as_bytes()[x as usize];
    let has_near = |it| {
        Rect::spanning(it, it)
            .grow(2)
            .intersect(scene.bounds())
            .pixels()
            .any(|near| at(&ours, near) == at(&theirs, it))
    };
    assert!(3 * simple < exact && scene.bounds().pixels().all(has_near), "{simple} of {exact}");
}

#[test]
fn a_bake_holds_only_steady_light_and_reports_clipping() {
    let (folder, mut scene) = (
        Folder::new(),
        parse(
            r#"(size: (40, 10), weather: (), player: (at: (30, 5), torch: (radius: 9)),
            blockers: [(at: (8, 8))],
            lights: [(at: (0, 5), radius: 100, falloff: Flat, intensity: 2, flicker: 0.9),
                (at: (20, 5), radius: 9, route: (points: [(30, 5)]))])"#,
        ),
    );
    let export = folder.export(&scene, "a.exr", 0.0);
    assert_eq!(
        export.left_out,
        ["the player", "the player's torch", "moving lights", "blockers", "flicker", "weather"]
    );
    assert!(image::open(folder.path("a.exr")).unwrap().into_rgb32f().iter().all(|&it| it == 2.0));
    assert!(
        folder.export(&scene, "a.png", 0.0).remarks[0]
            .starts_with("400 pixels (100.0%) are over 1, by up to 2.00")
    );
    scene.lights = [Light::new((0.0, 5.0), 30.0)].into_iter().collect();
    assert_eq!(folder.export(&scene, "a.png", 0.0).remarks, ["No pixel clips."]);
}

#[test]
fn a_godot_scene_declares_everything_before_it_is_used() {
    let folder = Folder::new();
    assert!(folder.export(&parse(FURNISHED), "a.tscn", 0.0).left_out.contains(&"cones"));
    let (text, mut known) = (folder.read("a.tscn"), vec![".".to_owned()]);
    let field = |line: &str, name: &str| {
        let rest = line.split_once(name)?.1;
        serde_json::Deserializer::from_str(rest).into_iter::<String>().next()?.ok()
    };
    for line in text.lines() {
        let used = field(line, "Resource(").or(field(line, " parent="));
        assert!(used.is_none_or(|it| known.contains(&it)), "{line}");
        let declared = field(line, " id=").or(field(line, " name="));
        assert!(
            declared
                .as_ref()
                .is_none_or(|it| !known.contains(it) && !it.contains(['.', '/', '"', ':'])),
            "{line}"
        );
        known.extend(declared);
    }
    assert!(text.starts_with("[gd_scene format=3]") && folder.path("a.tscn.png").exists());
    assert!(
        text.contains("texture_scale = 0.781250")
            && text.contains("polygon = PackedVector2Array(0, 0, 16, 0, 16, 32, 0, 32)")
    );
}

#[test]
fn a_name_stays_text_in_an_svg() {
    let folder = Folder::new();
    folder.export(&parse(FURNISHED), "a.svg", 0.0);
    assert!(folder.read("a.svg").contains("<title>&lt;Gate&gt; &amp; &quot;光&quot;</title>"));
    assert!(folder.read("a.svg").contains(r#"d="M16,0 32,0 32,16 16,16Z" id="windows""#));
}

#[test]
fn a_bake_holds_or_names_every_light() {
    let scene = parse(
        r##"(size: (64, 48), sky: (), tiles: ["#"], lights: [
            (name: "Lamp", at: (40, 23), radius: 40, night_only: true),
            (name: "Off", at: (30, 30), radius: 9, muted: true),
            (name: "Deep", at: (8, 8), radius: 9),
            (name: "Guard", at: (30, 30), radius: 9, route: (points: [(40, 30)]))])"##,
    );
    let mut unlit = scene.clone();
    unlit.lights = Default::default();
    let folder = Folder::new();
    let bake = |scene: &Scene, tick| folder.try_export(scene, tick, "a.png", 0.0).unwrap();

    let day = bake(&scene, 0);
    assert!(day.files == bake(&unlit, 0).files);
    assert_eq!(
        day.left_out,
        ["muted lights", "moving lights", "buried lights", "night-only lights"]
    );
    for (remark, name) in day.remarks[1..5].iter().zip(["Off.", "Guard.", "Deep.", "Lamp."]) {
        assert!(remark.ends_with(name), "{remark}");
    }

    let advised = day.remarks[5].rsplit(' ').next().unwrap().trim_end_matches('.').parse().unwrap();
    let night = bake(&scene, advised);
    assert!(night.files != bake(&unlit, advised).files);
    assert_eq!(night.left_out, day.left_out[..3]);
    assert!(folder.export(&scene, "a.svg", 0.0).left_out.contains(&"muted lights"));
    let godot = folder.export(&scene, "a.tscn", 0.0);
    assert!(godot.left_out.contains(&"which lights burn only at night"));
}

const TILED_LEVEL: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2"
    tileheight="2"><tileset firstgid="1" tilewidth="2" tileheight="2" tilecount="2" columns="2">
    <image source="tiles.png" width="4" height="2"/></tileset>
    <layer name="Walls" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

#[test]
fn no_export_replaces_the_art_or_the_source_under_any_name() {
    let folder = Folder::new();
    let (mut scene, _) = folder.import("k.tmx", TILED_LEVEL);
    fs::copy(folder.path("tiles.png"), folder.path("b.tscn.png")).unwrap();
    scene.art = Some(Art::open(&folder.path("b.tscn.png")).unwrap());
    fs::create_dir(folder.path("sub")).unwrap();
    fs::hard_link(folder.path("k.tmx"), folder.path("hard.svg")).unwrap();
    let mut names = vec!["k.tmx", "tiles.png", "sub/../tiles.png", "b.tscn.png", "b.tscn"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("tiles.png", folder.path("soft.png")).unwrap();
        names.push("soft.png");
    }
    let is_refused = |name: &&str| {
        let made = folder.try_export(&scene, 0, name, 0.0);
        made.is_err_and(|it| it.to_string().contains("the scene is made from this file"))
    };
    assert!(names.iter().chain(&["hard.svg"]).all(is_refused) && !is_refused(&"other.tmx"));
    fs::remove_file(folder.path("tiles.png")).unwrap();
    assert!(names.iter().all(is_refused), "a missing file's place is kept for it");
}

#[test]
#[cfg(feature = "cli")]
fn the_command_spares_the_scenes_files_even_when_forced_and_takes_a_tick() {
    let folder = Folder::new();
    let text = r#"(size: (4, 2), art: "tiles.png", sky: (),
        lights: [(at: (1, 1), radius: 9, night_only: true)])"#;
    folder.write("a.ron", text);
    let run = |options: &str| {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_rushlight"))
            .args(["export", "a.ron", "--force"].into_iter().chain(options.split(' ')))
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let art = fs::read(folder.path("tiles.png")).unwrap();
    assert!(run("-o tiles.png").contains("made from this file"));
    assert!(run("-o a.ron --format svg").contains("made from this file"));
    assert!(folder.read("a.ron") == text && fs::read(folder.path("tiles.png")).unwrap() == art);

    let midnight = (Sky::default().day * 60.0 * (24.0 - Sky::default().hour) / 24.0) as u64;
    assert!(run("-o b.png").contains("Left out: night-only lights"));
    let at_night = run(&format!("-o b.png --tick {midnight}"));
    assert!(at_night.starts_with("Wrote b.png") && !at_night.contains("Left out"), "{at_night}");
    assert!(run("-o b.svg --tick 1").contains("only to a bake"));
}
