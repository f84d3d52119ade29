//! Kinds of light that are ready to drop.

use crate::{
    color::Color,
    scene::{Cone, Falloff, Light},
};

/// A kind of light that is ready to drop.
pub struct Preset {
    /// The preset's name.
    pub name: &'static str,
    color: [u8; 3],
    intensity: f32,
    radius: f32,
    source_radius: f32,
    falloff: Falloff,
    flicker: f32,
    cone: Option<Cone>,
}

/// Every preset.
pub static PRESETS: [Preset; 5] = [
    Preset {
        name: "Candle",
        color: [255, 206, 140],
        intensity: 2.5,
        radius: 64.0,
        source_radius: 1.5,
        ..Preset::TORCH
    },
    Preset::TORCH,
    Preset {
        name: "Campfire",
        color: [255, 150, 74],
        intensity: 7.0,
        radius: 200.0,
        source_radius: 6.0,
        flicker: 0.08,
        ..Preset::TORCH
    },
    Preset {
        name: "Moonlight",
        color: [140, 176, 255],
        intensity: 0.5,
        radius: 420.0,
        source_radius: 10.0,
        falloff: Falloff::Smooth,
        flicker: 0.0,
        cone: None,
    },
    Preset {
        name: "Flashlight",
        color: [240, 246, 255],
        intensity: 2.2,
        radius: 240.0,
        source_radius: 1.0,
        falloff: Falloff::Smooth,
        flicker: 0.0,
        cone: Some(Cone { facing: 0.0, width: 48.0, feather: 12.0 }),
    },
];

impl Preset {
    /// The default preset.
    pub const TORCH: Self = Self {
        name: "Torch",
        color: [255, 186, 112],
        intensity: 4.5,
        radius: 140.0,
        source_radius: 3.0,
        falloff: Falloff::InverseSquare,
        flicker: 0.05,
        cone: None,
    };

    /// A light of this kind, at the origin.
    pub fn light(&self) -> Light {
        let Self { color, intensity, radius, source_radius, falloff, flicker, cone, .. } = *self;
        Light {
            name: self.name.into(),
            color: Color(color),
            intensity,
            source_radius,
            falloff,
            flicker,
            cone,
            ..Light::new((0.0, 0.0), radius)
        }
    }
}
