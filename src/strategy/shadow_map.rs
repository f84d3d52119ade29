//! A one-dimensional polar depth map with percentage-closer filtering: the method of Godot's 2D
//! lights, and a baseline.
//!
//! The edges that face the light are drawn into the four sides of a square around it, and each
//! texel keeps the nearest. A pixel compares its own distance with several texels around its
//! direction. The map has one layer, seen from the light's centre alone, so the filter reaches
//! round corners into other rooms, and a wall that runs toward the light shadows the floor along it.

use fearless_simd::{Level, dispatch, f32x4, prelude::*};

use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Pixel, Point},
    occluders::Edge,
    settings::{Kind, Setting, Values},
    sight::{Visibility, disc_share},
    trace::{Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "shadow-map",
    summary: "Keeps the nearest depth in each direction, and filters several comparisons with it \
              for each pixel.",
    baseline: true,
    settings: &[TEXELS, TAPS, FILTER, WIDTH],
    overlays: &[Overlay::Depths],
    tracer: |values| Box::new(ShadowMap::new(values)),
};

const TEXELS: Setting = Setting::new(
    "texels",
    Kind::count(2048, 16..=65_536, ""),
    "Directions in the map. With few, edges are jagged and crawl as the light moves.",
);

const TAPS: Setting = Setting::new(
    "taps",
    Kind::count(13, 1..=64, ""),
    "Texels that each pixel compares itself with. A penumbra has that many bands.",
);

const FILTER: Setting = Setting::new(
    "filter",
    Kind::Choice(&["contact", "fixed"]),
    "contact first looks for the blocker, and sizes the filter to the source as seen past it. \
     fixed uses one width everywhere.",
);

const WIDTH: Setting = Setting::new(
    "width",
    Kind::number(2.0, 0.0..=45.0, "°"),
    "The angle that the fixed filter covers.",
)
.only_with(&FILTER, "fixed");

/// Pixels by which a depth must be nearer than a pixel to shadow it.
const BIAS: f32 = 0.5;
/// The search for blockers expects none nearer the light than this many radii of its disc.
const NEAREST_BLOCKER: f32 = 4.0;

#[derive(Default)]
struct ShadowMap {
    /// Half the fixed filter's width in radians; `None` for the contact filter.
    fixed: Option<f32>,
    /// Where each tap lies, from -1 to 1. Each stands for an equal share of the disc.
    taps: Vec<f32>,
    edges: Vec<Edge>,
    depths: Vec<f32>,
    /// The least and greatest depth in and beside each group of `group` texels, which is as far as
    /// any tap goes. Most pixels are nearer or further than both, and need no taps.
    bounds: Vec<[f32; 2]>,
    group: usize,
    disc: f32,
}

impl ShadowMap {
    fn new(values: &Values) -> Self {
        let count = TAPS.number(values) as usize;
        Self {
            fixed: FILTER
                .is(values, "fixed")
                .then(|| WIDTH.number(values).to_radians() as f32 / 2.0),
            taps: (0..count).map(|tap| line_leaving((tap as f32 + 0.5) / count as f32)).collect(),
            depths: vec![0.0; TEXELS.number(values) as usize],
            ..Self::default()
        }
    }

