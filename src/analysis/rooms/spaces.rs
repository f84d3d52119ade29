//! Labels the connected open spaces of a bitmap. The work follows the runs, not the pixels.

use super::{bitmap::Bitmap, sets::DisjointSets};
use crate::{bits, geom::Pixel, raster::Span};

/// What a space is, by its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpaceKind {
    /// Nowhere wider than a gap, like the inside of a slit.
    Sliver,
    /// Wider than a gap, but too small for a room, like the corner behind a barrel.
    Pocket,
    Room,
}

/// The open pixels, as spaces that are numbered from 0. Pixels join by their sides only, since
/// neither light nor the player passes between two solids that meet at a corner.
pub struct Spaces {
    /// Every run of open pixels, in reading order.
    runs: Vec<Span>,
    /// The index of each row's first run, and then the number of runs.
    row_starts: Vec<usize>,
    /// The space of each run.
    labels: Vec<u32>,
    /// The pixels in each space.
    areas: Vec<usize>,
}

impl Spaces {
    /// The spaces between `solids`.
    pub fn between(solids: &Bitmap) -> Self {
        let (bounds, mut runs, mut row_starts) = (solids.bounds(), Vec::new(), vec![0]);
        for y in bounds.rows() {
            let open = |word| !solids.word(word, y);
            bits::for_each_run(bounds.columns(), open, |run| runs.push(Span::new(y, run)));
            row_starts.push(runs.len());
        }
        let mut sets = join_rows(&runs, &row_starts);
        let (mut labels, mut areas) = (Vec::with_capacity(runs.len()), Vec::new());
        for (index, run) in runs.iter().enumerate() {
            let root = sets.root(index);
            if root == index {
                labels.push(areas.len() as u32);
                areas.push(0);
            } else {
                labels.push(labels[root]);
            }
            areas[labels[index] as usize] += run.len();
        }
        Self { runs, row_starts, labels, areas }
    }

    /// The number of pixels in each space.
    pub fn areas(&self) -> &[usize] {
        &self.areas
    }

    /// Every run of open pixels with its space, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Span, usize)> {
        self.runs.iter().zip(&self.labels).map(|(&run, &space)| (run, space as usize))
    }

    /// The space that holds `pixel`; `None` if the pixel is solid.
    pub fn at(&self, pixel: Pixel) -> Option<usize> {
        let &[start, end] = self.row_starts.get(usize::try_from(pixel.y).ok()?..)?.first_chunk()?;
        let index = start + self.runs[start..end].partition_point(|it| it.right <= pixel.x);
        (index < end && self.runs[index].left <= pixel.x).then(|| self.labels[index] as usize)
    }
}

/// The indices of `runs`, merged wherever a run shares a column with one in the next row.
fn join_rows(runs: &[Span], row_starts: &[usize]) -> DisjointSets {
    let mut sets = DisjointSets::new(runs.len());
    for rows in row_starts.windows(3) {
        let (mut upper, mut lower) = (rows[0], rows[1]);
        while upper < rows[1] && lower < rows[2] {
            if runs[upper].left < runs[lower].right && runs[lower].left < runs[upper].right {
                sets.merge(upper, lower);
            }
            if runs[upper].right < runs[lower].right {
                upper += 1;
            } else {
                lower += 1;
            }
        }
    }
    sets
}
