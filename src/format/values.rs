//! The rest of a scene's values as text, each on one line.

use std::path::Path;

use super::fields::{
    Fields, hex, light_fields, list, pair, plain, point, quoted, route_text, variant,
};
use crate::{
    geom::Pixel,
    scene::{
        Blocker, Check, Claim, Grade, Link, Player, Provenance, Scene, Season, Sky, View, Weather,
    },
    settings::Values,
};

/// The way to a linked file from a scene that is saved at `path`.
pub fn link(link: &Link, path: &Path) -> String {
    let way = link.path_from(path);
    match way.to_str() {
        // Forward slashes work on every system.
        Some(text) if cfg!(windows) || !text.contains('\\') => quoted(&text.replace('\\', "/")),
        _ => format!("b\"{}\"", way.as_os_str().as_encoded_bytes().escape_ascii()),
    }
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
    let Grade { steps, exposure, tone, dither } = grade;
    let default = Grade::default();
    Fields::default()
        .unless("steps", steps, default.steps, plain)
        .unless("exposure", exposure, default.exposure, plain)
        .unless("tone", tone, default.tone, variant)
        .unless("dither", dither, default.dither, plain)
        .finish()
}

pub fn player(player: &Player) -> String {
    let Player { at, size, tolerance, slide, reveal, ref torch } = *player;
    let default = Player::new(at);
    Fields::default()
        .with("at", pixel(at))
        .unless("size", size, default.size, |(width, height)| pair(width, height))
        .unless("tolerance", tolerance, default.tolerance, plain)
        .unless("slide", slide, default.slide, variant)
        .unless("reveal", reveal, default.reveal, plain)
        .optional("torch", torch.as_ref(), |it| light_fields(it, Fields::default()).finish())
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

pub fn blocker(blocker: &Blocker) -> String {
    let Blocker { ref name, at, size, material, ref route, ref note } = *blocker;
    let default = Blocker::new(at);
    Fields::default()
        .text("name", name)
        .with("at", point(at))
        .unless("size", size, default.size, |(width, height)| pair(width, height))
        .unless("material", material, default.material, variant)
        .optional("route", route.as_ref(), route_text)
        .text("note", note)
        .finish()
}

pub fn sky(sky: &Sky) -> String {
    let Sky { hour, day, ref ramp, ref seasons } = *sky;
    let default = Sky::default();
    Fields::default()
        .unless("hour", hour, default.hour, plain)
        .unless("day", day, default.day, plain)
        .unless("ramp", ramp, &default.ramp, |ramp| {
            list(ramp, |&(hour, it)| pair(plain(hour), hex(it)))
        })
        .unless("seasons", seasons, &default.seasons, |seasons| list(seasons, season))
        .finish()
}

fn season(season: &Season) -> String {
    let Season { ref name, days, daylight, tint } = *season;
    let default = Season::default();
    Fields::default()
        .text("name", name)
        .unless("days", days, default.days, plain)
        .unless("daylight", daylight, default.daylight, plain)
        .unless("tint", tint, default.tint, hex)
        .finish()
}

pub fn weather(weather: Weather) -> String {
    let Weather { rain, wind, lightning, hours, seed } = weather;
    let default = Weather::default();
    Fields::default()
        .unless("rain", rain, default.rain, plain)
        .unless("wind", wind, default.wind, plain)
        .unless("lightning", lightning, default.lightning, plain)
        .optional("hours", hours, |(from, until)| pair(from, until))
        .unless("seed", seed, default.seed, plain)
        .finish()
}
