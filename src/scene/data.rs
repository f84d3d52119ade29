//! The scene's fields.

use std::{
    ops::{Deref, DerefMut},
    path::PathBuf,
    sync::Arc,
};

use super::{Check, Claim, Imported, Provenance, comments::Comments};
use crate::{
    color::Color,
    file::Link,
    geom::Rect,
    world::{Art, Grid, Id, Invalid, List, Material, World},
};

/// A level with its lights, as a file holds it.
///
/// A scene dereferences to its [`World`], so `scene.lights` and `scene.bounds()` reach that, and a
/// scene can be passed wherever a world is wanted. A clone shares its paint and lists with the
/// original.
///
/// ```
/// use rushlight::{Scene, geom::Pixel, scene::{Check, Claim, Light}};
///
/// let mut scene = Scene::new(160, 96)?;
/// let lamp = scene.lights.push(Light::new((40.5, 48.5), 120.0));
/// scene.lights[lamp].color = "#ffc880".parse()?;
/// scene.checks.push(Check::new(Claim::Lit { at: Pixel::new(50, 48) }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// All that decides a frame.
    pub world: World,
    /// Free text.
    pub note: String,
    /// The file that it was imported from, if it was.
    pub source: Option<Provenance>,
    /// What the scene claims about itself.
    pub checks: List<Check>,
    pub(crate) comments: Arc<Comments>,
}

impl Deref for Scene {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl AsMut<World> for Scene {
    fn as_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl From<World> for Scene {
    fn from(world: World) -> Self {
        let (note, source, checks, comments) = Default::default();
        Self { world, note, source, checks, comments }
    }
}

impl Scene {
    /// The ambient of an imported level: lights show against it, and one can see by it.
    pub const DIM_AMBIENT: Color = Color([0x3c, 0x3e, 0x50]);

    /// An empty, dark scene of `width` by `height` pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Invalid> {
        World::new(width, height).map(Self::from)
    }

    /// An empty, dark scene whose tiles are `tile_size` pixels a side.
    pub fn with_tile_size(width: u32, height: u32, tile_size: u32) -> Result<Self, Invalid> {
        World::with_tile_size(width, height, tile_size).map(Self::from)
    }

    /// Fills `cells` of `grid` with a material, or clears them, as [`World::paint`] does. Unlike a
    /// call through the dereference, this one lets its arguments read the scene.
    pub fn paint(&mut self, grid: Grid, cells: Rect, material: Option<Material>) {
        self.world.paint(grid, cells, material);
    }

    /// The files that the scene names: its art, its source and its checks' images.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let images = self.checks.iter().filter_map(|check| match &check.claim {
            Claim::Accurate { image, .. } => image.as_ref(),
            _ => None,
        });
        let sources = self.source.iter().flat_map(Provenance::files);
        images.map(Link::file).chain(sources).chain(self.art.as_ref().and_then(Art::file))
    }

    /// A copy of the scene under the default strategy. It keeps every strategy's settings.
    pub fn with_default_strategy(&self) -> Self {
        let mut scene = self.clone();
        scene.strategy = World::DEFAULT_STRATEGY.into();
        scene
    }

    /// A copy of the scene that says nothing of strategies, so that two that differ in no other way
    /// are equal.
    pub fn without_strategy(&self) -> Self {
        let mut scene = self.with_default_strategy();
        scene.settings.clear();
        scene
    }

    /// The level that the scene was imported from, as it was then.
    pub(crate) fn imported(&self) -> Option<&Imported> {
        self.source.as_ref()?.imported.as_deref()
    }

    pub(crate) fn imported_mut(&mut self) -> Option<&mut Imported> {
        self.source.as_mut()?.imported.as_mut().map(Arc::make_mut)
    }

    /// Whether the shape or light called `id` came from the level, and is not the user's own.
    pub(crate) fn is_from_level(&self, id: Id) -> bool {
        self.imported().is_some_and(|it| it.keys.contains_key(&id))
    }

    /// Whether the scene shows an imported picture as it is, as one with its light baked in must be.
    pub fn is_prelit(&self) -> bool {
        self.source.is_some() && self.art.is_some() && self.ambient == Color::WHITE
    }

    /// Dims the ambient, and turns every light on.
    pub fn relight(&mut self) {
        self.ambient = Self::DIM_AMBIENT;
        self.lights.iter_mut().for_each(|light| light.muted = false);
    }
}
