//! The choice of what a frame shows.

use serde::Deserialize;

/// What a frame shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum View {
    /// The lit picture.
    #[default]
    Final,
    /// The light alone, as it would fall on white.
    Lightmap,
    /// White where light is blocked, and black elsewhere.
    Mask,
}
