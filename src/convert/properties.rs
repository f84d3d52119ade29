//! A light or a door as the custom properties of an object, and back.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{
    color::Color,
    geom::Point,
    scene::{Cone, Door, Falloff, Light, Shape, limits},
    spelling,
};

/// A radius under this many is taken to count tiles, and not pixels.
const MOST_TILES: f32 = 16.0;
/// The radius of a light that gives none, in tiles.
const USUAL_TILES: f32 = 6.0;
/// An intensity over this is taken to be a percentage.
const MOST_FACTOR: f32 = 20.0;
/// The flicker of a light that only says that it flickers.
const USUAL_FLICKER: f32 = 0.08;

// Each property of a light goes by any of these names.
const RADIUS: &[&str] = &["radius", "range", "distance"];
const INTENSITY: &[&str] = &["intensity", "energy", "brightness", "strength", "power"];
const COLOR: &[&str] = &["color", "colour", "colors", "colours", "tint"];
const FLICKER: &[&str] = &["flicker", "flickering", "flickers"];
const FACING: &[&str] = &["facing", "direction"];

/// Properties that take the same kind of value.
struct ValueType {
    names: &'static [&'static [&'static str]],
    /// What the value must be, in words.
    wanted: &'static str,
    accepts: fn(&str) -> bool,
}

static VALUE_TYPES: [ValueType; 4] = [
    ValueType {
        names: &[RADIUS, INTENSITY, FACING, &["sourceradius", "cone", "feather"]],
        wanted: "a number",
        accepts: is_number,
    },
    ValueType {
        names: &[FLICKER],
        wanted: "a number or true",
        accepts: |it| is_number(it) || it.to_lowercase().parse::<bool>().is_ok(),
    },
    ValueType { names: &[COLOR], wanted: "a hex colour", accepts: |it| color(it).is_some() },
    ValueType {
        names: &[&["falloff"]],
        wanted: "Smooth, Linear, Flat or InverseSquare",
        accepts: |it| falloff(it).is_some(),
    },
];

impl ValueType {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.names.iter().copied().flatten().copied()
    }
}

fn is_number(text: &str) -> bool {
    text.parse().is_ok_and(f32::is_finite)
}

/// The name and text of each custom property of an object, by the name in lower case with no
/// punctuation.
#[derive(Clone, Default)]
pub struct Properties(pub BTreeMap<String, (String, String)>);

impl<'a> FromIterator<(&'a str, &'a str)> for Properties {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(all: I) -> Self {
        let key = |name: &str| name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        Self(all.into_iter().map(|(name, text)| (key(name), (name.into(), text.into()))).collect())
    }
}

