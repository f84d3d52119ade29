//! Every integration test but the allocation count, in one program so that it links once.

mod accuracy;
mod analysis;
mod audit;
mod checks;
#[cfg(feature = "cli")]
mod cli;
mod determinism;
#[cfg(feature = "gui")]
mod editor;
mod files;
mod fixtures;
mod fuzz;
mod layers;
mod levels;
mod masks;
mod mover;
mod penumbras;
mod reuse;
mod shading;
mod strategies;
mod tools;
mod world;
