//! LDtk projects.

mod schema;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use self::schema::{
    BackgroundPosition, Definitions, Entity, LayerInstance, LevelData, Project, TileInstance,
    ValueDefinition,
};
use super::{
    canvas::{ArtCanvas, Placement, bounds_of},
    draft::Draft,
    json::parse_json,
    objects::LevelObject,
    options::Options,
    report,
    walls::Piece,
};
use crate::{
    convert::properties::{self, Properties},
    file::{self, FileError},
    format::Quota,
    geom::{Pixel, Point, Rect},
    scene::{Scene, Shape},
    spelling,
};

const QUOTA: Quota = Quota {
    values: 4_000_000,
    items: |[_, key]| match key {
        "intGridCsv" | "intGrid" | "gridTiles" | "autoLayerTiles" => None,
        _ => Some(usize::MAX),
    },
};

pub fn read(path: &Path, options: &Options) -> Result<Draft, FileError> {
    let project: Project = parse_json(&file::read_text(path)?, path, &QUOTA)?;
    let levels = project.levels();
    let (name, level) =
        choose(&levels, options.level.as_deref()).map_err(|it| FileError::new(path, it))?;
    let external = level.external_rel_path.as_deref().filter(|_| level.layer_instances.is_none());
    let external = external.map(|it| beside(path, it));
    let apart: Option<LevelData> =
        external.as_ref().map(|it| parse_json(&file::read_text(it)?, it, &QUOTA)).transpose()?;
    let level = apart.as_ref().unwrap_or(level);

    let grids = level.layers().iter().filter(|it| it.values().next().is_some()).map(|it| it.grid);
    let grid = grids
        .min()
        .or(project.default_grid_size)
        .map_or(crate::World::DEFAULT_TILE_SIZE, u32::from);
    let mut draft = Draft::sized(path, [level.px_wid, level.px_hei].map(f64::from), grid)?;
    draft.scene.ambient = Scene::DIM_AMBIENT;
    draft.with.extend(external);
    draft.id.clone_from(&level.iid);
    draft.name = Some(name.clone());
    draft.report.levels = levels.iter().map(|it| it.0.clone()).collect();
    if levels.len() > 1 {
        let others = report::list(draft.report.levels.iter().filter(|&it| it != name).cloned());
        draft.report.remarks.push(format!("This is the level {name}. --level can name: {others}."));
    }
    level.add_to(&mut draft, &project.defs, path);
    Ok(draft)
}

fn beside(project_file: &Path, name: &str) -> PathBuf {
    project_file.with_file_name(name.replace('\\', "/"))
}

/// A level, and its name after that of any world.
type Named<'a> = (String, &'a LevelData);

/// The level that is `wanted`, or else the first.
fn choose<'a>(levels: &'a [Named<'a>], wanted: Option<&str>) -> Result<&'a Named<'a>, String> {
    let Some(wanted) = wanted else { return levels.first().ok_or("has no levels".into()) };
    let is_wanted = |name: &str| name.to_lowercase() == wanted.to_lowercase();
    let found = levels.iter().find(|(name, level)| is_wanted(name) || is_wanted(&level.identifier));
    found.ok_or_else(|| {
        let hint = spelling::hint(wanted, levels.iter().map(|it| &*it.0));
        let names = report::list(levels.iter().map(|it| it.0.clone()));
        format!("has no level {wanted:?}{hint}; there are: {names}")
    })
}

impl Project {
    fn levels(&self) -> Vec<Named<'_>> {
        let in_worlds = self.worlds.iter().flat_map(|world| {
            world.levels.iter().map(|it| (format!("{}/{}", world.identifier, it.identifier), it))
        });
        self.levels.iter().map(|it| (it.identifier.clone(), it)).chain(in_worlds).collect()
    }
}

impl LevelData {
    fn layers(&self) -> &[LayerInstance] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    fn add_to(&self, draft: &mut Draft, definitions: &Definitions, project_file: &Path) {
        let background = self.bg_color.as_deref().and_then(properties::color);
        let mut canvas = ArtCanvas::new(draft.scene.bounds(), background);
        if let Some(name) = &self.bg_rel_path
            && let Some(picture) = canvas.picture(&beside(project_file, name), None)
            && let Some(BackgroundPosition { top_left_px, scale, crop_rect: [x, y, ..] }) =
                self.bg_pos
        {
            let (width, height) = picture.dimensions();
            let size = Point::new(f64::from(width) * scale.x, f64::from(height) * scale.y);
            let place =
                Placement::upright(top_left_px - Point::new(x * scale.x, y * scale.y), size);
            canvas.draw(&picture, bounds_of(&picture), place, [1.0; 4]);
        }
        let has_tiles = self.layers().iter().any(|it| it.tiles().next().is_some());
        let has_art = self.bg_rel_path.is_some() || has_tiles;
        for layer in self.layers().iter().rev() {
            let definition = definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid);
            let values = definition.map_or(&[][..], |it| &it.int_grid_values);
            layer.add_to(draft, values);
            if draft.walls.is_full() {
                return;
            }
            if has_art && layer.visible != Some(false) {
                let tileset = layer.tileset.as_deref().map(|it| beside(project_file, it));
                layer.draw(&mut canvas, tileset.as_deref(), values);
            }
        }
        canvas.finish(draft);
    }
}

