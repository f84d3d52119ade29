//! Universal VTT. What it cannot hold goes under keys called `rushlight`, which others pass over.

use base64::{Engine as _, engine::general_purpose::STANDARD};
use serde_json::{Map, Value, json};

use super::{
    CONES, Exporter, FALLOFFS, FLICKER, Job, OURS_ALONE, PLAYER, SOFTNESS,
    outlines::{self, Outline},
};
use crate::{
    analysis::LabError,
    color::Color,
    convert::lamps,
    geom::{Point, Rect},
    scene::{Door, Grid, Material},
};

pub const EXPORTER: Exporter = Exporter {
    name: "uvtt",
    title: "Universal VTT",
    extensions: &["dd2vtt", "uvtt", "df2vtt"],
    bakes: false,
    write,
};

fn write(job: &mut Job) -> Result<Vec<u8>, LabError> {
    job.leave_out([PLAYER].into_iter().chain(OURS_ALONE));
    let (scene, side, cells) = (job.scene, job.scene.tile_size(), job.scene.cells(Grid::Tiles));
    let all = outlines::by_material(&job.masks(), job.options.simplify);
    let (sight, clear): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.0.blocks_light());
    let unseen =
        [CONES, FALLOFFS, FLICKER, SOFTNESS].into_iter().filter(|it| it.1(scene)).map(|it| it.0);
    let unseen: Vec<_> = ["what is solid inside an outline"].into_iter().chain(unseen).collect();
    job.export.remarks.push(format!("Only Rushlight reads back: {}.", unseen.join(", ")));
    job.export.remarks.extend((!clear.is_empty()).then(|| "Windows become open portals.".into()));
    job.export.remarks.extend(
        sight.iter().any(|it| it.0 == Material::Curtain).then(|| "Curtains become walls.".into()),
    );

    let cell = |it: &Point| json!({"x": it.x / f64::from(side), "y": it.y / f64::from(side)});
    let closed =
        |it: &Outline| it.points.iter().chain(&it.points[..1]).map(cell).collect::<Value>();
    let portal = |[from, to]: [Point; 2], closed: bool, extras: Map<String, Value>| {
        json!({
            "position": cell(&((from + to) * 0.5)), "bounds": [cell(&from), cell(&to)], "rotation": libm::atan2(to.y - from.y, to.x - from.x),
            "closed": closed, "freestanding": false, "rushlight": extras,
        })
    };
    let extras = |name: &str, fields: Vec<(&str, Value)>| -> Map<_, _> {
        fields
            .into_iter()
            .chain([("name", json!(name))])
            .map(|(key, value)| (key.into(), value))
            .collect()
    };
    let doors = job.doors().map(|it| {
        let mut fields = lamps::describe_door(it);
        fields.push(("points", it.points.iter().map(cell).collect()));
        portal(
            span(&it.points),
            it.door == Some(Door::Shut) && it.material.blocks_light(),
            extras(&it.name, fields),
        )
    });
    let windows = clear
        .iter()
        .filter(|it| !it.1.is_hole)
        .map(|it| portal(span(&it.1.points), false, Map::new()));
    let color = |it: Color| it.to_string().replace('#', "ff");
    let lights = scene.lights.iter().map(|it| {
        json!({
            "position": cell(&it.at), "range": f64::from(it.radius) / f64::from(side), "intensity": lamps::number(if it.muted { 0.0 } else { it.intensity }),
            "color": color(it.color), "shadows": true, "rushlight": extras(&it.name, lamps::describe(it)),
        })
    });
    let picture = job.unlit_picture([cells.right, cells.bottom].map(|it| (it * side) as u32))?;
    let file = json!({
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": cells.right, "y": cells.bottom}, "pixels_per_grid": side},
        "line_of_sight": sight.iter().map(|it| closed(&it.1)).collect::<Value>(),
        "objects_line_of_sight": [],
        "portals": doors.chain(windows).collect::<Value>(),
        "environment": {"baked_lighting": scene.is_prelit(), "ambient_light": color(scene.ambient)},
        "lights": lights.collect::<Value>(),
        "rushlight": {
            "size": job.size(),
            "line_of_sight": sight.iter().map(|(material, it)| it.class(*material)).collect::<Value>(),
            "clear": clear.iter().map(|(material, it)| json!([it.class(*material), closed(it)])).collect::<Value>(),
        },
        "image": STANDARD.encode(picture),
    });
    Ok(format!("{file}\n").into())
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
    [low, high].map(|end| {
        if high.x - low.x > high.y - low.y {
            Point::new(end.x, middle.y)
        } else {
            Point::new(middle.x, end.y)
        }
    })
}
