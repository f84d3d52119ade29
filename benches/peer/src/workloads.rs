//! Seeded 1080p scenes, with the visibility polygons that the peer fills.

use std::{f64::consts::PI, fmt::Write, fs, path::Path};

use anyhow::Result;
use rushlight::{
    Scene, format, generate,
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    scene::{Grid, Light},
};

/// Sides of the polygon that stands for a light's whole rim.
const RIM_SIDES: u32 = 48;
/// Radians to each side of a corner at which a ray is cast.
const GRAZE: f64 = 1e-6;

pub fn write(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (terrain, count, radius) in
        ["cave", "open"].into_iter().flat_map(|it| [(it, 256, 200.0), (it, 1024, 96.0)])
    {
        let mut scene = Scene::new(1920, 1080)?;
        scene.wall_light = 0;
        match terrain {
            "cave" => generate::tile_caves(&mut scene, 1),
            _ => generate::scatter(&mut scene, Grid::Tiles, 0.05, 1),
        }
        generate::lights(&mut scene, count, radius, 2);
        let (masks, mut text) = (Masks::new(&scene), String::new());
        for light in scene.lights.iter() {
            let [r, g, b] = light.color.linear();
            write!(text, "{} {} {radius} {r} {g} {b}", light.at.x, light.at.y)?;
            polygon(&masks, light)
                .iter()
                .try_for_each(|at| write!(text, " {:.2} {:.2}", at.x, at.y))?;
            text.push('\n');
        }
        let path = folder.join(format!("{terrain}-{count}.ron"));
        format::save(&scene, &path)?;
        fs::write(path.with_extension("polygons"), text)?;
    }
    Ok(())
}

/// Casts a ray to each side of every corner and round the rim, and drops the needless vertices.
fn polygon(masks: &Masks, light: &Light) -> Vec<Point> {
    let (radius, mut edges) = (f64::from(light.radius), Vec::new());
    masks.edges(Rect::around(light.at, radius), |_| true, &mut edges);
    let walls: Vec<_> =
        edges.iter().map(|edge| edge.ends().map(|end: Pixel| end.corner() - light.at)).collect();
    let corners = walls
        .iter()
        .flatten()
        .map(|end| libm::atan2(end.y, end.x))
        .flat_map(|it| [it - GRAZE, it + GRAZE]);
    let rim = (0..RIM_SIDES).map(|side| 2.0 * PI * f64::from(side) / f64::from(RIM_SIDES) - PI);
    let mut angles: Vec<(f64, bool)> =
        corners.map(|it| (it, false)).chain(rim.map(|it| (it, true))).collect();
    angles.sort_by(|a, b| a.0.total_cmp(&b.0));
    angles.dedup_by_key(|angle| angle.0);
    let hit = |&(angle, _): &(f64, bool)| {
        let ray = Point::from_degrees(angle.to_degrees());
        let distance = |&[a, b]: &[Point; 2]| {
            (ray.cross(a) * ray.cross(b) < 0.0).then(|| a.cross(b) / ray.cross(b - a))
        };
        ray * walls.iter().filter_map(distance).filter(|&it| it > 0.0).fold(radius, f64::min)
    };
    let hits: Vec<Point> = angles.iter().map(hit).collect();
    let on_rim = |at: Point| at.length() > radius - 1e-6;
    let needed = |&index: &usize| {
        let [before, here, after] =
            [hits.len() - 1, 0, 1].map(|by| hits[(index + by) % hits.len()]);
        match [before, here, after].map(on_rim) {
            [true, true, true] => angles[index].1,
            _ => (here - before).cross(after - here).abs() > 1e-9,
        }
    };
    (0..hits.len()).filter(needed).map(|index| hits[index] + light.at).collect()
}