    /// Where `ray` falls in the map, in texels clockwise from the north-east, and the texels that
    /// a radian covers there.
    #[inline]
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        let (side, major, minor) = match (x.abs() >= y.abs(), x >= 0.0, y >= 0.0) {
            (true, true, _) => (1.0, x, y),
            (false, _, true) => (3.0, y, -x),
            (true, false, _) => (5.0, -x, -y),
            (false, _, false) => (7.0, -y, x),
        };
        let (slope, eighth) = (minor / major.max(1e-9), self.depths.len() as f32 / 8.0);
        ((side + slope) * eighth, (1.0 + slope * slope) * eighth)
    }

    /// The direction of the middle of `texel`.
    fn direction(&self, texel: usize) -> Point {
        let way = (texel as f64 + 0.5) * 8.0 / self.depths.len() as f64;
        let side = (way / 2.0) as usize;
        let ray = Point::new(1.0, way - 2.0 * side as f64 - 1.0);
        (0..side).fold(ray * ray.length().recip(), |ray, _| Point::new(-ray.y, ray.x))
    }

    fn draw_edges(&mut self, Question { masks, source, .. }: Question) {
        let centre = source.centre.point();
        let ends = |edge: Edge| edge.ends().map(|end| end.corner() - centre);
        masks.edges(source.square(), |edge| edge.faces(source.centre), &mut self.edges);
        self.depths.fill(source.reach + 1.0);
        for &edge in &self.edges {
            let ([last, first], texels) = (ends(edge), self.depths.len());
            let [start, end] =
                [first, last].map(|it| (self.place(it.x as f32, it.y as f32).0 + 0.5) as usize);
            for texel in (start..if end < start { end + texels } else { end }).map(|it| it % texels)
            {
                let ray = self.direction(texel);
                let depth = if edge.is_level() { first.y / ray.y } else { first.x / ray.x };
                self.depths[texel] = self.depths[texel].min(depth.abs() as f32);
            }
        }
    }

    fn find_bounds(&mut self) {
        let (texels, widest) = (self.depths.len(), self.fixed.unwrap_or(NEAREST_BLOCKER.recip()));
        self.group = (widest * texels as f32 / 4.0) as usize + 1;
        self.bounds.clear();
        self.bounds.extend((0..texels).step_by(self.group).map(|start| {
            let around = (texels + start - self.group..texels + start + 2 * self.group)
                .map(|it| self.depths[it % texels]);
            around.fold([f32::MAX, 0.0], |[least, most], it| [least.min(it), most.max(it)])
        }));
    }

    #[inline]
    fn texel(&self, place: f32) -> usize {
        let texels = self.depths.len();
        let texel = (place + texels as f32) as usize;
        texel - texels * usize::from(texel >= texels) - texels * usize::from(texel >= 2 * texels)
    }

    /// The share of the taps that a pixel at `offset` passes, and their spread each way in radians.
    #[inline]
    fn filter(&self, offset: Point) -> (f32, f32) {
        let (x, y) = (offset.x as f32, offset.y as f32);
        let (distance, (place, per_radian)) = ((x * x + y * y).sqrt() - BIAS, self.place(x, y));
        let [least, most] = self.bounds[self.texel(place) / self.group];
        if distance <= least || distance > most {
            return (f32::from(distance <= least), 0.0);
        }
        let depths = |spread: f32| {
            self.taps
                .iter()
                .map(move |tap| self.depths[self.texel(place + tap * spread * per_radian)])
        };
        let spread = self.fixed.unwrap_or_else(|| {
            let nearest = NEAREST_BLOCKER * self.disc;
            let past =
                |blocker: f32| (self.disc / blocker.max(nearest) - self.disc / distance).max(0.0);
            let blockers = depths(past(least)).filter(|&depth| depth < distance);
            let (count, sum) =
                blockers.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + it));
            if count > 0.0 { past(sum / count) } else { 0.0 }
        });
        (
            depths(spread).filter(|&depth| depth >= distance).count() as f32
                / self.taps.len() as f32,
            spread,
        )
    }

    fn explain(&self, centre: Point, pixel: Pixel) -> (Vec<Point>, String) {
        let offset = pixel.centre() - centre;
        let texel = self.texel(self.place(offset.x as f32, offset.y as f32).0);
        let ((share, spread), depth) = (self.filter(offset), self.depths[texel]);
        let caption = format!(
            "It lies {:.0} px out, and texel {texel} holds {depth:.0} px. It passes {:.0} of {} taps over {:.1}°.",
            offset.length(),
            share * self.taps.len() as f32,
            self.taps.len(),
            2.0 * spread.to_degrees(),
        );
        (vec![centre, centre + self.direction(texel) * depth.into()], caption)
    }
}

impl Tracer for ShadowMap {
    /// An empty texel holds a pixel more than the reach.
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_LINES + 1.0
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let centre = question.source.centre.point();
        self.disc = question.source.disc(question.masks) as f32;
        self.draw_edges(question);
        self.find_bounds();
        question.for_each_pixel(out, |pixel| self.filter(pixel.centre() - centre).0);
        trace.count("facing edges", self.edges.len());
        trace.count("texels", self.depths.len());
        trace.draw(Overlay::Depths, || {
            let point = |(texel, &depth)| centre + self.direction(texel) * f64::from(depth);
            let caption =
                format!("{} edges are drawn into {} texels.", self.edges.len(), self.depths.len());
            (self.depths.iter().enumerate().map(point).collect(), caption)
        });
        trace.explain(Overlay::Depths, |pixel| Some(self.explain(centre, pixel)));
    }
}

/// How many radii beyond a disc's centre a line lies that leaves `share` of the disc before it.
fn line_leaving(share: f32) -> f32 {
    let before = |line: f32| dispatch!(Level::baseline(), simd => disc_share(simd, f32x4::splat(simd, line))[0]);
    let halve = |line: f32, step: f32| {
        if before(line) == share { line } else { line + step.copysign(share - before(line)) }
    };
    (1..16).map(|power| 1.0 / (1 << power) as f32).fold(0.0, halve)
}
