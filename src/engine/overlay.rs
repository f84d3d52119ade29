//! Debug drawings: found by running one light again while watching, and drawn over a frame.

use rayon::prelude::*;

use super::{Changes, Engine, Frame, Recomputed, Request, lights};
use crate::{
    bits::{self, WORD},
    geom::{Pixel, Point, Rect, ceil_div},
    occluders::{Edge, MaskWord, Masks},
    raster,
    sight::{Sampling, Source, Visibility},
    strategy::{Cancel, Question},
    trace::{Figure, Overlay, Trace},
    world::{Invalid, Kind, Light, World},
};

/// The most edges that are given as a list of figures: about 100 MB of them.
const MOST_EDGE_FIGURES: usize = 1_000_000;

impl Engine {
    /// The steps that the scene's strategy takes at `tick` for one light at its position. None if
    /// the light is buried.
    pub fn figures(
        &mut self,
        scene: &World,
        tick: u64,
        light: (&Light, Point),
    ) -> Result<Vec<Figure>, Invalid> {
        let mut trace = Trace::watching();
        if !self.strategies.resolve(scene)?.0.overlays.is_empty() {
            // Only the steps are wanted, and not the answer, so hardly a pixel is sampled.
            let sampling = Sampling { stride: i32::MAX, ..Sampling::ALL };
            self.trace_samples(scene, tick, light, (scene.bounds(), sampling), &mut trace)?;
        }
        Ok(trace.into_figures())
    }

    /// Where a light at its position shines from at `tick`; `None` if it is buried.
    pub fn source(
        &mut self,
        scene: &World,
        tick: u64,
        (light, at): (&Light, Point),
    ) -> Result<Option<Source>, Invalid> {
        Ok(lights::source_of(self.masks(scene, tick)?, light, at, scene.bounds()))
    }

    /// Runs the scene's strategy for one light at its position, on the pixels of `region`.
    pub fn trace(
        &mut self,
        scene: &World,
        tick: u64,
        light: (&Light, Point),
        region: Rect,
        trace: &mut Trace,
    ) -> Result<Visibility, Invalid> {
        self.trace_samples(scene, tick, light, (region, Sampling::ALL), trace)
    }

    fn trace_samples(
        &mut self,
        scene: &World,
        tick: u64,
        (light, at): (&Light, Point),
        (region, sampling): (Rect, Sampling),
        trace: &mut Trace,
    ) -> Result<Visibility, Invalid> {
        let (strategy, values) = self.strategies.resolve(scene)?;
        let (simd, masks, mut seen) = (self.simd, self.masks(scene, tick)?, Visibility::default());
        let source = lights::source_of(masks, light, at, region.intersect(scene.bounds()));
        if let Some(source) = source.as_ref().filter(|source| !source.clip.is_empty()) {
            let cancel = &Cancel::default();
            let question = Question { masks, source, sampling, cancel, simd };
            (strategy.tracer)(values).trace(question, &mut seen, trace);
        }
        Ok(seen)
    }

    /// The merged edges that `request` shows, as figures: the first million, if there are more.
    pub fn edge_figures(
        &mut self,
        scene: &World,
        request: Request,
    ) -> Result<Vec<Figure>, Invalid> {
        let mut figures = Vec::new();
        self.for_each_edge_figure(scene, request, |figure| {
            if figures.len() < MOST_EDGE_FIGURES {
                figures.push(figure.clone());
            }
        })?;
        Ok(figures)
    }

    /// Calls `visit` with the figure of each merged edge that `request` shows, however many.
    pub fn for_each_edge_figure(
        &mut self,
        scene: &World,
        request: Request,
        mut visit: impl FnMut(&Figure),
    ) -> Result<(), Invalid> {
        let mut figure = Figure { overlay: Overlay::Edges, points: vec![], caption: String::new() };
        let masks = self.masks(scene, request.tick)?;
        let report = |edges: &[Edge]| {
            for edge in edges {
                figure.points.splice(.., edge.ends().map(Pixel::corner));
                visit(&figure);
            }
        };
        masks.for_each_edge_batch(request.region, |_| true, &mut Vec::new(), report);
        Ok(())
    }
}

impl Changes {
    /// The figures that `overlay` draws of these changes; none if it is about something else.
    pub fn figures(&self, overlay: Overlay) -> Vec<Figure> {
        let figure = |points, caption: &str| Figure { overlay, points, caption: caption.into() };
        let outline = |&Rect { left, top, right, bottom }: &Rect| {
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
            figure(corners.map(|it| Pixel::from(it).corner()).into(), "")
        };
        let rim = |light: &Recomputed| {
            let offset = |step| Point::from_degrees(7.5 * f64::from(step)) * light.reach.into();
            let circle = (0..48).map(|step| light.at + offset(step)).collect();
            [figure(circle, ""), figure(vec![light.at], light.why.words())]
        };
        match overlay {
            Overlay::Recomputed => self.lights.iter().flat_map(rim).collect(),
            Overlay::Regions => self.regions.iter().map(outline).collect(),
            Overlay::Chunks => self.chunks.iter().map(outline).collect(),
            _ => Vec::new(),
        }
    }
}

impl Kind {
    /// The sRGB colour that stands for this material in the masks overlay.
    pub(crate) fn swatch(self) -> [u8; 3] {
        match self {
            Self::Wall => [226, 222, 212],
            Self::Window => [84, 190, 255],
            Self::Curtain => [255, 96, 112],
            Self::Floor => [44, 46, 54],
        }
    }
}

impl Frame {
    /// Draws `figure` in lines one pixel thick.
    pub fn draw(&mut self, figure: &Figure) {
        let closing = figure.points.first().filter(|_| figure.points.len() > 2);
        for (&from, &to) in figure.points.iter().zip(figure.points.iter().skip(1).chain(closing)) {
            for pixel in raster::thin_line(from, to) {
                if let Some(index) = self.index(pixel) {
                    blend(&mut self.pixels_mut()[index], figure.overlay.ink());
                }
            }
        }
    }

    /// Tints whatever blocks light or movement with its material's swatch, at `opacity` of 255.
    pub fn tint(&mut self, masks: &Masks, opacity: u8) {
        let (samples, stride, region) = (self.samples, self.stride, self.region());
        let rows = self.pixels_mut().par_chunks_mut(samples.width().max(1)).enumerate();
        rows.for_each(|(row, pixels)| {
            let y = (samples.top + row as i32) * stride;
            for (word, wanted) in bits::words(region.columns()) {
                let MaskWord { opaque, solid, .. } = masks.word(word, y);
                if (opaque | solid) & wanted == 0 {
                    continue;
                }
                let first = ceil_div(word * WORD, stride).max(samples.left);
                for column in first..ceil_div((word + 1) * WORD, stride).min(samples.right) {
                    let has = |mask: u64| mask >> bits::bit_of(column * stride) & 1 == 1;
                    if has(opaque | solid) {
                        let [r, g, b] = Kind::blocking(has(opaque), has(solid)).swatch();
                        blend(&mut pixels[(column - samples.left) as usize], [r, g, b, opacity]);
                    }
                }
            }
        });
    }
}

fn blend(pixel: &mut [u8; 4], [r, g, b, opacity]: [u8; 4]) {
    let opacity = u16::from(opacity);
    for (under, ink) in pixel.iter_mut().zip([r, g, b]) {
        *under =
            ((u16::from(ink) * opacity + u16::from(*under) * (255 - opacity) + 127) / 255) as u8;
    }
}
