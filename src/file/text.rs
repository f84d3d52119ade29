//! Reads text as people save it.

use std::{fs, io::Read, path::Path};

use super::FileError;

/// The largest text file that is read, in bytes.
pub(crate) const MAX_TEXT_BYTES: u64 = 256 << 20;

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
    if !bytes.iter().take(1024).any(is_binary) {
        return None;
    }
    #[cfg(feature = "files")]
    if let Ok(format) = image::guess_format(bytes) {
        let name = format!("{format:?}").to_uppercase();
        return Some(format!(
            "is a {name} picture, and not a scene or a level. A scene can have it as its art"
        ));
    }
    Some("is not a text file".into())
}
