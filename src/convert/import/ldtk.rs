//! LDtk projects. Only what every version since 0.6 writes is required.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::{
    Importer, Level, Options,
    canvas::{Canvas, Placement},
    objects::Object,
    parse_json, report,
    walls::Piece,
};
use crate::{
    convert::lamps::{self, Properties},
    file::{self, FileError},
    geom::{Pixel, Point, Rect},
    scene::{Scene, Shape},
    spelling,
};

pub const IMPORTER: Importer =
    Importer { name: "ldtk", extensions: &["ldtk"], takes: &["walls", "level"], read };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Room>,
    #[serde(default)]
    worlds: Vec<World>,
    default_grid_size: Option<u16>,
}

#[derive(Deserialize)]
struct Definitions {
    #[serde(default)]
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    #[serde(default)]
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    /// Old versions count from 1 in order.
    value: Option<u32>,
    identifier: Option<String>,
    color: Option<String>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Room>,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Room {
    identifier: String,
    px_wid: u32,
    px_hei: u32,
    #[serde(rename = "__bgColor")]
    bg_color: Option<String>,
    bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    bg_pos: Option<Backdrop>,
    external_rel_path: Option<String>,
    /// The top one first.
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Backdrop {
    top_left_px: Point,
    scale: Point,
    crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__cWid")]
    columns: u16,
    #[serde(rename = "__gridSize")]
    grid: u16,
    #[serde(rename = "__opacity")]
    opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    left: i16,
    #[serde(rename = "__pxTotalOffsetY", default)]
    top: i16,
    #[serde(rename = "__tilesetRelPath")]
    tileset: Option<String>,
    layer_def_uid: i64,
    visible: Option<bool>,
    int_grid_csv: Option<Vec<u32>>,
    /// How versions before 0.8 list the cells.
    int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldCell {
    coord_id: usize,
    /// From 0.
    v: u16,
}

#[derive(Deserialize)]
struct Tile {
    px: (i16, i16),
    src: (u16, u16),
    #[serde(rename = "f", default)]
    flips: u8,
    #[serde(rename = "a")]
    opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    class: String,
    #[serde(default)]
    iid: String,
    #[serde(rename = "__pivot", default)]
    pivot: Point,
    px: Point,
    width: Option<f64>,
    height: Option<f64>,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

fn read(path: &Path, options: &Options) -> Result<Level, FileError> {
    let project: Project = parse_json(&file::read_text(path)?, path)?;
    let beside = |name: &str| path.with_file_name(name.replace('\\', "/"));
    let in_worlds = project.worlds.iter().flat_map(|world| {
        world.levels.iter().map(|it| (format!("{}/{}", world.identifier, it.identifier), it))
    });
    let rooms: Vec<_> =
        project.levels.iter().map(|it| (it.identifier.clone(), it)).chain(in_worlds).collect();
    let names = || rooms.iter().map(|it| it.0.clone());
    let is_wanted = |(name, room): &&(String, &Room)| {
        options.level.as_ref().is_none_or(|wanted| {
            [name, &room.identifier].iter().any(|it| it.to_lowercase() == wanted.to_lowercase())
        })
    };
    let (name, room) = rooms.iter().find(is_wanted).ok_or_else(|| match &options.level {
        Some(wanted) => FileError::new(
            path,
            format!(
                "has no level {wanted:?}{}; there are: {}",
                spelling::hint(wanted, rooms.iter().map(|it| &*it.0)),
                report::list(names())
            ),
        ),
        None => FileError::new(path, "has no levels"),
    })?;
    let external =
        room.external_rel_path.as_deref().filter(|_| room.layer_instances.is_none()).map(beside);
    let apart: Option<Room> =
        external.as_ref().map(|it| parse_json(&file::read_text(it)?, it)).transpose()?;
    let room = apart.as_ref().unwrap_or(room);
    let layers = room.layer_instances.as_deref().unwrap_or_default();

    let grid = layers
        .iter()
        .filter(|it| it.values().next().is_some())
        .map(|it| it.grid)
        .min()
        .or(project.default_grid_size);
    let mut level = Level::sized(
        path,
        [room.px_wid, room.px_hei].map(f64::from),
        grid.map_or(Scene::DEFAULT_TILE_SIZE, u32::from),
    )?;
    (level.scene.ambient, level.with, level.report.levels) =
        (Scene::DIM_AMBIENT, external.into_iter().collect(), names().collect());
    level.name = Some(name.clone());
    if rooms.len() > 1 {
        let others = report::list(names().filter(|it| it != name));
        level.report.remarks.push(format!("This is the level {name}. --level can name: {others}."));
    }
    let mut canvas =
        Canvas::new(level.scene.bounds(), room.bg_color.as_deref().and_then(lamps::color));
    if let Some((backdrop, picture)) = room
        .bg_pos
        .as_ref()
        .zip(room.bg_rel_path.as_deref().and_then(|it| canvas.picture(&beside(it), None)))
    {
        let (Backdrop { top_left_px, scale, crop_rect: [x, y, ..] }, (width, height)) =
            (backdrop, picture.dimensions());
        let size = Point::new(f64::from(width) * scale.x, f64::from(height) * scale.y);
        let place = Placement::upright(*top_left_px - Point::new(x * scale.x, y * scale.y), size);
        canvas.draw(&picture, Rect::new(0..width as i32, 0..height as i32), place, [1.0; 4]);
    }
    let has_art = room.bg_rel_path.is_some() || layers.iter().any(|it| it.tiles().next().is_some());
    for layer in layers.iter().rev() {
        let definition = project.defs.layers.iter().find(|it| it.uid == layer.layer_def_uid);
        let values = definition.map_or(&[][..], |it| &it.int_grid_values);
        layer.add_to(&mut level, values);
        if has_art && layer.visible != Some(false) {
            layer.draw(&mut canvas, layer.tileset.as_deref().map(beside).as_deref(), values);
        }
    }
    canvas.finish(&mut level);
    Ok(level)
}

fn find(values: &[ValueDefinition], value: u32) -> Option<&ValueDefinition> {
    (1..).zip(values).find(|(number, it)| it.value.unwrap_or(*number) == value).map(|it| it.1)
}

impl Layer {
    fn square(&self, corner: Pixel) -> Rect {
        let side = self.grid.into();
        Rect::new(0..side, 0..side).moved(corner + Pixel::new(self.left.into(), self.top.into()))
    }

    fn placement(&self, square: Rect) -> Placement {
        Placement::upright(
            Pixel::new(square.left, square.top).corner(),
            Point::new(1.0, 1.0) * self.grid.into(),
        )
    }

    /// Each cell of its IntGrid that is not empty.
    fn values(&self) -> impl Iterator<Item = (Rect, u32)> {
        let old = self
            .int_grid
            .iter()
            .flatten()
            .filter(|_| self.int_grid_csv.is_none())
            .map(|it| (it.coord_id, u32::from(it.v) + 1));
        let cells = self
            .int_grid_csv
            .iter()
            .flatten()
            .copied()
            .enumerate()
            .chain(old)
            .filter(|it| it.1 > 0);
        let (columns, along) = (usize::from(self.columns.max(1)), |cells: usize| {
            cells.saturating_mul(self.grid.into()).min(1 << 20) as i32
        });
        cells.map(move |(index, value)| {
            (self.square(Pixel::new(along(index % columns), along(index / columns))), value)
        })
    }

    fn tiles(&self) -> impl Iterator<Item = (Rect, &Tile)> {
        self.auto_layer_tiles
            .iter()
            .chain(&self.grid_tiles)
            .map(|it| (self.square(Pixel::new(it.px.0.into(), it.px.1.into())), it))
    }

    fn add_to(&self, level: &mut Level, values: &[ValueDefinition]) {
        let mut known = std::collections::HashMap::new();
        for (square, value) in self.values() {
            let name = || {
                find(values, value)
                    .and_then(|it| it.identifier.clone())
                    .unwrap_or(format!("value {value}"))
            };
            let labels =
                *known.entry(value).or_insert_with(|| level.walls.labels([&name(), &self.name]));
            level.walls.push(labels, Piece::Block(square));
        }
        // Tiles that rules have placed are the look of some IntGrid, and no walls of their own.
        let labels = level.walls.labels([&self.name]);
        self.tiles()
            .skip(self.auto_layer_tiles.len())
            .for_each(|(square, _)| level.walls.push(labels, Piece::Block(square)));
        for entity in &self.entity_instances {
            let size = Point::new(
                entity.width.unwrap_or(self.grid.into()),
                entity.height.unwrap_or(self.grid.into()),
            );
            let pivot = entity.px + Point::new(self.left.into(), self.top.into());
            let place = Placement::upright(
                pivot - Point::new(entity.pivot.x * size.x, entity.pivot.y * size.y),
                size,
            );
            let mut properties = Properties::default();
            entity
                .field_instances
                .iter()
                .for_each(|it| properties.insert_json(&it.name, &it.value));
            level.add(Object {
                identity: entity.iid.clone(),
                name: entity.class.clone(),
                classes: vec![entity.class.clone()],
                layers: vec![self.name.clone()],
                properties,
                centre: place.at(0.5, 0.5),
                extent: None,
                parts: vec![(
                    Vec::new(),
                    Shape { filled: true, width: 0.0, ..Shape::new(place.corners()) },
                )],
            });
        }
    }

    fn draw(&self, canvas: &mut Canvas, tileset: Option<&Path>, values: &[ValueDefinition]) {
        let tint = |opacity: Option<f32>| {
            [1.0, 1.0, 1.0, self.opacity.unwrap_or(1.0) * opacity.unwrap_or(1.0)]
        };
        let Some(picture) = tileset.and_then(|it| canvas.picture(it, None)) else {
            // With no tiles, LDtk shows each value in its colour.
            let colored = self.values().filter_map(|(square, value)| {
                Some((square, lamps::color(find(values, value)?.color.as_ref()?)?))
            });
            return colored.filter(|_| tileset.is_none()).for_each(|(square, color)| {
                canvas.fill(self.placement(square), color, tint(None))
            });
        };
        for (square, tile) in self.tiles() {
            let part = Rect::new(0..self.grid.into(), 0..self.grid.into())
                .moved(Pixel::new(tile.src.0.into(), tile.src.1.into()));
            canvas.draw(
                &picture,
                part,
                self.placement(square).flipped(tile.flips & 1 != 0, tile.flips & 2 != 0),
                tint(tile.opacity),
            );
        }
    }
}
