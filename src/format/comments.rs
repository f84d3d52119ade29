//! Files each comment of a scene's text under the line that will carry it when the scene is saved.
//!
//! A comment that follows a value on the same line stays beside it. Any other belongs to the value
//! that holds it, or else to the next one.

use std::collections::BTreeMap;

use super::outline::{Node, Outline};
use crate::scene::{
    Id, List, Scene,
    comments::{Anchor, Comments, Remarks},
};

/// A stretch of the text that is saved as one line.
struct Line {
    start: usize,
    end: usize,
    anchor: Anchor,
}

/// The comments of `text`, which `scene` was read from. `pixel_rows` are the keys of its `pixels`.
pub fn collect(text: &str, scene: &Scene, pixel_rows: &[i32]) -> Comments {
    if !text.contains("//") && !text.contains("/*") {
        return Comments::default();
    }
    let outline = Outline::of(text);
    let lines = lines(&outline, scene, pixel_rows);
    let mut filed = BTreeMap::<Anchor, Remarks>::new();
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

fn lines(
    Outline { header_end, root, .. }: &Outline,
    scene: &Scene,
    pixel_rows: &[i32],
) -> Vec<Line> {
    fn ids<T: Clone>(list: &List<T>) -> Vec<Anchor> {
        list.entries().map(|(id, _): (Id, _)| Anchor::Item(id)).collect()
    }
    let whole =
        |node: &Node, anchor| Line { start: node.extent.start, end: node.extent.end, anchor };
    let brackets = |node: &Node, opening, closing| {
        let inside = node.inside.clone().unwrap_or(node.extent.clone());
        (
            Line { end: inside.start, ..whole(node, opening) },
            Line { start: inside.end, ..whole(node, closing) },
        )
    };
    let header =
        (*header_end > 0).then_some(Line { start: 0, end: *header_end, anchor: Anchor::Header });
    let (opening, closing) = brackets(root, Anchor::Opening, Anchor::Closing);
    let mut lines: Vec<Line> = header.into_iter().chain([opening]).collect();
    for field in &root.children {
        let name = field.key.unwrap_or_default();
        let row = |y: i32| Anchor::Row(name.into(), y);
        let items = match name {
            "tiles" => (0..field.children.len() as i32).map(row).collect(),
            "pixels" => pixel_rows.iter().copied().map(row).collect(),
            "shapes" => ids(&scene.shapes),
            "blockers" => ids(&scene.blockers),
            "lights" => ids(&scene.lights),
            "checks" => ids(&scene.checks),
            _ => {
                lines.push(whole(field, Anchor::Field(name.into())));
                continue;
            }
        };
        let (opening, closing) =
            brackets(field, Anchor::Field(name.into()), Anchor::EndOf(name.into()));
        lines.push(opening);
        lines.extend(field.children.iter().zip(items).map(|(item, anchor)| whole(item, anchor)));
        lines.push(closing);
    }
    lines.push(closing);
    lines
}
