//! The gallery scenes and the lessons, built into the program.

use std::path::Path;

use crate::{
    Scene, format,
    scene::{Art, Blend, Link, Slide},
    strategy::Strategies,
};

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
    example!("Catacombs", "catacombs.ron", "catacombs.art.png"),
    example!("Village", "village.ron", "village.art.png"),
    example!("Camp", "camp.ron", "camp.art.png"),
    example!("Station", "station.ron", "station.art.png"),
    example!("Keep", "keep.ron"),
];

/// A scene that shows a classic fault, and the one change that repairs it.
pub struct Lesson {
    /// The scene, with the fault. Its note tells what goes wrong.
    pub example: Example,
    /// What the repair does, as a switch is labelled.
    pub repair: &'static str,
    switch: Switch,
}

enum Switch {
    /// A strategy and one of its settings, which is repaired by going back to its default.
    Setting(&'static str, &'static str),
    Blend,
    Slide,
}

/// Every lesson.
pub static LESSONS: [Lesson; 6] = [
    Lesson {
        example: example!("The diagonal leak", "lessons/diagonal-leak.ron"),
        repair: "Seal diagonals",
        switch: Switch::Setting("ray-polygon", "seal_diagonals"),
    },
    Lesson {
        example: example!("The pillar between rays", "lessons/pillar-between-rays.ron"),
        repair: "A ray for each pixel of the rim",
        switch: Switch::Setting("ray-polygon", "rays"),
    },
    Lesson {
        example: example!("The short trapezoid", "lessons/short-trapezoid.ron"),
        repair: "Add a fifth corner",
        switch: Switch::Setting("trapezoid", "far_vertex"),
    },
    Lesson {
        example: example!("Blur through a wall", "lessons/blur-through-a-wall.ron"),
        repair: "Guard the blur",
        switch: Switch::Setting("penumbra-blur", "guard"),
    },
    Lesson {
        example: example!("Colour without premultiplied alpha", "lessons/straight-alpha.ron"),
        repair: "Premultiply",
        switch: Switch::Blend,
    },
    Lesson {
        example: example!("The stuck mover", "lessons/stuck-mover.ron"),
        repair: "Look ahead 6 px",
        switch: Switch::Slide,
    },
];

impl Lesson {
    /// Turns the repair on or off in `scene`.
    pub fn set(&self, scene: &mut Scene, repaired: bool) {
        match self.switch {
            Switch::Setting(strategy, key) => {
                let values = scene.settings.entry(strategy.into()).or_default();
                match repaired {
                    true => values.remove(key),
                    false => values
                        .insert(key.into(), self.example.scene().settings[strategy][key].clone()),
                };
                scene.settings.retain(|_, values| !values.is_empty());
                scene.strategy = strategy.into();
            }
            Switch::Blend => {
                scene.blend = if repaired { Blend::Premultiplied } else { Blend::Straight }
            }
            Switch::Slide => {
                let slide = if repaired { Slide::default() } else { Slide::SideStep };
                scene.player.iter_mut().for_each(|player| player.slide = slide);
            }
        }
    }

    /// Whether the repair is on in `scene`.
    pub fn is_repaired(&self, scene: &Scene) -> bool {
        match self.switch {
            Switch::Setting(strategy, key) => {
                scene.settings.get(strategy).is_none_or(|it| !it.contains_key(key))
            }
            Switch::Blend => scene.blend != Blend::Straight,
            Switch::Slide => {
                scene.player.as_ref().is_some_and(|it| matches!(it.slide, Slide::LookAhead(_)))
            }
        }
    }
}

impl Example {
    /// Reads it.
    pub fn scene(&self) -> Scene {
        let art = |link: Link| Art::from_bytes(link.written(), self.art.into()).map(Some);
        format::parse_with(self.text, Path::new(self.file), &Strategies::default(), &art)
            .expect("the tests open every example")
    }
}

/// The scene that the editor opens on.
pub fn demo() -> Scene {
    EXAMPLES[0].scene()
}
