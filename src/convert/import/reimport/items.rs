//! Carries the user's shapes and lights over to the new level, and the edits to the level's own.
//!
//! An item of the old level is one of the new if it has the same id or, with no id, the same
//! geometry. Nothing else pairs them, and the user's own items are never paired.

use std::collections::{HashMap, HashSet};

use super::merge::Merge;
use crate::{
    convert::import::report,
    format::{Changes, WrittenItem},
    geom::{Pixel, Point, Rect},
    scene::{Id, Imported, List, Scene, Transform, UniqueKeys},
};

/// How far rounding may move a point of a level that has been moved, in pixels at the larger scale.
const ROUNDING: f64 = 0.75;

/// How many items were added, changed and removed.
#[derive(Default)]
struct ItemCounts {
    added: usize,
    changed: usize,
    removed: usize,
}

/// The items that the user should hear of, each in words.
#[derive(Default)]
struct Conflicts {
    /// The user and the level both changed a field.
    overruled: Vec<String>,
    /// The user changed the item, and the level no longer has it.
    orphaned: Vec<String>,
    /// The user removed the item, the level no longer has it there, and it has no id to be followed by.
    untraced: Vec<String>,
    /// The item is the user's, and lies beyond the scene's new edge.
    outside: Vec<String>,
}

impl Merge<'_> {
    /// Gives `merged` the new level's items with the user's edits, and after them the user's own.
    pub(super) fn items<T: WrittenItem>(&mut self, merged: &mut Scene) {
        let Some(new) = self.fresh.imported() else { return };
        let (old, edited, now) =
            (T::list(&self.old.level), T::list(self.edited), T::list(self.fresh));
        let successors = successors::<T>(self.old, new, self.transform);
        let mut list = now.clone();
        let (mut theirs, mut ours, mut doubts) = <(ItemCounts, ItemCounts, Conflicts)>::default();
        for (id, was) in old.entries() {
            let (was, item) = (self.moved(was), edited.get(id).map(|it| self.moved(it)));
            let Some((successor, now)) =
                successors.get(&id).and_then(|&it| Some((it, now.get(it)?)))
            else {
                let is_untraced = item.is_none() && self.old.is_known_by_geometry(id);
                doubts.untraced.extend(is_untraced.then(|| was.description()));
                theirs.removed += 1;
                continue;
            };
            self.renamed.insert(id, successor);
            let their_changes = self.level_changes(&was, now);
            theirs.changed += usize::from(!their_changes.is_empty());
            match item {
                None => {
                    ours.removed += 1;
                    list.remove(successor);
                }
                Some(item) if item != was => {
                    ours.changed += 1;
                    let changes = item.changes_from(&was);
                    doubts.overruled.extend(overruled(&item, &changes, &their_changes));
                    list.replace(successor, Some(now.changed(&changes).unwrap_or(item)));
                }
                Some(_) => {}
            }
        }
        ours.added = self.own_items(&mut list, &successors, &mut doubts);
        theirs.added = now.len() - successors.len();
        if theirs.added == 0 {
            doubts.untraced.clear();
        }
        *T::list_mut(merged) = list;
        self.keep_keys::<T>(merged, &successors);
        self.tell::<T>(theirs, ours, doubts);
    }

    fn moved<T: WrittenItem>(&self, item: &T) -> T {
        let mut item = item.clone();
        item.transform(self.transform);
        item
    }

    /// The fields that the level has changed, apart from what a move or a new scale explains.
    fn level_changes<T: WrittenItem>(&self, was: &T, now: &T) -> Changes {
        let mut changes = now.changes_from(was);
        let has_stayed = is_near(was.points(), now.points(), self.transform);
        changes.retain(|(name, _)| match T::PLACED_FIELDS.iter().position(|it| it == name) {
            Some(0) => !has_stayed,
            Some(_) => self.transform.scale == 1.0,
            None => true,
        });
        changes
    }

    /// Adds to `list` the user's own items, and those that the user changed and the level has
    /// dropped. Says how many there are.
    fn own_items<T: WrittenItem>(
        &mut self,
        list: &mut List<T>,
        successors: &HashMap<Id, Id>,
        doubts: &mut Conflicts,
    ) -> usize {
        let (old, before) = (T::list(&self.old.level), list.len());
        for (id, item) in T::list(self.edited).entries() {
            if successors.contains_key(&id) || old.get(id) == Some(item) {
                continue;
            }
            let moved = self.moved(item);
            doubts.orphaned.extend(old.get(id).map(|_| moved.description()));
            let is_in = |item: &T, scene: &Scene| {
                item.points().iter().any(|it| scene.bounds().grow(1).contains(it.pixel()))
            };
            let has_left = is_in(item, self.edited) && !is_in(&moved, self.fresh);
            doubts.outside.extend(has_left.then(|| moved.description()));
            self.renamed.insert(id, list.push(moved));
        }
        list.len() - before
    }

    /// Lets each item keep the key that it had, by which another branch of the file may name it.
    fn keep_keys<T: WrittenItem>(&self, merged: &mut Scene, successors: &HashMap<Id, Id>) {
        let Some(Imported { level, keys, .. }) = merged.imported_mut() else { return };
        let (mut unique, kept) =
            (UniqueKeys::default(), successors.values().collect::<HashSet<_>>());
        for (old, &new) in successors {
            keys.insert(new, unique.claim(self.old.keys[old].clone()));
        }
        for id in T::list(level).ids().filter(|id| !kept.contains(id)) {
            keys.entry(id).and_modify(|key| *key = unique.claim(key.clone()));
        }
    }

    fn tell<T: WrittenItem>(&mut self, theirs: ItemCounts, ours: ItemCounts, doubts: Conflicts) {
        for (tally, counts) in [(&mut self.theirs, theirs), (&mut self.ours, ours)] {
            tally.count(T::NOUN, "added", counts.added);
            tally.count(T::NOUN, "changed", counts.changed);
            tally.count(T::NOUN, "removed", counts.removed);
        }
        let warnings = [
            (doubts.overruled, "Changed both by you and in the level, and left as you had it"),
            (doubts.orphaned, "Changed by you but gone from the level, and kept as your own"),
            (doubts.untraced, "Removed by you, and back among the new ones if the level moved it"),
            (doubts.outside, "Yours, and now outside the scene"),
        ];
        for (items, what) in warnings.into_iter().filter(|it| !it.0.is_empty()) {
            self.report.warnings.push(format!("{what}: {}.", report::list(items.into_iter())));
        }
    }
}

