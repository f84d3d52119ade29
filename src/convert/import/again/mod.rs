//! Importing again: makes a scene's edits once more, on its level as that is now.
//!
//! The edits are whatever differs from the level as it was imported, which the scene holds.
//! [`align`] finds where the level's contents went, and [`paint`] and [`items`] carry the edits
//! there. Whatever is in doubt is kept and reported, or else the import is refused.

mod align;
mod hand_edits;
mod items;
mod landmarks;
mod paint;
mod tally;

use std::{collections::HashMap, sync::Arc};

use self::{
    align::{Alignment, Version},
    tally::Tally,
};
use super::{Report, report};
use crate::{
    file,
    geom::{Pixel, Rect},
    scene::{
        Art, Claim, Id, Imported, Light, Provenance, Scene, Shape, Transform, comments::Anchor,
    },
    settings::Value,
};

/// What is known of how the level's contents have moved since the last import.
#[derive(Clone, Copy)]
pub enum Movement {
    /// The format does not say: a map that grows to the left is numbered anew.
    Unknown,
    /// The format's coordinates outlast a resize.
    Stated,
    /// The user has said that it is this far, in pixels.
    Given(Pixel),
}

/// The scene with its edits and the level that they were made on, and the level as it is now.
struct Merge<'a> {
    edited: &'a Scene,
    old: &'a Imported,
    /// A new import, with the size and the tiles that the merged scene will have.
    fresh: &'a Scene,
    /// From the pixels of `edited` to those of `fresh`.
    transform: Transform,
    report: &'a mut Report,
    /// What the level has changed, and what the user has.
    theirs: Tally,
    ours: Tally,
    /// The id in the merged scene of each shape and light of `edited` or `old` that lives on.
    renamed: HashMap<Id, Id>,
}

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
    let merged = merge.run()?;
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
    let placed = report::list(tally::placed_edits(edited, old.imported));
    let distance = |transform: Transform| {
        let Rect { left, top, .. } = old.imported.area;
        transform.point(Pixel::new(left, top).corner()).rounded_to(1.0).pixel()
    };
    let in_words = |it: Transform| format!("{},{}", distance(it).x, distance(it).y);
    let transform = match alignment {
        Alignment::Sure(transform) => transform,
        Alignment::Rearranged(transform) => {
            report.warnings.extend((!placed.is_empty()).then(|| {
                format!(
                    "Most of the level has moved or changed, and these stay where they were: \
                     {placed}."
                )
            }));
            transform
        }
        Alignment::Unsure { best, .. } if placed.is_empty() => return Ok(best),
        Alignment::Unsure { best, rival } => {
            let why =
                rival.map_or("too few of its walls and lights are as they were".into(), |it| {
                    format!(
                        "a move of {} px fits about as well as {}",
                        in_words(best),
                        in_words(it)
                    )
                });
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

/// Whether the player starts wherever the level says. A recorded walk starts where it stands now.
fn player_follows(edited: &Scene, old: &Imported) -> bool {
    let start = |scene: &crate::World| scene.player.as_ref().map(|it| it.at);
    start(edited) == start(&old.level)
        && !edited.checks.iter().any(|it| matches!(it.claim, Claim::Walk { .. }))
}

impl Merge<'_> {
    fn run(mut self) -> Result<Scene, String> {
        let mut merged = Scene::clone(self.edited);
        merged.copy_paint(self.fresh);
        merged.transform_items(self.transform);
        merged.transform_checks(self.transform);
        merged.source.clone_from(&self.fresh.source);
        self.paint(&mut merged);
        self.items::<Shape>(&mut merged);
        self.items::<Light>(&mut merged);
        self.ambient_and_player(&mut merged);
        self.art(&mut merged)?;
        self.blockers_and_checks(&mut merged);
        self.comments(&mut merged);
        self.report.remarks.push(match self.theirs.to_string() {
            changes if changes.is_empty() => "The level has nothing new.".into(),
            changes => format!("From the level: {changes}."),
        });
        let edits = self.ours.to_string();
        self.report
            .remarks
            .extend((!edits.is_empty()).then(|| format!("Your edits, kept: {edits}.")));
        Ok(merged)
    }

    fn ambient_and_player(&mut self, merged: &mut Scene) {
        let (old, fresh) = (&self.old.level, self.fresh);
        if merged.ambient == old.ambient {
            self.theirs.note("the ambient", fresh.ambient != old.ambient);
            merged.ambient = fresh.ambient;
        } else {
            self.ours.note("the ambient", true);
        }
        self.ours.note("the player", self.edited.player != old.player);
        match (&mut merged.player, &fresh.player) {
            _ if !player_follows(self.edited, self.old) => {}
            (Some(player), Some(now)) => {
                self.theirs.note("the player's start", player.at != now.at);
                player.at = now.at;
            }
            (player @ None, now) => player.clone_from(now),
            (Some(_), None) => {}
        }
    }

    fn art(&mut self, merged: &mut Scene) -> Result<(), String> {
        let (ours, theirs) = (&self.edited.art, &self.fresh.art);
        let is_new = theirs.as_ref().map(Art::fingerprint) != self.old.art;
        let unused = ours.as_ref().and_then(Art::file).unwrap_or_default();
        let unused = unused.file_name().map(|name| {
            let name = name.display();
            format!("The scene no longer uses {name}. Delete it if no other scene does.")
        });
        if ours.as_ref().map(Art::fingerprint) == self.old.art {
            let corner = Pixel::new(self.old.area.left, self.old.area.top);
            let offset = Transform { shift: self.fresh.art_at, ..self.transform };
            let at = offset.point((self.edited.art_at - corner).corner()).pixel();
            merged.art_at = if theirs.is_some() { at } else { Pixel::default() };
            if is_new {
                merged.art.clone_from(theirs);
                self.theirs.note("new art", true);
                self.report.remarks.extend(unused);
            }
            return Ok(());
        }
        self.ours.note("the art", true);
        let ignored = "The level has new art, which is not used, since you changed the scene's.";
        self.report.warnings.extend(is_new.then(|| ignored.into()));
        if let Some(image) = ours.as_ref().map(Art::image).filter(|_| self.transform.scale != 1.0) {
            let side = |side: u32| (self.transform.length(side as f32).round() as u32).max(1);
            let (width, height) = (side(image.width()), side(image.height()));
            file::check_image_size(width, height)
                .map_err(|it| format!("your art, scaled: {it}"))?;
            merged.art = ours.as_ref().and_then(|it| it.resized(width, height));
            self.report.remarks.push("Your art is scaled with the level, in a new file.".into());
        }
        Ok(())
    }

    fn blockers_and_checks(&mut self, merged: &mut Scene) {
        self.ours.count("blocker", "added", merged.blockers.len());
        self.ours.count("check", "added", merged.checks.len());
        let tile = f64::from(self.edited.tile_size()) * self.transform.scale;
        merged.refit_blockers(tile);
        let is_reframed = self.transform != Transform::shifting(Pixel::default())
            || merged.bounds() != self.edited.bounds();
        let is_scaled = self.transform.scale != 1.0;
        let outdated = merged.checks.iter().filter(|check| match &check.claim {
            Claim::Golden { region: None, .. } | Claim::Accurate { image: Some(_), .. } => {
                is_reframed
            }
            Claim::Golden { .. } | Claim::Walk { .. } => is_scaled,
            _ => false,
        });
        let outdated = report::list(outdated.map(|it| it.title()));
        self.report.warnings.extend((!outdated.is_empty()).then(|| {
            format!("These checks were recorded at the old size, and need renewing: {outdated}.")
        }));
        // A check may name a light by its number.
        let before: Vec<Id> = self.edited.lights.ids().collect();
        let now: HashMap<Id, usize> = merged.lights.ids().zip(0..).collect();
        merged.checks.iter_mut().for_each(|check| {
            let Claim::Accurate { light: Some(light), .. } = &mut check.claim else { return };
            let Ok(number) = light.parse::<usize>() else { return };
            let torch = (number == before.len()).then_some(now.len());
            let lamp = before.get(number).and_then(|id| now.get(self.renamed.get(id)?).copied());
            match lamp.or(torch) {
                Some(number) => *light = number.to_string(),
                None => self.report.warnings.push(format!(
                    "A check names light {number}, which is no longer in the level."
                )),
            }
        });
    }

    /// Keeps each comment with its row or item. One on an item that is gone moves to the end.
    fn comments(&self, merged: &mut Scene) {
        let tiles = [self.edited.tile_size(), merged.tile_size()];
        let last_row = merged.bounds().bottom - 1;
        Arc::make_mut(&mut merged.comments).refile(|anchor| match anchor {
            Anchor::Item(id) => match self.renamed.get(&id) {
                Some(&new) => Anchor::Item(new),
                None if self.old.keys.contains_key(&id) => Anchor::EndOf("imported".into()),
                None => anchor,
            },
            Anchor::Row(field, y) => {
                let [old, new] = if field.ends_with("tiles") { tiles } else { [1, 1] };
                let middle = Pixel::new(0, y.clamp(0, self.edited.bounds().bottom) * old + old / 2);
                Anchor::Row(field, self.transform.pixel(middle).y.clamp(0, last_row) / new)
            }
            other => other,
        });
    }
}
