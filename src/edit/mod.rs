//! The editor's tools, free of any window.
//!
//! A press starts a [`Gesture`], which is then told of every place that the pointer passes. Tools
//! only change the scene: whoever holds it sees to undo. To add one, write it and list it in
//! [`TOOLS`].

mod paint;
mod place;

pub use self::place::{Grip, grip_at};
use crate::{
    Scene,
    color::Color,
    geom::Point,
    raster::Span,
    scene::{Grid, Id, Light, Material},
};

/// Every tool, in the order of the toolbar.
pub static TOOLS: [&Tool; 5] =
    [&place::SELECT, &paint::BRUSH, &paint::ERASER, &place::LIGHT, &place::PLAYER];

/// Something that the pointer does to the scene.
pub struct Tool {
    /// Its name.
    pub name: &'static str,
    /// The key that picks it.
    pub key: char,
    /// Its icon, in the Phosphor font.
    pub icon: char,
    /// How to use it, in a line.
    pub help: &'static str,
    /// The parts of the [`Kit`] that it reads.
    pub options: &'static [KitOption],
    /// Starts a gesture, unless there is nothing to do here.
    pub press: fn(&Scene, &mut Kit, Pointer) -> Option<Gesture>,
    /// What a press here would do.
    pub preview: fn(&Scene, &Kit, Pointer) -> Preview,
}

/// A part of the [`Kit`] that a tool may offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KitOption {
    /// [`Kit::grid`] and the brush's size on it.
    Brush,
    /// [`Kit::material`].
    Material,
}

/// What the tools share.
#[derive(Clone, Debug)]
pub struct Kit {
    /// The layer that is painted.
    pub grid: Grid,
    /// What the brush paints.
    pub material: Material,
    /// The brush's width on tiles and on pixels, in cells.
    sizes: [u32; 2],
    /// The light that the inspector shows.
    pub selected: Option<Id>,
    /// What a new light is a copy of.
    pub new_light: Light,
}

impl Kit {
    /// The widest brush, in cells.
    pub const MAX_SIZE: u32 = 256;

    /// The brush's width, in cells of [`Kit::grid`].
    pub fn size(&self) -> u32 {
        self.sizes[self.grid as usize]
    }

    /// Sets the brush's width on [`Kit::grid`], within its limits.
    pub fn set_size(&mut self, size: u32) {
        self.sizes[self.grid as usize] = size.clamp(1, Self::MAX_SIZE);
    }
}

impl Default for Kit {
    fn default() -> Self {
        let new_light = Light {
            color: Color([255, 200, 128]),
            intensity: 1.5,
            ..Light::new((0.0, 0.0), 110.0)
        };
        Self {
            grid: Grid::Pixels,
            material: Material::Wall,
            sizes: [1, 6],
            selected: None,
            new_light,
        }
    }
}

/// Where the pointer is.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// Its place in the scene.
    pub at: Point,
    /// How near it must be to grip something, in pixels of the scene.
    pub reach: f64,
}

/// One press, drag and release.
pub struct Gesture {
    /// Its name in the history.
    pub label: &'static str,
    follow: Box<Follow>,
}

type Follow = dyn FnMut(&mut Scene, &mut Kit, Pointer);

impl Gesture {
    fn new(
        label: &'static str,
        follow: impl FnMut(&mut Scene, &mut Kit, Pointer) + 'static,
    ) -> Self {
        Self { label, follow: Box::new(follow) }
    }

    /// Takes the pointer's next place; the first is where it was pressed.
    pub fn follow(&mut self, scene: &mut Scene, kit: &mut Kit, pointer: Pointer) {
        (self.follow)(scene, kit, pointer);
    }
}

/// What a press would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Preview {
    /// Nothing.
    None,
    /// Change these cells of [`Kit::grid`]: one span a row, from the top.
    Cells(Vec<Span>),
    /// Take hold of this.
    Grip(Grip),
    /// Add a light here.
    Light(Point),
    /// Put the player here.
    Player(crate::geom::Pixel),
}
