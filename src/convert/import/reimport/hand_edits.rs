//! Recovers the level as it was imported, from a file whose imported part was edited by hand.
//!
//! Such a line no longer matches its checksum, but the level most likely still holds what was there.
//! With that put back, the edit differs from the level like any other, and is kept like any other.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    ops::Range,
};

use crate::{
    convert::import::report::{self, Report},
    format::{WrittenItem, checksum},
    geom::Pixel,
    raster::Span,
    scene::{Grid, Id, Imported, Layer, Light, Line, Material, Shape, Transform, World},
};

/// The differences between a line and the level's whose every combination is tried. More would let
/// a wrong one match a checksum of 24 bits by chance.
const MOST_DIFFERENCES: usize = 8;
/// The lines among which the missing ones are looked for at once. It is well under the 64 bits of
/// their hashes, for the same reason.
const MOST_SUSPECTS: usize = 40;

/// The old level while its lines are being put back.
struct Restorer<'a> {
    old: Imported,
    /// The new level in the old one's pixels and tiles; empty if it has been scaled.
    now: World,
    new: &'a Imported,
    /// The lines that were edited by hand and have changed in the level too, in words.
    doubts: Vec<String>,
}

/// `old` as it was imported, as far as `new` can tell. `transform` leads from one to the other.
pub fn undo<'a>(
    old: &'a Imported,
    new: &Imported,
    transform: Transform,
    report: &mut Report,
) -> Cow<'a, Imported> {
    if old.hand_edits == Default::default() {
        return Cow::Borrowed(old);
    }
    let back = Transform { shift: Pixel::default() - transform.shift, ..transform };
    let now = reframed(&new.level, back, &old.level).unwrap_or_else(|| old.level.blank());
    let mut restorer = Restorer { old: old.clone(), now, new, doubts: Vec::new() };
    for (&line, &checksum) in &old.hand_edits.changed {
        if let Line::Row(grid, y) = line {
            restorer.row(grid, y, checksum);
        }
    }
    restorer.items::<Shape>();
    restorer.items::<Light>();
    if !restorer.doubts.is_empty() {
        report.warnings.push(format!(
            "Edited by hand under `imported` and changed in the level too, so kept as yours: {}.",
            report::list(restorer.doubts.drain(..))
        ));
    }
    if old.hand_edits.missing != 0 && !restorer.deleted_lines() {
        report.warnings.push(
            "Lines under `imported` were deleted or merged, and the level has changed there too. \
             Whatever it holds now has come in; remove again what you do not want."
                .into(),
        );
    }
    Cow::Owned(restorer.old)
}

/// `level` after `transform`, with the size and the tiles of `other`; `None` if that scales it.
pub fn reframed(level: &World, transform: Transform, other: &World) -> Option<World> {
    let mut level = (transform.scale == 1.0).then(|| level.clone())?;
    level.reframe(other.bounds().moved(Pixel::default() - transform.shift)).ok()?;
    level.set_tile_size(other.tile_size() as u32).ok()?;
    Some(level)
}

/// The choice among `differences` that `is_right`. Taking them all is tried first.
fn right_choice<T: Clone>(differences: &[T], is_right: impl Fn(&[T]) -> bool) -> Option<Vec<T>> {
    let choices = if differences.len() <= MOST_DIFFERENCES { 1 << differences.len() } else { 0 };
    let choice = |bits: u64| chosen(differences, bits).cloned().collect();
    [differences.to_vec()].into_iter().chain((1..choices).map(choice)).find(|it| is_right(it))
}

fn chosen<T>(all: &[T], bits: u64) -> impl Iterator<Item = &T> {
    all.iter().enumerate().filter(move |it| bits >> it.0 & 1 == 1).map(|it| it.1)
}

