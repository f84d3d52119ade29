//! Every integration test but the allocation count, in one program so that it links once.

mod accuracy;
mod analysis;
mod checks;
#[cfg(feature = "cli")]
mod cli;
mod determinism;
#[cfg(feature = "gui")]
mod editor;
mod files;
mod fixtures;
mod import;
mod layers;
mod masks;
mod mover;
mod penumbras;
mod reuse;
mod shading;
mod tools;
mod world;
