//! The versions of the format.

use crate::scene::Invalid;

/// The version of the format that is written, and the newest that is read.
pub const VERSION: u32 = 2;

/// Refuses a file's `version` unless this release can read it.
pub(super) fn check_version(version: Option<u32>) -> Result<(), Invalid> {
    match version.unwrap_or(1) {
        0 => Err(Invalid::new("version", "versions start at 1")),
        1..=VERSION => Ok(()),
        newer => {
            let cause = format!(
                "this file is version {newer}, and needs a newer Rushlight; \
                 this one reads up to {VERSION}"
            );
            Err(Invalid::new("version", cause))
        }
    }
}
