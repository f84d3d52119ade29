//! From text to a scene.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use ron::{Options, error::SpannedError, extensions::Extensions};
use serde::Deserialize;

use super::{
    Quota, VERSION, comments,
    entries::Entries,
    outline::{Node, Outline},
    rows,
};
use crate::{
    color::Color,
    file::FileError,
    geom::Pixel,
    scene::{
        Art, Blend, Blocker, Check, Claim, Grade, Grid, Invalid, Light, Link, Player, Provenance,
        Scene, Shape, Sky, Weather, limits,
    },
    settings::Value,
    spelling,
    strategy::{Setup, Strategies},
};

/// What the text of a scene may hold.
pub(super) const QUOTA: Quota = Quota { values: 16_000_000, items: most_items };
/// Strategies in a check or in the settings, and settings of one strategy.
const MOST_NAMES: usize = 64;

fn most_items(keys: [&str; 2]) -> Option<usize> {
    let range = match keys {
        [_, "settings" | "strategies"] | ["settings", _] => return Some(MOST_NAMES),
        [_, "shapes"] => limits::SHAPES,
        [_, "blockers"] => limits::BLOCKERS,
        [_, "lights"] => limits::LIGHTS,
        [_, "checks"] => limits::CHECKS,
        [_, "ramp"] => limits::RAMP_STOPS,
        [_, "seasons"] => limits::SEASONS,
        ["route", "points"] => limits::ROUTE_POINTS,
        [_, "points"] => limits::SHAPE_POINTS,
        // Nothing else is longer than the rows of pixels.
        _ => return Some(*limits::SIDE.end() as usize),
    };
    Some(*range.end())
}

/// A scene as it is written.
#[derive(Deserialize)]
#[serde(rename = "Scene", deny_unknown_fields)]
struct Written {
    version: Option<u32>,
    #[serde(default)]
    note: String,
    source: Option<WrittenSource>,
    size: (u32, u32),
    art: Option<String>,
    #[serde(default)]
    art_at: Pixel,
    #[serde(default)]
    grade: Grade,
    #[serde(default)]
    ambient: Color,
    sky: Option<Sky>,
    weather: Option<Weather>,
    #[serde(default)]
    blend: Blend,
    wall_light: Option<u32>,
    strategy: Option<String>,
    #[serde(default)]
    settings: Entries<String, Entries<String, Value>>,
    tile_size: Option<u32>,
    #[serde(default)]
    tiles: Vec<String>,
    #[serde(default)]
    pixels: Entries<i32, String>,
    #[serde(default)]
    shapes: Vec<Shape>,
    #[serde(default)]
    blockers: Vec<Blocker>,
    #[serde(default)]
    lights: Vec<Light>,
    player: Option<Player>,
    #[serde(default)]
    checks: Vec<Check>,
    #[serde(default)]
    as_imported: String,
}

#[derive(Deserialize)]
#[serde(rename = "Source", deny_unknown_fields)]
struct WrittenSource {
    file: String,
    #[serde(default)]
    with: Vec<String>,
    #[serde(default)]
    origin: Pixel,
    #[serde(default)]
    options: Entries<String, Value>,
    hash: String,
}

/// The one field that every version of the format has.
#[derive(Deserialize)]
#[serde(rename = "Scene")]
struct Versioned {
    version: Option<u32>,
}

/// Reads a scene from `text`. Errors name `path`, and art is found relative to it.
pub fn parse(text: &str, path: &Path, strategies: &Strategies) -> Result<Scene, FileError> {
    parse_with(text, path, strategies, &|art| Art::load(art, path).map(Some))
}

/// Finds the art that a scene names, or says to do without it.
type LoadArt<'a> = &'a dyn Fn(&str) -> Result<Option<Art>, FileError>;

pub(crate) fn parse_with(
    text: &str,
    path: &Path,
    strategies: &Strategies,
    load_art: LoadArt,
) -> Result<Scene, FileError> {
    let text = text.trim_start_matches('\u{feff}');
    QUOTA.check(text, path)?;
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let locate = |fault: Invalid| {
        FileError::new(path, &fault).at_offset(text, Outline::of(text).position(&fault.path))
    };
    let written: Written = options.from_str(text).map_err(|error| {
        // A newer version explains whatever else seems wrong.
        match options.from_str(text).map(|Versioned { version }| check_version(version)) {
            Ok(Err(fault)) => locate(fault),
            _ if text.trim().is_empty() => {
                FileError::new(path, "is empty; a scene needs at least (size: (320, 240))")
            }
            _ => syntax_error(path, text, &error),
        }
    })?;
    let pixel_rows: Vec<i32> = written.pixels.0.iter().map(|&(y, _)| y).collect();
    let mut scene = written.into_scene(path, strategies, load_art).map_err(locate)?;
    scene.comments = Arc::new(comments::collect(text, &scene, &pixel_rows));
    Ok(scene)
}

/// In the text of a scene, the line of any `source` and that of each check, from 1.
pub(crate) fn claim_lines(text: &str) -> (Option<usize>, Vec<usize>) {
    let outline = Outline::of(text);
    let newlines: Vec<usize> = text.match_indices('\n').map(|it| it.0).collect();
    let field = |name| outline.root.children.iter().find(|it| it.key == Some(name));
    let line = |node: &Node| 1 + newlines.partition_point(|&it| it < node.extent.start);
    let checks = field("checks").into_iter().flat_map(|it| &it.children);
    (field("source").map(line), checks.map(line).collect())
}

