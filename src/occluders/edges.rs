//! The outer edges of whatever blocks light, merged into the longest straight pieces.

use super::Masks;
use crate::{
    bits::{self, WORD},
    geom::{Fixed, Pixel, Rect, overlap},
};

/// The side of an edge on which the free pixels lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the points of the compass; north is up")]
pub enum Facing {
    North,
    South,
    West,
    East,
}

/// A straight border between pixels that block light and pixels that pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// The side on which light passes.
    pub facing: Facing,
    /// The y of a level edge, or the x of an upright one.
    pub line: i32,
    /// Where it starts along that line.
    pub start: i32,
    /// Where it ends along that line.
    pub end: i32,
}

impl Edge {
    /// Whether it runs from west to east.
    pub fn is_level(self) -> bool {
        matches!(self.facing, Facing::North | Facing::South)
    }

    /// Its ends, as the top left corners of pixels, ordered so that the free side is on the left
    /// of someone walking from the first to the second.
    pub fn ends(self) -> [Pixel; 2] {
        let Self { line, start, end, .. } = self;
        match self.facing {
            Facing::North => [(start, line), (end, line)],
            Facing::South => [(end, line), (start, line)],
            Facing::West => [(line, end), (line, start)],
            Facing::East => [(line, start), (line, end)],
        }
        .map(Pixel::from)
    }

    /// Whether `point` lies on its free side.
    #[inline]
    pub fn faces(self, point: Fixed) -> bool {
        let (across, sign) =
            ([point.y, point.x][self.facing as usize / 2], [-1, 1][self.facing as usize % 2]);
        (across - i64::from(self.line) * Fixed::ONE) * sign > 0
    }

    #[inline]
    fn clipped(self, area: Rect) -> Option<Self> {
        let (along, across) = match self.is_level() {
            true => (area.columns(), area.top..=area.bottom),
            false => (area.rows(), area.left..=area.right),
        };
        let part = overlap(self.start..self.end, along);
        (across.contains(&self.line) && !part.is_empty()).then_some(Self {
            start: part.start,
            end: part.end,
            ..self
        })
    }
}

impl Masks {
    /// Replaces `edges` with the merged edges in `area` that `wanted` accepts, cut to that area.
    /// The scene's own border has none.
    pub fn edges(&self, area: Rect, wanted: impl Fn(Edge) -> bool, edges: &mut Vec<Edge>) {
        edges.clear();
        for place in area.grow(1).intersect(self.bounds()).cells(WORD).pixels() {
            let Some(slot) = self.slot(place) else { continue };
            let known = slot.edges.get_or_init(|| self.find_edges(place));
            edges.extend(
                known.iter().filter(|&&edge| wanted(edge)).filter_map(|it| it.clipped(area)),
            );
        }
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

    /// The edges of the light-blocking pixels of one chunk.
    fn find_edges(&self, place: Pixel) -> Box<[Edge]> {
        let area = Rect::spanning(place, place).scale(WORD).intersect(self.bounds());
        let inside = bits::covered(place.x, area.columns());
        let mut edges = Vec::new();
        self.edges_built.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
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
        edges.into()
    }
}
