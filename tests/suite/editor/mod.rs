//! The editor, driven through its pointer, keys and labels with no display.

mod checks;
mod exporting;
mod fields;
mod lab;
mod levels;
mod safety;
mod time;
mod tools;
mod watching;

use std::{path::PathBuf, time::Duration};

use egui::{Event, Key, Modifiers, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};
use rushlight::{
    Engine, Frame, Request, Scene,
    convert::{self, Opened},
    examples,
    geom::{Pixel, Point},
    gui::Editor,
    occluders::Masks,
    scene::{Grid, Material, Slide},
    strategy::Strategies,
};

use crate::fixtures::*;

const ROOM: &str = "(size: (320, 200), lights: [(at: (60.5, 100.5), radius: 300)])";

struct Window(Harness<'static, Editor>);

impl Window {
    fn open(opened: Opened, file: Option<PathBuf>) -> Self {
        Self::with_state(opened, file, None)
    }

    fn with_state(opened: Opened, file: Option<PathBuf>, state: Option<PathBuf>) -> Self {
        let editor = |context: &mut eframe::CreationContext| {
            Editor::new(&context.egui_ctx, opened, file, Strategies::default(), state)
        };
        let mut window = Self(
            Harness::builder()
                .with_size([1280.0, 720.0])
                .with_step_dt(1.0 / 60.0)
                .build_eframe(editor),
        );
        window.settle();
        window
    }

    fn on(scene: Scene) -> Self {
        Self::open(Opened { scene, import_report: None }, None)
    }

    fn on_file(path: PathBuf) -> Self {
        Self::open(
            convert::open(&path, &convert::Options::default(), &Strategies::default()).unwrap(),
            Some(path),
        )
    }

    fn settle(&mut self) {
        self.0.run_steps(3);
        while self.0.state().is_waiting() {
            self.run_until(|it| !it.0.state().is_waiting());
            // A dialog that follows a task takes a frame to find its size.
            self.0.run_steps(3);
        }
    }

    fn scene(&self) -> &Scene {
        self.0.state().document().scene()
    }

    fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// Replaces the text of the field that has the keyboard, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.key(Key::Enter);
    }

    fn set_number(&mut self, label: &str, text: &str) {
        self.0.get_by_role_and_label(Role::SpinButton, label).click();
        self.settle();
        self.enter(text);
    }

    /// Presses at the first of some points of the scene, and moves through the rest.
    fn hold(&mut self, path: &[(f64, f64)]) -> egui::Pos2 {
        let path: Vec<_> =
            path.iter().map(|&at| self.0.state().screen_position(at.into())).collect();
        self.0.hover_at(path[0]);
        self.0.drag_at(path[0]);
        path[1..].iter().for_each(|&at| self.0.hover_at(at));
        self.settle();
        path[path.len() - 1]
    }

    fn drag(&mut self, path: &[(f64, f64)]) {
        let end = self.hold(path);
        self.0.drop_at(end);
        self.settle();
    }

    /// Runs the editor until one of its threads has made `condition` true.
    fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        self.run_until(condition);
        self.settle();
    }

    /// Like `wait_until`, but leaves any slow task running.
    fn run_until(&mut self, condition: impl Fn(&Self) -> bool) {
        for _ in 0..12_000 {
            self.0.step();
            if condition(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("waited a minute in vain");
    }

    /// The colour on the canvas, once the renderer's thread has caught up.
    fn color(&mut self, pixel: (i32, i32)) -> [u8; 4] {
        self.wait_until(|it| it.0.state().shown_color(pixel.into()).is_some());
        self.0.state().shown_color(pixel.into()).unwrap()
    }
}

fn rendered(scene: &Scene, pixel: (i32, i32)) -> [u8; 4] {
    let frame: Frame = Engine::default().frame(scene, Request::whole(scene)).unwrap();
    frame.get(pixel).unwrap()
}

#[test]
fn paint_light_switch_step_save_and_reopen() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::on(parse(ROOM)));
    assert!(window.color((200, 100))[0] > 50);
    window.key(Key::B);
    window.drag(&[(120.0, 60.0), (120.0, 140.0)]);
    assert_eq!(window.color((200, 100)), [0, 0, 0, 255], "the stroke casts a shadow");

    window.click("Light tool");
    window.drag(&[(220.5, 100.5), (280.5, 100.5)]);
    assert_eq!(window.scene().lights.iter().map(|it| it.radius).collect::<Vec<_>>(), [300.0, 60.0]);

    let still =
        (window.0.state().screen_position(Point::default()), window.0.get_by_label("Masks").rect());
    for (key, name) in
        [(Key::Num1, "ray-polygon"), (Key::Num2, "trapezoid"), (Key::Num3, "penumbra-blur")]
    {
        window.key(key);
        assert!(
            window.scene().strategy == name
                && window.shows(Strategies::default().find(name).unwrap().summary)
        );
        assert_eq!(window.color((200, 100)), rendered(window.scene(), (200, 100)));
        assert_eq!(
            (
                window.0.state().screen_position(Point::default()),
                window.0.get_by_label("Masks").rect()
            ),
            still
        );
    }
    assert!(window.shows("Wedges") && window.shows("Whole frame"));

    window.key(Key::P);
    window.drag(&[(109.5, 100.5)]);
    window.key(Key::K);
    [Key::ArrowRight, Key::Period, Key::Period].into_iter().for_each(|key| window.key(key));
    assert_eq!(window.0.state().player_position(), Some(Pixel::new(111, 100)));
    assert!(
        window.shows("Ahead of right 6") && window.scene().player.as_ref().unwrap().at.x == 109
    );

    let (saved, path) = (window.scene().clone(), folder.path().join("level"));
    window.chord(Modifiers::COMMAND, Key::S);
    window.enter(path.to_str().unwrap());
    assert!(!window.0.state().document().is_modified());
    window.chord(Modifiers::COMMAND, Key::D);
    assert_eq!(
        window.0.state().player_position(),
        Some(Pixel::new(111, 100)),
        "a chord is no step"
    );
    window.click("Examples");
    window.click("Crypt");
    assert!(*window.scene() == examples::demo());
    window.chord(Modifiers::COMMAND, Key::O);
    window.enter(path.with_extension("ron").to_str().unwrap());
    assert!(*window.scene() == saved);
}

