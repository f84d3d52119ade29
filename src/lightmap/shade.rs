//! Adds lights to the lightmap, span by span: falloff, cone, share and colour.

use fearless_simd::{f32x16, prelude::*};

use super::{Block, Film, LANES, Plane, Window, lanes_of};
use crate::{
    geom::{Pixel, Point, Rect, ceil_div, overlap},
    prefetch::prefetch,
    sight::{Rows, Sliver, lanes},
    world::{Blend, Cone, Falloff, Light},
};

/// How many spans or slivers early they are asked for: about as many as a light has in a band.
const AHEAD: usize = 96;

/// A light, ready to shade with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// The centre. Its offset from any pixel's is exact, as both are on the 1/256 px grid.
    centre: [f32; 2],
    radius_squared: f32,
    inverse_radius_squared: f32,
    color: [f32; 3],
    falloff: Falloff,
    spot: Option<Spot>,
}

/// A cone, by the cosine of the angle from its axis.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Spot {
    axis: [f32; 2],
    edge: f32,
    /// How fast the light rises as the cosine passes `edge`.
    steepness: f32,
}

/// The choices that shape the inner loop.
#[derive(Clone, Copy, PartialEq)]
struct Variant {
    blend: Blend,
    falloff: Falloff,
    spot: Option<Spot>,
    stride: i32,
}

const USUAL: Variant =
    Variant { blend: Blend::Add, falloff: Falloff::Smooth, spot: None, stride: 1 };

impl Spot {
    fn new(Cone { facing, width, feather }: Cone) -> Option<Self> {
        let axis = Point::from_degrees(facing.into());
        let cosine = |degrees: f32| Point::from_degrees(degrees.max(0.0).into()).x as f32;
        let (edge, core) = (cosine(width / 2.0), cosine(width / 2.0 - feather));
        let steepness = 1.0 / (core - edge).max(1e-12);
        (width < 360.0).then_some(Self { axis: [axis.x as f32, axis.y as f32], edge, steepness })
    }
}

impl Lamp {
    /// `light` at `tick`, when it is that much `night`, shining from `centre`; `None` if it gives
    /// no light.
    pub fn new(light: &Light, centre: Point, tick: u64, night: f32) -> Option<Self> {
        let radius = light.radius_at(tick);
        let lamp = Self {
            centre: [centre.x as f32, centre.y as f32],
            radius_squared: radius * radius,
            inverse_radius_squared: 1.0 / (radius * radius).max(1e-6),
            color: light.color.linear().map(|channel| channel * light.intensity_at(night)),
            falloff: light.falloff,
            spot: light.cone.and_then(Spot::new),
        };
        (radius > 0.0 && lamp.color != [0.0; 3]).then_some(lamp)
    }

    /// Adds to `plane` this lamp's light on those of `rows` that lie above row `end`, and says how
    /// many spans and slivers that was.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &self,
        simd: S,
        rows: (Rows, i32),
        (film, blend, base): (Film, Blend, [f32; 3]),
        window: &Window,
        plane: &mut Plane,
    ) -> [usize; 2] {
        let (strength, ink) = film.ink(blend, self.color);
        // The smooth falloff is left unscaled, which saves a multiplication for every pixel.
        let scale = self.inverse_radius_squared;
        let unit = if self.falloff == Falloff::Smooth { scale * scale } else { 1.0 };
        let (strength, ink) = match blend {
            Blend::Premultiplied | Blend::Straight => (strength * unit, ink),
            Blend::Add | Blend::Max => (strength, ink.map(|channel| channel * unit)),
        };
        let shader = Shader { simd, lamp: *self, strength, ink, base };
        let variant =
            Variant { blend, falloff: self.falloff, spot: self.spot, stride: window.stride };
        // The arms are alike. The first passes a constant, so the usual case gets its own loop.
        match variant {
            USUAL => shader.paint(USUAL, rows, window, plane),
            _ => shader.paint(variant, rows, window, plane),
        }
    }
}

struct Shader<S> {
    simd: S,
    lamp: Lamp,
    strength: f32,
    ink: [f32; 3],
    base: [f32; 3],
}

