//! Scenes and small instruments that several tests use.

use std::path::{Path, PathBuf};

use rushlight::{
    Engine, FileError, LinearFrame, Request, Scene, View,
    engine::SimdLevel,
    format, generate,
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    scene::{Falloff, Grid, Light, Material, Shape},
    settings::Value,
    strategy::Strategies,
};

/// A strategy's name, with settings written as for `--set`.
pub type Setup = (&'static str, &'static [(&'static str, &'static str)]);

/// Every strategy but the baselines, and every method of one, with the repairs on.
pub const SETUPS: [Setup; 8] = [
    ("ray-polygon", &[]),
    ("trapezoid", &[]),
    ("penumbra-blur", &[]),
    ("penumbra-blur", &[("method", "blur")]),
    ("diffusion", &[]),
    ("row-sweep", &[]),
    ("corner-wedges", &[]),
    ("reference", &[("samples", "16")]),
];

pub const BASELINES: [Setup; 2] = [("shadow-map", &[]), ("distance-field", &[])];

pub const POINT_REFERENCE: Setup = ("reference", &[("samples", "1")]);

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths
        .flat_map(|path| if path.is_dir() { files_under(&path, extension) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

pub fn try_parse(text: &str) -> Result<Scene, FileError> {
    format::parse(text, Path::new("test.ron"), &Strategies::default())
}

pub fn parse(text: &str) -> Scene {
    try_parse(text).unwrap_or_else(|error| panic!("{error}"))
}

pub fn regression(name: &str) -> Scene {
    format::load(in_project(&format!("scenes/regressions/{name}.ron")), &Strategies::default())
        .unwrap()
}

pub fn under(scene: &Scene, (strategy, settings): Setup) -> Scene {
    let mut scene = scene.clone();
    scene.strategy = strategy.into();
    let values = settings.iter().map(|&(key, value)| (key.to_owned(), Value::from(value)));
    scene.settings.insert(strategy.into(), values.collect());
    scene
}

pub fn lightmap(scene: &Scene) -> LinearFrame {
    lightmap_of(scene, scene.bounds())
}

pub fn lightmap_of(scene: &Scene, region: Rect) -> LinearFrame {
    let request = Request { region, ..Request::whole(scene).view(View::Lightmap) };
    Engine::default().frame(scene, request).unwrap()
}

/// The red light on one pixel.
pub fn red(frame: &LinearFrame, pixel: impl Into<Pixel>) -> f32 {
    frame.get(pixel).unwrap()[0]
}

/// `walls` with `light` alone, so that the lightmap shows only that light.
pub fn lit_by(walls: &Scene, light: Light) -> Scene {
    let mut scene = walls.clone();
    (scene.lights, scene.wall_light) = ([light].into_iter().collect(), 0);
    scene
}

/// A light whose lightmap is its visibility.
pub fn flat(at: impl Into<Point>, radius: f32) -> Light {
    Light { falloff: Falloff::Flat, ..Light::new(at, radius) }
}

#[derive(Clone, Copy, Debug)]
pub enum Terrain {
    /// Pillars of 16 px.
    Tiles,
    /// Many 5 px tiles, which often meet at a corner.
    SmallTiles,
    Caves,
    Dust,
    /// Small closed rooms with one-pixel walls at every slope.
    Cells,
}

impl Terrain {
    pub const ALL: [Self; 5] =
        [Self::Tiles, Self::SmallTiles, Self::Caves, Self::Dust, Self::Cells];

    pub fn scene(self, (width, height): (u32, u32), seed: u64) -> Scene {
        let tile_size = if matches!(self, Self::SmallTiles) { 5 } else { 16 };
        let mut scene = Scene::with_tile_size(width, height, tile_size).unwrap();
        match self {
            Self::Tiles => generate::scatter(&mut scene, Grid::Tiles, 0.12, seed),
            Self::SmallTiles => generate::scatter(&mut scene, Grid::Tiles, 0.25, seed),
            Self::Caves => generate::pixel_caves(&mut scene, 8, seed),
            Self::Dust => generate::scatter(&mut scene, Grid::Pixels, 0.01, seed),
            Self::Cells => add_cells(&mut scene, seed),
        }
        scene
    }
}

fn add_cells(scene: &mut Scene, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..12 {
        let centre = random_pixel(scene.bounds(), &mut random);
        let (size, turn) = (random.i32(2..9), 90.0 * random.f64());
        if random.bool() {
            let corner = |index| {
                centre.centre() + Point::from_degrees(turn + 90.0 * f64::from(index)) * size.into()
            };
            scene.shapes.push(Shape { closed: true, ..Shape::new((0..4).map(corner)) });
            continue;
        }
        // A diamond whose pixels touch only at their corners.
        let around = Rect::spanning(centre, centre).grow(size).pixels();
        for pixel in around.filter(|it| (it.x - centre.x).abs() + (it.y - centre.y).abs() == size) {
            scene.paint(Grid::Pixels, Rect::spanning(pixel, pixel), Some(Material::Wall));
        }
    }
}

pub fn random_pixel(area: Rect, random: &mut fastrand::Rng) -> Pixel {
    Pixel::new(random.i32(area.columns()), random.i32(area.rows()))
}

/// For each pixel in reading order, whether it is in the same room as `start`: a flood fill.
pub fn room(masks: &Masks, start: Pixel) -> Vec<bool> {
    let (bounds, mut waiting) = (masks.bounds(), vec![start]);
    let mut inside = vec![false; bounds.area()];
    while let Some(pixel) = waiting.pop() {
        if !masks.blocks_light(pixel)
            && !std::mem::replace(&mut inside[(pixel.y * bounds.right + pixel.x) as usize], true)
        {
            waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| pixel + step.into()));
        }
    }
    inside
}

/// The masks of a scene, in the symbols of its file.
pub fn picture(scene: &Scene) -> Vec<String> {
    let masks = Masks::new(scene);
    let symbol = |pixel| match masks.material(pixel) {
        Some(Material::Wall) => '#',
        Some(Material::Window) => '=',
        Some(Material::Curtain) => '~',
        _ => '.',
    };
    masks
        .bounds()
        .rows()
        .map(|y| masks.bounds().columns().map(|x| symbol(Pixel::new(x, y))).collect())
        .collect()
}

/// Lights where ties abound: on the corners and faces of solids, on pixel centres and corners,
/// and anywhere.
pub fn awkward_places(masks: &Masks, random: &mut fastrand::Rng) -> Vec<Point> {
    let mut pick = |wanted: &dyn Fn(usize) -> bool| {
        let solids = |at: Pixel| {
            Rect::spanning(at, at - Pixel::new(1, 1))
                .pixels()
                .filter(|&it| masks.blocks_light(it))
                .count()
        };
        let tries = std::iter::repeat_with(|| random_pixel(masks.bounds(), random));
        tries.take(100_000).find(|&at| wanted(solids(at))).unwrap_or_default()
    };
    vec![
        pick(&|solids| solids == 1).corner(),
        pick(&|solids| solids == 2).corner(),
        pick(&|solids| solids == 3).corner(),
        pick(&|solids| solids == 2).corner() + Point::new(0.0, 0.5),
        pick(&|solids| solids == 2).corner() + Point::new(0.5, 0.0),
        pick(&|solids| solids == 0).corner(),
        pick(&|solids| solids == 0).centre(),
        pick(&|solids| solids == 1).centre(),
        pick(&|solids| solids == 0).corner() + Point::new(0.3, 0.83),
    ]
}

/// Every SIMD level that this processor can run.
pub fn simd_levels() -> Vec<SimdLevel> {
    SimdLevel::available()
}
