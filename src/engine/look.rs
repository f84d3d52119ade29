//! What every pixel of a frame depends on.

use std::sync::Arc;

use crate::world::Bitmap;
use fearless_simd::Level;

use super::{Request, View, stripe::Pass};
use crate::{
    geom::Pixel,
    lightmap::{Film, Grading, Picture, Rain, Reveal, Window},
    occluders::Masks,
    scene::{Blend, Conditions, Grade, Scene},
};

/// All that a frame depends on besides its lights, its masks and the player. If any of it differs
/// from the last frame's, every pixel is shaded again.
#[derive(Clone, PartialEq)]
pub struct Look {
    pub window: Window,
    view: View,
    blend: Blend,
    ambient: [f32; 3],
    grade: Grade,
    art: Option<(Arc<Bitmap>, Pixel)>,
    rain: Option<Rain>,
}

impl Look {
    pub fn new(scene: &Scene, request: Request, conditions: &Conditions) -> Self {
        let (view, is_final) = (request.view, request.view == View::Final);
        let (wall_light, blend, ambient) = match view {
            View::Mask => (0, Blend::Add, [1.0; 3]),
            View::Final | View::Lightmap => {
                (scene.wall_light as i32, scene.blend, conditions.ambient)
            }
        };
        Self {
            window: Window::new(
                request.region,
                scene.bounds(),
                request.stride.max(1).into(),
                wall_light,
            ),
            view,
            blend,
            ambient,
            grade: if is_final { scene.grade } else { Grade::default() },
            art: scene
                .art
                .as_ref()
                .map(|art| (art.image().clone(), scene.art_at))
                .filter(|_| is_final),
            rain: scene
                .weather
                .filter(|_| is_final)
                .and_then(|it| Rain::new(it, conditions.rain, request.tick)),
        }
    }

    /// The pass that shows `scene` in this way, as yet without lights.
    pub fn pass<'a>(&self, scene: &'a Scene, level: Level, masks: &'a Masks) -> Pass<'a> {
        let player =
            scene.player.as_ref().filter(|player| player.reveal > 0.0 && self.view != View::Mask);
        let art = scene.art.as_ref().map(|art| (&**art.image(), scene.art_at));
        Pass {
            level,
            masks,
            lights: &[],
            kept: &[],
            blend: self.blend,
            ambient: self.ambient,
            reveal: player.map(|player| Reveal { centre: player.at, radius: player.reveal }),
            picture: match self.view {
                View::Final => Picture::Scene { art, rain: self.rain },
                View::Lightmap => Picture::White,
                View::Mask => Picture::Mask,
            },
            grading: Grading::new(self.grade, Film::Gain.base(self.blend, self.ambient)),
        }
    }
}
