//! The error for a file, which names the place in it and the cause.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// Characters of a long line that an error shows on each side of the fault.
const EXCERPT_REACH: usize = 60;
/// Bytes that are kept from each end of a cause, which may quote a value of any length.
const CAUSE_REACH: usize = 2_000;

/// Why a file could not be read or written.
#[derive(Debug)]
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

impl std::error::Error for FileError {}
