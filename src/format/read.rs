//! From text to a scene.

use std::{path::Path, sync::Arc};

use serde::Deserialize;

use super::{
    comments,
    entries::Entries,
    imported::{Changed, Removed, WrittenLevel},
    outline::Outline,
    quota::QUOTA,
    rows,
    syntax::{options, syntax_error},
    version::check_version,
};
use crate::{
    color::Color,
    file::FileError,
    geom::Pixel,
    scene::{
        Art, Blend, Blocker, Check, Claim, Grade, Grid, Invalid, Layer, Light, Link, Player,
        Provenance, Scene, Shape, Sky, Weather,
    },
    settings::Value,
    strategy::Strategies,
};

/// A scene as it is written.
#[derive(Deserialize)]
#[serde(rename = "Scene", deny_unknown_fields)]
struct Written {
    version: Option<u32>,
    #[serde(default)]
    note: String,
    source: Option<WrittenSource>,
    size: (u32, u32),
    art: Option<Link>,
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
    changed: Option<Changed>,
    removed: Option<Removed>,
    imported: Option<WrittenLevel>,
    /// Version 1 had this in place of the three above.
    as_imported: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Source", deny_unknown_fields)]
struct WrittenSource {
    file: Link,
    #[serde(default)]
    with: Vec<Link>,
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

/// Finds the art that a scene names, or says to do without it.
pub type LoadArt<'a> = &'a dyn Fn(Link) -> Result<Option<Art>, FileError>;

/// Reads a scene with no migration, and gives any `as_imported` with it.
pub(super) fn parse_as_written(
    text: &str,
    path: &Path,
    strategies: &Strategies,
    load_art: LoadArt,
) -> Result<(Scene, Option<String>), FileError> {
    let text = text.trim_start_matches('\u{feff}');
    QUOTA.check(text, path)?;
    let options = options();
    let locate = |fault: Invalid| {
        FileError::new(path, &fault).at_offset(text, Outline::of(text).position(&fault.path))
    };
    let mut written: Written = options.from_str(text).map_err(|error| {
        // A newer version explains whatever else seems wrong.
        match options.from_str(text).map(|Versioned { version }| check_version(version)) {
            Ok(Err(fault)) => locate(fault),
            _ if text.trim().is_empty() => {
                FileError::new(path, "is empty; a scene needs at least (size: (320, 240))")
            }
            _ => syntax_error(path, text, &error),
        }
    })?;
    let as_imported = written.as_imported.take().filter(|_| written.imported.is_none());
    let mut scene = written.into_scene(path, strategies, load_art).map_err(locate)?;
    scene.comments = Arc::new(comments::collect(text, &scene));
    Ok((scene, as_imported))
}

impl Written {
    fn into_scene(
        self,
        path: &Path,
        strategies: &Strategies,
        load_art: LoadArt,
    ) -> Result<Scene, Invalid> {
        check_version(self.version)?;
        let tile_size = self.tile_size.unwrap_or(crate::World::DEFAULT_TILE_SIZE);
        let mut scene = Scene::with_tile_size(self.size.0, self.size.1, tile_size)?;
        scene.note = self.note;
        scene.art_at = self.art_at;
        scene.grade = self.grade;
        scene.ambient = self.ambient;
        scene.sky = self.sky;
        scene.weather = self.weather;
        scene.blend = self.blend;
        scene.wall_light = self.wall_light.unwrap_or(crate::World::DEFAULT_WALL_LIGHT);
        scene.strategy = self.strategy.as_deref().unwrap_or(&scene.strategy).to_lowercase();
        scene.settings = self
            .settings
            .into_map(|values| values.into_map(Ok))
            .map_err(|it| it.inside("settings"))?;
        scene.shapes = self.shapes.into_iter().collect();
        scene.blockers = self.blockers.into_iter().collect();
        scene.lights = self.lights.into_iter().collect();
        scene.player = self.player;
        scene.checks = self.checks.into_iter().collect();
        for check in &mut scene.checks {
            if let Claim::Accurate { image: Some(image), .. } = &mut check.claim {
                *image = image.clone().anchored(path);
            }
        }
        let source = self.source.map(|it| it.into_provenance(path));
        scene.source = source.transpose().map_err(|it| it.inside("source"))?;
        scene.validate()?;
        strategies.resolve(&scene)?;
        for (index, check) in scene.checks.iter().enumerate() {
            check.setups(&scene, strategies).map_err(|cause| {
                Invalid::new("strategies", cause).inside(index).inside("checks")
            })?;
        }
        paint_rows(&mut scene, &self.tiles, &self.pixels)?;
        lay_level_under(&mut scene, self.imported, self.changed, self.removed)?;
        let art = self.art.map(|link| load_art(link.anchored(path))).transpose();
        scene.art = art.map_err(|error| Invalid::new("art", error.to_string()))?.flatten();
        Ok(scene)
    }
}

impl WrittenSource {
    fn into_provenance(self, path: &Path) -> Result<Provenance, Invalid> {
        Ok(Provenance {
            file: self.file.anchored(path),
            with: self.with.into_iter().map(|it| it.anchored(path)).collect(),
            options: self.options.into_map(Ok).map_err(|it| it.inside("options"))?,
            origin: self.origin,
            hash: self.hash,
            imported: None,
        })
    }
}

fn paint_rows(
    scene: &mut Scene,
    tiles: &[String],
    pixels: &Entries<i32, String>,
) -> Result<(), Invalid> {
    let mut layer = Layer::default();
    for (y, row) in tiles.iter().enumerate() {
        rows::read(&mut layer, scene, Grid::Tiles, y as i32, row)
            .map_err(|it| Invalid::new(y, it).inside("tiles"))?;
    }
    *scene.layer_mut(Grid::Tiles) = layer;
    let pixels = pixels.0.iter().map(|(y, row)| (*y, &**row));
    *scene.layer_mut(Grid::Pixels) = rows::read_numbered(scene, Grid::Pixels, pixels)?;
    Ok(())
}

/// Adds any `imported` part to `scene`, which holds the user's own paint and items.
fn lay_level_under(
    scene: &mut Scene,
    imported: Option<WrittenLevel>,
    changed: Option<Changed>,
    removed: Option<Removed>,
) -> Result<(), Invalid> {
    let Some(level) = imported else {
        let stray = changed.map(|_| "changed").or(removed.map(|_| "removed"));
        let cause = "is about an imported level, and this scene has no `imported`";
        return stray.map_or(Ok(()), |field| Err(Invalid::new(field, cause)));
    };
    let (changed, removed) = (changed.unwrap_or_default(), removed.unwrap_or_default());
    let imported = level.lay_under(scene, changed, removed)?;
    let no_source = || Invalid::new("imported", "needs `source`, which names the level's file");
    scene.source.as_mut().ok_or_else(no_source)?.imported = Some(Arc::new(imported));
    scene.validate()
}
