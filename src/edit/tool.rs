//! What a tool is: a press that starts a gesture, and a preview of that press.

use super::{grip::Grip, pointer::Pointer, selection::Part, state::ToolState};
use crate::{
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    raster::Span,
    scene::Scene,
};

/// Something that the pointer does to the scene.
pub struct Tool {
    /// The tool's name.
    pub name: &'static str,
    /// The key that picks the tool.
    pub key: char,
    /// The tool's icon, in the Phosphor font.
    pub icon: char,
    /// How to use the tool, in a line.
    pub help: &'static str,
    /// The parts of the [`ToolState`] that the tool reads.
    pub options: &'static [ToolOption],
    /// The layer that the tool cannot work without.
    pub(super) needs: fn(&ToolState) -> Option<Part>,
    pub(super) press: fn(Site, &mut ToolState, Pointer) -> Option<Gesture>,
    pub(super) preview: fn(Site, &ToolState, Pointer) -> Preview,
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Tool {
    /// The locked or hidden layer that keeps the tool from working, if there is one.
    pub fn blocked_layer(&self, tools: &ToolState) -> Option<Part> {
        (self.needs)(tools).filter(|&part| !tools.can_edit(part))
    }

    /// Starts a gesture, unless there is nothing to drag here.
    pub fn press(&self, site: Site, tools: &mut ToolState, pointer: Pointer) -> Option<Gesture> {
        tools.waypoint = None;
        self.blocked_layer(tools).is_none().then(|| (self.press)(site, tools, pointer))?
    }

    /// What a press here would do.
    pub fn preview(&self, site: Site, tools: &ToolState, pointer: Pointer) -> Preview {
        if self.blocked_layer(tools).is_some() {
            Preview::None
        } else {
            (self.preview)(site, tools, pointer)
        }
    }
}

/// A scene with its masks.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// The scene.
    pub scene: &'a Scene,
    /// The scene's masks.
    pub masks: &'a Masks,
}

/// A part of the [`ToolState`] that a tool may offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolOption {
    /// [`ToolState::grid`].
    Grid,
    /// [`ToolState::material`].
    Material,
    /// [`ToolState::size`].
    Size,
    /// [`ToolState::square`].
    Tip,
    /// [`ToolState::filled`].
    Filled,
    /// [`ToolState::new_light`].
    Preset,
    /// [`ToolState::pin`].
    Pin,
}

/// One press, drag and release.
pub struct Gesture {
    /// The gesture's name in the history.
    pub label: &'static str,
    /// The title of a progress dialog, for a gesture that does slow work on the press.
    pub slow_title: Option<&'static str>,
    pub(super) follow: Box<Follow>,
}

type Follow = dyn FnMut(&mut Scene, &mut ToolState, &Masks, Pointer) + Send;

impl Gesture {
    pub(super) fn new(
        label: &'static str,
        follow: impl FnMut(&mut Scene, &mut ToolState, &Masks, Pointer) + Send + 'static,
    ) -> Self {
        Self { label, slow_title: None, follow: Box::new(follow) }
    }

    /// A gesture that starts again from `base` at every move, and so shows its result as it goes.
    pub(super) fn redrawn(
        label: &'static str,
        base: &Scene,
        mut draw: impl FnMut(&mut Scene, &mut ToolState, &Masks, Pointer) + Send + 'static,
    ) -> Self {
        let base = base.clone();
        Self::new(label, move |scene, tools, masks, pointer| {
            scene.clone_from(&base);
            draw(scene, tools, masks, pointer);
        })
    }

    /// A gesture that does all its work on the press.
    pub(super) fn once(
        label: &'static str,
        act: impl FnOnce(&mut Scene, &mut ToolState) + Send + 'static,
    ) -> Self {
        let mut act = Some(act);
        Self::new(label, move |scene, tools, _, _| {
            if let Some(act) = act.take() {
                act(scene, tools);
            }
        })
    }

    /// Takes the pointer's next place; the first is where it was pressed.
    pub fn follow(&mut self, scene: &mut Scene, tools: &mut ToolState, masks: &Masks, at: Pointer) {
        (self.follow)(scene, tools, masks, at);
    }
}

/// What a press would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Preview {
    /// Nothing.
    None,
    /// Start on these cells of [`ToolState::grid`]: one span a row, from the top.
    Tip(Vec<Span>),
    /// Change these cells of [`ToolState::grid`].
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

/// The layer that a paint tool needs.
pub(super) fn needs_grid(tools: &ToolState) -> Option<Part> {
    Some(tools.grid.into())
}
