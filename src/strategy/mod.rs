//! Strategies answer one question: how much of this light does each pixel see?
//!
//! Falloff, colour, cones, wall light, threads and SIMD all come afterwards, once, in the engine.
//! To add a strategy, implement [`Tracer`], describe it in a [`Strategy`], and list that in
//! [`Strategies`].

mod corner_wedges;
mod definition;
mod diffusion;
mod distance_field;
mod error;
mod list;
mod penumbra_blur;
mod ray_polygon;
mod reference;
mod row_sweep;
mod setup;
mod shadow_map;
mod trapezoid;

use self::definition::SIGHT_MARGIN;
pub use self::{
    definition::{Strategy, Tracer},
    error::SetupError,
    list::{Strategies, StrategyRole},
    setup::Setup,
};
pub use crate::sight::question::{Cancel, Question};
