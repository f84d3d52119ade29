//! Universal VTT: lines of sight, portals and lights, measured in cells, with a picture.

use std::path::Path;

use base64::{Engine as _, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use image::imageops::{self, FilterType};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Importer, Level, Options, parse_json, walls::Piece};
use crate::{
    color::Color,
    convert::lamps::{self, Properties},
    file::{self, FileError},
    geom::{Point, Rect},
    scene::{Art, Door, Light, Scene, Shape, limits},
};

pub const IMPORTER: Importer = Importer {
    name: "uvtt",
    extensions: &["dd2vtt", "df2vtt", "uvtt"],
    takes: &["walls", "scale", "relight"],
    read,
};

/// The format's lines have no thickness. This much of a cell lies within what maps draw as a wall.
const THICKNESS: f64 = 1.0 / 32.0;
/// The radius of a light's source, in cells.
const SOURCE_RADIUS: f64 = 1.0 / 12.0;

#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    #[serde(default)]
    line_of_sight: Vec<Vec<Cell>>,
    #[serde(default)]
    objects_line_of_sight: Vec<Vec<Cell>>,
    #[serde(default)]
    portals: Vec<Portal>,
    #[serde(default)]
    lights: Vec<Lamp>,
    #[serde(default)]
    environment: Environment,
    image: Option<String>,
    rushlight: Option<Extras>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Cell {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Cell,
    map_size: Cell,
    pixels_per_grid: f64,
}

