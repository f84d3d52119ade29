//! Importing, auditing and exporting in the editor.

use std::fs;

use super::*;

const MAP: &str = r#"<map orientation="orthogonal" width="20" height="12"
    tilewidth="16" tileheight="16">
    <objectgroup name="Stone"><object x="96" y="0" width="16" height="99"/></objectgroup></map>"#;

fn material(window: &Window, x: i32) -> Option<Material> {
    Masks::new(window.scene()).material(Pixel::new(x, 9))
}

#[test]
fn walls_are_chosen_with_a_preview_and_importing_again_keeps_edits() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.tmx"), MAP).unwrap();
    let mut window = Window::on_file(folder.path().join("a.tmx"));
    assert!(window.shows("No walls were found") && material(&window, 100).is_none());
    window.click("Role of Stone");
    window.click("Curtain");
    assert_eq!(material(&window, 100), Some(Material::Curtain));
    window.click("Done");
    window.key(Key::L);
    window.drag(&[(40.5, 40.5)]);

    fs::write(folder.path().join("a.tmx"), MAP.replace("96", "192")).unwrap();
    for (answer, x) in [("Cancel", 100), ("Done", 200)] {
        window.chord(Modifiers::COMMAND, Key::I);
        assert!(material(&window, 200).is_some());
        window.click(answer);
        assert!(
            material(&window, x).is_some()
                && material(&window, 300 - x).is_none()
                && window.scene().lights.len() == 1
        );
    }
    window.chord(Modifiers::COMMAND, Key::Z);
    assert!(material(&window, 100).is_some());
}

#[test]
fn a_finding_is_fixed_by_a_click_that_can_be_undone() {
    let level = parse(
        r#"(size: (320, 200), pixels: {99: "50#2.268#"}, lights: [(at: (51, 60), radius: 99)])"#,
    );
    let mut window = Window::on(level.clone());
    window.key(Key::F10);
    window.wait_until(|it| it.shows("1 leak."));
    window.click("Seal the gap");
    window.wait_until(|it| it.shows("Nothing was found"));
    window.chord(Modifiers::COMMAND, Key::Z);
    assert!(*window.scene() == level);
}

#[test]
fn an_export_says_what_it_left_out() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::on(examples::demo()));
    window.chord(Modifiers::COMMAND, Key::E);
    window.click("Export…");
    window.enter(folder.path().join("baked").to_str().unwrap());
    window.wait_until(|it| it.shows("Left out: the player"));
    assert_eq!(image::image_dimensions(folder.path().join("baked.png")).unwrap(), (384, 256));
}
