//! What is asked of the engine.

use crate::{geom::Rect, view::View, world::World};

/// Which frame to make.
///
/// ```
/// # use rushlight::{Request, Scene, View, geom::Rect};
/// let scene = Scene::new(640, 360)?;
/// let lightmap = Request::whole(&scene).tick(60).view(View::Lightmap);
/// let corner = Request { region: Rect::new(0..320, 0..180), ..lightmap };
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// The pixels to show. Whatever lies outside the scene is left out.
    pub region: Rect,
    /// Shows only the pixels whose coordinates are multiples of this, for a view from far away.
    /// Each is as it would be in a full frame, apart from wall light and dither.
    pub stride: u8,
    /// The time, at 60 ticks a second.
    pub tick: u64,
    /// What to show.
    pub view: View,
}

impl Request {
    /// Every pixel of `scene`, lit, at tick 0.
    pub fn whole(scene: &World) -> Self {
        Self { region: scene.bounds(), stride: 1, tick: 0, view: View::Final }
    }

    /// This request, at `tick`.
    pub fn tick(self, tick: u64) -> Self {
        Self { tick, ..self }
    }

    /// This request, showing `view`.
    pub fn view(self, view: View) -> Self {
        Self { view, ..self }
    }
}
