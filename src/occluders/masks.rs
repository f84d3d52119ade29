//! The masks as a grid of chunks, which follows its world from one frame to the next.

use std::{
    ops::Range,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use rayon::prelude::*;

use super::{
    Edge,
    chunk::{Chunk, Distances, FURTHEST, Layers, OUTSIDE},
};
use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Pixel, Rect},
    raster::Span,
    world::{Kind, Material, World},
};

/// What blocks light and what blocks movement, pixel by pixel. Outside the scene, everything does.
///
/// ```
/// use rushlight::{Scene, geom::{Pixel, Rect}, occluders::Masks, scene::{Grid, Material}};
///
/// let mut scene = Scene::new(64, 64)?;
/// scene.paint(Grid::Tiles, Rect::new(1..2, 1..2), Some(Material::Window));
/// let (masks, glass) = (Masks::new(&scene), Pixel::new(20, 20));
/// assert!(masks.blocks_movement(glass) && !masks.blocks_light(glass));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Masks {
    layers: Layers,
    /// The chunks that cover the scene.
    pub(super) grid: Rect,
    slots: Vec<Slot>,
    pub(super) edges_built: AtomicUsize,
    /// How many edges the slots hold.
    pub(super) edges_kept: AtomicUsize,
}

/// What an update did to the masks.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// They were made anew.
    Everything,
    /// One chunk was rebuilt.
    Chunk {
        /// Holds the pixels that look different.
        look: Rect,
        /// Holds those that began or ceased to block light.
        shadows: Option<Rect>,
    },
}

/// 64 pixels of the masks.
#[derive(Clone, Copy, Default)]
pub(crate) struct MaskWord {
    pub opaque: u64,
    pub solid: u64,
    /// Is part of a blocker.
    pub moving: u64,
}

#[derive(Default)]
pub(super) struct Slot {
    chunk: OnceLock<Box<Chunk>>,
    pub(super) edges: OnceLock<Box<[Edge]>>,
    pub(super) distances: OnceLock<Box<Distances>>,
}

impl Masks {
    /// The masks of `scene` at tick 0. It has passed [`World::validate`].
    pub fn new(scene: &World) -> Self {
        Self::at(scene, 0)
    }

    /// The masks of `scene`, with its blockers where they are at `tick`.
    pub fn at(scene: &World, tick: u64) -> Self {
        let (grid, mut layers) = (scene.bounds().cells(WORD), Layers::empty(scene));
        layers.update(scene, tick);
        let slots = std::iter::repeat_with(Slot::default).take(grid.area()).collect();
        Self { layers, grid, slots, edges_built: 0.into(), edges_kept: 0.into() }
    }

    /// Catches up with `scene` at `tick`. Only the chunks in which that differs are made again.
    pub fn update(&mut self, scene: &World, tick: u64) {
        for place in self.take_layers(scene, tick).unwrap_or_default() {
            if self.slot_mut(place).chunk.take().is_some() {
                self.forget_around(Rect::spanning(place, place).scale(WORD));
            }
        }
    }

    /// Updates the masks, and tells `changed` of each change to a part that has ever been read.
    pub(crate) fn update_watched(
        &mut self,
        scene: &World,
        tick: u64,
        mut changed: impl FnMut(Change),
    ) {
        match self.take_layers(scene, tick) {
            Some(stale) => {
                stale.into_iter().filter_map(|place| self.rebuild(place)).for_each(changed)
            }
            None => changed(Change::Everything),
        }
    }

    /// Gives the chunks that may no longer hold; `None` if the masks had to be made anew.
    fn take_layers(&mut self, scene: &World, tick: u64) -> Option<Vec<Pixel>> {
        let Layers { bounds, tile_size, materials, .. } = &self.layers;
        if (scene.bounds(), scene.tile_size(), &scene.materials) != (*bounds, *tile_size, materials)
        {
            *self = Self::at(scene, tick);
            return None;
        }
        let stale = self.layers.update(scene, tick).into_iter();
        let mut stale: Vec<Pixel> =
            stale.flat_map(|chunks| chunks.intersect(self.grid).pixels()).collect();
        stale.sort_unstable();
        stale.dedup();
        Some(stale)
    }

    /// Flattens a chunk again, if it has been read, and says what that changed.
    fn rebuild(&mut self, place: Pixel) -> Option<Change> {
        let (old, corner) =
            (self.slot_mut(place).chunk.take()?, Pixel::new(place.x * WORD, place.y * WORD));
        let new = self.chunk(place);
        let look =
            old.difference(new, &[|it| &it.opaque, |it| &it.solid, |it| &it.moving])?.moved(corner);
        let shadows = old.difference(new, &[|it| &it.opaque]).map(|area| area.moved(corner));
        shadows.inspect(|&area| self.forget_around(area));
        Some(Change::Chunk { look, shadows })
    }

    /// Drops the edges and distances that depend on `area`. They may be those of the next chunk.
    fn forget_around(&mut self, area: Rect) {
        let grid = self.grid;
        let around = |margin| area.grow(margin).cells(WORD).intersect(grid).pixels();
        for place in around(1) {
            let edges = self.slot_mut(place).edges.take();
            *self.edges_kept.get_mut() -= edges.map_or(0, |it| it.len());
        }
        around(FURTHEST + 1).for_each(|place| _ = self.slot_mut(place).distances.take());
    }

    fn slot_mut(&mut self, place: Pixel) -> &mut Slot {
        &mut self.slots[(place.y * self.grid.right + place.x) as usize]
    }

