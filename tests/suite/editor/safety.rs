//! Nothing is ever lost.

use std::{fs, path::Path};

use rushlight::{
    document::{Document, Recovery},
    scene::Art,
};

use super::*;

fn scene_file(folder: &Path) -> PathBuf {
    fs::write(folder.join("level.ron"), ROOM).unwrap();
    folder.join("level.ron")
}

fn with_state(path: &Path, state: &Path) -> Window {
    let opened = convert::open(path, &convert::Options::default(), &Strategies::default()).unwrap();
    Window::with_state(opened, Some(path.into()), Some(state.into()))
}

fn copies(state: &Path) -> Vec<PathBuf> {
    if state.exists() {
        files_under(state, "ron").into_iter().filter(|it| it.parent() != Some(state)).collect()
    } else {
        Vec::new()
    }
}

#[test]
fn work_comes_back_after_a_kill_but_not_from_an_editor_that_still_runs() {
    let folder = tempfile::tempdir().unwrap();
    let (path, [live, left]) =
        (scene_file(folder.path()), ["live", "left"].map(|it| folder.path().join(it)));
    let mut first = with_state(&path, &live);
    first.key(Key::B);
    first.hold(&[(100.0, 20.0), (140.0, 90.0)]);
    first.wait_until(|it| {
        copies(&live)
            .first()
            .is_some_and(|copy| parse(&fs::read_to_string(copy).unwrap()) == *it.scene())
    });
    assert!(!with_state(&path, &live).shows("Recover"));

    // A kill in the middle of that stroke would leave just these files, and no lock on them.
    fs::create_dir_all(left.join("recovery")).unwrap();
    for file in live.join("recovery").read_dir().unwrap().map(Result::unwrap) {
        fs::write(
            left.join("recovery").join(file.file_name()),
            fs::read(file.path()).unwrap_or_default(),
        )
        .unwrap();
    }
    let mut second = with_state(&path, &left);
    second.click("Recover");
    assert!(second.scene() == first.scene() && second.0.state().document().is_modified());
    second.wait_until(|_| {
        copies(&left).iter().all(|it| !live.join("recovery").join(it.file_name().unwrap()).exists())
    });
    second.chord(Modifiers::COMMAND, Key::S);
    assert!(parse(&fs::read_to_string(&path).unwrap()) == *first.scene());
    second.wait_until(|_| copies(&left).is_empty());
}

#[test]
fn a_file_changed_underneath_reloads_or_asks() {
    let folder = tempfile::tempdir().unwrap();
    let path = scene_file(folder.path());
    let mut window = Window::on_file(path.clone());
    fs::write(&path, "(size: (100, 100)) // theirs").unwrap();
    window.wait_until(|it| it.scene().bounds().right == 100);
    assert!(!window.0.state().document().is_modified());

    fs::write(&path, "(size: (100, 100), half typed").unwrap();
    window.wait_until(|it| it.shows("level.ron:1:"));
    window.click("OK");
    window.key(Key::Num1);
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(window.shows("Overwrite") && fs::read_to_string(&path).unwrap().contains("half typed"));
    window.click("Cancel");

    fs::write(&path, "(size: (50, 50))").unwrap();
    window.wait_until(|it| it.shows("Keep mine"));
    window.click("Reload");
    assert_eq!(window.scene().bounds().right, 50);
    window.chord(Modifiers::COMMAND, Key::Z);
    window.chord(Modifiers::COMMAND, Key::S);
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.contains("ray-polygon") && saved.contains("// theirs"), "{saved}");
}

#[test]
fn a_failed_save_says_why_and_closing_still_asks() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on_file(scene_file(folder.path()));
    window.key(Key::Num1);
    folder.close().unwrap();
    window
        .0
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    window.settle();
    window.click("Save");
    assert!(
        window.shows("level.ron: cannot be written") && window.0.state().document().is_modified()
    );
}

#[test]
fn a_number_is_saved_as_far_as_it_was_typed_and_a_visit_rounds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = scene_file(folder.path());
    fs::write(
        &path,
        "(size: (320, 200), lights: [(at: (60.00390625, 100), radius: 300, intensity: 0.0004)])",
    )
    .unwrap();
    let mut window = Window::on_file(path.clone());
    window.drag(&[(60.0, 100.0)]);
    for label in ["Position", "Intensity", "Radius"] {
        window.0.get_by_role_and_label(Role::SpinButton, label).click();
        window.settle();
    }
    window.0.event(Event::Text("77 px".into()));
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .contains("(at: (60.00390625, 100), radius: 77, intensity: 0.0004)")
    );
}

#[test]
fn the_layout_and_recent_files_are_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let (path, state) = (scene_file(folder.path()), folder.path().join("state"));
    with_state(&path, &state).click("Level tab");
    let mut window = Window::with_state(
        Opened { scene: examples::demo(), import_report: None },
        None,
        Some(state),
    );
    assert!(window.shows("Exposure"));
    window.click("File");
    window.0.get_by_label_contains("Open recent").click();
    window.settle();
    window.click("level.ron");
    assert!(*window.scene() == parse(ROOM));
}

