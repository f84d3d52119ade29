//! What is asked of the engine, and what it hands back.

use std::{
    io,
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
};

use image::{ExtendedColorType, ImageFormat};

use super::Changes;
use crate::{
    file::{self, FileError},
    geom::{Pixel, Rect},
    lightmap::Sample,
    profile::Profile,
    scene::{Scene, View},
};

/// Which frame to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// The pixels to show. Whatever lies outside the scene is left out.
    pub region: Rect,
    /// Shows only the pixels whose coordinates are multiples of this, for a view from far away.
    /// Each is as it would be in a full frame, apart from wall light and dither.
    pub stride: u8,
    /// The time, at 60 ticks a second.
    pub tick: u64,
    /// What to show.
    pub view: View,
}

impl Request {
    /// Every pixel of `scene`, lit, at tick 0.
    pub fn whole(scene: &Scene) -> Self {
        Self { region: scene.bounds(), stride: 1, tick: 0, view: View::Final }
    }

    /// The same, at `tick`.
    pub fn tick(self, tick: u64) -> Self {
        Self { tick, ..self }
    }

    /// The same, showing `view`.
    pub fn view(self, view: View) -> Self {
        Self { view, ..self }
    }
}

/// A rendered region and what it cost. Pass the same one again, and only what has changed is drawn.
#[derive(Clone, Debug, Default)]
pub struct Frame<P = [u8; 4]> {
    pub(super) samples: Rect,
    pub(super) stride: i32,
    pub(super) pixels: Vec<P>,
    /// Names these very pixels; 0 once anything but the engine has changed them.
    pub(super) stamp: u64,
    /// What it cost.
    pub profile: Profile,
    /// What had to be done again for it.
    pub changes: Changes,
}

/// A frame in linear light.
pub type LinearFrame = Frame<[f32; 3]>;

impl<P: Sample> Frame<P> {
    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.samples.width(), self.samples.height()]
    }

    /// The part of the scene that it stands for, in pixels.
    pub fn region(&self) -> Rect {
        self.samples.scale(self.stride)
    }

    /// Its pixels, in reading order.
    pub fn pixels(&self) -> &[P] {
        &self.pixels
    }

    /// The sample that stands for `pixel` of the scene, if the frame covers it.
    pub fn get(&self, pixel: impl Into<Pixel>) -> Option<P> {
        self.index(pixel.into()).map(|index| self.pixels[index])
    }

    /// A copy of its part of `area`, which is in pixels of the scene.
    pub fn crop(&self, area: Rect) -> Self {
        let samples = area.cells(self.stride).intersect(self.samples);
        let start = |y: i32| {
            (y - self.samples.top) as usize * self.samples.width()
                + (samples.left - self.samples.left) as usize
        };
        let rows = samples
            .rows()
            .filter(|_| !samples.is_empty())
            .map(|y| &self.pixels[start(y)..][..samples.width()]);
        Self {
            samples,
            stride: self.stride,
            pixels: rows.collect::<Vec<_>>().concat(),
            ..Self::default()
        }
    }

    /// Gets ready to hold `samples`. If it held the same before, its pixels stay.
    pub(super) fn reset(&mut self, samples: Rect, stride: i32) {
        if (self.samples, self.stride) != (samples, stride) {
            (self.samples, self.stride, self.stamp) = (samples, stride, 0);
            self.pixels.resize(samples.area(), P::default());
        }
        self.profile.stages.clear();
        self.profile.counts.clear();
        self.changes.regions.clear();
        self.changes.lights.clear();
        self.changes.chunks.clear();
    }

    pub(super) fn new_stamp() -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [P] {
        self.stamp = 0;
        &mut self.pixels
    }

    /// Replaces the sample that stands for `pixel`, if the frame covers it.
    pub(crate) fn set(&mut self, pixel: Pixel, sample: P) {
        self.index(pixel).into_iter().for_each(|index| self.pixels_mut()[index] = sample);
    }

    pub(super) fn index(&self, pixel: Pixel) -> Option<usize> {
        self.region().contains(pixel).then(|| {
            let (x, y) = (
                pixel.x / self.stride - self.samples.left,
                pixel.y / self.stride - self.samples.top,
            );
            y as usize * self.samples.width() + x as usize
        })
    }

    fn save(
        &self,
        path: &Path,
        bytes: &[u8],
        color: ExtendedColorType,
        format: ImageFormat,
    ) -> Result<(), FileError> {
        let [width, height] = self.size().map(|side| side as u32);
        file::write_atomically(path, |out| {
            image::write_buffer_with_format(out, bytes, width, height, color, format)
                .map_err(io::Error::other)
        })
    }
}

impl Frame {
    /// Writes an 8-bit sRGB PNG.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.save(
            path.as_ref(),
            self.pixels.as_flattened(),
            ExtendedColorType::Rgba8,
            ImageFormat::Png,
        )
    }
}

impl LinearFrame {
    /// Writes an OpenEXR of linear `f32` RGB.
    pub fn save_exr(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let bytes = bytemuck::cast_slice(&self.pixels);
        self.save(path.as_ref(), bytes, ExtendedColorType::Rgb32F, ImageFormat::OpenExr)
    }
}
