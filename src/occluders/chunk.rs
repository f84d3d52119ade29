//! 64 by 64 pixels of both masks, flattened from the scene's layers.

use crate::{
    bits::{self, WORD},
    geom::{Pixel, Rect, overlap},
    raster::Span,
    world::{Grid, Kind, Layer, List, Material, Materials, Rows, Shape, World},
};

const ROWS: usize = WORD as usize;

/// 64 pixels of one layer, a bit each, as the material table has them block.
#[derive(Clone, Copy, Default)]
struct Cells {
    painted: u64,
    /// Blocks light.
    opaque: u64,
    /// Blocks movement.
    solid: u64,
}

impl Cells {
    /// Adds `cells` of a material of that `kind`, where nothing was painted.
    fn add(&mut self, kind: Kind, cells: u64) {
        self.painted |= cells;
        self.opaque |= if kind.blocks_light() { cells } else { 0 };
        self.solid |= if kind.blocks_movement() { cells } else { 0 };
    }

    /// These cells where they are painted, and `lower` elsewhere.
    fn over(self, lower: Self) -> Self {
        Self {
            painted: self.painted | lower.painted,
            opaque: self.opaque | lower.opaque & !self.painted,
            solid: self.solid | lower.solid & !self.painted,
        }
    }
}

/// One word of each mask for each of 64 rows.
pub struct Chunk {
    /// Blocks light.
    pub opaque: [u64; ROWS],
    /// Blocks movement.
    pub solid: [u64; ROWS],
    /// Blocks movement, and would with no blocker there.
    pub fixed: [u64; ROWS],
    /// Is part of a blocker.
    pub moving: [u64; ROWS],
    /// Bit n is set where row n of `opaque` differs from the row above it. Bit 0 is always set.
    pub changes: u64,
    /// `opaque` and `changes`, with columns for rows.
    pub sideways: ([u64; ROWS], u64),
}

/// Pixels. The distance field stops growing here. With one more, it still reaches only the next chunk.
pub const FURTHEST: i32 = 31;
/// Values in a row of a chunk's field: one more than its pixels, to interpolate up to the next.
pub const SIDE: usize = WORD as usize + 1;

/// The distance field at the pixel centres of one chunk.
pub struct Distances(pub [[i16; SIDE]; SIDE]);

/// What lies beyond the scene.
pub static OUTSIDE: Chunk = Chunk {
    opaque: [u64::MAX; ROWS],
    solid: [u64::MAX; ROWS],
    fixed: [u64::MAX; ROWS],
    moving: [0; ROWS],
    changes: 1,
    sideways: ([u64::MAX; ROWS], 1),
};

impl Chunk {
    /// The pixels around those in which one of the `masks` differs from that of `other`, from the
    /// chunk's own corner.
    pub fn difference(&self, other: &Self, masks: &[fn(&Self) -> &[u64; ROWS]]) -> Option<Rect> {
        let row = |y: usize| {
            let bits = masks.iter().fold(0, |bits, mask| bits | (mask(self)[y] ^ mask(other)[y]));
            let columns = bits.trailing_zeros() as i32..WORD - bits.leading_zeros() as i32;
            (bits != 0).then(|| Span::new(y as i32, columns).area())
        };
        (0..ROWS).filter_map(row).reduce(Rect::union)
    }
}

/// The parts of a scene that the masks are made from.
pub struct Layers {
    pub bounds: Rect,
    pub tile_size: i32,
    pub materials: Materials,
    pub tiles: Layer,
    pub pixels: Layer,
    pub shapes: List<Shape>,
    /// `shapes`, rasterised.
    pub drawn: Layer,
    /// The tiles that each blocker takes.
    pub placed: Vec<(Rect, Material)>,
    /// `placed`, as a layer of tiles.
    pub blockers: Layer,
}

impl Layers {
    /// The layers of an empty scene that is laid out like `scene`.
    pub fn empty(scene: &World) -> Self {
        let (tiles, pixels, drawn, blockers) = Default::default();
        let (bounds, tile_size) = (scene.bounds(), scene.tile_size());
        Self {
            bounds,
            tile_size,
            materials: scene.materials.clone(),
            tiles,
            pixels,
            shapes: List::default(),
            drawn,
            placed: Vec::new(),
            blockers,
        }
    }

