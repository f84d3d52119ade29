//! Parses JSON within limits.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::{FileError, format::Quota};

/// Reads JSON that is within `quota`, with the place of any fault.
pub fn parse_json<T: DeserializeOwned>(
    text: &str,
    path: &Path,
    quota: &Quota,
) -> Result<T, FileError> {
    quota.check(text, path)?;
    serde_json::from_str(text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
        FileError::new(path, cause).at(text, (line, column.max(1)))
    })
}
