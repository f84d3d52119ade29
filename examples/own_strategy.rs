//! A strategy from outside the crate, added to the whole program.
//!
//! ```sh
//! cargo run --release --example own_strategy                              # in the window
//! cargo run --release --example own_strategy -- compare scenes/crypt.ron  # on the scoreboard
//! ```

use std::process::ExitCode;

use rushlight::{
    geom::{Fixed, Pixel, Point},
    settings::{Kind, Setting},
    sight::{Visibility, sees},
    strategy::{Question, Strategies, Strategy, Tracer},
    trace::{Overlay, Trace},
};

static RING: Strategy = Strategy {
    name: "ring",
    summary: "Stands a few point lights in a ring inside the disc, and averages their \
              hard shadows.",
    baseline: false,
    settings: &[POINTS],
    overlays: &[],
    tracer: |values| Box::new(Ring { points: POINTS.number(values) as u32 }),
};

/// Its slider, its `--set` key and its sweep all follow from this.
const POINTS: Setting = Setting::new(
    "points",
    Kind::count(4, 1..=32, ""),
    "The point lights. A penumbra has that many bands.",
);

/// The share of the disc's radius at which a ring spreads as far as the disc's area does.
const SPREAD: f64 = std::f64::consts::FRAC_1_SQRT_2;

struct Ring {
    points: u32,
}

impl Tracer for Ring {
    /// It reads nothing beyond the lines to its points, so a wall further away changes nothing.
    fn lookout(&self, _: f32) -> f32 {
        2.0
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, .. } = question;
        let (centre, radius) = (source.centre.point(), SPREAD * source.disc(masks));
        let place = |index| {
            centre + Point::from_degrees(360.0 * f64::from(index) / f64::from(self.points)) * radius
        };
        let points: Vec<Fixed> = (0..self.points).map(|index| place(index).snap()).collect();
        let seen = |pixel: Pixel| {
            points.iter().filter(|&&point| sees(masks, Fixed::centre_of(pixel), point)).count()
        };

        let mut rays = 0;
        question.for_each_pixel(out, |pixel| {
            rays += points.len();
            seen(pixel) as f32 / points.len() as f32
        });
        trace.count("rays", rays);
        trace.explain(Overlay::Rays, |pixel| {
            let caption = format!("It sees {} of the {} points.", seen(pixel), points.len());
            Some((vec![centre, pixel.centre()], caption))
        });
    }
}

fn main() -> ExitCode {
    rushlight::cli::run(Strategies::default().with(&RING))
}
