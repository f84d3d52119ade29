//! The gallery scenes, built into the program.

use std::path::Path;

use crate::{Scene, format, scene::Art, strategy::Strategies};

/// A scene of the gallery.
pub struct Example {
    /// Its title.
    pub name: &'static str,
    /// The name of its file in the project's `scenes` folder.
    pub file: &'static str,
    text: &'static str,
    art: &'static [u8],
}

macro_rules! example {
    ($name:literal, $file:literal $(, $art:literal)?) => {
        Example {
            name: $name,
            file: $file,
            text: include_str!(concat!("../scenes/", $file)),
            art: [$(include_bytes!(concat!("../scenes/", $art)) as &[u8],)? &[]][0],
        }
    };
}

/// Every example. The editor opens on the first.
pub static EXAMPLES: [Example; 6] = [
    example!("Crypt", "crypt.ron"),
    example!("Catacombs", "catacombs.ron", "catacombs.png"),
    example!("Village", "village.ron", "village.png"),
    example!("Camp", "camp.ron", "camp.png"),
    example!("Station", "station.ron", "station.png"),
    example!("Keep", "keep.ron"),
];

impl Example {
    /// Reads it.
    pub fn scene(&self) -> Scene {
        let art = |name: &str| Art::carried(name, self.art).map(Some);
        format::parse_with(self.text, Path::new(self.file), &Strategies::default(), &art)
            .expect("the tests open every example")
    }
}

/// The scene that the editor opens on.
pub fn demo() -> Scene {
    EXAMPLES[0].scene()
}
