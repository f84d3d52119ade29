//! Things that move and block: carts and gates.

use serde::{Deserialize, Serialize};

use super::{Material, Route};
use crate::geom::{Point, Rect};

/// A block of whole tiles, above every other layer, which may follow a route.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Blocker {
    /// A label for people.
    #[serde(default)]
    pub name: String,
    /// Its middle at tick 0, in pixels. It takes the tiles that lie nearest to its middle.
    pub at: Point,
    /// Its width and height, in tiles.
    #[serde(default = "Blocker::one_tile")]
    pub size: (u32, u32),
    /// What it is made of.
    #[serde(default)]
    pub material: Material,
    /// Where it goes.
    #[serde(default)]
    pub route: Option<Route>,
    /// Free text.
    #[serde(default)]
    pub note: String,
}

impl Blocker {
    /// One tile of wall that stands still.
    pub fn new(at: impl Into<Point>) -> Self {
        Self {
            name: String::new(),
            at: at.into(),
            size: Self::one_tile(),
            material: Material::default(),
            route: None,
            note: String::new(),
        }
    }

    /// The tiles that it takes at `tick`, where each is `tile_size` px a side.
    pub fn tiles_at(&self, tick: u64, tile_size: i32) -> Rect {
        let middle = self.route.as_ref().map_or(self.at, |route| route.place(self.at, tick));
        let [width, height] = [self.size.0, self.size.1].map(|side| side as i32);
        let first =
            |middle: f64, side: i32| middle / f64::from(tile_size) - f64::from(side - 1) / 2.0;
        Rect::new(0..width, 0..height)
            .moved(Point::new(first(middle.x, width), first(middle.y, height)).pixel())
    }

    /// Moves it, and its route with it.
    pub fn shift(&mut self, by: Point) {
        self.at = self.at + by;
        self.route.iter_mut().for_each(|route| route.shift(by));
    }

    fn one_tile() -> (u32, u32) {
        (1, 1)
    }
}