fn syntax_error(path: &Path, text: &str, error: &SpannedError) -> FileError {
    let (start, end) = (error.span.start, error.span.end);
    // Text pasted from a page or a word processor brings characters that look right and are not.
    let line = text.lines().nth(end.line.saturating_sub(1)).unwrap_or_default();
    let impostor =
        line.chars().skip(end.col.saturating_sub(2)).take(2).find_map(|symbol| match symbol {
            '\u{a0}' => Some("; this is a no-break space, so type a plain one"),
            '\u{201c}' | '\u{201d}' => Some("; this is a curly quote, so type a straight one"),
            '\u{2212}' | '\u{2013}' => Some("; this is a dash, so type a hyphen"),
            _ => None,
        });
    let next = line.chars().skip(end.col.saturating_sub(1)).find(|it| !it.is_whitespace());
    let misspelt = match (&error.code, next) {
        (ron::Error::ExpectedComma, Some('.')) => Some("; this must be a whole number"),
        (ron::Error::ExpectedIdentifier, Some('"')) => Some("; write this name without quotes"),
        _ => None,
    };
    let hint = match &error.code {
        ron::Error::NoSuchStructField { expected, found, .. }
        | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            spelling::hint(found, expected.iter().copied())
        }
        _ => String::new(),
    };
    let cause = format!("{}{hint}{}", error.code, impostor.or(misspelt).unwrap_or_default());
    FileError::new(path, cause).at(text, (start.line, start.col))
}

fn check_version(version: Option<u32>) -> Result<(), Invalid> {
    match version.unwrap_or(1) {
        0 => Err(Invalid::new("version", "versions start at 1")),
        1..=VERSION => Ok(()),
        newer => {
            let cause = format!(
                "this file is version {newer}, and needs a newer Rushlight; \
                 this one reads up to {VERSION}"
            );
            Err(Invalid::new("version", cause))
        }
    }
}

impl Written {
    fn into_scene(
        self,
        path: &Path,
        strategies: &Strategies,
        load_art: LoadArt,
    ) -> Result<Scene, Invalid> {
        check_version(self.version)?;
        let tile_size = self.tile_size.unwrap_or(Scene::DEFAULT_TILE_SIZE);
        let mut scene = Scene::with_tile_size(self.size.0, self.size.1, tile_size)?;
        scene.note = self.note;
        scene.art_at = self.art_at;
        scene.grade = self.grade;
        scene.ambient = self.ambient;
        scene.sky = self.sky;
        scene.weather = self.weather;
        scene.blend = self.blend;
        scene.wall_light = self.wall_light.unwrap_or(Scene::DEFAULT_WALL_LIGHT);
        scene.strategy = self.strategy.unwrap_or(scene.strategy).to_lowercase();
        scene.settings = self
            .settings
            .into_map(|values| values.into_map(Ok))
            .map_err(|it| it.inside("settings"))?;
        scene.shapes = self.shapes.into_iter().collect();
        scene.blockers = self.blockers.into_iter().collect();
        scene.lights = self.lights.into_iter().collect();
        scene.player = self.player;
        scene.checks = self.checks.into_iter().collect();
        scene.checks.retain_mut(|check| {
            if let Claim::Accurate { image: Some(image), .. } = &mut check.claim {
                image.anchor(path);
            }
            true
        });
        let source = self.source.map(|it| it.into_provenance(path, self.as_imported));
        scene.source = source.transpose().map_err(|it| it.inside("source"))?;
        scene.validate()?;
        strategies.resolve(&scene)?;
        for (index, check) in scene.checks.iter().enumerate() {
            Setup::of_check(check, &scene, strategies).map_err(|cause| {
                Invalid::new("strategies", cause).inside(index).inside("checks")
            })?;
        }
        paint_rows(&mut scene, &self.tiles, &self.pixels.0)?;
        let art = self.art.map(|art| load_art(&art)).transpose();
        scene.art = art.map_err(|error| Invalid::new("art", error.to_string()))?.flatten();
        Ok(scene)
    }
}

impl WrittenSource {
    fn into_provenance(self, path: &Path, as_imported: String) -> Result<Provenance, Invalid> {
        Ok(Provenance {
            file: Link::new(&self.file, path),
            with: self.with.iter().map(|it| Link::new(it, path)).collect(),
            options: self.options.into_map(Ok).map_err(|it| it.inside("options"))?,
            origin: self.origin,
            hash: self.hash,
            as_imported: as_imported.into(),
        })
    }
}

fn paint_rows(
    scene: &mut Scene,
    tiles: &[String],
    pixels: &[(i32, String)],
) -> Result<(), Invalid> {
    for (y, row) in tiles.iter().enumerate() {
        rows::read(scene, Grid::Tiles, y as i32, row)
            .map_err(|it| Invalid::new(y, it).inside("tiles"))?;
    }
    let mut seen = BTreeSet::new();
    for (y, row) in pixels {
        let read = match seen.insert(y) {
            true => rows::read(scene, Grid::Pixels, *y, row),
            false => Err(format!("row {y} is given twice; merge the two into one")),
        };
        read.map_err(|cause| Invalid::new(&*y.to_string(), cause).inside("pixels"))?;
    }
    Ok(())
}
