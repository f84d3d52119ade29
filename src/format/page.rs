//! Lays out the lines of a scene file, each with the comments that were filed under it.

use std::{collections::BTreeSet, fmt::Display};

use crate::scene::comments::{Anchor, Comments};

/// Spaces for each level of brackets.
const INDENT: usize = 4;

/// The text of a file, as far as it has been written.
pub struct Page<'a> {
    pub text: String,
    comments: &'a Comments,
    /// What the names of fields start with in anchors: empty, or a section's name and a dot.
    prefix: String,
    /// The brackets that are open.
    depth: usize,
}

impl<'a> Page<'a> {
    pub fn new(comments: &'a Comments) -> Self {
        Self { text: String::new(), comments, prefix: String::new(), depth: 0 }
    }

    /// What anchors call the field `name` of the section that is being written.
    pub fn path(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    fn has_comments(&self, anchor: &Anchor) -> bool {
        self.comments.0.contains_key(anchor)
    }

    /// The rows of the field `name` that have comments.
    pub fn commented_rows(&self, name: &str) -> BTreeSet<i32> {
        let row = |y| Anchor::Row(self.path(name), y);
        let anchors = self.comments.0.range(row(i32::MIN)..=row(i32::MAX)).map(|it| it.0);
        anchors.filter_map(|it| if let Anchor::Row(_, y) = it { Some(*y) } else { None }).collect()
    }

    pub fn comments_above(&mut self, anchor: &Anchor) {
        for comment in self.comments.0.get(anchor).iter().flat_map(|remarks| &remarks.above) {
            self.text += &format!("{:1$}{comment}\n", "", self.depth * INDENT);
        }
    }

    fn end_line(&mut self, anchor: &Anchor, line: impl Display) {
        self.text += &format!("{:1$}{line}", "", self.depth * INDENT);
        for comment in self.comments.0.get(anchor).iter().flat_map(|remarks| &remarks.beside) {
            self.text += &format!(" {comment}");
        }
        self.text.push('\n');
    }

    pub fn line(&mut self, anchor: Anchor, line: impl Display) {
        self.comments_above(&anchor);
        self.end_line(&anchor, line);
    }

    /// Writes a line that ends in an opening bracket.
    pub fn open(&mut self, anchor: Anchor, line: impl Display) {
        self.line(anchor, line);
        self.depth += 1;
    }

    /// Writes a line that starts with a closing bracket.
    pub fn close(&mut self, anchor: Anchor, line: impl Display) {
        self.comments_above(&anchor);
        self.depth -= 1;
        self.end_line(&anchor, line);
    }

    /// A field at its default is left out, unless it has a comment to carry.
    pub fn field(&mut self, name: &str, value: impl Display, needed: bool) {
        let anchor = Anchor::Field(self.path(name));
        if needed || self.has_comments(&anchor) {
            self.line(anchor, format!("{name}: {value},"));
        }
    }

    pub fn optional(&mut self, name: &str, value: Option<String>) {
        self.field(name, value.as_deref().unwrap_or("None"), value.is_some());
    }

    /// Writes a field with a line for each of its items, unless it has no items and no comments.
    pub fn list(
        &mut self,
        name: &str,
        brackets: [char; 2],
        lines: impl IntoIterator<Item = (Anchor, String)>,
    ) {
        self.block(name, brackets, |page| {
            lines.into_iter().for_each(|(anchor, line)| page.line(anchor, line + ","))
        });
    }

    /// Writes a field that has `fields` of its own, unless they write nothing.
    pub fn section(&mut self, name: &str, fields: impl FnOnce(&mut Self)) {
        self.block(name, ['(', ')'], |page| {
            page.prefix = format!("{name}.");
            fields(page);
            page.prefix.clear();
        });
    }

    fn block(&mut self, name: &str, [open, close]: [char; 2], contents: impl FnOnce(&mut Self)) {
        let (opening, closing) = (Anchor::Field(self.path(name)), Anchor::EndOf(self.path(name)));
        let (start, is_commented) =
            (self.text.len(), self.has_comments(&opening) || self.has_comments(&closing));
        self.open(opening, format!("{name}: {open}"));
        let inside = self.text.len();
        contents(self);
        let is_needed = is_commented || self.text.len() > inside;
        self.close(closing, format!("{close},"));
        if !is_needed {
            self.text.truncate(start);
        }
    }
}
