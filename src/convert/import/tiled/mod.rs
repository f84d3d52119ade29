//! Tiled's orthogonal maps, in XML or JSON.

mod cells;
mod files;
mod json;
mod layers;
mod tiles;

use std::path::Path;

use tiled::{Loader, Map};

use self::{
    files::Files,
    layers::{Layer, Painter},
};
use super::{Importer, Level, Options, canvas::Canvas};
use crate::{color::Color, convert::lamps, file::FileError, geom::Point, scene::Scene};

pub const IMPORTER: Importer =
    Importer { name: "tiled", extensions: &["tmx", "tmj", "json"], takes: &["walls"], read };

fn read(path: &Path, _: &Options) -> Result<Level, FileError> {
    let mut loader = Loader::with_reader(Files::default());
    let map = loader.load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast().map_or_else(|it| FileError::new(path, it), |it| *it)
        }
        other => FileError::new(path, other),
    })?;
    let (layers, properties) =
        (layers::flatten(map.layers(), None), tiles::properties(&map.properties));
    let grid = Point::new(map.tile_width.into(), map.tile_height.into());
    let [first, end] = extent(&map, &layers, grid);
    // An export says so if its scene ends within the last tiles.
    let size = [("scenewidth", end.x - first.x), ("sceneheight", end.y - first.y)];
    let size = size.map(|(name, whole)| {
        properties
            .number(&[name])
            .map(f64::from)
            .filter(|it| whole - it < grid.x)
            .unwrap_or(whole)
            .min(whole)
    });
    let square =
        (1..=map.tile_width).rev().find(|it| map.tile_width % it == 0 && map.tile_height % it == 0);
    let mut level = Level::sized(path, size, square.unwrap_or(0))?;
    level.origin = (first * -1.0).pixel();
    level.has_fixed_origin = map.infinite();
    level.scene.ambient = properties
        .text(&["ambient", "ambientlight", "ambientcolor"])
        .and_then(lamps::color)
        .unwrap_or(Scene::DIM_AMBIENT);

    let Files { mut read, warnings, .. } = std::mem::take(loader.reader_mut());
    level.with = read.split_off(1);
    warnings.into_iter().for_each(|it| level.warn(it));
    let canvas = Canvas::new(
        level.scene.bounds(),
        map.background_color.map(|it| Color([it.red, it.green, it.blue])),
    );
    let mut painter = Painter { map: &map, level: &mut level, canvas, tiles: Default::default() };
    layers.iter().for_each(|layer| painter.add(layer));
    painter.canvas.finish(&mut level);
    Ok(level)
}

/// The corners of the map. An infinite one is as large as its tiles and objects, in whole cells.
fn extent(map: &Map, layers: &[Layer], grid: Point) -> [Point; 2] {
    let at = |x: f64, y: f64| Point::new(x * grid.x, y * grid.y);
    let mut points = layers.iter().filter(|_| map.infinite()).flat_map(|it| points(map, it, grid));
    let Some(first) = points.next() else {
        return [Point::default(), at(map.width.into(), map.height.into())];
    };
    let (mut low, mut high) = (first, first);
    for Point { x, y } in points {
        low = Point::new(low.x.min(x), low.y.min(y));
        high = Point::new(high.x.max(x), high.y.max(y));
    }
    let (left, top) = ((low.x / grid.x).floor(), (low.y / grid.y).floor());
    let right = (high.x / grid.x).ceil().max(left + 1.0);
    let bottom = (high.y / grid.y).ceil().max(top + 1.0);
    [at(left, top), at(right, bottom)]
}

/// Opposite corners of each cell of `layer` that has a tile, and the points of its objects.
fn points<'a>(map: &Map, layer: &Layer<'a>, grid: Point) -> impl Iterator<Item = Point> {
    let cells = layer.content.as_tile_layer().map(|it| layers::cells(&it, map)).unwrap_or_default();
    let cells = cells.into_iter().flat_map(move |(cell, _)| {
        let corner = Point::new(f64::from(cell.x) * grid.x, f64::from(cell.y) * grid.y);
        [corner, corner + grid]
    });
    let objects = layer.content.as_object_layer().into_iter().flat_map(|it| it.objects());
    let objects = objects.flat_map(|object| {
        let outline =
            tiles::outline(&object, Point::default()).filter(|_| object.tile_data().is_none());
        outline.map_or(vec![Point::new(object.x.into(), object.y.into())], |it| it.points)
    });
    cells.chain(objects).map(|it| it + layer.offset)
}
