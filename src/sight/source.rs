//! A light as a strategy sees it.

use std::ops::Range;

use crate::{
    geom::{Fixed, Pixel, Point, Rect, overlap},
    occluders::Masks,
    raster::Span,
};

/// Pixels added to a light's reach, so that rounding never drops a pixel that shading would light.
const REACH_MARGIN: f32 = 1.0 / 64.0;

/// Where a light shines from, and which pixels it is asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Source {
    /// The centre. It touches no light-blocking pixel.
    pub centre: Fixed,
    /// Pixels further away than this get no light, whatever they see.
    pub reach: f32,
    /// The radius of the disc as the scene gives it; see [`Source::disc`].
    pub source_radius: f32,
    /// The pixels that are wanted: inside the scene, in view, and in the square around the reach.
    /// This may only clip the answer, never change it.
    pub clip: Rect,
}

/// Where a light written at `at` shines from, or `None` if it is buried in a solid.
///
/// A light on a solid's border moves 1/256 px into the first free pixel that it touches, in
/// reading order.
pub fn settle(masks: &Masks, at: Point) -> Option<Fixed> {
    let at = at.snap();
    let touched = Rect::spanning(at.pixel_before(), at.pixel());
    if masks.is_clear(touched) {
        return Some(at);
    }
    let corner = Fixed::corner_of(touched.pixels().find(|&pixel| !masks.blocks_light(pixel))?);
    let inside = |value: i64, edge: i64| value.clamp(edge + 1, edge + Fixed::ONE - 1);
    Some(Fixed::new(inside(at.x, corner.x), inside(at.y, corner.y)))
}

impl Source {
    /// The square around the reach, whether or not it is in the scene or in view.
    pub fn square(&self) -> Rect {
        Rect::around(self.centre.point(), f64::from(self.reach + REACH_MARGIN))
    }

    /// The wanted columns of row `y` whose centres are within reach.
    #[inline]
    pub fn chord(&self, y: i32) -> Range<i32> {
        let centre = self.centre.point();
        let (reach, depth) = (self.reach + REACH_MARGIN, y as f32 + (0.5 - centre.y as f32));
        let squared = (reach - depth) * (reach + depth);
        let half = if squared > 0.0 { squared } else { 0.0 }.sqrt();
        // The whole number nearest to x is the first column whose centre is east of x.
        let x = centre.x as f32;
        overlap(nearest(x - half)..nearest(x + half), self.clip.columns())
    }

    /// The radius of the disc that shines, in pixels: `source_radius`, shrunk where needed to
    /// 1/256 px less than the distance to the nearest solid.
    pub fn disc(&self, masks: &Masks) -> f64 {
        let (centre, hair) = (self.centre.point(), 1.0 / Fixed::ONE as f64);
        let mut clearance = f64::from(self.source_radius) + hair;
        let area = Rect::around(centre, clearance + hair).intersect(masks.bounds().grow(1));
        let Pixel { x: column, .. } = self.centre.pixel();
        for y in area.rows() {
            let mut across = 0.0;
            masks.for_each_gap(Span::new(y, area.columns()), |gap| {
                if gap.contains(&column) {
                    across = (centre.x - f64::from(gap.start)).min(f64::from(gap.end) - centre.x);
                }
            });
            let down = ((f64::from(y) + 0.5 - centre.y).abs() - 0.5).max(0.0);
            clearance = clearance.min(Point::new(across, down).length());
        }
        (clearance - hair).max(0.0)
    }
}

/// The whole number nearest to `value`, which is under 2²² in size.
///
/// Adding 1.5 × 2²³ leaves it in the low bits. Unlike `round` and `as`, that vectorises.
#[inline]
fn nearest(value: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (value + SHIFT).to_bits() as i32 - SHIFT.to_bits() as i32
}
