//! A scene's values as text, each on one line.

use std::{fmt::Display, path::Path};

use crate::{
    color::Color,
    geom::{Pixel, Point},
    scene::{
        Blocker, Check, Claim, Cone, Grade, Light, Link, Player, Provenance, Route, Scene, Season,
        Shape, Sky, View, Weather,
    },
    settings::Values,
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

    fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.list.push((name, value.to_string()));
        self
    }

    /// Adds a field unless it has its default.
    fn unless<T: PartialEq>(
        self,
        name: &'static str,
        value: T,
        default: T,
        text: impl Fn(T) -> String,
    ) -> Self {
        if value == default && !self.has_defaults { self } else { self.with(name, text(value)) }
    }

    fn optional<T>(self, name: &'static str, value: Option<T>, text: impl Fn(T) -> String) -> Self {
        match value {
            Some(value) => self.with(name, text(value)),
            None if self.has_defaults => self.with(name, "None"),
            None => self,
        }
    }

    fn text(self, name: &'static str, text: &str) -> Self {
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

/// The way to a linked file from a scene that is saved at `path`.
pub fn link(link: &Link, path: &Path) -> String {
    let way = link.path_from(path);
    match way.to_str() {
        // Forward slashes work on every system.
        Some(text) if cfg!(windows) || !text.contains('\\') => quoted(&text.replace('\\', "/")),
        _ => format!("b\"{}\"", way.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}

pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

fn plain(value: impl Display) -> String {
    value.to_string()
}

fn variant(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

pub fn color(color: Color) -> String {
    format!("\"{color}\"")
}

pub fn pair<T: Display>(a: T, b: T) -> String {
    format!("({a}, {b})")
}

fn point(Point { x, y }: Point) -> String {
    pair(x, y)
}

pub fn pixel(Pixel { x, y }: Pixel) -> String {
    pair(x, y)
}

pub fn settings(scene: &Scene) -> String {
    map(scene.settings.iter().map(|(name, it)| (name, values(it))))
}

fn values(values: &Values) -> String {
    map(values.iter().map(|(key, it)| (key, plain(it))))
}

fn map<'a>(entries: impl Iterator<Item = (&'a String, String)>) -> String {
    let entries: Vec<_> = entries.map(|(key, value)| format!("{key:?}: {value}")).collect();
    format!("{{{}}}", entries.join(", "))
}

pub fn grade(grade: Grade) -> String {
    let default = Grade::default();
    Fields::default()
        .unless("steps", grade.steps, default.steps, plain)
        .unless("exposure", grade.exposure, default.exposure, plain)
        .unless("tone", grade.tone, default.tone, variant)
        .unless("dither", grade.dither, default.dither, plain)
        .finish()
}

pub fn shape_fields(shape: &Shape, fields: Fields) -> Fields {
    let default = Shape::new([Point::default()]);
    fields
        .text("name", &shape.name)
        .with("points", list(&shape.points, |&it| point(it)))
        .unless("width", shape.width, default.width, plain)
        .unless("material", shape.material, default.material, variant)
        .unless("closed", shape.closed, default.closed, plain)
        .unless("filled", shape.filled, default.filled, plain)
        .optional("door", shape.door, variant)
        .text("note", &shape.note)
}

pub fn light_fields(light: &Light, fields: Fields) -> Fields {
    let default = Player::torch(light.radius);
    fields
        .text("name", &light.name)
        .unless("at", light.at, default.at, point)
        .with("radius", light.radius)
        .unless("color", light.color, default.color, color)
        .unless("intensity", light.intensity, default.intensity, plain)
        .unless("source_radius", light.source_radius, default.source_radius, plain)
        .unless("falloff", light.falloff, default.falloff, variant)
        .optional("cone", light.cone, cone)
        .unless("flicker", light.flicker, default.flicker, plain)
        .optional("seed", light.seed, plain)
        .optional("route", light.route.as_ref(), route)
        .unless("night_only", light.night_only, false, plain)
        .unless("muted", light.muted, false, plain)
        .text("note", &light.note)
}

fn cone(Cone { facing, width, feather }: Cone) -> String {
    Fields::default()
        .with("facing", facing)
        .with("width", width)
        .unless("feather", feather, 0.0, plain)
        .finish()
}

pub fn player(player: &Player) -> String {
    let default = Player::new(player.at);
    Fields::default()
        .with("at", pixel(player.at))
        .unless("size", player.size, default.size, |(width, height)| pair(width, height))
        .unless("tolerance", player.tolerance, default.tolerance, plain)
        .unless("slide", player.slide, default.slide, variant)
        .unless("reveal", player.reveal, default.reveal, plain)
        .optional("torch", player.torch.as_ref(), |it| light_fields(it, Fields::default()).finish())
        .finish()
}

/// `check`, as it is written in a scene that is saved at `path`.
pub fn check(check: &Check, path: &Path) -> String {
    let fields = Fields::default();
    let fields = match &check.claim {
        Claim::Lit { at } | Claim::Dark { at } | Claim::Sealed { at } => {
            fields.with("at", pixel(*at))
        }
        Claim::Brightness { at, min, max } => {
            fields.with("at", pixel(*at)).optional("min", *min, plain).optional("max", *max, plain)
        }
        Claim::Walk { moves, ends_at } => {
            fields.with("moves", quoted(&moves.to_string())).with("ends_at", pixel(*ends_at))
        }
        Claim::Golden { view, region, tolerance } => fields
            .unless("view", *view, View::default(), variant)
            .optional("region", *region, variant)
            .unless("tolerance", *tolerance, 0, plain),
        Claim::Accurate { image, light, encoding, rmse, worst, leak, false_shadow, samples } => {
            fields
                .optional("image", image.as_ref(), |it| link(it, path))
                .optional("light", light.as_deref(), quoted)
                .optional("encoding", *encoding, variant)
                .optional("rmse", *rmse, plain)
                .optional("worst", *worst, plain)
                .optional("leak", *leak, plain)
                .optional("false_shadow", *false_shadow, plain)
                .optional("samples", *samples, plain)
        }
        Claim::Work { count, max, after } => {
            fields.with("count", quoted(count)).with("max", max).optional("after", *after, plain)
        }
    };
    let fields = fields
        .unless("strategies", &check.strategies[..], &[], |all| list(all, |it| quoted(it)))
        .unless("tick", check.tick, 0, plain);
    format!(
        "{}{}",
        check.claim.kind(),
        fields.text("name", &check.name).text("note", &check.note).finish()
    )
}

/// `source`, as it is written in a scene that is saved at `path`.
pub fn source(source: &Provenance, path: &Path) -> String {
    Fields::default()
        .with("file", link(&source.file, path))
        .unless("with", &*source.with, &[], |links| list(links, |it| link(it, path)))
        .unless("options", &source.options, &Values::new(), values)
        .unless("origin", source.origin, Pixel::default(), pixel)
        .with("hash", quoted(&source.hash))
        .finish()
}

fn list<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", "))
}

