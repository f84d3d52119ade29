//! The tools, a file for each family.

mod brush;
mod figures;
mod fill;
mod lights;
pub mod marquee;
mod pin;
mod player;
mod probe;
pub mod routes;
pub mod select;
mod shapes;

use super::tool::Tool;

/// Every tool, in the order of the toolbar.
pub static TOOLS: [&Tool; 17] = [
    &select::SELECT,
    &marquee::MARQUEE,
    &lights::LIGHT,
    &shapes::SHAPE,
    &shapes::DOOR,
    &player::PLAYER,
    &routes::BLOCKER,
    &routes::ROUTE,
    &brush::BRUSH,
    &brush::ERASER,
    &figures::LINE,
    &figures::RECTANGLE,
    &figures::ELLIPSE,
    &fill::FILL,
    &fill::PICK,
    &probe::PROBE,
    &pin::PIN,
];
