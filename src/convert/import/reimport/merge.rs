//! The state of one merge of a scene's edits with its level.

use std::collections::HashMap;

use crate::{
    convert::import::report::Report,
    scene::{Id, Imported, Scene, Transform},
};

/// The scene with its edits and the level that they were made on, and the level as it is now.
pub struct Merge<'a> {
    pub edited: &'a Scene,
    pub old: &'a Imported,
    /// A new import, with the size and the tiles that the merged scene will have.
    pub fresh: &'a Scene,
    /// From the pixels of `edited` to those of `fresh`.
    pub transform: Transform,
    pub report: &'a mut Report,
    /// What the level has changed, and what the user has.
    pub theirs: ChangeList,
    pub ours: ChangeList,
    /// The id in the merged scene of each shape and light of `edited` or `old` that lives on.
    pub renamed: HashMap<Id, Id>,
}

/// A list of changes, as in `2 lights added, 1 shape removed, new art`.
#[derive(Default)]
pub struct ChangeList(pub Vec<String>);

impl ChangeList {
    /// Lists `count` things that are each a `noun`, with what was `done` to them, unless it is 0.
    pub fn count(&mut self, noun: &str, done: &str, count: usize) {
        let plural = if count == 1 { "" } else { "s" };
        self.note(&format!("{count} {noun}{plural} {done}"), count > 0);
    }

    pub fn note(&mut self, change: &str, has_happened: bool) {
        self.0.extend(has_happened.then(|| change.into()));
    }
}
