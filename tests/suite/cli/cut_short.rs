//! Commands whose reader goes away, or that are stopped.

use std::io;

use super::Folder;

#[test]
fn closed_pipes_change_neither_the_status_nor_the_files() {
    let folder = Folder::new();
    for (line, status) in [
        ("explain room.ron 9,9 --csv -o discs.png", 0),
        ("walk room.ron 9E", 0),
        ("audit grid.map", 0),
        ("test room.ron --junit none.xml", 1),
        ("render none.ron -o a.png", 2),
    ] {
        let (_, pipe) = io::pipe().unwrap();
        let ended = folder.command(line).stdout(pipe.try_clone().unwrap()).stderr(pipe).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{line}");
    }
    assert!(folder.path("discs.png").exists() && folder.path("none.xml").exists());
}

#[test]
#[cfg(unix)]
fn a_film_that_is_stopped_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    folder.write("a.gif", "old");
    let count = || folder.path("").read_dir().unwrap().count();
    let before = count();
    let mut film = folder.command("render room.ron -o a.gif --tick 0..300000").spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    film.kill().unwrap();
    assert!(!film.wait().unwrap().success());
    assert_eq!((count(), &*folder.read("a.gif")), (before, "old"));
}