#[test]
fn a_gesture_is_one_step_and_escape_cancels_it() {
    let mut window = Window::on(parse(ROOM));
    window.key(Key::B);
    window.click("Tiles");
    window.drag(&[(8.0, 8.0), (40.0, 8.0), (72.0, 8.0)]);
    let painted = window.scene().clone();
    assert!(
        (0..5).all(|x| painted.layer(Grid::Tiles).get(Pixel::new(x, 0)) == Some(Material::Wall))
    );

    window.key(Key::E);
    let end = window.hold(&[(8.0, 8.0), (24.0, 8.0)]);
    assert!(!Masks::new(window.scene()).blocks_light(Pixel::new(24, 8)));
    window.key(Key::Escape);
    window.0.drop_at(end);
    window.settle();
    assert!(*window.scene() == painted);

    window.chord(Modifiers::COMMAND, Key::Z);
    assert!(*window.scene() == parse(ROOM));
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(*window.scene() == painted);
}

#[test]
fn a_light_is_dragged_edited_and_deleted() {
    let mut window = Window::on(parse(ROOM));
    window.drag(&[(60.5, 100.5), (70.5, 90.5)]);
    window.set_number("Radius", "2000");
    window.click("Cone");
    let light = window.scene().lights.iter().next().unwrap().clone();
    assert_eq!(
        (light.at, light.radius, light.cone.is_some()),
        (Point::new(70.5, 90.5), 2000.0, true)
    );
    window.key(Key::Delete);
    assert!(window.scene().lights.is_empty());
    window.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.scene().lights.iter().next(), Some(&light));
}

