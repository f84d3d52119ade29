//! Hard visibility that then spreads between free neighbours, as a cellular automaton. From a
//! comment on Threat.
//!
//! The result is a haze and not a penumbra: it is as wide beside a corner as far from it, ignores
//! the size of the source, and creeps round corners. The cost is the lit area times the steps.

use fearless_simd::dispatch;

use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Rect, overlap},
    raster::Span,
    settings::{Kind, Setting},
    sight::{Source, Sweep, Ties, Visibility},
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "diffusion",
    summary: "Starts from exact hard shadows, then lets light seep between free neighbours, \
              step by step.",
    baseline: false,
    settings: &[STEPS, DIAGONALS],
    overlays: &[],
    tracer: |values| {
        let (steps, diagonals) = (STEPS.number(values) as i32, DIAGONALS.is_on(values));
        Box::new(Diffusion { steps, diagonals, ..Diffusion::default() })
    },
};

const STEPS: Setting = Setting::new(
    "steps",
    Kind::count(10, 0..=64, ""),
    "Rounds in which each pixel becomes the mean of itself and its neighbours.",
);

const DIAGONALS: Setting = Setting::new(
    "diagonals",
    Kind::Switch(false),
    "Exchanges light with eight neighbours and not four. It then leaks through thin diagonal \
     walls.",
);

/// Rows that are finished together. The rows around them are worked on too, and then dropped.
const STRIP: i32 = 96;

#[derive(Default)]
struct Diffusion {
    steps: i32,
    diagonals: bool,
    sweep: Sweep,
    hard: Visibility,
    /// 1 where a pixel passes light, and else 0.
    free: Vec<f32>,
    /// How many of a pixel's neighbours are solid, plus 1: the weight of its own light.
    own: Vec<f32>,
    light: Vec<f32>,
    next: Vec<f32>,
}

impl Tracer for Diffusion {
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_MARGIN + 2.0 * self.steps as f32
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, cancel, .. } = question;
        // Light comes from as far as there are steps; along a diagonal that is under twice as far.
        let (reach, clip) = (source.reach + 2.0 * self.steps as f32, source.clip.grow(self.steps));
        let wider = Source { reach, clip: clip.intersect(masks.bounds()), ..*source };
        self.sweep.run(Question { source: &wider, ..question }, Ties::Dark, &mut self.hard, trace);
        for top in source.clip.rows().step_by(STRIP as usize).take_while(|_| !cancel.is_set()) {
            let strip =
                Rect::new(source.clip.columns(), overlap(top..top + STRIP, source.clip.rows()));
            let around = strip.grow(self.steps);
            let lit =
                spans(&self.hard).map(Span::area).filter(|it| around.rows().contains(&it.top));
            let Some(lit) = lit.reduce(Rect::union) else { continue };
            let wanted = strip.intersect(lit.grow(self.steps));
            // The rim is never stepped. It is either dark or too far away to matter.
            let area = wanted.grow(self.steps + 1).intersect(lit.grow(self.steps + 1));
            self.load(question, area);
            dispatch!(question.simd.level, _ => self.spread(area.width()));
            trace.count("cell steps", area.area() * self.steps as usize);
            for y in wanted.rows() {
                let span = Span::new(y, overlap(wanted.columns(), source.chord(y)));
                out.push_shares(y, span.left, cells(&mut self.light, area, span));
            }
        }
        trace.explain(Overlay::Rays, |pixel| {
            let [before, after] = [&self.hard, &*out].map(|it| 100.0 * it.share(pixel));
            let spread = format!("{} steps among its neighbours", self.steps);
            let caption =
                format!("It starts from {before}%, and {spread} bring it to {after:.1}%.");
            Some((vec![source.centre.point(), pixel.centre()], caption))
        });
    }
}

impl Diffusion {
    fn load(&mut self, Question { masks, .. }: Question, area: Rect) {
        for plane in [&mut self.free, &mut self.own, &mut self.light, &mut self.next] {
            plane.clear();
            plane.resize(area.area(), 0.0);
        }
        for y in area.rows() {
            masks.for_each_gap(Span::new(y, area.columns()), |gap| {
                cells(&mut self.free, area, Span::new(y, gap)).fill(1.0);
            });
        }
        for span in spans(&self.hard).filter(|span| area.rows().contains(&span.y)) {
            let span = Span::new(span.y, overlap(span.columns(), area.columns()));
            cells(&mut self.light, area, span).fill(1.0);
        }
    }

    /// A solid neighbour counts as holding the pixel's own light, so none is lost to walls.
    #[inline(always)]
    fn spread(&mut self, width: usize) {
        let cells = if self.diagonals { 9.0 } else { 5.0 };
        gather(&self.free, width, self.diagonals, &mut self.own, |_, free| cells - free);
        for _ in 0..self.steps {
            let Self { free, own, light, next, .. } = self;
            let [free, own, here] = [free, own, light].map(|plane| &plane[..next.len()]);
            gather(here, width, self.diagonals, next, |at, around| {
                (own[at] * here[at] + around) * (free[at] * cells.recip())
            });
            std::mem::swap(&mut self.light, &mut self.next);
        }
    }
}

/// Sets each cell of `out` but those of the rim from its index and the sum of its neighbours in
/// `plane`.
#[inline(always)]
fn gather(
    plane: &[f32],
    width: usize,
    diagonals: bool,
    out: &mut [f32],
    cell: impl Fn(usize, f32) -> f32,
) {
    let inner = width - 2;
    for start in (width + 1..plane.len() - width).step_by(width) {
        let row = |start: usize| [0, 1, 2].map(|shift| &plane[start - 1 + shift..][..inner]);
        let ([nw, north, ne], [west, _, east], [sw, south, se]) =
            (row(start - width), row(start), row(start + width));
        let out = &mut out[start..][..inner];
        for x in 0..inner {
            let corners = if diagonals { (nw[x] + ne[x]) + (sw[x] + se[x]) } else { 0.0 };
            out[x] = cell(start + x, (west[x] + east[x]) + (north[x] + south[x]) + corners);
        }
    }
}

/// The part of `plane`, which covers `area`, that `span` does.
fn cells(plane: &mut [f32], area: Rect, span: Span) -> &mut [f32] {
    let row = &mut plane[(span.y - area.top) as usize * area.width()..][..area.width()];
    let start = ((span.left - area.left) as usize).min(row.len());
    &mut row[start..][..span.len()]
}

fn spans(seen: &Visibility) -> impl Iterator<Item = Span> {
    seen.spans().iter().map(|lit| lit.span())
}
