//! Files that change under the editor, and work that it does away from the window's thread.

use std::{fs, path::Path};

use super::*;

const RED: [u8; 4] = [200, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];

fn paint(path: &Path, color: [u8; 4]) {
    image::RgbaImage::from_pixel(32, 32, color.into()).save(path).unwrap();
}

impl Window {
    fn wait_for_color(&mut self, color: [u8; 4]) {
        self.wait_until(|it| it.0.state().shown_color(Pixel::new(3, 3)) == Some(color));
    }
}

#[test]
fn art_that_changes_on_disk_is_shown_and_is_no_edit() {
    let folder = tempfile::tempdir().unwrap();
    let [scene, art] = ["level.ron", "floor.png"].map(|it| folder.path().join(it));
    paint(&art, RED);
    fs::write(&scene, r##"(size: (32, 32), art: "./floor.png", ambient: "#fff")"##).unwrap();
    let mut window = Window::on_file(scene.clone());
    window.wait_for_color(RED);
    window.key(Key::Num1);

    fs::write(&art, "half written").unwrap();
    window.wait_until(|it| it.shows("The art is shown as it was"));
    assert_eq!(window.color((3, 3)), RED);
    paint(&art, BLUE);
    window.wait_for_color(BLUE);

    window.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.color((3, 3)), BLUE);
    assert!(!window.0.state().document().is_modified());
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(&scene).unwrap().contains(r#"art: "./floor.png""#));
}

#[test]
fn an_examples_art_is_watched_once_it_has_been_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(examples::EXAMPLES[3].scene());
    window.chord(Modifiers::COMMAND, Key::S);
    window.enter(folder.path().join("mine.ron").to_str().unwrap());
    paint(&folder.path().join("mine.art.png"), BLUE);
    window.wait_until(|it| it.shows("Reloaded mine.art.png"));
    assert!(!window.0.state().document().is_modified());
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

/// The new art is a pipe, so that the reload lasts until the test lets it end.
#[test]
#[cfg(unix)]
fn the_window_runs_during_a_reload_and_a_cancelled_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [scene, pipe] = ["level.ron", "slow.png"].map(|it| folder.path().join(it));
    fs::write(&scene, ROOM).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut window = Window::on_file(scene.clone());
    let theirs = folder.path().join("theirs.ron");
    fs::write(&theirs, r#"(size: (50, 50), art: "slow.png")"#).unwrap();
    fs::rename(theirs, &scene).unwrap();
    window.run_until(|it| it.shows("Reloading level.ron"));
    window.key(Key::Escape);
    fs::write(&pipe, "").unwrap();
    assert!(*window.scene() == parse(ROOM));
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(window.shows("Overwrite"));
}
