//! The world: all that decides a frame, as plain data that is cheap to copy.
//!
//! Nothing here reads a disk or a clock. Tiles, painted pixels, shapes and blockers lie on one
//! another in that order, and the highest that holds anything decides a pixel's material.

mod art;
mod blocker;
mod conditions;
mod data;
mod grade;
mod invalid;
mod item;
mod layer;
mod light;
mod lights;
pub mod limits;
mod list;
mod material;
mod moves;
mod player;
mod resize;
mod route;
mod shape;
mod sky;
mod time;
mod transform;
mod validate;
mod weather;

pub use self::{
    art::{Art, Bitmap},
    blocker::Blocker,
    conditions::Conditions,
    data::{Blend, Grid, World},
    grade::{Grade, Tone},
    invalid::{Invalid, Key},
    layer::Layer,
    light::{Cone, Falloff, Light},
    list::{Id, List},
    material::{Kind, Material, Materials, Properties},
    moves::{Heading, Moves},
    player::{Player, Slide},
    route::Route,
    shape::{Door, Shape},
    sky::{Clock, Season, Sky},
    time::TICKS_PER_SECOND,
    weather::Weather,
};
pub(crate) use self::{
    invalid::{each, within},
    item::Item,
    layer::{PaintEdits, Rows},
    lights::Rank,
    list::Revision,
    transform::Transform,
    validate::{Validated, check_pixel},
};
