//! The planes of the lightmap, and what each blend puts on them.

use crate::world::Blend;

/// How opaque a fully saturated light leaves the premultiplied film, and so how much it tints.
const TINT: f32 = 0.2;

/// One plane of the lightmap. The frame is `glow + picture × gain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Film {
    /// Multiplies the picture. Under the premultiplied blend, this is 1 - alpha.
    Gain,
    /// Is added to the picture. Only the blends that lay a film over it have this.
    Glow,
}

impl Film {
    /// The planes that `blend` needs.
    pub fn of(blend: Blend) -> &'static [Self] {
        match blend {
            Blend::Add | Blend::Max => &[Self::Gain],
            Blend::Premultiplied | Blend::Straight => &[Self::Gain, Self::Glow],
        }
    }

    /// What light of `color` puts on this plane, as a strength and a colour.
    pub(super) fn ink(self, blend: Blend, color: [f32; 3]) -> (f32, [f32; 3]) {
        let [r, g, b] = color;
        let (most, least) = (r.max(g).max(b), r.min(g).min(b));
        match self {
            _ if Self::of(blend).len() == 1 || most == 0.0 => (1.0, color),
            Self::Gain => (most, [1.0 - TINT * (most - least) / most; 3]),
            Self::Glow if blend == Blend::Straight => (most, color.map(|it| (it - least) / most)),
            Self::Glow => (most, color.map(|channel| TINT * (channel - least) / most)),
        }
    }
}