#[test]
fn the_player_is_edited_and_walks_while_a_key_is_held() {
    let mut window = Window::on(parse("(size: (320, 200), player: (at: (50, 100)))"));
    window.set_number("Body", "21");
    window.set_number("Tolerance", "0");
    window.0.get_by_role_and_label(Role::ComboBox, "Slide").click();
    window.settle();
    window.click("Stop");
    let player = window.scene().player.clone().unwrap();
    assert_eq!((player.size, player.tolerance, player.slide), ((21, 15), 0, Slide::Stop));
    window.0.key_down(Key::A);
    window.0.run_steps(90);
    assert_eq!(window.0.state().player_position(), Some(Pixel::new(10, 100)));
}

#[test]
fn looking_at_a_scene_changes_nothing_in_it() {
    let mut window = Window::on_file(in_project("tests/data/every-field-v1.ron"));
    window.drag(&[(18.5, 18.0)]);
    for name in [
        "Masks",
        "Merged edges",
        "Rays",
        "Hit polygon",
        "Blurred edges",
        "Lightmap alone",
        "Work light",
    ] {
        window.click(name);
    }
    assert!(window.color((1, 1))[0] > 100 && window.shows("Feather"));
    assert!(
        window.0.state().document().next_undo().is_none()
            && !window.0.state().document().is_modified()
    );
}

#[test]
fn the_work_light_starts_on_only_without_lights_and_is_no_part_of_the_scene() {
    let mut dark = Window::on(parse("(size: (64, 64))"));
    assert!(dark.color((9, 9))[0] > 30 && rendered(dark.scene(), (9, 9))[0] == 0);
    dark.key(Key::F2);
    assert_eq!(dark.color((9, 9))[0], 0);
    assert_eq!(
        Window::on(parse("(size: (64, 64), lights: [(at: (60, 60), radius: 5)])")).color((9, 9))[0],
        0
    );
}

#[test]
fn the_wheel_zooms_about_the_pointer_in_whole_pixels() {
    let (mut window, point) = (Window::on(parse(ROOM)), Point::new(40.0, 30.0));
    let place = |window: &Window, point| window.0.state().screen_position(point);
    let anchor = place(&window, point);
    window.0.hover_at(anchor);
    for _ in 0..3 {
        let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
        window.0.event(Event::MouseWheel {
            source: egui::MouseWheelSource::Unknown,
            unit,
            delta: egui::vec2(0.0, 1.0),
            phase,
            modifiers: Modifiers::NONE,
        });
    }
    window.settle();
    assert_eq!(
        [place(&window, point), place(&window, point + Point::new(1.0, 0.0))],
        [anchor, anchor + egui::vec2(6.0, 0.0)]
    );
}

#[test]
fn the_canvas_matches_a_render_once_every_note_is_cleared() {
    let mut window = Window::on(parse(
        "(size: (320, 200), player: (at: (200, 100), torch: (radius: 50)),
            lights: [(at: (60.5, 100.5), radius: 300)])",
    ));
    assert!(!window.shows("The canvas shows"));
    window.drag(&[(60.5, 100.5)]);
    [Key::F2, Key::J, Key::K, Key::ArrowRight].into_iter().for_each(|key| window.key(key));
    window.click("Masks");
    window.click("Level tab");
    window.click("Hide the lights");
    assert_ne!(window.color((230, 100)), rendered(window.scene(), (230, 100)));
    for note in ["Work light", "Masks overlay", "Lights hidden", "Solo", "Player moved"] {
        window.click(&format!("The canvas shows: {note}"));
    }
    window.key(Key::F3);
    window.click("The canvas shows: Lightmap alone");
    assert!(!window.shows("The canvas shows"));
    assert_eq!(window.color((230, 100)), rendered(window.scene(), (230, 100)));
}
