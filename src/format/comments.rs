//! Files each comment of a scene's text under the line that will carry it when the scene is saved.
//!
//! A comment that follows a value on the same line stays beside it. Any other belongs to the value
//! that holds it, or else to the next one.

use std::collections::BTreeMap;

use super::{
    outline::{Node, Outline},
    syntax,
};
use crate::scene::{
    Id, Scene,
    comments::{Anchor, Comments, Remarks},
};

/// A stretch of the text that is saved as one line.
struct Line {
    start: usize,
    end: usize,
    anchor: Anchor,
}

/// The comments of `text`, which `scene` was read from.
pub fn collect(text: &str, scene: &Scene) -> Comments {
    if !text.contains("//") && !text.contains("/*") {
        return Comments::default();
    }
    let outline = Outline::of(text);
    let mut layout = Layout { text, outline: &outline, scene, lines: Vec::new() };
    let header = Line { start: 0, end: outline.header_end, anchor: Anchor::Header };
    layout.lines.extend((header.end > 0).then_some(header));
    layout.brackets(&outline.root, [Anchor::Opening, Anchor::Closing], |layout| {
        outline.root.children.iter().for_each(|field| layout.field("", field))
    });
    let (lines, mut filed) = (layout.lines, BTreeMap::<Anchor, Remarks>::new());
    for comment in outline.comments {
        let next = lines.partition_point(|line| line.end <= comment.start);
        let inside_next = lines.get(next).is_some_and(|line| line.start < comment.start);
        let before = lines[..next].last().filter(|_| !inside_next);
        let list = match before.filter(|line| !text[line.end..comment.start].contains('\n')) {
            Some(line) => &mut filed.entry(line.anchor.clone()).or_default().beside,
            None => {
                let anchor = lines.get(next).map_or(Anchor::Footer, |line| line.anchor.clone());
                &mut filed.entry(anchor).or_default().above
            }
        };
        list.push(text[comment].trim_end().into());
    }
    Comments(filed)
}

/// Divides a text into the lines that it will be saved as.
struct Layout<'a> {
    text: &'a str,
    outline: &'a Outline<'a>,
    scene: &'a Scene,
    lines: Vec<Line>,
}

impl Layout<'_> {
    fn whole(&mut self, node: &Node, anchor: Anchor) {
        self.lines.push(Line { start: node.extent.start, end: node.extent.end, anchor });
    }

    /// Adds the lines that open and close `node`, round those that `contents` adds.
    fn brackets(&mut self, node: &Node, anchors: [Anchor; 2], contents: impl FnOnce(&mut Self)) {
        let ([opening, closing], extent) = (anchors, &node.extent);
        let inside = node.inside.as_ref().unwrap_or(extent);
        self.lines.push(Line { start: extent.start, end: inside.start, anchor: opening });
        contents(self);
        self.lines.push(Line { start: inside.end, end: extent.end, anchor: closing });
    }

    /// Adds the lines of a field. `prefix` is empty, or the name of its section and a dot.
    fn field(&mut self, prefix: &str, field: &Node) {
        let path = format!("{prefix}{}", field.key.unwrap_or_default());
        let ends = [Anchor::Field(path.clone()), Anchor::EndOf(path.clone())];
        if matches!(&*path, "imported" | "changed" | "removed") && self.scene.imported().is_some() {
            let section = self.outline.opened(field, 2);
            self.brackets(field, ends, |layout| {
                section.children.iter().for_each(|it| layout.field(&format!("{path}."), it))
            });
        } else if let Some(anchors) = self.item_anchors(&path, &field.children) {
            self.brackets(field, ends, |layout| {
                field.children.iter().zip(anchors).for_each(|(it, anchor)| layout.whole(it, anchor))
            });
        } else {
            self.whole(field, Anchor::Field(path));
        }
    }

    /// The anchor of each of `items`, if the field at `path` gives its items a line each.
    fn item_anchors(&self, path: &str, items: &[Node]) -> Option<Vec<Anchor>> {
        let (scene, level) = (self.scene, self.scene.imported().map(|it| &it.level));
        let own = |id: &Id| !scene.is_from_level(*id);
        let row = |y| Anchor::Row(path.into(), y);
        let entry = |item| Anchor::Entry(path.into(), self.first_value(item));
        Some(match path {
            "tiles" => (0..items.len() as i32).map(row).collect(),
            "shapes" => scene.shapes.ids().filter(own).map(Anchor::Item).collect(),
            "lights" => scene.lights.ids().filter(own).map(Anchor::Item).collect(),
            "blockers" => scene.blockers.ids().map(Anchor::Item).collect(),
            "checks" => scene.checks.ids().map(Anchor::Item).collect(),
            "imported.shapes" => level?.shapes.ids().map(Anchor::Item).collect(),
            "imported.lights" => level?.lights.ids().map(Anchor::Item).collect(),
            _ if path.ends_with("tiles") || path.ends_with("pixels") => {
                items.iter().map(|item| row(self.first_value(item))).collect()
            }
            _ if path.ends_with("shapes") || path.ends_with("lights") => {
                items.iter().map(entry).collect()
            }
            _ => return None,
        })
    }

    /// The number or string that `item` starts with: its key, if it has one.
    fn first_value<T: serde::de::DeserializeOwned + Default>(&self, item: &Node) -> T {
        let text = &self.text[item.extent.clone()];
        let reader = ron::Deserializer::from_str_with_options(text, &syntax::options());
        reader.ok().and_then(|mut it| T::deserialize(&mut it).ok()).unwrap_or_default()
    }
}
