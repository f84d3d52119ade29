//! The `rushlight` program, run as a user would run it.

mod checks;
mod cut_short;
mod levels;
mod manual;
mod safety;

use std::{fs, path::PathBuf, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

const ROOM: &str = r#"(size: (64, 48), tiles: ["", "..#"], player: (at: (8, 8)),
    lights: [(at: (8.5, 24.5), radius: 100, intensity: 2, falloff: Flat)])"#;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("room.ron"), ROOM).unwrap();
        fs::write(
            folder.path().join("grid.map"),
            "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n",
        )
        .unwrap();
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rushlight"));
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// The exit status, stdout and stderr.
    fn run(&self, line: &str) -> (i32, String, String) {
        let output = self.command(line).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn succeed(&self, line: &str) -> String {
        let (status, out, errors) = self.run(line);
        assert_eq!((status, &*errors), (0, ""), "{line}");
        out
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{line} --json"))).unwrap()
    }

    fn render(&self, options: &str) -> image::RgbImage {
        self.succeed(&format!("render room.ron -o out.png {options}"));
        image::open(self.0.path().join("out.png")).unwrap().into_rgb8()
    }
}

#[test]
fn render_writes_each_view() {
    let folder = Folder::new();
    let [floor, wall, shadow] = [(20, 24), (40, 24), (60, 24)];
    let [lit, light, mask] = ["", "--view lightmap", "--view mask"].map(|it| folder.render(it));
    assert_eq!([floor, wall, shadow].map(|it| light[it].0[0]), [255, 0, 0]);
    assert_eq!([floor, wall, shadow].map(|it| mask[it].0[0]), [0, 255, 0]);
    assert!((100..255).contains(&lit[floor].0[0]) && lit.dimensions() == (64, 48));
    let part = folder.render("--region 18,20,5,6 --threads 3");
    assert!(part.dimensions() == (5, 6) && part[(2, 4)] == lit[floor]);

    folder.succeed("render room.ron -o out.exr --view lightmap");
    assert_eq!(image::open(folder.path("out.exr")).unwrap().into_rgb32f()[floor].0, [2.0; 3]);
}

#[test]
fn each_overlay_draws_something() {
    let folder = Folder::new();
    let overlays = [
        ("corner-wedges", "wedges"),
        ("shadow-map", "depth-map"),
        ("row-sweep", "masks merged-edges intervals"),
        ("trapezoid", "trapezoids"),
        ("penumbra-blur", "rays hit-polygon blurred-edges"),
        ("penumbra-blur --set method=blur", "blurred-edges"),
    ];
    for (strategy, names) in overlays {
        let plain = folder.render(&format!("--strategy {strategy}"));
        for name in names.split(' ') {
            assert!(
                folder.render(&format!("--strategy {strategy} --overlay {name}")) != plain,
                "{name}"
            );
        }
    }
}

#[test]
fn bench_reports_times_and_counts() {
    let report = Folder::new()
        .json("bench room.ron --frames 3 --strategy Ray-Polygon --set ray-polygon.rays=90");
    let [min, median, p95] =
        ["min", "median", "p95"].map(|it| report["frame_ms"][it].as_f64().unwrap());
    assert!(0.0 < min && min <= median && median <= p95);
    assert!(report["stages"]["visibility"]["median"].is_f64());
    assert_eq!([&report["counts"]["lights"], &report["counts"]["rays"]], [1, 90]);
}

#[test]
fn walk_prints_the_start_and_every_step() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("walk room.ron 2E 1se"),
        json!({"path": [[8, 8], [9, 8], [10, 8], [11, 9]]})
    );
    assert_eq!(folder.succeed("walk room.ron S"), "8 8\n8 9\n");
}

#[test]
fn import_writes_a_scene_and_overwrites_only_when_forced() {
    let folder = Folder::new();
    assert_eq!(folder.json("import grid.map -o grid.ron --tile-size 20")["size"], json!([60, 40]));
    assert_eq!(
        folder.succeed("walk grid.ron 9W"),
        folder.succeed("walk grid.map 9W --tile-size 20")
    );
    assert_eq!(folder.run("import grid.map -o room.ron").0, 2);
    assert_eq!(fs::read_to_string(folder.path("room.ron")).unwrap(), ROOM);
    folder.succeed("import grid.map -o room.ron --force --fresh");
    assert_eq!(folder.render("--view mask").dimensions(), (48, 32));
}

