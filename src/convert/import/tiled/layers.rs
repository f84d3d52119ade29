//! Draws a map's layers, and gathers what in them could be walls and lights.

use std::{collections::HashMap, rc::Rc};

use tiled::{
    DrawOrder, FillMode, ImageLayer, LayerTile, LayerType, Map, ObjectAlignment, ObjectShape,
    ObjectTile, TileLayer, TileRenderSize, Tileset,
};

use super::tiles::{self, Tile};
use crate::{
    convert::import::{
        Level,
        canvas::{Canvas, Placement, Tint},
        objects::Object,
        roles::{MARKERS, mentions},
        walls::{Labels, Piece},
    },
    geom::{Pixel, Point, Rect},
    scene::Shape,
};

/// The name of every tile's collision shapes.
const SHAPES: &str = "collision shapes";
/// A layer of marks uses no more different tiles than this.
const MOST_MARKS: usize = 3;

/// A layer, with all that its groups add to it.
#[derive(Clone)]
pub struct Layer<'map> {
    pub content: tiled::Layer<'map>,
    /// Its own, and then those of its groups.
    names: Vec<String>,
    pub offset: Point,
    tint: Tint,
    is_visible: bool,
}

/// Every layer that is not a group, lowest first.
pub fn flatten<'map>(
    layers: impl Iterator<Item = tiled::Layer<'map>>,
    group: Option<&Layer<'map>>,
) -> Vec<Layer<'map>> {
    let flat = |content: tiled::Layer<'map>| {
        let color =
            content.tint_color.map_or([u8::MAX; 4], |it| [it.red, it.green, it.blue, it.alpha]);
        let mut tint = color.map(|it| f32::from(it) / 255.0);
        tint[3] *= content.opacity;
        let names = tiles::properties(&content.properties).labels([content.user_type.clone()]);
        let layer = Layer {
            names: [content.name.clone()]
                .into_iter()
                .chain(names)
                .chain(group.iter().flat_map(|it| it.names.clone()))
                .collect(),
            offset: Point::new(content.offset_x.into(), content.offset_y.into())
                + group.map_or(Point::default(), |it| it.offset),
            tint: std::array::from_fn(|it| tint[it] * group.map_or(1.0, |group| group.tint[it])),
            is_visible: content.visible && group.is_none_or(|it| it.is_visible),
            content,
        };
        content
            .as_group_layer()
            .map_or(vec![layer.clone()], |it| flatten(it.layers(), Some(&layer)))
    };
    layers.flat_map(flat).collect()
}

/// The cells that hold a tile, in the order in which they are drawn.
pub fn cells<'map>(layer: &TileLayer<'map>, map: &Map) -> Vec<(Pixel, LayerTile<'map>)> {
    let blocks: Vec<Rect> = match layer {
        TileLayer::Finite(layer) => {
            vec![Rect::new(0..layer.width() as i32, 0..layer.height() as i32)]
        }
        TileLayer::Infinite(layer) => layer
            .chunks()
            .map(|(at, _)| {
                Rect::spanning(at.into(), at.into()).scale(tiled::ChunkData::WIDTH as i32)
            })
            .collect(),
    };
    let mut cells: Vec<_> = blocks
        .into_iter()
        .flat_map(Rect::pixels)
        .filter_map(|it| Some((it, layer.get_tile(it.x, it.y)?)))
        .collect();
    let order = map.render_order.to_string();
    let [across, down] = ["left", "up"].map(|it| if order.contains(it) { -1 } else { 1 });
    cells.sort_unstable_by_key(|(cell, _)| (cell.y * down, cell.x * across));
    cells
}

pub struct Painter<'a> {
    pub map: &'a Map,
    pub level: &'a mut Level,
    pub canvas: Canvas,
    /// By the address of the tileset, and the tile's number in that.
    pub tiles: HashMap<(*const Tileset, u32), Rc<Tile>>,
}

