//! A one-dimensional polar depth map with percentage-closer filtering: the method of Godot's 2D
//! lights, and a baseline.
//!
//! The edges that face the light are drawn into the four sides of a square around it, and each
//! texel keeps the nearest. A pixel compares its own distance with several texels around its
//! direction. The map has one layer, seen from the light's centre alone, so the filter reaches
//! round corners into other rooms, and a wall that runs toward the light shadows the floor along
//! it.

use fearless_simd::{Level, dispatch, f32x4, f32x16, i32x16, mask32x16, prelude::*};

use super::{Question, Strategy, Tracer};
use crate::{
    geom::{Pixel, Point},
    occluders::Edge,
    settings::{Kind, Setting, Values},
    sight::{Visibility, disc_share, lanes},
    trace::{Legend, Overlay, Trace},
};

pub static STRATEGY: Strategy = Strategy {
    name: "shadow-map",
    summary: "Keeps the nearest depth in each direction, and filters several comparisons with it \
              for each pixel.",
    baseline: true,
    settings: &[TEXELS, TAPS, FILTER, WIDTH],
    overlays: &[DEPTHS],
    tracer: |values| Box::new(ShadowMap::new(values)),
};

const DEPTHS: Overlay = Overlay::Custom(&Legend {
    name: "depth-map",
    help: "The nearest depth that the map holds for each direction",
    ink: [190, 255, 120, 230],
});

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

struct ShadowMap {
    /// Half the fixed filter's width in radians; `None` for the contact filter.
    fixed: Option<f32>,
    /// Where each tap lies, from -1 to 1. Each stands for an equal share of the disc.
    taps: Vec<f32>,
    /// The unit direction of the middle of each texel.
    directions: Vec<Point>,
    edges: Vec<Edge>,
    /// Three turns of the map, so that no tap has to wrap. Places count from the start of the
    /// second.
    depths: Vec<f32>,
    /// The least and greatest depth in and beside each group of `group` texels, which is as far as
    /// any tap goes. Most pixels are nearer or further than both, and need no taps.
    bounds: Vec<[f32; 2]>,
    group: usize,
    disc: f32,
}

impl ShadowMap {
    fn new(values: &Values) -> Self {
        let (taps, texels) = (TAPS.number(values) as usize, TEXELS.number(values) as usize);
        let fixed =
            FILTER.is(values, "fixed").then(|| WIDTH.number(values).to_radians() as f32 / 2.0);
        Self {
            fixed,
            taps: (0..taps).map(|tap| line_leaving((tap as f32 + 0.5) / taps as f32)).collect(),
            directions: (0..texels).map(|texel| direction(texel, texels)).collect(),
            edges: Vec::new(),
            depths: Vec::new(),
            bounds: Vec::new(),
            group: (fixed.unwrap_or(NEAREST_BLOCKER.recip()) * texels as f32 / 4.0) as usize + 1,
            disc: 0.0,
        }
    }

    fn texels(&self) -> usize {
        self.directions.len()
    }

    /// Where the rays (`x`, `y`) fall in the map, in texels clockwise from the north-east, and the
    /// texels that a radian covers there.
    #[inline(always)]
    fn place<S: Simd>(&self, simd: S, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        let is_level = x.abs().simd_ge(y.abs());
        let (major, minor) = (is_level.select(x, y), is_level.select(y, -x));
        let side = is_level.select(f32x16::splat(simd, 1.0), f32x16::splat(simd, 3.0));
        let is_ahead = major.simd_ge(0.0);
        let slope = is_ahead.select(minor, -minor) / major.abs().max(1e-9);
        let eighth = self.texels() as f32 / 8.0;
        ((is_ahead.select(side, side + 4.0) + slope) * eighth, (slope * slope + 1.0) * eighth)
    }

    /// Draws the edges that face the light into the map, and says how many there are.
    fn draw_map(&mut self, Question { masks, source, simd, .. }: Question) -> usize {
        let (texels, mut edges, mut count) = (self.texels(), std::mem::take(&mut self.edges), 0);
        self.depths.clear();
        self.depths.resize(texels, source.reach + 1.0);
        let is_facing = |edge: Edge| edge.faces(source.centre);
        masks.for_each_edge_batch(source.square(), is_facing, &mut edges, |edges| {
            dispatch!(simd.level, simd => self.draw_edges(simd, source.centre.point(), edges));
            count += edges.len();
        });
        (0..2).for_each(|_| self.depths.extend_from_within(..texels));
        self.edges = edges;
        count
    }

