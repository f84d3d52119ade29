//! Everything in a level that could be a wall, and how the chosen ones land in the scene.

use std::collections::HashMap;

use super::{
    report::{self, Candidate},
    roles::Role,
};
use crate::{
    geom::{Pixel, Point, Rect, ceil_div},
    raster::Span,
    scene::{Door, Grid, Material, Scene, Shape, limits},
    spelling,
};

/// Cells of a level, in all its layers together.
pub const MOST_CELLS: usize = 1 << 24;
/// The corners of all the objects and collision shapes of a level.
const MOST_CORNERS: usize = 8_000_000;

/// The place of something that could be a wall.
#[derive(Clone)]
pub enum Piece {
    Block(Rect),
    /// A bare area is painted. A line or a door stays a shape.
    Shape(Box<Shape>),
}

impl Piece {
    pub fn area(points: impl IntoIterator<Item = Point>) -> Self {
        Self::Shape(Shape::area(points).into())
    }
}

/// The names that some pieces go by, those that say most first.
#[derive(Clone, Copy)]
pub struct Labels(usize);

#[derive(Default)]
pub struct Walls {
    /// Each name, in the order in which it was met.
    names: Vec<String>,
    /// The index of each name, by the name in lower case.
    name_numbers: HashMap<String, usize>,
    labels: Vec<Vec<usize>>,
    label_numbers: HashMap<Vec<usize>, usize>,
    /// Lowest first.
    pieces: Vec<(Labels, Piece)>,
    /// The corners of every shape that was pushed, kept or not.
    corners: usize,
    is_full: bool,
    /// The file's id for each piece that has one, by the piece's index.
    identities: HashMap<usize, String>,
}

impl Walls {
    pub fn labels<'a>(&mut self, names: impl IntoIterator<Item = &'a String>) -> Labels {
        let mut numbers = Vec::new();
        // These two part the names and roles in `--walls`.
        let names = names.into_iter().map(|it| it.replace([',', ':'], " ").trim().to_owned());
        for name in names.filter(|it| !it.is_empty()) {
            let number = *self.name_numbers.entry(name.to_lowercase()).or_insert(self.names.len());
            self.names.extend((number == self.names.len()).then_some(name));
            numbers.extend((!numbers.contains(&number)).then_some(number));
        }
        let number = *self.label_numbers.entry(numbers.clone()).or_insert(self.labels.len());
        self.labels.extend((number == self.labels.len()).then_some(numbers));
        Labels(number)
    }

    /// Past a limit nothing is kept, and [`Walls::check`] fails.
    pub fn push(&mut self, labels: Labels, piece: Piece) {
        if let Piece::Shape(shape) = &piece {
            self.corners += shape.points.len();
        }
        self.is_full |= self.corners > MOST_CORNERS || self.pieces.len() == MOST_CELLS;
        if !self.is_full {
            self.pieces.push((labels, piece));
        }
    }

    /// Whether a limit has been passed, so that a reader may as well stop.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Records the file's id for the last piece.
    pub fn identify(&mut self, identity: String) {
        if !self.is_full {
            self.identities.insert(self.pieces.len() - 1, identity);
        }
    }

    /// Refuses too many pieces, or any that lies past the limits, before they are drawn.
    pub fn check(&self) -> Result<(), String> {
        if self.is_full {
            let limit = match self.corners {
                ..=MOST_CORNERS => "16 million cells and objects",
                _ => "8 million corners in its objects and collision shapes",
            };
            return Err(format!("the level has more than the limit of {limit}"));
        }
        let mut points = self.pieces.iter().flat_map(|(_, piece)| match piece {
            Piece::Shape(shape) => &shape.points[..],
            Piece::Block(_) => &[],
        });
        let Some(Point { x, y }) = points.find(|&&it| !limits::holds(it)) else { return Ok(()) };
        Err(format!("something at {x}, {y} lies past the limit of {} px", limits::COORDINATE.end()))
    }

    /// Puts into `scene` what is `chosen`, or else what is guessed, and says what became of each
    /// name. `identities` keeps step with the scene's shapes.
    pub fn place(
        &self,
        chosen: Option<&str>,
        scene: &mut Scene,
        identities: &mut Vec<String>,
    ) -> Result<Vec<Candidate>, String> {
        let roles = match chosen {
            Some(chosen) => self.parse(chosen)?,
            None => self.names.iter().map(|it| Role::guess(it)).collect(),
        };
        let candidate = |(name, &role)| Candidate { name, count: 0, taken: 0, role };
        let mut candidates: Vec<_> =
            self.names.iter().cloned().zip(&roles).map(candidate).collect();
        identities.resize(scene.shapes.len(), String::new());
        for (index, (labels, piece)) in self.pieces.iter().enumerate() {
            let names = &self.labels[labels.0];
            names.iter().for_each(|&it| candidates[it].count += 1);
            let decided = names.iter().find_map(|&it| Some((it, roles[it]?)));
            let Some((decider, role)) = decided else { continue };
            candidates[decider].taken += 1;
            let Some(shape) = put(piece, role, scene) else { continue };
            let most = *limits::SHAPES.end();
            if identities.len() == most {
                return Err(format!("its doors and lines are over the limit of {most} shapes"));
            }
            scene.shapes.push(shape);
            identities.push(self.identities.get(&index).cloned().unwrap_or_default());
        }
        gather_tiles(scene);
        candidates.retain(|it| it.count > 0);
        Ok(candidates)
    }

    fn parse(&self, chosen: &str) -> Result<Vec<Option<Role>>, String> {
        let mut roles = vec![None; self.names.len()];
        let entries = chosen.split(',').map(str::trim);
        for entry in entries.filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("none")) {
            let (name, role) = entry.split_once(':').unwrap_or((entry, "wall"));
            let number = self.name_numbers.get(&name.trim().to_lowercase()).ok_or_else(|| {
                let hint = spelling::hint(name, self.names.iter().map(|it| &**it));
                let names = report::list(self.names.iter().cloned());
                format!("--walls: nothing in it is called {name:?}{hint}; there are: {names}")
            })?;
            let roles_there_are =
                || format!("--walls: {role:?} is none of {}", Role::ALL.map(|it| it.1).join(", "));
            roles[*number] = Some(Role::named(role).ok_or_else(roles_there_are)?);
        }
        Ok(roles)
    }
}

