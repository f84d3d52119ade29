//! What a pixel or tile is made of.

use serde::Deserialize;

/// What a pixel or tile is made of. Where nothing is painted, a lower layer shows through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Material {
    /// Blocks light and movement.
    #[default]
    Wall,
    /// Blocks movement only.
    Window,
    /// Blocks light only.
    Curtain,
    /// Open, whatever a lower layer holds.
    Hole,
}

impl Material {
    /// Every material.
    pub const ALL: [Self; 4] = [Self::Wall, Self::Window, Self::Curtain, Self::Hole];

    /// Whether it casts shadows.
    pub fn blocks_light(self) -> bool {
        matches!(self, Self::Wall | Self::Curtain)
    }

    /// Whether it stops the mover.
    pub fn blocks_movement(self) -> bool {
        matches!(self, Self::Wall | Self::Window)
    }

    /// The material that blocks just these.
    pub(crate) fn blocking(light: bool, movement: bool) -> Self {
        match (light, movement) {
            (true, true) => Self::Wall,
            (false, true) => Self::Window,
            (true, false) => Self::Curtain,
            (false, false) => Self::Hole,
        }
    }
}