    /// Takes the layers of `scene` at `tick`, and gives blocks of chunks that may have changed.
    pub fn update(&mut self, scene: &World, tick: u64) -> Vec<Rect> {
        let old = [&self.pixels, &self.drawn, &self.tiles, &self.blockers].map(Layer::clone);
        if let Some(area) = changed_area(&self.shapes, &scene.shapes) {
            draw_shapes(&scene.shapes, area.intersect(self.bounds), &mut self.drawn);
        }
        self.place_blockers(scene, tick);
        self.shapes = scene.shapes.clone();
        [self.tiles, self.pixels] = [Grid::Tiles, Grid::Pixels].map(|it| scene.layer(it).clone());

        let patches = old[0].differences(&self.pixels).chain(old[1].differences(&self.drawn));
        let mut stale: Vec<Rect> = patches.map(|place| Rect::spanning(place, place)).collect();
        for (old, new) in [(&old[2], &self.tiles), (&old[3], &self.blockers)] {
            for place in old.differences(new) {
                let changes = changed_cells(old.patch(place), new.patch(place));
                for (y, changed) in (place.y * WORD..).zip(changes) {
                    bits::for_each_run(
                        place.x * WORD..(place.x + 1) * WORD,
                        |_| changed,
                        |tiles| {
                            stale
                                .push(Span::new(y, tiles).area().scale(self.tile_size).cells(WORD));
                        },
                    );
                }
            }
        }
        stale
    }

    /// Paints the blockers again, but only if one has changed its tiles.
    fn place_blockers(&mut self, scene: &World, tick: u64) {
        let (tile_size, cells) = (self.tile_size, scene.cells(Grid::Tiles));
        let placed = || {
            scene
                .blockers
                .iter()
                .map(|it| (it.tiles_at(tick, tile_size).intersect(cells), it.material))
        };
        if !placed().eq(self.placed.iter().copied()) {
            (self.placed, self.blockers) = (placed().collect(), Layer::default());
            for &(tiles, material) in &self.placed {
                tiles.rows().for_each(|y| {
                    self.blockers.paint(Span::new(y, tiles.columns()), Some(material))
                });
            }
        }
    }

    /// Flattens the chunk at `place`, counted in chunks.
    pub fn flatten(&self, place: Pixel) -> Chunk {
        let [tiles, blockers] =
            [&self.tiles, &self.blockers].map(|layer| self.tiles_in(layer, place));
        let [pixels, drawn] = [&self.pixels, &self.drawn].map(|layer| self.pixels_in(layer, place));
        let beside = !bits::covered(place.x, self.bounds.columns());
        let mut chunk = Chunk { ..OUTSIDE };
        for row in 0..ROWS.min((self.bounds.bottom - place.y * WORD) as usize) {
            let below = drawn[row].over(pixels[row].over(tiles[row]));
            let cells = blockers[row].over(below);
            chunk.fixed[row] = below.solid & cells.solid | beside;
            chunk.moving[row] = blockers[row].opaque | blockers[row].solid;
            (chunk.opaque[row], chunk.solid[row]) = (cells.opaque | beside, cells.solid | beside);
        }
        let changes = |rows: &[u64; ROWS]| {
            (1..ROWS).fold(1, |all, row| all | u64::from(rows[row] != rows[row - 1]) << row)
        };
        let columns = bits::transposed(chunk.opaque);
        (chunk.changes, chunk.sideways) = (changes(&chunk.opaque), (columns, changes(&columns)));
        chunk
    }

    /// The material of the highest layer that holds anything at `pixel`, which is in the scene.
    pub fn material(&self, pixel: Pixel) -> Option<Material> {
        let tile = Pixel::new(pixel.x / self.tile_size, pixel.y / self.tile_size);
        let layers = [
            (&self.blockers, tile),
            (&self.drawn, pixel),
            (&self.pixels, pixel),
            (&self.tiles, tile),
        ];
        layers.into_iter().find_map(|(layer, cell)| layer.get(cell))
    }

    fn pixels_in(&self, layer: &Layer, place: Pixel) -> [Cells; ROWS] {
        let mut rows = [Cells::default(); ROWS];
        for (material, cells) in layer.patch(place) {
            let kind = self.materials[*material].kind;
            rows.iter_mut().zip(cells).for_each(|(row, &cells)| row.add(kind, cells));
        }
        rows
    }

    fn tiles_in(&self, layer: &Layer, place: Pixel) -> [Cells; ROWS] {
        let (area, size) = (Rect::spanning(place, place).scale(WORD), self.tile_size);
        let tiles = area.cells(size);
        let mut rows = [Cells::default(); ROWS];
        for tile_row in tiles.rows() {
            let mut cells = Cells::default();
            layer.for_each_run(Span::new(tile_row, tiles.columns()), |run, material| {
                if let Some(material) = material {
                    let covered = bits::covered(place.x, run.start * size..run.end * size);
                    cells.add(self.materials[material].kind, covered);
                }
            });
            for y in overlap(tile_row * size..(tile_row + 1) * size, area.rows()) {
                rows[bits::bit_of(y)] = cells;
            }
        }
        rows
    }
}

/// The cells in which two patches differ.
fn changed_cells(old: &[(Material, Rows)], new: &[(Material, Rows)]) -> Rows {
    let mut changed = [0; ROWS];
    for (one, other) in [(old, new), (new, old)] {
        for (material, rows) in one {
            let kept = other.iter().find(|it| it.0 == *material).map_or(&[0; ROWS], |it| &it.1);
            (0..ROWS).for_each(|row| changed[row] |= rows[row] & !kept[row]);
        }
    }
    changed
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
