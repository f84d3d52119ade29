//! From a scene to text.

use std::{collections::BTreeSet, path::Path};

use super::{
    VERSION, WrittenItem, checksum,
    fields::{hex, pair, quoted, record},
    page::Page,
    rows,
    values::{blocker, check, grade, link, pixel, player, settings, sky, source, weather},
};
use crate::{
    color::Color,
    geom::Pixel,
    scene::{
        Blend, Grade, Grid, Id, Imported, Layer, Light, Line, Link, PaintEdits, Scene, Shape,
        World, comments::Anchor,
    },
};

const LIST: [char; 2] = ['[', ']'];
const MAP: [char; 2] = ['{', '}'];

/// The text of `scene` as it would be saved at `path`, which its art is made relative to.
pub fn to_text(scene: &Scene, path: &Path) -> String {
    text_with_art(scene, path, scene.art.as_ref().map(|art| art.link_from(path)).as_ref())
}

/// The text of `scene` as it is saved at `path`, once it is known where its `art` goes.
pub(super) fn text_with_art(scene: &Scene, path: &Path, art: Option<&Link>) -> String {
    let Scene { world: _, note, source: provenance, checks, comments } = scene;
    let (mut page, imported) = (Page::new(comments), scene.imported());
    // Git cannot merge changes to neighbouring lines, so those that an import changes stand apart.
    let gap = |page: &mut Page| {
        if imported.is_some() && !page.text.ends_with("\n\n") {
            page.text.push('\n');
        }
    };
    let paint = Grid::ALL.map(|grid| match imported {
        Some(imported) => scene.layer(grid).edits_since(imported.level.layer(grid)),
        None => PaintEdits { painted: scene.layer(grid).clone(), erased: Layer::default() },
    });
    page.line(Anchor::Header, "#![enable(implicit_some)]");
    page.open(Anchor::Opening, "Scene(");
    page.field("version", VERSION, true);
    page.field("note", quoted(note), !note.is_empty());
    gap(&mut page);
    page.optional("source", provenance.as_ref().map(|it| source(it, path)));
    page.field("size", pair(scene.bounds().right, scene.bounds().bottom), true);
    page.optional("art", art.map(|it| link(it, path)));
    page.field("art_at", pixel(scene.art_at), scene.art_at != Pixel::default());
    gap(&mut page);
    look(&mut page, scene);
    tiles(&mut page, scene, &paint[0].painted);
    numbered_rows(&mut page, scene, Grid::Pixels, &paint[1].painted);
    own_items::<Shape>(&mut page, scene);
    let blockers = scene.blockers.entries().map(|(id, it)| (Anchor::Item(id), blocker(it)));
    page.list("blockers", LIST, blockers);
    own_items::<Light>(&mut page, scene);
    gap(&mut page);
    page.optional("player", scene.player.as_ref().map(player));
    gap(&mut page);
    let checks = checks.entries().map(|(id, it)| (Anchor::Item(id), check(it, path)));
    page.list("checks", LIST, checks);
    if let Some(imported) = imported {
        gap(&mut page);
        edits_of_level(&mut page, scene, imported, &paint);
        page.section("imported", |page| level(page, imported));
    }
    page.close(Anchor::Closing, ")");
    page.comments_above(&Anchor::Footer);
    page.text
}

/// Writes the fields that say how the scene is lit, and the size of its tiles.
fn look(page: &mut Page, scene: &Scene) {
    page.field("ambient", hex(scene.ambient), scene.ambient != Color::BLACK);
    page.optional("sky", scene.sky.as_ref().map(sky));
    page.optional("weather", scene.weather.map(weather));
    page.field("blend", format!("{:?}", scene.blend), scene.blend != Blend::default());
    page.field("wall_light", scene.wall_light, scene.wall_light != World::DEFAULT_WALL_LIGHT);
    page.field("grade", grade(scene.grade), scene.grade != Grade::default());
    page.field("strategy", quoted(&scene.strategy), true);
    page.field("settings", settings(scene), !scene.settings.is_empty());
    let tile_size = scene.tile_size();
    page.field("tile_size", tile_size, tile_size != World::DEFAULT_TILE_SIZE as i32);
}

/// Writes every row of tiles, unless none has paint or a comment.
fn tiles(page: &mut Page, scene: &Scene, layer: &Layer) {
    let cells = scene.cells(Grid::Tiles);
    let row = |y| rows::write(layer, &scene.materials, Grid::Tiles, y, cells.right);
    let painted = cells.rows().find(|&y| row(y).is_some());
    let last = page.commented_rows("tiles").last().copied().or(painted);
    let line = |y| {
        let row = row(y).unwrap_or_else(|| ".".repeat(cells.width()));
        (Anchor::Row("tiles".into(), y), quoted(&row))
    };
    page.list("tiles", LIST, (0..last.map_or(0, |last| cells.bottom.max(last + 1))).map(line));
}

/// Writes the rows of `layer` that have paint or a comment.
fn numbered_rows(page: &mut Page, scene: &Scene, grid: Grid, layer: &Layer) {
    let name = rows::field(grid);
    let path = page.path(name);
    let lines = needed_rows(scene, grid, layer, page.commented_rows(name))
        .map(|(y, row)| (Anchor::Row(path.clone(), y), format!("{y}: \"{row}\"")));
    page.list(name, MAP, lines);
}

