//! LDtk's projects.

use rushlight::geom::Point;
use serde_json::{Value, json};

use super::*;

fn level(name: &str, layers: Value) -> Value {
    json!({
        "identifier": name, "pxWid": 6, "pxHei": 2, "__bgColor": "#000000",
        "layerInstances": layers,
    })
}

fn layer(name: &str, contents: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__cWid": 3, "__gridSize": 2, "layerDefUid": 7});
    layer.as_object_mut().unwrap().extend(contents.as_object().unwrap().clone());
    layer
}

fn project(key: &str, levels: Value) -> Value {
    let values = json!([{"value": 2, "identifier": "ladder"}, {"value": 1, "identifier": "stone"}]);
    json!({"defs": {"layers": [{"uid": 7, "intGridValues": values}]}, key: levels})
}

#[test]
fn values_are_matched_by_number_and_layers_are_drawn_from_the_last() {
    let tiles = |tiles| json!({"__tilesetRelPath": "tiles.png", "autoLayerTiles": tiles});
    let layers = json!([
        layer("Top", tiles(json!([{"px": [2, 0], "src": [2, 0], "f": 1}]))),
        layer(
            "Under",
            tiles(json!([{"px": [0, 0], "src": [0, 0], "f": 2}, {"px": [2, 0], "src": [0, 0]}]))
        ),
        layer("Collisions", json!({"intGridCsv": [2, 1, 0], "__pxTotalOffsetX": 1})),
    ]);
    let folder = Folder::new();
    let (scene, _) = folder.import("a.ldtk", project("levels", json!([level("One", layers)])));
    assert_eq!(
        (picture(&scene), reds(&scene)),
        (vec!["...##.".into(); 2], vec!["346500".into(), "128700".into()])
    );
    assert_eq!(
        picture(&folder.try_open("a.ldtk", walls("ladder:curtain")).unwrap().0)[0],
        ".~~..."
    );
}

#[test]
fn a_level_is_found_by_name_in_any_world_or_file_and_any_version() {
    let folder = Folder::new();
    folder.write(
        "a/two.ldtkl",
        level("Two", json!([layer("Collisions", json!({"intGrid": [{"coordId": 2, "v": 0}]}))])),
    );
    let mut apart = level("Two", Value::Null);
    apart["externalRelPath"] = json!("a/two.ldtkl");
    let worlds = json!([
        {"identifier": "Up", "levels": [level("One", json!([]))]},
        {"identifier": "Down", "levels": [apart]},
    ]);
    assert_eq!(folder.import("a.ldtk", project("worlds", worlds)).1.levels, ["Up/One", "Down/Two"]);
    let open = |name: &str| {
        folder.try_open("a.ldtk", Options { level: Some(name.into()), ..Options::default() })
    };
    for name in ["two", "Down/Two"] {
        let (scene, _) = open(name).unwrap();
        assert!(picture(&scene)[0] == "....##" && scene.source.unwrap().with.len() == 1);
    }
    assert!(open("Three").unwrap_err().cause.contains("Up/One, Down/Two"));
}

#[test]
fn an_entity_stands_on_its_pivot() {
    let fields = json!([
        {"__identifier": "radius", "__value": 3},
        {"__identifier": "colors", "__value": ["#FF0000"]},
        {"__identifier": "intensity", "__value": 50},
    ]);
    let entity = |name| {
        json!({
            "__identifier": name, "__pivot": [0.5, 1], "px": [3, 2], "width": 2, "height": 2,
            "fieldInstances": fields,
        })
    };
    let layers =
        json!([layer("Things", json!({"entityInstances": [entity("SpotLight"), entity("Door")]}))]);
    let mut project = project("levels", json!([level("One", layers)]));
    project["defaultGridSize"] = json!(2);
    let (scene, _) = Folder::new().import("a.ldtk", project);
    let light = scene.lights.iter().next().unwrap();
    assert_eq!(
        (light.at, light.radius, light.intensity, light.color.0),
        (Point::new(3.0, 1.0), 6.0, 0.5, [255, 0, 0])
    );
    assert_eq!(picture(&scene), ["..##.."; 2]);
}
