//! The borders of a mask, as closed lines.

use std::cmp::Reverse;

use crate::{
    bits,
    geom::{Pixel, Point},
    occluders::{MaskWord, Masks},
    scene::{Material, Scene, Shape},
};

/// Picks 64 pixels' worth of what is to be outlined.
pub type Pick = fn(MaskWord) -> u64;

pub const LIGHT: Pick = |it| it.opaque;
pub const MOVEMENT: Pick = |it| it.solid;

/// The border of pixels that are joined by their sides, or of a hole in them.
pub struct Outline {
    /// Clockwise on the screen, and the other way round a hole. The first is not repeated.
    pub points: Vec<Point>,
    pub is_hole: bool,
}

/// The outlines of what `pick` picks, in [`painting_order`]. Each is within `tolerance` px of the
/// true one.
pub fn trace(masks: &Masks, pick: Pick, tolerance: f64) -> Vec<Outline> {
    let corners = horizontal_sides(masks, pick);
    // Down any column, the corners pair up into vertical sides.
    let mut order: Vec<usize> = (0..corners.len()).collect();
    order.sort_unstable_by_key(|&it| corners[it]);
    let (mut partners, mut is_joint) = (vec![0; order.len()], vec![false; order.len()]);
    for &[upper, lower] in order.as_chunks().0 {
        (partners[upper], partners[lower]) = (lower, upper);
    }
    let shared = order.windows(2).filter(|it| corners[it[0]].0 == corners[it[1]].0);
    shared.flatten().for_each(|&it| is_joint[it] = true);

    let (mut outlines, mut is_done) = (Vec::new(), vec![false; corners.len()]);
    for first in (0..corners.len()).step_by(2) {
        let (mut ring, mut from) = (Vec::new(), first);
        while !std::mem::replace(&mut is_done[from], true) {
            ring.extend([from, from + 1].map(|it| (corners[it].0.corner(), is_joint[it])));
            from = partners[from + 1];
        }
        if !ring.is_empty() {
            let exact: Vec<Point> = ring.iter().map(|it| it.0).collect();
            let is_hole = twice_area(&exact) < 0.0;
            let points = (tolerance > 0.0).then(|| simplified(ring, tolerance));
            let points = points.filter(|it| it.len() > 2);
            outlines.push(Outline { points: points.unwrap_or(exact), is_hole });
        }
    }
    outlines.sort_by_cached_key(|it| painting_order(&it.points, it.is_hole));
    outlines
}

/// The corners that each horizontal side runs from and to, with whether the pixels lie below it.
fn horizontal_sides(masks: &Masks, pick: Pick) -> Vec<(Pixel, bool)> {
    let (bounds, mut corners) = (masks.bounds(), Vec::new());
    let row = |word, y| if bounds.rows().contains(&y) { pick(masks.word(word, y)) } else { 0 };
    for y in 0..=bounds.bottom {
        let mut side = |from, to| corners.extend([from, to].map(|x| (Pixel::new(x, y), from < to)));
        let tops = |word| row(word, y) & !row(word, y - 1);
        let bottoms = |word| row(word, y - 1) & !row(word, y);
        bits::for_each_run(bounds.columns(), tops, |run| side(run.start, run.end));
        bits::for_each_run(bounds.columns(), bottoms, |run| side(run.end, run.start));
    }
    corners
}

/// The outlines of each material, which are to be filled with it or, if they are holes, cleared.
pub fn by_material(masks: &Masks, tolerance: f64) -> Vec<(Material, Outline)> {
    let picks: [(_, Pick); 3] = [
        (Material::Wall, |it| it.opaque & it.solid),
        (Material::Window, |it| !it.opaque & it.solid),
        (Material::Curtain, |it| it.opaque & !it.solid),
    ];
    let traced = |(of, pick)| trace(masks, pick, tolerance).into_iter().map(move |it| (of, it));
    let mut all: Vec<_> = picks.into_iter().flat_map(traced).collect();
    all.sort_by_cached_key(|(_, it)| painting_order(&it.points, it.is_hole));
    all
}

/// The outlines of the pixels that a door covers when it is shut.
pub fn of_door(door: &Shape, tolerance: f64) -> Vec<Outline> {
    let area = door.bounds();
    let Ok(mut alone) = Scene::new(area.width() as u32, area.height() as u32) else {
        return Vec::new();
    };
    let corner = Pixel::new(area.left, area.top).corner();
    alone.shapes.push(Shape {
        points: door.points.iter().map(|&it| it - corner).collect(),
        material: Material::Wall,
        door: None,
        ..door.clone()
    });
    let mut outlines = trace(&Masks::new(&alone), LIGHT, tolerance);
    outlines.iter_mut().flat_map(|it| &mut it.points).for_each(|it| *it = *it + corner);
    outlines
}

impl Outline {
    /// The outline's class in an exported level, when it encloses `material`.
    pub fn class(&self, material: Material) -> String {
        format!("{:?}", if self.is_hole { Material::Hole } else { material }).to_lowercase()
    }
}

/// Sorts outlines so that each comes after all that enclose it.
pub fn painting_order(points: &[Point], is_hole: bool) -> (Reverse<u64>, bool) {
    (Reverse(twice_area(points).abs().round() as u64), !is_hole)
}

fn twice_area(points: &[Point]) -> f64 {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(from, &to)| from.cross(to)).sum()
}

/// Simplifies by Douglas-Peucker. A corner where two solids meet stays, or light would pass there.
fn simplified(mut ring: Vec<(Point, bool)>, tolerance: f64) -> Vec<Point> {
    ring[0].1 = true;
    ring.push(ring[0]);
    let kept: Vec<usize> = (0..ring.len()).filter(|&it| ring[it].1).collect();
    let mut stretches: Vec<_> = kept.windows(2).map(|it| (it[0], it[1])).collect();
    while let Some((first, last)) = stretches.pop() {
        let (from, along) = (ring[first].0, ring[last].0 - ring[first].0);
        let distance = |index: usize| {
            let offset = ring[index].0 - from;
            (offset - along * (offset.dot(along) / along.dot(along).max(1.0)).clamp(0.0, 1.0))
                .length()
        };
        let furthest = (first + 1..last).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        if let Some(index) = furthest.filter(|&it| distance(it) > tolerance) {
            ring[index].1 = true;
            stretches.extend([(first, index), (index, last)]);
        }
    }
    ring.pop();
    ring.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}