    #[inline(always)]
    fn draw_edges<S: Simd>(&mut self, simd: S, centre: Point, edges: &[Edge]) {
        let texels = self.texels();
        for &edge in edges {
            let ends @ [_, first] = edge.ends().map(|end| end.corner() - centre);
            let x = f32x16::from_fn(simd, |lane| ends[lane % 2].x as f32);
            let y = f32x16::from_fn(simd, |lane| ends[lane % 2].y as f32);
            let places = self.place(simd, x, y).0 + 0.5;
            let (start, end) = (places[1] as usize, places[0] as usize);
            for part in if end < start { [start..texels, 0..end] } else { [start..end, 0..0] } {
                for (held, ray) in self.depths[part.clone()].iter_mut().zip(&self.directions[part])
                {
                    let depth = if edge.is_level() { first.y / ray.y } else { first.x / ray.x };
                    *held = held.min(depth.abs() as f32);
                }
            }
        }
    }

    #[inline(always)]
    fn find_bounds(&mut self) {
        let (texels, group) = (self.texels(), self.group);
        self.bounds.clear();
        for start in (texels..2 * texels).step_by(group) {
            // Depths are not negative, so their bits are in the same order, and quicker to compare.
            let around =
                self.depths[start - group..start + 2 * group].iter().map(|it| it.to_bits());
            let bounds =
                around.fold([u32::MAX, 0], |[least, most], it| [least.min(it), most.max(it)]);
            self.bounds.push(bounds.map(f32::from_bits));
        }
    }

    /// The index in `depths` of each place.
    #[inline(always)]
    fn index<S: Simd>(&self, places: f32x16<S>) -> i32x16<S> {
        (places + self.texels() as f32).to_int()
    }

    #[inline(always)]
    fn depths_at<S: Simd>(&self, simd: S, places: f32x16<S>) -> f32x16<S> {
        let (indices, last) = (self.index(places), self.depths.len() - 1);
        f32x16::from_fn(simd, |lane| self.depths[(indices[lane] as u32 as usize).min(last)])
    }

