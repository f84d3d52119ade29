//! Finds the edits that have a place, and so depend on how far the level has moved.

use super::paint;
use crate::{
    format::WrittenItem,
    scene::{Art, Claim, Imported, Light, Scene, Shape},
};

/// Whether the player starts wherever the level says. A recorded walk starts where it stands now.
pub fn player_follows(edited: &Scene, old: &Imported) -> bool {
    let start = |scene: &crate::World| scene.player.as_ref().map(|it| it.at);
    start(edited) == start(&old.level)
        && !edited.checks.iter().any(|it| matches!(it.claim, Claim::Walk { .. }))
}

/// Names each edit that would be lost or misplaced if the level's contents were not followed.
pub fn placed_edits<'a>(edited: &'a Scene, old: &'a Imported) -> impl Iterator<Item = String> {
    let by_hand = &old.hand_edits;
    let others = [
        ("your paint", paint::has_edits(edited, &old.level)),
        ("your blockers", !edited.blockers.is_empty()),
        ("the player", edited.player.is_some() && !player_follows(edited, old)),
        ("your art", edited.art.as_ref().is_some_and(|it| Some(Art::fingerprint(it)) != old.art)),
        ("the scene's size", edited.bounds() != old.area),
        ("the lines edited by hand", !by_hand.changed.is_empty() || by_hand.missing != 0),
    ];
    let checks = edited.checks.iter();
    let checks = checks.filter(|it| it.claim.pixel().is_some() || it.claim.region().is_some());
    placed_items::<Light>(edited, old)
        .chain(placed_items::<Shape>(edited, old))
        .chain(others.into_iter().filter(|it| it.1).map(|it| it.0.into()))
        .chain(checks.map(|it| format!("the check {:?}", it.title())))
}

/// The user's own items, and those of the level that were moved, or that were edited and are known
/// only by where they are.
fn placed_items<'a, T: WrittenItem>(
    edited: &'a Scene,
    old: &'a Imported,
) -> impl Iterator<Item = String> {
    let (ours, level) = (T::list(edited), T::list(&old.level));
    let own = ours.entries().filter(|it| level.get(it.0).is_none());
    let changed = level.entries().filter(|&(id, was)| match ours.get(id) {
        now if old.is_known_by_geometry(id) => now != Some(was),
        Some(now) => now.changes_from(was).iter().any(|it| T::PLACED_FIELDS.contains(&it.0)),
        None => false,
    });
    own.chain(changed).map(|it| it.1.description())
}
