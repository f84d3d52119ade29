//! What a name says about a thing. No format marks walls or lights, so these are the usual habits.

use crate::scene::Material;

/// What a layer, class or value of a level becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Open floor, which adds nothing to the scene.
    Floor,
    /// Paint of this material. A hole erases what was painted before it.
    Painted(Material),
    /// A shut door.
    Door,
}

impl Role {
    const WALL: Self = Self::Painted(Material::Wall);
    /// Every role, with its name for `--walls`.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Floor, "floor"),
        (Self::WALL, "wall"),
        (Self::Painted(Material::Window), "window"),
        (Self::Painted(Material::Curtain), "curtain"),
        (Self::Painted(Material::Hole), "hole"),
        (Self::Door, "door"),
    ];

    /// The role's name for `--walls`.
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
            let denies = Self::guess(name) == Some(Self::WALL) && !mentions(name, LEDGES);
            return denies.then_some(Self::Floor);
        }
        let all = |words, role| mentions(label, words).then_some(role);
        let is_listed = mentions(label, "and") && mentions(label, WALLS);
        let nouns = [
            ("shadow key switch button lever", Self::Floor),
            ("door gate", Self::Door),
            ("window glass", Self::Painted(Material::Window)),
            ("curtain", Self::Painted(Material::Curtain)),
            (WALLS, Self::WALL),
            ("hole", Self::Painted(Material::Hole)),
        ];
        // The last noun says what a thing is: a wall door is a door, and a door key is a key.
        let noun = |word: &String| nouns.iter().find(|it| is_one_of(word, it.0)).map(|it| it.1);
        (label.to_lowercase().ends_with("=static").then_some(Self::WALL))
            .or(all(NEVER_SOLID, Self::Floor))
            .or(all("cast caster", Self::WALL).or(is_listed.then_some(Self::WALL)))
            .or(words(label).iter().rev().find_map(noun))
            .or(all(MARKERS, Self::WALL).or(all(LEDGES, Self::WALL)))
            .or(all("floor", Self::Floor))
    }
}

/// Layers with these names often hold marks for the engine, and not art.
pub const MARKERS: &str =
    "collision collide collider collidable solid blocked blocking impassable occluder occlusion";
const WALLS: &str = "wall obstacle opaque occluder blocker";
/// These are solid, but a thing that is none of them may be solid too.
const LEDGES: &str = "bound platform";
const NEVER_SOLID: &str =
    "no non not bg background deco decor decoration water lava ladder trigger sensor camera";
const LIGHTS: &str = "light spotlight pointlight lamp torch torche candle lantern brazier campfire";

/// Whether `label` names a light, and not something that works one or stops it.
pub fn names_a_light(label: &str) -> bool {
    let stops_light = |pair: &[String]| {
        pair[0] == "light" && [WALLS, MARKERS].iter().any(|it| is_one_of(&pair[1], it))
    };
    mentions(label, LIGHTS)
        && !mentions(label, "switch button lever blocker occluder")
        && !words(label).windows(2).any(stops_light)
}

/// Whether a word of `label`, or its singular, is one of `known`.
pub fn mentions(label: &str, known: &str) -> bool {
    words(label).iter().any(|word| is_one_of(word, known))
}

fn is_one_of(word: &str, known: &str) -> bool {
    known.split(' ').any(|it| it == word || Some(it) == word.strip_suffix('s'))
}

/// The words of `label`, in lower case. A capital or anything but a letter starts a new one.
fn words(label: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, symbol) in [' '].into_iter().chain(label.chars()).zip(label.chars()) {
        spaced.extend((before.is_lowercase() && symbol.is_uppercase()).then_some(' '));
        spaced.push(if symbol.is_alphabetic() { symbol.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_their_authors_meant_them() {
        let cases = [
            (
                "wall",
                "castsShadow,Shadow Casters,ShadowOccluders,Floor1_Walls,Walls_Floor2,\
                 Walls and Doors,Light Walls,LightCollision,body=static",
            ),
            (
                "floor",
                "Wall Shadows,DoorKey,door_switch,Camera Bounds,Walls_bg,NoCollision,Floor,\
                 solid=false,castsShadow=false",
            ),
            ("door", "WallDoor,Door Collision,Gates"),
            ("window", "wall_window"),
            ("", "Ground,isPlatform=false,locked=false"),
        ];
        for (role, labels) in cases {
            labels
                .split(',')
                .for_each(|it| assert_eq!(Role::guess(it).map_or("", Role::name), role, "{it}"));
        }
        assert!(["WallLight", "torch_wall", "Lamps"].into_iter().all(names_a_light));
        assert!(!["Light Walls", "LightCollision", "light_switch"].into_iter().any(names_a_light));
    }
}
