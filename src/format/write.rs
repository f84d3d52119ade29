//! From a scene to text.

use std::{collections::BTreeMap, fmt::Display, path::Path};

use super::{
    VERSION, rows,
    values::{
        blocker, check, color, grade, light, pair, pixel, player, quoted, settings, shape, sky,
        source, weather,
    },
};
use crate::{
    color::Color,
    geom::Pixel,
    scene::{
        Blend, Grade, Grid, List, Scene,
        comments::{Anchor, Comments},
    },
};

/// The text of `scene` as it would be saved at `path`, which its art is made relative to.
pub fn to_text(scene: &Scene, path: &Path) -> String {
    let mut page = Page { text: String::new(), comments: &scene.comments };
    page.line(Anchor::Header, 0, "#![enable(implicit_some)]");
    page.line(Anchor::Opening, 0, "Scene(");
    page.field("version", VERSION, true);
    page.field("note", quoted(&scene.note), !scene.note.is_empty());
    page.optional("source", scene.source.as_ref().map(|it| source(it, path)));
    page.field("size", pair(scene.bounds().right, scene.bounds().bottom), true);
    let art = scene.art.as_ref().map(|art| quoted(&art.path_from(path)));
    page.optional("art", art);
    page.field("art_at", pixel(scene.art_at), scene.art_at != Pixel::default());
    page.field("ambient", color(scene.ambient), scene.ambient != Color::BLACK);
    page.optional("sky", scene.sky.as_ref().map(sky));
    page.optional("weather", scene.weather.map(weather));
    page.field("blend", format!("{:?}", scene.blend), scene.blend != Blend::default());
    page.field("wall_light", scene.wall_light, scene.wall_light != Scene::DEFAULT_WALL_LIGHT);
    page.field("grade", grade(scene.grade), scene.grade != Grade::default());
    page.field("strategy", quoted(&scene.strategy), true);
    page.field("settings", settings(scene), !scene.settings.is_empty());
    page.field(
        "tile_size",
        scene.tile_size(),
        scene.tile_size() != Scene::DEFAULT_TILE_SIZE as i32,
    );
    page.tiles(scene);
    page.pixels(scene);
    page.items("shapes", &scene.shapes, shape);
    page.items("blockers", &scene.blockers, blocker);
    page.items("lights", &scene.lights, light);
    page.optional("player", scene.player.as_ref().map(player));
    page.items("checks", &scene.checks, |it| check(it, path));
    let as_imported = scene.source.as_ref().map_or("", |it| &it.as_imported);
    page.field("as_imported", quoted(as_imported), !as_imported.is_empty());
    page.line(Anchor::Closing, 0, ")");
    page.comments_above(&Anchor::Footer, 0);
    page.text
}

/// Lines of a file, each with the comments that were filed under it.
struct Page<'a> {
    text: String,
    comments: &'a Comments,
}

impl Page<'_> {
    fn has_comments(&self, anchor: &Anchor) -> bool {
        self.comments.0.contains_key(anchor)
    }

    fn comments_above(&mut self, anchor: &Anchor, indent: usize) {
        for comment in self.comments.0.get(anchor).iter().flat_map(|remarks| &remarks.above) {
            self.text += &format!("{:indent$}{comment}\n", "");
        }
    }

    fn line(&mut self, anchor: Anchor, indent: usize, line: impl Display) {
        let closes = matches!(anchor, Anchor::EndOf(_) | Anchor::Closing);
        self.comments_above(&anchor, if closes { indent + 4 } else { indent });
        self.text += &format!("{:indent$}{line}", "");
        for comment in self.comments.0.get(&anchor).iter().flat_map(|remarks| &remarks.beside) {
            self.text += &format!(" {comment}");
        }
        self.text.push('\n');
    }

    /// A field at its default is left out, unless it has a comment to carry.
    fn field(&mut self, name: &str, value: impl Display, needed: bool) {
        let anchor = Anchor::Field(name.into());
        if needed || self.has_comments(&anchor) {
            self.line(anchor, 4, format!("{name}: {value},"));
        }
    }

    fn optional(&mut self, name: &str, value: Option<String>) {
        self.field(name, value.as_deref().unwrap_or("None"), value.is_some());
    }

    fn list(&mut self, name: &str, [open, close]: [char; 2], lines: Vec<(Anchor, String)>) {
        let (opening, closing) = (Anchor::Field(name.into()), Anchor::EndOf(name.into()));
        if lines.is_empty() && !self.has_comments(&opening) && !self.has_comments(&closing) {
            return;
        }
        self.line(opening, 4, format!("{name}: {open}"));
        for (anchor, line) in lines {
            self.line(anchor, 8, line + ",");
        }
        self.line(closing, 4, format!("{close},"));
    }

    fn items<T: Clone>(&mut self, name: &str, items: &List<T>, text: impl Fn(&T) -> String) {
        let lines = items.entries().map(|(id, item)| (Anchor::Item(id), text(item)));
        self.list(name, ['[', ']'], lines.collect());
    }

    /// The rows of `grid` that have paint or a comment.
    fn rows(&self, name: &str, scene: &Scene, grid: Grid) -> BTreeMap<i32, Option<String>> {
        let commented = self.comments.0.keys().filter_map(|anchor| match anchor {
            Anchor::Row(field, y) if field == name => Some((*y, None)),
            _ => None,
        });
        let painted =
            scene.cells(grid).rows().filter_map(|y| Some((y, Some(rows::write(scene, grid, y)?))));
        commented.chain(painted).collect()
    }

    fn tiles(&mut self, scene: &Scene) {
        let mut rows = self.rows("tiles", scene, Grid::Tiles);
        let cells = scene.cells(Grid::Tiles);
        let count = rows.keys().last().map_or(0, |last| cells.bottom.max(last + 1));
        let line = |y| {
            let row = rows.remove(&y).flatten().unwrap_or_else(|| ".".repeat(cells.width()));
            (Anchor::Row("tiles".into(), y), format!("\"{row}\""))
        };
        self.list("tiles", ['[', ']'], (0..count).map(line).collect());
    }

    fn pixels(&mut self, scene: &Scene) {
        let line = |(y, row): (i32, Option<String>)| {
            (Anchor::Row("pixels".into(), y), format!("{y}: \"{}\"", row.unwrap_or_default()))
        };
        self.list(
            "pixels",
            ['{', '}'],
            self.rows("pixels", scene, Grid::Pixels).into_iter().map(line).collect(),
        );
    }
}
