//! Comments typed into a scene file, filed by what they belong to so that saving keeps them.

use std::collections::BTreeMap;

use super::Id;

/// A line of a saved scene file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Anchor {
    /// The header that opens the file.
    Header,
    /// The line that opens the scene.
    Opening,
    /// A field of the scene; for a list, the line that opens it.
    Field(String),
    /// A row of the named grid.
    Row(String, i32),
    /// A light, shape, blocker or check.
    Item(Id),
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
#[derive(Debug, Default)]
pub struct Comments(pub BTreeMap<Anchor, Remarks>);

impl PartialEq for Comments {
    /// Scenes that differ only in their comments are equal.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
