//! Importing again. What differs between a scene and its last import was edited, and is kept.

use super::{Report, items, shift, snapshot::Snapshot};
use crate::{
    geom::{Pixel, Rect},
    raster::Span,
    scene::{Art, Claim, Grid, Material, Provenance, Scene},
    settings::Value,
};

const NO_SNAPSHOT: &str =
    "the scene has lost its `as_imported`, so its edits cannot be told apart; --fresh drops them";

/// `fresh`, with the edits that made `edited` of an earlier import.
pub fn keep_edits(edited: &Scene, fresh: Scene, report: &mut Report) -> Result<Scene, String> {
    let (Some(old), Some(mut source)) = (&edited.source, fresh.source.clone()) else {
        return Ok(fresh);
    };
    let (then, now) = Snapshot::of(edited).zip(Snapshot::of(&fresh)).ok_or(NO_SNAPSHOT)?;
    let mut base = then.scene().ok_or(NO_SNAPSHOT)?;
    check_options(old, &source, &report.levels)?;
    let (mut ours, mut theirs) = (edited.clone(), fresh);
    let was_at = Pixel::from(then.origin);
    let moved =
        if was_at == source.origin { shift::between(&base, &theirs) } else { Pixel::default() };
    report.remarks.extend((moved != Pixel::default()).then(|| {
        format!(
            "The level was resized, and its walls have moved by {}, {} px. The edits go with them.",
            moved.x, moved.y
        )
    }));
    let origins = [was_at, old.origin, source.origin + moved];
    let is_resized = (base.bounds(), origins[0]) != (ours.bounds(), origins[1]);
    // All three are laid in one frame that cuts nothing off.
    let extent = |scene: &Scene, origin| scene.bounds().moved(Pixel::default() - origin);
    let (fitting, known) = (extent(&theirs, origins[2]), extent(&ours, origins[1]));
    let frame = fitting.union(known).union(extent(&base, origins[0]));
    let into_frame = |area: Rect| area.moved(Pixel::new(-frame.left, -frame.top));
    for (scene, origin) in [&mut base, &mut ours, &mut theirs].into_iter().zip(origins) {
        scene
            .reframe(frame.moved(origin))
            .and_then(|()| scene.set_tile_size(edited.tile_size() as u32))
            .map_err(|it| it.to_string())?;
    }

    let mut merged = ours.clone();
    let kept = into_frame(if is_resized { fitting.union(known) } else { fitting });
    let painted = merge_paint(&mut merged, [&base, &ours, &theirs], into_frame(known));
    merged.shapes = items::merge(
        (&base.shapes, &then.identities.shapes),
        &ours.shapes,
        (&theirs.shapes, &now.identities.shapes),
    );
    merged.lights = items::merge(
        (&base.lights, &then.identities.lights),
        &ours.lights,
        (&theirs.lights, &now.identities.lights),
    );
    merged.ambient = if ours.ambient == base.ambient { theirs.ambient } else { ours.ambient };
    merge_player(&mut merged, &base, &theirs);
    merge_art(&mut merged, then.art, theirs, report);
    let places = merged
        .checks
        .iter()
        .filter_map(|it| it.claim.region().or(it.claim.pixel().map(|it| Rect::spanning(it, it))));
    let kept = painted.into_iter().chain(places).fold(kept, Rect::union);
    source.origin = Pixel::new(-frame.left, -frame.top) - moved;
    merged.source = Some(source);
    merged.reframe(kept).map_err(|it| it.to_string())?;
    report.remarks.push("The scene's own lights, checks and edits are kept.".into());
    Ok(merged)
}

/// Refuses options under which the edits would land in the wrong places.
fn check_options(old: &Provenance, new: &Provenance, levels: &[String]) -> Result<(), String> {
    let is_there = |name: &Value| levels.iter().any(|it| Value::Word(it.to_lowercase()) == *name);
    // A level that is gone may have been renamed.
    let level = old.options.get("level").is_some_and(is_there).then_some("level");
    let mut names = ["scale", "tile_size"].into_iter().chain(level);
    let Some(name) = names.find(|&it| old.options.get(it) != new.options.get(it)) else {
        return Ok(());
    };
    let option = name.replace('_', "-");
    Err(format!("the scene's edits do not fit another --{option}; --fresh drops them"))
}

/// Gives `merged` their paint, under our edits within `area`. Gives the extent of what we painted.
fn merge_paint(merged: &mut Scene, [base, ours, theirs]: [&Scene; 3], area: Rect) -> Option<Rect> {
    let mut extent = None;
    for grid in [Grid::Tiles, Grid::Pixels] {
        *merged.layer_mut(grid) = theirs.layer(grid).clone();
        for (span, material) in repainted(base, ours, grid, area) {
            merged.paint_span(grid, span, material);
            if material.is_some() {
                let pixels = span.area().scale(ours.cell_size(grid)).intersect(ours.bounds());
                extent = Some(pixels.union(extent.unwrap_or(pixels)));
            }
        }
    }
    extent
}

fn merge_player(ours: &mut Scene, base: &Scene, theirs: &Scene) {
    // A walk that has been recorded starts where the player stands now.
    let has_walks = ours.checks.iter().any(|it| matches!(it.claim, Claim::Walk { .. }));
    match (&mut ours.player, &base.player, &theirs.player) {
        _ if has_walks => {}
        (Some(player), Some(was), Some(now)) if player.at == was.at => player.at = now.at,
        (player @ None, None, now) => player.clone_from(now),
        _ => {}
    }
}

/// `imported` is the fingerprint of the art of the earlier import.
fn merge_art(ours: &mut Scene, imported: Option<u64>, theirs: Scene, report: &mut Report) {
    if ours.art.as_ref().map(Art::fingerprint) != imported {
        report.remarks.push("The art was changed or replaced here, and is kept.".into());
    } else if (&ours.art, ours.art_at) != (&theirs.art, theirs.art_at) {
        (ours.art, ours.art_at) = (theirs.art, theirs.art_at);
        ours.art.iter_mut().zip(imported).for_each(|(art, old)| art.succeed(old));
    }
}

/// The cells of `area` in which `ours` differs from `base`, with what it holds there.
fn repainted(base: &Scene, ours: &Scene, grid: Grid, area: Rect) -> Vec<(Span, Option<Material>)> {
    let (cells, mut edits) = (area.cells(ours.cell_size(grid)), Vec::new());
    for y in cells.rows() {
        ours.layer(grid).for_each_run(Span::new(y, cells.columns()), |run, material| {
            base.layer(grid).for_each_run(Span::new(y, run), |run, was| {
                edits.extend((was != material).then(|| (Span::new(y, run), material)));
            });
        });
    }
    edits
}
