//! Seeded walls and lights, for trying algorithms on. The same seed gives the same scene.

use fastrand::Rng;

use crate::{
    color::Color,
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    raster,
    world::{Grid, Light, Material, World},
};

/// Rounds of smoothing that turn noise into caves.
const CAVE_ROUNDS: usize = 4;
/// The share of that noise that is wall.
const CAVE_DENSITY: f32 = 0.43;
/// A cell becomes wall if this many of the nine around it are.
const CAVE_CROWD: usize = 5;

/// The sides of a generated room, in tiles.
const SMALLEST_ROOM: i32 = 4;
const LARGEST_ROOM: i32 = 11;

/// Makes each cell of `grid` a wall with probability `density`: pillars on tiles, dust on pixels.
pub fn scatter(scene: &mut World, grid: Grid, density: f32, seed: u64) {
    let mut random = Rng::with_seed(seed);
    for cell in scene.cells(grid).pixels().filter(|_| random.f32() < density) {
        scene.paint(grid, Rect::spanning(cell, cell), Some(Material::Wall));
    }
}

/// Grows caves on the tiles, by a cellular automaton. About a third of the scene becomes wall.
pub fn tile_caves(scene: &mut World, seed: u64) {
    let cells = CaveGrid::caves(scene.cells(Grid::Tiles), seed);
    for tile in cells.area.pixels().filter(|&tile| cells.is_wall(tile)) {
        scene.paint(Grid::Tiles, Rect::spanning(tile, tile), Some(Material::Wall));
    }
}

/// Paints caves with curved walls on the pixels. Their features are about `scale` px across.
pub fn pixel_caves(scene: &mut World, scale: u16, seed: u64) {
    let (bounds, scale) = (scene.bounds(), i32::from(scale.max(1)));
    let cells = CaveGrid::caves(bounds.cells(scale).grow(1), seed);
    for y in bounds.rows() {
        // Bilinear between the four cells around a pixel, which rounds their corners.
        let (row, down) = (y / scale, i64::from(y % scale));
        let is_wall = |x, y| i64::from(cells.is_wall(Pixel::new(x, y)));
        let weight = |x| (i64::from(scale) - down) * is_wall(x, row) + down * is_wall(x, row + 1);
        let mut wall = 0..0;
        for column in bounds.cells(scale).columns() {
            let (west, east, side) = (weight(column), weight(column + 1), i64::from(scale));
            // A pixel is wall where `across × rise` is more than `lack`.
            let (rise, lack) = (2 * (east - west), side * (side - 2 * west));
            let [from, to] = match rise {
                0 => [0, if lack < 0 { side } else { 0 }],
                1.. => [lack.div_euclid(rise) + 1, side],
                _ => [0, -lack.div_euclid(-rise)],
            }
            .map(|across| column * scale + across.clamp(0, side) as i32);
            if from != wall.end {
                scene.paint(Grid::Pixels, Rect::new(wall, y..y + 1), Some(Material::Wall));
                wall = from..from;
            }
            wall.end = to;
        }
        scene.paint(Grid::Pixels, Rect::new(wall, y..y + 1), Some(Material::Wall));
    }
}

/// Fills the tiles with wall, and digs rooms that corridors join into one level.
pub fn rooms(scene: &mut World, seed: u64) {
    let (mut random, inner) = (Rng::with_seed(seed), scene.cells(Grid::Tiles).grow(-1));
    scene.paint(Grid::Tiles, scene.cells(Grid::Tiles), Some(Material::Wall));
    if !inner.is_empty() {
        dig(scene, inner, &mut random);
    }
}

