//! How wrong a strategy is, why, and at what price.
//!
//! A [`Lab`] renders the reference once, as a [`Truth`], and scores any number of [`Setup`]s
//! against it.

mod audit;
mod errors;
mod explain;
mod external;
mod lab;
mod line;
mod monitor;
mod rooms;
mod score;
mod shimmer;
mod survey;
mod sweep;
mod truth;

pub(crate) use self::{
    audit::starts_in_solid,
    errors::brightness,
    survey::{FullScore, Subject},
};
pub use self::{
    audit::{Finding, FindingKind, Fix},
    errors::{Errors, error_color},
    explain::{Contribution, DISC_SIDE, Explanation},
    external::ExternalImage,
    lab::{Lab, LabError},
    line::LineProfile,
    monitor::Monitor,
    score::{Cost, Score},
    shimmer::PathShimmer,
    sweep::{Trial, Variation},
    truth::{Plan, Reading, Truth},
};
pub use crate::{scene::Encoding, strategy::Setup};