/// Paints `piece`, or else gives the shape that it becomes.
fn put(piece: &Piece, role: Role, scene: &mut Scene) -> Option<Shape> {
    let paint = |material| Some(material).filter(|&it| it != Material::Hole);
    match (piece, role) {
        (_, Role::Floor) => None,
        (&Piece::Block(block), Role::Painted(material)) => {
            scene.paint(Grid::Pixels, block, paint(material));
            None
        }
        (&Piece::Block(Rect { left, top, right, bottom }), Role::Door) => {
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
            put(&Piece::area(corners.map(|it| Pixel::from(it).corner())), role, scene)
        }
        (Piece::Shape(shape), Role::Painted(material)) if shape.width == 0.0 && shape.filled => {
            shape.rasterise(scene.bounds(), |span| {
                scene.paint_span(Grid::Pixels, span, paint(material))
            });
            None
        }
        (Piece::Shape(shape), Role::Painted(material)) => {
            Some(Shape { material, door: None, ..*shape.clone() })
        }
        (Piece::Shape(shape), Role::Door) => {
            Some(Shape { door: shape.door.or(Some(Door::Shut)), ..*shape.clone() })
        }
    }
}

/// Turns into a tile every square of the grid whose pixels are all of one material.
fn gather_tiles(scene: &mut Scene) {
    let (size, bounds, cells) = (scene.tile_size(), scene.bounds(), scene.cells(Grid::Tiles));
    for row in cells.rows() {
        let band = Span::new(row, cells.columns()).area().scale(size).intersect(bounds);
        let pixels = scene.layer(Grid::Pixels);
        let mut tiles: Vec<_> =
            cells.columns().map(|x| pixels.get(Pixel::new(x * size, band.top))).collect();
        for y in band.rows() {
            pixels.for_each_run(Span::new(y, band.columns()), |run, material| {
                let touched =
                    &mut tiles[(run.start / size) as usize..ceil_div(run.end, size) as usize];
                touched.iter_mut().for_each(|tile| *tile = tile.filter(|_| *tile == material));
            });
        }
        let mut x = 0;
        for run in tiles.chunk_by(|a, b| a == b) {
            let cells = Span::new(row, x..x + run.len() as i32).area();
            if run[0].is_some() {
                scene.paint(Grid::Tiles, cells, run[0]);
                scene.paint(Grid::Pixels, cells.scale(size), None);
            }
            x = cells.right;
        }
    }
}
