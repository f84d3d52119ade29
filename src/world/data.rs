//! The world's fields, and painting on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Art, Blocker, Grade, Id, Invalid, Layer, Light, List, Material, Materials, Player, Route,
    Shape, Sky, Weather, limits, within,
};
use crate::{
    color::Color,
    geom::{Pixel, Point, Rect},
    raster::Span,
    settings::Values,
};

/// Walls, lights and everything else that the [`Engine`](crate::Engine) reads.
///
/// A [`Scene`](crate::Scene) is a world with what its file adds, and can be used wherever a world
/// can. A clone shares its paint and lists with the original, so snapshots are cheap. Change a world
/// freely: the engine works out what is different.
///
/// ```
/// use rushlight::{World, geom::{Pixel, Rect}, scene::{Grid, Material}};
///
/// let mut world = World::new(160, 96)?;
/// let before = world.clone();
/// world.paint(Grid::Tiles, Rect::new(5..6, 2..4), Some(Material::Window));
/// assert_eq!(world.layer(Grid::Tiles).get(Pixel::new(5, 3)), Some(Material::Window));
/// assert_eq!(before.layer(Grid::Tiles).get(Pixel::new(5, 3)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct World {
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
    /// What each [`Material`] is like.
    pub materials: Materials,
    pub(super) bounds: Rect,
    pub(super) tile_size: i32,
    pub(super) tiles: Layer,
    pub(super) pixels: Layer,
}

/// One of a scene's two paintable layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grid {
    /// Squares of [`World::tile_size`] pixels.
    Tiles,
    /// Single pixels, above the tiles.
    Pixels,
}

impl Grid {
    /// Both, the lower first.
    pub const ALL: [Self; 2] = [Self::Tiles, Self::Pixels];
}

/// How lights combine with one another and with the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Blend {
    /// The picture is multiplied by the ambient plus the sum of the lights.
    #[default]
    Add,
    /// The picture is multiplied by the ambient plus the brightest light, channel by channel.
    Max,
    /// A premultiplied film of darkness, which lights thin and tint, is laid over the picture.
    Premultiplied,
    /// A film that is mixed without premultiplying its colour: a classic fault, which rings each
    /// coloured light with fog.
    Straight,
}

impl Blend {
    /// Every blend.
    pub const ALL: [Self; 4] = [Self::Add, Self::Max, Self::Premultiplied, Self::Straight];
}

impl World {
    /// The side of a tile unless a scene says otherwise, in pixels.
    pub const DEFAULT_TILE_SIZE: u32 = 16;
    /// How deep light enters walls unless a scene says otherwise, in pixels.
    pub const DEFAULT_WALL_LIGHT: u32 = 4;
    /// The strategy of a scene that names none.
    pub const DEFAULT_STRATEGY: &str = "corner-wedges";

    /// An empty, dark world of `width` by `height` pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Invalid> {
        Self::with_tile_size(width, height, Self::DEFAULT_TILE_SIZE)
    }

    /// An empty, dark world whose tiles are `tile_size` pixels a side.
    pub fn with_tile_size(width: u32, height: u32, tile_size: u32) -> Result<Self, Invalid> {
        within("size", width, limits::SIDE)?;
        within("size", height, limits::SIDE)?;
        within("tile_size", tile_size, limits::TILE_SIZE)?;
        Ok(Self::empty(Rect::new(0..width as i32, 0..height as i32), tile_size as i32))
    }

    /// An empty, dark world with the size and the tiles of this one.
    pub(crate) fn blank(&self) -> Self {
        Self::empty(self.bounds, self.tile_size)
    }

    /// What a level can bring, apart from its art: paint, shapes, lights, ambient and player.
    pub(crate) fn level_part(&self) -> Self {
        let Self { ambient, shapes, lights, player, tiles, pixels, .. } = self.clone();
        Self { ambient, shapes, lights, player, tiles, pixels, ..self.blank() }
    }

    fn empty(bounds: Rect, tile_size: i32) -> Self {
        Self {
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
            materials: Materials::default(),
            bounds,
            tile_size,
            tiles: Layer::default(),
            pixels: Layer::default(),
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

    /// Where the light or blocker called `id` starts, and its route if it has one.
    pub fn journey(&self, id: Id) -> Option<(Point, Option<&Route>)> {
        let of_light = self.lights.get(id).map(|it| (it.at, it.route.as_ref()));
        of_light.or_else(|| self.blockers.get(id).map(|it| (it.at, it.route.as_ref())))
    }

    /// The route of the light or blocker called `id`, to change.
    pub fn route_mut(&mut self, id: Id) -> Option<&mut Option<Route>> {
        let of_light = self.lights.get_mut(id).map(|it| &mut it.route);
        of_light.or_else(|| self.blockers.get_mut(id).map(|it| &mut it.route))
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
    #[cfg(feature = "convert")]
    pub(crate) fn copy_paint(&mut self, other: &Self) {
        (self.bounds, self.tile_size) = (other.bounds, other.tile_size);
        (self.tiles, self.pixels) = (other.tiles.clone(), other.pixels.clone());
    }

    /// Clears all of `grid`.
    pub fn clear(&mut self, grid: Grid) {
        *self.layer_mut(grid) = Layer::default();
    }

    /// The paint on `grid`, to change. The caller keeps it inside the scene.
    pub(crate) fn layer_mut(&mut self, grid: Grid) -> &mut Layer {
        match grid {
            Grid::Tiles => &mut self.tiles,
            Grid::Pixels => &mut self.pixels,
        }
    }

    /// Fills `span` of `grid` with a material, or clears it.
    pub(crate) fn paint_span(&mut self, grid: Grid, span: Span, material: Option<Material>) {
        self.paint(grid, span.area(), material);
    }
}

impl AsMut<Self> for World {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
