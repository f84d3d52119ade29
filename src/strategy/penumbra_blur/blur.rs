//! Softens each shadow edge with a literal box filter.
//!
//! Guarded, a pixel averages only what it can reach by going straight up or down and then
//! sideways without meeting a wall, so no light crosses one. The width is the same everywhere,
//! which is too soft near a corner and too sharp far from it.

use super::{Context, Method, Question, ShadowEdge, Soft, mark_free, report};
use crate::{
    bits,
    geom::{Pixel, Point, Rect},
    raster::{self, Span},
    trace::Trace,
};

/// Pixels filtered together. With the widest filter on each side, they fit one word.
const PIECE: usize = 32;

pub struct Blur {
    /// Pixels that the filter reaches on each side.
    half: i32,
    guard: bool,
}

/// What one pixel's filter has gathered.
#[derive(Clone, Copy, Default)]
struct Gathered {
    lit: u32,
    all: u32,
}

impl Blur {
    pub fn new(width: f64, guard: bool) -> Self {
        Self { half: width as i32 / 2, guard }
    }

    fn filter(&self, context: &Context, y: i32, left: i32, shares: &mut [f32]) {
        let mut gathered = [Gathered::default(); PIECE];
        let first = left - self.half;
        for (direction, nearest) in [(1, 0), (-1, 1)] {
            let mut open = u64::MAX;
            for row in (nearest..=self.half).map(|distance| y + distance * direction) {
                let walls =
                    if self.guard { context.question.masks.opaque_from(first, row) } else { 0 };
                let lit = lit_from(context.hard, first, row);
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

    fn mark(
        &mut self,
        question: Question,
        edges: &[ShadowEdge],
        soft: &mut Vec<Soft>,
        trace: &mut Trace,
    ) {
        let margin = f64::from(self.half);
        for (owner, &ShadowEdge { near, far, .. }) in edges.iter().enumerate() {
            let area = Rect::around(near, margin).union(Rect::around(far, margin));
            let marked = soft.len();
            for y in area.intersect(question.source.clip).rows() {
                let span = Span::new(y, raster::columns_near(near, far, y, margin));
                mark_free(question, span, owner, soft);
            }
            let outline = || {
                let along = far - near;
                let side = Point::new(-along.y, along.x) * ((margin + 0.5) / along.length());
                vec![near + side, far + side, far - side, near - side]
            };
            let (width, Pixel { x, y }) = (2 * self.half + 1, near.pixel());
            let caption = || format!("The shadow's edge from {x}, {y} is blurred over {width} px.");
            report(trace, &soft[marked..], || (outline(), caption()));
        }
    }

    fn share(&mut self, context: &Context, run: Span, _: &[Soft], shares: &mut [f32]) {
        for (left, piece) in run.columns().step_by(PIECE).zip(shares.chunks_mut(PIECE)) {
            self.filter(context, run.y, left, piece);
        }
    }
}
