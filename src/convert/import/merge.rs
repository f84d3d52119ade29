//! Importing again. What differs between a scene and its last import was edited, and is kept.

use std::{
    collections::HashMap,
    fmt::Debug,
    io::{Read, Write},
    path::Path,
};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::Report;
use crate::{
    file::MAX_TEXT_BYTES,
    format,
    geom::{Pixel, Point, Rect},
    raster::Span,
    scene::{Art, Grid, Light, List, Material, Scene, Shape},
    strategy::Strategies,
};

/// `scene` as one short word. Its note holds the fingerprint of its art, and `art_at` the `origin`.
pub fn pack(scene: &Scene, origin: Pixel) -> String {
    let mut bare = scene.clone();
    (bare.note, bare.art_at) =
        (bare.art.take().map(|it| it.fingerprint().to_string()).unwrap_or_default(), origin);
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = packer
        .write_all(format::to_text(&bare, Path::new("")).as_bytes())
        .and_then(|()| packer.finish());
    STANDARD.encode(packed.expect("memory can always be written"))
}

fn unpack(word: &str) -> Option<Scene> {
    let mut text = String::new();
    ZlibDecoder::new(&*STANDARD.decode(word).ok()?)
        .take(MAX_TEXT_BYTES)
        .read_to_string(&mut text)
        .ok()?;
    format::parse_with(&text, Path::new(""), &Strategies::default(), &|_| Ok(None)).ok()
}

/// `fresh`, with the edits that made `edited` of an earlier import.
pub fn keep_edits(edited: &Scene, fresh: Scene, report: &mut Report) -> Result<Scene, String> {
    let (Some(old), Some(mut source)) = (&edited.source, fresh.source.clone()) else {
        return Ok(fresh);
    };
    let mut base = unpack(&old.as_imported).ok_or("the scene has lost its `as_imported`, so its edits cannot be told apart; --fresh drops them")?;
    if let Some(name) = ["scale", "tile_size", "level"]
        .into_iter()
        .find(|&it| old.options.get(it) != source.options.get(it))
    {
        return Err(format!(
            "the scene's edits do not fit another --{}; --fresh drops them",
            name.replace('_', "-")
        ));
    }
    let (mut ours, mut theirs, old_art) = (edited.clone(), fresh, base.note.parse().ok());
    let origins = [base.art_at, old.origin, source.origin];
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

    let (mut merged, mut kept) =
        (ours.clone(), into_frame(if is_resized { fitting.union(known) } else { fitting }));
    for grid in [Grid::Tiles, Grid::Pixels] {
        *merged.layer_mut(grid) = theirs.layer(grid).clone();
        for (span, material) in repainted(&base, &ours, grid, into_frame(known)) {
            merged.paint_span(grid, span, material);
            kept = material.map_or(kept, |_| {
                kept.union(span.area().scale(ours.cell_size(grid)).intersect(ours.bounds()))
            });
        }
    }
    merged.shapes = merge_items(&base.shapes, &ours.shapes, &theirs.shapes);
    merged.lights = merge_items(&base.lights, &ours.lights, &theirs.lights);
    merged.ambient = if ours.ambient == base.ambient { theirs.ambient } else { ours.ambient };
    // A walk that has been recorded starts where the player stands now.
    if ours.player == base.player && ours.checks.is_empty() {
        merged.player = theirs.player;
    }
    if ours.art.as_ref().map(Art::fingerprint) != old_art {
        report.remarks.push("The art was changed or replaced here, and is kept.".into());
    } else if (&ours.art, ours.art_at) != (&theirs.art, theirs.art_at) {
        (merged.art, merged.art_at) = (theirs.art, theirs.art_at);
        merged.art.iter_mut().zip(old_art).for_each(|(art, old)| art.succeed(old));
    }
    let places = merged
        .checks
        .iter()
        .filter_map(|it| it.claim.region().or(it.claim.pixel().map(|it| Rect::spanning(it, it))));
    let kept = places.fold(kept, Rect::union);
    source.origin = Pixel::new(-frame.left, -frame.top);
    merged.source = Some(source);
    merged.reframe(kept).map_err(|it| it.to_string())?;
    report.remarks.push("The scene's own lights, checks and edits are kept.".into());
    Ok(merged)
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

/// A light or a shape. Neither has an identity in a file, so one is known by its place or its name.
trait Item: Clone + Debug {
    fn name(&self) -> &str;
    fn points(&mut self) -> &mut [Point];

    fn keys(&self) -> impl Iterator<Item = String> {
        let name = Some(format!("name {}", self.name())).filter(|_| !self.name().is_empty());
        [format!("{self:?}"), format!("{:?}", self.clone().points())].into_iter().chain(name)
    }
}

impl Item for Light {
    fn name(&self) -> &str {
        &self.name
    }

    fn points(&mut self) -> &mut [Point] {
        std::slice::from_mut(&mut self.at)
    }
}

impl Item for Shape {
    fn name(&self) -> &str {
        &self.name
    }

    fn points(&mut self) -> &mut [Point] {
        &mut self.points
    }
}

/// For each of `items`, the one of `base` that it comes from: an equal one, or else one in the same
/// place, or else one of the same name.
fn ancestors<T: Item>(base: &[&T], items: &List<T>) -> Vec<Option<usize>> {
    let (mut found, mut taken) = (vec![None; items.len()], vec![false; base.len()]);
    let mut known: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, item) in base.iter().enumerate().rev() {
        item.keys().for_each(|key| known.entry(key).or_default().push(index));
    }
    for pass in 0..3 {
        for (found, item) in found.iter_mut().zip(items.iter()).filter(|it| it.0.is_none()) {
            let Some(alike) = item.keys().nth(pass).and_then(|key| known.get_mut(&key)) else {
                continue;
            };
            *found = std::iter::from_fn(|| alike.pop())
                .find(|&it| !std::mem::replace(&mut taken[it], true));
        }
    }
    found
}

fn merge_items<T: Item + PartialEq>(base: &List<T>, ours: &List<T>, theirs: &List<T>) -> List<T> {
    let (base, mut merged): (Vec<&T>, _) = (base.iter().collect(), ours.clone());
    let (mut successors, mut origins) =
        (vec![None; base.len()], ancestors(&base, ours).into_iter());
    let mut added = Vec::new();
    for (ancestor, item) in ancestors(&base, theirs).into_iter().zip(theirs.iter()) {
        match ancestor {
            Some(index) => successors[index] = Some(item),
            None => added.push(item.clone()),
        }
    }
    merged.retain_mut(|item| {
        let Some(index) = origins.next().flatten() else { return true };
        let (mut was, Some(mut now)) = (base[index].clone(), successors[index].cloned()) else {
            return item != base[index];
        };
        if *item == was {
            *item = now;
        } else if item.points() == was.points() && now.points().len() == was.points().len() {
            item.points().copy_from_slice(now.points());
        }
        true
    });
    added.into_iter().for_each(|item| _ = merged.push(item));
    merged
}