fn route(route: &Route) -> String {
    let default = Route::new([Point::default()]);
    Fields::default()
        .with("points", list(&route.points, |&it| point(it)))
        .unless("speed", route.speed, default.speed, plain)
        .unless("closed", route.closed, default.closed, plain)
        .unless("wait", route.wait, default.wait, plain)
        .finish()
}

pub fn blocker(blocker: &Blocker) -> String {
    let default = Blocker::new(blocker.at);
    Fields::default()
        .text("name", &blocker.name)
        .with("at", point(blocker.at))
        .unless("size", blocker.size, default.size, |(width, height)| pair(width, height))
        .unless("material", blocker.material, default.material, variant)
        .optional("route", blocker.route.as_ref(), route)
        .text("note", &blocker.note)
        .finish()
}

pub fn sky(sky: &Sky) -> String {
    let default = Sky::default();
    Fields::default()
        .unless("hour", sky.hour, default.hour, plain)
        .unless("day", sky.day, default.day, plain)
        .unless("ramp", &sky.ramp, &default.ramp, |ramp| {
            list(ramp, |&(hour, it)| pair(plain(hour), color(it)))
        })
        .unless("seasons", &sky.seasons, &default.seasons, |seasons| list(seasons, season))
        .finish()
}

fn season(season: &Season) -> String {
    let default = Season::default();
    Fields::default()
        .text("name", &season.name)
        .unless("days", season.days, default.days, plain)
        .unless("daylight", season.daylight, default.daylight, plain)
        .unless("tint", season.tint, default.tint, color)
        .finish()
}

pub fn weather(weather: Weather) -> String {
    let default = Weather::default();
    Fields::default()
        .unless("rain", weather.rain, default.rain, plain)
        .unless("wind", weather.wind, default.wind, plain)
        .unless("lightning", weather.lightning, default.lightning, plain)
        .optional("hours", weather.hours, |(from, until)| pair(from, until))
        .unless("seed", weather.seed, default.seed, plain)
        .finish()
}
