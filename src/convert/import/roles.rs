//! What a name says about a thing. No format marks walls or lights, so these are the usual habits.

use crate::scene::Material;

/// What a layer, class or value of a level becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing.
    Floor,
    /// It is painted with this. A hole erases what was painted before it.
    Painted(Material),
    /// A shut door.
    Door,
}

impl Role {
    const WALL: Self = Self::Painted(Material::Wall);
    /// Each, with its name for `--walls`.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Floor, "floor"),
        (Self::WALL, "wall"),
        (Self::Painted(Material::Window), "window"),
        (Self::Painted(Material::Curtain), "curtain"),
        (Self::Painted(Material::Hole), "hole"),
        (Self::Door, "door"),
    ];

    /// Its name for `--walls`.
    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|it| it.0 == self).map_or("", |it| it.1)
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|it| it.1.eq_ignore_ascii_case(name.trim())).map(|it| it.0)
    }

    /// What `label` suggests; `None` if it says nothing either way.
    pub(super) fn guess(label: &str) -> Option<Self> {
        // A property that is off denies only what its name claims.
        if let Some(name) = label.strip_suffix("=false") {
            return (Self::guess(name) == Some(Self::WALL)).then_some(Self::Floor);
        }
        if label.to_lowercase().ends_with("=static") {
            return Some(Self::WALL);
        }
        let habits = [
            (NEVER_SOLID, Self::Floor),
            ("door gate", Self::Door),
            ("window glass", Self::Painted(Material::Window)),
            ("curtain", Self::Painted(Material::Curtain)),
            (MARKERS, Self::WALL),
            (WALLS, Self::WALL),
            ("hole", Self::Painted(Material::Hole)),
        ];
        habits.into_iter().find(|it| mentions(label, it.0)).map(|it| it.1)
    }
}

/// Layers with these names often hold marks for the engine, and not art.
pub const MARKERS: &str =
    "collision collide collider collidable solid blocked blocking impassable occluder occlusion";
const WALLS: &str = "wall obstacle opaque bound platform";
const NEVER_SOLID: &str =
    "no non not shadow bg background deco decor decoration floor water lava ladder trigger sensor";
pub const LIGHTS: &str =
    "light spotlight pointlight lamp torch torche candle lantern brazier campfire";
pub const STARTS: &str = "player hero start";

/// Whether a word of `label`, or its singular, is one of `words`.
pub fn mentions(label: &str, words: &str) -> bool {
    let mut spaced = String::new();
    for (before, symbol) in [' '].into_iter().chain(label.chars()).zip(label.chars()) {
        spaced.extend((before.is_lowercase() && symbol.is_uppercase()).then_some(' '));
        spaced.push(if symbol.is_alphabetic() { symbol.to_ascii_lowercase() } else { ' ' });
    }
    spaced
        .split_whitespace()
        .any(|word| words.split(' ').any(|it| it == word || Some(it) == word.strip_suffix('s')))
}
