//! What the engine keeps from frame to frame, and what it had to do again.

use crate::geom::{Point, Rect};

/// What the engine may keep from one frame for the next. None of it changes a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reuse {
    /// Each chunk of the masks, with its edges, until a wall or a blocker changes it. Without
    /// these, nothing else can be kept.
    pub chunks: bool,
    /// What each light reaches, until it moves or something within its reach changes.
    pub visibility: bool,
    /// What a flickering light reaches, since flicker changes only its falloff.
    pub flicker: bool,
    /// The sum of the steady lights, for those that move or flicker to be added to.
    pub steady_sum: bool,
    /// The pixels of the last frame, wherever nothing has changed.
    pub pixels: bool,
    /// The most bytes for the engine's visibility and one frame's sum. Past it, the lights that
    /// have been out of view the longest are dropped first.
    pub budget: usize,
}

impl Reuse {
    /// Everything, within 256 MiB. An engine starts with this.
    pub const ALL: Self = Self {
        chunks: true,
        visibility: true,
        flicker: true,
        steady_sum: true,
        pixels: true,
        budget: 256 << 20,
    };
    /// The masks alone: every light and every pixel is computed again. It suits a single frame, or
    /// timing a strategy.
    pub const MASKS: Self =
        Self { visibility: false, flicker: false, steady_sum: false, pixels: false, ..Self::ALL };
}

/// Why a light was traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// The light had not been seen before.
    New,
    /// The light has moved.
    Moved,
    /// The light's radius or disc has changed.
    Resized,
    /// Something that blocks light has come, changed or gone within its reach.
    Walls,
    /// More of the light has come into view.
    View,
    /// The strategy or one of its settings has changed.
    Strategy,
    /// The answer was not kept: [`Reuse`] forbids that, or the budget was spent.
    NotKept,
}

impl Why {
    /// The reason, in a word or two.
    pub fn words(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Moved => "moved",
            Self::Resized => "resized",
            Self::Walls => "walls changed",
            Self::View => "came into view",
            Self::Strategy => "strategy changed",
            Self::NotKept => "not kept",
        }
    }
}

/// A light whose visibility a frame found again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recomputed {
    /// Where the light shines from.
    pub at: Point,
    /// How far the light reaches, in pixels.
    pub reach: f32,
    /// Why the light was traced.
    pub why: Why,
}

/// What a frame could not take from the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// The parts of the frame that were shaded, in pixels of the scene. They do not overlap, and
    /// nothing outside them differs from what the frame held before.
    pub regions: Vec<Rect>,
    /// The lights that were traced.
    pub lights: Vec<Recomputed>,
    /// The chunks of the masks that an edit or a blocker changed, in pixels of the scene.
    pub chunks: Vec<Rect>,
    /// The bytes that are kept for the next frame, toward [`Reuse::budget`].
    pub kept_bytes: usize,
}
