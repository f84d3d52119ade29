//! Decodes and encodes pictures, within limits.

use std::{
    io::{self, Seek},
    path::Path,
};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

use super::{FileError, MAX_TEXT_BYTES};

/// The largest image that is read, in pixels.
const MAX_IMAGE_PIXELS: u64 = 1 << 28;

/// Decodes an image, once `check_size` has accepted its width and height.
pub(crate) fn read_image(
    path: &Path,
    check_size: impl FnOnce(u32, u32) -> Result<(), String>,
) -> Result<DynamicImage, FileError> {
    decode(path, ImageReader::open(path), check_size)
}

/// Decodes an image that is embedded in the file `holder`.
pub(crate) fn decode_image(holder: &Path, bytes: &[u8]) -> Result<DynamicImage, FileError> {
    decode(holder, Ok(ImageReader::new(io::Cursor::new(bytes))), |_, _| Ok(()))
}

fn decode(
    path: &Path,
    reader: io::Result<ImageReader<impl io::BufRead + Seek>>,
    check_size: impl FnOnce(u32, u32) -> Result<(), String>,
) -> Result<DynamicImage, FileError> {
    let read = || -> Result<DynamicImage, Box<dyn std::error::Error>> {
        let mut reader = reader?.with_guessed_format()?;
        // A header may hold a packed colour profile, which is unpacked before the size is known.
        let mut for_header = Limits::no_limits();
        for_header.max_alloc = Some(MAX_TEXT_BYTES);
        reader.limits(for_header);
        let mut decoder = reader.into_decoder().map_err(explained)?;
        decoder.set_limits(Limits::no_limits())?;
        let (width, height) = decoder.dimensions();
        check_image_size(width, height)?;
        check_size(width, height)?;
        // Callers go on to make an 8-bit RGBA copy of anything else.
        let is_copied = decoder.color_type() != image::ColorType::Rgba8;
        let copy = if is_copied { 4 * u64::from(width) * u64::from(height) } else { 0 };
        check_memory(decoder.total_bytes() + copy)?;
        Ok(DynamicImage::from_decoder(decoder)?)
    };
    read().map_err(|error| FileError::unreadable(path, error))
}

/// The decoder has no error kind for an EXR that is grey, layered or deep, only these words.
fn explained(error: ImageError) -> String {
    let cause = error.to_string();
    match cause.contains("non-deep rgb channels") {
        true => "an EXR needs channels called R, G and B; save it as RGB, or as a grey PNG".into(),
        false => cause,
    }
}

/// Refuses a picture of so many `bytes` if the system would, since a failed allocation aborts.
pub(crate) fn check_memory(bytes: u64) -> Result<(), String> {
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    // The optimiser would take an allocation that is never used to have succeeded.
    std::hint::black_box(&trial);
    granted.map_err(|_| format!("the picture needs {} MiB, more memory than there is", bytes >> 20))
}

pub(crate) fn check_image_size(width: u32, height: u32) -> Result<(), String> {
    match u64::from(width) * u64::from(height) {
        ..=MAX_IMAGE_PIXELS => Ok(()),
        _ => Err(format!("{width}x{height} is over the limit of 268 megapixels")),
    }
}

/// 8-bit RGBA `pixels` as a PNG file. Neither side is 0.
pub(crate) fn png(pixels: &[u8], (width, height): (u32, u32)) -> Vec<u8> {
    let mut bytes = io::Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut bytes,
        pixels,
        width,
        height,
        image::ColorType::Rgba8,
        image::ImageFormat::Png,
    )
    .expect("memory can always be written");
    bytes.into_inner()
}
