//! How RON is read, and its errors put in plain words.

use std::path::Path;

use ron::{Options, error::SpannedError, extensions::Extensions};

use crate::{file::FileError, spelling};

/// The way in which RON is read.
pub(super) fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Points at `error` in `text`, and says what was probably meant.
pub fn syntax_error(path: &Path, text: &str, error: &SpannedError) -> FileError {
    let (start, end) = (error.span.start, error.span.end);
    // Text pasted from a page or a word processor brings characters that look right and are not.
    let line = text.lines().nth(end.line.saturating_sub(1)).unwrap_or_default();
    let impostor =
        line.chars().skip(end.col.saturating_sub(2)).take(2).find_map(|symbol| match symbol {
            '\u{a0}' => Some("; this is a no-break space, so type a plain one"),
            '\u{201c}' | '\u{201d}' => Some("; this is a curly quote, so type a straight one"),
            '\u{2212}' | '\u{2013}' => Some("; this is a dash, so type a hyphen"),
            _ => None,
        });
    let next = line.chars().skip(end.col.saturating_sub(1)).find(|it| !it.is_whitespace());
    let misspelt = match (&error.code, next) {
        (ron::Error::ExpectedComma, Some('.')) => Some("; this must be a whole number"),
        (ron::Error::ExpectedIdentifier, Some('"')) => Some("; write this name without quotes"),
        _ => None,
    };
    let hint = spelling_hint(&error.code);
    let cause = format!("{}{hint}{}", error.code, impostor.or(misspelt).unwrap_or_default());
    FileError::new(path, cause).at(text, (start.line, start.col))
}

/// Suggests the name that was meant, if `error` is about one that is nearly right.
pub(super) fn spelling_hint(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchStructField { expected, found, .. }
        | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            spelling::hint(found, expected.iter().copied())
        }
        _ => String::new(),
    }
}
