//! Importing again: makes a scene's edits once more, on its level as that is now.
//!
//! The edits are whatever differs from the level as it was imported, which the scene holds.
//! [`align`] finds where the level's contents went, and [`paint`] and [`items`] carry the edits
//! there. Whatever is in doubt is kept and reported, or else the import is refused.

mod align;
mod fields;
mod hand_edits;
mod items;
mod landmarks;
mod merge;
mod paint;
mod placed;

pub use self::align::Movement;
use self::{
    align::{Alignment, Version},
    merge::Merge,
    placed::{placed_edits, player_follows},
};
use super::report::{self, Report};
use crate::{
    geom::{Pixel, Rect},
    scene::{Imported, Light, Provenance, Scene, Shape, Transform},
    settings::Value,
};

/// `fresh`, which has just been imported, with the edits of `edited`.
pub fn keep_edits(
    edited: &Scene,
    mut fresh: Scene,
    movement: Movement,
    report: &mut Report,
) -> Result<Scene, String> {
    let (old, new) = (version(edited)?, version(&fresh)?);
    check_same_level(old, new, &report.levels)?;
    let mut transform = choose_transform(edited, align::align(old, new, movement), old, report)?;
    let old = hand_edits::undo(old.imported, new.imported, transform, report);
    let bounds = merged_bounds(edited, &old, &fresh, transform);
    let is_retiled = |scene: &Scene, level: &Imported| scene.tile_size() != tile_size(level);
    let keeps_tiles = is_retiled(edited, &old) && !is_retiled(&fresh, &old);
    let no_room = |fault| format!("the level and your edits do not fit in one scene; {fault}");
    fresh.reframe(bounds).map_err(no_room)?;
    if keeps_tiles {
        fresh.set_tile_size(edited.tile_size() as u32).map_err(no_room)?;
    }
    transform.shift = transform.shift - Pixel::new(bounds.left, bounds.top);
    let (theirs, ours, renamed) = Default::default();
    let merge =
        Merge { edited, old: &old, fresh: &fresh, transform, report, theirs, ours, renamed };
    let merged = run(merge)?;
    merged.validate().map_err(no_room)?;
    Ok(merged)
}

fn version(scene: &Scene) -> Result<Version<'_>, String> {
    let source = scene.source.as_ref().ok_or("the scene was not imported; --fresh replaces it")?;
    let imported = scene.imported().ok_or(
        "the scene has lost its `imported` part, so your edits cannot be told from the level; \
         --fresh drops them",
    )?;
    Ok(Version { source, imported })
}

fn tile_size(level: &Imported) -> i32 {
    (level.cell.round() as i32).max(1)
}

/// Refuses another file, or another level of a project. `levels` are the names of those.
fn check_same_level(old: Version, new: Version, levels: &[String]) -> Result<(), String> {
    let (was, is) = (old.source, new.source);
    let has_only_moved = !was.file.file().exists() && was.hash == is.hash;
    if was.file != is.file && !has_only_moved {
        return Err(format!(
            "the scene came from another file, {}. --fresh replaces it, and drops its edits. If \
             the level was only moved or renamed, change `file` in the scene's `source`",
            was.file.file().display()
        ));
    }
    let name = |source: &Provenance| source.options.get("level").map(Value::typed);
    let Some(old_name) = name(was) else { return Ok(()) };
    let is_another = match (&*old.imported.id, &*new.imported.id) {
        // With no ids to go by, a level whose name is gone is taken to have been renamed.
        ("", _) | (_, "") => {
            name(is) != name(was) && levels.iter().any(|it| it.to_lowercase() == old_name)
        }
        (old_id, new_id) => old_id != new_id,
    };
    match is_another {
        true => Err(format!(
            "the scene came from another level of this project, {old_name}. --fresh replaces it, \
             and drops its edits"
        )),
        false => Ok(()),
    }
}

