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
    folder.run("test --prune --filter nothing");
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
