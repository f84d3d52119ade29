//! Comments typed into a scene file, filed by what they belong to so that saving keeps them.

use std::collections::BTreeMap;

use crate::world::Id;

/// A line of a saved scene file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Anchor {
    /// The header that opens the file.
    Header,
    /// The line that opens the scene.
    Opening,
    /// A field of the scene, or as in `imported.lights` of a section; for a list, the line that opens it.
    Field(String),
    /// A row of the named grid.
    Row(String, i32),
    /// A light, shape, blocker or check.
    Item(Id),
    /// The line of the named list that has this key.
    Entry(String, String),
    /// The line that closes the named list.
    EndOf(String),
    /// The line that closes the scene.
    Closing,
    /// Whatever follows the scene.
    Footer,
}

/// The comments of one line, each with its `//` or `/* */`.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    pub above: Vec<String>,
    pub beside: Vec<String>,
}

/// Every comment of a file.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only saving reads them"))]
pub struct Comments(pub BTreeMap<Anchor, Remarks>);

#[cfg(feature = "files")]
impl Comments {
    /// Moves each comment to the line that `moved` gives for its own.
    pub fn refile(&mut self, moved: impl Fn(Anchor) -> Anchor) {
        for (anchor, Remarks { above, beside }) in std::mem::take(&mut self.0) {
            let remarks = self.0.entry(moved(anchor)).or_default();
            remarks.above.extend(above);
            // A line comment would swallow any that came after it.
            let place =
                if remarks.beside.is_empty() { &mut remarks.beside } else { &mut remarks.above };
            place.extend(beside);
        }
    }
}

impl PartialEq for Comments {
    /// Scenes that differ only in their comments are equal.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
