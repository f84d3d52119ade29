//! What is selected, what was copied, and which layers may be changed.

use std::collections::BTreeSet;

use super::cells::{Clip, Marquee};
use crate::scene::{Blocker, Check, Grid, Id, Light, Shape};

/// What is selected.
#[derive(Clone, Debug, Default)]
pub enum Selection {
    /// Nothing.
    #[default]
    None,
    /// Some lights.
    Lights(BTreeSet<Id>),
    /// A shape, and perhaps one of its corners.
    Shape(Id, Option<usize>),
    /// A blocker.
    Blocker(Id),
    /// A check.
    Check(Id),
    /// A block of cells.
    Cells(Marquee),
}

/// A copy of a selection.
#[derive(Clone, Debug)]
pub(super) enum Clipboard {
    Lights(Vec<Light>),
    Shape(Shape),
    Blocker(Blocker),
    Check(Check),
    Cells(Clip),
}

/// A layer that can be hidden or locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the scene's field of that name")]
pub enum Part {
    Lights,
    Blockers,
    Shapes,
    Pixels,
    Tiles,
    Art,
}

impl Part {
    /// Every layer, from the top.
    pub const ALL: [Self; 6] =
        [Self::Lights, Self::Blockers, Self::Shapes, Self::Pixels, Self::Tiles, Self::Art];
}

impl From<Grid> for Part {
    fn from(grid: Grid) -> Self {
        if grid == Grid::Tiles { Self::Tiles } else { Self::Pixels }
    }
}

/// Whether a layer is shown and can be changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerState {
    /// Left out of what the editor shows. A hidden layer cannot be changed either.
    pub hidden: bool,
    /// Safe from the tools.
    pub locked: bool,
}
