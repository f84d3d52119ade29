//! What an object of a Tiled map or an entity of LDtk becomes: a light, the start, or a candidate.

use super::{
    Level,
    roles::{LIGHTS, Role, STARTS, mentions},
    walls::Piece,
};
use crate::{
    convert::lamps::Properties,
    geom::Point,
    scene::{Door, Material, Shape},
};

pub struct Object {
    pub name: String,
    /// Its class, and then those of what it is made from.
    pub classes: Vec<String>,
    /// Its layer, and then the groups that hold that.
    pub layers: Vec<String>,
    pub properties: Properties,
    pub centre: Point,
    /// How far it reaches from there, if that would be the radius of a light.
    pub extent: Option<f32>,
    /// What it would cover, each with names of its own.
    pub parts: Vec<(Vec<String>, Shape)>,
}

impl Properties {
    /// The names by which properties can mark a wall: `solid` if it is on, or else `body=static`.
    pub(super) fn labels(&self) -> impl Iterator<Item = String> {
        self.0.values().filter_map(|(name, value)| match &*value.to_lowercase() {
            "true" => Some(name.clone()),
            "false" => Some(format!("{name}=false")).filter(|it| Role::guess(it).is_some()),
            _ if ["material", "note"].contains(&&**name) => None,
            _ => Some(format!("{name}={value}")).filter(|_| {
                (value == "static" || Role::guess(value).is_some_and(|it| it != Role::Floor))
                    && value.chars().all(char::is_alphabetic)
            }),
        })
    }

    /// Gives `shape` what an export says of a door.
    pub(super) fn dress(&self, shape: Shape) -> Shape {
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

impl Level {
    pub(super) fn add(
        &mut self,
        Object { name, classes, layers, properties, centre, extent, parts }: Object,
    ) {
        let classes: Vec<_> = classes.into_iter().filter(|it| !it.is_empty()).collect();
        // A class settles it, so that a wall that is named for the lamp beside it stays a wall.
        let telling: Vec<_> = if classes.is_empty() {
            [&name].into_iter().chain(layers.first()).collect()
        } else {
            classes.iter().collect()
        };
        let is = |words| {
            telling
                .iter()
                .any(|it| mentions(it, words) && !mentions(it, "switch blocker occluder button"))
        };
        if is(LIGHTS) || properties.is_on(&["light"]) || properties.0.contains_key("lightradius") {
            let light = properties.light(
                &name,
                centre.snap().point(),
                extent,
                self.scene.tile_size() as u32,
            );
            self.scene.lights.push(light);
            return;
        }
        if is(STARTS) || mentions(&name, "player hero") {
            self.start.get_or_insert(centre.pixel());
        }
        let own: Vec<_> = properties
            .labels()
            .chain(classes.iter().cloned())
            .chain(classes.is_empty().then(|| name.clone()))
            .collect();
        for (names, shape) in parts {
            let labels = self.walls.labels(own.iter().chain(&names).chain(&layers));
            let points = shape.points.iter().map(|it| it.snap().point()).collect();
            self.walls.push(
                labels,
                Piece::Shape(
                    properties.dress(Shape { name: name.clone(), points, ..shape }).into(),
                ),
            );
        }
    }
}
