//! How far a level's contents moved when it was resized. A map that grows leftward does not say.

use std::collections::HashSet;

use crate::{
    geom::{Pixel, Rect},
    occluders::Masks,
    scene::{Grid, Scene},
};

/// Landmarks times shifts that may be tried, which take about a second.
const MOST_TRIALS: usize = 1 << 26;
/// The walls, and the lights, that are looked for at each shift.
const MOST_LANDMARKS: usize = 1024;

/// How much further on most walls and lights of `old` lie in `new`: whole tiles, in pixels.
pub fn between(old: &Scene, new: &Scene) -> Pixel {
    let (side, [from, to]) = (old.tile_size(), [old, new].map(|it| it.cells(Grid::Tiles)));
    let growth = Pixel::new(to.right - from.right, to.bottom - from.bottom);
    let shifts = Rect::spanning(Pixel::default(), growth);
    if shifts.area() == 1 || new.tile_size() != side {
        return Pixel::default();
    }
    let [was, is] = [old, new].map(Masks::new);
    // A wall is known by which of a cell and the two after it are solid.
    let pattern = |masks: &Masks, cell: Pixel| {
        [(0, 0), (1, 0), (0, 1)].map(|(x, y)| {
            masks.blocks_movement(Pixel::new(
                (cell.x + x) * side + side / 2,
                (cell.y + y) * side + side / 2,
            ))
        })
    };
    let inner = Rect::new(0..from.right - 1, 0..from.bottom - 1);
    let edges =
        inner.pixels().map(|it| (it, pattern(&was, it))).filter(|(_, it)| it.contains(&!it[0]));
    let most = (MOST_TRIALS / shifts.area()).clamp(1, MOST_LANDMARKS);
    let edges: Vec<_> = edges.collect();
    let lights: HashSet<_> = new.lights.iter().map(|it| it.at.pixel()).collect();
    let score = |shift: Pixel| {
        let sample = edges.iter().step_by(edges.len().div_ceil(most).max(1));
        let moved = old
            .lights
            .iter()
            .take(most)
            .map(|it| it.at.pixel() + Pixel::new(shift.x * side, shift.y * side));
        sample.filter(|(cell, it)| pattern(&is, *cell + shift) == *it).count()
            + moved.filter(|it| lights.contains(it)).count()
    };
    let best =
        shifts.pixels().max_by_key(|&it| (score(it), -it.x.abs() - it.y.abs())).unwrap_or_default();
    Pixel::new(best.x * side, best.y * side)
}