#[test]
fn unsaved_work_survives_a_cancel_a_bad_file_and_a_failed_save() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::on(parse(ROOM)));
    let other = folder.path().join("other.ron");
    fs::write(&other, "(size: oops)").unwrap();
    window.key(Key::Num1);
    let edited = window.scene().clone();
    window.chord(Modifiers::COMMAND, Key::N);
    window.click("Cancel");

    window.chord(Modifiers::COMMAND, Key::O);
    window.click("Discard");
    window.enter(other.to_str().unwrap());
    assert!(window.shows("other.ron:1:7"));
    window.key(Key::Escape);

    window.chord(Modifiers::COMMAND, Key::S);
    window.enter(folder.path().join("no/such.ron").to_str().unwrap());
    assert!(window.shows("cannot be written"));
    window.enter(other.to_str().unwrap());
    assert!(
        window.shows("already exists") && fs::read_to_string(&other).unwrap() == "(size: oops)"
    );
    assert!(*window.scene() == edited && window.0.state().document().is_modified());
    window.click("Replace");
    assert!(parse(&fs::read_to_string(&other).unwrap()) == edited);
}

#[test]
fn saving_an_import_never_touches_its_source() {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), "type octile\nheight 1\nwidth 3\nmap\n..@\n");
    fs::write(folder.path().join("den.map"), text).unwrap();
    let mut window = Window::on_file(folder.path().join("den.map"));
    window.chord(Modifiers::COMMAND, Key::S);
    window.key(Key::Enter);
    assert_eq!(fs::read_to_string(folder.path().join("den.map")).unwrap(), text);
    assert!(*Window::on_file(folder.path().join("den.ron")).scene() == *window.scene());
}

#[test]
fn a_read_only_file_is_not_replaced_and_a_deleted_one_counts_as_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let path = scene_file(folder.path());
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    let mut window = Window::on_file(path.clone());
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(window.shows("read-only"));
    window.click("OK");
    fs::set_permissions(&path, writable).unwrap();
    fs::remove_file(&path).unwrap();
    window.wait_until(|it| it.0.state().document().is_modified());
}

#[test]
fn recovered_work_takes_an_examples_art_along_and_outlives_missing_art() {
    let (folder, strategies) = (tempfile::tempdir().unwrap(), Strategies::default());
    let recovered = |scene: Scene, meanwhile: &dyn Fn()| {
        let mut document = Document::new(scene, None);
        document.edit("edit").wall_light = 1;
        let place = folder.path().join("recovery");
        Recovery::start(&place).unwrap().keep(document.snapshot().as_ref()).unwrap();
        meanwhile();
        Recovery::abandoned(&place).unwrap().restore(&strategies).unwrap()
    };
    let (mut document, _) = recovered(examples::EXAMPLES[3].scene(), &|| ());
    document.save_as(&folder.path().join("mine.ron")).unwrap();
    assert!(
        fs::read_to_string(folder.path().join("mine.ron"))
            .unwrap()
            .contains("art: \"mine.art.png\"")
    );

    let (mut scene, art) = (parse(ROOM), folder.path().join("mine.art.png"));
    scene.art = Some(Art::open(&art).unwrap());
    let (document, lost) = recovered(scene, &|| fs::remove_file(&art).unwrap());
    assert!(document.scene().wall_light == 1 && lost.unwrap().path.ends_with("mine.art.png"));
}

#[test]
fn a_dropped_file_opens_once_unsaved_work_is_settled() {
    #[derive(Debug)]
    struct Dropped(PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::on(examples::demo()));
    window.key(Key::Num1);
    window
        .0
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(Dropped(scene_file(folder.path()))));
    window.settle();
    window.click("Discard");
    assert!(*window.scene() == parse(ROOM));
}

#[test]
fn a_panic_leaves_the_newest_work_to_be_recovered() {
    let state = tempfile::tempdir().unwrap();
    let start = || {
        Window::with_state(
            Opened { scene: parse(ROOM), import_report: None },
            None,
            Some(state.path().into()),
        )
    };
    let crash = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut window = start();
        window.key(Key::L);
        window.drag(&[(200.5, 50.5)]);
        panic!("a fault inside the editor");
    }));
    assert!(crash.is_err());
    let mut window = start();
    window.click("Recover");
    assert_eq!(window.scene().lights.len(), 2);
}

/// Leaves a copy of `path` with that much `wall_light` in `state`, as a crash would.
fn abandon(path: &Path, state: &Path, wall_light: u32) {
    let mut document = Document::new(parse(ROOM), Some(path));
    document.edit("edit").wall_light = wall_light;
    let copy = Recovery::start(&state.join("recovery")).unwrap();
    copy.keep(document.snapshot().as_ref()).unwrap();
}

