//! Exact soft shadows.
//!
//! What a pixel sees of the disc is a set of intervals of direction, and each ends either on the
//! disc's rim or at a corner that the sight line grazes. So its share is the hard shadow's 0 or 1,
//! corrected once for each such corner by the cap of the disc that the line through it cuts off. A
//! corner counts only where that line is clear all the way from the pixel to the disc. Hidden
//! corners thus drop out, and overlapping occluders fuse as they should.
//!
//! **Ties.** Where a sight line touches corners exactly, every test answers as if the pixel lay an
//! infinitesimal step to the east: intervals of slope hold their low end and not their high one.
//! No position is changed, and the share is continuous in the pixel's place, so nothing is lost.
//!
//! The cost follows the number of corners that the disc can graze, so dust is the worst case.

mod backward;
mod outline;
mod umbra;
mod wedge;

use fearless_simd::{dispatch, f32x16, prelude::*};

use self::{outline::WedgeOutline, umbra::Umbra, wedge::Correction};
use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Pixel, Rect},
    occluders::Corner,
    sight::{Slopes, Sweep, Ties, Visibility, Wedge, WedgeBuffer},
    trace::{Legend, Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "corner-wedges",
    summary: "Corrects the exact hard shadow inside a wedge behind each corner that the light's \
              disc can graze. Exact soft shadows.",
    baseline: false,
    settings: &[],
    overlays: &[WEDGES],
    tracer: |_| Box::new(CornerWedges::default()),
};

const WEDGES: Overlay = Overlay::Custom(&Legend {
    name: "wedges",
    help: "The penumbra behind each corner that the light's disc can graze",
    ink: [130, 230, 255, 190],
});

/// Pixels. A smaller disc is a point, since its wedges would be too thin for the sweep to resolve.
const SMALLEST_DISC: f64 = 1.0 / 8192.0;
/// Pixels behind a corner that are looked at before the longer way back to the light.
const GLANCE: i32 = 4;
/// Once a light has met this many corners, its [`Umbra`] is worth finding.
const MANY_CORNERS: usize = 256;

#[derive(Default)]
struct CornerWedges {
    sweep: Sweep,
    hard: Visibility,
    /// The slopes on which the current corner sees the disc.
    open: Vec<Slopes>,
    buffer: WedgeBuffer<Correction, 1>,
    umbra: Umbra,
    /// The radius of the current light's disc.
    disc: f64,
    corners: usize,
    wedges: usize,
}

impl Tracer for CornerWedges {
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_MARGIN
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let Question { masks, source, .. } = question;
        let (centre, disc) = (source.centre.point(), source.disc(masks));
        if disc < SMALLEST_DISC {
            return self.sweep.run(question, Ties::Dark, out, trace);
        }

        self.sweep.run(question, Ties::East, &mut self.hard, &mut Trace::default());
        trace.explain(Overlay::Rays, |pixel| {
            let hard = self.hard.share(pixel);
            let verb = if hard > 0.0 { "sees" } else { "does not see" };
            let caption = format!("It {verb} the centre, so it starts from {}%.", 100.0 * hard);
            Some((vec![centre, pixel.centre()], caption))
        });
        self.buffer.reset(question, self.sweep.chords(source));
        self.disc = disc;
        self.open_wedges(question, trace);
        dispatch!(question.simd.level, simd => self.buffer.paint(simd, self.hard.spans(), out));
        trace.count("corners", std::mem::take(&mut self.corners));
        trace.count("wedges", std::mem::take(&mut self.wedges));
    }
}