impl Painter<'_> {
    pub fn add(&mut self, layer: &Layer) {
        let origin = layer.offset + self.level.origin.corner();
        match layer.content.layer_type() {
            LayerType::Tiles(tiles) => self.add_tiles(layer, origin, &cells(&tiles, self.map)),
            LayerType::Image(image) if layer.is_visible => self.add_image(layer, origin, image),
            LayerType::Objects(objects) => {
                let mut all: Vec<_> = objects.objects().collect();
                // Only pictures are drawn by depth. Outlines that are painted keep their order.
                let depth = |it: &tiled::Object| {
                    if objects.draw_order == DrawOrder::TopDown && it.tile_data().is_some() {
                        it.y
                    } else {
                        f32::MIN
                    }
                };
                all.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
                all.iter().for_each(|object| self.add_object(layer, origin, object));
            }
            _ => {}
        }
    }

    fn tile(&mut self, tileset: &Tileset, id: u32) -> Rc<Tile> {
        self.tiles
            .entry((tileset, id))
            .or_insert_with(|| Tile::new(tileset, id, &mut self.canvas).into())
            .clone()
    }

    /// Those of `tile` as a whole, and then those of each of its shapes.
    fn labels(&mut self, tile: &Tile, layer: &Layer) -> Vec<Labels> {
        let walls = &mut self.level.walls;
        let (own, shapes) = (tile.properties.labels([tile.class.clone()]), SHAPES.into());
        let mut labels = vec![walls.labels(own.iter().chain(&layer.names))];
        for names in tile.shape_names() {
            labels
                .push(walls.labels(names.iter().chain(&own).chain([&shapes]).chain(&layer.names)));
        }
        labels
    }

    fn add_tiles(&mut self, layer: &Layer, origin: Point, cells: &[(Pixel, LayerTile)]) {
        let grid = Point::new(self.map.tile_width.into(), self.map.tile_height.into());
        let key = |it: &LayerTile| (it.tileset_index(), it.id());
        let mut kinds = HashMap::new();
        for (_, cell) in cells {
            kinds.entry(key(cell)).or_insert_with(|| {
                let tile = self.tile(cell.get_tileset(), cell.id());
                let labels = self.labels(&tile, layer);
                (tile, labels)
            });
        }
        let is_marks = mentions(&layer.names[0], MARKERS)
            && (1..=MOST_MARKS).contains(&kinds.len())
            && layer.is_visible;
        self.level.report.remarks.extend(is_marks.then(|| {
            format!("The layer {} holds marks, and is left out of the art.", layer.names[0])
        }));
        for (at, cell) in cells {
            if self.level.walls.is_full() {
                return;
            }
            let (tile, labels) = &kinds[&key(cell)];
            let corner = origin + Point::new(f64::from(at.x) * grid.x, f64::from(at.y) * grid.y);
            let place = placement(tile, cell, corner, grid);
            if let Some((picture, part)) =
                tile.look.as_ref().filter(|_| layer.is_visible && !is_marks)
            {
                self.canvas.draw(picture, *part, place, layer.tint);
            }
            if labels.len() == 1 {
                let (from, to) =
                    (corner.rounded_to(1.0).pixel(), (corner + grid).rounded_to(1.0).pixel());
                self.level
                    .walls
                    .push(labels[0], Piece::Block(Rect::new(from.x..to.x, from.y..to.y)));
            }
            labels[1..].iter().zip(tile.shapes(place)).for_each(|(&labels, shape)| {
                self.level.walls.push(labels, Piece::Shape(shape.into()))
            });
        }
    }

    fn add_image(&mut self, layer: &Layer, origin: Point, image: ImageLayer) {
        let Some(picture) =
            image.image.as_ref().and_then(|it| tiles::picture(it, &mut self.canvas))
        else {
            return;
        };
        let whole = Rect::new(0..picture.width() as i32, 0..picture.height() as i32);
        let bounds = self.level.scene.bounds();
        let size = Pixel::new(whole.right, whole.bottom).corner();
        let copies = |repeats: bool, start: f64, side: f64, end: i32| match repeats {
            true => (-start / side).floor() as i32..((f64::from(end) - start) / side).ceil() as i32,
            false => 0..1,
        };
        let columns = copies(image.repeat_x, origin.x, size.x, bounds.right);
        let rows = copies(image.repeat_y, origin.y, size.y, bounds.bottom);
        for copy in Rect::new(columns, rows).pixels() {
            let corner =
                origin + Point::new(f64::from(copy.x) * size.x, f64::from(copy.y) * size.y);
            self.canvas.draw(&picture, whole, Placement::upright(corner, size), layer.tint);
        }
    }

    fn add_object(&mut self, layer: &Layer, origin: Point, object: &tiled::Object) {
        let at = origin + Point::new(object.x.into(), object.y.into());
        let size = match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height } => {
                Point::new(width.into(), height.into())
            }
            _ => Point::default(),
        };
        let mut found = Object {
            identity: if object.id() == 0 { String::new() } else { object.id().to_string() },
            name: object.name.clone(),
            classes: vec![object.user_type.clone()],
            layers: layer.names.clone(),
            properties: tiles::properties(&object.properties),
            centre: Placement::upright(at, size).turned(at, object.rotation).at(0.5, 0.5),
            extent: matches!(object.shape, ObjectShape::Ellipse { .. })
                .then_some(size.x.max(size.y) as f32 / 2.0)
                .filter(|&it| it > 0.0),
            parts: tiles::outline(object, origin).map(|it| (Vec::new(), it)).into_iter().collect(),
        };
        if let Some(used) = object.get_tile() {
            let tile = self.tile(used.get_tileset(), used.id());
            let place = object_placement(&tile, &used, at, size, object.rotation);
            if let Some((picture, part)) =
                tile.look.as_ref().filter(|_| layer.is_visible && object.visible)
            {
                let [r, g, b, alpha] = layer.tint;
                self.canvas.draw(picture, *part, place, [r, g, b, alpha * object.opacity]);
            }
            let named = tile
                .shape_names()
                .map(|names| names.iter().cloned().chain([SHAPES.into()]).collect());
            found.parts = named.zip(tile.shapes(place)).collect();
            if found.parts.is_empty() {
                found.parts.push((Vec::new(), Shape::area(place.corners())));
            }
            found.properties.0 =
                tile.properties.0.clone().into_iter().chain(found.properties.0).collect();
            found.classes.push(tile.class.clone());
            found.centre = place.at(0.5, 0.5);
        }
        self.level.add(found);
    }
}

