//! A Tiled map as data, alike from XML and JSON, with its groups and templates applied.

use std::{collections::HashMap, path::PathBuf};

use crate::{
    convert::{import::canvas::Tint, properties::Properties},
    geom::{Pixel, Point, Rect},
    scene::Shape,
};

pub struct Map {
    /// The size in cells, which for an infinite map says nothing about its contents.
    pub size: [u32; 2],
    /// The size of a cell, in pixels.
    pub cell_size: [u32; 2],
    pub is_infinite: bool,
    pub background: Option<[u8; 4]>,
    pub properties: Properties,
    /// Every layer that is not a group, lowest first.
    pub layers: Vec<MapLayer>,
}

pub type MapLayer = (LayerStyle, Content);

/// What a layer and the groups that hold it say about its contents.
pub struct LayerStyle {
    /// The layer's name, properties and class, and then those of its groups.
    pub names: Vec<String>,
    pub offset: Point,
    pub tint: Tint,
    pub is_visible: bool,
}

/// What a layer holds, in the order in which it is drawn.
pub enum Content {
    Tiles(Vec<(Pixel, TileRef)>),
    Objects(Vec<MapObject>),
    /// A picture, and whether it repeats across and down.
    Image(Image, [bool; 2]),
}

/// A tile as a cell or an object uses it.
#[derive(Clone, Copy)]
pub struct TileRef {
    /// The index of its tileset among all that were read, and its id there.
    pub id: (usize, u32),
    /// Whether the tile is flipped horizontally, vertically and diagonally.
    pub flips: [bool; 3],
}

#[derive(Default)]
pub struct Tileset {
    /// The width, height, margin and spacing of the tiles in `image`, in pixels.
    pub layout: [u16; 4],
    pub image: Option<Image>,
    pub offset: Point,
    /// Whether tiles are drawn at the size of the map's cells.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// The point of a tile object that its position gives, as fractions of its size.
    pub anchor: Point,
    pub tiles: HashMap<u32, TileData>,
}

/// What a tileset says about one of its tiles.
#[derive(Clone, Default)]
pub struct TileData {
    pub class: String,
    pub properties: Properties,
    /// The tile's own picture and its part of that, if the tileset is a collection.
    pub image: Option<(Image, Rect)>,
    pub first_frame: Option<u32>,
    /// The collision shapes, each with its names.
    pub shapes: Vec<(Vec<String>, Shape)>,
}

#[derive(Clone)]
pub struct Image {
    pub file: PathBuf,
    /// The colour that stands for transparent.
    pub key: Option<[u8; 3]>,
    /// The size that the map or tileset gives, which may be wrong.
    pub declared: Rect,
}

#[derive(Clone, Default)]
pub struct MapObject {
    /// The object's id, or 0 if it has none.
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub at: Point,
    pub size: (f32, f32),
    /// The rotation, in degrees clockwise about `at`.
    pub rotation: f32,
    pub opacity: f32,
    pub is_visible: bool,
    pub geometry: Geometry,
    pub tile: Option<TileRef>,
}

#[derive(Clone, Default)]
pub enum Geometry {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Vec<(f32, f32)>),
    Polyline(Vec<(f32, f32)>),
    /// A point or a text, which covers nothing.
    Point,
}