    /// For the sixteen pixels from one at `offset`, of which those with a bit in `wanted` matter:
    /// the share of the taps that each passes, and their spread each way in radians.
    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, offset: Point, wanted: u64) -> (f32x16<S>, f32x16<S>) {
        let [zero, one] = [f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0)];
        let (x, y) = (lanes(simd) + offset.x as f32, f32x16::splat(simd, offset.y as f32));
        let distance = (x * x + y * y).sqrt() - BIAS;
        let (place, per_radian) = self.place(simd, x, y);
        let [least, most] = self.bounds_at(simd, place);
        let wanted = mask32x16::from_bitmask(simd, wanted);
        let plain = (wanted & distance.simd_le(least)).select(one, zero);
        let in_doubt = wanted & distance.simd_gt(least) & distance.simd_le(most);
        if in_doubt.all_false() {
            return (plain, zero);
        }
        let spread = match self.fixed {
            Some(spread) => f32x16::splat(simd, spread),
            None => self.contact_spread(simd, (place, per_radian), distance, least),
        };
        let mut passed = zero;
        for &tap in &self.taps {
            let depths = self.depths_at(simd, place + spread * tap * per_radian);
            passed += depths.simd_ge(distance).select(one, zero);
        }
        (in_doubt.select(passed / self.taps.len() as f32, plain), in_doubt.select(spread, zero))
    }

    #[inline(always)]
    fn bounds_at<S: Simd>(&self, simd: S, places: f32x16<S>) -> [f32x16<S>; 2] {
        let texels = self.texels() as i32;
        let texel = self.index(places) - texels;
        let texel: f32x16<S> = texel.simd_ge(texels).select(texel - texels, texel).to_float();
        let groups: i32x16<S> = ((texel + 0.5) / self.group as f32).to_int();
        let bounds = groups.to_array().map(|group| self.bounds[group as usize]);
        let least = f32x16::from_fn(simd, |lane| bounds[lane][0]);
        [least, f32x16::from_fn(simd, |lane| bounds[lane][1])]
    }

    /// The angle of the disc as pixels see it past their mean blocker. None is nearer than `least`.
    #[inline(always)]
    fn contact_spread<S: Simd>(
        &self,
        simd: S,
        (place, per_radian): (f32x16<S>, f32x16<S>),
        distance: f32x16<S>,
        least: f32x16<S>,
    ) -> f32x16<S> {
        let zero = f32x16::splat(simd, 0.0);
        let (widest, mut count, mut sum) = (self.angle_past(simd, least, distance), zero, zero);
        for &tap in &self.taps {
            let depths = self.depths_at(simd, place + widest * tap * per_radian);
            let blocks = depths.simd_lt(distance);
            (count, sum) = (blocks.select(count + 1.0, count), blocks.select(sum + depths, sum));
        }
        count.simd_gt(zero).select(self.angle_past(simd, sum / count, distance), zero)
    }

    /// Half the angle at the light that the penumbra of a `blocker` covers at `distance`.
    #[inline(always)]
    fn angle_past<S: Simd>(&self, simd: S, blocker: f32x16<S>, distance: f32x16<S>) -> f32x16<S> {
        let [zero, disc] = [f32x16::splat(simd, 0.0), f32x16::splat(simd, self.disc)];
        let angle = disc / blocker.max(NEAREST_BLOCKER * self.disc) - disc / distance;
        angle.simd_gt(zero).select(angle, zero)
    }

    fn explain(&self, level: Level, centre: Point, pixel: Pixel) -> (Vec<Point>, String) {
        let offset = pixel.centre() - centre;
        let (index, share, spread) = dispatch!(level, simd => {
            let [x, y] = [offset.x, offset.y].map(|it| f32x16::splat(simd, it as f32));
            let (share, spread) = self.filter(simd, offset, 1);
            (self.index(self.place(simd, x, y).0)[0], share[0], spread[0])
        });
        let (texel, taps) = (index as usize % self.texels(), self.taps.len());
        let (distance, depth) = (offset.length(), self.depths[texel]);
        let (passed, angle) = (share * taps as f32, 2.0 * spread.to_degrees());
        let caption = format!(
            "It lies {distance:.0} px out, and texel {texel} holds {depth:.0} px. \
             It passes {passed:.0} of {taps} taps over {angle:.1}°."
        );
        (vec![centre, centre + self.directions[texel] * depth.into()], caption)
    }
}

impl Tracer for ShadowMap {
    /// An empty texel holds a pixel more than the reach.
    fn lookout(&self, _: f32) -> f32 {
        super::SIGHT_MARGIN + 1.0
    }

    fn trace(&mut self, question: Question, out: &mut Visibility, trace: &mut Trace) {
        let centre = question.source.centre.point();
        self.disc = question.source.disc(question.masks) as f32;
        let (edges, texels) = (self.draw_map(question), self.texels());
        dispatch!(question.simd.level, simd => {
            self.find_bounds();
            question.for_each_sliver(simd, out, #[inline(always)] |first, wanted| {
                self.filter(simd, first.centre() - centre, wanted).0
            });
        });
        trace.count("facing edges", edges);
        trace.count("texels", texels);
        trace.draw(DEPTHS, || {
            let point = |(&ray, &depth): (&Point, &f32)| centre + ray * f64::from(depth);
            let outline = self.directions.iter().zip(&self.depths).map(point).collect();
            (outline, format!("{edges} edges are drawn into {texels} texels."))
        });
        trace.explain(DEPTHS, |pixel| Some(self.explain(question.simd.level, centre, pixel)));
    }
}

/// The unit direction of the middle of `texel`, in a map of `texels`.
fn direction(texel: usize, texels: usize) -> Point {
    let way = (texel as f64 + 0.5) * 8.0 / texels as f64;
    let side = (way / 2.0) as usize;
    let ray = Point::new(1.0, way - 2.0 * side as f64 - 1.0);
    (0..side).fold(ray * ray.length().recip(), |ray, _| Point::new(-ray.y, ray.x))
}

/// How many radii beyond a disc's centre a line lies that leaves `share` of the disc before it.
fn line_leaving(share: f32) -> f32 {
    let level = Level::baseline();
    let before = |line| dispatch!(level, simd => disc_share(simd, f32x4::splat(simd, line))[0]);
    let halve = |line: f32, step: f32| {
        if before(line) == share { line } else { line + step.copysign(share - before(line)) }
    };
    (1..16).map(|power| 1.0 / (1 << power) as f32).fold(0.0, halve)
}
