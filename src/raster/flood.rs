//! Flood fill, 64 cells at a time.

use super::Span;
use crate::{
    bits::{self, WORD},
    geom::{Pixel, Rect},
};

/// The open cells of `area` that are joined by their sides to `start`, which is in it. `open_in`
/// gives a bit for each open cell in a word of a row.
pub fn flood(start: Pixel, area: Rect, open_in: impl Fn(i32, i32) -> u64) -> Vec<Span> {
    let words = area.cells(WORD).columns();
    let index =
        |word: i32, y: i32| (y - area.top) as usize * words.len() + (word - words.start) as usize;
    let (mut taken, mut found) = (vec![0u64; words.len() * area.height()], Vec::new());
    let mut waiting = vec![Span::new(start.y, start.x..start.x + 1)];
    while let Some(seed) = waiting.pop() {
        let (y, first) = (seed.y, found.len());
        let open = |word: i32| match words.contains(&word) {
            true => open_in(word, y) & !taken[index(word, y)] & bits::covered(word, area.columns()),
            false => 0,
        };
        bits::for_each_run(seed.columns(), open, |run| {
            found.push(Span::new(y, bits::extend_run(run, open)))
        });
        for span in &found[first..] {
            bits::words(span.columns())
                .for_each(|(word, covered)| taken[index(word, y)] |= covered);
            let neighbours = [y - 1, y + 1].into_iter().filter(|y| area.rows().contains(y));
            waiting.extend(neighbours.map(|y| Span::new(y, span.columns())));
        }
    }
    found
}