#[test]
fn bad_input_exits_with_2_and_says_why() {
    let folder = Folder::new();
    folder.render("");
    let cases = [
        ("render none.ron -o a.png", "none.ron: cannot be read"),
        ("render room.ron -o a.jpg", ".png, .exr or .gif"),
        ("render room.ron -o no/a.png", "cannot be written"),
        ("render out.png -o ./out.png", "--force"),
        ("render room.ron -o a.png --region 60,0,5,5", "outside the scene"),
        ("render room.ron -o a.png --overlay rays", "add --strategy ray-polygon or penumbra-blur"),
        ("render room.ron -o a.png --set rays=9", "corner-wedges has no setting"),
        ("bench room.ron --strategy best", "choose from"),
        ("walk room.ron 5Q", "not a move"),
        ("walk room.ron 99999999999E", "limit"),
    ];
    for (line, cause) in cases {
        let (status, out, errors) = folder.run(line);
        assert!(
            status == 2 && out.is_empty() && errors.contains(cause),
            "{line}: {status} {errors}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_headless_commands_are_named() {
    let (status, _, errors) = Folder::new().run("");
    assert!(
        status == 2 && errors.contains("render, bench and compare") && !errors.contains(".rs"),
        "{errors}"
    );
}

#[test]
fn compare_scores_every_strategy_as_json_csv_and_a_picture() {
    let folder = Folder::new();
    let report = folder.json("compare room.ron -o sheet.png");
    let rows = report["strategies"].as_array().unwrap();
    let of = |name: &str, key: &str| {
        rows.iter().find(|it| it["name"] == name).unwrap()[key].as_f64().unwrap()
    };
    assert_eq!(
        (rows.len(), &report["pixels"], &report["timed_on"]),
        (8, &json!(64 * 48 - 256), &json!("cpu"))
    );
    assert!(of("corner-wedges", "rmse") < 0.002 && of("row-sweep", "rmse") > 0.02);
    assert!(of("corner-wedges", "leak") == 0.0 && of("row-sweep", "false_shadow") > 0.0);
    assert!(of("trapezoid", "frame_ms") > 0.0 && of("trapezoid", "visibility_ms") > 0.0);
    assert!(image::open(folder.path("sheet.png")).unwrap().width() > 1000);
    let (_, csv, summary) = folder
        .run("compare room.ron --csv --only ray-polygon:rays=8,seal-diagonals=false --one-in 2");
    assert!(
        csv.starts_with("name,baseline,rmse,")
            && csv.contains("\n\"ray-polygon:rays=8,seal_diagonals=false\",false,")
    );
    assert!(summary.contains("one in 2, drawn with seed 0"), "{summary}");
    // The second is in the half of a penumbra that a hard shadow leaves too dark.
    let [lit, soft] =
        [(20, 24), (62, 9)].map(|it| folder.render("--view error --strategy row-sweep")[it].0);
    assert!(lit == [8, 9, 12] && soft[2] > soft[0], "{soft:?}");
}

#[test]
fn compare_scores_a_lightmap_or_a_mask_from_another_engine() {
    let folder = Folder::new();
    let score = |options: &str| folder.json(&format!("compare {options}"))["strategies"][0].clone();
    fs::write(
        folder.path("dim.ron"),
        ROOM.replace("player", "ambient: \"#304050\", player").replace("Flat", "Smooth"),
    )
    .unwrap();
    for name in ["light.exr", "light.png"] {
        folder.succeed(&format!("render dim.ron --view lightmap -o {name}"));
        let own = score(&format!("dim.ron --image {name} -o map.png"));
        assert!(
            own["rmse"].as_f64().unwrap() < 0.002
                && own["leak"] == 0.0
                && own["false_shadow"] == 0.0,
            "{own}"
        );
    }
    // One room is lit and the other is not, and this mask says 0.2 for both.
    fs::write(
        folder.path("two.ron"),
        crate::analysis::TWO_ROOMS.replace("Flat", "Linear, color: \"#f00\""),
    )
    .unwrap();
    image::GrayImage::from_pixel(48, 16, [51].into()).save(folder.path("mask.png")).unwrap();
    let mask = score("two.ron --image mask.png --light 0");
    for (key, by_hand) in [
        ("rmse", ((0.64 + 0.04) / 2.0f64).sqrt()),
        ("worst", 0.8),
        ("leak", 0.2),
        ("false_shadow", 0.0),
    ] {
        assert!((mask[key].as_f64().unwrap() - by_hand).abs() < 1e-6, "{mask}");
    }
    image::Rgb32FImage::from_pixel(48, 16, [f32::NAN; 3].into())
        .save(folder.path("nan.exr"))
        .unwrap();
    let mut exr = fs::read(folder.path("nan.exr")).unwrap();
    let red = exr.windows(3).position(|it| it == b"R\0\x02").unwrap();
    exr[red] = b'Y';
    folder.write("luma.exr", exr);
    for (line, message) in [
        ("compare two.ron --image luma.exr", "an EXR needs channels called R, G and B"),
        (
            "compare room.ron --image mask.png",
            "mask.png: cannot be read: it is 48x16, but the scene is 64x48",
        ),
        ("compare two.ron --image nan.exr", "nan.exr: pixel (0, 0) is not a finite number"),
        ("compare two.ron --image mask.png --light 3", "there is no light \"3\""),
        ("compare two.ron --image mask.png -o mask.png", "--force"),
        ("compare room.ron --only trapezoid:rays=3", "trapezoid has no setting"),
        ("sweep room.ron --vary ray-polygon.rays=-1", "rays must be"),
        ("explain room.ron 64,0", "outside the scene"),
        ("line room.ron 34,20 40,20", "blocks light"),
        ("steps room.ron --strategy diffusion", "has no steps"),
    ] {
        let (status, _, errors) = folder.run(line);
        assert!(status == 2 && errors.contains(message), "{line}: {errors}");
    }
}

#[test]
fn each_instrument_gives_json_and_a_picture() {
    let folder = Folder::new();
    let run = |line: &str| {
        let report = folder.json(&format!("{line} -o out.png"));
        assert!(image::open(folder.path("out.png")).is_ok());
        fs::remove_file(folder.path("out.png")).unwrap();
        report
    };
    assert_eq!(
        run("sweep room.ron --vary ray-polygon.rays=8,64")["trials"][1]["name"],
        "ray-polygon:rays=64"
    );
    let shadowed = run("explain room.ron 60,24 --strategy trapezoid")["lights"][0].clone();
    assert!(
        shadowed["share"] == 0.0 && shadowed["why"].as_str().unwrap().contains("covers it"),
        "{shadowed}"
    );
    assert_eq!(
        run("line room.ron 20,24 60,24 --only row-sweep")["pixels"][0],
        json!({"x": 20, "y": 24, "distance": 0.0, "truth": 2.0, "row-sweep": 2.0})
    );
    assert_eq!(
        run("shimmer room.ron 8,8 8,40 --strategy row-sweep")["places"].as_array().unwrap().len(),
        24
    );
    assert_eq!(
        run("steps room.ron --strategy ray-polygon --set rays=12")["steps"][11]["overlay"],
        "rays"
    );
}

#[test]
fn a_range_of_ticks_is_written_as_numbered_frames_or_a_gif() {
    use image::AnimationDecoder;
    let folder = Folder::new();
    let (moving, path) =
        (ROOM.replace("Flat", "Flat, route: (points: [(8.5, 44)], speed: 60)"), |name| {
            folder.path(name)
        });
    fs::write(path("room.ron"), moving).unwrap();
    assert_eq!(
        folder.json("render room.ron -o walk.png --tick 5..16 --every 5 --overlay masks")["frames"],
        3
    );
    let last = image::open(path("walk-0015.png")).unwrap().into_rgb8();
    assert!(
        last == folder.render("--tick 15 --overlay masks")
            && last != image::open(path("walk-0005.png")).unwrap().into_rgb8()
    );
    folder.succeed("render room.ron -o walk.gif --tick 0..12 --every 2");
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(
        fs::read(path("walk.gif")).unwrap(),
    ))
    .unwrap();
    let delays: Vec<_> =
        gif.into_frames().map(|it| it.unwrap().delay().numer_denom_ms().0).collect();
    assert_eq!(delays, [30, 40, 30, 30, 40, 30]);
    for (ticks, message) in [("9..9", "empty"), ("0..999999999", "limit of 100000"), ("-1", "-1")] {
        let (status, _, errors) = folder.run(&format!("render room.ron -o no.png --tick {ticks}"));
        assert!(status == 2 && errors.contains(message), "{errors}");
    }
    let traced = |options: &str| {
        let report = folder.json(&format!("bench room.ron --tick 20 --frames 1 {options}"));
        report["counts"]["traced lights"].clone()
    };
    fs::write(path("room.ron"), ROOM).unwrap();
    assert_eq!([traced(""), traced("--cached")], [1, 0]);
}

#[test]
fn an_image_that_holds_only_a_rounded_ambient_is_all_false_shadow() {
    let folder = Folder::new();
    fs::write(folder.path("room.ron"), ROOM.replace("player", "ambient: \"#303030\", player"))
        .unwrap();
    // The ambient is 7.54 of 255.
    image::GrayImage::from_pixel(64, 48, [8].into()).save(folder.path("dark.png")).unwrap();
    let score =
        folder.json("compare room.ron --image dark.png --encoding linear")["strategies"][0].clone();
    assert!(score["false_shadow"].as_f64().unwrap() > 0.99 && score["leak"] == 0.0, "{score}");
}

#[test]
fn a_mistyped_command_gets_the_nearest() {
    let (status, _, complaint) = Folder::new().run("rendr");
    assert!(status == 2 && complaint.contains("did you mean render?"), "{complaint}");
}
