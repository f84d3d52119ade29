//! Tiled's maps.

use std::io::Write;

use base64::{Engine as _, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use rushlight::{geom::Point, scene::Door};
use serde_json::json;

use super::*;

const TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;

pub fn map([width, height]: [u32; 2], side: u32, contents: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"{width}\" height=\"{height}\" \
         tilewidth=\"{side}\" tileheight=\"{side}\">\n{contents}</map>"
    )
}

fn layer(name: &str, cells: &str) -> String {
    let width = cells.split(',').count();
    format!(
        "<layer name=\"{name}\" width=\"{width}\" height=\"1\">\
         <data encoding=\"csv\">{cells}</data></layer>"
    )
}

#[test]
fn every_encoding_gives_the_same_scene_in_xml_and_json() {
    let (folder, raw) = (Folder::new(), [2u32, 0, 1].map(u32::to_le_bytes).concat());
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(Vec::new(), Compression::best()),
        GzEncoder::new(Vec::new(), Compression::best()),
    );
    zlib.write_all(&raw).and_then(|()| gzip.write_all(&raw)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&*raw, ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("", raw.clone()),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ]
    .map(|(name, it)| (name, STANDARD.encode(it)));
    let xml = packed.iter().map(|(name, it)| {
        format!("<data encoding=\"base64\" compression=\"{name}\">\r\n {it}\r\n</data>")
    });
    let xml = xml.chain([
        r#"<data encoding="csv">2,0,1</data>"#.into(),
        r#"<data><tile gid="2"/><tile/><tile gid="1"/></data>"#.into(),
    ]);
    let xml = xml.map(|data| {
        (
            "a.tmx",
            map(
                [3, 1],
                2,
                &format!(r#"{TILESET}<layer name="Walls" width="3" height="1">{data}</layer>"#),
            ),
        )
    });
    let base64 = packed.iter().map(|(name, it)| ("base64", *name, json!(it)));
    let json =
        base64.chain([("csv", "", json!([2, 0, 1]))]).map(|(encoding, compression, data)| {
            let layer = json!({
                "type": "tilelayer", "name": "Walls", "width": 3, "height": 1,
                "encoding": encoding, "compression": compression, "data": data,
            });
            let tileset =
                json!({"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"});
            let map = json!({
                "layers": [layer], "tilesets": [tileset], "orientation": "orthogonal",
                "width": 3, "height": 1, "tilewidth": 2, "tileheight": 2,
            });
            ("a.TMJ", format!("\u{feff}{map}"))
        });
    for (name, text) in xml.chain(json) {
        let (scene, _) = folder.import(name, &text);
        assert_eq!(picture(&scene), ["##..##"; 2], "{text}");
        assert!(reds(&scene)[1].starts_with("78") && reds(&scene)[0].ends_with("12"), "{text}");
    }
}

#[test]
fn a_tile_and_its_collision_shape_are_flipped_together() {
    let shape = r#"<tile id="0"><objectgroup><object x="1" y="0" width="1" height="1"/>
        </objectgroup></tile></tileset>"#;
    let cells =
        [0u32, 0x8, 0x4, 0x2, 0xa, 0x1].map(|flags| (flags << 28 | 1).to_string()).join(",");
    let (scene, _) = Folder::new().import(
        "a.tmx",
        map([6, 1], 2, &(TILESET.replace("</tileset>", shape) + &layer("Ground", &cells))),
    );
    assert_eq!(reds(&scene), ["122134133112", "344312244234"]);
    assert_eq!(picture(&scene), [".##........#", ".....##..#.."]);
}

#[test]
fn groups_templates_and_tilesets_in_other_folders_are_followed() {
    let folder = Folder::new();
    let tiles = json!([{"id": 1, "properties": [{"name": "solid", "value": true}]}]);
    folder.write(
        "sets/set.tsj",
        json!({"tilewidth": 2, "tileheight": 2, "image": "..\\tiles.png", "tiles": tiles}),
    );
    folder.write(
        "sets/post.tx",
        r#"<template><object class="Wall" width="1" height="2"/></template>"#,
    );
    let objects =
        r#"<objectgroup offsetx="1"><object template="sets/post.tx" x="4" y="0"/></objectgroup>"#;
    let contents = format!(
        r#"<tileset firstgid="5" source="sets/set.tsj"/><group offsetx="2">{}{objects}</group>"#,
        layer("Ground", "6,5")
    );
    let (scene, report) = folder.import("a.tmx", map([4, 1], 2, &contents));
    assert_eq!(picture(&scene), ["..##...#"; 2]);
    assert!(
        report.to_string().contains("solid (1 × wall), Wall (1 × wall)")
            && scene.source.unwrap().with.len() == 3,
        "{report}"
    );
}

