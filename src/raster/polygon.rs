//! Scanline fill by the non-zero winding rule.

use super::Span;
use crate::geom::{Fixed, Rect, overlap};

/// The most crossings that are held: 25 MB of them. With more, the rows are filled in two halves.
const MOST_CROSSINGS: usize = 1 << 20;

/// Fills polygons, keeping its buffers from one to the next.
#[derive(Default)]
pub struct PolygonFill {
    crossings: Vec<Crossing>,
    by_row: Vec<Crossing>,
    row_ends: Vec<u32>,
}

/// Where an edge meets the line through a row's centres.
#[derive(Clone, Copy, Default)]
struct Crossing {
    y: i32,
    /// The first column whose centre is on or right of the edge.
    x: i32,
    winding: i32,
}

impl PolygonFill {
    /// Emits, in reading order, the pixels of `clip` whose centres are inside `vertices`.
    /// A centre on a left or top edge is inside; one on a right or bottom edge is not.
    pub fn fill(&mut self, vertices: &[Fixed], clip: Rect, mut emit: impl FnMut(Span)) {
        self.fill_rows(vertices, clip, &mut emit);
    }

    fn fill_rows(&mut self, vertices: &[Fixed], clip: Rect, emit: &mut impl FnMut(Span)) {
        self.crossings.clear();
        let with_row = |&it: &Fixed| (it, first_centre(it.y).clamp(clip.top, clip.bottom));
        let Some(mut from) = vertices.last().filter(|_| !clip.is_empty()).map(with_row) else {
            return;
        };
        for to in vertices.iter().map(with_row) {
            if from.1 != to.1 {
                self.cross_rows(from, to);
                if self.crossings.len() > MOST_CROSSINGS && clip.height() > 1 {
                    let middle = clip.top.midpoint(clip.bottom);
                    self.fill_rows(vertices, Rect { bottom: middle, ..clip }, emit);
                    return self.fill_rows(vertices, Rect { top: middle, ..clip }, emit);
                }
            }
            from = to;
        }
        self.sort_into_rows(clip);
        for row in self.by_row.chunk_by_mut(|a, b| a.y == b.y) {
            // Most rows are crossed just twice.
            if let [a, b] = *row {
                let columns = overlap(a.x.min(b.x)..a.x.max(b.x), clip.columns());
                if !columns.is_empty() {
                    emit(Span::new(a.y, columns));
                }
                continue;
            }
            row.sort_unstable_by_key(|crossing| crossing.x);
            let (mut winding, mut start) = (0, 0);
            for here in row.chunk_by(|a, b| a.x == b.x) {
                let Crossing { x, y, .. } = here[0];
                if winding == 0 {
                    start = x;
                }
                winding += here.iter().map(|crossing| crossing.winding).sum::<i32>();
                let columns = overlap(start..x, clip.columns());
                if winding == 0 && !columns.is_empty() {
                    emit(Span::new(y, columns));
                }
            }
        }
    }

    /// Each end comes with the first row of the clip whose centres are not above it.
    #[inline]
    fn cross_rows(&mut self, from: (Fixed, i32), to: (Fixed, i32)) {
        let ((top, first), (bottom, end), winding) =
            if from.1 < to.1 { (from, to, 1) } else { (to, from, -1) };
        let along = bottom - top;
        for y in first..end {
            let depth = i64::from(y) * Fixed::ONE + Fixed::HALF - top.y;
            let x =
                if along.x == 0 { top.x } else { top.x - (-along.x * depth).div_euclid(along.y) };
            self.crossings.push(Crossing { y, x: first_centre(x), winding });
        }
    }

    /// A counting sort: a light's polygon has a thousand short edges but few crossings a row.
    fn sort_into_rows(&mut self, clip: Rect) {
        let row = |crossing: &Crossing| (crossing.y - clip.top) as usize;
        self.row_ends.clear();
        self.row_ends.resize(clip.height() + 1, 0);
        for crossing in &self.crossings {
            self.row_ends[row(crossing) + 1] += 1;
        }
        for index in 1..self.row_ends.len() {
            self.row_ends[index] += self.row_ends[index - 1];
        }
        self.by_row.resize(self.crossings.len(), Crossing::default());
        for crossing in &self.crossings {
            let end = &mut self.row_ends[row(crossing)];
            self.by_row[*end as usize] = *crossing;
            *end += 1;
        }
    }
}

/// The first row or column whose centre is at or past `at`.
#[inline]
fn first_centre(at: i64) -> i32 {
    (at + Fixed::HALF - 1).div_euclid(Fixed::ONE) as i32
}