impl<S: Simd> Shader<S> {
    #[inline(always)]
    fn paint(
        &self,
        variant: Variant,
        (rows, end): (Rows, i32),
        window: &Window,
        plane: &mut Plane,
    ) -> [usize; 2] {
        let (simd, stride, origin) = (self.simd, variant.stride, window.first_column());
        let lanes = lanes(simd) * stride as f32 + (0.5 - self.lamp.centre[0]);
        let wanted = window.lit.columns();
        let near = wanted.start * stride - (Sliver::PIXELS as i32 - 1)..wanted.end * stride;
        let mut done = [0; 2];
        let (cells, layout) = plane.parts();
        for lit in rows.spans.iter().take_while(|it| it.span().y < end) {
            let span = lit.span();
            prefetch(simd, lit, AHEAD, 1);
            done[0] += 1;
            let samples =
                overlap(ceil_div(span.left, stride)..ceil_div(span.right, stride), wanted.clone());
            if span.y % stride != 0 || samples.is_empty() {
                continue;
            }
            let [left, right] = [samples.start, samples.end].map(|x| (x - origin) as usize);
            let row = &mut cells[layout.row(span.y / stride)][left / LANES..=(right - 1) / LANES];
            let first_x = (origin + (left / LANES * LANES) as i32) * stride;
            let offset = (lanes + first_x as f32, span.y as f32 + 0.5 - self.lamp.centre[1]);
            let ends = [0xffff << (left % LANES), 0xffff >> (right.wrapping_neg() % LANES)];
            self.paint_span(variant, row, offset, ends);
        }
        for sliver in rows.slivers.iter().take_while(|it| it.first().y < end) {
            let Pixel { x, y } = sliver.first();
            prefetch(simd, sliver, AHEAD, 1);
            done[1] += 1;
            if y % stride != 0 || !near.contains(&x) {
                continue;
            }
            let (row, dy) =
                (&mut cells[layout.row(y / stride)], y as f32 + 0.5 - self.lamp.centre[1]);
            if stride == 1 {
                let weight = self.weight(variant, lanes + x as f32, dy) * sliver.shares(simd);
                self.apply(variant, &mut row[(x - origin) as usize / LANES], weight);
                continue;
            }
            let samples = [x, x + Sliver::PIXELS as i32].map(|x| ceil_div(x, stride) - origin);
            let blocks = Rect::new(samples[0]..samples[1], 0..1).cells(LANES as i32).columns();
            for block in overlap(blocks, 0..row.len() as i32) {
                let first_x = (origin + block * LANES as i32) * stride;
                let shares =
                    std::array::from_fn(|lane| sliver.share(first_x + lane as i32 * stride));
                let weight = self.weight(variant, lanes + first_x as f32, dy);
                let weight = weight * f32x16::load_array(simd, shares);
                self.apply(variant, &mut row[block as usize], weight);
            }
        }
        done
    }

    /// Paints `blocks`, keeping to the lanes in `ends` of the first and the last.
    #[inline(always)]
    fn paint_span(
        &self,
        variant: Variant,
        blocks: &mut [Block],
        (mut dx, dy): (f32x16<S>, f32),
        ends: [u64; 2],
    ) {
        let zero = f32x16::splat(self.simd, 0.0);
        let step = (LANES as i32 * variant.stride) as f32;
        let Some((last, rest)) = blocks.split_last_mut() else { return };
        let mut last_lanes = ends[0] & ends[1];
        if let Some((first, middle)) = rest.split_first_mut() {
            let weight = self.weight(variant, dx, dy);
            self.apply(variant, first, lanes_of(self.simd, ends[0], 0).select(weight, zero));
            for block in middle {
                dx += step;
                self.apply(variant, block, self.weight(variant, dx, dy));
            }
            dx += step;
            last_lanes = ends[1];
        }
        let weight = self.weight(variant, dx, dy);
        self.apply(variant, last, lanes_of(self.simd, last_lanes, 0).select(weight, zero));
    }

    /// Falloff × cone, for sixteen pixels at offsets (`dx`, `dy`) from the lamp.
    #[inline(always)]
    fn weight(&self, variant: Variant, dx: f32x16<S>, dy: f32) -> f32x16<S> {
        let (zero, one) = (f32x16::splat(self.simd, 0.0), f32x16::splat(self.simd, 1.0));
        let scale = self.lamp.inverse_radius_squared;
        // (1 - t²) × radius², which is exactly 0 at the radius.
        let rest =
            (f32x16::splat(self.simd, self.lamp.radius_squared - dy * dy) - dx * dx).max(zero);
        let t_squared = (dx * dx + dy * dy) * scale;
        let mut weight = match variant.falloff {
            Falloff::Smooth => rest * rest,
            Falloff::Linear => rest * scale / (one + t_squared.sqrt()),
            Falloff::Flat => rest.simd_gt(zero).select(one, zero),
            Falloff::InverseSquare => {
                let window = rest * scale * (one + t_squared).min(2.0);
                window * window / (t_squared * 25.0 + 1.0)
            }
        };
        if let Some(Spot { axis, edge, steepness }) = variant.spot {
            let distance = (dx * dx + dy * dy).sqrt();
            let cosine =
                distance.simd_gt(zero).select((dx * axis[0] + dy * axis[1]) / distance, one);
            let rise = ((cosine - edge) * steepness).max(zero).min(one);
            weight *= rise * rise * (f32x16::splat(self.simd, 3.0) - rise * 2.0);
        }
        weight
    }

    #[inline(always)]
    fn apply(&self, variant: Variant, block: &mut Block, weight: f32x16<S>) {
        for channel in 0..3 {
            let (old, ink) =
                (f32x16::load_array_ref(self.simd, &block.0[channel]), self.ink[channel]);
            let new = match variant.blend {
                Blend::Add => old + weight * ink,
                Blend::Max => old.max(weight * ink + self.base[channel]),
                Blend::Premultiplied | Blend::Straight => {
                    old + (f32x16::splat(self.simd, ink) - old) * (weight * self.strength).min(1.0)
                }
            };
            new.store_array(&mut block.0[channel]);
        }
    }
}
