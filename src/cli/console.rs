//! Messages on stderr, and exit statuses.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use anyhow::Result;

/// The exit status when a check does not hold.
pub const CHECK_FAILED: u8 = 1;
/// The exit status for bad input or usage.
pub const BAD_INPUT: u8 = 2;

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is a closed pipe.
pub fn tell(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Warns of something in `file`.
pub fn warn(file: &Path, warning: impl Display) {
    tell(format_args!("warning: {}: {warning}", file.display()));
}

/// Prints `text` and gives `status`. A closed pipe must not turn a failure into a success.
pub fn conclude(status: u8, text: &str, out: &mut impl Write) -> Result<u8> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if status == 0 => Err(error.into()),
        _ => Ok(status),
    }
}
