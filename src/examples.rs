//! Scenes that are built into the program.

use std::path::Path;

use crate::{Scene, format, strategy::Strategies};

/// The scene that the editor opens on: a small crypt that has every material and kind of occluder.
pub fn demo() -> Scene {
    format::parse(
        include_str!("../scenes/crypt.ron"),
        Path::new("crypt.ron"),
        &Strategies::default(),
    )
    .expect("the tests open the built-in scene")
}
