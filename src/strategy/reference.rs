//! The truth: a segment from each pixel to many points of the light's disc, each tested exactly
//! against the solids.
//!
//! The reference judges the other strategies, so it shares no visibility code with them and stays
//! plain. Its economies are to set aside, for each pixel, the solids that no segment to the disc
//! can touch, and to notice when one solid hides all of it.

use std::f64::consts::PI;

use rayon::prelude::*;

use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Fixed, Pixel, Point, Rect},
    occluders::Masks,
    settings::{Kind, Setting},
    sight::Visibility,
    trace::{Overlay, Trace},
    world::limits,
};

pub static STRATEGY: Strategy = Strategy {
    name: "reference",
    summary: "Brute force: tests a ray from every pixel to many points of the light's disc. \
              Slow, and the truth that the others are judged by.",
    baseline: false,
    settings: &[SAMPLES],
    overlays: &[],
    tracer: |values| Box::new(Reference { samples: SAMPLES.number(values) as u32 }),
};

pub const SAMPLES: Setting = Setting::new(
    "samples",
    Kind::count(256, limits::SAMPLES, ""),
    "Points of the disc that each pixel looks at. With 1, only the centre.",
);

/// Rows that are worked on together, and the side of the squares that share a first culling.
const GROUP: i32 = 16;

/// Positions here are in 256ths of a pixel times this, so that even a tiny disc keeps its points
/// apart. Any finer, and a cross product could overflow.
const FINER: i64 = 128;
/// The most solids that are listed: 8 MB of them. With more, each segment searches the masks.
const MOST_BLOCKS: usize = 1 << 18;

struct Reference {
    samples: u32,
}

/// A closed rectangle of light-blocking pixels.
#[derive(Clone, Copy)]
struct Solid {
    min: Fixed,
    max: Fixed,
}

/// One light's disc and the solids around it.
struct Surroundings<'a> {
    question: Question<'a>,
    centre: Fixed,
    disc: f64,
    points: Vec<Fixed>,
    /// Holds every segment.
    area: Rect,
    /// The solids of `area`, unless they are too many.
    blocks: Option<Vec<Solid>>,
}

impl Tracer for Reference {
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_MARGIN
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, .. } = question;
        let disc = if self.samples > 1 { source.disc(masks) } else { 0.0 };
        let centre = finer(source.centre);
        let points = spiral(centre, disc, if disc > 0.0 { self.samples } else { 1 });
        let area = source.clip.union(Rect::around(source.centre.point(), disc + 1.0));
        let blocks = blocks(masks, area);
        let surroundings = Surroundings { question, centre, disc, points, area, blocks };
        for strip in source.clip.cells(GROUP).rows() {
            let area = Rect::new(source.clip.columns(), strip * GROUP..(strip + 1) * GROUP);
            surroundings.trace_strip(area.intersect(source.clip), out);
        }
        trace.explain(Overlay::Rays, |pixel| {
            let count = surroundings.points.len();
            let seen = out.share(pixel) * count as f32;
            let caption = format!("It sees {seen:.0} of {count} points of the disc.");
            Some((vec![source.centre.point(), pixel.centre()], caption))
        });
        let pixels: usize = source.clip.rows().map(|y| source.chord(y).len()).sum();
        trace.count("rays", pixels * surroundings.points.len());
    }
}

impl Surroundings<'_> {
    fn trace_strip(&self, strip: Rect, out: &mut Visibility) {
        let squares: Vec<Vec<f32>> = (strip.columns().into_par_iter().step_by(GROUP as usize))
            .map(|left| self.trace_square(Rect::new(left..left + GROUP, strip.rows())))
            .collect();
        for (index, y) in strip.rows().enumerate() {
            let part = index * GROUP as usize..(index + 1) * GROUP as usize;
            let row: Vec<f32> = squares.iter().flat_map(|it| &it[part.clone()]).copied().collect();
            out.push_shares(y, strip.left, &row[..strip.width()]);
        }
    }

    /// The shares of the pixels of `square`, in reading order.
    fn trace_square(&self, square: Rect) -> Vec<f32> {
        let Question { masks, source, sampling, cancel, .. } = self.question;
        if cancel.is_set() {
            return vec![0.0; square.area()];
        }
        let middle = Fixed::corner_of(Pixel::new(square.left + GROUP / 2, square.top + GROUP / 2));
        let near: Option<Vec<Solid>> = (self.blocks.as_ref())
            .map(|all| self.in_the_way(all, finer(middle), f64::from(GROUP / 2)).collect());
        let mut suspects = Vec::new();
        let share = |pixel: Pixel| {
            if !sampling.includes(pixel)
                || !source.chord(pixel.y).contains(&pixel.x)
                || masks.blocks_light(pixel)
            {
                return 0.0;
            }
            let eye = finer(Fixed::centre_of(pixel));
            let Some(near) = &near else {
                let seen = self.points.iter().filter(|&&it| !is_blocked(masks, self.area, eye, it));
                return seen.count() as f32 / self.points.len() as f32;
            };
            suspects.clear();
            suspects.extend(self.in_the_way(near, eye, 0.0));
            self.share_seen(eye, &mut suspects)
        };
        square.pixels().map(share).collect()
    }

    /// The `blocks` that might touch a segment to the disc from within `slack` px of `eye`.
    fn in_the_way(&self, blocks: &[Solid], eye: Fixed, slack: f64) -> impl Iterator<Item = Solid> {
        let margin = beyond(self.disc.max(slack));
        let (margin, centre) = (Fixed::new(margin, margin), self.centre);
        blocks.iter().copied().filter(move |block| {
            Solid { min: block.min - margin, max: block.max + margin }.touches(eye, centre)
        })
    }

    fn share_seen(&self, eye: Fixed, suspects: &mut [Solid]) -> f32 {
        if suspects.is_empty() {
            return 1.0;
        }
        // A block's shadow is convex, so it holds the disc if it holds the square around that.
        let half = beyond(self.disc);
        let square = [(-half, -half), (half, -half), (-half, half), (half, half)];
        let hides =
            |block: &Solid| square.iter().all(|&it| block.touches(eye, self.centre + it.into()));
        if suspects.iter().any(hides) {
            return 0.0;
        }
        let mut seen = 0;
        for &point in &self.points {
            match suspects.iter().position(|block| block.touches(eye, point)) {
                // What blocked this point is likely to block the next.
                Some(culprit) => suspects.swap(0, culprit),
                None => seen += 1,
            }
        }
        seen as f32 / self.points.len() as f32
    }
}

