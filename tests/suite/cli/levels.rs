//! `rushlight import`, `export` and `audit`

use serde_json::Value;

use super::Folder;

const MAP: &str = r#"<map orientation="orthogonal" width="4" height="3"
    tilewidth="16" tileheight="16">
    <objectgroup name="Stone"><object x="30" y="0" width="4" height="23"/>
        <object x="30" y="25" width="4" height="23"/></objectgroup>
    <objectgroup name="Lights"><object x="10" y="24"><point/></object></objectgroup></map>"#;

#[test]
fn importing_again_needs_force_and_keeps_edits_and_options_unless_fresh() {
    let folder = Folder::new();
    folder.write("a.tmx", MAP);
    let (status, _, warning) = folder.run("import a.tmx -o b.ron");
    assert!(
        status == 0 && warning.contains("No walls were found. --walls can name any of: Stone (2)")
    );
    folder.succeed("import a.tmx -o a.ron --walls stone");
    let edited = folder.read("a.ron").replace(
        "    strategy",
        "checks: [Lit(at: (9, 9))], lights: [\n// Mine.\n(at: (5, 5), radius: 77)], strategy",
    );
    folder.write("a.ron", &edited);
    folder.write("a.tmx", MAP.replace(r#"y="25""#, r#"y="23""#));
    assert!(folder.run("import a.tmx -o a.ron").0 == 2 && folder.read("a.ron") == edited);
    assert!(folder.run("test a.ron").0 == 1 && folder.run("audit a.ron").0 == 1);

    assert_eq!(folder.json("import a.tmx -o a.ron --force")["lights"], 2);
    assert!(folder.read("a.ron").contains("// Mine.") && folder.json("test a.ron")["passed"] == 2);
    assert_eq!(folder.succeed("audit a.ron"), "Nothing was found.\n");
    assert_eq!(folder.json("import a.tmx -o a.ron --force --fresh --walls stone")["lights"], 1);
}

#[test]
fn an_audit_says_where_and_draws_the_ray() {
    let folder = Folder::new();
    folder.write("a.tmx", MAP);
    let (status, out, _) = folder.run("audit a.tmx --walls stone --json -o a.png");
    let leak = &serde_json::from_str::<Value>(&out).unwrap()["findings"][0];
    assert!(
        status == 1
            && leak["kind"] == "leak"
            && leak["at"][1] == 23.5
            && leak["line"][0][0] == 10.0,
        "{out}"
    );
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    assert!(
        (22..26).map(|y| picture[(14, y)].0).any(|[red, _, blue]| blue.saturating_sub(red) > 100)
    );
}

#[test]
fn an_export_overwrites_nothing_unasked_and_its_format_can_be_named() {
    let folder = Folder::new();
    folder.write("a.tscn.png", "mine");
    assert!(
        folder.run("export room.ron -o a.tscn").0 == 2
            && !folder.path("a.tscn").exists()
            && folder.read("a.tscn.png") == "mine"
    );
    assert!(
        folder
            .succeed("export room.ron -o a.tscn --force")
            .contains("Left out: source sizes; the player")
    );
    assert_eq!(folder.run("export room.ron -o a.txt").0, 2);
    folder.succeed("export grid.map --from movingai -o a.txt --format svg");
    assert!(folder.read("a.txt").contains("<svg"));
}
