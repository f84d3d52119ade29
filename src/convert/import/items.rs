//! Merges a level's changes to its lights or shapes with those made to the scene.

use std::{collections::HashMap, fmt::Debug};

use crate::{
    geom::Point,
    scene::{Light, List, Shape},
};

/// Pairs of items that may be compared by their distance, which take about a second.
const MOST_PAIRS: usize = 1 << 22;

/// A light or a shape.
pub trait Item: Clone + Debug + PartialEq {
    fn name(&self) -> &str;
    fn points(&self) -> &[Point];
    /// It, wherever it may be.
    fn unplaced(&self) -> Self;
    /// Takes from `now` each field that is still as it `was`.
    fn follow(&mut self, was: &Self, now: &Self);
}

/// [`Item::follow`] for the fields that are named, which must be all.
macro_rules! follow {
    ($ours:ident, $was:ident, $now:ident: $($field:ident)*) => {{
        let Self { $($field),* } = $ours;
        $(if *$field == $was.$field {
            $field.clone_from(&$now.$field);
        })*
    }};
}

impl Item for Light {
    fn name(&self) -> &str {
        &self.name
    }

    fn points(&self) -> &[Point] {
        std::slice::from_ref(&self.at)
    }

    fn unplaced(&self) -> Self {
        Self { at: Point::default(), ..self.clone() }
    }

    fn follow(&mut self, was: &Self, now: &Self) {
        follow!(self, was, now: name at radius color intensity source_radius falloff cone flicker
            seed route night_only muted note)
    }
}

impl Item for Shape {
    fn name(&self) -> &str {
        &self.name
    }

    fn points(&self) -> &[Point] {
        &self.points
    }

    fn unplaced(&self) -> Self {
        Self { points: self.points.iter().map(|&it| it - self.points[0]).collect(), ..self.clone() }
    }

    fn follow(&mut self, was: &Self, now: &Self) {
        follow!(self, was, now: name points width material closed filled door note)
    }
}

/// An item, and what its level knows it by.
type Known<'a, T> = (&'a T, Option<&'a String>);

/// What an item has in common with its ancestor, if the sign applies to it.
type Sign<'a, T> = &'a dyn Fn(&Known<T>) -> Option<String>;

fn known<'a, T: Item>(items: &'a List<T>, identities: &'a [String]) -> Vec<Known<'a, T>> {
    let identity = |index| identities.get(index).filter(|it: &&String| !it.is_empty());
    items.iter().enumerate().map(|(index, item)| (item, identity(index))).collect()
}

/// For each of `items`, the one of `base` that it comes from. Signs are tried from the surest to
/// the weakest, and where several items show the same one, the nearest are paired.
fn ancestors<T: Item>(base: &[Known<T>], items: &[Known<T>]) -> Vec<Option<usize>> {
    let have_identities = [base, items].iter().all(|all| all.iter().any(|it| it.1.is_some()));
    let is_nameless = |it: &Known<T>| !have_identities || it.1.is_none();
    let signs: [Sign<T>; 6] = [
        &|it| it.1.map(|identity| format!("{identity} {:?}", it.0)),
        &|it| Some(format!("{:?}", it.0)),
        &|it| it.1.cloned(),
        &|it| Some(format!("{:?}", it.0.points())),
        &|it| is_nameless(it).then(|| format!("{:?}", it.0.unplaced())),
        &|it| is_nameless(it).then(|| it.0.name().into()),
    ];
    let (mut found, mut taken) = (vec![None; items.len()], vec![false; base.len()]);
    for sign in signs {
        let mut alike: HashMap<String, [Vec<usize>; 2]> = HashMap::new();
        let old = (0..base.len()).filter(|&it| !taken[it]).map(|it| (0, it, &base[it]));
        let new = (0..items.len()).filter(|&it| found[it].is_none()).map(|it| (1, it, &items[it]));
        for (side, index, item) in old.chain(new) {
            sign(item).into_iter().for_each(|it| alike.entry(it).or_default()[side].push(index));
        }
        for [old, new] in alike.into_values() {
            let mut pairs: Vec<_> = match old.len() * new.len() <= MOST_PAIRS {
                true => old.iter().flat_map(|&a| new.iter().map(move |&b| (a, b))).collect(),
                false => old.into_iter().zip(new).collect(),
            };
            let start = |it: &Known<T>| it.0.points().first().copied().unwrap_or_default();
            pairs.sort_by_cached_key(|&(a, b)| {
                (start(&base[a]) - start(&items[b])).length().to_bits()
            });
            for (old, new) in pairs {
                if !taken[old] && found[new].is_none() {
                    (taken[old], found[new]) = (true, Some(old));
                }
            }
        }
    }
    found
}

/// `ours`, with the changes that made `theirs` of `base`. Those two come with their identities.
pub fn merge<T: Item>(
    base: (&List<T>, &[String]),
    ours: &List<T>,
    theirs: (&List<T>, &[String]),
) -> List<T> {
    let (base, theirs) = (known(base.0, base.1), known(theirs.0, theirs.1));
    let (mut successors, mut added) = (vec![None; base.len()], Vec::new());
    for (ancestor, (item, _)) in ancestors(&base, &theirs).into_iter().zip(theirs) {
        match ancestor {
            Some(index) => successors[index] = Some(item),
            None => added.push(item.clone()),
        }
    }
    let (mut merged, mut origins) = (ours.clone(), ancestors(&base, &known(ours, &[])).into_iter());
    merged.retain_mut(|item| {
        let Some(index) = origins.next().flatten() else { return true };
        let (was, now) = (base[index].0, successors[index]);
        now.inspect(|now| item.follow(was, now)).is_some() || item != was
    });
    added.into_iter().for_each(|item| _ = merged.push(item));
    merged
}
