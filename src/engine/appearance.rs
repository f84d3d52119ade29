//! What every pixel of a frame depends on.

use fearless_simd::Level;

use super::{request::Request, stripe::Shading};
use crate::{
    lightmap::{Ambient, Film, Grading, Picture, PlacedArt, Rain, Reveal, Window},
    occluders::Masks,
    view::View,
    world::{Blend, Conditions, Grade, World},
};

/// All that a frame depends on besides its lights, its masks and the player. If any of it differs
/// from the last frame's, every pixel is shaded again.
#[derive(Clone, PartialEq)]
pub struct Appearance {
    pub window: Window,
    pub view: View,
    pub ambient: Ambient,
    grade: Grade,
    art: Option<PlacedArt>,
    rain: Option<Rain>,
}

impl Appearance {
    pub fn new(scene: &World, request: Request, conditions: &Conditions) -> Self {
        let Request { region, stride, tick, view } = request;
        let (wall_light, ambient) = match view {
            View::Mask => (0, Ambient::new([1.0; 3], Blend::Add)),
            View::Final | View::Lightmap => {
                (scene.wall_light as i32, Ambient::new(conditions.ambient, scene.blend))
            }
        };
        let window = Window::new(region, scene.bounds(), stride.max(1).into(), wall_light);
        let (grade, art, weather) = match view {
            View::Final => (scene.grade, PlacedArt::of(scene), scene.weather),
            View::Lightmap | View::Mask => Default::default(),
        };
        let rain = weather.and_then(|it| Rain::new(it, conditions.rain, tick));
        Self { window, view, ambient, grade, art, rain }
    }

    /// How to show `scene` in this way, as yet without lights.
    pub fn shading<'a>(&'a self, scene: &World, masks: &'a Masks, level: Level) -> Shading<'a> {
        let Self { window, view, ambient, grade, rain, .. } = *self;
        let player = scene.player.as_ref().filter(|it| it.reveal > 0.0 && view != View::Mask);
        let reveal = player.map(|player| Reveal { centre: player.at, radius: player.reveal });
        let picture = match view {
            View::Final => Picture::Scene { art: self.art.as_ref(), rain },
            View::Lightmap => Picture::White,
            View::Mask => Picture::Mask,
        };
        let grading = Grading::new(grade, ambient.on(Film::Gain));
        let (base, lights, entries) = (&self.ambient, &[], &[]);
        Shading { level, window, masks, base, ambient, lights, entries, reveal, picture, grading }
    }
}
