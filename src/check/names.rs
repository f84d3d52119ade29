//! Paths as text, for reports, filters and the names of tests.

use std::path::{MAIN_SEPARATOR, Path};

/// `path` as text. A byte that is not UTF-8 is written as in `\xE9`, so that two names that differ
/// only in such bytes stay different.
pub(crate) fn path_text(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// `text` with `/` between folders on every system. Except on Windows, a backslash is part of a
/// name, and stays.
pub(super) fn with_slashes(text: &str) -> String {
    text.replace(MAIN_SEPARATOR, "/")
}
