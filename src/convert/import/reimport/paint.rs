//! Carries the user's paint over to the new level. Each pixel that was edited ends up with the
//! material that the user left there, whichever layer the level now uses.

use std::ops::Range;

use super::{hand_edits::reframed, merge::Merge};
use crate::{
    geom::Rect,
    raster::Span,
    scene::{Grid, Layer, Material, PaintEdits, World},
};

/// What the two layers hold at a pixel.
#[derive(Clone, Copy)]
pub struct LayerStack {
    tile: Option<Material>,
    pixel: Option<Material>,
}

impl LayerStack {
    /// The material that shows. Where nothing is painted, that is as good as a hole.
    pub fn material(self) -> Material {
        self.pixel.or(self.tile).unwrap_or(Material::Hole)
    }
}

/// Calls `visit` with each run of `span`, in pixels, along which neither layer changes.
pub fn for_each_run(scene: &World, span: Span, mut visit: impl FnMut(Range<i32>, LayerStack)) {
    let (size, tiles) = (scene.tile_size(), span.area().cells(scene.tile_size()));
    scene.layer(Grid::Tiles).for_each_run(Span::new(tiles.top, tiles.columns()), |run, tile| {
        let columns = span.left.max(run.start * size)..span.right.min(run.end * size);
        let pixels = scene.layer(Grid::Pixels);
        pixels.for_each_run(Span::new(span.y, columns), |run, pixel| {
            visit(run, LayerStack { tile, pixel })
        });
    });
}

fn edits(scene: &World, base: &World, grid: Grid) -> PaintEdits {
    scene.layer(grid).edits_since(base.layer(grid))
}

pub fn has_edits(edited: &World, level: &World) -> bool {
    Grid::ALL.into_iter().any(|grid| edited.layer(grid) != level.layer(grid))
}

/// The pixels that hold all that the user has painted over `level`.
pub fn extent(edited: &World, level: &World) -> Option<Rect> {
    let mut extent = None;
    for grid in Grid::ALL {
        edits(edited, level, grid).painted.for_each_painted(edited.cells(grid), |span, _| {
            let pixels = span.area().scale(edited.cell_size(grid)).intersect(edited.bounds());
            extent = Some(pixels.union(extent.unwrap_or(pixels)));
        });
    }
    extent
}

impl Merge<'_> {
    /// Makes the user's edits on the paint of `merged`, which is the new level's.
    pub(super) fn paint(&mut self, merged: &mut World) {
        let (edited, old) = (self.edited, reframed(&self.old.level, self.transform, merged));
        for (grid, noun) in Grid::ALL.into_iter().zip(["tile", "pixel"]) {
            let ours = edits(edited, &self.old.level, grid);
            let theirs = old.as_ref().map(|old| edits(merged, old, grid)).unwrap_or_default();
            let tallies =
                [(&mut self.ours, &ours, &edited.world), (&mut self.theirs, &theirs, &*merged)];
            for (tally, edits, scene) in tallies {
                tally.count(noun, "painted", count(&edits.painted, scene.cells(grid)));
                tally.count(noun, "erased", count(&edits.erased, scene.cells(grid)));
            }
        }
        let has_paint = Grid::ALL.into_iter().any(|it| *merged.layer(it) != Layer::default());
        self.theirs.note("its paint at the new scale", old.is_none() && has_paint);
        for grid in Grid::ALL {
            edits(edited, &self.old.level, grid).for_each(edited.cells(grid), |span, material| {
                self.repeat_edit(merged, grid, span, material)
            });
        }
    }

    /// Repeats on `merged` the edit that gave `cells` of `grid` a `material`, or cleared them.
    fn repeat_edit(&self, merged: &mut World, grid: Grid, cells: Span, material: Option<Material>) {
        let area = cells.area().scale(self.edited.cell_size(grid));
        let (target, size) = (self.transform.rect(area), merged.tile_size());
        if grid == Grid::Tiles && target.cells(size).scale(size) == target {
            merged.paint(Grid::Tiles, target.cells(size), material);
        }
        let area = area.intersect(self.edited.bounds());
        for y in area.rows() {
            for_each_run(self.edited, Span::new(y, area.columns()), |run, ours| {
                let target = self.transform.rect(Span::new(y, run).area());
                match (grid, ours.pixel) {
                    // Pixels that hide the tile are the level's, or have their own turn.
                    (Grid::Tiles, Some(_)) => {}
                    (Grid::Pixels, Some(_)) => merged.paint(Grid::Pixels, target, ours.pixel),
                    (_, None) => show(merged, target, ours.material()),
                }
            });
        }
    }
}

/// Makes `material` show in `area`, with painted pixels only where the tile is of another.
fn show(scene: &mut World, area: Rect, material: Material) {
    let (area, mut runs) = (area.intersect(scene.bounds()), Vec::new());
    for y in area.rows().filter(|_| !area.is_empty()) {
        for_each_run(scene, Span::new(y, area.columns()), |run, stack| runs.push((run, stack)));
        for (run, stack) in runs.drain(..) {
            let tile_will_do = LayerStack { pixel: None, ..stack }.material() == material;
            scene.paint_span(Grid::Pixels, Span::new(y, run), (!tile_will_do).then_some(material));
        }
    }
}

fn count(layer: &Layer, cells: Rect) -> usize {
    let mut count = 0;
    layer.for_each_painted(cells, |span, _| count += span.len());
    count
}