fn find(values: &[ValueDefinition], value: u32) -> Option<&ValueDefinition> {
    (1..).zip(values).find(|(number, it)| it.value.unwrap_or(*number) == value).map(|it| it.1)
}

impl LayerInstance {
    fn square(&self, corner: Pixel) -> Rect {
        let side = self.grid.into();
        Rect::new(0..side, 0..side).moved(corner + Pixel::new(self.left.into(), self.top.into()))
    }

    fn placement(&self, square: Rect) -> Placement {
        let side = self.grid.into();
        Placement::upright(Pixel::new(square.left, square.top).corner(), Point::new(side, side))
    }

    /// Each cell of the layer's IntGrid that is not empty.
    fn values(&self) -> impl Iterator<Item = (Rect, u32)> {
        let old = self.int_grid.iter().flatten().filter(|_| self.int_grid_csv.is_none());
        let old = old.map(|it| (it.coord_id, u32::from(it.v) + 1));
        let cells = self.int_grid_csv.iter().flatten().copied().enumerate().chain(old);
        let columns = usize::from(self.columns.max(1));
        // Far outside any scene, and far from overflowing.
        let along = |cells: usize| cells.saturating_mul(self.grid.into()).min(1 << 20) as i32;
        cells.filter(|it| it.1 > 0).map(move |(index, value)| {
            (self.square(Pixel::new(along(index % columns), along(index / columns))), value)
        })
    }

    fn tiles(&self) -> impl Iterator<Item = (Rect, &TileInstance)> {
        let tiles = self.auto_layer_tiles.iter().chain(&self.grid_tiles);
        tiles.map(|it| (self.square(Pixel::new(it.px.0.into(), it.px.1.into())), it))
    }

    fn add_to(&self, draft: &mut Draft, values: &[ValueDefinition]) {
        let mut known = HashMap::new();
        for (square, value) in self.values() {
            let given = || find(values, value).and_then(|it| it.identifier.clone());
            let name = || given().unwrap_or(format!("value {value}"));
            let labels =
                *known.entry(value).or_insert_with(|| draft.walls.labels([&name(), &self.name]));
            draft.walls.push(labels, Piece::Block(square));
            if draft.walls.is_full() {
                return;
            }
        }
        // Tiles that rules have placed are the look of some IntGrid, and no walls of their own.
        let labels = draft.walls.labels([&self.name]);
        let placed = self.tiles().skip(self.auto_layer_tiles.len());
        placed.for_each(|(square, _)| draft.walls.push(labels, Piece::Block(square)));
        self.entity_instances.iter().for_each(|entity| draft.add(self.object(entity)));
    }

    fn object(&self, entity: &Entity) -> LevelObject {
        let [width, height] =
            [entity.width, entity.height].map(|it| it.unwrap_or(self.grid.into()));
        let pivot = entity.px + Point::new(self.left.into(), self.top.into());
        let corner = pivot - Point::new(entity.pivot.x * width, entity.pivot.y * height);
        let place = Placement::upright(corner, Point::new(width, height));
        let fields = entity.field_instances.iter().map(|it| (&it.name, &it.value));
        LevelObject {
            identity: entity.iid.clone(),
            name: entity.class.clone(),
            classes: vec![entity.class.clone()],
            layers: vec![self.name.clone()],
            properties: Properties::from_json(fields),
            centre: place.at(0.5, 0.5),
            extent: None,
            parts: vec![(Vec::new(), Shape::area(place.corners()))],
        }
    }

    fn draw(&self, canvas: &mut ArtCanvas, tileset: Option<&Path>, values: &[ValueDefinition]) {
        let tint = |opacity: Option<f32>| {
            [1.0, 1.0, 1.0, self.opacity.unwrap_or(1.0) * opacity.unwrap_or(1.0)]
        };
        let Some(picture) = tileset.and_then(|it| canvas.picture(it, None)) else {
            // With no tiles, LDtk shows each value in its colour.
            let colored = self.values().filter_map(|(square, value)| {
                Some((square, properties::color(find(values, value)?.color.as_ref()?)?))
            });
            return colored.filter(|_| tileset.is_none()).for_each(|(square, color)| {
                canvas.fill(self.placement(square), color, tint(None))
            });
        };
        for (square, tile) in self.tiles() {
            let (side, (x, y)) = (self.grid.into(), tile.src);
            let part = Rect::new(0..side, 0..side).moved(Pixel::new(x.into(), y.into()));
            let place = self.placement(square).flipped([1, 2, 0].map(|bit| tile.flips & bit != 0));
            canvas.draw(&picture, part, place, tint(tile.opacity));
        }
    }
}
