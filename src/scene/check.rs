//! What a scene claims about itself.

use serde::Deserialize;

use super::Moves;
use crate::geom::Pixel;

/// A claim about a scene, kept in its file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "every check has a `name` and a `note` for people")]
pub enum Check {
    /// The pixel `at` gets some light from a lamp.
    Lit {
        at: Pixel,
        #[serde(default)]
        name: String,
        #[serde(default)]
        note: String,
    },
    /// The pixel `at` gets no light from any lamp.
    Dark {
        at: Pixel,
        #[serde(default)]
        name: String,
        #[serde(default)]
        note: String,
    },
    /// The room around `at` holds no light, and none enters it.
    Sealed {
        at: Pixel,
        #[serde(default)]
        name: String,
        #[serde(default)]
        note: String,
    },
    /// After `moves` from its start, the player stands on `ends_at`.
    Walk {
        moves: Moves,
        ends_at: Pixel,
        #[serde(default)]
        name: String,
        #[serde(default)]
        note: String,
    },
    /// The frame equals a picture kept beside the scene.
    Golden {
        #[serde(default)]
        name: String,
        #[serde(default)]
        note: String,
    },
}
