//! From a scene to text.

use std::{fmt::Display, path::Path};

use super::{VERSION, rows};
use crate::{
    color::Color,
    geom::{Pixel, Point},
    scene::{
        Blend, Check, Cone, Grade, Grid, Light, List, Player, Scene, Shape,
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
    page.field("size", pair(scene.bounds().right, scene.bounds().bottom), true);
    let art = scene.art.as_ref().map(|art| quoted(&art.path_from(path)));
    page.optional("art", art);
    page.field("art_at", pixel(scene.art_at), scene.art_at != Pixel::default());
    page.field("ambient", color(scene.ambient), scene.ambient != Color::BLACK);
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
    page.items("lights", &scene.lights, light);
    page.optional("player", scene.player.as_ref().map(player));
    page.items("checks", &scene.checks, check);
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

    fn items<T: Clone>(&mut self, name: &str, items: &List<T>, text: fn(&T) -> String) {
        let lines = items.entries().map(|(id, item)| (Anchor::Item(id), text(item)));
        self.list(name, ['[', ']'], lines.collect());
    }

    /// The rows of `grid` that have paint or a comment.
    fn rows(
        &self,
        name: &str,
        scene: &Scene,
        grid: Grid,
    ) -> std::collections::BTreeMap<i32, Option<String>> {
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

/// The fields of a struct, on one line.
#[derive(Default)]
struct Fields(Vec<String>);

impl Fields {
    fn with(mut self, name: &str, value: impl Display) -> Self {
        self.0.push(format!("{name}: {value}"));
        self
    }

    /// Adds a field unless it has its default.
    fn unless<T: PartialEq>(
        self,
        name: &str,
        value: T,
        default: T,
        text: impl Fn(T) -> String,
    ) -> Self {
        if value == default { self } else { self.with(name, text(value)) }
    }

    fn optional<T>(self, name: &str, value: Option<T>, text: impl Fn(T) -> String) -> Self {
        value.into_iter().fold(self, |fields, value| fields.with(name, text(value)))
    }

    fn text(self, name: &str, text: &str) -> Self {
        self.unless(name, text, "", quoted)
    }

    fn finish(self) -> String {
        format!("({})", self.0.join(", "))
    }
}

fn quoted(text: &str) -> String {
    format!("{text:?}")
}

fn plain(value: impl Display) -> String {
    value.to_string()
}

fn variant(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

fn color(color: Color) -> String {
    format!("\"{color}\"")
}

fn pair<T: Display>(a: T, b: T) -> String {
    format!("({a}, {b})")
}

fn point(Point { x, y }: Point) -> String {
    pair(x, y)
}

fn pixel(Pixel { x, y }: Pixel) -> String {
    pair(x, y)
}

fn settings(scene: &Scene) -> String {
    fn map<'a>(entries: impl Iterator<Item = (&'a String, String)>) -> String {
        let entries: Vec<_> = entries.map(|(key, value)| format!("{key:?}: {value}")).collect();
        format!("{{{}}}", entries.join(", "))
    }
    map(scene
        .settings
        .iter()
        .map(|(name, values)| (name, map(values.iter().map(|(key, it)| (key, plain(it)))))))
}

fn grade(grade: Grade) -> String {
    let default = Grade::default();
    Fields::default()
        .unless("steps", grade.steps, default.steps, plain)
        .unless("exposure", grade.exposure, default.exposure, plain)
        .unless("tone", grade.tone, default.tone, variant)
        .unless("dither", grade.dither, default.dither, plain)
        .finish()
}

fn shape(shape: &Shape) -> String {
    let default = Shape::new([Point::default()]);
    let points: Vec<_> = shape.points.iter().copied().map(point).collect();
    Fields::default()
        .text("name", &shape.name)
        .with("points", format!("[{}]", points.join(", ")))
        .unless("width", shape.width, default.width, plain)
        .unless("material", shape.material, default.material, variant)
        .unless("closed", shape.closed, default.closed, plain)
        .unless("filled", shape.filled, default.filled, plain)
        .optional("door", shape.door, variant)
        .text("note", &shape.note)
        .finish()
}

fn light(light: &Light) -> String {
    let default = Player::torch(light.radius);
    Fields::default()
        .text("name", &light.name)
        .unless("at", light.at, default.at, point)
        .with("radius", light.radius)
        .unless("color", light.color, default.color, color)
        .unless("intensity", light.intensity, default.intensity, plain)
        .unless("source_radius", light.source_radius, default.source_radius, plain)
        .unless("falloff", light.falloff, default.falloff, variant)
        .optional("cone", light.cone, cone)
        .unless("flicker", light.flicker, default.flicker, plain)
        .optional("seed", light.seed, plain)
        .unless("muted", light.muted, false, plain)
        .text("note", &light.note)
        .finish()
}

fn cone(Cone { facing, width, feather }: Cone) -> String {
    Fields::default()
        .with("facing", facing)
        .with("width", width)
        .unless("feather", feather, 0.0, plain)
        .finish()
}

fn player(player: &Player) -> String {
    let default = Player::new(player.at);
    Fields::default()
        .with("at", pixel(player.at))
        .unless("size", player.size, default.size, |(width, height)| pair(width, height))
        .unless("tolerance", player.tolerance, default.tolerance, plain)
        .unless("slide", player.slide, default.slide, variant)
        .unless("reveal", player.reveal, default.reveal, plain)
        .optional("torch", player.torch.as_ref(), light)
        .finish()
}

fn check(check: &Check) -> String {
    let spot = |at: &Pixel| Fields::default().with("at", pixel(*at));
    let (kind, fields, name, note) = match check {
        Check::Lit { at, name, note } => ("Lit", spot(at), name, note),
        Check::Dark { at, name, note } => ("Dark", spot(at), name, note),
        Check::Sealed { at, name, note } => ("Sealed", spot(at), name, note),
        Check::Walk { moves, ends_at, name, note } => {
            let fields = Fields::default().with("moves", quoted(&moves.to_string()));
            ("Walk", fields.with("ends_at", pixel(*ends_at)), name, note)
        }
        Check::Golden { name, note } => ("Golden", Fields::default(), name, note),
    };
    format!("{kind}{}", fields.text("name", name).text("note", note).finish())
}
