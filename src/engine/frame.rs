//! What the engine hands back.

use super::{reuse::Changes, viewport::Viewport};
use crate::{
    geom::{Pixel, Rect},
    lightmap::{Sample, SampleKind, Window},
    profile::Profile,
};

/// A rendered region and what it cost.
///
/// A frame is also one camera's viewport: pass the same one again, and only what has changed is
/// drawn. Any number of frames can share an engine. A clone has the pixels, but is drawn anew.
///
/// ```
/// # use rushlight::{Engine, Frame, Request, Scene};
/// let (scene, mut engine) = (Scene::new(64, 48)?, Engine::default());
/// let mut frame: Frame = engine.frame(&scene, Request::whole(&scene))?;
/// engine.render(&scene, Request::whole(&scene).tick(1), &mut frame)?;
/// assert!(frame.size() == [64, 48] && frame.changes.regions.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Frame<P = [u8; 4]> {
    pub(super) samples: Rect,
    pub(super) stride: i32,
    pixels: Vec<P>,
    viewport: Viewport,
    /// What the frame cost.
    pub profile: Profile,
    /// What had to be done again for the frame.
    pub changes: Changes,
}

/// A frame in linear light.
pub type LinearFrame = Frame<[f32; 3]>;

impl<P: Sample> Frame<P> {
    /// The width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.samples.width(), self.samples.height()]
    }

    /// The part of the scene that the frame stands for, in pixels.
    pub fn region(&self) -> Rect {
        self.samples.scale(self.stride)
    }

    /// The pixels, in reading order.
    pub fn pixels(&self) -> &[P] {
        &self.pixels
    }

    /// The sample that stands for `pixel` of the scene, if the frame covers it.
    pub fn get(&self, pixel: impl Into<Pixel>) -> Option<P> {
        self.index(pixel.into()).map(|index| self.pixels[index])
    }

    /// A copy of the frame's part of `area`, which is in pixels of the scene.
    pub fn crop(&self, area: Rect) -> Self {
        let samples = area.cells(self.stride).intersect(self.samples);
        let start = |y| self.samples.index_of(Pixel::new(samples.left, y));
        let rows = samples.rows().filter(|_| !samples.is_empty());
        let rows: Vec<_> = rows.map(|y| &self.pixels[start(y)..][..samples.width()]).collect();
        Self { samples, stride: self.stride, pixels: rows.concat(), ..Self::default() }
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [P] {
        self.viewport.shown = None;
        &mut self.pixels
    }

    /// Replaces the sample that stands for `pixel`, if the frame covers it.
    pub fn set(&mut self, pixel: Pixel, sample: P) {
        self.index(pixel).into_iter().for_each(|index| self.pixels_mut()[index] = sample);
    }

    pub(super) fn index(&self, pixel: Pixel) -> Option<usize> {
        let sample = || Pixel::new(pixel.x / self.stride, pixel.y / self.stride);
        self.region().contains(pixel).then(|| self.samples.index_of(sample()))
    }
}

/// The parts of a frame that the passes write, whatever the form of its pixels.
pub struct Target<'a> {
    pub pixels: &'a mut [u8],
    pub kind: SampleKind,
    pub viewport: &'a mut Viewport,
    pub profile: &'a mut Profile,
    pub changes: &'a mut Changes,
}

/// A frame with pixels of either form.
pub trait AnyFrame {
    /// Gets ready to show `window`. If the frame showed the same samples before, its pixels stay.
    fn reset(&mut self, window: &Window) -> Target<'_>;
}

impl<P: Sample> AnyFrame for Frame<P> {
    fn reset(&mut self, window: &Window) -> Target<'_> {
        let Self { samples, stride, pixels, viewport, profile, changes } = self;
        if (*samples, *stride) != (window.shown, window.stride) {
            (*samples, *stride, viewport.shown) = (window.shown, window.stride, None);
            pixels.resize(samples.area(), P::default());
        }
        profile.stages.clear();
        profile.counts.clear();
        changes.regions.clear();
        changes.lights.clear();
        changes.chunks.clear();
        let pixels = bytemuck::cast_slice_mut(pixels);
        Target { pixels, kind: P::KIND, viewport, profile, changes }
    }
}
