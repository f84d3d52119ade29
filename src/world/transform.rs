//! Moves and scales what a scene holds, when the scene is resized or its level has changed.

use super::{Light, Player, Route};
use crate::geom::{Pixel, Point, Rect};

/// A scaling about the origin, and then a move by whole pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub scale: f64,
    pub shift: Pixel,
}

impl Transform {
    pub fn shifting(shift: Pixel) -> Self {
        Self { scale: 1.0, shift }
    }

    pub fn point(self, point: Point) -> Point {
        // Scaling would otherwise fill a file with digits that mean nothing.
        let scaled = if self.scale == 1.0 { point } else { (point * self.scale).snap().point() };
        scaled + self.shift.corner()
    }

    pub fn pixel(self, pixel: Pixel) -> Pixel {
        self.point(pixel.centre()).pixel()
    }

    /// Each side goes to the nearest border between pixels, so blocks that touch still do. One that
    /// would shrink to nothing keeps the pixel that its middle falls in.
    pub fn rect(self, Rect { left, top, right, bottom }: Rect) -> Rect {
        let [from, to] =
            [(left, top), (right, bottom)].map(|it| self.point(Pixel::from(it).corner()));
        let middle = ((from + to) * 0.5).pixel();
        let [from, to] = [from, to].map(|it| it.rounded_to(1.0).pixel());
        let side =
            |from: i32, to: i32, middle: i32| if from < to { from..to } else { middle..middle + 1 };
        Rect::new(side(from.x, to.x, middle.x), side(from.y, to.y, middle.y))
    }

    pub fn length(self, length: f32) -> f32 {
        (f64::from(length) * self.scale) as f32
    }

    /// Scales every length of `light` but those of its route.
    pub(super) fn radii(self, light: &mut Light) {
        let Light {
            radius,
            source_radius,
            at: _,
            route: _,
            name: _,
            color: _,
            intensity: _,
            falloff: _,
            cone: _,
            flicker: _,
            seed: _,
            night_only: _,
            muted: _,
            note: _,
        } = light;
        (*radius, *source_radius) = (self.length(*radius), self.length(*source_radius));
    }

    pub(super) fn route(self, route: &mut Route) {
        route.points.iter_mut().for_each(|point| *point = self.point(*point));
        route.speed = self.length(route.speed);
    }

    /// A body of the default size keeps it, since an import gives that size at any scale.
    pub(super) fn player(self, player: &mut Player, bounds: Rect) {
        player.at = bounds.nearest(self.pixel(player.at));
        player.reveal = self.length(player.reveal);
        player.torch.iter_mut().for_each(|torch| self.radii(torch));
        if player.size != Player::new(player.at).size {
            let odd = |side: u32| self.length(side as f32) as u32 | 1;
            player.size = (odd(player.size.0), odd(player.size.1));
        }
    }
}
