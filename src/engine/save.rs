//! Writes frames as picture files. Nothing else in the engine encodes a picture or touches a file.

use std::{io, path::Path};

use image::{ExtendedColorType, ImageFormat};

use super::frame::{Frame, LinearFrame};
use crate::{
    file::{self, FileError},
    lightmap::Sample,
};

impl Frame {
    /// Writes the frame as an 8-bit sRGB PNG.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        save(self, path.as_ref(), ExtendedColorType::Rgba8, ImageFormat::Png)
    }
}

impl LinearFrame {
    /// Writes the frame as an OpenEXR of linear `f32` RGB.
    pub fn save_exr(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        save(self, path.as_ref(), ExtendedColorType::Rgb32F, ImageFormat::OpenExr)
    }
}

fn save<P: Sample>(
    frame: &Frame<P>,
    path: &Path,
    color: ExtendedColorType,
    format: ImageFormat,
) -> Result<(), FileError> {
    let (bytes, [width, height]) = (bytemuck::cast_slice(frame.pixels()), frame.size());
    file::write_atomically(path, |out| {
        image::write_buffer_with_format(out, bytes, width as u32, height as u32, color, format)
            .map_err(io::Error::other)
    })
}
