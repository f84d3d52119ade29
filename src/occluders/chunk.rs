//! 64 by 64 pixels of both masks, flattened from the scene's layers.

use crate::{
    bits::{self, WORD},
    geom::{Pixel, Rect, overlap},
    raster::Span,
    scene::{Cells, Grid, Layer, List, Scene, Shape},
};

const ROWS: usize = WORD as usize;

/// One word of each mask for each of 64 rows.
pub struct Chunk {
    /// Blocks light.
    pub opaque: [u64; ROWS],
    /// Blocks movement.
    pub solid: [u64; ROWS],
    /// Bit n is set where row n of `opaque` differs from the row above it. Bit 0 is always set.
    pub changes: u64,
}

/// What lies beyond the scene.
pub static OUTSIDE: Chunk = Chunk { opaque: [u64::MAX; ROWS], solid: [u64::MAX; ROWS], changes: 1 };

/// The parts of a scene that the masks are made from.
pub struct Layers {
    pub bounds: Rect,
    pub tile_size: i32,
    pub tiles: Layer,
    pub pixels: Layer,
    pub shapes: List<Shape>,
    /// `shapes`, rasterised.
    pub drawn: Layer,
}

impl Layers {
    /// Takes the layers of `scene`, and draws only the shapes around those that `previous` lacks.
    pub fn of(scene: &Scene, previous: Option<&Self>) -> Self {
        let mut drawn = previous.map(|it| it.drawn.clone()).unwrap_or_default();
        let before = previous.map(|it| it.shapes.clone()).unwrap_or_default();
        if let Some(area) = changed_area(&before, &scene.shapes) {
            draw_shapes(&scene.shapes, area.intersect(scene.bounds()), &mut drawn);
        }
        Self {
            bounds: scene.bounds(),
            tile_size: scene.tile_size(),
            tiles: scene.layer(Grid::Tiles).clone(),
            pixels: scene.layer(Grid::Pixels).clone(),
            shapes: scene.shapes.clone(),
            drawn,
        }
    }

    /// Flattens the chunk at `place`, counted in chunks.
    pub fn flatten(&self, place: Pixel) -> Chunk {
        let (tiles, pixels, drawn) =
            (self.tiles_in(place), self.pixels.patch(place), self.drawn.patch(place));
        let beside = !bits::covered(place.x, self.bounds.columns());
        let mut chunk = Chunk { ..OUTSIDE };
        for row in 0..ROWS.min((self.bounds.bottom - place.y * WORD) as usize) {
            let cells = drawn[row].over(pixels[row].over(tiles[row]));
            (chunk.opaque[row], chunk.solid[row]) = (cells.opaque | beside, cells.solid | beside);
        }
        for row in 1..ROWS {
            chunk.changes |= u64::from(chunk.opaque[row] != chunk.opaque[row - 1]) << row;
        }
        chunk
    }

    fn tiles_in(&self, place: Pixel) -> [Cells; ROWS] {
        let (area, size) = (Rect::spanning(place, place).scale(WORD), self.tile_size);
        let tiles = area.cells(size);
        let mut rows = [Cells::default(); ROWS];
        for tile_row in tiles.rows() {
            let mut cells = Cells::default();
            self.tiles.for_each_run(Span::new(tile_row, tiles.columns()), |run, material| {
                if let Some(material) = material {
                    let covered = bits::covered(place.x, run.start * size..run.end * size);
                    cells = Cells::of(material, covered).over(cells);
                }
            });
            for y in overlap(tile_row * size..(tile_row + 1) * size, area.rows()) {
                rows[bits::bit_of(y)] = cells;
            }
        }
        rows
    }
}

/// The pixels around the shapes that lie between what two lists start and end with alike.
fn changed_area(old: &List<Shape>, new: &List<Shape>) -> Option<Rect> {
    if old.is_copy_of(new) {
        return None;
    }
    let [old, new]: [Vec<&Shape>; 2] = [old, new].map(|list| list.iter().collect());
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail =
        old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let changed = old[head..old.len() - tail].iter().chain(&new[head..new.len() - tail]);
    changed.map(|shape| shape.bounds()).reduce(Rect::union)
}

/// Draws `area` of `layer` anew.
fn draw_shapes(shapes: &List<Shape>, area: Rect, layer: &mut Layer) {
    area.rows().for_each(|y| layer.paint(Span::new(y, area.columns()), None));
    for shape in shapes.iter().filter(|shape| !shape.bounds().intersect(area).is_empty()) {
        shape.rasterise(area, |span| layer.paint(span, Some(shape.material)));
    }
}
