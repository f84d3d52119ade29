//! Cuts the opening for a door that lies along a wall.
//!
//! The wall is measured across the door at every pixel of its length. The stretches that run along
//! the door become rectangular openings, which are taken out of the paint and the shapes. Walls
//! that branch off stay, and so do the jambs of a doorway that is open already.

mod leaks;
mod opening;
mod survey;

use self::{opening::Opening, survey::WallProfile};
use super::{
    selection::{Part, Selection},
    state::ToolState,
};
use crate::{
    geom::Rect,
    occluders::Masks,
    scene::{Door, Grid, Id, List, Material, Scene, Shape, limits},
};

/// How far from a door's line a wall is found, at the least, in pixels.
const LEAST_REACH: f64 = 4.0;

/// Cuts doorways in copies of one scene, and keeps its masks so as to follow a drag.
pub(super) struct Cutter {
    /// The walls of the scene before any cut.
    walls: Masks,
    /// The walls after the last cut, with its door shut.
    trial: Masks,
}

impl Cutter {
    pub fn new(scene: &Scene) -> Self {
        let walls = walls_of(scene);
        Self { walls: Masks::new(&walls), trial: Masks::new(&walls) }
    }

    /// Cuts the opening for `door`, a straight line, through any wall within `reach` pixels of it.
    /// The door moves to the middle of that wall, and grows thicker if it would not seal the cut.
    pub fn cut(&mut self, scene: &mut Scene, tools: &ToolState, door: &mut Shape, reach: f64) {
        let &[from, to] = &door.points[..] else { return };
        let survey =
            |ends| WallProfile::new(&self.walls, ends, reach.max(LEAST_REACH), scene.tile_size());
        let ends = survey([from, to]).centred_ends();
        let openings = survey(ends).openings();
        let Some(area) = openings.iter().map(Opening::surroundings).reduce(Rect::union) else {
            return;
        };
        door.points = ends.into();
        for opening in &openings {
            erase_paint(scene, tools, opening);
            split_lines(&mut scene.shapes, opening);
            if scene.shapes.iter().any(|it| is_wall(it) && opening.is_blocked_by(it)) {
                let hole = Shape::area(opening.corners());
                scene.shapes.push(Shape {
                    name: "Doorway".into(),
                    material: Material::Hole,
                    ..hole
                });
            }
        }
        self.thicken(door, scene, area.intersect(scene.bounds()));
    }

    /// Thickens `door` until, when shut, it keeps apart all that the walls kept apart in `area`.
    fn thicken(&mut self, door: &mut Shape, scene: &Scene, area: Rect) {
        let cut = walls_of(scene);
        loop {
            let mut shut = cut.clone();
            shut.shapes.push(Shape {
                door: Some(Door::Shut),
                material: Material::Wall,
                ..door.clone()
            });
            self.trial.update(&shut, 0);
            let thicker = door.width + (door.width / 2.0).floor().max(2.0);
            if !leaks::joins_spaces(&self.walls, &self.trial, area)
                || !limits::SHAPE_WIDTH.contains(&thicker)
            {
                return;
            }
            door.width = thicker;
        }
    }
}

/// Cuts the opening for the straight door `id`, as the Door tool does for a new one, and says
/// whether there was a wall that it could cut.
pub fn cut_doorway(scene: &mut Scene, tools: &mut ToolState, id: Id) -> bool {
    let Some(mut door) = scene.shapes.get(id).cloned() else { return false };
    let mut cut = scene.clone();
    cut.shapes.remove(id);
    let uncut = cut.clone();
    Cutter::new(&uncut).cut(&mut cut, tools, &mut door, LEAST_REACH);
    let is_cut = cut != uncut;
    if is_cut {
        // The door goes on top, or the hole that opens a filled shape would cover it.
        tools.selection = Selection::Shape(cut.shapes.push(door), None);
        *scene = cut;
    }
    is_cut
}

/// `scene` without its doors and blockers, which no door cuts.
fn walls_of(scene: &Scene) -> Scene {
    let mut walls = scene.clone();
    (walls.shapes, walls.blockers) =
        (scene.shapes.filtered(|_, it| it.door.is_none()), List::default());
    walls
}

fn is_wall(shape: &Shape) -> bool {
    shape.door.is_none() && shape.material != Material::Hole
}

/// Clears the tiles that lie wholly in `opening`, and erases the rest of it pixel by pixel.
fn erase_paint(scene: &mut Scene, tools: &ToolState, opening: &Opening) {
    let (area, size) = (opening.bounds().intersect(scene.bounds()), scene.tile_size());
    if tools.can_edit(Part::Tiles) {
        for tile in area.cells(size).pixels().map(|it| Rect::spanning(it, it)) {
            if opening.holds(tile.scale(size)) {
                scene.paint(Grid::Tiles, tile, None);
            }
        }
    }
    if tools.can_edit(Part::Pixels) {
        Shape::area(opening.corners()).rasterise(area, |span| tools.erase_pixels(scene, span));
    }
}

/// Takes `opening` out of every line that runs through it. A line's first piece keeps its id.
fn split_lines(shapes: &mut List<Shape>, opening: &Opening) {
    let mut appended: Vec<Shape> = Vec::new();
    for (id, shape) in shapes.clone().entries() {
        let pieces = (is_wall(shape) && !shape.filled).then(|| opening.split(shape)).flatten();
        // New pieces go on top of the list. What lay over them, such as a window, must follow.
        let is_covered = appended.iter().any(|it| {
            it.material != shape.material && !it.bounds().intersect(shape.bounds()).is_empty()
        });
        if pieces.is_none() && !is_covered {
            continue;
        }
        let mut pieces = pieces.unwrap_or_else(|| vec![shape.clone()]).into_iter();
        match (shapes.get_mut(id), (!is_covered).then(|| pieces.next()).flatten()) {
            (Some(own), Some(first)) => *own = first,
            _ => _ = shapes.remove(id),
        }
        appended.extend(pieces);
    }
    for shape in appended {
        shapes.push(shape);
    }
}
