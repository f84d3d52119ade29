//! What an object of a Tiled map or an entity of LDtk becomes: a light, the start, or a candidate.

use super::{
    draft::Draft,
    roles::{Role, mentions, names_a_light},
    walls::Piece,
};
use crate::{
    convert::properties::Properties,
    geom::Point,
    scene::{Door, Material, Shape},
};

pub struct LevelObject {
    /// The object's id in its file, which outlasts edits; empty if it has none.
    pub identity: String,
    pub name: String,
    /// The object's class, and then that of its tile.
    pub classes: Vec<String>,
    /// The object's layer, and then the groups that hold that.
    pub layers: Vec<String>,
    pub properties: Properties,
    pub centre: Point,
    /// The radius that the object has as a light, if its shape gives one.
    pub extent: Option<f32>,
    /// The shapes that the object covers, each with names of its own.
    pub parts: Vec<(Vec<String>, Shape)>,
}

impl Properties {
    /// The names of a thing of these `classes`, those that say most first. A property is called
    /// `solid` if it is on, or else as in `body=static`.
    pub(super) fn labels(&self, classes: impl IntoIterator<Item = String>) -> Vec<String> {
        let own = self.0.values().filter_map(|(name, value)| match &*value.to_lowercase() {
            "true" => Some(name.clone()),
            "false" => Some(format!("{name}=false")).filter(|it| Role::guess(it).is_some()),
            _ if ["material", "note"].contains(&&**name) => None,
            _ => Some(format!("{name}={value}")).filter(|_| {
                (value == "static" || Role::guess(value).is_some_and(|it| it != Role::Floor))
                    && value.chars().all(char::is_alphabetic)
            }),
        });
        let mut labels: Vec<_> =
            own.map(|it| (if it.ends_with("=false") { 0 } else { 2 }, it)).collect();
        // A door that is solid is still a door.
        let openings =
            [Role::Door, Role::Painted(Material::Window), Role::Painted(Material::Curtain)];
        let is_opening = |it: &str| Role::guess(it).is_some_and(|it| openings.contains(&it));
        labels.extend(classes.into_iter().map(|it| (if is_opening(&it) { 1 } else { 3 }, it)));
        labels.sort_by_key(|it| it.0);
        labels.into_iter().map(|it| it.1).collect()
    }

    /// Gives `shape` what an export says of a door.
    pub(super) fn apply_to_shape(&self, shape: Shape) -> Shape {
        let named = |name: &str| {
            Material::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(name))
        };
        Shape {
            width: self.number(&["thickness"]).unwrap_or(shape.width),
            filled: self.text(&["filled"]).map_or(shape.filled, |it| it == "true"),
            closed: self.text(&["filled"]).map_or(shape.closed, |it| it == "false" && shape.filled),
            material: self.text(&["material"]).and_then(named).unwrap_or_default(),
            door: self.is_on(&["open", "opened", "isopen"]).then_some(Door::Open).or(shape.door),
            ..shape
        }
    }
}

impl Draft {
    pub fn add(&mut self, object: LevelObject) {
        let LevelObject { identity, name, classes, layers, properties, centre, extent, parts } =
            object;
        let classes: Vec<_> = classes.into_iter().filter(|it| !it.is_empty()).collect();
        // A class settles it, so that a wall that is named for the lamp beside it stays a wall.
        let telling: Vec<_> = if classes.is_empty() {
            [&name].into_iter().chain(layers.first()).collect()
        } else {
            classes.iter().collect()
        };
        let is = |words| telling.iter().any(|it| mentions(it, words));
        if telling.iter().any(|it| names_a_light(it))
            || properties.is_on(&["light"])
            || properties.0.contains_key("lightradius")
        {
            let (at, tile_size) = (centre.snap().point(), self.scene.tile_size() as u32);
            let light = properties.light(&name, at, extent, tile_size);
            properties.warnings().for_each(|it| self.warn(format!("{}: {it}.", light.title())));
            self.scene.lights.push(light);
            self.ids.lights.push(identity);
            return;
        }
        if is("player hero") || mentions(&name, "player hero") {
            self.starts[0].get_or_insert(centre.pixel());
        } else if is("start") && !is("enemy monster boss npc") {
            self.starts[1].get_or_insert(centre.pixel());
        }
        let own = properties
            .labels(classes.iter().cloned().chain(classes.is_empty().then(|| name.clone())));
        for (part, (names, shape)) in parts.into_iter().enumerate() {
            let labels = self.walls.labels(own.iter().chain(&names).chain(&layers));
            let points = shape.points.iter().map(|it| it.snap().point()).collect();
            let shape = properties.apply_to_shape(Shape { name: name.clone(), points, ..shape });
            self.walls.push(labels, Piece::Shape(shape.into()));
            if !identity.is_empty() {
                let suffix = if part == 0 { String::new() } else { format!("/{part}") };
                self.walls.identify(format!("{identity}{suffix}"));
            }
        }
    }
}
