//! Softens each shadow edge with a literal box filter.
//!
//! Guarded, a pixel averages only what it can reach by going straight up or down and then
//! sideways without meeting a wall, so no light crosses one. The width is the same everywhere,
//! which is too soft near a corner and too sharp far from it.

use std::ops::Range;

use super::method::{Fill, Method, ShadowEdge, explains, for_each_free, report};
use crate::{
    bits,
    geom::{Pixel, Point, Rect, overlap},
    occluders::Masks,
    raster::{self, Span},
    sight::{Question, Visibility},
    trace::Trace,
};

/// Pixels filtered together. With the widest filter on each side, they fit one word.
const PIECE: usize = 32;
/// Spans that are marked before those that overlap are merged. Among specks, thousands of edges
/// can mark the same pixels.
const MANY_SPANS: usize = 1 << 18;

#[derive(Default)]
pub struct Blur {
    /// Pixels that the filter reaches on each side.
    half: i32,
    guard: bool,
    /// The pixels to soften.
    soft: Vec<Span>,
    /// The softened columns of the current row.
    runs: Vec<Range<i32>>,
}

/// What one pixel's filter has gathered.
#[derive(Clone, Copy, Default)]
struct Gathered {
    lit: u32,
    all: u32,
}

impl Blur {
    pub fn new(width: f64, guard: bool) -> Self {
        Self { half: width as i32 / 2, guard, ..Self::default() }
    }

    /// Sets `soft` to the pixels near `edges`, in reading order and each once.
    fn mark(&mut self, question: Question, edges: &[ShadowEdge], trace: &mut Trace) {
        let soft = &mut self.soft;
        soft.clear();
        let (margin, mut most) = (f64::from(self.half), MANY_SPANS);
        for &ShadowEdge { near, far, .. } in edges {
            let area = Rect::around(near, margin).union(Rect::around(far, margin));
            let marked = soft.len();
            for y in area.intersect(question.source.clip).rows() {
                let span = Span::new(y, raster::columns_near(near, far, y, margin));
                for_each_free(question, span, |free| soft.push(free));
            }
            let outline = || {
                let along = far - near;
                let side = Point::new(-along.y, along.x) * ((margin + 0.5) / along.length());
                vec![near + side, far + side, far - side, near - side]
            };
            let (width, Pixel { x, y }) = (2 * self.half + 1, near.pixel());
            let caption = || format!("The shadow's edge from {x}, {y} is blurred over {width} px.");
            let is_explained =
                trace.is_watched() && soft[marked..].iter().any(|&span| explains(trace, span));
            report(trace, is_explained, || (outline(), caption()));
            if soft.len() > most {
                merge(soft);
                most = most.max(2 * soft.len());
            }
        }
        merge(soft);
    }

    fn filter(&self, (masks, hard): (&Masks, &[Span]), y: i32, left: i32, shares: &mut [f32]) {
        let mut gathered = [Gathered::default(); PIECE];
        let first = left - self.half;
        for (direction, nearest) in [(1, 0), (-1, 1)] {
            let mut open = u64::MAX;
            for row in (nearest..=self.half).map(|distance| y + distance * direction) {
                let walls = if self.guard { masks.opaque_from(first, row) } else { 0 };
                let lit = lit_from(hard, first, row);
                open &= !walls;
                for (index, gathered) in gathered[..shares.len()].iter_mut().enumerate() {
                    let middle = index as u32 + self.half as u32;
                    if open >> middle & 1 == 1 {
                        let east = (walls >> middle).trailing_zeros().min(self.half as u32 + 1);
                        let west =
                            (walls << (63 - middle)).leading_zeros().min(self.half as u32 + 1);
                        let width = east + west - 1;
                        gathered.lit +=
                            (lit >> (middle + 1 - west) & ((1 << width) - 1)).count_ones();
                        gathered.all += width;
                    }
                }
            }
        }
        for (share, Gathered { lit, all }) in shares.iter_mut().zip(gathered) {
            *share = lit as f32 / all as f32;
        }
    }
}

/// The 64 pixels of the polygon that start at column `x` of row `y`.
fn lit_from(hard: &[Span], x: i32, y: i32) -> u64 {
    let first = hard.partition_point(|span| (span.y, span.right) <= (y, x));
    (hard[first..].iter().take_while(|span| span.y == y && span.left < x + bits::WORD))
        .fold(0, |word, span| word | bits::covered(0, span.left - x..span.right - x))
}

impl Method for Blur {
    fn margin(&self) -> i32 {
        self.half
    }

    fn soften(&mut self, question: Question, fill: Fill, out: &mut Visibility, trace: &mut Trace) {
        let (edges, hard) = fill;
        self.mark(question, edges, trace);
        let (mut soft, mut lit) = (self.soft.iter().peekable(), hard.iter().peekable());
        for y in question.source.clip.rows() {
            self.runs.clear();
            while let Some(span) = soft.next_if(|span| span.y == y) {
                self.runs.push(span.columns());
            }
            for run in &self.runs {
                for left in run.clone().step_by(PIECE) {
                    let shares = &mut [0.0; PIECE][..PIECE.min((run.end - left) as usize)];
                    self.filter((question.masks, hard), y, left, shares);
                    out.push_shares(y, left, shares);
                }
            }
            while let Some(span) = lit.next_if(|span| span.y <= y) {
                if span.y == y {
                    let columns = overlap(span.columns(), question.source.chord(y));
                    push_except(y, columns, &self.runs, out);
                }
            }
        }
    }
}

/// Puts `spans` in reading order, and joins those that overlap.
fn merge(spans: &mut Vec<Span>) {
    spans.sort_unstable_by_key(|span| (span.y as u32) << 16 | span.left as u32);
    spans.dedup_by(|next, span| {
        let overlaps = next.y == span.y && next.left < span.right;
        if overlaps {
            span.right = span.right.max(next.right);
        }
        overlaps
    });
}

/// Adds `columns` of row `y` as fully lit, apart from `holes`, which are in order.
fn push_except(y: i32, mut columns: Range<i32>, holes: &[Range<i32>], out: &mut Visibility) {
    for hole in holes {
        out.push(Span::new(y, columns.start..columns.end.min(hole.start)));
        columns.start = columns.start.max(hole.end);
    }
    out.push(Span::new(y, columns));
}
