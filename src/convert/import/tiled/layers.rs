//! Draws a map's layers, and gathers what in them could be walls and lights.

use std::collections::HashMap;

use super::{
    model::*,
    tiles::{Sprite, outline},
};
use crate::{
    convert::import::{
        canvas::{ArtCanvas, Placement, bounds_of},
        draft::Draft,
        objects::LevelObject,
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

pub struct LayerReader<'a> {
    pub tilesets: &'a [Tileset],
    /// The size of a cell, in pixels.
    pub grid: Point,
    pub draft: &'a mut Draft,
    pub canvas: ArtCanvas,
}

impl LayerReader<'_> {
    pub fn add(&mut self, (layer, content): &(LayerStyle, Content)) {
        let origin = layer.offset + self.draft.origin.corner();
        match content {
            Content::Tiles(cells) => self.add_tiles(layer, origin, cells),
            Content::Objects(all) => all.iter().for_each(|it| self.add_object(layer, origin, it)),
            Content::Image(..) if !layer.is_visible => {}
            Content::Image(image, repeats) => self.add_image(layer, origin, image, *repeats),
        }
    }

    /// The labels of `tile` as a whole, and then those of each of its shapes.
    fn labels(&mut self, tile: &TileData, layer: &LayerStyle) -> Vec<Labels> {
        let own = tile.properties.labels([tile.class.clone()]);
        let shapes = tile.shapes.iter().map(|it| [&it.0[..], &own, &[SHAPES.into()]].concat());
        let all = [own.clone()].into_iter().chain(shapes);
        all.map(|names| self.draft.walls.labels(names.iter().chain(&layer.names))).collect()
    }

    fn add_tiles(&mut self, layer: &LayerStyle, origin: Point, cells: &[(Pixel, TileRef)]) {
        let (mut kinds, grid, name) = (HashMap::new(), self.grid, &layer.names[0]);
        for (_, cell) in cells {
            kinds.entry(cell.id).or_insert_with(|| {
                let sprite = Sprite::new(self.tilesets, cell.id, &mut self.canvas);
                (self.labels(&sprite.data, layer), sprite)
            });
        }
        let is_marks = mentions(name, MARKERS) && (1..=MOST_MARKS).contains(&kinds.len());
        let remark = format!("The layer {name} holds marks, and is left out of the art.");
        self.draft.report.remarks.extend((is_marks && layer.is_visible).then_some(remark));
        let (walls, is_drawn) = (&mut self.draft.walls, layer.is_visible && !is_marks);
        for (at, cell) in cells {
            if walls.is_full() {
                return;
            }
            let (labels, sprite) = &kinds[&cell.id];
            let corner = origin + Point::new(f64::from(at.x) * grid.x, f64::from(at.y) * grid.y);
            let place = sprite.in_cell(corner, grid, cell.flips);
            if let Some((picture, part)) = sprite.picture.as_ref().filter(|_| is_drawn) {
                self.canvas.draw(picture, *part, place, layer.tint);
            }
            if let [whole] = labels[..] {
                let [from, to] = [corner, corner + grid].map(|it| it.rounded_to(1.0).pixel());
                walls.push(whole, Piece::Block(Rect::new(from.x..to.x, from.y..to.y)));
            }
            let shapes = labels[1..].iter().zip(sprite.shapes(place));
            shapes.for_each(|(&labels, shape)| walls.push(labels, Piece::Shape(shape.into())));
        }
    }

    fn add_image(&mut self, layer: &LayerStyle, origin: Point, image: &Image, repeats: [bool; 2]) {
        let Some(picture) = self.canvas.picture(&image.file, image.key) else { return };
        let (whole, bounds) = (bounds_of(&picture), self.draft.scene.bounds());
        let size = Pixel::new(whole.right, whole.bottom).corner();
        let copies = |repeats: bool, start: f64, side: f64, end: i32| match repeats {
            true => (-start / side).floor() as i32..((f64::from(end) - start) / side).ceil() as i32,
            false => 0..1,
        };
        let columns = copies(repeats[0], origin.x, size.x, bounds.right);
        let rows = copies(repeats[1], origin.y, size.y, bounds.bottom);
        for Point { x, y } in Rect::new(columns, rows).pixels().map(Pixel::corner) {
            let place = Placement::upright(origin + Point::new(x * size.x, y * size.y), size);
            self.canvas.draw(&picture, whole, place, layer.tint);
        }
    }

    fn add_object(&mut self, layer: &LayerStyle, origin: Point, object: &MapObject) {
        let (at, width, height) = (origin + object.at, object.size.0.into(), object.size.1.into());
        let is_ellipse = matches!(object.geometry, Geometry::Ellipse);
        let has_size = is_ellipse || matches!(object.geometry, Geometry::Rectangle);
        let size = if has_size { Point::new(width, height) } else { Point::default() };
        let mut found = LevelObject {
            identity: if object.id == 0 { String::new() } else { object.id.to_string() },
            name: object.name.clone(),
            classes: vec![object.class.clone()],
            layers: layer.names.clone(),
            properties: object.properties.clone(),
            centre: Placement::upright(at, size).turned(at, object.rotation).at(0.5, 0.5),
            extent: Some(width.max(height) as f32 / 2.0).filter(|&it| is_ellipse && it > 0.0),
            parts: outline(object, origin).map(|it| (Vec::new(), it)).into_iter().collect(),
        };
        if let Some(TileRef { id, flips }) = object.tile {
            let sprite = Sprite::new(self.tilesets, id, &mut self.canvas);
            let place = sprite.as_object(at, size, flips).turned(at, object.rotation);
            let (is_drawn, [r, g, b, alpha]) = (layer.is_visible && object.is_visible, layer.tint);
            if let Some((picture, part)) = sprite.picture.as_ref().filter(|_| is_drawn) {
                self.canvas.draw(picture, *part, place, [r, g, b, alpha * object.opacity]);
            }
            let names = sprite.data.shapes.iter().map(|it| [&it.0[..], &[SHAPES.into()]].concat());
            found.parts = names.zip(sprite.shapes(place)).collect();
            if found.parts.is_empty() {
                found.parts.push((Vec::new(), Shape::area(place.corners())));
            }
            found.properties = found.properties.over(&sprite.data.properties);
            found.classes.push(sprite.data.class.clone());
            found.centre = place.at(0.5, 0.5);
        }
        self.draft.add(found);
    }
}
