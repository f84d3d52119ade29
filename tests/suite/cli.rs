//! The `rushlight` program, run as a user would run it.

use std::{fs, process::Command};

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

    /// The exit status, stdout and stderr.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rushlight"));
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        let output =
            command.args(line.split_whitespace()).current_dir(self.0.path()).output().unwrap();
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
    assert_eq!(
        image::open(folder.0.path().join("out.exr")).unwrap().into_rgb32f()[floor].0,
        [2.0; 3]
    );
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
    assert_eq!(fs::read_to_string(folder.0.path().join("room.ron")).unwrap(), ROOM);
    folder.succeed("import grid.map -o room.ron --force");
    assert_eq!(folder.render("--view mask").dimensions(), (48, 32));
}

#[test]
fn bad_input_exits_with_2_and_says_why() {
    let folder = Folder::new();
    folder.render("");
    let cases = [
        ("render none.ron -o a.png", "none.ron: cannot be read"),
        ("render room.ron -o a.jpg", ".png or .exr"),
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