/// Splits `area` until each part is the size of a room, and gives a tile of one of those rooms.
fn dig(scene: &mut World, area: Rect, random: &mut Rng) -> Pixel {
    let (width, height) = (area.width() as i32, area.height() as i32);
    if width.max(height) <= LARGEST_ROOM {
        let mut side = |start: i32, length: i32| {
            let spare = (length - SMALLEST_ROOM).clamp(0, 2);
            start + random.i32(0..=spare / 2)..start + length - random.i32(0..=spare - spare / 2)
        };
        let room = Rect::new(side(area.left, width), side(area.top, height));
        scene.paint(Grid::Tiles, room, None);
        return Pixel::new(random.i32(room.columns()), random.i32(room.rows()));
    }
    let cut = random.i32(SMALLEST_ROOM..width.max(height) - SMALLEST_ROOM);
    let (x, y) = (area.left + cut, area.top + cut);
    let parts = match width > height {
        true => [Rect { right: x, ..area }, Rect { left: x + 1, ..area }],
        false => [Rect { bottom: y, ..area }, Rect { top: y + 1, ..area }],
    };
    let [a, b] = parts.map(|part| dig(scene, part, random));
    for end in [a, b] {
        scene.paint(Grid::Tiles, Rect::spanning(end, Pixel::new(a.x, b.y)), None);
    }
    if random.bool() { a } else { b }
}

/// Paints `count` bumpy round obstacles, 10 to 50 px across.
pub fn blobs(scene: &mut World, count: usize, seed: u64) {
    let mut random = Rng::with_seed(seed);
    for _ in 0..count {
        let centre = anywhere(scene.bounds(), &mut random);
        blob(scene, centre, 5.0 + 20.0 * random.f64(), random.u64(..));
    }
}

/// Paints a disc of wall whose rim has bumps up to 2 px high.
pub fn blob(scene: &mut World, centre: Point, radius: f64, seed: u64) {
    let (mut random, bounds) = (Rng::with_seed(seed), scene.bounds());
    let mut disc = |centre: Point, radius: f64| {
        let paint = |span| scene.paint_span(Grid::Pixels, span, Some(Material::Wall));
        raster::stroke(&[centre], 2.0 * radius, bounds, paint);
    };
    disc(centre, radius);
    for _ in 0..radius as usize {
        let (size, height) = (2.0 + 2.0 * random.f64(), 2.0 * random.f64());
        disc(centre + Point::from_degrees(360.0 * random.f64()) * (radius + height - size), size);
    }
}

/// Adds `count` coloured lights on free pixels; fewer if hardly any are free.
pub fn lights(scene: &mut World, count: usize, radius: f32, seed: u64) {
    let (masks, mut random) = (Masks::new(scene), Rng::with_seed(seed));
    let mut colors = random.fork();
    let tries = std::iter::repeat_with(|| anywhere(masks.bounds(), &mut random))
        .take(count.saturating_mul(100));
    for at in tries.filter(|at| !masks.blocks_light(at.pixel())).take(count) {
        let color = Color([0; 3].map(|_| colors.u8(70..200)));
        scene.lights.push(Light { color, ..Light::new(at, radius) });
    }
}

fn anywhere(bounds: Rect, random: &mut Rng) -> Point {
    let mut within = |length: i32| f64::from(random.i32(0..length * 256)) / 256.0;
    Point::new(within(bounds.right), within(bounds.bottom))
}

/// A grid of walls with more wall all round it.
struct CaveGrid {
    area: Rect,
    walls: Vec<bool>,
}

impl CaveGrid {
    fn caves(area: Rect, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let noise =
            Self { area, walls: area.pixels().map(|_| random.f32() < CAVE_DENSITY).collect() };
        (0..CAVE_ROUNDS).fold(noise, |cells, _| {
            let crowd = |cell| {
                Rect::spanning(cell, cell).grow(1).pixels().filter(|&it| cells.is_wall(it)).count()
            };
            Self { area, walls: area.pixels().map(|cell| crowd(cell) >= CAVE_CROWD).collect() }
        })
    }

    fn is_wall(&self, cell: Pixel) -> bool {
        !self.area.contains(cell) || self.walls[self.area.index_of(cell)]
    }
}