/// The wall light of each copy in `state`, in rising order.
fn kept_work(state: &Path) -> Vec<u32> {
    let read = |copy: &PathBuf| parse(&fs::read_to_string(copy).unwrap()).wall_light;
    let mut kept: Vec<_> = copies(state).iter().map(read).collect();
    kept.sort();
    kept
}

/// An editor that has recovered work with a wall light of 1, and then reloaded a file with 9.
fn recovered_and_reloaded(folder: &Path) -> (Window, PathBuf) {
    let (path, state) = (scene_file(folder), folder.join("state"));
    abandon(&path, &state, 1);
    let mut window = with_state(&path, &state);
    window.click("Recover");
    fs::write(&path, "(size: (50, 50), wall_light: 9)").unwrap();
    window.wait_until(|it| it.shows("Keep mine"));
    window.click("Reload");
    assert_eq!(window.scene().wall_light, 9);
    (window, state)
}

#[test]
fn work_that_a_reload_replaced_is_kept_until_it_is_saved_or_discarded() {
    type Ending = fn(&mut Window);
    let endings: [(Ending, &[u32]); 7] = [
        (|_| {}, &[1]),
        (|it| it.key(Key::Num1), &[1, 9]),
        (|it| [Key::S, Key::Q].into_iter().for_each(|key| it.chord(Modifiers::COMMAND, key)), &[1]),
        (|it| it.answer(Key::Q, "Keep"), &[1]),
        (|it| it.answer(Key::Q, "Discard"), &[]),
        (|it| [Key::Z, Key::S].into_iter().for_each(|key| it.chord(Modifiers::COMMAND, key)), &[]),
        (
            |it| {
                it.answer(Key::N, "Keep");
                it.click("Create");
            },
            &[1],
        ),
    ];
    for (index, (ending, kept)) in endings.into_iter().enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let (mut window, state) = recovered_and_reloaded(folder.path());
        ending(&mut window);
        drop(window);
        assert_eq!(kept_work(&state), kept, "ending {index}");
    }
}

impl Window {
    /// Presses Ctrl and `key`, and clicks `button` in the question that this raises.
    fn answer(&mut self, key: Key, button: &str) {
        self.chord(Modifiers::COMMAND, key);
        self.click(button);
    }
}

#[test]
fn the_close_button_asks_about_replaced_work_which_never_overwrites_the_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, state) = recovered_and_reloaded(folder.path());
    let viewport = window.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    window.settle();
    window.click("Keep");
    drop(window);
    let mut window = with_state(&folder.path().join("level.ron"), &state);
    window.click("Recover");
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(window.scene().wall_light == 1 && window.shows("The file has changed"));
}

#[test]
fn each_of_several_copies_outlives_a_dismissal_an_undo_and_another_crash() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    for (name, wall_light) in [("a.ron", 1), ("b.ron", 2), ("c.ron", 3)] {
        fs::write(folder.path().join(name), ROOM).unwrap();
        abandon(&folder.path().join(name), &state, wall_light);
    }
    let start = || with_state(&scene_file(folder.path()), &state);
    let mut window = start();
    window.key(Key::Escape);
    window.click("File");
    window.click("Recover unsaved work…");
    window.click("a.ron, a moment ago");
    window.click("Recover");
    window.key(Key::Num1);
    (0..2).for_each(|_| window.chord(Modifiers::COMMAND, Key::Z));
    window.answer(Key::O, "Discard");
    window.key(Key::Escape);
    assert_eq!(window.scene().wall_light, 1);
    drop(window);
    assert_eq!(kept_work(&state), [1, 2, 3]);

    let mut window = start();
    window.click("b.ron, a moment ago");
    window.click("Discard");
    window.click("c.ron, a moment ago");
    window.click("Recover");
    window.answer(Key::Q, "Discard");
    drop(window);
    assert_eq!(kept_work(&state), [1]);
}

#[test]
fn only_the_storage_modules_touch_files_and_only_the_jobs_start_threads() {
    let disk = [
        "fs::",
        "File::open",
        "File::create",
        ".exists()",
        ".is_dir()",
        ".read_dir()",
        ".metadata()",
        ".canonicalize()",
        "file::read",
        "file::write",
        "format::load",
        "format::save",
        "convert::open",
        "Art::open",
        "Art::read",
        "Level::read",
        ".save(path",
        ".save_png(",
        "rfd::",
        "dirs::",
    ];
    let threads = ["std::thread", "ThreadPool"];
    let folders = ["src/gui", "src/edit", "src/document"].map(in_project);
    let files: Vec<_> = folders.iter().flat_map(|it| files_under(it, "rs")).collect();
    for (calls, owner) in [(&disk[..], "storage.rs"), (&threads[..], "jobs/thread.rs")] {
        let uses = |path: &&PathBuf| {
            let text = fs::read_to_string(path).unwrap();
            calls.iter().any(|call| text.contains(call))
        };
        let users: Vec<_> = files.iter().filter(uses).collect();
        assert!(!users.is_empty() && users.iter().all(|it| it.ends_with(owner)), "{users:?}");
    }
}
