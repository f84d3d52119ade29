//! The way that a light or a blocker goes, for ever.

use serde::{Deserialize, Serialize};

use super::time::seconds;
use crate::geom::Point;

/// A round trip from wherever its owner stands at tick 0.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// The places that it goes to, in order.
    pub points: Vec<Point>,
    /// Pixels a second.
    #[serde(default = "Route::walking_pace")]
    pub speed: f32,
    /// Whether it goes straight from the last point to the start. If not, it retraces its steps.
    #[serde(default)]
    pub closed: bool,
    /// Seconds that it rests at the last point, and again back at the start.
    #[serde(default)]
    pub wait: f32,
}

impl Route {
    /// There and back through `points`, at a walk.
    pub fn new(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { points, speed: Self::walking_pace(), closed: false, wait: 0.0 }
    }

    /// The ends of each leg from `start`, with the one that closes it if it is closed.
    pub fn legs(&self, start: Point) -> impl Iterator<Item = [Point; 2]> + Clone + '_ {
        let points = self.points.iter().copied();
        let (from, to) = (
            std::iter::once(start).chain(points.clone()),
            points.chain(self.closed.then_some(start)),
        );
        from.zip(to).map(<[Point; 2]>::from)
    }

    /// Where something that sets out from `start` is at `tick`.
    pub fn place(&self, start: Point, tick: u64) -> Point {
        let lengths = || self.legs(start).map(|[from, to]| (to - from).length());
        let (out, all): (f64, f64) = (lengths().take(self.points.len()).sum(), lengths().sum());
        let (speed, back) = (f64::from(self.speed), if self.closed { all - out } else { out });
        // Rests are counted as the distance that could have been walked in them.
        let rest = f64::from(self.wait) * speed;
        if out * speed == 0.0 {
            return start;
        }
        let gone = seconds(tick) * speed % (out + back + 2.0 * rest);
        let returned = (gone - out - rest).clamp(0.0, back);
        let mut left = gone.min(out) + if self.closed { returned } else { -returned };
        for ([from, to], length) in self.legs(start).zip(lengths()) {
            if left < length {
                return from + (to - from) * (left / length);
            }
            left -= length;
        }
        self.legs(start).last().map_or(start, |[_, end]| end)
    }

    /// Moves every point `by` an offset.
    pub fn shift(&mut self, by: Point) {
        self.points.iter_mut().for_each(|point| *point = *point + by);
    }

    fn walking_pace() -> f32 {
        30.0
    }
}
