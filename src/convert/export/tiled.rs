//! A Tiled map: the picture as an image layer, with outlines, doors and lights as objects.

use serde_json::{Value, json};

use super::{
    exporter::{Exporter, PictureStorage},
    features::{PLAYER, RUSHLIGHT_ONLY},
    job::ExportJob,
    outlines,
};
use crate::{
    analysis::LabError,
    convert::{
        properties::{describe, describe_door},
        xml::Element,
    },
    geom::Point,
    scene::{Grid, Scene, Shape},
};

pub const EXPORTER: Exporter = Exporter {
    name: "tiled",
    title: "Tiled map",
    extensions: &["tmx"],
    bakes: false,
    picture: PictureStorage::Beside,
    list_omissions,
    write,
};

fn list_omissions(job: &mut ExportJob) {
    job.leave_out(
        [("all of the player but its start", PLAYER.1)].into_iter().chain(RUSHLIGHT_ONLY),
    );
}

fn write(job: &mut ExportJob) -> Result<Vec<u8>, LabError> {
    let (scene, [width, height]) = (job.scene, job.size());
    let picture = job.picture_beside()?;
    let walls = outlines::by_material(&job.masks(), job.options.simplify);
    let has_holes = walls.iter().any(|it| it.1.is_hole);
    job.export.remarks.extend(has_holes.then(|| {
        "Tiled's polygons have no holes, so each room is one of the class \"hole\".".into()
    }));

    let walls =
        walls.iter().map(|(material, it)| line("", &it.class(*material), "polygon", &it.points));
    let doors = job.doors().map(door);
    let point = |object: Element| object.with_children([Element::new("point")]);
    let lights = scene.lights.iter().map(|it| {
        point(object(&it.name, "light", it.at).with_children([properties(describe(it))]))
    });
    let start = scene.player.iter().map(|it| point(object("", "player", it.at.centre())));
    let mut ids = 1..;
    let mut group = |name, color, objects: &mut dyn Iterator<Item = Element>| {
        let objects = objects.zip(ids.by_ref()).map(|(it, id)| it.with("id", id));
        let group = Element::new("objectgroup").with("name", name).with("color", color);
        group.with("draworder", "index").with_children(objects)
    };
    let image =
        Element::new("image").with("source", picture).with("width", width).with("height", height);
    let layers = [
        Element::new("imagelayer").with("name", "Art").with_children([image]),
        group("Outlines", "#6ef0aa", &mut { walls }),
        group("Doors", "#b07a3c", &mut { doors }),
        group("Lights", "#ffd66e", &mut { lights }),
        group("Start", "#5aa9e6", &mut { start }),
    ];
    Ok(map(scene, layers.into(), ids.start).to_bytes())
}

fn map(scene: &Scene, layers: Vec<Element>, next_object_id: i32) -> Element {
    let cells = scene.cells(Grid::Tiles);
    let about = properties(vec![
        ("ambient", json!(scene.ambient.to_string())),
        ("scene_width", json!(scene.bounds().right)),
        ("scene_height", json!(scene.bounds().bottom)),
    ]);
    Element::new("map")
        .with("version", "1.8")
        .with("orientation", "orthogonal")
        .with("renderorder", "right-down")
        .with("width", cells.width())
        .with("height", cells.height())
        .with("tilewidth", scene.tile_size())
        .with("tileheight", scene.tile_size())
        .with("infinite", 0)
        .with("nextlayerid", layers.len() + 1)
        .with("nextobjectid", next_object_id)
        .with_children([about])
        .with_children(layers.into_iter().zip(1..).map(|(it, id)| it.with("id", id)))
}

fn door(shape: &Shape) -> Element {
    let kind = if shape.closed || shape.filled { "polygon" } else { "polyline" };
    let mut door = line(&shape.name, "door", kind, &shape.points);
    door.children.insert(0, properties(describe_door(shape)));
    door
}

/// An object. Every version of Tiled reads `type` as its class.
fn object(name: &str, class: &str, at: Point) -> Element {
    Element::new("object").with("name", name).with("type", class).with("x", at.x).with("y", at.y)
}

fn line(name: &str, class: &str, kind: &str, points: &[Point]) -> Element {
    let first = points[0].snap().point();
    let offsets = points.iter().map(|it| it.snap().point() - first);
    let offsets: Vec<_> = offsets.map(|it| format!("{},{}", it.x, it.y)).collect();
    object(name, class, first).with_children([Element::new(kind).with("points", offsets.join(" "))])
}

fn properties(all: Vec<(&str, Value)>) -> Element {
    Element::new("properties").with_children(all.into_iter().map(|(name, value)| {
        let (kind, text) = match value {
            Value::String(text) if ["color", "ambient"].contains(&name) => {
                ("color", text.replace('#', "#ff"))
            }
            Value::String(text) => ("string", text),
            Value::Bool(on) => ("bool", on.to_string()),
            number => ("float", number.to_string()),
        };
        Element::new("property").with("name", name).with("type", kind).with("value", text)
    }))
}
