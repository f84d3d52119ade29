//! Who sees what: the question put to a strategy, the form of its answer, and the kernels that
//! strategies share.
//!
//! A pixel sees a point when the segment from its centre to that point touches no light-blocking
//! pixel. Touching a corner counts, so solids that meet diagonally are sealed.

mod clearance;
mod disc;
mod front;
pub(crate) mod question;
mod rays;
mod sampling;
mod segment;
mod slopes;
mod source;
mod sweep;
mod visibility;
mod wedges;

pub use self::clearance::clear_of_walls;
pub(crate) use self::{
    disc::{cap, disc_share},
    question::{Cancel, Question},
    rays::Rays,
    slopes::{Band, Slopes, band_height},
    sweep::{INTERVALS, Sweep, Ties},
    visibility::{Bookmark, Lit, Rows, Sliver},
    wedges::{Wedge, WedgeBuffer, lanes},
};
pub use self::{
    question::SimdLevel,
    sampling::Sampling,
    segment::{first_touch, sees},
    source::{Source, settle},
    visibility::Visibility,
};
