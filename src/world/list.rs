//! An ordered list whose items keep an identity, and whose copies share what they have not changed.

use std::{
    ops::{Index, IndexMut},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Items in a page: the most that one edit copies.
const PAGE: usize = 64;

/// Names an item of a [`List`] through edits, undo and redo. It is never saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u64);

type Page<T> = Vec<(Id, T)>;

/// A scene's lights, shapes, blockers or checks, in file order. Equality ignores the ids.
///
/// ```
/// use rushlight::scene::{Light, List};
///
/// let mut lights = List::default();
/// let [candle, torch] = [20.0, 90.0].map(|radius| lights.push(Light::new((8.0, 8.0), radius)));
/// lights.remove(candle);
/// lights[torch].flicker = 0.1;
/// for light in &lights {
///     assert_eq!((light.radius, light.flicker), (90.0, 0.1));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct List<T> {
    /// No page is empty, and ids rise throughout.
    pages: Arc<Vec<Arc<Page<T>>>>,
    revision: Revision,
}

/// Two lists have the same one only if one is an unchanged copy of the other, or both are new.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(u64);

/// A number that has never been given before, from 1.
fn fresh_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<T: Clone> List<T> {
    /// The number of items.
    pub fn len(&self) -> usize {
        self.pages.iter().map(|page| page.len()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// The items, in order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries().map(|(_, item)| item)
    }

    /// The items with their ids, in order.
    pub fn entries(&self) -> impl Iterator<Item = (Id, &T)> {
        self.pages.iter().flat_map(|page| page.iter().map(|(id, item)| (*id, item)))
    }

    /// The items' ids, in order.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.entries().map(|(id, _)| id)
    }

    /// The item called `id`, unless it was removed.
    pub fn get(&self, id: Id) -> Option<&T> {
        self.find(id).map(|(page, index)| &self.pages[page][index].1)
    }

    /// The item called `id`, to change.
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let (page, index) = self.find(id)?;
        Some(&mut Arc::make_mut(&mut self.pages_mut()[page])[index].1)
    }

    /// Adds an item at the end.
    pub fn push(&mut self, item: T) -> Id {
        let (id, pages) = (Id(fresh_number()), self.pages_mut());
        match pages.last_mut().filter(|page| page.len() < PAGE) {
            Some(page) => Arc::make_mut(page).push((id, item)),
            None => pages.push(Arc::new(vec![(id, item)])),
        }
        id
    }

    /// Takes out the item called `id`.
    pub fn remove(&mut self, id: Id) -> Option<T> {
        let (page, index) = self.find(id)?;
        let pages = self.pages_mut();
        let (_, item) = Arc::make_mut(&mut pages[page]).remove(index);
        if pages[page].is_empty() {
            pages.remove(page);
        }
        Some(item)
    }

    /// Puts `item` in the place of the one called `id`, or with `None` removes that.
    pub(crate) fn replace(&mut self, id: Id, item: Option<T>) {
        match item {
            Some(item) => self[id] = item,
            None => _ = self.remove(id),
        }
    }

    /// The items, in order, to change. The list then shares none with its copies.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.pages_mut().iter_mut().flat_map(Arc::make_mut).map(|(_, item)| item)
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Changes every item, and keeps those for which `keep` says so.
    pub fn retain_mut(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.pages_mut().retain_mut(|page| {
            Arc::make_mut(page).retain_mut(|(_, item)| keep(item));
            !page.is_empty()
        });
    }

    /// The items that `keep` accepts, with the same ids.
    pub fn filtered(&self, keep: impl Fn(Id, &T) -> bool) -> Self {
        let kept: Vec<_> = self
            .pages
            .iter()
            .flat_map(|page| page.iter())
            .filter(|(id, item)| keep(*id, item))
            .collect();
        let page = |items: &[&(Id, T)]| Arc::new(items.iter().copied().cloned().collect());
        Self {
            pages: Arc::new(kept.chunks(PAGE).map(page).collect()),
            revision: Revision(fresh_number()),
        }
    }

    /// Whether this is an unchanged copy of `other`, without reading any item.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        self.revision == other.revision
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    fn pages_mut(&mut self) -> &mut Vec<Arc<Page<T>>> {
        self.revision = Revision(fresh_number());
        Arc::make_mut(&mut self.pages)
    }

    fn find(&self, id: Id) -> Option<(usize, usize)> {
        let page = self.pages.partition_point(|page| page[0].0 <= id).checked_sub(1)?;
        Some((page, self.pages[page].binary_search_by_key(&id, |(id, _)| *id).ok()?))
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { pages: Arc::default(), revision: Revision::default() }
    }
}

impl<T: Clone + PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is_copy_of(other) || self.iter().eq(other.iter())
    }
}

impl<T: Clone> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        list.extend(items);
        list
    }
}

impl<T: Clone> Extend<T> for List<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| _ = self.push(item));
    }
}

impl<'a, T: Clone> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = Box<dyn Iterator<Item = &'a T> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl<'a, T: Clone> IntoIterator for &'a mut List<T> {
    type Item = &'a mut T;
    type IntoIter = Box<dyn Iterator<Item = &'a mut T> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter_mut())
    }
}

impl<T: Clone> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter().cloned().collect::<Vec<_>>().into_iter()
    }
}

/// Panics if the item was removed; [`List::get`] does not.
impl<T: Clone> Index<Id> for List<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        self.get(id).expect("the list has no item with this id")
    }
}

impl<T: Clone> IndexMut<Id> for List<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        self.get_mut(id).expect("the list has no item with this id")
    }
}

impl<T: Clone + Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, T: Clone + Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_outlive_removals_and_copies_keep_their_items() {
        let original: List<usize> = (0..200).collect();
        let ids: Vec<Id> = original.entries().map(|(id, _)| id).collect();
        let mut list = original.clone();
        for &id in &ids[50..140] {
            list.remove(id);
        }
        *list.get_mut(ids[150]).unwrap() = 0;
        assert_eq!((list.len(), list.get(ids[70]), list.get(ids[140])), (110, None, Some(&140)));
        assert!(original.iter().copied().eq(0..200));
    }
}
