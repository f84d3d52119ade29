//! Scene files: RON that people can read, type and merge.
//!
//! Saving is deterministic, gives each row, light, shape and check a line of its own, keeps
//! comments, and leaves out defaults other than `version` and `strategy`.
//!
//! ```
//! use rushlight::{format, strategy::Strategies};
//!
//! let text = "(size: (160, 96), lights: [(at: (40, 56), radius: 120)])";
//! let scene = format::parse(text, "typed.ron".as_ref(), &Strategies::default())?;
//! assert_eq!(scene.lights.len(), 1);
//! # Ok::<(), rushlight::FileError>(())
//! ```

mod census;
pub(crate) mod checksum;
mod comments;
mod entries;
mod fields;
mod imported;
mod item;
mod load;
mod outline;
#[cfg(feature = "files")]
mod page;
mod quota;
mod read;
mod rows;
#[cfg(feature = "files")]
mod save;
mod syntax;
#[cfg(feature = "files")]
mod values;
mod version;
#[cfg(feature = "files")]
mod version_1;
#[cfg(feature = "files")]
mod write;

#[cfg(feature = "convert")]
pub(crate) use self::item::Changes;
#[cfg(any(feature = "cli", feature = "gui"))]
pub(crate) use self::load::parse_with;
#[cfg(feature = "check")]
pub(crate) use self::outline::claim_lines;
pub(crate) use self::{census::Quota, item::WrittenItem};
pub use self::{
    load::{load, parse},
    version::VERSION,
};
#[cfg(feature = "files")]
pub use self::{save::save, write::to_text};
