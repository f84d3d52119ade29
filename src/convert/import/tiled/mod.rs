//! Tiled's orthogonal maps, in XML or JSON. Each file is parsed once, into the types of [`model`].

mod cells;
mod json;
mod layers;
mod load;
mod model;
mod node;
mod tiles;

use std::path::Path;

use self::{layers::LayerReader, load::Loader, model::*};
use super::{canvas::ArtCanvas, draft::Draft, options::Options};
use crate::{Scene, color::Color, convert::properties, file::FileError, geom::Point};

pub fn read(path: &Path, _: &Options) -> Result<Draft, FileError> {
    let mut loader = Loader::default();
    let map = loader.file(path, "map", Loader::map)?;
    let [width, height] = map.cell_size;
    let grid = Point::new(width.into(), height.into());
    let [first, end] = extent(&map, grid).map(|it| Point::new(it.x * grid.x, it.y * grid.y));
    // An export says so if its scene ends within the last tiles.
    let side = |name, whole: f64| {
        let stated = map.properties.number(&[name]).map(f64::from);
        stated.filter(|it| whole - it < grid.x).unwrap_or(whole).min(whole)
    };
    let size = [side("scenewidth", end.x - first.x), side("sceneheight", end.y - first.y)];
    let square = (1..=width).rfind(|it| width % it == 0 && height % it == 0);
    let mut draft = Draft::sized(path, size, square.unwrap_or(0))?;
    (draft.origin, draft.is_anchored) = ((first * -1.0).pixel(), map.is_infinite);
    let ambient = map.properties.text(&["ambient", "ambientlight", "ambientcolor"]);
    draft.scene.ambient = ambient.and_then(properties::color).unwrap_or(Scene::DIM_AMBIENT);
    draft.with.extend(loader.tileset_files.into_keys().chain(loader.templates.into_keys()));
    loader.warnings.into_iter().for_each(|it| draft.warn(it));

    let background = map.background.map(|[r, g, b, _]| Color([r, g, b]));
    let canvas = ArtCanvas::new(draft.scene.bounds(), background);
    let mut reader = LayerReader { tilesets: &loader.tilesets, grid, draft: &mut draft, canvas };
    map.layers.iter().for_each(|layer| reader.add(layer));
    reader.canvas.finish(&mut draft);
    Ok(draft)
}

/// The corners of the map, in whole cells. An infinite one is as large as its tiles and objects.
fn extent(map: &Map, grid: Point) -> [Point; 2] {
    let (mut low, mut high) = (Point::new(f64::MAX, f64::MAX), Point::new(f64::MIN, f64::MIN));
    for (layer, content) in map.layers.iter().filter(|_| map.is_infinite) {
        let mut include = |point: Point| {
            let Point { x, y } = point + layer.offset;
            low = Point::new(low.x.min((x / grid.x).floor()), low.y.min((y / grid.y).floor()));
            high = Point::new(high.x.max((x / grid.x).ceil()), high.y.max((y / grid.y).ceil()));
        };
        match content {
            Content::Tiles(cells) => cells.iter().for_each(|(at, _)| {
                let corner = Point::new(f64::from(at.x) * grid.x, f64::from(at.y) * grid.y);
                [corner, corner + grid].into_iter().for_each(&mut include)
            }),
            Content::Objects(objects) => objects.iter().for_each(|it| {
                let outline = tiles::outline(it, Point::default()).filter(|_| it.tile.is_none());
                outline.map_or(vec![it.at], |it| it.points).into_iter().for_each(&mut include)
            }),
            Content::Image(..) => {}
        }
    }
    match low.x <= high.x {
        true => [low, Point::new(high.x.max(low.x + 1.0), high.y.max(low.y + 1.0))],
        false => [Point::default(), Point::new(map.size[0].into(), map.size[1].into())],
    }
}
