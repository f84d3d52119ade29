//! The names of files: as text for reports, and made safe for goldens.

use std::path::{MAIN_SEPARATOR, Path};

/// The extension of the folder that holds a scene's goldens.
pub const GOLDEN_FOLDER: &str = "golden";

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

/// `name` with `_` for whatever Windows forbids in a file's, so that one checkout serves every system.
pub(super) fn safe_file_name(name: &str) -> String {
    let is_forbidden = |it: char| r#"/\?<>:*|""#.contains(it) || (it.is_control() && it != '\x7f');
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let device = stem.strip_suffix(|it: char| it.is_ascii_digit());
    if matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(device, Some("com" | "lpt")) {
        return "_".into();
    }
    let kept = name.trim_end_matches(['.', ' ']);
    kept.replace(is_forbidden, "_") + if kept == name { "" } else { "_" }
}
