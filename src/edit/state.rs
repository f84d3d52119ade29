//! What the tools share: their options, the selection, and the state of the layers.

use super::{
    pointer::Pointer,
    presets::Preset,
    selection::{Clipboard, LayerState, Part, Selection},
};
use crate::{
    geom::{Pixel, Point, Rect},
    raster::Span,
    scene::{Grid, Id, Light, List, Material, Scene},
};

/// What the tools share. None of it is saved with the scene.
#[derive(Clone, Debug)]
pub struct ToolState {
    /// The layer that is painted.
    pub grid: Grid,
    /// What is painted; `None` erases.
    pub material: Option<Material>,
    /// Whether the brush is square rather than round.
    pub square: bool,
    /// Whether rectangles and ellipses are filled.
    pub filled: bool,
    /// What a new light is a copy of.
    pub new_light: Light,
    /// The pixels to whose multiples things snap, if they do.
    pub snap: Option<u32>,
    /// What is selected.
    pub selection: Selection,
    /// Shows only the selected lights.
    pub solo: bool,
    /// The corners of the box that is being dragged round lights.
    pub band: Option<[Point; 2]>,
    /// The shape that the next click adds a corner to.
    pub drawing: Option<Id>,
    /// The selected point of the route of a light or a blocker.
    pub waypoint: Option<(Id, usize)>,
    /// What a new check claims.
    pub pin: Pin,
    /// The time and the light for a new check.
    pub moment: Moment,
    /// What the lab's instruments look at.
    pub probe: Probe,
    /// The brush's width on tiles and on pixels, in cells.
    sizes: [u32; 2],
    layers: [LayerState; Part::ALL.len()],
    /// Where the last stroke ended, in pixels.
    pub(super) last_dab: Option<Point>,
    pub(super) clipboard: Option<Clipboard>,
}

/// What a new check claims about its pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the claim of that name")]
pub enum Pin {
    Lit,
    Dark,
    Sealed,
    Brightness,
}

/// What the lab's instruments look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// The pixel that was last clicked.
    pub pixel: Option<Pixel>,
    /// The ends of the line that was last dragged.
    pub line: Option<[Pixel; 2]>,
}

/// The time and the light that a new check records.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// The scene's time.
    pub tick: u64,
    /// The mean linear light under the pointer.
    pub brightness: f32,
}

impl Default for ToolState {
    fn default() -> Self {
        Self {
            grid: Grid::Pixels,
            material: Some(Material::Wall),
            square: false,
            filled: false,
            new_light: Preset::TORCH.light(),
            snap: None,
            selection: Selection::None,
            solo: false,
            band: None,
            drawing: None,
            pin: Pin::Lit,
            moment: Moment::default(),
            waypoint: None,
            probe: Probe::default(),
            sizes: [1, 6],
            layers: Default::default(),
            last_dab: None,
            clipboard: None,
        }
    }
}

impl ToolState {
    /// The widest brush, in cells.
    pub const MAX_SIZE: u32 = 256;

    /// The width of the brush and of outlines, in cells of [`ToolState::grid`].
    pub fn size(&self) -> u32 {
        self.sizes[self.grid as usize]
    }

    /// Sets the width of the brush on [`ToolState::grid`], within its limits.
    pub fn set_size(&mut self, size: u32) {
        self.sizes[self.grid as usize] = size.clamp(1, Self::MAX_SIZE);
    }

    /// The state of a layer.
    pub fn layer(&self, part: Part) -> LayerState {
        self.layers[part as usize]
    }

    /// The state of a layer, to change.
    pub fn layer_mut(&mut self, part: Part) -> &mut LayerState {
        &mut self.layers[part as usize]
    }

    /// Whether a layer is neither locked nor hidden.
    pub fn can_edit(&self, part: Part) -> bool {
        !self.layer(part).hidden && !self.layer(part).locked
    }

    /// The state to open another scene with: these options and this clipboard, and nothing else.
    pub fn for_next_scene(&self) -> Self {
        let Self { grid, material, square, filled, snap, pin, sizes, .. } = *self;
        let (new_light, clipboard) = (self.new_light.clone(), self.clipboard.clone());
        Self {
            grid,
            material,
            square,
            filled,
            new_light,
            snap,
            pin,
            sizes,
            clipboard,
            ..Self::default()
        }
    }

    /// Deselects cells, corners and route points, which an undo or a redo may have changed.
    pub fn follow_history(&mut self) {
        self.waypoint = None;
        match &mut self.selection {
            Selection::Shape(_, corner) => *corner = None,
            Selection::Cells(_) => self.selection = Selection::None,
            Selection::None
            | Selection::Lights(_)
            | Selection::Blocker(_)
            | Selection::Check(_) => {}
        }
    }

