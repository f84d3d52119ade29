//! Exact, fast 2D lighting on the CPU: the engine of the Rushlight lighting lab and level editor.
//!
//! ```
//! use rushlight::{Engine, LinearFrame, Request, Scene, View};
//! use rushlight::{geom::Rect, scene::{Grid, Light, Material}};
//!
//! let mut scene = Scene::new(160, 96)?;
//! scene.paint(Grid::Tiles, Rect::new(5..6, 2..4), Some(Material::Wall));
//! scene.lights.push(Light::new((40.5, 48.5), 120.0));
//!
//! let request = Request::whole(&scene).view(View::Lightmap);
//! let light: LinearFrame = Engine::default().frame(&scene, request)?;
//! assert!(light.get((50, 48)).is_some_and(|[red, _, _]| red > 0.9));
//! assert_eq!(light.get((110, 48)), Some([0.0; 3])); // behind the wall
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start with [`Scene`] and [`Engine`]. [`format`](mod@format) reads and writes scene files,
//! [`mover`] steps a player, [`strategy`] tells how to add a way of casting shadows, and
//! [`analysis`] scores one. Without the default features the crate is the engine and the scene
//! reader alone; `files`, `check`, `convert`, `cli` and `gui` add the rest.

#[cfg(feature = "check")]
pub mod analysis;
mod bits;
#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod color;
#[cfg(feature = "convert")]
pub mod convert;
pub mod engine;
mod file;
pub mod format;
pub mod generate;
pub mod geom;
#[cfg(feature = "gui")]
pub mod gui;
mod lightmap;
pub mod mover;
mod noise;
pub mod occluders;
mod prefetch;
pub mod profile;
mod raster;
#[cfg(any(feature = "cli", feature = "gui"))]
mod report;
pub mod scene;
pub mod settings;
pub mod sight;
mod spelling;
pub mod strategy;
pub mod trace;
mod view;
mod world;

// The editor's insides are open to its tests and benchmarks only, and change without notice.
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod document;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod edit;
#[cfg(any(feature = "cli", feature = "gui"))]
#[doc(hidden)]
pub mod examples;

pub use crate::{
    engine::{Engine, Frame, LinearFrame, Request, View},
    file::FileError,
    raster::Span,
    scene::Scene,
    world::World,
};
