//! Why one pixel is as bright as it is.

use super::{
    errors::{Rgb, brightness},
    lab::{Lab, Result, frozen},
    truth::Plan,
};
use crate::{
    Scene,
    geom::{Fixed, Pixel, Point, Rect},
    scene::Light,
    sight::{Source, sees},
    trace::{Figure, Trace},
};

/// Cells across [`Contribution::view`].
pub const DISC_SIDE: usize = 48;

/// Why a pixel is as bright as it is.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The pixel that is explained.
    pub pixel: Pixel,
    /// Whether the pixel blocks light, and so has only wall light, and no contributions.
    pub in_wall: bool,
    /// The pixel's linear light, ambient included.
    pub light: Rgb,
    /// The pixel's linear light according to the reference.
    pub true_light: Rgb,
    /// The lights that would reach the pixel if nothing were in the way. The one furthest from
    /// the reference comes first, or else the brightest.
    pub contributions: Vec<Contribution>,
}

/// What one light does for a pixel.
#[derive(Clone, Debug)]
pub struct Contribution {
    /// The light's title.
    pub name: String,
    /// Where the light shines from.
    pub at: Point,
    /// The radius of the light's disc, once walls have shrunk that.
    pub disc: f64,
    /// The light that would arrive if nothing were in the way.
    pub unshadowed: Rgb,
    /// The share of the light that the strategy lets through.
    pub share: f32,
    /// The share of the light that the reference lets through.
    pub true_share: f32,
    /// The rays, edges or corners that decided the strategy's share.
    pub reasons: Vec<Figure>,
    /// The square around the disc, as [`DISC_SIDE`] rows from the north: whether the pixel sees
    /// each cell's centre, or `None` outside the disc.
    pub view: Vec<Option<bool>>,
}

impl Contribution {
    /// The brightness from this light alone: the mean of linear red, green and blue.
    pub fn brightness(&self) -> f32 {
        self.share * brightness(self.unshadowed)
    }

    /// How far the light is from the reference, to the nearest 1/256.
    fn fault(&self) -> f32 {
        ((self.share - self.true_share).abs() * brightness(self.unshadowed) * 256.0).round()
    }
}

impl Lab<'_> {
    /// Explains `pixel` under the scene's strategy, at the tick and samples of `plan`.
    pub fn explain(&mut self, scene: &Scene, plan: Plan, pixel: Pixel) -> Result<Explanation> {
        let truth = self.reference(plan.samples)?.applied_to(scene);
        let area = Rect::spanning(pixel, pixel);
        let in_wall = self.engine.masks(scene, plan.tick)?.blocks_light(pixel);
        let night = scene.conditions(plan.tick).night;
        let lights = scene.placed_lights(plan.tick);
        let near: Vec<_> =
            lights.filter(|(light, at)| !in_wall && light.reaches(*at, area)).collect();
        self.monitor.begin("Tracing each light", near.len());
        let mut open = Lab::new(self.strategies.clone(), self.monitor);
        let mut contributions = Vec::new();
        for (light, at) in near {
            if let Some(source) = self.engine.source(scene, plan.tick, (light, at))? {
                let alone = self
                    .unshadowed(scene, [frozen(light, source.centre.point(), plan.tick, night)])?;
                let unshadowed = open.read_one(&alone, plan.tick, pixel)?;
                if unshadowed != [0.0; 3] {
                    let contribution =
                        self.contribution([scene, &truth], plan.tick, (light, source), pixel)?;
                    contributions.push(Contribution { unshadowed, ..contribution });
                }
            }
            self.monitor.advance();
        }
        let rank = |it: &Contribution| {
            [it.fault(), it.brightness(), brightness(it.unshadowed)].map(f32::to_bits)
        };
        contributions.sort_by_key(|it| std::cmp::Reverse(rank(it)));
        let light = self.read_one(scene, plan.tick, pixel)?;
        let true_light = self.read_one(&truth, plan.tick, pixel)?;
        Ok(Explanation { pixel, in_wall, light, true_light, contributions })
    }

    fn contribution(
        &mut self,
        [scene, truth]: [&Scene; 2],
        tick: u64,
        (light, source): (&Light, Source),
        pixel: Pixel,
    ) -> Result<Contribution> {
        let (at, area) = (source.centre.point(), Rect::spanning(pixel, pixel));
        let mut trace = Trace::explaining(pixel);
        let share = self.engine.trace(scene, tick, (light, at), area, &mut trace)?.share(pixel);
        let true_share =
            self.engine.trace(truth, tick, (light, at), area, &mut Trace::default())?.share(pixel);
        let masks = self.engine.masks(scene, tick)?;
        let (disc, side) = (source.disc(masks), DISC_SIDE as i32);
        let seen = |cell: Pixel| {
            let place = cell.centre() * (2.0 / f64::from(side)) - Point::new(1.0, 1.0);
            (place.length() <= 1.0)
                .then(|| sees(masks, Fixed::centre_of(pixel), (at + place * disc).snap()))
        };
        Ok(Contribution {
            name: light.title(),
            at,
            disc,
            unshadowed: [0.0; 3],
            share,
            true_share,
            reasons: trace.into_figures(),
            view: Rect::new(0..side, 0..side).pixels().map(seen).collect(),
        })
    }
}
