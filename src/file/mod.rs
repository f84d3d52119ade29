//! Reading and writing whole files, with errors that name the file, the place and the cause.

mod write;

use std::{
    fmt, fs,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

pub(crate) use self::write::{link_target, write, write_atomically, write_together};

/// The largest text file that is read, in bytes.
pub(crate) const MAX_TEXT_BYTES: u64 = 256 << 20;
/// The largest image that is read, in pixels.
const MAX_IMAGE_PIXELS: u64 = 1 << 28;
/// Characters of a long line that an error shows on each side of the fault.
const EXCERPT_REACH: usize = 60;
/// Bytes that are kept from each end of a cause, which may quote a value of any length.
const CAUSE_REACH: usize = 2_000;

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// Line and column, from 1, where the fault has a place.
    pub place: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
    /// The line at fault, over a caret.
    excerpt: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> Self {
        let mut cause = cause.to_string();
        if cause.len() > 2 * CAUSE_REACH {
            let ends = [CAUSE_REACH, cause.len() - CAUSE_REACH];
            let [head, tail] = ends.map(|it| cause.floor_char_boundary(it));
            cause = format!("{}…{}", &cause[..head], &cause[tail..]);
        }
        Self { path: path.into(), place: None, cause, excerpt: String::new() }
    }

    pub(crate) fn unreadable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(path, format!("cannot be read: {cause}"))
    }

    /// Points at a line and column of `text`, both counted from 1.
    pub(crate) fn at(mut self, text: &str, (line, column): (usize, usize)) -> Self {
        let skipped = column.saturating_sub(EXCERPT_REACH + 1);
        let source = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let shown: String = (source.chars().skip(skipped).take(2 * EXCERPT_REACH))
            .map(|symbol| if symbol.is_control() { ' ' } else { symbol })
            .collect();
        if !shown.trim().is_empty() {
            self.excerpt = format!("\n  {shown}\n  {:>1$}", '^', column - skipped);
        }
        self.place = Some((line, column));
        self
    }

    /// Points at a byte of `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        self.at(text, (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some((line, column)) = self.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}{}", self.cause, self.excerpt)
    }
}

/// The extension of `path` in lower case; empty if it has none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn check_text_length(path: &Path, bytes: u64) -> Result<(), FileError> {
    match bytes {
        ..=MAX_TEXT_BYTES => Ok(()),
        _ => Err(FileError::new(path, "is larger than the limit of 256 MiB")),
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark. Lines of the result end in `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let failed = |error| FileError::unreadable(path, error);
    let file = fs::File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    check_text_length(path, length)?;
    // A pipe states no length, so the reading is bounded too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    check_text_length(path, bytes.len() as u64)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed && let Some(cause) = binary_kind(&bytes) {
        return Err(FileError::new(path, cause));
    }
    let text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    };
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        Some(offset) => Err(FileError::new(path, "is not UTF-8 text").at_offset(&text, offset)),
        None => Ok(text),
    }
}

/// Says what `bytes` are if they are no text in any encoding, since an excerpt would be garbage.
fn binary_kind(bytes: &[u8]) -> Option<String> {
    let is_binary = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace();
    bytes.iter().take(1024).any(is_binary).then(|| match image::guess_format(bytes) {
        Ok(format) => format!(
            "is a {} picture, and not a scene or a level. A scene can have it as its art",
            format!("{format:?}").to_uppercase()
        ),
        Err(_) => "is not a text file".into(),
    })
}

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
