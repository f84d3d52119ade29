//! The two masks that every strategy and the mover read: what blocks light, and what blocks
//! movement.
//!
//! They are flattened from the scene in chunks of 64 by 64 pixels, each when it is first read, so
//! their cost follows what is looked at rather than the size of the world.

mod chunk;
mod corners;
mod distance;
mod edge;
mod edges;
mod masks;

pub(crate) use self::masks::{Change, MaskWord};
pub use self::{
    corners::Corner,
    edge::{Edge, Facing},
    masks::Masks,
};