impl Properties {
    /// The properties in JSON `fields`. Of a list, the first item counts.
    pub fn from_json<'a>(fields: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Self {
        fn text(value: &Value) -> Option<String> {
            match value {
                Value::String(text) => Some(text.clone()),
                Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
                Value::Array(items) => text(items.first()?),
                Value::Null | Value::Object(_) => None,
            }
        }
        let texts: Vec<_> = fields.into_iter().filter_map(|it| Some((it.0, text(it.1)?))).collect();
        texts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect()
    }

    /// These properties, and those of `defaults` that they do not override.
    pub fn over(self, defaults: &Self) -> Self {
        Self(defaults.0.clone().into_iter().chain(self.0).collect())
    }

    /// The value of the first of `names` that is present, with or without `light` before it.
    pub fn text(&self, names: &[&str]) -> Option<&str> {
        let find = |&name: &&str| self.0.get(name).or(self.0.get(&format!("light{name}")));
        names.iter().find_map(find).map(|it| it.1.trim())
    }

    pub fn number(&self, names: &[&str]) -> Option<f32> {
        self.text(names)?.parse().ok().filter(|it: &f32| it.is_finite())
    }

    pub fn is_on(&self, names: &[&str]) -> bool {
        self.text(names).is_some_and(|it| it.eq_ignore_ascii_case("true"))
    }

    /// The light that the properties describe. `extent` is the radius of the object, if it has one.
    pub fn light(&self, name: &str, at: Point, extent: Option<f32>, tile_size: u32) -> Light {
        // Only an export has this property, and its numbers mean just what they say.
        let is_exact = self.text(&["sourceradius"]).is_some();
        let (tile, plain) = (tile_size as f32, Light::new(at, 0.0));
        let radius =
            self.number(RADIUS).map(|it| if it < MOST_TILES && !is_exact { it * tile } else { it });
        let radius = radius.or(extent).unwrap_or(USUAL_TILES * tile);
        let factor = |it: f32| if it > MOST_FACTOR && !is_exact { it / 100.0 } else { it.max(0.0) };
        let flicker = if self.is_on(FLICKER) { USUAL_FLICKER } else { 0.0 };
        let cone = |width| Cone {
            facing: self.number(FACING).unwrap_or(0.0),
            width,
            feather: self.number(&["feather"]).unwrap_or(0.0),
        };

        Light {
            name: name.into(),
            radius: radius.clamp(0.0, *limits::RADIUS.end()),
            color: self.text(COLOR).and_then(color).unwrap_or(plain.color),
            intensity: self.number(INTENSITY).map_or(plain.intensity, factor),
            source_radius: self.number(&["sourceradius"]).unwrap_or(plain.source_radius),
            falloff: self.text(&["falloff"]).and_then(falloff).unwrap_or_default(),
            cone: self.number(&["cone"]).map(cone),
            flicker: self.number(FLICKER).unwrap_or(flicker).clamp(0.0, 1.0),
            seed: self.text(&["seed"]).and_then(|it| it.parse().ok()),
            night_only: self.is_on(&["nightonly"]),
            muted: self.is_on(&["muted"]),
            note: self.text(&["note"]).unwrap_or_default().into(),
            ..plain
        }
    }

    /// A warning for each property of a light that has a bad value or a misspelt name.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let given = self.0.iter().filter(|(_, (_, value))| !value.trim().is_empty());
        given.filter_map(|(key, (name, value))| {
            let key = key.strip_prefix("light").unwrap_or(key);
            match VALUE_TYPES.iter().find(|kind| kind.names().any(|it| it == key)) {
                Some(ValueType { wanted, accepts, .. }) => (!accepts(value.trim()))
                    .then(|| format!("{name} is passed over, since {value:?} is not {wanted}")),
                None => spelling::nearest(key, VALUE_TYPES.iter().flat_map(ValueType::names))
                    .map(|meant| format!("{name} is passed over, though it looks like {meant}")),
            }
        })
    }
}

/// The properties from which [`Properties::light`] makes `light` again, but for its route.
pub fn describe(light: &Light) -> Vec<(&'static str, Value)> {
    let Light {
        radius,
        color,
        intensity,
        source_radius,
        falloff,
        cone,
        flicker,
        seed,
        night_only,
        muted,
        ref note,
        name: _,
        at: _,
        route: _,
    } = *light;
    let all = [
        ("radius", Some(number(radius))),
        ("color", Some(json!(color.to_string()))),
        ("intensity", Some(number(intensity))),
        ("source_radius", Some(number(source_radius))),
        ("falloff", Some(json!(format!("{falloff:?}")))),
        ("cone", cone.map(|it| number(it.width))),
        ("facing", cone.map(|it| number(it.facing))),
        ("feather", cone.map(|it| number(it.feather))),
        ("flicker", (flicker > 0.0).then(|| number(flicker))),
        ("seed", seed.map(|it| json!(it.to_string()))),
        ("night_only", night_only.then_some(json!(true))),
        ("muted", muted.then_some(json!(true))),
        ("note", (!note.is_empty()).then(|| json!(note))),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// What a door is besides its points. Only a closed one says whether it is filled.
pub fn describe_door(door: &Shape) -> Vec<(&'static str, Value)> {
    let all = [
        ("open", json!(door.door == Some(Door::Open))),
        ("material", json!(format!("{:?}", door.material))),
        ("thickness", number(door.width)),
    ];
    let filled = (door.closed || door.filled).then(|| ("filled", json!(door.filled)));
    all.into_iter().chain(filled).collect()
}

fn falloff(name: &str) -> Option<Falloff> {
    Falloff::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(name))
}

/// `value` as JSON, with its own few digits and not the many of its `f64`.
pub fn number(value: f32) -> Value {
    json!(value.to_string().parse::<f64>().ok())
}

/// Reads a hex colour, with or without a `#` and an alpha before it.
pub fn color(text: &str) -> Option<Color> {
    let hex = text.trim().trim_start_matches('#');
    hex.get(if hex.len() == 8 { 2.. } else { 0.. })?.parse().ok()
}
