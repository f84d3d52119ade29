//! The outer edges of whatever blocks light, merged into the longest straight pieces.

use std::{borrow::Cow, sync::atomic::Ordering};

use super::{Edge, Facing, Masks};
use crate::{
    bits::{self, WORD},
    geom::{Pixel, Rect},
};

/// Edges that make a batch: 4 MB of them. One strip of 64 lines can add four times as many.
const BATCH: usize = 1 << 18;
/// The most edges that are kept with their chunks: 64 MB of them. A checkerboard of the largest
/// size has 500 million.
const MOST_KEPT: usize = 1 << 22;

impl Masks {
    /// Replaces `edges` with the merged edges in `area` that `wanted` accepts, cut to that area.
    /// The scene's own border has none.
    pub fn edges(&self, area: Rect, wanted: impl Fn(Edge) -> bool, edges: &mut Vec<Edge>) {
        edges.clear();
        for place in self.chunks_around(area).pixels() {
            self.add_edges(place, area, &wanted, edges);
        }
        merge(edges);
    }

    /// Calls `visit` with the same edges as [`Masks::edges`] finds, in batches of bounded size that
    /// are held in `edges`. Most areas need just one; otherwise the middle of the area comes first.
    pub(crate) fn for_each_edge_batch(
        &self,
        area: Rect,
        wanted: impl Fn(Edge) -> bool,
        edges: &mut Vec<Edge>,
        mut visit: impl FnMut(&[Edge]),
    ) {
        let chunks = self.chunks_around(area);
        edges.clear();
        let is_one_batch = chunks.pixels().all(|place| {
            self.add_edges(place, area, &wanted, edges);
            edges.len() <= BATCH
        });
        if !is_one_batch {
            edges.clear();
            for (strip, is_level) in strips_from_the_middle(chunks) {
                for place in strip.pixels() {
                    self.add_edges(
                        place,
                        area,
                        |it| it.is_level() == is_level && wanted(it),
                        edges,
                    );
                }
                if edges.len() > BATCH {
                    merge(edges);
                    visit(edges);
                    edges.clear();
                }
            }
        }
        merge(edges);
        visit(edges);
    }

    /// The chunks that can have edges in `area`.
    fn chunks_around(&self, area: Rect) -> Rect {
        area.grow(1).intersect(self.bounds()).cells(WORD)
    }

    /// Adds to `edges` those of the chunk at `place` that `wanted` accepts, cut to `area`.
    #[inline]
    fn add_edges(
        &self,
        place: Pixel,
        area: Rect,
        wanted: impl Fn(Edge) -> bool,
        edges: &mut Vec<Edge>,
    ) {
        let known = self.edges_of(place);
        edges.extend(known.iter().filter(|&&edge| wanted(edge)).filter_map(|it| it.clipped(area)));
    }

    /// The edges of the chunk at `place`. They are kept for the next time while there is room.
    fn edges_of(&self, place: Pixel) -> Cow<'_, [Edge]> {
        let Some(slot) = self.slot(place) else { return Cow::default() };
        if slot.edges.get().is_none() && self.edges_kept.load(Ordering::Relaxed) > MOST_KEPT {
            return self.find_edges(place).into();
        }
        Cow::Borrowed(slot.edges.get_or_init(|| {
            let edges = self.find_edges(place);
            self.edges_kept.fetch_add(edges.len(), Ordering::Relaxed);
            edges.into()
        }))
    }

    /// The edges of the light-blocking pixels of one chunk.
    fn find_edges(&self, place: Pixel) -> Vec<Edge> {
        let area = Rect::spanning(place, place).scale(WORD).intersect(self.bounds());
        let inside = bits::covered(place.x, area.columns());
        let mut edges = Vec::new();
        self.edges_built.fetch_add(1, Ordering::Relaxed);
        for (facing, side) in [(Facing::North, -1), (Facing::South, 1)] {
            for y in area.rows() {
                let faces = |word| self.opaque_word(word, y) & !self.opaque_word(word, y + side);
                bits::for_each_run(area.columns(), faces, |run| {
                    edges.push(Edge {
                        facing,
                        line: y + side.max(0),
                        start: run.start,
                        end: run.end,
                    });
                });
            }
        }
        for (facing, side) in [(Facing::West, -1), (Facing::East, 1)] {
            let (mut open, mut starts) = (0, [0; WORD as usize]);
            for y in area.top..=area.bottom {
                let faces = self.opaque_word(place.x, y) & !self.opaque_from(area.left + side, y);
                let faces = if y < area.bottom { faces & inside } else { 0 };
                for bit in bits::ones(open & !faces) {
                    let line = area.left + bit as i32 + side.max(0);
                    edges.push(Edge { facing, line, start: starts[bit], end: y });
                }
                bits::ones(faces & !open).for_each(|bit| starts[bit] = y);
                open = faces;
            }
        }
        edges
    }
}

/// Sorts `edges`, and joins those that continue one another.
fn merge(edges: &mut Vec<Edge>) {
    edges.sort_unstable_by_key(|it| {
        (it.facing as u64) << 48 | (it.line as u64) << 24 | it.start as u64
    });
    edges.dedup_by(|next, edge| {
        let joins = (edge.facing, edge.line, edge.end) == (next.facing, next.line, next.start);
        if joins {
            edge.end = next.end;
        }
        joins
    });
}

/// Each row and each column of `chunks`, nearest the middle first, and whether it is a row. A level
/// edge lies wholly in one row of chunks, and an upright edge in one column.
fn strips_from_the_middle(chunks: Rect) -> Vec<(Rect, bool)> {
    let rows = chunks.rows().map(|y| (Rect::new(chunks.columns(), y..y + 1), true));
    let columns = chunks.columns().map(|x| (Rect::new(x..x + 1, chunks.rows()), false));
    let mut strips: Vec<_> = rows.chain(columns).collect();
    let middle = |it: Rect| it.left + it.right + it.top + it.bottom;
    strips.sort_by_key(|&(strip, _)| middle(strip).abs_diff(middle(chunks)));
    strips
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        generate,
        world::{Grid, World},
    };

    #[test]
    fn batches_hold_each_merged_edge_once() {
        let mut scene = World::new(1000, 900).unwrap();
        generate::scatter(&mut scene, Grid::Pixels, 0.4, 1);
        let (masks, area) = (Masks::new(&scene), Rect::new(30..990, 64..900));
        let (mut whole, mut batches) = (Vec::new(), Vec::new());
        masks.edges(area, |_| true, &mut whole);
        masks.for_each_edge_batch(area, |_| true, &mut Vec::new(), |it| batches.push(it.to_vec()));
        let mut joined = batches.concat();
        joined.sort_unstable();
        assert!(batches.len() > 1 && joined == whole);
    }
}
