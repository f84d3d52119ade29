//! Commands that write: what they refuse to replace, and what they leave when a write fails.

use std::{collections::BTreeMap, fs, path::PathBuf};

use super::Folder;

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="16"
    tileheight="16"><imagelayer><image source="floor.png"/></imagelayer></map>"#;

/// Gives the level's picture noise from `seed`, so that its file is longer than its scene's.
fn draw_floor(folder: &Folder, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let floor = image::RgbImage::from_fn(32, 32, |_, _| [0; 3].map(|_| random.u8(..)).into());
    floor.save(folder.path("floor.png")).unwrap();
}

fn with_import() -> Folder {
    let folder = Folder::new();
    folder.write("a.tmx", MAP);
    draw_floor(&folder, 1);
    folder.run("import a.tmx -o a.ron");
    folder
}

/// Every entry of the folder, with its bytes if it is a file.
fn contents(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = folder.path("").read_dir().unwrap().map(|it| it.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[test]
fn a_scene_that_is_unreadable_handmade_or_of_another_level_needs_fresh() {
    let folder = with_import();
    folder.write("other/a.tmx", MAP);
    folder.write("bad.ron", [folder.read("a.ron").as_bytes(), b"// pr\xfcfen"].concat());
    for (line, cause) in [
        ("import a.tmx -o bad.ron --force", "is not UTF-8"),
        ("import a.tmx -o room.ron --force", "was not made by an import"),
        ("import other/a.tmx -o a.ron --force", "came from another file"),
    ] {
        let (before, (status, _, error)) = (contents(&folder), folder.run(line));
        assert!(status == 2 && error.contains(cause) && error.contains("--fresh"), "{error}");
        assert!(contents(&folder) == before && folder.run(&format!("{line} --fresh")).0 == 0);
    }
}

#[test]
fn an_option_that_is_given_wins_over_the_one_that_was_remembered() {
    let folder = Folder::new();
    let mask = image::GrayImage::from_fn(4, 1, |x, _| [[0, 150, 150, 255][x as usize]].into());
    mask.save(folder.path("m.png")).unwrap();
    for (options, walls) in [
        ("--threshold 200", 3),
        ("--force", 3),
        ("--force --threshold 128", 1),
        ("--force --invert", 3),
        ("--force --invert=false", 1),
    ] {
        let said = folder.succeed(&format!("import m.png -o m.ron {options}"));
        assert!(said.contains(&format!("{walls} of 4 pixels")), "{options}: {said}");
    }
    folder.succeed("import grid.map -o g.ron --tile-size 4");
    assert_eq!(folder.json("import grid.map -o g.ron --force --tile-size 16")["size"][0], 48);
}

#[test]
fn new_art_never_replaces_a_picture_that_a_copy_of_the_scene_shows() {
    let folder = with_import();
    let old = fs::read(folder.path("a.art.png")).unwrap();
    draw_floor(&folder, 2);
    assert!(folder.run("import a.tmx -o a.ron --force").1.contains("a.art-2.png"));
    assert_eq!(fs::read(folder.path("a.art.png")).unwrap(), old);
    draw_floor(&folder, 1);
    assert!(folder.run("import a.tmx -o a.ron --force").1.contains("its art in a.art.png"));
}

#[test]
fn a_picture_is_not_taken_for_a_scene() {
    let folder = Folder::new();
    image::RgbImage::new(8, 8).save(folder.path("a.jpg")).unwrap();
    let (_, _, error) = folder.run("audit a.jpg");
    assert!(error.contains("is a JPEG picture") && error.is_ascii(), "{error}");
}

#[cfg(unix)]
mod on_unix {
    use std::{
        ffi::OsStr,
        os::unix::{
            ffi::OsStrExt,
            fs::{MetadataExt, PermissionsExt, symlink},
        },
        process::Command,
    };

    use rushlight::{convert, format, strategy::Strategies};

    use super::*;

    /// Runs `line` as if the disk were full once a file reached so many `blocks` of 512 bytes.
    fn run_with_room_for(folder: &Folder, line: &str, blocks: u64) -> i32 {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_rushlight")]).current_dir(folder.path(""));
        shell.output().unwrap().status.code().unwrap()
    }

    /// Makes `line` fail at each of `outputs` in turn, in each way, and then lets it succeed.
    fn fail_each_write(folder: &Folder, line: &str, outputs: &[&str]) {
        let is_unchanged_by = |run: &dyn Fn() -> i32| {
            let before = contents(folder);
            run() == 2 && contents(folder) == before
        };
        for &name in outputs {
            let (path, aside) = (folder.path(name), folder.path("aside"));
            let run = || folder.run(line).0;
            if fs::rename(&path, &aside).is_ok() {
                fs::copy(&aside, &path).unwrap();
                fs::set_permissions(&path, PermissionsExt::from_mode(0o444)).unwrap();
                assert!(is_unchanged_by(&run), "{line}: {name} is read-only");
                fs::remove_file(&path).unwrap();
            }
            fs::create_dir(&path).unwrap();
            assert!(is_unchanged_by(&run), "{line}: {name} is a folder");
            fs::remove_dir(&path).and_then(|()| symlink("gone/file", &path)).unwrap();
            assert!(is_unchanged_by(&run), "{line}: {name} leads nowhere");
            fs::remove_file(&path).unwrap();
            _ = fs::rename(&aside, &path);
        }
        let before = contents(folder);
        let succeeds = |&blocks: &u64| {
            let status = run_with_room_for(folder, line, blocks);
            assert!(status == 0 || status == 2 && contents(folder) == before, "{line}: {blocks}");
            status == 0
        };
        assert!([0, 1, 4, 16, 1024].into_iter().find(succeeds) > Some(1), "{line}");
        assert!(contents(folder) != before, "{line}");
    }

    #[test]
    fn an_import_that_fails_at_any_write_leaves_every_file_as_it_was() {
        let folder = with_import();
        fail_each_write(&folder, "import a.tmx -o b.ron --force --fresh", &["b.ron"]);
        // With this note the scene is the longer file, so the disk fills after the art is written.
        let note = format!("note: {:?}, size", "a".repeat(9000));
        folder.write("a.ron", folder.read("a.ron").replacen("size", &note, 1));
        draw_floor(&folder, 2);
        fail_each_write(&folder, "import a.tmx -o a.ron --force", &[]);
        draw_floor(&folder, 3);
        fail_each_write(&folder, "import a.tmx -o a.ron --force --fresh", &["a.ron"]);
    }

    #[test]
    fn an_export_that_fails_at_any_write_leaves_every_file_as_it_was() {
        let folder = with_import();
        for seed in [2, 3] {
            draw_floor(&folder, seed);
            for name in ["b.tscn", "b.tmx"] {
                let line = format!("export a.tmx -o {name} --force");
                fail_each_write(&folder, &line, &[name, &format!("{name}.png")]);
            }
        }
    }

    /// The temporary name of a file is longer than its own, so one whose name is near the system's
    /// limit is written in full and then fails to take its place: the very last step.
    #[test]
    fn a_save_that_fails_at_any_write_leaves_every_file_as_it_was() {
        let folder = with_import();
        let open = convert::open(folder.path("a.tmx"), &Default::default(), &Strategies::default());
        let scene = open.unwrap().scene;
        let (no_art, no_scene) = ("n".repeat(240) + ".ron", format!("n.{}", "r".repeat(250)));
        folder.write(&no_art, "old");
        folder.write(&no_scene, "old");
        fs::create_dir(folder.path("folder.ron")).unwrap();
        for (name, culprit) in [(&*no_art, "art.png"), (&no_scene, "rrr"), ("folder.ron", "ron")] {
            let (before, error) = (contents(&folder), format::save(&scene, folder.path(name)));
            assert!(error.unwrap_err().path.to_str().unwrap().ends_with(culprit));
            assert!(contents(&folder) == before, "{name}");
        }
    }

    #[test]
    fn a_scene_behind_a_link_finds_its_art_and_is_saved_through_the_link() {
        let folder = with_import();
        fs::create_dir(folder.path("links")).unwrap();
        symlink("../a.ron", folder.path("links/link.ron")).unwrap();
        folder.succeed("render links/link.ron -o out.png");
        draw_floor(&folder, 2);
        assert_eq!(folder.run("import a.tmx -o links/link.ron --force").0, 0);
        assert!(folder.path("links/link.ron").is_symlink());
        folder.succeed("render a.ron -o out.png");

        // A store of files keeps the scene far from its neighbours.
        fs::rename(folder.path("a.ron"), folder.path("links/stored")).unwrap();
        symlink("links/stored", folder.path("a.ron")).unwrap();
        folder.succeed("render a.ron -o out.png");
    }

    #[test]
    fn a_link_that_leads_nowhere_gets_an_ordinary_file_at_its_end() {
        let folder = Folder::new();
        symlink("real.png", folder.path("link.png")).unwrap();
        folder.succeed("render room.ron -o link.png");
        let mode = |name| folder.path(name).metadata().unwrap().mode();
        assert!(folder.path("link.png").is_symlink() && mode("real.png") == mode("room.ron"));
    }

    #[test]
    fn names_with_odd_bytes_and_backslashes_are_found_again() {
        for stem in [&b"caf\xe9"[..], b"a\\b", "光 \"quoted\"".as_bytes()] {
            let folder = with_import();
            let name =
                |ending: &str| OsStr::from_bytes(&[stem, ending.as_bytes()].concat()).to_owned();
            // Some file systems hold only Unicode.
            if fs::rename(folder.path("a.tmx"), folder.path("").join(name(".tmx"))).is_err() {
                continue;
            }
            for _ in 0..2 {
                let mut import = folder.command("import --force");
                let output = import.arg(name(".tmx")).arg("-o").arg(name(".ron")).output().unwrap();
                assert!(output.status.success(), "{output:?}");
            }
            assert!(folder.path("").join(name(".art.png")).exists());
        }
    }
}
