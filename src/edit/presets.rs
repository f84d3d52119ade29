//! Kinds of light that are ready to drop.

use crate::{
    color::Color,
    scene::{Cone, Falloff, Light},
};

/// A kind of light that is ready to drop.
pub struct Preset {
    /// The preset's name.
    pub name: &'static str,
    make: fn() -> Light,
}

/// Every preset.
pub static PRESETS: [Preset; 5] = [
    Preset { name: "Candle", make: || flame([255, 206, 140], 2.5, 64.0, 1.5) },
    Preset::TORCH,
    Preset {
        name: "Campfire",
        make: || Light { flicker: 0.08, ..flame([255, 150, 74], 7.0, 200.0, 6.0) },
    },
    Preset { name: "Moonlight", make: || lamp([140, 176, 255], 0.5, 420.0, 10.0) },
    Preset {
        name: "Flashlight",
        make: || Light { cone: Some(BEAM), ..lamp([240, 246, 255], 2.2, 240.0, 1.0) },
    },
];
const BEAM: Cone = Cone { facing: 0.0, width: 48.0, feather: 12.0 };

impl Preset {
    /// The default preset.
    pub const TORCH: Self =
        Self { name: "Torch", make: || flame([255, 186, 112], 4.5, 140.0, 3.0) };

    /// A light of this kind, at the origin.
    pub fn light(&self) -> Light {
        Light { name: self.name.into(), ..(self.make)() }
    }
}

fn lamp(color: [u8; 3], intensity: f32, radius: f32, source_radius: f32) -> Light {
    let (color, falloff) = (Color(color), Falloff::Smooth);
    Light { color, intensity, source_radius, falloff, ..Light::new((0.0, 0.0), radius) }
}

fn flame(color: [u8; 3], intensity: f32, radius: f32, source_radius: f32) -> Light {
    let lamp = lamp(color, intensity, radius, source_radius);
    Light { falloff: Falloff::InverseSquare, flicker: 0.05, ..lamp }
}