/// Names `item` and the fields to which the user and the level have given different values.
fn overruled<T: WrittenItem>(item: &T, ours: &Changes, theirs: &Changes) -> Option<String> {
    let clashes = theirs.iter().filter(|it| ours.iter().any(|our| our.0 == it.0 && our.1 != it.1));
    let fields: Vec<_> = clashes.map(|it| format!("`{}`", it.0)).collect();
    (!fields.is_empty()).then(|| format!("{} of {}", fields.join(" and "), item.description()))
}

fn is_near(a: &[Point], b: &[Point], transform: Transform) -> bool {
    let reach = ROUNDING * transform.scale.max(1.0);
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| (a - b).length() <= reach)
}

/// For each item of the `old` level that the `new` one still has, its id there.
fn successors<T: WrittenItem>(
    old: &Imported,
    new: &Imported,
    transform: Transform,
) -> HashMap<Id, Id> {
    let (was, now) = (T::list(&old.level), T::list(&new.level));
    let with_ids = now.ids().filter(|&id| !new.is_known_by_geometry(id));
    let by_key: HashMap<_, _> = with_ids.map(|id| (&new.keys[&id], id)).collect();
    let mut found: HashMap<Id, Id> =
        was.ids().filter_map(|id| Some((id, *by_key.get(&old.keys[&id])?))).collect();
    let mut taken: HashSet<Id> = found.values().copied().collect();

    // The rest are looked up by where they start, in squares as wide as rounding can move them.
    let side = (ROUNDING * transform.scale.max(1.0)).ceil();
    let square = |item: &T| (item.points()[0] * side.recip()).pixel();
    let mut unpaired = HashMap::<Pixel, Vec<(Id, &T)>>::new();
    for (id, item) in now.entries().filter(|it| !taken.contains(&it.0)) {
        unpaired.entry(square(item)).or_default().push((id, item));
    }
    // Of several in one place, those that are equal in every field are paired first.
    let is_alike = |pass, was: &T, now: &T| match pass {
        0 => was == now,
        1 => was.points() == now.points(),
        _ => is_near(was.points(), now.points(), transform),
    };
    for pass in 0..3 {
        for (id, item) in was.entries() {
            if found.contains_key(&id) {
                continue;
            }
            let mut item = item.clone();
            item.transform(transform);
            // Two different ids are two different items, even in one place.
            let may_be = |it: Id| old.is_known_by_geometry(id) || new.is_known_by_geometry(it);
            let near = Rect::spanning(square(&item), square(&item)).grow(1).pixels();
            let mut near = near.filter_map(|it| unpaired.get(&it)).flat_map(|it| it.iter());
            let is_free = |it: Id| !taken.contains(&it) && may_be(it);
            let successor = near.find(|&&(it, now)| is_free(it) && is_alike(pass, &item, now));
            if let Some(&(successor, _)) = successor {
                taken.insert(successor);
                found.insert(id, successor);
            }
        }
    }
    found
}
