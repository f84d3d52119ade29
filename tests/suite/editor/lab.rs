//! The instruments, the comparisons and the lessons.

use super::*;

const PILLAR: &str = r#"(size: (320, 200), tiles: ["", "", "", "", "", "", "........#"],
    lights: [(at: (60.5, 100.5), radius: 300, source_radius: 8)])"#;

impl Window {
    fn wait_for(&mut self, text: &str) {
        self.wait_until(|it| it.shows(text));
    }

    /// Exports the open instrument, and gives the folder's command with its CSV.
    fn export(&mut self, folder: &std::path::Path) -> (String, String) {
        self.click("Export");
        self.enter(folder.to_str().unwrap());
        self.wait_for("Exported to");
        let command = std::fs::read_to_string(folder.join("command.txt")).unwrap();
        let command = command.lines().last().unwrap().to_owned();
        let name = command.split(' ').nth(1).unwrap();
        assert!(image::open(folder.join(format!("{name}.png"))).is_ok());
        let csv = std::fs::read_to_string(folder.join(format!("{name}.csv"))).unwrap();
        (command, csv)
    }
}

#[test]
fn the_error_map_refines_and_leads_to_the_worst_pixel() {
    let mut window = Window::on(parse(PILLAR));
    window.key(Key::Num2);
    window.click("Error map");
    window.wait_for("Against the reference at 1024 samples");
    window.click("Show the worst pixel");
    window.wait_for("has linear light");
    assert!(window.shows("covers it with its shadow") || window.shows("No shadow covers it"));
}

#[test]
fn a_cell_of_the_grid_chooses_its_strategy_and_the_wipe_is_not_painted_on() {
    let mut window = Window::on(parse(PILLAR));
    window.key(Key::B);
    window.key(Key::F6);
    window.drag(&[(160.0, 150.0), (100.0, 150.0)]);
    assert!(!window.0.state().document().is_modified());
    window.key(Key::F7);
    window.drag(&[(160.0, 100.0)]);
    assert!(
        window.scene().strategy == "ray-polygon"
            && window.scene().with_default_strategy() == parse(PILLAR)
    );
}

#[test]
fn the_legend_keeps_to_the_spare_cell_of_the_grid_in_the_smallest_window() {
    let mut window = Window::on(parse(PILLAR));
    window.0.set_size(egui::vec2(960.0, 540.0));
    window.key(Key::F7);
    window.key(Key::F8);
    window.wait_for("At 1024 samples");
    let canvas = window.0.get_by_label("Canvas").rect();
    let cell = egui::Rect::from_min_max(canvas.max - canvas.size() / 3.0, canvas.max);
    for label in ["Too dark", "Too bright", "Show the worst pixel", "At 1024 samples"] {
        assert!(cell.contains_rect(window.0.get_by_label(label).rect()), "{label}");
    }
}

#[test]
fn the_steps_of_a_light_can_be_stepped_through() {
    let mut window = Window::on(under(&parse(PILLAR), ("ray-polygon", &[("rays", "12")])));
    window.click("Steps tab");
    window.wait_for("1 of 13");
    window.click("Next step");
    assert!(window.shows("2 of 13"));
    window.click("Play the steps");
    window.wait_for("13 of 13");
}

#[test]
#[cfg(feature = "cli")]
fn every_export_is_repeated_by_its_own_command() {
    let (root, mut window) = (tempfile::tempdir().unwrap(), Window::on(parse(PILLAR)));
    let repeat = |window: &mut Window, name: &str, columns: usize| {
        let folder = root.path().join(name);
        let (command, csv) = window.export(&folder);
        let arguments = command.split(' ').skip(1).take_while(|&it| it != ">");
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_rushlight"))
            .args(arguments)
            .current_dir(folder)
            .output()
            .unwrap();
        // Times differ from run to run, and come after the first `columns`.
        let figures = |csv: &str| {
            csv.lines().map(|it| it.split(',').take(columns).collect()).collect::<Vec<String>>()
        };
        assert!(csv.lines().count() > 1, "{command}");
        assert_eq!(figures(&String::from_utf8_lossy(&output.stdout)), figures(&csv), "{command}");
    };
    window.key(Key::C);
    window.drag(&[(250.0, 85.0)]);
    window.wait_for("has linear light");
    repeat(&mut window, "pixel", 99);
    window.drag(&[(200.0, 70.0), (200.0, 130.0)]);
    window.wait_for("Plot truth");
    repeat(&mut window, "line", 99);
    for (tab, start, done, columns) in [
        ("Shimmer", None, "Plot row-sweep", 99),
        ("Steps", None, "1 of", 99),
        ("Sweep", Some("Sweep them"), "Plot Pareto", 8),
        ("Scores", Some("Score them all"), "Use row-sweep", 9),
    ] {
        window.click(&format!("{tab} tab"));
        start.inspect(|it| window.click(it));
        window.wait_for(done);
        repeat(&mut window, tab, columns);
    }
    assert!(!window.0.state().document().is_modified());
    window.click("Use row-sweep");
    assert_eq!(window.scene().strategy, "row-sweep");
}

#[test]
fn a_lesson_is_repaired_by_its_switch_and_left_without_a_question() {
    let mut window = Window::on(parse(ROOM));
    let open = |window: &mut Window, lesson: &str| {
        window.click("Examples");
        window.click(lesson);
    };
    open(&mut window, "The short trapezoid");
    let leaking = window.color((136, 140));
    window.click("Add a fifth corner");
    assert!(window.color((136, 140))[0] < leaking[0] / 2);
    open(&mut window, "The stuck mover");
    assert!(window.shows("Look ahead 6 px"));
}

#[test]
fn a_lesson_covers_no_control_and_other_strategies_are_tried_without_a_question() {
    let mut window = Window::on(parse(ROOM));
    window.click("Examples");
    window.click("The short trapezoid");
    window.key(Key::F6);
    let note = window.0.get_by_label(&window.scene().note.clone()).rect();
    assert!(note.bottom() <= window.0.get_by_label("Canvas").rect().top());
    assert!(note.bottom() <= window.0.get_by_label("Right side").rect().top());
    window.key(Key::Num1);
    window.click("Close the lesson");
    window.chord(Modifiers::COMMAND, Key::N);
    assert!(window.shows("New scene") && !window.shows("Save your changes?"));
    window.key(Key::Escape);

    window.key(Key::F6);
    window.key(Key::L);
    window.drag(&[(20.5, 20.5)]);
    window.chord(Modifiers::COMMAND, Key::N);
    assert!(window.shows("Save your changes?"));
}