#[test]
fn an_infinite_map_is_as_large_as_its_tiles() {
    let chunks = r#"<chunk x="-3" y="-1" width="2" height="1">0,1</chunk>
        <chunk x="0" y="0" width="1" height="1">1</chunk>"#;
    let layer = format!(
        r#"{TILESET}<layer name="Walls" width="9" height="9">
        <data encoding="csv">{chunks}</data></layer>"#
    );
    let (scene, _) = Folder::new()
        .import("a.tmx", map([9, 9], 2, &layer).replace("<map", r#"<map infinite="1""#));
    assert_eq!(picture(&scene), ["##....", "##....", "....##", "....##"]);
}

#[test]
fn objects_become_lights_doors_windows_and_the_start() {
    let objects = r##"<objectgroup name="Things">
        <object type="Torch" x="20" y="30"><properties><property name="Radius" value="2.5"/>
            <property name="color" type="color" value="#80ff8000"/></properties><point/></object>
        <object name="Lamp 2" x="40" y="0" width="50" height="50"><ellipse/></object>
        <object type="Door" x="0" y="0" width="4" height="9"/>
        <object type="window" x="100" y="0" width="16" height="2" rotation="90"/>
        <object name="PlayerStart" x="50" y="60"><point/></object></objectgroup>"##;
    let (scene, _) = Folder::new().import("a.tmx", map([8, 8], 16, objects));
    let lights: Vec<_> = scene.lights.iter().map(|it| (it.at, it.radius, it.color.0)).collect();
    assert_eq!(
        lights,
        [(Point::new(20.0, 30.0), 40.0, [255, 128, 0]), (Point::new(65.0, 25.0), 25.0, [255; 3])]
    );
    assert_eq!(
        (scene.shapes.iter().next().unwrap().door, scene.player.as_ref().unwrap().at),
        (Some(Door::Shut), (50, 60).into())
    );
    assert_eq!([15, 16].map(|y| picture(&scene)[y][97..101].to_owned()), [".==.", "...."]);
}

#[test]
fn the_guess_is_reported_and_can_be_overruled() {
    let folder = Folder::new();
    let (scene, report) = folder.import(
        "a.tmx",
        map(
            [2, 1],
            2,
            &[TILESET, &layer("Wall shadows", "1,0"), &layer("Trees, tall", "0,2")].concat(),
        ),
    );
    assert!(
        picture(&scene)[0] == "...."
            && report.warnings[0].contains("No walls were found")
            && report.warnings[0].contains("Trees  tall (1)")
    );
    assert_eq!(
        picture(&folder.try_open("a.tmx", walls("wall SHADOWS:window, Trees  tall")).unwrap().0)[0],
        "==##"
    );
    assert!(
        folder
            .try_open("a.tmx", walls("Rocks"))
            .unwrap_err()
            .cause
            .contains("there are: Wall shadows")
    );
    assert!(
        folder
            .try_open("a.tmx", Options { scale: 2.0, ..Options::default() })
            .unwrap_err()
            .cause
            .contains("--scale does not apply")
    );
}

#[test]
fn a_layer_of_marks_blocks_but_is_not_drawn() {
    let (scene, _) = Folder::new().import(
        "a.tmx",
        map([2, 1], 2, &[TILESET, &layer("Ground", "1,1"), &layer("Collision", "0,2")].concat()),
    );
    assert_eq!([&picture(&scene)[0], &reds(&scene)[0]], ["..##", "1212"]);
}

#[test]
fn missing_art_is_a_warning_and_the_walls_still_come_in() {
    for tileset in
        [&TILESET.replace("tiles.png", "gone.png"), r#"<tileset firstgid="1" source="gone.tsx"/>"#]
    {
        let (scene, report) = Folder::new()
            .import("a.tmx", map([2, 1], 2, &[tileset, &layer("Walls", "0,1")].concat()));
        assert!(
            picture(&scene)[0] == "..##"
                && scene.art.is_none()
                && report.warnings[0].contains("gone.")
        );
    }
}

#[test]
fn a_bad_map_is_refused_with_its_place_and_cause() {
    let (folder, within) = (Folder::new(), |contents: &str| map([2, 1], 2, contents));
    folder.write("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    for (text, line, cause) in [
        (within("").replace("orthogonal", "isometric"), Some(1), "only orthogonal"),
        (within(&layer("A", "1,x")), Some(2), "\"x\" is not a tile"),
        (within(&layer("A", "1,1").replace("1,1", "1")), Some(2), "2 cells, but it has 1"),
        (
            within(r#"<layer width="9999" height="9999"><data encoding="csv"/></layer>"#),
            Some(2),
            "16 million cells",
        ),
        (within(r#"<objectgroup><object x="NaN"/></objectgroup>"#), Some(2), "x must be a number"),
        (
            within(r#"<objectgroup><object template="loop.tx"/></objectgroup>"#),
            None,
            "refers to itself",
        ),
        (within(r#"<group tintcolor="red"/>"#), Some(2), "tintcolor must be a hex colour"),
        (within(r#"<objectgroup draworder="up"/>"#), Some(2), "must be topdown or index"),
        (within("<objectgroup><object><polygon/></object></objectgroup>"), Some(2), "no points"),
        (within(&TILESET.replace("\"2\"", "\"0\"")), Some(2), "need a width and a height"),
        (within("<layer>"), Some(2), "layer"),
        (within(&"<group>".repeat(9999)), Some(2), "nested"),
        (map([9999, 1], 2, ""), None, "16384"),
        ("{\n\"layers\": [,".into(), Some(2), "expected value"),
        ("{\"name\": \"a package\"}".into(), None, "is not a Tiled map"),
    ] {
        folder.write("a.tmx", text);
        let error = folder.try_open("a.tmx", Options::default()).unwrap_err();
        assert!(error.cause.contains(cause) && error.place.map(|it| it.0) == line, "{error}");
    }
}

#[test]
fn properties_are_read_from_a_list_from_a_class_and_from_old_json() {
    let class = json!({"glow": {"radius": 40}, "tags": [{"type": "string", "value": "door"}]});
    let json = [
        json!([{"name": "radius", "type": "int", "value": 40}]),
        json!([{"name": "lamp", "type": "class", "value": class}]),
        json!({"radius": 40, "width": "not a number"}),
    ]
    .map(|properties| {
        let objects = json!([{"type": "light", "x": 9, "y": 9, "properties": properties}]);
        let map = json!({
            "type": "map", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
            "layers": [{"type": "objectgroup", "objects": objects}],
        });
        map.to_string()
    });
    let xml = r#"<objectgroup><object type="light" x="9" y="9"><properties>
        <property name="lamp" type="class"><properties><property name="radius">40</property>
        </properties></property></properties></object></objectgroup>"#;
    for text in json.into_iter().chain([map([2, 2], 16, xml)]) {
        let (scene, _) = Folder::new().import("a.tmx", &text);
        assert_eq!(scene.lights.iter().map(|it| it.radius).collect::<Vec<_>>(), [40.0], "{text}");
    }
}

#[test]
fn json_has_chunks_polygons_and_tiles_that_are_listed_by_id() {
    let tiles = json!({"1": {"type": "wall"}});
    let corners = [(0, 0), (2, 0), (2, 2), (0, 2)].map(|(x, y)| json!({"x": x, "y": y}));
    let chunk = json!({"x": -2, "y": 0, "width": 2, "height": 1, "data": [2, 1]});
    let map = json!({
        "type": "map", "infinite": true, "width": 9, "height": 9, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "tiles": tiles}],
        "layers": [
            {"type": "group", "layers": [{"type": "tilelayer", "chunks": [chunk]}]},
            {"type": "objectgroup", "objects": [{"type": "window", "polygon": corners}]},
        ],
    });
    assert_eq!(picture(&Folder::new().import("a.tmj", map).0), ["##..=="; 2]);
}