/// Says where the edits go, or refuses if that is in doubt and any of them has a place.
fn choose_transform(
    edited: &Scene,
    alignment: Alignment,
    old: Version,
    report: &mut Report,
) -> Result<Transform, String> {
    let placed = report::list(placed_edits(edited, old.imported));
    let distance = |transform: Transform| {
        let Rect { left, top, .. } = old.imported.area;
        transform.point(Pixel::new(left, top).corner()).rounded_to(1.0).pixel()
    };
    let in_words = |it: Transform| format!("{},{}", distance(it).x, distance(it).y);
    let transform = match alignment {
        Alignment::Sure(transform) => transform,
        Alignment::Rearranged(transform) => {
            let warning = "Most of the level has moved or changed, and these stay where they were";
            report.warnings.extend((!placed.is_empty()).then(|| format!("{warning}: {placed}.")));
            transform
        }
        Alignment::Unsure { best, .. } if placed.is_empty() => return Ok(best),
        Alignment::Unsure { best, rival } => {
            let why = match (in_words(best), rival.map(in_words)) {
                (best, Some(rival)) => format!("a move of {best} px fits about as well as {rival}"),
                (_, None) => "too few of its walls and lights are as they were".into(),
            };
            return Err(format!(
                "it is not clear how far the level's contents have moved: \
                 {why}. These edits depend on it: {placed}. --shift X,Y says how far, and --fresh \
                 drops the edits"
            ));
        }
    };
    let Pixel { x, y } = distance(transform);
    let scaled = (transform.scale != 1.0).then(|| format!("scaled by {}", transform.scale as f32));
    let moved = ((x, y) != (0, 0)).then(|| format!("moved by {x}, {y} px"));
    let how = scaled.into_iter().chain(moved).reduce(|first, it| format!("{first} and {it}"));
    let also = if placed.is_empty() { "" } else { ", and your edits with them" };
    report.remarks.extend(how.map(|how| format!("The level's contents have been {how}{also}.")));
    Ok(transform)
}

/// The merged scene's extent, in the pixels of `fresh`. It is the level's, but for any side that the
/// user has moved, and large enough for the user's paint, checks and player.
fn merged_bounds(edited: &Scene, old: &Imported, fresh: &Scene, transform: Transform) -> Rect {
    let (ours, level) = (transform.rect(edited.bounds()), fresh.bounds());
    // With these signs, a greater number is further out on every side.
    let outward = |it: Rect| [-it.left, -it.top, it.right, it.bottom];
    let [was, chosen, moved, now] = [old.area, edited.bounds(), ours, level].map(outward);
    let [left, top, right, bottom] = std::array::from_fn(|side| match chosen[side] - was[side] {
        0 => now[side],
        1.. => now[side].max(moved[side]),
        _ => now[side].min(moved[side]),
    });
    let sides = Some(Rect::new(-left..right, -top..bottom)).filter(|it| !it.is_empty());
    let pixel = |it| Rect::spanning(it, it);
    let checks =
        edited.checks.iter().filter_map(|it| it.claim.region().or(it.claim.pixel().map(pixel)));
    let player =
        edited.player.iter().filter(|_| !player_follows(edited, old)).map(|it| pixel(it.at));
    let places = paint::extent(edited, &old.level).into_iter().chain(checks).chain(player);
    let sides = sides.unwrap_or(level);
    let grown = places.map(|it| transform.rect(it)).fold(sides, Rect::union);
    // Growing by whole tiles to the left and up keeps the level's tiles on the grid.
    let on_grid = |side: i32, start: i32| {
        start + (side - start).div_euclid(fresh.tile_size()) * fresh.tile_size()
    };
    Rect { left: on_grid(grown.left, sides.left), top: on_grid(grown.top, sides.top), ..grown }
}

/// The merged scene. The report gets what the level has changed, and what was kept.
fn run(mut merge: Merge) -> Result<Scene, String> {
    let mut merged = Scene::clone(merge.edited);
    merged.copy_paint(merge.fresh);
    merged.transform_items(merge.transform);
    merged.transform_checks(merge.transform);
    merged.source.clone_from(&merge.fresh.source);
    merge.paint(&mut merged);
    merge.items::<Shape>(&mut merged);
    merge.items::<Light>(&mut merged);
    merge.ambient_and_player(&mut merged);
    merge.art(&mut merged)?;
    merge.blockers_and_checks(&mut merged);
    merge.comments(&mut merged);
    let [changes, edits] = [merge.theirs, merge.ours].map(|it| it.0.join(", "));
    merge.report.remarks.push(match &*changes {
        "" => "The level has nothing new.".into(),
        _ => format!("From the level: {changes}."),
    });
    merge.report.remarks.extend((!edits.is_empty()).then(|| format!("Your edits, kept: {edits}.")));
    Ok(merged)
}
