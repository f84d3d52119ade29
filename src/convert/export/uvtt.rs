//! Universal VTT. What it cannot hold goes under keys called `rushlight`, which others pass over.

use base64::{Engine as _, engine::general_purpose::STANDARD};
use serde_json::{Map, Value, json};

use super::{
    exporter::{Exporter, PictureStorage},
    features::{CONES, FALLOFFS, FLICKER, NIGHT_ONLY, PLAYER, RUSHLIGHT_ONLY, SOFTNESS},
    job::ExportJob,
    outlines::{self, Outline},
};
use crate::{
    analysis::LabError,
    color::Color,
    convert::properties,
    geom::{Point, Rect},
    scene::{Door, Grid, Light, Material, Shape},
};

pub const EXPORTER: Exporter = Exporter {
    name: "uvtt",
    title: "Universal VTT",
    extensions: &["dd2vtt", "uvtt", "df2vtt"],
    bakes: false,
    picture: PictureStorage::Inside,
    list_omissions: |job| job.leave_out([PLAYER].into_iter().chain(RUSHLIGHT_ONLY)),
    write,
};

fn write(job: &mut ExportJob) -> Result<Vec<u8>, LabError> {
    let scene = job.scene;
    let (side, cells) = (scene.tile_size(), scene.cells(Grid::Tiles));
    let all = outlines::by_material(&job.masks(), job.options.simplify);
    note_differences(job, &all);
    let (sight, clear): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| scene.materials[it.0].kind.blocks_light());

    let scale = CellSize(side.into());
    let windows = clear.iter().filter(|it| !it.1.is_hole);
    let windows = windows.map(|(_, it)| scale.portal(&it.points, false, Map::new()));
    let portals: Value = job
        .doors()
        .map(|it| scale.door(it, job.scene.materials[it.material].kind))
        .chain(windows)
        .collect();
    let classes: Value = sight.iter().map(|(material, it)| it.class(*material)).collect();
    let clear: Value =
        clear.iter().map(|(material, it)| json!([it.class(*material), scale.ring(it)])).collect();
    let picture = job.unlit_picture([cells.right, cells.bottom].map(|it| (it * side) as u32))?;
    let file = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": cells.right, "y": cells.bottom},
            "pixels_per_grid": side,
        },
        "line_of_sight": sight.iter().map(|(_, it)| scale.ring(it)).collect::<Value>(),
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": {"baked_lighting": scene.is_prelit(), "ambient_light": argb(scene.ambient)},
        "lights": scene.lights.iter().map(|it| scale.light(it)).collect::<Value>(),
        "rushlight": {"size": job.size(), "line_of_sight": classes, "clear": clear},
        "image": STANDARD.encode(picture),
    });
    Ok(format!("{file}\n").into())
}

/// Says what other programs will see differently.
fn note_differences(job: &mut ExportJob, outlines: &[(Material, Outline)]) {
    let features = [CONES, FALLOFFS, FLICKER, NIGHT_ONLY, SOFTNESS].into_iter();
    let unseen = features.filter(|it| it.1(job.scene)).map(|it| it.0);
    let unseen: Vec<_> = ["what is solid inside an outline"].into_iter().chain(unseen).collect();
    let remarks = &mut job.export.remarks;
    remarks.push(format!("Kept for Rushlight, but other programs ignore: {}.", unseen.join("; ")));
    let has = |material| outlines.iter().any(|it| it.0 == material);
    remarks.extend(has(Material::Window).then(|| "Windows become open portals.".into()));
    remarks.extend(has(Material::Curtain).then(|| "Curtains become walls.".into()));
}

/// The pixels in a cell, which is the format's unit of length.
#[derive(Clone, Copy)]
struct CellSize(f64);

impl CellSize {
    fn point(self, point: Point) -> Value {
        json!({"x": point.x / self.0, "y": point.y / self.0})
    }

    /// The points of an outline, with the first repeated at the end.
    fn ring(self, Outline { points, .. }: &Outline) -> Value {
        points.iter().chain(&points[..1]).map(|&it| self.point(it)).collect()
    }

    fn portal(self, points: &[Point], closed: bool, extras: Map<String, Value>) -> Value {
        let [from, to] = span(points);
        json!({
            "position": self.point((from + to) * 0.5),
            "bounds": [self.point(from), self.point(to)],
            "rotation": libm::atan2(to.y - from.y, to.x - from.x),
            "closed": closed,
            "freestanding": false,
            "rushlight": extras,
        })
    }

    fn door(self, door: &Shape, kind: crate::world::Kind) -> Value {
        let mut fields = properties::describe_door(door);
        fields.push(("points", door.points.iter().map(|&it| self.point(it)).collect()));
        let closed = door.door == Some(Door::Shut) && kind.blocks_light();
        self.portal(&door.points, closed, extras(&door.name, fields))
    }

    fn light(self, light: &Light) -> Value {
        json!({
            "position": self.point(light.at),
            "range": f64::from(light.radius) / self.0,
            "intensity": properties::number(if light.muted { 0.0 } else { light.intensity }),
            "color": argb(light.color),
            "shadows": true,
            "rushlight": extras(&light.name, properties::describe(light)),
        })
    }
}

fn extras(name: &str, fields: Vec<(&str, Value)>) -> Map<String, Value> {
    let fields = fields.into_iter().chain([("name", json!(name))]);
    fields.map(|(key, value)| (key.into(), value)).collect()
}

fn argb(color: Color) -> String {
    color.to_string().replace('#', "ff")
}

/// A portal is a segment. For any other shape, it runs through the middle, the longer way.
fn span(points: &[Point]) -> [Point; 2] {
    if let [from, to] = *points {
        return [from, to];
    }
    let Rect { left, top, right, bottom } =
        points.iter().map(|&it| Rect::around(it, 0.0)).reduce(Rect::union).unwrap_or_default();
    let (low, high) =
        (Point::new(left.into(), top.into()), Point::new((right - 1).into(), (bottom - 1).into()));
    let middle = (low + high) * 0.5;
    let is_wide = high.x - low.x > high.y - low.y;
    let end = |Point { x, y }| if is_wide { Point { x, ..middle } } else { Point { y, ..middle } };
    [low, high].map(end)
}
