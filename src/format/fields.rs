//! Shapes and lights as text, each on one line.
//!
//! Each struct is taken apart with no `..`, so that the compiler refuses a field that is not saved.

use std::fmt::Display;

use crate::{
    color::Color,
    geom::Point,
    scene::{Cone, Light, Player, Route, Shape},
};

/// The fields of a struct, on one line.
#[derive(Default)]
pub struct Fields {
    list: Vec<(&'static str, String)>,
    /// Whether those that have their defaults are listed too.
    has_defaults: bool,
}

impl Fields {
    pub(super) fn with_defaults() -> Self {
        Self { list: Vec::new(), has_defaults: true }
    }

    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.list.push((name, value.to_string()));
        self
    }

    /// Adds a field unless it has its default.
    pub fn unless<T: PartialEq>(
        self,
        name: &'static str,
        value: T,
        default: T,
        text: impl Fn(T) -> String,
    ) -> Self {
        if value == default && !self.has_defaults { self } else { self.with(name, text(value)) }
    }

    pub fn optional<T>(
        self,
        name: &'static str,
        value: Option<T>,
        text: impl Fn(T) -> String,
    ) -> Self {
        match value {
            Some(value) => self.with(name, text(value)),
            None if self.has_defaults => self.with(name, "None"),
            None => self,
        }
    }

    pub fn text(self, name: &'static str, text: &str) -> Self {
        self.unless(name, text, "", quoted)
    }

    pub(super) fn into_list(self) -> Vec<(&'static str, String)> {
        self.list
    }

    pub(super) fn finish(self) -> String {
        record(self.list)
    }
}

/// Names and values as the fields of a struct.
pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let fields: Vec<_> = fields.into_iter().map(|(name, it)| format!("{name}: {it}")).collect();
    format!("({})", fields.join(", "))
}

pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

pub fn plain(value: impl Display) -> String {
    value.to_string()
}

pub fn variant(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

pub fn hex(color: Color) -> String {
    format!("\"{color}\"")
}

pub fn pair<T: Display>(a: T, b: T) -> String {
    format!("({a}, {b})")
}

pub fn point(Point { x, y }: Point) -> String {
    pair(x, y)
}

pub fn shape_fields(shape: &Shape, fields: Fields) -> Fields {
    let Shape { ref name, ref points, width, material, closed, filled, door, ref note } = *shape;
    let default = Shape::new([Point::default()]);
    fields
        .text("name", name)
        .with("points", list(points, |&it| point(it)))
        .unless("width", width, default.width, plain)
        .unless("material", material, default.material, variant)
        .unless("closed", closed, default.closed, plain)
        .unless("filled", filled, default.filled, plain)
        .optional("door", door, variant)
        .text("note", note)
}

pub fn light_fields(light: &Light, fields: Fields) -> Fields {
    let Light {
        ref name,
        at,
        radius,
        color,
        intensity,
        source_radius,
        falloff,
        cone,
        flicker,
        seed,
        ref route,
        night_only,
        muted,
        ref note,
    } = *light;
    let default = Player::torch(radius);
    fields
        .text("name", name)
        .unless("at", at, default.at, point)
        .with("radius", radius)
        .unless("color", color, default.color, hex)
        .unless("intensity", intensity, default.intensity, plain)
        .unless("source_radius", source_radius, default.source_radius, plain)
        .unless("falloff", falloff, default.falloff, variant)
        .optional("cone", cone, cone_text)
        .unless("flicker", flicker, default.flicker, plain)
        .optional("seed", seed, plain)
        .optional("route", route.as_ref(), route_text)
        .unless("night_only", night_only, false, plain)
        .unless("muted", muted, false, plain)
        .text("note", note)
}

fn cone_text(Cone { facing, width, feather }: Cone) -> String {
    Fields::default()
        .with("facing", facing)
        .with("width", width)
        .unless("feather", feather, 0.0, plain)
        .finish()
}

pub fn list<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", "))
}

pub fn route_text(route: &Route) -> String {
    let Route { ref points, speed, closed, wait } = *route;
    let default = Route::new([Point::default()]);
    Fields::default()
        .with("points", list(points, |&it| point(it)))
        .unless("speed", speed, default.speed, plain)
        .unless("closed", closed, default.closed, plain)
        .unless("wait", wait, default.wait, plain)
        .finish()
}
