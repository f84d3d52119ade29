//! The scene as the canvas shows it and the instruments measure it.

use super::{Editor, order::Order};
use crate::{
    Request, Scene, View,
    geom::Point,
    scene::{Light, Rank},
};

impl Editor {
    /// The scene with its hidden layers left out, and the player where it has walked to.
    pub(super) fn measured_scene(&self) -> Scene {
        let mut scene = self.kit.shown(self.document.scene());
        if let (Some(player), Some(at)) = (&mut scene.player, self.walker.position()) {
            player.at = at;
        }
        scene
    }

    /// The same, with any light that an instrument is running along a path.
    pub(super) fn shown_scene(&self) -> Scene {
        let mut scene = self.measured_scene();
        if let Some((rank, at)) = self.runner() {
            let light = match rank {
                Rank::Steady(id) | Rank::Lively(id) => scene.lights.get_mut(id),
                Rank::Torch => {
                    let torch = scene.player.as_mut().and_then(|it| it.torch.take());
                    torch
                        .map(|torch| scene.lights.push(torch))
                        .and_then(|id| scene.lights.get_mut(id))
                }
            };
            if let Some(light) = light {
                *light =
                    Light { at, flicker: 0.0, route: None, night_only: false, ..light.clone() };
            }
        }
        scene
    }

    /// Tells the renderer what the canvas should show now.
    pub(super) fn request_frame(&mut self, context: &egui::Context) {
        let (scene, tick) = (self.shown_scene(), self.timeline.tick);
        let can_flash = scene.sky.is_some() || scene.weather.is_some();
        if can_flash && !self.flash_guard.admits(scene.conditions(tick).ambient, context.time()) {
            return context.request_repaint();
        }
        let (region, stride) = self.canvas.camera.region();
        let view = if self.aids.lightmap_only { View::Lightmap } else { View::Final };
        let request = Request { region: region.intersect(scene.bounds()), stride, view, tick };
        let follows = self.aids.overlays.iter().any(|overlay| overlay.follows_a_light());
        let watched =
            follows.then(|| self.light_near(&scene, self.canvas.camera.centre())).flatten();
        let watched = watched.map(|(_, light, at)| (light.clone(), at));
        let order =
            Order { scene, request, aids: self.aids.clone(), reuse: self.timings.reuse(), watched };
        self.request_views(&order);
        self.renderer.post(order, self.timings.continuous);
    }

    /// The selected light of `scene`, or else the one nearest to `point`; with its place.
    pub(super) fn light_near<'a>(
        &self,
        scene: &'a Scene,
        point: Point,
    ) -> Option<(Rank, &'a Light, Point)> {
        let key = |&(rank, _, at): &(Rank, &Light, Point)| {
            let is_selected =
                matches!(rank, Rank::Steady(id) | Rank::Lively(id) if self.kit.has_light(id));
            (!is_selected, (at - point).length().to_bits())
        };
        scene.ranked_lights(self.timeline.tick).min_by_key(key)
    }
}
