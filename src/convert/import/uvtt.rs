//! Universal VTT: lines of sight, portals and lights, measured in cells, with a picture.

use std::path::Path;

use base64::{Engine as _, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{draft::Draft, json::parse_json, options::Options, walls::Piece};
use crate::{
    color::Color,
    convert::{
        export::painting_order,
        properties::{self, Properties},
    },
    file::{self, FileError},
    format::Quota,
    geom::{Point, Rect},
    scene::{Art, Door, Light, Scene, Shape, limits},
};

/// The format's lines have no thickness. This much of a cell lies within what maps draw as a wall.
const THICKNESS: f64 = 1.0 / 32.0;
/// The radius of a light's source, in cells.
const SOURCE_RADIUS: f64 = 1.0 / 12.0;
/// The ends of an object's outline do not quite meet. Within this much of a cell, they are joined.
const LOOSE_ENDS: f64 = 1.0 / 8.0;
const QUOTA: Quota = Quota { values: 4_000_000, items: |_| Some(usize::MAX) };

#[derive(Deserialize)]
struct VttMap {
    resolution: Resolution,
    #[serde(default)]
    line_of_sight: Vec<Vec<GridPoint>>,
    #[serde(default)]
    objects_line_of_sight: Vec<Vec<GridPoint>>,
    #[serde(default)]
    portals: Vec<Portal>,
    #[serde(default)]
    lights: Vec<VttLight>,
    #[serde(default)]
    environment: Environment,
    image: Option<String>,
    rushlight: Option<Extras>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct GridPoint {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: GridPoint,
    map_size: GridPoint,
    pixels_per_grid: f64,
}

#[derive(Deserialize)]
struct Portal {
    bounds: Vec<GridPoint>,
    closed: Option<bool>,
    rushlight: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
struct VttLight {
    position: GridPoint,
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
    /// The scene's size in pixels, where the format has only whole cells.
    size: [f64; 2],
    /// What each of the first lines of sight encloses.
    line_of_sight: Vec<String>,
    /// Outlines that block no light, each with what it encloses.
    clear: Vec<(String, Vec<GridPoint>)>,
}

/// From the file's cells to the scene's pixels.
#[derive(Clone, Copy)]
struct GridToPixels {
    origin: GridPoint,
    /// Pixels in a cell.
    cell: f64,
}

impl GridToPixels {
    fn place(self, at: &GridPoint) -> Point {
        (Point::new(at.x - self.origin.x, at.y - self.origin.y) * self.cell).snap().point()
    }

    fn thickness(self) -> f64 {
        (self.cell * THICKNESS).round().max(1.0)
    }

    fn line(self, cells: &[GridPoint]) -> Shape {
        let mut points: Vec<_> = cells.iter().map(|it| self.place(it)).collect();
        points.dedup();
        Shape { width: self.thickness() as f32, ..Shape::new(points) }
    }
}

pub fn read(path: &Path, options: &Options) -> Result<Draft, FileError> {
    let mut file: VttMap = parse_json(&file::read_text(path)?, path, &QUOTA)?;
    let Resolution { map_origin, map_size, pixels_per_grid } = file.resolution;
    let grid = GridToPixels { origin: map_origin, cell: pixels_per_grid * options.scale };
    let whole = [map_size.x, map_size.y].map(|it| it * grid.cell);
    let size = file.rushlight.as_ref().map_or(whole, |it| it.size.map(|it| it * options.scale));
    let mut draft = Draft::sized(path, size.map(f64::round), (grid.cell.round() as u32).max(1))
        .map_err(|error| with_fitting_scale(error, size, options.scale))?;
    draft.cell = grid.cell;
    let origin = grid.place(&GridPoint::default());
    draft.origin =
        Some(origin).filter(|&it| limits::holds(it)).unwrap_or_default().rounded_to(1.0).pixel();
    let outlines = add_areas(&file, &mut draft, grid);
    add_lines(&file, outlines, &mut draft, grid);
    add_lights(&file, &mut draft, grid, options.scale);
    match picture(path, file.image.take().unwrap_or_default(), whole.map(|it| it.round() as u32)) {
        Ok(art) => draft.scene.art = Some(art),
        Err(cause) => draft.warn(format!("Art is missing: the picture {cause}.")),
    }
    set_ambient(&file, &mut draft, options.relight);
    Ok(draft)
}

/// Adds to `error` the largest scale, in hundredths, at which a map that has `size` would fit.
fn with_fitting_scale(mut error: FileError, size: [f64; 2], scale: f64) -> FileError {
    let hundredths = 100.0 * scale * f64::from(*limits::SIDE.end()) / size[0].max(size[1]);
    let fits = hundredths.floor() / 100.0;
    if fits > 0.0 && fits < scale {
        error.cause += &format!("; --scale {fits} would fit");
    }
    error
}

fn set_ambient(file: &VttMap, draft: &mut Draft, relight: bool) {
    let Environment { baked_lighting, ambient_light } = &file.environment;
    let ambient = ambient_light.as_deref().and_then(properties::color).unwrap_or(Color::WHITE);
    let remark = if *baked_lighting == Some(true) && draft.scene.art.is_some() && !relight {
        draft.scene.ambient = Color::WHITE;
        draft.scene.lights.iter_mut().for_each(|light| light.muted = true);
        "The picture has its light baked in, so it is shown as it is, with the lights muted. \
         Relight turns them on."
    } else if ambient == Color::WHITE && file.rushlight.is_none() {
        draft.scene.ambient = Scene::DIM_AMBIENT;
        "The ambient was white, and is dimmed so that lights show."
    } else {
        draft.scene.ambient = ambient;
        "The ambient is the file's."
    };
    draft.report.remarks.push(remark.into());
}

/// Adds what an export says is solid, and gives how many of the first lines of sight outline that.
fn add_areas(file: &VttMap, draft: &mut Draft, grid: GridToPixels) -> usize {
    let Some(Extras { line_of_sight: roles, clear, .. }) = &file.rushlight else { return 0 };
    let is_outline = |&(_, line): &(&String, &Vec<GridPoint>)| {
        line.len() > 3 && grid.place(&line[0]) == grid.place(&line[line.len() - 1])
    };
    let outlines = roles.iter().zip(&file.line_of_sight).take_while(is_outline);
    let mut areas: Vec<(_, Vec<Point>)> = outlines
        .chain(clear.iter().map(|(role, line)| (role, line)))
        .map(|(role, line)| (role, line.iter().map(|it| grid.place(it)).collect()))
        .collect();
    areas.sort_by_cached_key(|(role, points)| painting_order(points, *role == "hole"));
    let count = areas.len() - clear.len();
    for (role, points) in areas {
        let labels = draft.walls.labels([role]);
        draft.walls.push(labels, Piece::area(points));
    }
    count
}

/// Adds the lines of sight after the first few `outlines`, those of objects, and the portals.
fn add_lines(file: &VttMap, outlines: usize, draft: &mut Draft, grid: GridToPixels) {
    let walls = file.line_of_sight[outlines..].iter().map(|it| ("walls", grid.line(it)));
    let obstacles = file.objects_line_of_sight.iter().map(|cells| {
        let line = grid.line(cells);
        let closed = matches!(line.points[..], [first, _, .., last]
            if (first - last).length() < grid.cell * LOOSE_ENDS);
        ("obstacles", Shape { closed, ..line })
    });
    let doors = file.portals.iter().filter_map(|it| Some(("doors", it.door(grid)?)));
    let mut outside = 0;
    for (name, shape) in walls.chain(obstacles).chain(doors) {
        let labels = draft.walls.labels([&name.into()]);
        // A cropped map keeps the geometry of the whole.
        match touches(&shape, grid.thickness(), draft.scene.bounds()) {
            true => draft.walls.push(labels, Piece::Shape(shape.into())),
            false => outside += 1,
        }
    }
    draft.report.remarks.extend((outside > 0).then(|| {
        format!("Lines and portals that lie outside the picture, and are left out: {outside}.")
    }));
}

/// Whether the box round any side of `line` comes within `margin` px of `bounds`.
fn touches(line: &Shape, margin: f64, bounds: Rect) -> bool {
    let around = |end| Rect::around(end, margin);
    line.sides().any(|[from, to]| {
        limits::holds(from)
            && limits::holds(to)
            && !around(from).union(around(to)).intersect(bounds).is_empty()
    })
}

impl Portal {
    /// `None` if it stands for an export's window, whose outline is painted already.
    fn door(&self, grid: GridToPixels) -> Option<Shape> {
        let Some(extras) = &self.rushlight else {
            let door = if self.closed == Some(false) { Door::Open } else { Door::Shut };
            return Some(Shape { door: Some(door), ..grid.line(&self.bounds) });
        };
        let points = Vec::<GridPoint>::deserialize(extras.get("points")?).ok()?;
        let properties = Properties::from_json(extras);
        Some(properties.apply_to_shape(Shape {
            name: properties.text(&["name"]).unwrap_or_default().into(),
            door: Some(Door::Shut),
            filled: properties.text(&["filled"]).is_some(),
            ..grid.line(&points)
        }))
    }
}

fn add_lights(file: &VttMap, draft: &mut Draft, grid: GridToPixels, scale: f64) {
    for lamp in &file.lights {
        let at = grid.place(&lamp.position);
        let mut light = match lamp.rushlight.as_ref().map(Properties::from_json) {
            Some(extras) => extras.light(extras.text(&["name"]).unwrap_or_default(), at, None, 1),
            None => Light {
                source_radius: (grid.cell / scale * SOURCE_RADIUS).round() as f32,
                ..Light::new(at, 0.0)
            },
        };
        light.source_radius *= scale as f32;
        light.radius = ((lamp.range * grid.cell) as f32).clamp(0.0, *limits::RADIUS.end());
        light.color = lamp.color.as_deref().and_then(properties::color).unwrap_or(light.color);
        light.intensity =
            lamp.intensity.filter(|_| !light.muted).unwrap_or(light.intensity).max(0.0);
        if lamp.shadows == Some(false) {
            draft.warn("Some lights cast no shadows in the file. Here all do.".into());
        }
        match lamp.rushlight.is_some() || draft.scene.bounds().grow(1).contains(at.pixel()) {
            true => _ = draft.scene.lights.push(light),
            false => draft.warn("Lights that lie outside the picture are left out.".into()),
        }
    }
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
    let art = Art::from_bytes(path, bytes).map_err(|it| it.cause)?;
    Ok(match art.image().dimensions() == (width, height) {
        true => art,
        false => art.resized(width, height).ok_or("has no pixels at this scale")?,
    })
}
