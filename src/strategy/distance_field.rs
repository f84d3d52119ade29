//! Sphere tracing through a distance field, with a penumbra from the least clearance on the way:
//! the method of several GPU add-ons, and a baseline.
//!
//! The field is built once and shared by all lights, as an engine's would be. One least clearance
//! cannot describe a gap between two occluders or the light on both sides of a thin one, and a
//! march that runs out of steps beside a wall has to guess.

use fearless_simd::{Level, dispatch, f32x16, mask32x16, prelude::*};

use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Pixel, Point},
    occluders::Masks,
    settings::{Kind, Setting},
    sight::{Visibility, disc_share, lanes},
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
        let darkest = if SIGNED.is_on(values) { -1.0 } else { 0.0 };
        Box::new(Marcher { steps, least_step, darkest })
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
    /// The clearance at which a pixel is wholly dark.
    darkest: f32,
}

/// The disc that is marched to.
#[derive(Clone, Copy)]
struct Disc<'a> {
    masks: &'a Masks,
    centre: Point,
    disc: f32,
}

/// How the marches from sixteen pixels to the light went.
struct Marches<S: Simd> {
    /// The least clearance, in radii of the cone from the pixel to the disc.
    clearance: f32x16<S>,
    /// How far along the way that was, from 0 to 1.
    tightest: f32x16<S>,
    /// The steps of all sixteen marches.
    steps: usize,
}

impl Marcher {
    /// Marches side by side from those of the pixels from `first` on that have a bit in `wanted`.
    #[inline(always)]
    fn march<S: Simd>(&self, simd: S, target: Disc, first: Pixel, wanted: u64) -> Marches<S> {
        let Disc { masks, centre, disc } = target;
        let (x, y) =
            (lanes(simd) + (first.x as f32 + 0.5), f32x16::splat(simd, first.y as f32 + 0.5));
        let (dx, dy) = (-x + centre.x as f32, -y + centre.y as f32);
        let (length, one) = ((dx * dx + dy * dy).sqrt(), f32x16::splat(simd, 1.0));
        let per_pixel = one / length;
        let mut marches = Marches { clearance: one, tightest: one, steps: 0 };
        let mut gone = masks.distances(simd, x, y, wanted).max(self.least_step);
        let mut going = mask32x16::from_bitmask(simd, wanted);
        for _ in 0..self.steps {
            going &= gone.simd_lt(length - disc) & marches.clearance.simd_gt(self.darkest);
            if going.all_false() {
                break;
            }
            let along = gone * per_pixel;
            let distance =
                masks.distances(simd, x + dx * along, y + dy * along, going.to_bitmask());
            let clearance = distance / (along * disc).max(1e-6);
            let is_tighter = going & clearance.simd_lt(marches.clearance);
            marches.clearance = is_tighter.select(clearance, marches.clearance);
            marches.tightest = is_tighter.select(along, marches.tightest);
            marches.steps += going.to_bitmask().count_ones() as usize;
            gone += distance.abs().max(self.least_step);
        }
        marches
    }

    fn explain(&self, level: Level, target: Disc, pixel: Pixel) -> (Vec<Point>, String) {
        let (clearance, tightest, steps) = dispatch!(level, simd => {
            let Marches { clearance, tightest, steps } = self.march(simd, target, pixel, 1);
            (clearance[0], tightest[0], steps)
        });
        let at = pixel.centre() + (target.centre - pixel.centre()) * tightest.into();
        let place = format!("at {:.0}, {:.0}", at.x, at.y);
        let outcome = match clearance {
            1.0.. => ", and no wall comes into its cone".into(),
            ..=0.0 => format!(", and enters a solid {place}"),
            _ => format!(". A wall comes within {clearance:.2} of its cone's radius {place}"),
        };
        (vec![pixel.centre(), at], format!("Its march takes {steps} steps{outcome}."))
    }
}

impl Tracer for Marcher {
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_MARGIN + Masks::FIELD_REACH
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, .. } = question;
        let target = Disc { masks, centre: source.centre.point(), disc: source.disc(masks) as f32 };
        let mut steps = 0;
        dispatch!(question.simd.level, simd => {
            question.for_each_sliver(simd, out, #[inline(always)] |first, wanted| {
                let marches @ Marches { clearance, .. } = self.march(simd, target, first, wanted);
                steps += marches.steps;
                let lit = mask32x16::from_bitmask(simd, wanted) & clearance.simd_gt(self.darkest);
                lit.select(disc_share(simd, clearance), f32x16::splat(simd, 0.0))
            });
        });
        trace.count("march steps", steps);
        trace
            .explain(Overlay::Rays, |pixel| Some(self.explain(question.simd.level, target, pixel)));
    }
}
