//! Walls drawn as lines and polygons.

use serde::{Deserialize, Serialize};

use super::Material;
use crate::{
    geom::{Point, Rect},
    raster::{self, PolygonFill, Span},
};

/// A line or polygon of one material, above the tiles and the painted pixels.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// A label for people.
    #[serde(default)]
    pub name: String,
    /// The corners, in order.
    pub points: Vec<Point>,
    /// The thickness of the line, in pixels. A filled shape may have 0, for no outline.
    #[serde(default = "Shape::hairline")]
    pub width: f32,
    /// What it is made of.
    #[serde(default)]
    pub material: Material,
    /// Whether the last point joins the first.
    #[serde(default)]
    pub closed: bool,
    /// Whether the inside is covered too. A filled shape is always closed.
    #[serde(default)]
    pub filled: bool,
    /// Makes the shape a door.
    #[serde(default)]
    pub door: Option<Door>,
    /// Free text.
    #[serde(default)]
    pub note: String,
}

/// The state of a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Door {
    /// Draws nothing.
    Open,
    /// Drawn like any other shape.
    Shut,
}

impl Shape {
    /// An open wall, one pixel thick, through `points`.
    pub fn new(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self {
            name: String::new(),
            points: points.into_iter().map(Into::into).collect(),
            width: Self::hairline(),
            material: Material::default(),
            closed: false,
            filled: false,
            door: None,
            note: String::new(),
        }
    }

    /// The inside of a polygon of wall, with no outline.
    pub fn area(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { filled: true, width: 0.0, ..Self::new(points) }
    }

    /// The ends of each side. A shape of one point has one side, of no length.
    pub fn sides(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        let closes = self.closed || self.filled || self.points.len() == 1;
        let next = self.points.iter().skip(1).chain(self.points.first().filter(|_| closes));
        self.points.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    /// Holds every pixel that it could cover.
    pub(crate) fn bounds(&self) -> Rect {
        let around = |&point| Rect::around(point, f64::from(self.width) / 2.0 + 1.0);
        self.points.iter().map(around).reduce(Rect::union).unwrap_or_default()
    }

    /// Emits the pixels of `clip` that the shape covers. Spans may overlap.
    pub(crate) fn rasterise(&self, clip: Rect, mut emit: impl FnMut(Span)) {
        if self.door == Some(Door::Open) {
            return;
        }
        if self.filled {
            let vertices: Vec<_> = self.points.iter().map(|point| point.snap()).collect();
            PolygonFill::default().fill(&vertices, self.bounds().intersect(clip), &mut emit);
        }
        if self.width > 0.0 || !self.filled {
            let closing = self.points.first().filter(|_| self.closed || self.filled);
            let outline: Vec<Point> = self.points.iter().chain(closing).copied().collect();
            raster::stroke(&outline, self.width.into(), clip, emit);
        }
    }

    fn hairline() -> f32 {
        1.0
    }
}
