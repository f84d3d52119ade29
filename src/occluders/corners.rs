//! The convex corners of whatever blocks light: the only places where a shadow's edge can start.

use super::Masks;
use crate::{
    bits::{self, WORD},
    geom::{Pixel, Rect},
};

/// A point where four pixels meet and just one of them blocks light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    /// The pixel whose top left corner it is.
    pub at: Pixel,
    /// The diagonal that points into the solid pixel; each part is 1 or -1.
    pub inward: Pixel,
}

impl Masks {
    /// Calls `visit` with each convex corner at the top left of a pixel of `area`. Any two corners
    /// come in the same order whatever the area.
    #[inline]
    pub fn for_each_corner(&self, area: Rect, mut visit: impl FnMut(Corner)) {
        let area = area.intersect(self.bounds());
        for (strip, rows) in bits::words(area.rows()) {
            for (word, columns) in bits::words(area.columns()) {
                let left = word * WORD;
                for row in bits::ones(self.changing_rows(strip, left - 1..left + 1) & rows) {
                    let y = strip * WORD + row as i32;
                    let [ne, se] = [y - 1, y].map(|y| self.opaque_word(word, y));
                    let nw = ne << 1 | self.opaque_word(word - 1, y - 1) >> (WORD - 1);
                    let sw = se << 1 | self.opaque_word(word - 1, y) >> (WORD - 1);
                    let one_solid = (nw ^ ne ^ sw ^ se) & !(nw & ne) & !(sw & se);
                    for bit in bits::ones(one_solid & columns) {
                        let sign = |side: u64| if side >> bit & 1 == 1 { 1 } else { -1 };
                        let inward = Pixel::new(sign(ne | se), sign(sw | se));
                        visit(Corner { at: Pixel::new(left + bit as i32, y), inward });
                    }
                }
            }
        }
    }
}
