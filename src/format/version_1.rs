//! Migrates an imported scene of version 1, which held a packed copy of its level in `as_imported`.

use std::{
    collections::{HashMap, VecDeque},
    io::Read,
    path::Path,
    sync::Arc,
};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use flate2::read::ZlibDecoder;
use serde::Deserialize;

use super::{WrittenItem, read};
use crate::{
    file::MAX_TEXT_BYTES,
    geom::Pixel,
    scene::{Id, Imported, LevelIds, Light, List, Scene, Shape, comments::Anchor, limits},
    strategy::Strategies,
};

/// `as_imported` is this as JSON, compressed with zlib, in base64.
#[derive(Deserialize)]
struct Snapshot {
    /// The text of the scene as it was imported, with no art or source.
    scene: String,
    /// The fingerprint of its art.
    art: Option<u64>,
    /// Where the level's own origin lay in it.
    origin: Pixel,
    identities: LevelIds,
}

/// Gives the `source` of `scene` the level that is packed in `as_imported`. The scene's paint and
/// items stay as they are, and in their order. If the packed copy is damaged, nothing changes.
pub fn migrate(scene: &mut Scene, as_imported: &str) {
    let Some(mut imported) = unpack(scene, as_imported) else { return };
    let mut keys = HashMap::new();
    let mut renamed = share_ids::<Shape>(scene, &mut imported, &mut keys);
    renamed.extend(share_ids::<Light>(scene, &mut imported, &mut keys));
    imported.keys = keys;
    Arc::make_mut(&mut scene.comments).refile(|anchor| match anchor {
        Anchor::Item(id) => Anchor::Item(*renamed.get(&id).unwrap_or(&id)),
        // The rows that they were about are the level's.
        Anchor::Row(field, y) => Anchor::Row(format!("imported.{field}"), y),
        Anchor::Field(name) if name == "as_imported" => Anchor::Field("imported".into()),
        other => other,
    });
    scene.source.iter_mut().for_each(|it| it.imported = Some(Arc::new(imported.clone())));
}

/// The level in `as_imported`, with the size and the tiles that `scene` has now.
fn unpack(scene: &Scene, as_imported: &str) -> Option<Imported> {
    let (packed, mut json) = (STANDARD.decode(as_imported).ok()?, String::new());
    ZlibDecoder::new(&*packed).take(MAX_TEXT_BYTES).read_to_string(&mut json).ok()?;
    let Snapshot { scene: text, art, origin, mut identities } = serde_json::from_str(&json).ok()?;
    // A copy has no copy of its own, and one that claims to could nest without end.
    let (mut level, _) =
        read::parse_as_written(&text, Path::new(""), &Strategies::default(), &|_| Ok(None)).ok()?;
    for id in &mut identities.shapes {
        id.truncate(id.strip_suffix("/0").unwrap_or(id).len());
    }
    level = level.level_part().into();
    level.source.clone_from(&scene.source);
    let imported = Imported::new(&level, &identities, level.tile_size().into());
    level.source.as_mut()?.imported = Some(Imported { art, ..imported }.into());
    let now = scene.source.as_ref()?.origin;
    limits::holds(origin.corner() - now.corner()).then_some(())?;
    level.reframe(scene.bounds().moved(origin - now)).ok()?;
    level.set_tile_size(scene.tile_size() as u32).ok()?;
    level.imported().cloned()
}

/// Gives each of the scene's items that is the level's the same id in both, and puts its key in
/// `keys`. Says what id each of the scene's items has now.
fn share_ids<T: WrittenItem>(
    scene: &mut Scene,
    imported: &mut Imported,
    keys: &mut HashMap<Id, String>,
) -> HashMap<Id, Id> {
    let (ours, level) = (T::list(scene), T::list(&imported.level));
    let mut originals = originals(ours, level);
    let (mut all, mut renamed, mut edits) = (List::default(), HashMap::new(), Vec::new());
    let mut left: HashMap<Id, &T> = level.entries().collect();
    for (old, item) in ours.entries() {
        let original = originals.remove(&old).and_then(|it| left.remove_entry(&it));
        let id = all.push(original.map_or(item, |it| it.1).clone());
        keys.extend(original.map(|it| (id, imported.keys[&it.0].clone())));
        edits.push((id, Some(item.clone())));
        renamed.insert(old, id);
    }
    for (old, item) in level.entries().filter(|it| left.contains_key(&it.0)) {
        let id = all.push(item.clone());
        keys.insert(id, imported.keys[&old].clone());
        edits.push((id, None));
    }
    *T::list_mut(&mut imported.level) = all.filtered(|id, _| keys.contains_key(&id));
    edits.into_iter().for_each(|(id, item)| all.replace(id, item));
    *T::list_mut(scene) = all;
    renamed
}

/// For those of `ours` that are equal to an item of `level`, or else have its geometry, that item.
///
/// Version 1 did not record which item was which. One that was moved cannot be told from one of the
/// user's own, so it counts as that, and its original as removed.
fn originals<T: WrittenItem>(ours: &List<T>, level: &List<T>) -> HashMap<Id, Id> {
    let signs: [fn(&T) -> String; 2] = [T::text, T::geometry];
    let (mut found, mut left) = (HashMap::new(), level.entries().collect::<Vec<_>>());
    for sign in signs {
        let mut alike = HashMap::<String, VecDeque<(Id, &T)>>::new();
        left.into_iter().for_each(|it| alike.entry(sign(it.1)).or_default().push_back(it));
        for (id, item) in ours.entries() {
            if !found.contains_key(&id)
                && let Some((original, _)) =
                    alike.get_mut(&sign(item)).and_then(|it| it.pop_front())
            {
                found.insert(id, original);
            }
        }
        left = alike.into_values().flatten().collect();
        left.sort_by_key(|it| it.0);
    }
    found
}
