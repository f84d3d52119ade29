//! `rushlight test`

use std::fs;

use serde_json::{Value, json};

use super::Folder;

/// Its checks start on line 3.
fn scene(checks: &[&str]) -> String {
    format!(
        "(size: (32, 32), lights: [(at: (4, 4), radius: 16)],\nchecks: [\n{}])",
        checks.join(",\n")
    )
}

#[test]
fn every_failure_is_reported_with_its_line_and_a_broken_scene_stops_nothing() {
    let folder = Folder::new();
    folder.write("a/broken.ron", "(size: (32, 32),\n  lihgts: [])");
    folder.write("b/c.ron", scene(&["Dark(at: (5, 5))", "Lit(at: (5, 5))", "Lit(at: (30, 30))"]));
    let (status, out, _) = folder.run("test --json");
    let report: Value = serde_json::from_str(&out).unwrap();
    let found: Vec<_> = report["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["line"], it["status"]]))
        .collect();
    assert_eq!(
        (status, json!(found)),
        (2, json!([[2, "error"], [3, "failed"], [4, "passed"], [5, "failed"]]))
    );

    let (status, out, _) = folder.run("test b");
    assert!(
        status == 1 && out.contains("c.ron:3: Dark at 5, 5") && out.contains("c.ron:5"),
        "{out}"
    );
}

#[test]
fn a_filter_chooses_checks_and_a_run_of_none_fails() {
    let folder = Folder::new();
    assert_eq!(folder.run("test").0, 1);
    folder.write("a.ron", scene(&[r#"Lit(at: (5, 5), name: "Porch")"#, "Dark(at: (5, 5))"]));
    assert!(folder.succeed("test --filter porch").starts_with("1 passed"));
    assert_eq!(folder.run("test --filter cellar").0, 1);
    assert_eq!(folder.run("test absent").0, 2);
}

#[test]
fn blessing_writes_only_what_is_missing_or_differs() {
    let folder = Folder::new();
    let text = scene(&["Golden()", "Golden(view: Mask)"]);
    ["a.ron", "b.ron"].into_iter().for_each(|it| folder.write(it, &text));
    let (status, out, _) = folder.run("test");
    assert!(
        status == 1
            && out.matches("golden is missing").count() == 4
            && !folder.path("a.golden").exists()
    );
    assert_eq!(folder.json("test a.ron --bless")["blessed"], 2);
    assert!(!folder.path("b.golden").exists() && folder.json("test --bless")["blessed"] == 2);

    folder.write("a.ron", text.replace("radius: 16", "radius: 17"));
    let out = folder.succeed("test --bless").replace('\\', "/");
    assert!(out.starts_with("wrote a.golden/final.png\n3 passed, 1 blessed"), "{out}");
    assert_eq!(folder.json("test")["passed"], 4);
}

#[test]
fn pruning_deletes_only_unclaimed_files_that_the_runner_wrote() {
    let folder = Folder::new();
    let names = ["kept", "dropped", "art"].map(|it| format!("Golden(name: {it:?})"));
    folder.write("a.ron", scene(&names.each_ref().map(|it| &**it)));
    ["gone.ron", "broken.ron"].into_iter().for_each(|it| folder.write(it, scene(&["Golden()"])));
    folder.succeed("test --bless");
    folder.succeed("render room.ron -o a.golden/mine.png");
    folder.write("a.golden/notes.txt", "mine");
    folder
        .write("a.ron", scene(&[&names[0]]).replace("(size", r#"(art: "a.golden/art.png", size"#));
    folder.write("broken.ron", "(");
    fs::remove_file(folder.path("gone.ron")).unwrap();

    let (_, out, _) = folder.run("test");
    assert!(out.matches("orphan ").count() == 2 && folder.path("gone.golden").exists(), "{out}");
    folder.succeed("test a.ron gone.golden broken.golden --bless --prune");
    assert!(!folder.path("a.golden/dropped.png").exists() && !folder.path("gone.golden").exists());
    for kept in [
        "a.golden/kept.png",
        "a.golden/art.png",
        "a.golden/mine.png",
        "a.golden/notes.txt",
        "broken.golden/final.png",
    ] {
        assert!(folder.path(kept).exists(), "{kept}");
    }
}

#[test]
fn only_a_whole_run_that_passes_prunes() {
    let folder = Folder::new();
    ["a.ron", "other.ron"].into_iter().for_each(|it| folder.write(it, scene(&["Golden()"])));
    folder.succeed("test --bless");
    fs::rename(folder.path("a.ron"), folder.path("b.ron")).unwrap();
    let keeps = |options: &str, status| {
        let (found, out, _) = folder.run(&format!("test --prune {options}"));
        assert!(found == status && out.contains("not pruned"), "{options}: {found}, {out}");
        assert!(folder.path("a.golden/final.png").exists(), "{options}");
    };
    keeps("", 1);
    assert!(folder.run("test --prune --json").1.contains(r#""pruned":false"#));
    keeps("--filter other", 0);
    keeps("a.golden", 1);
    keeps("--bless . absent", 2);
    keeps("--junit room.ron/out.xml", 2);
    assert_eq!(folder.json("test --prune")["pruned"], true);
    assert!(!folder.path("a.golden").exists() && folder.path("b.golden/final.png").exists());
}

#[test]
fn pruning_spares_what_a_scene_outside_the_run_needs() {
    let folder = Folder::new();
    folder.write("a.ron", scene(&["Golden()", r#"Golden(name: "art")"#]));
    folder.write("b.scene", scene(&["Golden()"]));
    folder.succeed("test a.ron b.scene --bless");
    folder.write("a.ron", scene(&["Golden()"]));
    folder.write("c.ron", r#"(size: (32, 32), art: "a.golden/art.png")"#);
    assert_eq!(folder.json("test a.ron --prune")["orphans"], json!([]));
    assert_eq!(folder.json("test --prune")["orphans"], json!([]));
    assert!(folder.path("a.golden/art.png").exists() && folder.path("b.golden/final.png").exists());
}

#[test]
fn blessing_spares_another_scenes_art() {
    let folder = Folder::new();
    folder.write("a.ron", scene(&["Golden()"]));
    folder.write("b.ron", r#"(size: (64, 48), art: "a.golden/final.png")"#);
    fs::create_dir(folder.path("a.golden")).unwrap();
    folder.succeed("render room.ron -o a.golden/final.png");
    let art = fs::read(folder.path("a.golden/final.png")).unwrap();
    let (status, out, _) = folder.run("test a.ron --bless");
    assert!(status == 1 && out.contains("another scene reads"), "{out}");
    assert!(fs::read(folder.path("a.golden/final.png")).unwrap() == art);
}

#[cfg(unix)]
#[test]
fn neither_blessing_nor_pruning_harms_a_file_behind_a_symbolic_link() {
    use std::os::unix::fs::symlink;

    let folder = Folder::new();
    ["here/a.ron", "there/b.ron"].into_iter().for_each(|it| folder.write(it, scene(&["Golden()"])));
    folder.succeed("test --bless");
    symlink("../there/b.golden", folder.path("here/shared.golden")).unwrap();
    folder.succeed("test here --prune");
    assert!(folder.path("there/b.golden/final.png").exists());

    fs::remove_file(folder.path("here/a.golden/final.png")).unwrap();
    symlink("../../room.ron", folder.path("here/a.golden/final.png")).unwrap();
    assert_eq!(folder.run("test here --bless").0, 1);
    assert_eq!(folder.read("room.ron"), super::ROOM);
}

// Other systems refuse such names.
#[cfg(target_os = "linux")]
#[test]
fn names_with_odd_bytes_or_backslashes_stay_apart_in_goldens_and_reports() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let folder = Folder::new();
    let path = |name: &[u8]| folder.path("").join(OsStr::from_bytes(name));
    for name in [&b"caf\xE9.ron"[..], b"caf\xE8.ron", br"a\b.ron"] {
        fs::write(path(name), scene(&["Golden()"])).unwrap();
    }
    folder.write("a/b.ron", scene(&["Golden()"]));
    assert_eq!(folder.json("test --bless --junit out.xml")["blessed"], 4);
    let report = folder.json("test");
    let files: Vec<_> = report["checks"].as_array().unwrap().iter().map(|it| &it["file"]).collect();
    assert_eq!(json!(files), json!(["a/b.ron", r"a\b.ron", r"caf\xE8.ron", r"caf\xE9.ron"]));
    assert!(folder.read("out.xml").contains(r#"classname="caf\xE9.ron""#));
    for filter in [r"a\b", "a/b", r"caf\xE9"] {
        assert_eq!(folder.json(&format!("test --filter {filter}"))["passed"], 1, "{filter}");
    }

    fs::remove_file(path(b"caf\xE8.ron")).unwrap();
    assert_eq!(folder.json("test --prune")["orphans"], json!([r"caf\xE8.golden/final.png"]));
    assert!(path(b"caf\xE9.golden/final.png").exists() && path(br"a\b.golden/final.png").exists());
}

#[test]
fn a_sampled_score_says_so_in_every_form() {
    let folder = Folder::new();
    for command in ["compare room.ron --only row-sweep", "sweep room.ron --vary ray-polygon.rays=9"]
    {
        for (scope, is_sample) in [("", false), ("--one-in 2", true)] {
            let line = format!("{command} --samples 4 {scope}");
            let csv = folder.run(&format!("{line} --csv"));
            let said = [
                csv.1.contains(",sampled"),
                csv.2.contains("That is a sample"),
                folder.json(&line)["sampled"] == true,
            ];
            assert_eq!(said, [is_sample; 3], "{line}");
        }
    }
}

#[test]
fn a_scene_is_stale_once_its_source_changes_in_more_than_line_ends() {
    let folder = Folder::new();
    folder.run("import grid.map -o grid.ron");
    folder.write(
        "grid.ron",
        folder.read("grid.ron").replace("    size:", "    checks: [Dark(at: (1, 1))],\n    size:"),
    );
    folder.write("grid.map", folder.read("grid.map").replace('\n', "\r\n"));
    assert_eq!(folder.json("test")["passed"], 2);
    folder.write("grid.map", folder.read("grid.map").replace('@', "."));
    let (status, out, _) = folder.run("test --bless");
    assert!(status == 1 && out.contains("stale"), "{out}");
}

#[test]
fn names_and_notes_stay_text_in_html_and_xml() {
    let folder = Folder::new();
    let text = r#"</title><script>alert(\"光\" & 'x')</script>]]>\u{1}"#;
    folder.write("a.ron", scene(&[&format!(r#"Golden(name: "{text}", note: "{text}")"#)]));
    assert_eq!(folder.run("test --junit out/a.xml --report out/a.html").0, 1);
    let (xml, html) = (folder.read("out/a.xml"), folder.read("out/a.html"));
    assert!(
        !xml.contains("<script")
            && !xml.contains('\u{1}')
            && xml.contains("&lt;script&gt;alert(&quot;光")
    );
    assert!(
        html.matches("<script").count() == 1
            && html.matches("&lt;script&gt;alert(&quot;光").count() == 3
    );
    folder.succeed("test --bless");
    assert_eq!(
        folder.path("a.golden").read_dir().unwrap().count(),
        1,
        "a name cannot lead out of the folder"
    );
    assert_eq!(folder.run("test --report a.ron").0, 2);
}

#[test]
fn junit_counts_the_checks_failures_and_errors() {
    let folder = Folder::new();
    folder.write("a.ron", scene(&["Golden()", "Brightness(at: (1, 1), max: 99)"]));
    folder.write("b.ron", "not a scene");
    assert_eq!(folder.run("test a.ron b.ron --junit a.xml").0, 2);
    let xml = folder.read("a.xml");
    for part in [
        r#"<testsuites name="rushlight" tests="3" skipped="0" errors="1" failures="1""#,
        r#"<testsuite name="a.ron" tests="2" skipped="0" errors="0" failures="1">"#,
        r#"<failure message="the golden is missing">FAILED a.ron:"#,
        r#"file="b.ron" line="1">"#,
    ] {
        assert!(xml.contains(part), "{part} in {xml}");
    }
}

#[test]
fn a_golden_has_a_file_name_that_windows_allows() {
    let folder = Folder::new();
    let names = [("a:b/c?", "a_b_c_"), ("Com1.x", "_"), ("end. .", "end_"), ("console", "console")];
    let checks = names.map(|(name, _)| format!("Golden(name: {name:?})"));
    folder.write("a.ron", scene(&checks.each_ref().map(String::as_str)));
    folder.succeed("test a.ron --bless");
    for (_, file) in names {
        assert!(folder.path(&format!("a.golden/{file}.png")).exists(), "{file}");
    }
}
