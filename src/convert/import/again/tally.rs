//! Puts changes into words: those of the level, and those of the user.

use std::fmt;

use super::{paint, player_follows};
use crate::{
    format::WrittenItem,
    scene::{Art, Imported, Light, Scene, Shape},
};

/// A list of changes, as in `2 lights added, 1 shape removed, new art`.
#[derive(Default)]
pub struct Tally(Vec<String>);

impl Tally {
    /// Lists `count` things that are each a `noun`, with what was `done` to them, unless it is 0.
    pub fn count(&mut self, noun: &str, done: &str, count: usize) {
        let plural = if count == 1 { "" } else { "s" };
        self.note(&format!("{count} {noun}{plural} {done}"), count > 0);
    }

    pub fn note(&mut self, change: &str, has_happened: bool) {
        self.0.extend(has_happened.then(|| change.into()));
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join(", "))
    }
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
