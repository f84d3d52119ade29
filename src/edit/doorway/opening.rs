//! The rectangle that a door cuts through a wall.

use std::ops::Range;

use crate::{
    geom::{Pixel, Point, Rect},
    scene::Shape,
};

/// A piece of a line that is shorter than this, in pixels, is dropped.
const SHORTEST_PIECE: f64 = 0.5;
/// How far a shape may reach into a side of an opening, in pixels, and not count as blocking it.
const JAMB_SLACK: f64 = 1.5;

/// A door's own coordinates, in pixels: x runs along it from its start, and y across it.
#[derive(Clone, Copy)]
pub struct Axes {
    origin: Point,
    /// A unit offset.
    along: Point,
}

impl Axes {
    /// The axes of a door between two different points.
    pub fn new([from, to]: [Point; 2]) -> Self {
        let length = (to - from).length();
        Self { origin: from, along: Point::new((to.x - from.x) / length, (to.y - from.y) / length) }
    }

    /// The point of the scene that is `x` along the door and `y` across it.
    pub fn scene_point(self, x: f64, y: f64) -> Point {
        self.origin + self.along * x + Point::new(-self.along.y, self.along.x) * y
    }

    /// How far along the door, and across it, a `point` of the scene is.
    pub fn door_point(self, point: Point) -> Point {
        let offset = point - self.origin;
        Point::new(self.along.dot(offset), self.along.cross(offset))
    }
}

/// A rectangle in a door's [`Axes`].
pub struct Opening {
    pub axes: Axes,
    pub along: Range<f64>,
    pub across: Range<f64>,
}

impl Opening {
    /// The corners in the scene, in order round the rectangle.
    pub fn corners(&self) -> [Point; 4] {
        let Self { axes, along: x, across: y } = self;
        [(x.start, y.start), (x.end, y.start), (x.end, y.end), (x.start, y.end)]
            .map(|(x, y)| axes.scene_point(x, y).snap().point())
    }

    /// A block that holds every pixel of the opening.
    pub fn bounds(&self) -> Rect {
        Shape::area(self.corners()).bounds()
    }

    /// A block that holds every pixel that the cut can change. That takes in the round ends of the
    /// lines beside the opening, which are no thicker than it is deep.
    pub fn surroundings(&self) -> Rect {
        self.bounds().grow((self.across.end - self.across.start) as i32)
    }

    /// Whether all of `pixels` lie in the opening.
    pub fn holds(&self, pixels: Rect) -> bool {
        let (right, bottom) = (pixels.right - 1, pixels.bottom - 1);
        [(pixels.left, pixels.top), (right, pixels.top), (right, bottom), (pixels.left, bottom)]
            .into_iter()
            .all(|corner| self.contains(corner.into(), 0.0))
    }

    /// Whether `shape` covers any of the opening, apart from its very sides.
    pub fn is_blocked_by(&self, shape: &Shape) -> bool {
        let (area, mut is_blocked) = (self.bounds().intersect(shape.bounds()), false);
        if !area.is_empty() {
            shape.rasterise(area, |span| {
                is_blocked |= span.area().pixels().any(|it| self.contains(it, JAMB_SLACK));
            });
        }
        is_blocked
    }

    fn contains(&self, pixel: Pixel, inset: f64) -> bool {
        let Point { x, y } = self.axes.door_point(pixel.centre());
        (self.along.start + inset..self.along.end - inset).contains(&x) && self.across.contains(&y)
    }

    /// The pieces of `line` that are left round the opening; `None` if it does not run through.
    pub fn split(&self, line: &Shape) -> Option<Vec<Shape>> {
        let radius = f64::from(line.width) / 2.0;
        let crossing = |side| self.crossing(side, radius);
        line.sides().find_map(crossing)?;
        let mut pieces = vec![vec![line.points[0]]];
        for side @ [from, to] in line.sides() {
            let at = |share| (from + (to - from) * share).snap().point();
            if let Some(inside) = crossing(side) {
                pieces.last_mut()?.extend((inside.start > 0.0).then(|| at(inside.start)));
                pieces.push((inside.end < 1.0).then(|| at(inside.end)).into_iter().collect());
            }
            pieces.last_mut()?.push(to);
        }
        if line.closed {
            // The last piece of a ring goes on into the first.
            let last = pieces.pop()?;
            pieces[0].splice(..1, last);
        }
        let pieces =
            pieces.into_iter().map(|points| Shape { points, closed: false, ..line.clone() });
        let length = |it: &Shape| it.sides().map(|[from, to]| (to - from).length()).sum::<f64>();
        Some(pieces.filter(|it| length(it) >= SHORTEST_PIECE).collect())
    }

    /// The part of `side` to remove, in shares of its length, so that round ends of `radius` just
    /// reach the opening. A side that runs across the door is a wall that branches off, and stays.
    fn crossing(&self, side: [Point; 2], radius: f64) -> Option<Range<f64>> {
        let [from, to] = side.map(|it| self.axes.door_point(it));
        let step = to - from;
        if step.x.abs() <= step.y.abs() {
            return None;
        }
        let x = shares(from.x, step.x, self.along.start - radius..self.along.end + radius);
        let y = shares(from.y, step.y, self.across.clone());
        Some(x.start.max(y.start).max(0.0)..x.end.min(y.end).min(1.0)).filter(|it| !it.is_empty())
    }
}

/// The shares of `step` that take `from` into `range`.
fn shares(from: f64, step: f64, range: Range<f64>) -> Range<f64> {
    if step == 0.0 {
        return if range.contains(&from) { 0.0..1.0 } else { 0.0..0.0 };
    }
    let [a, b] = [range.start, range.end].map(|edge| (edge - from) / step);
    a.min(b)..a.max(b)
}
