//! Sphere tracing through a distance field, with a penumbra from the least clearance on the way:
//! the method of several GPU add-ons, and a baseline.
//!
//! The field is built once and shared by all lights, as an engine's would be. One least clearance
//! cannot describe a gap between two occluders or the light on both sides of a thin one, and a
//! march that runs out of steps beside a wall has to guess.

use fearless_simd::{Level, dispatch, f32x4, prelude::*};

use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Pixel, Point},
    occluders::Masks,
    settings::{Kind, Setting},
    sight::{Visibility, disc_share},
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "distance-field",
    summary: "Marches from each pixel to the light through a distance field, and softens by how \
              near it came to a wall.",
    baseline: true,
    settings: &[STEPS, LEAST_STEP, SIGNED],
    overlays: &[],
    tracer: |values| {
        let (steps, least_step) = (STEPS.number(values) as usize, LEAST_STEP.number(values) as f32);
        Box::new(Marcher { steps, least_step, signed: SIGNED.is_on(values) })
    },
};

const STEPS: Setting = Setting::new(
    "steps",
    Kind::count(64, 1..=1024, ""),
    "The most that a march takes. With few, it gives up along walls and light leaks past them.",
);

const LEAST_STEP: Setting = Setting::new(
    "least_step",
    Kind::number(0.75, 0.1..=16.0, "px"),
    "The shortest step. It can jump a wall that is thinner.",
);

const SIGNED: Setting = Setting::new(
    "signed",
    Kind::Switch(false),
    "Marches on inside solids, for the dark half of each penumbra. Light then passes through \
     walls that are thinner than the source.",
);

struct Marcher {
    steps: usize,
    least_step: f32,
    signed: bool,
}

/// How a march from a pixel to the light went.
struct March {
    /// The least clearance, in radii of the cone from the pixel to the disc.
    clearance: f32,
    /// How far along the way that was, from 0 to 1.
    tightest: f32,
    steps: usize,
}

impl Marcher {
    #[inline]
    fn march(&self, masks: &Masks, from: Point, to: Point, disc: f32) -> March {
        let (x, y, dx, dy) =
            (from.x as f32, from.y as f32, (to.x - from.x) as f32, (to.y - from.y) as f32);
        let length = (dx * dx + dy * dy).sqrt();
        let (per_pixel, darkest) = (length.recip(), if self.signed { -1.0 } else { 0.0 });
        let mut march = March { clearance: 1.0, tightest: 1.0, steps: 0 };
        let mut gone = masks.distance(x, y).max(self.least_step);
        while gone < length - disc && march.steps < self.steps && march.clearance > darkest {
            let along = gone * per_pixel;
            let distance = masks.distance(x + dx * along, y + dy * along);
            let clearance = distance / (disc * along).max(1e-6);
            if clearance < march.clearance {
                (march.clearance, march.tightest) = (clearance, along);
            }
            gone += distance.abs().max(self.least_step);
            march.steps += 1;
        }
        march
    }

    #[inline]
    fn share(&self, level: Level, March { clearance, .. }: &March) -> f32 {
        match *clearance {
            1.0.. => 1.0,
            ..=0.0 if !self.signed => 0.0,
            clearance => {
                dispatch!(level, simd => disc_share(simd, f32x4::splat(simd, clearance))[0])
            }
        }
    }
}

impl Tracer for Marcher {
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_LINES + Masks::FIELD_REACH
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, simd, .. } = question;
        let (centre, disc, mut steps) = (source.centre.point(), source.disc(masks) as f32, 0);
        let march = |pixel: Pixel| self.march(masks, pixel.centre(), centre, disc);
        question.for_each_pixel(out, |pixel| {
            let march = march(pixel);
            steps += march.steps;
            self.share(simd, &march)
        });
        trace.count("march steps", steps);
        trace.explain(Overlay::Rays, |pixel| {
            let March { clearance, tightest, steps } = march(pixel);
            let at = pixel.centre() + (centre - pixel.centre()) * tightest.into();
            let place = format!("at {:.0}, {:.0}", at.x, at.y);
            let caption = match clearance {
                1.0.. => format!("Its march takes {steps} steps, and no wall comes into its cone."),
                ..=0.0 => format!("Its march takes {steps} steps, and enters a solid {place}."),
                _ => format!("Its march takes {steps} steps. A wall comes within {clearance:.2} of its cone's radius {place}."),
            };
            Some((vec![pixel.centre(), at], caption))
        });
    }
}
