//! Colours are written as 8-bit sRGB; light is computed in linear `f32`.

use std::{fmt, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

/// An 8-bit sRGB colour: red, green, blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 3]);

impl Color {
    /// No light.
    pub const BLACK: Self = Self([0; 3]);
    /// Linear 1 in every channel.
    pub const WHITE: Self = Self([255; 3]);

    /// The colour in linear light.
    pub fn linear(self) -> [f32; 3] {
        self.0.map(|channel| LINEAR[usize::from(channel)])
    }

    /// The colour that is nearest to some `linear` light.
    pub fn nearest(linear: [f32; 3]) -> Self {
        Self(linear.map(|light| {
            let above = LINEAR.partition_point(|&level| level < light).clamp(1, 255);
            (above - usize::from(light - LINEAR[above - 1] < LINEAR[above] - light)) as u8
        }))
    }

    /// The linear light that lies `share` of the way to `other`, in sRGB.
    pub(crate) fn mix(self, other: Self, share: f32) -> [f32; 3] {
        let level = |it: usize| {
            f32::from(self.0[it]) + (f32::from(other.0[it]) - f32::from(self.0[it])) * share
        };
        std::array::from_fn(|channel| decode(f64::from(level(channel)) / 255.0))
    }
}

/// The linear value of each sRGB byte.
pub(crate) static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| decode(byte as f64 / 255.0)));

/// The linear light that an sRGB value from 0 to 1 stands for.
pub(crate) fn decode(value: f64) -> f32 {
    match value {
        ..=0.04045 => (value / 12.92) as f32,
        _ => libm::pow((value + 0.055) / 1.055, 2.4) as f32,
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let hex = text.trim();
        let digits: Option<Vec<u8>> = (hex.strip_prefix('#').unwrap_or(hex).chars())
            .map(|digit| Some(digit.to_digit(16)? as u8))
            .collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(&[r, rr, g, gg, b, bb]) => Ok(Self([r * 16 + rr, g * 16 + gg, b * 16 + bb])),
            _ => Err(format!("{text:?} is not a colour; write sRGB hex, such as \"#ffc880\"")),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}
