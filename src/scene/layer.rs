//! A sparse grid of materials whose copies share whatever they have not changed.

use std::{ops::Range, sync::Arc};

use super::Material;
use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Pixel, Rect},
    raster::Span,
};

/// 64 cells of one row, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells {
    pub painted: u64,
    /// Blocks light.
    pub opaque: u64,
    /// Blocks movement.
    pub solid: u64,
}

impl Cells {
    /// `material` in the cells of `painted`.
    pub fn of(material: Material, painted: u64) -> Self {
        let when = |blocks| if blocks { painted } else { 0 };
        let (opaque, solid) = (when(material.blocks_light()), when(material.blocks_movement()));
        Self { painted, opaque, solid }
    }

    /// These cells where they are painted, and `lower` elsewhere.
    pub fn over(self, lower: Self) -> Self {
        let lower = lower.without(self.painted);
        Self {
            painted: self.painted | lower.painted,
            opaque: self.opaque | lower.opaque,
            solid: self.solid | lower.solid,
        }
    }

    fn without(self, gone: u64) -> Self {
        Self {
            painted: self.painted & !gone,
            opaque: self.opaque & !gone,
            solid: self.solid & !gone,
        }
    }

    fn material(self, bit: usize) -> Option<Material> {
        let has = |word: u64| word >> bit & 1 == 1;
        has(self.painted).then(|| Material::blocking(has(self.opaque), has(self.solid)))
    }
}

/// 64 by 64 cells.
type Patch = [Cells; WORD as usize];
/// One row of patches; `None` where nothing was ever painted.
type Strip = Vec<Option<Arc<Patch>>>;

static BLANK: Patch = [Cells { painted: 0, opaque: 0, solid: 0 }; WORD as usize];

/// A grid of materials: the scene's tiles, or its painted pixels.
///
/// A copy costs nothing, and an edit copies only the patches of 64 by 64 cells that it changes.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    strips: Arc<Vec<Arc<Strip>>>,
}

impl Layer {
    /// The material of a cell, or `None` if nothing is painted there.
    pub fn get(&self, cell: Pixel) -> Option<Material> {
        self.patch(Pixel::new(word_of(cell.x), word_of(cell.y)))[bit_of(cell.y)]
            .material(bit_of(cell.x))
    }

    /// Calls `visit` with each run of one material, or of nothing, in `span`.
    pub fn for_each_run(&self, span: Span, mut visit: impl FnMut(Range<i32>, Option<Material>)) {
        let (mut start, mut current) = (span.left, None);
        for (word, wanted) in bits::words(span.columns()) {
            let cells = self.patch(Pixel::new(word, word_of(span.y)))[bit_of(span.y)];
            let changes = |plane: u64| plane ^ plane << 1;
            let first = 1 << wanted.trailing_zeros();
            let borders = changes(cells.painted) | changes(cells.opaque) | changes(cells.solid);
            for bit in bits::ones((borders | first) & wanted) {
                let (x, material) = (word * WORD + bit as i32, cells.material(bit));
                if material != current && x > start {
                    visit(std::mem::replace(&mut start, x)..x, current);
                }
                current = material;
            }
        }
        if start < span.right {
            visit(start..span.right, current);
        }
    }

    /// Calls `visit` with each run of one material in `cells`.
    pub(crate) fn for_each_painted(&self, cells: Rect, mut visit: impl FnMut(Span, Material)) {
        for y in cells.rows().take_while(|&y| word_of(y) < self.strips.len() as i32) {
            self.for_each_run(Span::new(y, cells.columns()), |run, material| {
                material.into_iter().for_each(|it| visit(Span::new(y, run.clone()), it));
            });
        }
    }

    /// What has been done to `base` to make this layer.
    pub(crate) fn edits_since(&self, base: &Self) -> PaintEdits {
        let mut edits = PaintEdits::default();
        for patch in self.differences(base).map(|it| Rect::spanning(it, it).scale(WORD)) {
            for y in patch.rows() {
                self.for_each_run(Span::new(y, patch.columns()), |run, now| {
                    base.for_each_run(Span::new(y, run), |run, was| match now {
                        _ if now == was => {}
                        Some(_) => edits.painted.paint(Span::new(y, run), now),
                        None => edits.erased.paint(Span::new(y, run), was),
                    });
                });
            }
        }
        edits
    }

    /// Paints `span`, which has no negative coordinates. `None` clears it.
    pub(crate) fn paint(&mut self, span: Span, material: Option<Material>) {
        for (word, covered) in bits::words(span.columns()) {
            let place = Pixel::new(word, word_of(span.y));
            let old = self.patch(place)[bit_of(span.y)];
            let new = material.map_or(old.without(covered), |it| Cells::of(it, covered).over(old));
            if new != old {
                self.patch_mut(place)[bit_of(span.y)] = new;
            }
        }
    }

    /// Frees the patches that have been cleared.
    pub(crate) fn trim(&mut self) {
        let patches = Arc::make_mut(&mut self.strips).iter_mut().flat_map(Arc::make_mut);
        patches.for_each(|patch| _ = patch.take_if(|it| **it == BLANK));
    }

    /// The rows of the patch at `place`, counted in patches.
    pub(crate) fn patch(&self, place: Pixel) -> &Patch {
        let strip = self.strips.get(place.y as usize);
        strip.and_then(|strip| strip.get(place.x as usize)?.as_deref()).unwrap_or(&BLANK)
    }

    fn patch_mut(&mut self, place: Pixel) -> &mut Patch {
        fn grown<T: Default>(list: &mut Vec<T>, index: i32) -> &mut T {
            list.resize_with(list.len().max(index as usize + 1), T::default);
            &mut list[index as usize]
        }
        let strip = Arc::make_mut(grown(Arc::make_mut(&mut self.strips), place.y));
        Arc::make_mut(grown(strip, place.x).get_or_insert_with(|| Arc::new(BLANK)))
    }

    /// The places of the patches in which two layers differ. What they share is not read.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Pixel> + 'a {
        let shared = Arc::ptr_eq(&self.strips, &other.strips);
        let strips = if shared { 0 } else { self.strips.len().max(other.strips.len()) };
        (0..strips)
            .flat_map(move |y| {
                let width = match (self.strips.get(y), other.strips.get(y)) {
                    (Some(ours), Some(theirs)) if Arc::ptr_eq(ours, theirs) => 0,
                    (ours, theirs) => ours.iter().chain(&theirs).fold(0, |n, it| n.max(it.len())),
                };
                (0..width).map(move |x| Pixel::new(x as i32, y as i32))
            })
            .filter(|&place| {
                let (ours, theirs) = (self.patch(place), other.patch(place));
                !std::ptr::eq(ours, theirs) && ours != theirs
            })
    }
}

/// The difference between two layers.
#[derive(Default)]
pub(crate) struct PaintEdits {
    /// The cells that have a new material, with that material.
    pub painted: Layer,
    /// The cells that were cleared, with the material that they had.
    pub erased: Layer,
}

impl PaintEdits {
    /// Calls `visit` with each run of `cells` that was erased, and then each that was painted.
    pub fn for_each(&self, cells: Rect, mut visit: impl FnMut(Span, Option<Material>)) {
        self.erased.for_each_painted(cells, |span, _| visit(span, None));
        self.painted.for_each_painted(cells, |span, material| visit(span, Some(material)));
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        self.differences(other).next().is_none()
    }
}