/// The text of each row of `layer` that has paint, or is `wanted` even if it has none.
fn needed_rows(
    scene: &World,
    grid: Grid,
    layer: &Layer,
    wanted: BTreeSet<i32>,
) -> impl Iterator<Item = (i32, String)> {
    let cells = scene.cells(grid);
    let all: BTreeSet<i32> = cells.rows().chain(wanted.iter().copied()).collect();
    all.into_iter().filter_map(move |y| {
        let row = rows::write(layer, &scene.materials, grid, y, cells.right);
        Some((y, row.or(wanted.contains(&y).then(String::new))?))
    })
}

fn own_items<T: WrittenItem>(page: &mut Page, scene: &Scene) {
    let own = T::list(scene).entries().filter(|&(id, _)| !scene.is_from_level(id));
    page.list(&T::field(), LIST, own.map(|(id, item)| (Anchor::Item(id), item.text())));
}

/// Writes what the user has changed in the level, and removed from it.
fn edits_of_level(page: &mut Page, scene: &Scene, imported: &Imported, paint: &[PaintEdits; 2]) {
    page.section("changed", |page| {
        changed_items::<Shape>(page, scene, imported);
        changed_items::<Light>(page, scene, imported);
    });
    page.section("removed", |page| {
        for (grid, edits) in Grid::ALL.into_iter().zip(paint) {
            numbered_rows(page, scene, grid, &edits.erased);
        }
        removed_items::<Shape>(page, scene, imported);
        removed_items::<Light>(page, scene, imported);
    });
}

fn changed_items<T: WrittenItem>(page: &mut Page, scene: &Scene, imported: &Imported) {
    let (path, mut own_before) = (page.path(&T::field()), 0);
    let lines = T::list(scene).entries().filter_map(|(id, item)| {
        let Some(base) = T::list(&imported.level).get(id) else {
            own_before += 1;
            return None;
        };
        let (key, mut changes) = (&imported.keys[&id], item.changes_from(base));
        changes.extend((own_before > 0).then(|| ("after", own_before.to_string())));
        (!changes.is_empty()).then(|| {
            let anchor = Anchor::Entry(path.clone(), key.clone());
            (anchor, format!("{}: {}", quoted(key), record(changes)))
        })
    });
    page.list(&T::field(), MAP, lines);
}

fn removed_items<T: WrittenItem>(page: &mut Page, scene: &Scene, imported: &Imported) {
    let path = page.path(&T::field());
    let removed = T::list(&imported.level).ids().filter(|&id| T::list(scene).get(id).is_none());
    let keys = removed.map(|id| &imported.keys[&id]);
    let lines = keys.map(|key| (Anchor::Entry(path.clone(), key.clone()), quoted(key)));
    page.list(&T::field(), LIST, lines);
}

/// Writes the level as it was imported.
fn level(page: &mut Page, imported: &Imported) {
    let Imported { level, keys: _, id, area, cell, art, hand_edits } = imported;
    page.field("id", quoted(id), !id.is_empty());
    page.field("area", format!("{:?}", (area.left, area.top, area.width(), area.height())), true);
    page.field("cell", cell, true);
    page.optional("art", art.map(|it| format!("\"{it:016x}\"")));
    page.field("ambient", hex(level.ambient), level.ambient != Color::BLACK);
    page.optional("player", level.player.as_ref().map(|it| pixel(it.at)));
    let total = hand_edits.missing
        ^ level_rows(page, imported, Grid::Tiles)
        ^ level_rows(page, imported, Grid::Pixels)
        ^ level_items::<Shape>(page, imported)
        ^ level_items::<Light>(page, imported);
    page.field("checksum", format!("\"{total:016x}\""), true);
}

/// Writes the level's rows of `grid`, and gives their part of the whole checksum.
fn level_rows(page: &mut Page, Imported { level, hand_edits, .. }: &Imported, grid: Grid) -> u64 {
    let (name, layer, mut total) = (rows::field(grid), level.layer(grid), 0);
    let (path, mut wanted) = (page.path(name), page.commented_rows(name));
    let edited = |y| hand_edits.changed.get(&Line::Row(grid, y)).copied();
    wanted.extend(level.cells(grid).rows().filter(|&y| edited(y).is_some()));
    let lines = needed_rows(level, grid, layer, wanted).map(|(y, row)| {
        let sum = edited(y).unwrap_or_else(|| checksum::of_row(layer, level, grid, y));
        total ^= checksum::row_hash(grid, y, sum);
        (Anchor::Row(path.clone(), y), format!("{y}: (\"{row}\", \"{sum:06x}\")"))
    });
    page.list(name, MAP, lines);
    total
}

/// Writes the level's shapes or lights, and gives their part of the whole checksum.
fn level_items<T: WrittenItem>(page: &mut Page, imported: &Imported) -> u64 {
    let mut total = 0;
    let line = |(id, item): (Id, &T)| {
        let (key, text) = (quoted(&imported.keys[&id]), item.text());
        let edited = imported.hand_edits.changed.get(&Line::Item(id)).copied();
        let sum = edited.unwrap_or_else(|| checksum::of_line(&text));
        total ^= checksum::item_hash(T::NOUN, sum);
        (Anchor::Item(id), format!("{key}: ({text}, \"{sum:06x}\")"))
    };
    page.list(&T::field(), MAP, T::list(&imported.level).entries().map(line));
    total
}
