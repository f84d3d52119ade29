//! The scene: plain data that is cheap to copy.
//!
//! Tiles, painted pixels, shapes and blockers lie on one another in that order, and the highest
//! that holds anything decides a pixel's material.

mod art;
mod blocker;
mod check;
pub(crate) mod comments;
mod grade;
mod imported;
mod item;
mod layer;
mod light;
pub mod limits;
mod link;
mod list;
mod material;
mod moves;
mod player;
mod provenance;
mod resize;
mod route;
mod shape;
mod sky;
mod transform;
mod validate;
mod weather;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use serde::Deserialize;

pub use self::{
    art::Art,
    blocker::Blocker,
    check::{Check, Claim, Encoding, View},
    grade::{Grade, Tone},
    layer::Layer,
    light::{Cone, Falloff, Light},
    link::Link,
    list::{Id, List},
    material::Material,
    moves::{Heading, Moves},
    player::{Player, Slide},
    provenance::Provenance,
    route::Route,
    shape::{Door, Shape},
    sky::{Clock, Season, Sky},
    validate::{Invalid, Key},
    weather::{Conditions, Weather},
};
pub(crate) use self::{
    imported::{HandEdits, Imported, LevelIds, Line, UniqueKeys},
    item::Item,
    layer::{Cells, PaintEdits},
    list::Revision,
    transform::Transform,
    validate::Validated,
};
use crate::{
    color::Color,
    geom::{Pixel, Point, Rect},
    raster::Span,
    settings::Values,
};

/// Ticks in a second.
pub const TICKS_PER_SECOND: u64 = 60;

fn seconds(tick: u64) -> f64 {
    tick as f64 / TICKS_PER_SECOND as f64
}

/// A level with its lights.
///
/// A clone shares its paint and lists with the original, so snapshots are cheap. Change a scene
/// freely: the [`Engine`](crate::Engine) works out what is different.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Free text.
    pub note: String,
    /// The file that it was imported from, if it was.
    pub source: Option<Provenance>,
    /// The picture under the light; without one, a built-in floor and walls.
    pub art: Option<Art>,
    /// Where the art's top left corner is.
    pub art_at: Pixel,
    /// How the lit picture is finished.
    pub grade: Grade,
    /// The light that reaches everywhere.
    pub ambient: Color,
    /// Day and night, whose light is added to the ambient.
    pub sky: Option<Sky>,
    /// Rain and lightning.
    pub weather: Option<Weather>,
    /// How lights combine with one another and with the picture.
    pub blend: Blend,
    /// How many pixels deep light enters the faces of walls.
    pub wall_light: u32,
    /// The name of the strategy that decides what each light reaches.
    pub strategy: String,
    /// Values for strategies' settings, by strategy name.
    pub settings: BTreeMap<String, Values>,
    /// Lines and polygons; later ones lie on top.
    pub shapes: List<Shape>,
    /// Carts and gates; later ones lie on top.
    pub blockers: List<Blocker>,
    /// The lights.
    pub lights: List<Light>,
    /// The player, if there is one.
    pub player: Option<Player>,
    /// What the scene claims about itself.
    pub checks: List<Check>,
    bounds: Rect,
    tile_size: i32,
    tiles: Layer,
    pixels: Layer,
    pub(crate) comments: Arc<comments::Comments>,
}

/// A light's place in the sum: the steady ones, then those that move or flicker, then the torch.
/// The part of the sum that seldom changes thus comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Steady(Id),
    Lively(Id),
    Torch,
}

/// One of a scene's two paintable layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grid {
    /// Squares of [`Scene::tile_size`] pixels.
    Tiles,
    /// Single pixels, above the tiles.
    Pixels,
}

impl Grid {
    /// Both, the lower first.
    pub const ALL: [Self; 2] = [Self::Tiles, Self::Pixels];
}

/// How lights combine with one another and with the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Blend {
    /// The picture is multiplied by the ambient plus the sum of the lights.
    #[default]
    Add,
    /// The picture is multiplied by the ambient plus the brightest light, channel by channel.
    Max,
    /// A premultiplied film of darkness, which lights thin and tint, is laid over the picture.
    Premultiplied,
    /// The same film, mixed without premultiplying its colour: a classic fault, which rings each
    /// coloured light with fog.
    Straight,
}

