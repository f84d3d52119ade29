//! The manual's commands and scenes, run as they are printed.

use super::*;
use crate::fixtures::{in_project, try_parse};

/// The fenced blocks of a page, each with its language.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(in_project("docs").join(page)).unwrap().replace('\r', "");
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|it| it.split_once('\n'))
        .map(|(language, body)| (language.into(), body.into()))
        .collect()
}

/// Runs a page's commands. A `ron` block whose first line is a comment that names a file is
/// saved as that.
fn follow(page: &str, folder: &Folder) {
    let mut commands = 0;
    for (language, body) in blocks(page) {
        if let Some(name) = body
            .lines()
            .next()
            .and_then(|it| it.strip_prefix("// "))
            .filter(|it| it.ends_with(".ron"))
        {
            folder.write(name, &body);
        }
        for line in body.lines().filter(|it| language == "sh" && it.starts_with("rushlight ")) {
            let words = shlex::split(line).unwrap();
            let arguments = words[1..].iter().take_while(|it| *it != ">");
            let output = Command::new(env!("CARGO_BIN_EXE_rushlight"))
                .args(arguments)
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            let expected = i32::from(line.contains("# fails") || line.contains(" audit "));
            assert!(
                output.status.code() == Some(expected),
                "{page}: {line}\n{}",
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
            );
            commands += 1;
        }
    }
    assert!(commands > 0, "{page}");
}

fn with_gallery() -> Folder {
    let folder = Folder::new();
    for name in ["crypt.ron", "keep.ron", "village.ron", "village.art.png"] {
        folder.write(&format!("scenes/{name}"), fs::read(in_project("scenes").join(name)).unwrap());
    }
    folder
}

#[test]
fn the_tutorial_works_word_for_word() {
    follow("tutorial.md", &Folder::new());
}

#[test]
fn every_command_works() {
    follow("command-line.md", &with_gallery());
}

#[test]
fn a_level_goes_in_and_out() {
    let folder = with_gallery();
    folder.succeed("export scenes/keep.ron -o keep.tmx");
    follow("levels.md", &folder);
}

#[test]
fn checks_are_blessed_and_pass() {
    let folder = Folder::new();
    folder.write("scenes/room.ron", ROOM.replace("player:", "checks: [Golden()], player:"));
    follow("testing.md", &folder);
}

#[test]
fn another_engines_pictures_are_scored() {
    let folder = Folder::new();
    folder.write(
        "level.ron",
        ROOM.replace("lights: [", &format!("lights: [{}", "(at: (9, 9), radius: 20), ".repeat(3))),
    );
    folder.succeed("render level.ron -o lightmap.exr --view lightmap");
    folder.succeed("render level.ron -o torch-mask.png --view mask");
    follow("lab.md", &folder);
}

#[test]
fn every_scene_and_part_of_one_is_read() {
    for page in ["scenes.md", "living-world.md", "testing.md", "tutorial.md"] {
        for (_, body) in blocks(page).into_iter().filter(|it| it.0 == "ron") {
            let is_whole = body.contains("Scene(") || body.lines().any(|it| it == "(");
            try_parse(&if is_whole { body } else { format!("(size: (640, 480), {body})") })
                .unwrap_or_else(|error| panic!("{page}: {error}"));
        }
    }
}
