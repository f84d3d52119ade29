//! What a pixel or tile is made of, and the table that says what each material is like.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// What a pixel or tile is made of: an index into a world's [`Materials`]. Where nothing is
/// painted, a lower layer shows through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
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
    /// The materials that every world has.
    pub const ALL: [Self; 4] = [Self::Wall, Self::Window, Self::Curtain, Self::Hole];
}

/// What a material does to light and movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Blocks light and movement.
    Wall,
    /// Blocks movement only.
    Window,
    /// Blocks light only.
    Curtain,
    /// Blocks neither.
    Floor,
}

impl Kind {
    /// Whether a material of this kind casts shadows.
    pub fn blocks_light(self) -> bool {
        matches!(self, Self::Wall | Self::Curtain)
    }

    /// Whether a material of this kind stops the mover.
    pub fn blocks_movement(self) -> bool {
        matches!(self, Self::Wall | Self::Window)
    }

    /// The kind of a pixel, going by its bits in the two masks.
    pub fn blocking(light: bool, movement: bool) -> Self {
        match (light, movement) {
            (true, true) => Self::Wall,
            (false, true) => Self::Window,
            (true, false) => Self::Curtain,
            (false, false) => Self::Floor,
        }
    }
}

/// What one material is like: a row of the table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Properties {
    /// What people call the material.
    pub name: &'static str,
    /// What stands for it in the rows of a scene file.
    pub symbol: char,
    /// What it blocks. The masks are made from this.
    pub kind: Kind,
}

/// The table of a world's materials.
///
/// ```
/// use rushlight::scene::{Material, Materials};
///
/// let glass = &Materials::default()[Material::Window];
/// assert!(glass.symbol == '=' && !glass.kind.blocks_light());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Materials(&'static [Properties]);

/// In the order of [`Material::ALL`].
static BUILT_IN: [Properties; 4] = [
    Properties { name: "Wall", symbol: '#', kind: Kind::Wall },
    Properties { name: "Window", symbol: '=', kind: Kind::Window },
    Properties { name: "Curtain", symbol: '~', kind: Kind::Curtain },
    Properties { name: "Hole", symbol: 'x', kind: Kind::Floor },
];

impl Materials {
    /// Each material, with what it is like.
    pub fn iter(&self) -> impl Iterator<Item = (Material, &Properties)> {
        Material::ALL.into_iter().zip(self.0)
    }
}

impl Default for Materials {
    fn default() -> Self {
        Self(&BUILT_IN)
    }
}

impl Index<Material> for Materials {
    type Output = Properties;

    fn index(&self, material: Material) -> &Properties {
        &self.0[material as usize]
    }
}