impl Solid {
    /// Whether the closed segment from `a` to `b` meets the rectangle: no axis separates them.
    #[inline]
    fn touches(self, a: Fixed, b: Fixed) -> bool {
        let (along, extent) = (b - a, self.max - self.min);
        let apart = self.min + self.max - a - b;
        apart.x.abs() <= extent.x + along.x.abs()
            && apart.y.abs() <= extent.y + along.y.abs()
            && along.cross(apart).abs() <= extent.x * along.y.abs() + extent.y * along.x.abs()
    }
}

/// Whether the segment from `a` to `b` touches a light-blocking pixel of `area`, which is halved
/// until the segment misses it or it is one pixel.
fn is_blocked(masks: &Masks, area: Rect, a: Fixed, b: Fixed) -> bool {
    let Rect { left, top, right, bottom } = area;
    let [min, max] = [(left, top), (right, bottom)].map(|it| finer(Fixed::corner_of(it.into())));
    let (x, y) = (left.midpoint(right), top.midpoint(bottom));
    let halves = match area.width() > area.height() {
        true => [Rect { right: x, ..area }, Rect { left: x, ..area }],
        false => [Rect { bottom: y, ..area }, Rect { top: y, ..area }],
    };
    Solid { min, max }.touches(a, b)
        && !masks.is_clear(area)
        && (area.area() == 1 || halves.into_iter().any(|half| is_blocked(masks, half, a, b)))
}

fn finer(at: Fixed) -> Fixed {
    Fixed::new(at.x * FINER, at.y * FINER)
}

/// A little more than `pixels`, on the finer grid.
fn beyond(pixels: f64) -> i64 {
    (pixels * (Fixed::ONE * FINER) as f64) as i64 + 2
}

/// `count` points spread evenly over the area of a disc, along a sunflower's spiral.
fn spiral(centre: Fixed, radius: f64, count: u32) -> Vec<Fixed> {
    let golden_angle = (PI * (3.0 - 5f64.sqrt())).to_degrees();
    let point = |index: f64| {
        let distance = radius * ((index + 0.5) / f64::from(count)).sqrt();
        centre + (Point::from_degrees(index * golden_angle) * (distance * FINER as f64)).snap()
    };
    (0..count).map(f64::from).map(point).collect()
}

/// The light-blocking pixels of `area`: each row's runs, joined to identical runs above them.
/// `None` if there are more than [`MOST_BLOCKS`].
fn blocks(masks: &Masks, area: Rect) -> Option<Vec<Solid>> {
    let mut blocks: Vec<Solid> = Vec::new();
    let mut starting_at: Vec<Option<usize>> = vec![None; area.width()];
    for y in area.rows() {
        let row: Vec<bool> = area.columns().map(|x| masks.blocks_light(Pixel::new(x, y))).collect();
        let mut column = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let corner = |column: usize, y| {
                finer(Fixed::corner_of(Pixel::new(area.left + column as i32, y)))
            };
            let (min, max) = (corner(column, y), corner(column + run.len(), y + 1));
            let above =
                starting_at[column].filter(|&it| blocks[it].max == Fixed::new(max.x, min.y));
            match (run[0], above) {
                (false, _) => {}
                (true, Some(above)) => blocks[above].max = max,
                (true, None) => {
                    starting_at[column] = Some(blocks.len());
                    blocks.push(Solid { min, max });
                }
            }
            column += run.len();
        }
        if blocks.len() > MOST_BLOCKS {
            return None;
        }
    }
    Some(blocks)
}