impl Blend {
    /// Every blend.
    pub const ALL: [Self; 4] = [Self::Add, Self::Max, Self::Premultiplied, Self::Straight];
}

impl Scene {
    /// The side of a tile unless a scene says otherwise, in pixels.
    pub const DEFAULT_TILE_SIZE: u32 = 16;
    /// How deep light enters walls unless a scene says otherwise, in pixels.
    pub const DEFAULT_WALL_LIGHT: u32 = 4;
    /// The strategy of a scene that names none.
    pub const DEFAULT_STRATEGY: &str = "corner-wedges";

    /// An empty, dark scene of `width` by `height` pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Invalid> {
        Self::with_tile_size(width, height, Self::DEFAULT_TILE_SIZE)
    }

    /// An empty, dark scene whose tiles are `tile_size` pixels a side.
    pub fn with_tile_size(width: u32, height: u32, tile_size: u32) -> Result<Self, Invalid> {
        validate::within("size", width, limits::SIDE)?;
        validate::within("size", height, limits::SIDE)?;
        validate::within("tile_size", tile_size, limits::TILE_SIZE)?;
        Ok(Self::empty(Rect::new(0..width as i32, 0..height as i32), tile_size as i32))
    }

    /// An empty, dark scene with the size and the tiles of this one.
    pub(crate) fn blank(&self) -> Self {
        Self::empty(self.bounds, self.tile_size)
    }

    fn empty(bounds: Rect, tile_size: i32) -> Self {
        Self {
            note: String::new(),
            source: None,
            art: None,
            art_at: Pixel::default(),
            grade: Grade::default(),
            ambient: Color::BLACK,
            sky: None,
            weather: None,
            blend: Blend::default(),
            wall_light: Self::DEFAULT_WALL_LIGHT,
            strategy: Self::DEFAULT_STRATEGY.into(),
            settings: BTreeMap::new(),
            shapes: List::default(),
            blockers: List::default(),
            lights: List::default(),
            player: None,
            checks: List::default(),
            bounds,
            tile_size,
            tiles: Layer::default(),
            pixels: Layer::default(),
            comments: Arc::default(),
        }
    }

    /// Every pixel of the scene. Whatever lies outside is solid.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The side of a tile, in pixels.
    pub fn tile_size(&self) -> i32 {
        self.tile_size
    }

    /// The side of one cell of `grid`, in pixels.
    pub fn cell_size(&self, grid: Grid) -> i32 {
        match grid {
            Grid::Tiles => self.tile_size,
            Grid::Pixels => 1,
        }
    }

    /// The cells of `grid`. The last tiles may overhang the scene's edge.
    pub fn cells(&self, grid: Grid) -> Rect {
        self.bounds.cells(self.cell_size(grid))
    }

    /// What is painted on `grid`.
    pub fn layer(&self, grid: Grid) -> &Layer {
        match grid {
            Grid::Tiles => &self.tiles,
            Grid::Pixels => &self.pixels,
        }
    }

    /// Every light that is not muted, with its position at `tick`, in the order in which they are
    /// summed.
    pub fn placed_lights(&self, tick: u64) -> impl Iterator<Item = (&Light, Point)> {
        self.ranked_lights(tick).map(|(_, light, at)| (light, at))
    }

    /// The same, each with its rank. Ranks rise throughout.
    pub(crate) fn ranked_lights(&self, tick: u64) -> impl Iterator<Item = (Rank, &Light, Point)> {
        self.ranked_among(&self.lights, tick)
    }

    /// The same, keeping to `some` of its lights and the torch.
    pub(crate) fn ranked_among<'a>(
        &'a self,
        some: &'a List<Light>,
        tick: u64,
    ) -> impl Iterator<Item = (Rank, &'a Light, Point)> {
        let group = move |rank: fn(Id) -> Rank, steady| {
            let lights = some.entries().filter(move |(_, light)| light.is_steady() == steady);
            lights.map(move |(id, light)| (rank(id), light, light.place(tick)))
        };
        let torch = self
            .player
            .iter()
            .filter_map(|it| Some((Rank::Torch, it.torch.as_ref()?, it.at.centre())));
        group(Rank::Steady, true)
            .chain(group(Rank::Lively, false))
            .chain(torch)
            .filter(|(_, light, _)| !light.muted)
    }

    /// The light that `wanted` names or numbers from 0, with its place at `tick`. The torch comes
    /// last, and a scene with one light needs no name for it.
    pub(crate) fn find_light(
        &self,
        wanted: Option<&str>,
        tick: u64,
    ) -> Result<(&Light, Point), String> {
        let torch = self.player.as_ref().and_then(|it| Some((it.torch.as_ref()?, it.at.centre())));
        let all: Vec<_> =
            self.lights.iter().map(|light| (light, light.place(tick))).chain(torch).collect();
        let last = all.len().checked_sub(1).ok_or("the scene has no lights")?;
        let choices = format!("give a light's name, or its number from 0 to {last}");
        let wanted = wanted
            .or((last == 0).then_some("0"))
            .ok_or(format!("the scene has {} lights; {choices}", all.len()))?;
        let named: Vec<_> =
            all.iter().filter(|(light, _)| light.title().eq_ignore_ascii_case(wanted)).collect();
        match (wanted.parse().ok().and_then(|number: usize| all.get(number)), &named[..]) {
            (Some((light, _)), _) | (None, &[(light, _)]) if light.muted => {
                Err(format!("{} is muted", light.title()))
            }
            (Some(&light), _) | (None, &[&light]) => Ok(light),
            (None, []) => {
                let hint = crate::spelling::hint(wanted, all.iter().map(|(light, _)| &*light.name));
                Err(format!("there is no light {wanted:?}{hint}; {choices}"))
            }
            (None, several) => {
                Err(format!("{} lights are called {wanted:?}; give a number", several.len()))
            }
        }
    }

    /// The files that it names: its art, its source and its checks' images.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let images = self.checks.iter().filter_map(|check| match &check.claim {
            Claim::Accurate { image, .. } => image.as_ref(),
            _ => None,
        });
        let sources = self.source.iter().flat_map(Provenance::files);
        images.map(Link::file).chain(sources).chain(self.art.as_ref().and_then(Art::file))
    }

    /// Where the light or blocker called `id` starts, and its route if it has one.
    pub fn journey(&self, id: Id) -> Option<(Point, Option<&Route>)> {
        let of_light = self.lights.get(id).map(|it| (it.at, it.route.as_ref()));
        of_light.or_else(|| self.blockers.get(id).map(|it| (it.at, it.route.as_ref())))
    }

    /// The route of the light or blocker called `id`, to change.
    pub(crate) fn route_mut(&mut self, id: Id) -> Option<&mut Option<Route>> {
        let of_light = self.lights.get_mut(id).map(|it| &mut it.route);
        of_light.or_else(|| self.blockers.get_mut(id).map(|it| &mut it.route))
    }

    /// The same scene under the default strategy. It keeps every strategy's settings.
    pub fn with_default_strategy(&self) -> Self {
        Self { strategy: Self::DEFAULT_STRATEGY.into(), ..self.clone() }
    }

    /// The same scene with nothing said about strategies, so that two that differ in no other way
    /// are equal.
    pub(crate) fn without_strategy(&self) -> Self {
        Self { settings: BTreeMap::new(), ..self.with_default_strategy() }
    }

    /// Fills `cells` of `grid` with a material, or clears them. Any outside the scene are skipped.
    pub fn paint(&mut self, grid: Grid, cells: Rect, material: Option<Material>) {
        let cells = cells.intersect(self.cells(grid));
        let layer = self.layer_mut(grid);
        for y in cells.rows() {
            layer.paint(Span::new(y, cells.columns()), material);
        }
    }

    /// Takes the size, the tile size and all the paint of `other`.
    pub(crate) fn copy_paint(&mut self, other: &Self) {
        (self.bounds, self.tile_size) = (other.bounds, other.tile_size);
        (self.tiles, self.pixels) = (other.tiles.clone(), other.pixels.clone());
    }

    /// Clears all of `grid`.
    pub fn clear(&mut self, grid: Grid) {
        *self.layer_mut(grid) = Layer::default();
    }

    /// The caller keeps the paint inside the scene.
    pub(crate) fn layer_mut(&mut self, grid: Grid) -> &mut Layer {
        match grid {
            Grid::Tiles => &mut self.tiles,
            Grid::Pixels => &mut self.pixels,
        }
    }

    /// Like [`Scene::paint`], for one span.
    pub(crate) fn paint_span(&mut self, grid: Grid, span: Span, material: Option<Material>) {
        self.paint(grid, span.area(), material);
    }
}