    /// How many chunks have had their edges found since this was last asked.
    pub(crate) fn take_edges_built(&self) -> usize {
        self.edges_built.swap(0, Ordering::Relaxed)
    }

    /// Flattens every chunk of `area` that is not ready, in parallel, and says how many that was.
    pub(crate) fn prepare(&self, area: Rect) -> usize {
        let missing: Vec<Pixel> = (area.intersect(self.bounds()).cells(WORD).pixels())
            .filter(|&place| self.slot(place).is_some_and(|slot| slot.chunk.get().is_none()))
            .collect();
        missing.par_iter().with_min_len(16).for_each(|&place| _ = self.chunk(place));
        missing.len()
    }

    /// Every pixel of the scene.
    pub fn bounds(&self) -> Rect {
        self.layers.bounds
    }

    /// Whether `pixel` casts a shadow.
    #[inline]
    pub fn blocks_light(&self, pixel: Pixel) -> bool {
        self.opaque_word(word_of(pixel.x), pixel.y) >> bit_of(pixel.x) & 1 == 1
    }

    /// Whether `pixel` stops the mover.
    pub fn blocks_movement(&self, pixel: Pixel) -> bool {
        self.word(word_of(pixel.x), pixel.y).solid >> bit_of(pixel.x) & 1 == 1
    }

    /// What `pixel` is made of; `None` if it is open.
    pub fn material(&self, pixel: Pixel) -> Option<Material> {
        if !self.bounds().contains(pixel) {
            return Some(Material::Wall);
        }
        self.layers.material(pixel).filter(|&it| self.layers.materials[it].kind != Kind::Floor)
    }

    /// Calls `visit` with each run of pixels in `span` that pass light, from west to east.
    #[inline]
    pub fn for_each_gap(&self, span: Span, visit: impl FnMut(Range<i32>)) {
        bits::for_each_run(span.columns(), |word| !self.opaque_word(word, span.y), visit);
    }

    /// Whether every pixel of `area` passes light.
    #[inline]
    pub fn is_clear(&self, area: Rect) -> bool {
        bits::words(area.top..area.bottom).all(|(strip, rows)| {
            bits::words(area.columns()).all(|(word, columns)| {
                // Only the first row and those that differ from the one above need a look.
                let chunk = self.chunk(Pixel::new(word, strip));
                let distinct = chunk.changes & rows | 1 << rows.trailing_zeros();
                bits::ones(distinct).all(|row| chunk.opaque[row] & columns == 0)
            })
        })
    }

    /// Word `word` of row `y` of the light mask.
    #[inline]
    pub(crate) fn opaque_word(&self, word: i32, y: i32) -> u64 {
        self.chunk(Pixel::new(word, word_of(y))).opaque[bit_of(y)]
    }

    /// Word `word` of each row in a strip of 64 of the light mask, and a bit for each that differs
    /// from the one before. If `SIDEWAYS`, they are columns.
    #[inline]
    pub(crate) fn lines<const SIDEWAYS: bool>(
        &self,
        word: i32,
        strip: i32,
    ) -> (&[u64; WORD as usize], u64) {
        let chunk =
            self.chunk(if SIDEWAYS { Pixel::new(strip, word) } else { Pixel::new(word, strip) });
        if SIDEWAYS {
            (&chunk.sideways.0, chunk.sideways.1)
        } else {
            (&chunk.opaque, chunk.changes)
        }
    }

    /// Word `word` of row `y` of both masks.
    #[inline]
    pub(crate) fn word(&self, word: i32, y: i32) -> MaskWord {
        let chunk = self.chunk(Pixel::new(word, word_of(y)));
        MaskWord {
            opaque: chunk.opaque[bit_of(y)],
            solid: chunk.solid[bit_of(y)],
            moving: chunk.moving[bit_of(y)],
        }
    }

    /// Word `word` of row `y` of the movement mask, with its blockers or without.
    pub(crate) fn solid_word(&self, word: i32, y: i32, with_blockers: bool) -> u64 {
        let chunk = self.chunk(Pixel::new(word, word_of(y)));
        (if with_blockers { &chunk.solid } else { &chunk.fixed })[bit_of(y)]
    }

    /// The 64 pixels of the light mask that start at column `x` of row `y`.
    pub(crate) fn opaque_from(&self, x: i32, y: i32) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.opaque_word(word_of(x) + next, y)));
        ((high << WORD | low) >> bit_of(x)) as u64
    }

    /// Of the 64 rows of `strip`, a bit for each that may differ from the row above it within
    /// `columns` of the light mask. Bit 0 is always set.
    pub(crate) fn changing_rows(&self, strip: i32, columns: Range<i32>) -> u64 {
        bits::words(columns)
            .fold(1, |all, (word, _)| all | self.chunk(Pixel::new(word, strip)).changes)
    }

    #[inline]
    pub(super) fn slot(&self, place: Pixel) -> Option<&Slot> {
        let index = || (place.y * self.grid.right + place.x) as usize;
        // A row beyond the grid falls outside `slots`.
        ((place.x as u32) < self.grid.right as u32).then(|| self.slots.get(index()))?
    }

    #[inline]
    pub(super) fn chunk(&self, place: Pixel) -> &Chunk {
        self.slot(place).map_or(&OUTSIDE, |slot| {
            slot.chunk.get_or_init(|| Box::new(self.layers.flatten(place)))
        })
    }
}
