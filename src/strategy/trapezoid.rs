//! A disc of light, minus one shadow for each merged edge that faces it. After First Feudal.
//!
//! A shadow is closed and is decided in integers, so neighbouring shadows leave no seam and the
//! result is exact. The cost is the number of edges times the height of their shadows, so it
//! suits tiles far better than rough bitmaps.
//!
//! With four corners no length of ray is safe: the far side of a nearby, long edge's shadow cuts
//! into the disc. A fifth corner on the bisector keeps each far side under 90°, and rays √2 times
//! the radius then always clear it.

use std::ops::Range;

use super::{Question, Strategy, Tracer};
use crate::{
    bits::{self, word_of},
    geom::{Fixed, Point, Rect, overlap},
    occluders::Edge,
    raster::Span,
    settings::{Kind, Setting},
    sight::{Source, Visibility},
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "trapezoid",
    summary: "Starts from a disc of light, and cuts out one shadow for each merged wall edge \
              that faces it.",
    settings: &[FAR_VERTEX, LENGTH],
    overlays: &[Overlay::Trapezoids],
    tracer: |values| {
        let (far_vertex, length) = (FAR_VERTEX.is_on(values), LENGTH.number(values));
        Box::new(Trapezoids { far_vertex, length, edges: Vec::new(), canvas: Canvas::default() })
    },
};

const FAR_VERTEX: Setting = Setting::new(
    "far_vertex",
    Kind::Switch(true),
    "Adds a fifth corner to the far side of each shadow. Off, the shadow of a long, near \
           wall ends inside the light.",
);

const LENGTH: Setting = Setting::new(
    "length",
    Kind::number(1.5, 1.0..=10.0, "radii"),
    "How far a shadow's sides run from the light. Under 1.42, even five corners fall short.",
);

struct Trapezoids {
    far_vertex: bool,
    length: f64,
    edges: Vec<Edge>,
    canvas: Canvas,
}

impl Tracer for Trapezoids {
    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, cancel } = question;
        let faces_light = |edge: Edge| {
            let [a, b] = edge.ends().map(|end| Fixed::corner_of(end) - source.centre);
            b.cross(a) > 0
        };
        masks.edges(source.square(), faces_light, &mut self.edges);
        self.canvas.reset(question);
        let mut drawn = 0;
        for index in (0..self.edges.len()).take_while(|_| !cancel.is_set()) {
            drawn += usize::from(self.cast_shadow(self.edges[index], source, trace));
        }
        self.canvas.read(out);
        trace.count("trapezoids", drawn);
    }
}

impl Trapezoids {
    /// Darkens what lies behind `edge`, and says whether it was within reach.
    fn cast_shadow(&mut self, edge: Edge, source: &Source, trace: &mut Trace) -> bool {
        // From here on positions are relative to the light, and `b` is clockwise of `a`.
        let [b, a] = edge.ends().map(|end| Fixed::corner_of(end) - source.centre);
        let nearest =
            Fixed::new(0.clamp(a.x.min(b.x), a.x.max(b.x)), 0.clamp(a.y.min(b.y), a.y.max(b.y)));
        let reach = f64::from(source.reach) + 0.5;
        if nearest.point().length() > reach {
            return false;
        }
        let unit = |ray: Point| ray * (1.0 / ray.length());
        let (ray_a, ray_b) = (unit(a.point()), unit(b.point()));
        let gap = ray_b - ray_a;
        let bisector = if self.far_vertex { unit(Point::new(gap.y, -gap.x)) } else { ray_b };
        let far = [ray_a, bisector, ray_b].map(|ray| ray * (self.length * reach));
        let outline =
            [a.point(), far[0], far[1], far[2], b.point()].map(|it| it + source.centre.point());
        trace.draw(Overlay::Trapezoids, || outline.into());

        let bounds =
            outline.map(|corner| Rect::around(corner, 1.0)).into_iter().reduce(Rect::union);
        let mut shadow =
            Shadow::within(bounds.unwrap_or_default().intersect(source.clip), source.centre);
        shadow.keep_right_of(Fixed::default(), a);
        shadow.keep_right_of(b, Fixed::default());
        shadow.keep_right_of(b, a);
        for side in far.windows(2).filter(|side| ((side[0] + side[1]) * 0.5).length() < reach) {
            shadow.keep_right_of(side[0].snap(), side[1].snap());
        }
        shadow.stamp(&mut self.canvas);
        true
    }
}

