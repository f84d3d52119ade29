//! The player: the body that the mover steps.

use serde::{Deserialize, Serialize};

use super::Light;
use crate::geom::Pixel;

/// The player's body, how it slides, and the light that it carries.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    /// The pixel at the centre of the body.
    pub at: Pixel,
    /// The width and height of the body's ellipse, in pixels. Both are odd.
    #[serde(default = "Player::usual_size")]
    pub size: (u32, u32),
    /// How many movement-blocking pixels the body may overlap.
    #[serde(default = "Player::usual_tolerance")]
    pub tolerance: u32,
    /// What it does when a step is blocked.
    #[serde(default)]
    pub slide: Slide,
    /// Walls within this many pixels glow, whether or not any light reaches them.
    #[serde(default)]
    pub reveal: f32,
    /// A light at the centre of the body. Start it from [`Player::torch`], since it has no `at`.
    #[serde(default)]
    pub torch: Option<Light>,
}

impl Player {
    /// The default player, without a torch.
    pub fn new(at: impl Into<Pixel>) -> Self {
        Self {
            at: at.into(),
            size: Self::usual_size(),
            tolerance: Self::usual_tolerance(),
            slide: Slide::default(),
            reveal: 0.0,
            torch: None,
        }
    }

    /// A steady white light to put in [`Player::torch`].
    pub fn torch(radius: f32) -> Light {
        Light::new(Light::nowhere(), radius)
    }

    fn usual_size() -> (u32, u32) {
        (11, 15)
    }

    fn usual_tolerance() -> u32 {
        3
    }
}

/// What the mover does when a step is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Slide {
    /// Stays where it is.
    Stop,
    /// Steps one pixel to its left, or else to its right. It can jitter and creep along walls.
    SideStep,
    /// Looks up to this many pixels to each side for an opening, and takes one step toward it.
    LookAhead(u32),
}

impl Default for Slide {
    fn default() -> Self {
        Self::LookAhead(6)
    }
}
