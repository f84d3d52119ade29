//! Finds whether an edit has joined spaces that walls kept apart.

use std::collections::BTreeMap;

use crate::{
    bits::{bit_of, word_of},
    geom::{Pixel, Rect},
    occluders::{MaskWord, Masks},
    raster,
};

/// Picks the pixels of a word that block light, or those that block movement.
type Blocking = fn(MaskWord) -> u64;

/// Whether light or a body can pass, within `area`, between two pixels that were apart `before`.
pub fn joins_spaces(before: &Masks, after: &Masks, area: Rect) -> bool {
    let kinds: [Blocking; 2] = [|it| it.opaque, |it| it.solid];
    kinds.into_iter().any(|blocking| {
        let [old, new] = [before, after].map(|masks| spaces(masks, blocking, area));
        let mut old_of_new = BTreeMap::new();
        let mut open_in_both = old.into_iter().zip(new).filter(|&(old, new)| old != 0 && new != 0);
        open_in_both.any(|(old, new)| *old_of_new.entry(new).or_insert(old) != old)
    })
}

/// For each pixel of `area`, the number of the open space that it is in, from 1; 0 if it blocks.
fn spaces(masks: &Masks, blocking: Blocking, area: Rect) -> Vec<u32> {
    let open = |word, y| !blocking(masks.word(word, y));
    let index = |Pixel { x, y }| (y - area.top) as usize * area.width() + (x - area.left) as usize;
    let (mut numbers, mut count) = (vec![0; area.area()], 0);
    for pixel in area.pixels() {
        if numbers[index(pixel)] == 0 && open(word_of(pixel.x), pixel.y) >> bit_of(pixel.x) & 1 == 1
        {
            count += 1;
            for span in raster::flood(pixel, area, open) {
                numbers[index(Pixel::new(span.left, span.y))..][..span.len()].fill(count);
            }
        }
    }
    numbers
}