impl CornerWedges {
    fn open_wedges(&mut self, question: Question, trace: &mut Trace) {
        let Question { masks, source, cancel, .. } = question;
        let (centre, disc, mut met) = (source.centre.point(), self.disc, 0);
        // Every sight line runs from a wanted pixel to the disc.
        let area = source.clip.union(Rect::around(centre, disc)).grow(1);
        self.umbra.clear();
        masks.for_each_corner(area, |corner| {
            let ray = corner.at.corner() - centre;
            met += 1;
            if met == MANY_CORNERS {
                self.umbra.find(masks, area, centre, disc);
            }
            let is_near = ray.dot(ray) < f64::from(source.reach).powi(2);
            if is_near && !self.umbra.hides(ray) && !cancel.is_set() {
                self.graze(question, corner, -1, trace);
                self.graze(question, corner, 1, trace);
            }
        });
    }

    /// Opens the wedge of the lines that graze `corner` going up (`step` is -1) or down (1).
    #[inline]
    fn graze(&mut self, question: Question, corner: Corner, step: i32, trace: &mut Trace) {
        let (Question { masks, source, .. }, disc) = (question, self.disc);
        // They lead into the quadrant that is neither the solid's nor opposite it.
        let ahead = Pixel::new(-corner.inward.x * corner.inward.y * step, step);
        let (at, ray) = (corner.at.corner(), corner.at.corner() - source.centre.point());
        if ray.x * f64::from(ahead.x) <= -disc || ray.y * f64::from(step) <= -disc {
            return;
        }
        let cone = Slopes::between(ray.tangents(disc), step).intersect(Slopes::toward(ahead.x));
        if cone.is_empty() || !self.may_light(question, corner.at, ahead, cone) {
            return;
        }
        self.corners += 1;
        self.open.clear();
        self.open.push(cone);
        backward::keep_clear(masks, corner.at, step, (ray, disc), &mut self.open);
        let Pixel { x, y } = corner.at;
        if self.open.is_empty() {
            let caption =
                || format!("The corner at {x}, {y} is hidden from the disc, and drops out.");
            return trace.draw(WEDGES, || (vec![at], caption()));
        }

        self.wedges += 1;
        let wedge = Correction::new(corner, step, ray, disc);
        let (buffer, mut outline) = (&mut self.buffer, WedgeOutline::default());
        buffer.open(wedge);
        self.sweep.shine(
            question,
            corner.at,
            step,
            &self.open,
            #[inline(always)]
            |band| {
                buffer.add(band);
                if trace.is_watched() {
                    outline.add(band, source, trace.explained());
                }
                true
            },
        );
        trace.draw(WEDGES, || {
            let pixels = outline.pixels;
            let caption = format!(
                "The corner at {x}, {y} sees the disc. Its wedge corrects {pixels} pixels."
            );
            (outline.hull(at), caption)
        });
        trace.explain(WEDGES, |pixel| {
            outline.holds_explained.then_some(())?;
            let change = dispatch!(question.simd.level, simd => {
                100.0 * wedge.cover(simd, pixel, f32x16::splat(simd, 0.0))[0]
            });
            let verb = if change < 0.0 { "hides" } else { "uncovers" };
            let caption = format!("The corner at {x}, {y} {verb} {:.1}%.", change.abs());
            let back = at - pixel.centre();
            Some((vec![pixel.centre(), at + back * (ray.length() / back.length())], caption))
        });
    }

    /// Whether the lines of `cone` might meet a pixel's centre behind the corner `at`. On a rough
    /// wall most run straight into the next step, which is far quicker to find than the way back.
    fn may_light(&mut self, question: Question, at: Pixel, ahead: Pixel, cone: Slopes) -> bool {
        let Question { masks, source, .. } = question;
        let first = at + Pixel::new(ahead.x.min(0), ahead.y.min(0));
        let last = first + Pixel::new(ahead.x * (GLANCE - 1), ahead.y * (GLANCE - 1));
        masks.is_clear(Rect::spanning(first, last))
            || !self.sweep.shine(question, at, ahead.y, &[cone], |band| {
                (band.first - first.y).abs() + band.rows <= 2 * GLANCE
                    && band.spans(|_| source.clip.columns()).all(|span| span.len() == 0)
            })
    }
}