#[derive(Deserialize)]
struct Portal {
    bounds: Vec<Cell>,
    closed: Option<bool>,
    rushlight: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
struct Lamp {
    position: Cell,
    range: f64,
    intensity: Option<f32>,
    color: Option<String>,
    shadows: Option<bool>,
    rushlight: Option<Map<String, Value>>,
}

#[derive(Default, Deserialize)]
struct Environment {
    baked_lighting: Option<bool>,
    ambient_light: Option<String>,
}

/// What an export adds, since the format knows nothing solid.
#[derive(Deserialize)]
struct Extras {
    /// In pixels, where the format has whole cells.
    size: [f64; 2],
    /// What each of the first lines of sight encloses.
    line_of_sight: Vec<String>,
    /// Outlines that block no light, each with what it encloses.
    clear: Vec<(String, Vec<Cell>)>,
}

fn read(path: &Path, options: &Options) -> Result<Level, FileError> {
    let mut file: File = parse_json(&file::read_text(path)?, path)?;
    let Resolution { map_origin, map_size, pixels_per_grid } = file.resolution;
    let cell = pixels_per_grid * options.scale;
    let size = file
        .rushlight
        .as_ref()
        .map_or([map_size.x * cell, map_size.y * cell], |it| it.size.map(|it| it * options.scale));
    let mut level = Level::sized(path, size.map(f64::round), (cell.round() as u32).max(1))
        .map_err(|mut error| {
            let fits = (100.0 * options.scale * f64::from(*limits::SIDE.end())
                / size[0].max(size[1]))
            .floor()
                / 100.0;
            error.cause += &if fits > 0.0 && fits < options.scale {
                format!("; --scale {fits} would fit")
            } else {
                String::new()
            };
            error
        })?;
    let place =
        |it: &Cell| (Point::new(it.x - map_origin.x, it.y - map_origin.y) * cell).snap().point();
    add_walls(&file, &mut level, cell, &place);
    add_lights(&file, &mut level, (cell, options.scale), &place);

    match picture(
        path,
        file.image.take().unwrap_or_default(),
        [map_size.x, map_size.y].map(|it| (it * cell).round() as u32),
    ) {
        Ok(art) => level.scene.art = Some(art),
        Err(cause) => level.warn(format!("Art is missing: the picture {cause}.")),
    }
    let ambient =
        file.environment.ambient_light.as_deref().and_then(lamps::color).unwrap_or(Color::WHITE);
    let is_baked = file.environment.baked_lighting == Some(true) && level.scene.art.is_some();
    let (ambient, remark) = match ambient {
        _ if is_baked && !options.relight => {
            level.scene.lights.retain_mut(|light| {
                light.muted = true;
                true
            });
            (
                Color::WHITE,
                "The picture has its light baked in, so it is shown as it is, with the lights muted. Relight turns them on.",
            )
        }
        Color::WHITE if file.rushlight.is_none() => {
            (Scene::DIM_AMBIENT, "The ambient was white, and is dimmed so that lights show.")
        }
        ambient => (ambient, "The ambient is the file's."),
    };
    level.scene.ambient = ambient;
    level.report.remarks.push(remark.into());
    Ok(level)
}

fn add_walls(file: &File, level: &mut Level, cell: f64, place: &dyn Fn(&Cell) -> Point) {
    let (bounds, width) = (level.scene.bounds(), (cell * THICKNESS).round().max(1.0) as f32);
    let (roles, clear) =
        file.rushlight.as_ref().map_or((&[][..], &[][..]), |it| (&it.line_of_sight, &it.clear));
    let is_outline = |&(_, line): &(&String, &Vec<Cell>)| {
        line.len() > 3 && place(&line[0]) == place(&line[line.len() - 1])
    };
    let filled: Vec<_> = roles.iter().zip(&file.line_of_sight).take_while(is_outline).collect();
    let lines = &file.line_of_sight[filled.len()..];
    let areas = filled.into_iter().chain(clear.iter().map(|(role, line)| (role, line)));
    let mut areas: Vec<(_, Vec<Point>)> =
        areas.map(|(role, line)| (role, line.iter().map(place).collect())).collect();
    areas.sort_by_cached_key(|(role, points)| {
        crate::convert::export::painting_order(points, *role == "hole")
    });
    for (role, points) in areas {
        let labels = level.walls.labels([role]);
        level.walls.push(labels, Piece::area(points));
    }

    let mut outside = 0;
    let mut add = |name: &str, shape: Shape| {
        let labels = level.walls.labels([&name.into()]);
        // A cropped map keeps the geometry of the whole.
        let touches = |[from, to]: [Point; 2]| {
            limits::holds(from)
                && limits::holds(to)
                && !Rect::around(from, width.into())
                    .union(Rect::around(to, width.into()))
                    .intersect(bounds)
                    .is_empty()
        };
        let is_inside = shape.sides().any(touches);
        match is_inside {
            true => level.walls.push(labels, Piece::Shape(shape.into())),
            false => outside += 1,
        }
    };
    let line = |cells: &[Cell]| {
        let mut points: Vec<_> = cells.iter().map(place).collect();
        points.dedup();
        Shape { width, ..Shape::new(points) }
    };
    lines.iter().for_each(|it| add("walls", line(it)));
    // The ends of these do not quite meet, and light would get in.
    let meets = |it: &Shape| {
        it.points.len() > 2 && (it.points[0] - it.points[it.points.len() - 1]).length() < cell / 8.0
    };
    file.objects_line_of_sight
        .iter()
        .map(|it| line(it))
        .for_each(|it| add("obstacles", Shape { closed: meets(&it), ..it }));
    for portal in &file.portals {
        let door = Some(if portal.closed == Some(false) { Door::Open } else { Door::Shut });
        let Some(extras) = &portal.rushlight else {
            add("doors", Shape { door, ..line(&portal.bounds) });
            continue;
        };
        // One with no points stands for a window, whose outline is painted already.
        let points = extras.get("points").and_then(|it| Vec::<Cell>::deserialize(it).ok());
        let properties = properties(extras);
        let (name, filled) = (
            properties.text(&["name"]).unwrap_or_default(),
            properties.text(&["filled"]).is_some(),
        );
        points.inspect(|it| {
            add(
                "doors",
                properties.dress(Shape {
                    name: name.into(),
                    door: Some(Door::Shut),
                    filled,
                    ..line(it)
                }),
            )
        });
    }
    level.report.remarks.extend((outside > 0).then(|| {
        format!("Lines and portals that lie outside the picture, and are left out: {outside}.")
    }));
}

fn add_lights(
    file: &File,
    level: &mut Level,
    (cell, scale): (f64, f64),
    place: &dyn Fn(&Cell) -> Point,
) {
    for lamp in &file.lights {
        let at = place(&lamp.position);
        let mut light = match lamp.rushlight.as_ref().map(properties) {
            Some(extras) => extras.light(extras.text(&["name"]).unwrap_or_default(), at, None, 1),
            None => Light {
                source_radius: (cell / scale * SOURCE_RADIUS).round() as f32,
                ..Light::new(at, 0.0)
            },
        };
        light.source_radius *= scale as f32;
        light.radius = ((lamp.range * cell) as f32).clamp(0.0, *limits::RADIUS.end());
        light.color = lamp.color.as_deref().and_then(lamps::color).unwrap_or(light.color);
        light.intensity =
            lamp.intensity.filter(|_| !light.muted).unwrap_or(light.intensity).max(0.0);
        if lamp.shadows == Some(false) {
            level.warn("Some lights cast no shadows in the file. Here all do.".into());
        }
        match lamp.rushlight.is_some() || level.scene.bounds().grow(1).contains(at.pixel()) {
            true => _ = level.scene.lights.push(light),
            false => level.warn("Lights that lie outside the picture are left out.".into()),
        }
    }
}

fn properties(extras: &Map<String, Value>) -> Properties {
    let mut properties = Properties::default();
    extras.iter().for_each(|(name, value)| properties.insert_json(name, value));
    properties
}

/// The embedded picture at `size`. If it has that size already, its bytes stay as they are.
fn picture(path: &Path, text: String, [width, height]: [u32; 2]) -> Result<Art, String> {
    // Some programs write it as a data URL.
    let text = text.rsplit(',').next().unwrap_or_default().replace(char::is_whitespace, "");
    let bytes =
        STANDARD_PAD_INDIFFERENT.decode(text).map_err(|it| format!("is not base64: {it}"))?;
    if bytes.is_empty() {
        return Err("is empty".into());
    }
    file::check_image_size(width, height)?;
    let art = Art::carried(path, bytes).map_err(|it| it.cause)?;
    Ok(match art.image().dimensions() == (width, height) {
        true => art,
        false => Art::drawn(imageops::resize(&**art.image(), width, height, FilterType::Triangle)),
    })
}