impl Restorer<'_> {
    /// The runs of row `y` in which the new level differs from the old, with what it holds there.
    fn row_differences(&self, grid: Grid, y: i32) -> Vec<(Range<i32>, Option<Material>)> {
        let (old, mut runs) = (self.old.level.layer(grid), Vec::new());
        let row = Span::new(y, self.now.cells(grid).columns());
        self.now.layer(grid).for_each_run(row, |run, now| {
            old.for_each_run(Span::new(y, run), |run, was| {
                runs.extend((was != now).then_some((run, now)));
            });
        });
        runs
    }

    fn row(&mut self, grid: Grid, y: i32, checksum: u32) {
        let differences = self.row_differences(grid, y);
        let repaint = |layer: &mut Layer, runs: &[(Range<i32>, Option<Material>)]| {
            runs.iter()
                .for_each(|(run, material)| layer.paint(Span::new(y, run.clone()), *material))
        };
        let original = right_choice(&differences, |runs| {
            let mut layer = self.old.level.layer(grid).clone();
            repaint(&mut layer, runs);
            checksum::of_row(&layer, &self.now, grid, y) == checksum
        });
        // In doubt, the paint of both is kept: only what they agree on counts as the old level's.
        let runs = original.unwrap_or_else(|| {
            self.doubts.push(format!("row {y} of the {}", format!("{grid:?}").to_lowercase()));
            differences.into_iter().map(|(run, _)| (run, None)).collect()
        });
        repaint(self.old.level.layer_mut(grid), &runs);
    }

    fn items<T: WrittenItem>(&mut self) {
        let (now, edited) = (T::list(&self.now), T::list(&self.old.level).clone());
        let by_key: HashMap<_, _> = now.entries().map(|it| (&self.new.keys[&it.0], it.1)).collect();
        let by_checksum: HashMap<_, _> = now.iter().map(|it| (it.checksum(), it)).collect();
        let by_geometry: HashMap<_, _> = now.iter().map(|it| (it.geometry(), it)).collect();
        for (id, item) in edited.entries() {
            let Some(&checksum) = self.old.hand_edits.changed.get(&Line::Item(id)) else {
                continue;
            };
            let keyed = by_key.get(&self.old.keys[&id]);
            let same = match self.old.is_known_by_geometry(id) {
                true => by_geometry.get(&item.geometry()),
                false => keyed,
            };
            let suspects = [by_checksum.get(&checksum), same, keyed];
            let original = suspects.into_iter().flatten().find_map(|now| {
                let is_right =
                    |it: &[_]| item.changed(it).is_ok_and(|it| it.checksum() == checksum);
                item.changed(&right_choice(&now.changes_from(item), is_right)?).ok()
            });
            self.doubts.extend(original.is_none().then(|| item.description()));
            // In doubt, all that differs from the level is the user's, and so is an item that the
            // level does not have.
            let original = original.or(same.map(|&it| it.clone()));
            T::list_mut(&mut self.old.level).replace(id, original);
        }
    }

    /// Puts back the lines whose hashes add up to what is missing, if the new level has them.
    fn deleted_lines(&mut self) -> bool {
        let mut suspects = self.absent_items::<Shape>();
        suspects.extend(self.absent_items::<Light>());
        for grid in Grid::ALL {
            let (cells, blank) =
                (self.now.cells(grid), checksum::of_row(&Layer::default(), &self.now, grid, 0));
            let of_row = |scene: &World, y| checksum::of_row(scene.layer(grid), scene, grid, y);
            let rows = cells.rows().filter(|&y| of_row(&self.old.level, y) == blank);
            let rows = rows.map(|y| (y, of_row(&self.now, y))).filter(|it| it.1 != blank);
            suspects
                .extend(rows.map(|(y, it)| (Line::Row(grid, y), checksum::row_hash(grid, y, it))));
        }
        let missing = self.old.hand_edits.missing;
        let all = Some(&suspects).filter(|it| it.iter().fold(0, |xor, it| xor ^ it.1) == missing);
        let deleted = all.cloned().or_else(|| {
            suspects.chunks(MOST_SUSPECTS).find_map(|some| {
                let bits = subset_with_xor(some.iter().map(|it| it.1), missing)?;
                Some(chosen(some, bits).copied().collect())
            })
        });
        for &(line, _) in deleted.iter().flatten() {
            match line {
                Line::Item(id) => {
                    self.put_back::<Shape>(id);
                    self.put_back::<Light>(id);
                }
                Line::Row(grid, y) => {
                    for (run, material) in self.row_differences(grid, y) {
                        self.old.level.paint_span(grid, Span::new(y, run), material);
                    }
                }
            }
        }
        deleted.is_some()
    }

    /// The new level's items that the old one has no line for, each with the hash of its line.
    fn absent_items<T: WrittenItem>(&self) -> Vec<(Line, u64)> {
        let (old, now) = (T::list(&self.old.level), T::list(&self.now));
        let keys: HashSet<_> = old.ids().map(|id| &self.old.keys[&id]).collect();
        let geometries: HashSet<_> = old.iter().map(T::geometry).collect();
        let absent = now.entries().filter(|&(id, item)| match self.new.is_known_by_geometry(id) {
            true => !geometries.contains(&item.geometry()),
            false => !keys.contains(&self.new.keys[&id]),
        });
        let hash = |item: &T| checksum::item_hash(T::NOUN, item.checksum());
        absent.map(|(id, item)| (Line::Item(id), hash(item))).collect()
    }

    /// Adds to the old level the new one's item called `id`, if that is a `T`.
    fn put_back<T: WrittenItem>(&mut self, id: Id) {
        if let Some(item) = T::list(&self.now).get(id) {
            let restored = T::list_mut(&mut self.old.level).push(item.clone());
            self.old.keys.insert(restored, self.new.keys[&id].clone());
        }
    }
}

/// A bit for each of up to 64 `numbers`, set for some whose xor is `target`, by Gaussian elimination.
fn subset_with_xor(numbers: impl Iterator<Item = u64>, target: u64) -> Option<u64> {
    // Each is an xor of some of the numbers, with a leading bit of its own, and says of which.
    let mut basis: Vec<(u64, u64)> = Vec::new();
    let reduce = |start: (u64, u64), basis: &[(u64, u64)]| {
        basis.iter().fold(start, |(xor, bits), it| (xor, bits).min((xor ^ it.0, bits ^ it.1)))
    };
    for (index, number) in numbers.enumerate() {
        let reduced = reduce((number, 1 << index), &basis);
        basis.extend(Some(reduced).filter(|it| it.0 != 0));
    }
    let (rest, bits) = reduce((target, 0), &basis);
    (rest == 0).then_some(bits)
}