/// A convex shadow, as the pixel centres that lie in up to five closed half planes.
struct Shadow {
    area: Rect,
    /// The centre of the area's first pixel, relative to the light.
    origin: Fixed,
    /// The first row before any level side cut the area.
    top: i32,
    sides: [Side; 5],
    side_count: usize,
}

/// Steps down a slanted side of a shadow, in the manner of Bresenham: `whole` is the quotient and
/// `rest` the remainder of a fraction that grows by the same amount each row.
#[derive(Clone, Copy, Default)]
struct Side {
    bounds_west: bool,
    whole: i64,
    rest: i64,
    whole_step: i64,
    rest_step: i64,
    divisor: i64,
}

impl Shadow {
    fn within(area: Rect, light: Fixed) -> Self {
        let origin = Fixed::centre_of((area.left, area.top).into()) - light;
        Self { area, origin, top: area.top, sides: Default::default(), side_count: 0 }
    }

    /// Keeps the centres that are on the line from `from` to `to`, or clockwise of it.
    fn keep_right_of(&mut self, from: Fixed, to: Fixed) {
        // The test is `start + down * row + across * column >= 0`.
        let along = to - from;
        let (start, down, across) =
            (along.cross(self.origin - from), along.x * Fixed::ONE, -along.y * Fixed::ONE);
        if across != 0 {
            let divisor = across.abs();
            self.sides[self.side_count] = Side {
                bounds_west: across > 0,
                whole: start.div_euclid(divisor),
                rest: start.rem_euclid(divisor),
                whole_step: down.div_euclid(divisor),
                rest_step: down.rem_euclid(divisor),
                divisor,
            };
            self.side_count += 1;
        } else if down > 0 {
            self.area.top = self.area.top.max(self.top - start.div_euclid(down) as i32);
        } else if down < 0 {
            self.area.bottom = self.area.bottom.min(self.top + start.div_euclid(-down) as i32 + 1);
        }
    }

    fn stamp(mut self, canvas: &mut Canvas) {
        for y in self.top..self.area.bottom {
            let (mut west, mut east) = (0, self.area.width() as i64);
            for side in &mut self.sides[..self.side_count] {
                match side.bounds_west {
                    true => west = west.max(-side.whole),
                    false => east = east.min(side.whole + 1),
                }
                side.rest += side.rest_step;
                let carry = side.rest >= side.divisor;
                side.whole += side.whole_step + i64::from(carry);
                side.rest -= if carry { side.divisor } else { 0 };
            }
            if west < east && y >= self.area.top {
                canvas.darken(y, self.area.left + west as i32..self.area.left + east as i32);
            }
        }
    }
}

/// A bit for each wanted pixel, set while it is still lit.
#[derive(Default)]
struct Canvas {
    area: Rect,
    words: Range<i32>,
    bits: Vec<u64>,
}

impl Canvas {
    /// Lights the free pixels of the disc.
    fn reset(&mut self, Question { masks, source, .. }: Question) {
        self.area = source.clip;
        self.words = word_of(self.area.left)..word_of(self.area.right - 1) + 1;
        self.bits.clear();
        for y in self.area.rows() {
            let chord = source.chord(y);
            let free = |word| bits::covered(word, chord.clone()) & !masks.opaque_word(word, y);
            self.bits.extend(self.words.clone().map(free));
        }
    }

    fn index(&self, word: i32, y: i32) -> usize {
        (y - self.area.top) as usize * self.words.len() + (word - self.words.start) as usize
    }

    fn darken(&mut self, y: i32, columns: Range<i32>) {
        for (word, covered) in bits::words(overlap(columns, self.area.columns())) {
            let index = self.index(word, y);
            self.bits[index] &= !covered;
        }
    }

    fn read(&self, out: &mut Visibility) {
        for y in self.area.rows() {
            let word_at = |word| self.bits[self.index(word, y)];
            bits::for_each_run(self.area.columns(), word_at, |run| out.push(Span::new(y, run)));
        }
    }
}
