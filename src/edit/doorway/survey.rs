//! Measures the walls along a door, and picks the stretches to cut.

use std::ops::Range;

use super::opening::{Axes, Opening};
use crate::{geom::Point, occluders::Masks, scene::limits};

/// Pixels between the samples across a door. No sample steps over a diagonal hairline.
const STEP: f64 = 0.5;
/// The thickest wall that is cut, in tiles and in pixels. The greater of the two holds.
const THICKEST: (i32, i32) = (8, 128);
/// Pixels by which an opening reaches past each face of its wall, so that it leaves no specks.
const MARGIN: f64 = 1.0;
/// A solid that measures this many times the thickness of the wall round it is a branch.
const BRANCH_FACTOR: f64 = 1.5;

/// What lies across a door at one place along it.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Clear,
    /// A wall to cut, with its faces in pixels from the door's line.
    Wall(f64, f64),
    /// A solid that stays: a jamb, a wall that branches off, or a mass too thick to cut.
    Kept,
}

impl Column {
    fn faces(self) -> Option<(f64, f64)> {
        if let Self::Wall(near, far) = self { Some((near, far)) } else { None }
    }

    fn thickness(self) -> Option<f64> {
        self.faces().map(|(near, far)| far - near)
    }
}

/// The walls along a door, in columns about a pixel wide.
pub struct WallProfile {
    ends: [Point; 2],
    columns: Vec<Column>,
}

impl WallProfile {
    /// Measures whatever in `walls` is within `reach` pixels of the door between `ends`.
    pub fn new(walls: &Masks, ends: [Point; 2], reach: f64, tile_size: i32) -> Self {
        let (axes, length) = (Axes::new(ends), (ends[1] - ends[0]).length());
        let thickest = f64::from((THICKEST.0 * tile_size).max(THICKEST.1));
        let column = |index: usize| {
            let x = (index as f64 + 0.5) * length / length.ceil();
            measure(reach, thickest, |y| {
                let pixel = axes.scene_point(x, y).pixel();
                walls.bounds().contains(pixel) && walls.material(pixel).is_some()
            })
        };
        let mut columns: Vec<_> = (0..length.ceil() as usize).map(column).collect();
        keep_jambs_and_branches(&mut columns);
        Self { ends, columns }
    }

    /// The door's ends, moved to the middle of the wall if most of the door lies along one.
    pub fn centred_ends(&self) -> [Point; 2] {
        let faces = self.columns.iter().filter_map(|it| it.faces());
        let middles: Vec<_> = faces.map(|(near, far)| (near + far) / 2.0).collect();
        if 2 * middles.len() <= self.columns.len() {
            return self.ends;
        }
        let (axes, length) = (Axes::new(self.ends), (self.ends[1] - self.ends[0]).length());
        let (first, last) = (middles[0], middles[middles.len() - 1]);
        let wall = Axes::new([axes.scene_point(0.0, first), axes.scene_point(length, last)]);
        // Each end moves straight across the wall, so the opening is where it was drawn.
        let centred = self.ends.map(|end| match wall.door_point(end) {
            Point { y, .. } if y.abs() < STEP => end,
            Point { x, .. } => wall.scene_point(x, 0.0).rounded_to(STEP),
        });
        if centred.into_iter().all(limits::holds) { centred } else { self.ends }
    }

    /// An opening for each stretch of wall that is to be cut.
    pub fn openings(&self) -> Vec<Opening> {
        let width = (self.ends[1] - self.ends[0]).length() / self.columns.len() as f64;
        let opening = |stretch: Range<usize>| {
            let faces = self.columns[stretch.clone()].iter().filter_map(|it| it.faces());
            let (near, far) = faces.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
            Some(Opening {
                axes: Axes::new(self.ends),
                along: stretch.start as f64 * width..stretch.end as f64 * width,
                across: near - MARGIN..far + MARGIN,
            })
        };
        let walls = stretches(&self.columns, |it| it.faces().is_some());
        walls.into_iter().filter_map(opening).collect()
    }
}

/// Finds the solid that is nearest to the door's line, and both its faces. `is_solid` takes a
/// distance across the door.
fn measure(reach: f64, thickest: f64, is_solid: impl Fn(f64) -> bool) -> Column {
    let is_solid = |sample: i32| is_solid((f64::from(sample) + 0.5) * STEP);
    let mut outward = (0..(reach / STEP) as i32).flat_map(|it| [it, -1 - it]);
    let Some(hit) = outward.find(|&it| is_solid(it)) else { return Column::Clear };
    let depths = 1..=(thickest / STEP) as i32;
    let beyond = |way: i32| depths.clone().map(|it| hit + way * it).find(|&it| !is_solid(it));
    let wall =
        |(before, after)| Column::Wall(f64::from(before + 1) * STEP, f64::from(after) * STEP);
    let wall = beyond(-1).zip(beyond(1)).map(wall);
    wall.filter(|it| it.thickness() <= Some(thickest)).unwrap_or(Column::Kept)
}

fn keep_jambs_and_branches(columns: &mut [Column]) {
    let (count, clear) = (columns.len(), columns.iter().filter(|&&it| it == Column::Clear).count());
    for stretch in stretches(columns, |it| it != Column::Clear) {
        let is_jamb = (stretch.start == 0 || stretch.end == count) && stretch.len() <= clear;
        let solid = &mut columns[stretch];
        let mut thicknesses: Vec<_> = solid.iter().filter_map(|it| it.thickness()).collect();
        thicknesses.sort_by(f64::total_cmp);
        // Branches measure thick, so the wall's own thickness is among the lowest.
        let Some(&usual) = thicknesses.get(thicknesses.len() / 4) else { continue };
        let is_crossed = clear > 0 && usual > 2.0 * solid.len() as f64;
        if is_jamb || is_crossed {
            solid.fill(Column::Kept);
        }
        // A branch that leaves at a slant is a bulge in the wall, and all of that bulge stays.
        let exceeds =
            |it: Column, most: f64| it.thickness().is_none_or(|it| it > most + 2.0 * MARGIN);
        for bulge in stretches(solid, |it| exceeds(it, usual)) {
            if solid[bulge.clone()].iter().any(|&it| exceeds(it, BRANCH_FACTOR * usual)) {
                solid[bulge].fill(Column::Kept);
            }
        }
    }
}

/// The runs of neighbouring `columns` that are `wanted`.
fn stretches(columns: &[Column], wanted: impl Fn(Column) -> bool) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for run in columns.chunk_by(|&a, &b| wanted(a) == wanted(b)) {
        found.extend(wanted(run[0]).then_some(start..start + run.len()));
        start += run.len();
    }
    found
}
