//! Lights, as a scene describes them.

use serde::{Deserialize, Serialize};

use super::Route;
use crate::{
    color::Color,
    geom::{Point, Rect},
    noise,
};

/// Ticks between the random levels of a flicker: a slow sway, and a quick tremble on top of it.
const FLICKER_PERIODS: [u64; 2] = [17, 5];
/// The most of its radius by which a light trembles. Any more, so quickly, would be a strobe.
const MOST_TREMBLE: f32 = 0.04;

/// A lamp: a disc that shines.
///
/// ```
/// use rushlight::scene::{Falloff, Light};
///
/// let torch = Light { flicker: 0.1, falloff: Falloff::Linear, ..Light::new((40.5, 56.5), 120.0) };
/// assert!(torch.radius_at(30) <= torch.reach());
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// A label for people.
    #[serde(default)]
    pub name: String,
    /// The centre. It snaps to 1/256 px when a frame is made. A torch has none of its own.
    #[serde(default = "Light::nowhere")]
    pub at: Point,
    /// How far it reaches, in pixels.
    pub radius: f32,
    /// Its colour.
    #[serde(default = "Light::white")]
    pub color: Color,
    /// Multiplies the colour, in linear light.
    #[serde(default = "Light::full")]
    pub intensity: f32,
    /// The radius of the disc that shines, in pixels. Hard strategies use only its centre.
    #[serde(default = "Light::small_disc")]
    pub source_radius: f32,
    /// How it fades with distance.
    #[serde(default)]
    pub falloff: Falloff,
    /// The directions that it lights, if not all.
    #[serde(default)]
    pub cone: Option<Cone>,
    /// The share by which the radius wavers from tick to tick, 0 to 1.
    #[serde(default)]
    pub flicker: f32,
    /// Picks the flicker's pattern; without one, the position does.
    #[serde(default)]
    pub seed: Option<u32>,
    /// Where it is carried, from `at`. A torch has none.
    #[serde(default)]
    pub route: Option<Route>,
    /// Whether it burns only from sunset to sunrise.
    #[serde(default)]
    pub night_only: bool,
    /// Keeps it in the scene, but dark.
    #[serde(default)]
    pub muted: bool,
    /// Free text.
    #[serde(default)]
    pub note: String,
}

impl Light {
    /// A steady white light.
    pub fn new(at: impl Into<Point>, radius: f32) -> Self {
        Self {
            name: String::new(),
            at: at.into(),
            radius,
            color: Self::white(),
            intensity: Self::full(),
            source_radius: Self::small_disc(),
            falloff: Falloff::default(),
            cone: None,
            flicker: 0.0,
            seed: None,
            route: None,
            night_only: false,
            muted: false,
            note: String::new(),
        }
    }

    /// What to call it: its name, or else what or where it is.
    pub fn title(&self) -> String {
        match self.at {
            _ if !self.name.is_empty() => self.name.clone(),
            at if at == Self::nowhere() => "Torch".into(),
            Point { x, y } => format!("Light at {x:.0}, {y:.0}"),
        }
    }

    /// Where it is at `tick`.
    pub fn place(&self, tick: u64) -> Point {
        self.route.as_ref().map_or(self.at, |route| route.place(self.at, tick))
    }

    /// Whether it neither moves nor flickers.
    pub(crate) fn is_steady(&self) -> bool {
        self.flicker == 0.0 && self.route.is_none()
    }

    /// Its intensity when it is that much `night`, from 0 to 1.
    pub(crate) fn intensity_at(&self, night: f32) -> f32 {
        self.intensity * if self.night_only { night } else { 1.0 }
    }

    /// Moves it, and its route with it.
    pub fn shift(&mut self, by: Point) {
        self.at = self.at + by;
        self.route.iter_mut().for_each(|route| route.shift(by));
    }

    /// The furthest that it reaches at any tick, in pixels.
    pub fn reach(&self) -> f32 {
        self.radius * (1.0 + self.flicker)
    }

    /// Whether it could light any of `area` when it stands `at`.
    pub fn reaches(&self, at: Point, area: Rect) -> bool {
        !Rect::around(at, f64::from(self.reach()) + 1.0).intersect(area).is_empty()
    }

    /// Its radius at `tick`, in pixels.
    pub fn radius_at(&self, tick: u64) -> f32 {
        if self.flicker == 0.0 {
            return self.radius;
        }
        let at = self.at.snap();
        let seed = self.seed.map_or((at.x as u64) << 32 ^ at.y as u64, u64::from);
        let [sway, tremble] =
            FLICKER_PERIODS.map(|period| noise::smooth(seed ^ period, tick, period));
        let quick = (0.375 * self.flicker).min(MOST_TREMBLE);
        self.radius
            * (1.0 + (self.flicker - quick) * (2.0 * sway - 1.0) + quick * (2.0 * tremble - 1.0))
    }

    /// Marks a missing `at`, which validation refuses everywhere but in a torch.
    pub(crate) fn nowhere() -> Point {
        Point::new(f64::MAX, f64::MAX)
    }

    fn white() -> Color {
        Color::WHITE
    }

    fn full() -> f32 {
        1.0
    }

    fn small_disc() -> f32 {
        4.0
    }
}

/// How a light fades, by t = distance / radius. Each is zero from t = 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Falloff {
    /// (1 - t²)².
    #[default]
    Smooth,
    /// 1 - t.
    Linear,
    /// 1.
    Flat,
    /// (1 - t⁴)² / (1 + 25 t²): an inverse square, windowed to end at the radius.
    InverseSquare,
}

impl Falloff {
    /// Every falloff.
    pub const ALL: [Self; 4] = [Self::Smooth, Self::Linear, Self::Flat, Self::InverseSquare];

    /// Its value at `t`. Frames have their own form of this, for many pixels at once.
    pub fn at(self, t: f32) -> f32 {
        let square = |it: f32| it * it;
        match self {
            _ if t >= 1.0 => 0.0,
            Self::Smooth => square(1.0 - t * t),
            Self::Linear => 1.0 - t,
            Self::Flat => 1.0,
            Self::InverseSquare => square(1.0 - square(t * t)) / (1.0 + 25.0 * t * t),
        }
    }
}

/// The directions that a spotlight lights. Angles are degrees: 0 is east and 90 is south.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Cone {
    /// The direction of its axis.
    pub facing: f32,
    /// The angle from one edge to the other.
    pub width: f32,
    /// The angle inside each edge over which the light fades out.
    #[serde(default)]
    pub feather: f32,
}
