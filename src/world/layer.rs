//! A sparse grid of materials whose copies share whatever they have not changed.

use std::{ops::Range, sync::Arc};

use super::Material;
use crate::{
    bits::{self, WORD, bit_of, word_of},
    geom::{Pixel, Rect},
    raster::Span,
};

/// A bit for each of 64 by 64 cells, a word to a row.
pub(crate) type Rows = [u64; WORD as usize];
/// 64 by 64 cells: each material that is there, in order, with the cells that hold it.
type Patch = Vec<(Material, Rows)>;
/// One row of patches; `None` where nothing is painted.
type Strip = Vec<Option<Arc<Patch>>>;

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
        let patch = self.patch(Pixel::new(word_of(cell.x), word_of(cell.y)));
        material_at(patch, bit_of(cell.y), bit_of(cell.x))
    }

    /// Calls `visit` with each run of one material, or of nothing, in `span`.
    pub fn for_each_run(&self, span: Span, mut visit: impl FnMut(Range<i32>, Option<Material>)) {
        let (mut start, mut current) = (span.left, None);
        for (word, wanted) in bits::words(span.columns()) {
            let (patch, row) = (self.patch(Pixel::new(word, word_of(span.y))), bit_of(span.y));
            let first = 1 << wanted.trailing_zeros();
            let borders = patch.iter().fold(first, |all, (_, it)| all | it[row] ^ it[row] << 1);
            for bit in bits::ones(borders & wanted) {
                let (x, material) = (word * WORD + bit as i32, material_at(patch, row, bit));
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
    #[cfg(feature = "files")]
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
        let row = bit_of(span.y);
        for (word, covered) in bits::words(span.columns()) {
            let place = Pixel::new(word, word_of(span.y));
            if self.word_holding(word, span.y, material) & covered != covered {
                let slot = self.slot_mut(place);
                paint_row(Arc::make_mut(slot.get_or_insert_default()), row, covered, material);
                slot.take_if(|patch| patch.is_empty());
            }
        }
    }

    /// Each material of the patch at `place`, counted in patches, with the cells that hold it.
    pub(crate) fn patch(&self, place: Pixel) -> &[(Material, Rows)] {
        let strip = self.strips.get(place.y as usize);
        strip.and_then(|strip| strip.get(place.x as usize)?.as_deref()).map_or(&[], |it| it)
    }

    /// The cells that hold `material`, or nothing, among the 64 of row `y` that make up `word`.
    pub fn word_holding(&self, word: i32, y: i32, material: Option<Material>) -> u64 {
        let patch = self.patch(Pixel::new(word, word_of(y))).iter();
        let chosen = patch.filter(|it| material.is_none_or(|wanted| it.0 == wanted));
        let cells = chosen.fold(0, |all, (_, rows)| all | rows[bit_of(y)]);
        if material.is_some() { cells } else { !cells }
    }

    fn slot_mut(&mut self, place: Pixel) -> &mut Option<Arc<Patch>> {
        fn grown<T: Default>(list: &mut Vec<T>, index: i32) -> &mut T {
            list.resize_with(list.len().max(index as usize + 1), T::default);
            &mut list[index as usize]
        }
        grown(Arc::make_mut(grown(Arc::make_mut(&mut self.strips), place.y)), place.x)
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

fn material_at(patch: &[(Material, Rows)], row: usize, bit: usize) -> Option<Material> {
    patch.iter().find(|(_, rows)| rows[row] >> bit & 1 == 1).map(|it| it.0)
}

/// Gives the `cells` of one `row` a material, or clears them.
fn paint_row(patch: &mut Patch, row: usize, cells: u64, material: Option<Material>) {
    if let Some(material) = material {
        let index = patch.binary_search_by_key(&material, |it| it.0).unwrap_or_else(|index| {
            patch.reserve_exact(1);
            patch.insert(index, (material, [0; WORD as usize]));
            index
        });
        patch[index].1[row] |= cells;
    }
    // A material that is gone is dropped, so that equal patches are equal lists.
    patch.retain_mut(|(other, rows)| {
        if Some(*other) == material || rows[row] & cells == 0 {
            return true;
        }
        rows[row] &= !cells;
        rows.iter().rev().any(|&it| it != 0)
    });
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