    /// The selected lights of `scene`, in its order.
    pub fn lights<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = (Id, &'a Light)> {
        let ids = if let Selection::Lights(ids) = &self.selection { Some(ids) } else { None };
        ids.into_iter().flatten().filter_map(|&id| Some((id, scene.lights.get(id)?)))
    }

    /// The selected light, if it is the only one.
    pub fn only_light<'a>(&self, scene: &'a Scene) -> Option<(Id, &'a Light)> {
        let mut lights = self.lights(scene);
        lights.next().filter(|_| lights.next().is_none())
    }

    /// The one selected light or blocker, whose route can be changed.
    pub fn route_owner(&self, scene: &Scene) -> Option<Id> {
        match self.selection {
            Selection::Blocker(id) => {
                scene.blockers.get(id).map(|_| id).filter(|_| self.can_edit(Part::Blockers))
            }
            _ => self.only_light(scene).map(|(id, _)| id).filter(|_| self.can_edit(Part::Lights)),
        }
    }

    /// Whether the light `id` is selected.
    pub fn has_light(&self, id: Id) -> bool {
        matches!(&self.selection, Selection::Lights(ids) if ids.contains(&id))
    }

    /// Selects the light `id` alone or, with `toggle`, adds it to the selection or takes it out.
    pub fn select_light(&mut self, id: Id, toggle: bool) {
        match &mut self.selection {
            Selection::Lights(ids) if toggle => _ = ids.remove(&id) || ids.insert(id),
            selection => *selection = Selection::Lights([id].into()),
        }
    }

    /// `scene` as the editor shows it: without hidden layers, or lights that solo leaves out.
    pub fn shown(&self, scene: &Scene) -> Scene {
        let mut shown = scene.clone();
        let hidden = |part| self.layer(part).hidden;
        for grid in [Grid::Tiles, Grid::Pixels] {
            if hidden(grid.into()) {
                shown.clear(grid);
            }
        }
        shown.art.take_if(|_| hidden(Part::Art));
        if hidden(Part::Shapes) {
            shown.shapes = List::default();
        }
        if hidden(Part::Blockers) {
            shown.blockers = List::default();
        }
        if hidden(Part::Lights) || self.solo && self.lights(scene).next().is_some() {
            shown.lights =
                shown.lights.filtered(|id, _| !hidden(Part::Lights) && self.has_light(id));
            shown.player.iter_mut().for_each(|player| player.torch = None);
        }
        shown
    }

    /// The grid point nearest to `at`, if snapping is on.
    pub(super) fn snapped(&self, at: Point, pointer: Pointer) -> Option<Point> {
        self.snap.filter(|_| !pointer.alt).map(|step| at.rounded_to(step.max(1).into()))
    }

    /// Where the pointer is, in cells of [`ToolState::grid`].
    pub(super) fn in_cells(&self, scene: &Scene, at: Point) -> Point {
        at * f64::from(scene.cell_size(self.grid)).recip()
    }

    /// The cells from one pointer to another: on the grid if they snap, and square with Shift.
    pub(super) fn block(&self, scene: &Scene, from: Pointer, to: Pointer) -> Rect {
        let along = to.at - from.at;
        let side = along.x.abs().max(along.y.abs());
        let square = Point::new(side.copysign(along.x), side.copysign(along.y));
        let end = if to.shift { from.at + square } else { to.at };
        let [first, last] = [from.at, end].map(|it| self.in_cells(scene, it).pixel());
        let block = Rect::spanning(first, last);
        match self.snap.filter(|_| !to.alt && self.grid == Grid::Pixels) {
            Some(step) => block.cells(step.max(1) as i32).scale(step.max(1) as i32),
            None => block,
        }
    }

    /// Paints `span` of [`ToolState::grid`] with `material`, or erases it.
    pub(super) fn apply(&self, scene: &mut Scene, span: Span, material: Option<Material>) {
        match (self.grid, material) {
            (Grid::Pixels, None) => self.erase_pixels(scene, span),
            _ => scene.paint_span(self.grid, span, material),
        }
    }

    /// Clears `span` of the pixels, and carves it out of the tiles if those can be edited.
    pub(super) fn erase_pixels(&self, scene: &mut Scene, span: Span) {
        scene.paint_span(Grid::Pixels, span, None);
        if !self.can_edit(Part::Tiles) {
            return;
        }
        // Clearing pixels would uncover the tiles, so over a tile they become a hole.
        let (pixels, size) = (span.area().intersect(scene.bounds()), scene.tile_size());
        for tile in pixels.cells(size).pixels().take_while(|_| !pixels.is_empty()) {
            if scene.layer(Grid::Tiles).get(tile).is_some_and(|it| it != Material::Hole) {
                let hole = Rect::spanning(tile, tile).scale(size).intersect(pixels);
                scene.paint(Grid::Pixels, hole, Some(Material::Hole));
            }
        }
    }
}
