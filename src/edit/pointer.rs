//! The pointer, as the tools see it.

use crate::{
    geom::{Point, Rect},
    scene::Scene,
};

/// Where the pointer is, and which keys are down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// The position in the scene.
    pub at: Point,
    /// How near the pointer must be to grip something, in pixels of the scene.
    pub reach: f64,
    /// Draws straight, or adds to the selection.
    pub shift: bool,
    /// Turns off snapping, and keeping lights clear of walls.
    pub alt: bool,
}

/// The point of `scene` that is nearest to `point`.
pub fn within(scene: &Scene, point: Point) -> Point {
    let Rect { right, bottom, .. } = scene.bounds();
    Point::new(point.x.clamp(0.0, right.into()), point.y.clamp(0.0, bottom.into()))
}
