//! The export dialog: its preview, its lists and the names that it offers.

use std::fs;

use super::*;

#[test]
fn export_never_offers_or_replaces_the_art() {
    let folder = tempfile::tempdir().unwrap();
    let [scene, art] = ["cave.ron", "cave-lightmap.png"].map(|it| folder.path().join(it));
    image::RgbImage::new(8, 8).save(&art).unwrap();
    fs::write(&scene, r#"(size: (8, 8), art: "cave-lightmap.png")"#).unwrap();
    let (before, mut window) = (fs::read(&art).unwrap(), Window::on_file(scene));
    window.chord(Modifiers::COMMAND, Key::E);
    window.key(Key::Enter);
    assert!(window.shows("Export the scene") && !window.shows("cave-lightmap.png"));
    window.key(Key::Enter);
    window.wait_until(|it| it.shows("cave-lightmap-2.png."));
    window.key(Key::Enter);

    window.chord(Modifiers::COMMAND, Key::E);
    window.key(Key::Enter);
    window.enter("cave-lightmap");
    window.key(Key::Enter);
    assert!(window.shows("the scene is made from this file") && !window.shows("Replace"));
    assert!(fs::read(&art).unwrap() == before);
}

#[test]
fn export_previews_and_writes_the_timelines_tick() {
    let scene = parse(
        "(size: (64, 48), sky: (hour: 12, day: 24),
            lights: [(name: \"Lamp\", at: (20, 23), radius: 40, night_only: true)])",
    );
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::on(scene.clone()));
    window.chord(Modifiers::COMMAND, Key::E);
    window.wait_until(|it| it.shows("not baked: Lamp"));
    window.key(Key::Escape);
    window.set_number("Tick", "720");
    window.chord(Modifiers::COMMAND, Key::E);
    window.wait_until(|it| it.shows("64 × 48 px, at tick 720"));
    assert!(!window.shows("not baked"));
    window.click("Export…");
    window.enter(folder.path().join("night").to_str().unwrap());
    window.wait_until(|it| it.shows("Exported"));
    let request = Request::whole(&scene).view(rushlight::View::Lightmap).tick(720);
    let frame: Frame = Engine::default().frame(&scene, request).unwrap();
    let written = image::open(folder.path().join("night.png")).unwrap().into_rgba8();
    assert!(*written == *frame.pixels().as_flattened());
}

#[test]
fn escape_closes_only_a_list_and_the_list_opens_on_top_again() {
    let mut window = Window::on(parse(ROOM));
    for (format, row) in [("Outlines, SVG", "Simplify"), ("Baked light, linear EXR", "Shows")] {
        window.chord(Modifiers::COMMAND, Key::E);
        window.click_within_a_frame(Role::ComboBox, "Format");
        window.key(Key::Escape);
        assert!(window.shows("Export…") && !window.shows("Tiled map"));
        window.click_within_a_frame(Role::ComboBox, "Format");
        window.key(Key::Escape);
        window.key(Key::Escape);
        assert!(!window.shows("Export…"));

        window.chord(Modifiers::COMMAND, Key::E);
        window.click_within_a_frame(Role::ComboBox, "Format");
        window.click(format);
        assert!(window.shows(row));
        window.click("Export…");
        window.key(Key::Escape);
    }
}

impl Window {
    /// Presses and releases between two frames, as a quick click or a tap does.
    fn click_within_a_frame(&mut self, role: Role, label: &str) {
        let pos = self.0.get_by_role_and_label(role, label).rect().center();
        let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
        let click =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.0.hover_at(pos);
        self.settle();
        self.0.input_mut().events.extend(click);
        self.settle();
    }
}
