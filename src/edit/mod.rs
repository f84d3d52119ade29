//! The editor's tools, free of any window.
//!
//! A press starts a [`Gesture`], which is then told of every place that the pointer passes. Tools
//! only change the scene: whoever holds it sees to undo. To add one, write it and list it in
//! [`TOOLS`].

pub mod actions;
mod brush;
mod clip;
mod doorway;
mod figures;
mod fill;
mod grip;
mod kit;
mod lights;
mod marquee;
mod pin;
mod player;
mod presets;
mod probe;
mod routes;
mod select;
mod shapes;

pub use self::{
    clip::Turn,
    doorway::cut_doorway,
    grip::{Grip, Handle, door_handle, handles},
    kit::{Kit, LayerState, Moment, Part, Selection},
    marquee::Marquee,
    pin::Pin,
    presets::{PRESETS, Preset},
    probe::Probe,
};
pub(crate) use self::{marquee::MARQUEE, routes::ROUTE, select::SELECT};
use crate::{
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    raster::Span,
    scene::Scene,
};

/// Every tool, in the order of the toolbar.
pub static TOOLS: [&Tool; 17] = [
    &SELECT,
    &MARQUEE,
    &lights::LIGHT,
    &shapes::SHAPE,
    &shapes::DOOR,
    &player::PLAYER,
    &routes::BLOCKER,
    &ROUTE,
    &brush::BRUSH,
    &brush::ERASER,
    &figures::LINE,
    &figures::RECTANGLE,
    &figures::ELLIPSE,
    &fill::FILL,
    &fill::PICK,
    &probe::PROBE,
    &pin::PIN,
];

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
    /// The layer that it cannot work without.
    needs: fn(&Kit) -> Option<Part>,
    press: fn(Site, &mut Kit, Pointer) -> Option<Gesture>,
    preview: fn(Site, &Kit, Pointer) -> Preview,
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Tool {
    /// The locked or hidden layer that keeps it from working, if there is one.
    pub fn obstacle(&self, kit: &Kit) -> Option<Part> {
        (self.needs)(kit).filter(|&part| !kit.can_edit(part))
    }

    /// Starts a gesture, unless there is nothing to drag here.
    pub fn press(&self, site: Site, kit: &mut Kit, pointer: Pointer) -> Option<Gesture> {
        kit.waypoint = None;
        self.obstacle(kit).is_none().then(|| (self.press)(site, kit, pointer))?
    }

    /// What a press here would do.
    pub fn preview(&self, site: Site, kit: &Kit, pointer: Pointer) -> Preview {
        if self.obstacle(kit).is_some() {
            Preview::None
        } else {
            (self.preview)(site, kit, pointer)
        }
    }
}

/// A scene with its masks.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// The scene.
    pub scene: &'a Scene,
    /// Its masks.
    pub masks: &'a Masks,
}

/// A part of the [`Kit`] that a tool may offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KitOption {
    /// [`Kit::grid`].
    Grid,
    /// [`Kit::material`].
    Material,
    /// [`Kit::size`].
    Size,
    /// [`Kit::square`].
    Tip,
    /// [`Kit::filled`].
    Filled,
    /// [`Kit::new_light`].
    Preset,
    /// [`Kit::pin`].
    Pin,
}

/// Where the pointer is, and which keys are down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// Its place in the scene.
    pub at: Point,
    /// How near it must be to grip something, in pixels of the scene.
    pub reach: f64,
    /// Draws straight, or adds to the selection.
    pub shift: bool,
    /// Turns off snapping, and keeping lights clear of walls.
    pub alt: bool,
}

/// One press, drag and release.
pub struct Gesture {
    /// Its name in the history.
    pub label: &'static str,
    /// What to say meanwhile, if it does all its work on the press and that may take a while.
    pub slow_title: Option<&'static str>,
    follow: Box<Follow>,
}

type Follow = dyn FnMut(&mut Scene, &mut Kit, &Masks, Pointer) + Send;

impl Gesture {
    fn new(
        label: &'static str,
        follow: impl FnMut(&mut Scene, &mut Kit, &Masks, Pointer) + Send + 'static,
    ) -> Self {
        Self { label, slow_title: None, follow: Box::new(follow) }
    }

    /// A gesture that starts again from `base` at every move, and so shows its result as it goes.
    fn redrawn(
        label: &'static str,
        base: &Scene,
        mut draw: impl FnMut(&mut Scene, &mut Kit, &Masks, Pointer) + Send + 'static,
    ) -> Self {
        let base = base.clone();
        Self::new(label, move |scene, kit, masks, pointer| {
            scene.clone_from(&base);
            draw(scene, kit, masks, pointer);
        })
    }

    /// A gesture that does all its work on the press.
    fn once(label: &'static str, act: impl FnOnce(&mut Scene, &mut Kit) + Send + 'static) -> Self {
        let mut act = Some(act);
        Self::new(label, move |scene, kit, _, _| {
            if let Some(act) = act.take() {
                act(scene, kit);
            }
        })
    }

    /// Takes the pointer's next place; the first is where it was pressed.
    pub fn follow(&mut self, scene: &mut Scene, kit: &mut Kit, masks: &Masks, pointer: Pointer) {
        (self.follow)(scene, kit, masks, pointer);
    }
}

/// What a press would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Preview {
    /// Nothing.
    None,
    /// Start on these cells of [`Kit::grid`]: one span a row, from the top.
    Tip(Vec<Span>),
    /// Change these cells of [`Kit::grid`].
    Cells(Vec<Span>),
    /// Cover these pixels.
    Block(Rect),
    /// Take hold of this.
    Grip(Grip),
    /// Move the selected cells.
    Move,
    /// Add a light here.
    Light(Point),
    /// Add a corner here, joined to the one before if there is one.
    Corner(Point, Option<Point>),
    /// Put the player here.
    Player(Pixel),
}

/// The point of `scene` that is nearest to `point`.
fn within(scene: &Scene, point: Point) -> Point {
    Point::new(
        point.x.clamp(0.0, scene.bounds().right.into()),
        point.y.clamp(0.0, scene.bounds().bottom.into()),
    )
}
