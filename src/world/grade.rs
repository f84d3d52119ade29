//! How the lit picture is finished.

use serde::{Deserialize, Serialize};

/// How the lit picture is finished, in this order. The lightmap and the mask are left as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Grade {
    /// Rounds the lamps' light to this many levels between dark and 1, for pixel art; 0 for none.
    pub steps: u32,
    /// Each stop doubles the brightness.
    pub exposure: f32,
    /// What becomes of light that is too bright for the screen.
    pub tone: Tone,
    /// Hides the bands of dark gradients in a fine pattern that is fixed to the scene.
    pub dither: bool,
}

/// What becomes of light that is too bright for the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Tone {
    /// Each channel stops at white.
    #[default]
    Clip,
    /// x / (1 + x) in each channel: never white, and flat.
    Reinhard,
    /// Narkowicz's fit of the ACES curve: more contrast, and highlights that roll off.
    Filmic,
}