/// Where `tile` is drawn for a `cell` that starts at `corner`, and is `grid` px in size.
fn placement(tile: &Tile, cell: &LayerTile, corner: Point, grid: Point) -> Placement {
    let (own, tileset) = (tile.size.unwrap_or(grid), cell.get_tileset());
    let size = if cell.flip_d { Point::new(own.y, own.x) } else { own };
    let (size, inset) = match (tileset.tile_render_size, tileset.fill_mode) {
        (TileRenderSize::Tile, _) => (size, Point::new(0.0, grid.y - size.y)),
        (TileRenderSize::Grid, FillMode::Stretch) => (grid, Point::default()),
        (TileRenderSize::Grid, FillMode::PreserveAspectFit) => {
            let fitted = size * (grid.x / size.x).min(grid.y / size.y);
            (fitted, (grid - fitted) * 0.5)
        }
    };
    let place =
        Placement::upright(corner + inset + tile.offset, size).flipped(cell.flip_h, cell.flip_v);
    if cell.flip_d { place.transposed() } else { place }
}

/// Where `tile` is drawn for an object. One of no `size` takes the tile's.
fn object_placement(
    tile: &Tile,
    used: &ObjectTile,
    at: Point,
    size: Point,
    degrees: f32,
) -> Placement {
    let size = if size == Point::default() { tile.size.unwrap_or(size) } else { size };
    let (across, down) = anchor(used.get_tileset().object_alignment);
    let offset = tile.size.map_or(Point::default(), |own| {
        Point::new(tile.offset.x * size.x / own.x, tile.offset.y * size.y / own.y)
    });
    let place = Placement::upright(at + offset - Point::new(across * size.x, down * size.y), size)
        .flipped(used.flip_h, used.flip_v)
        .turned(at, degrees);
    if used.flip_d { place.transposed() } else { place }
}

/// The point of a tile object that its position gives, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f64, f64) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
