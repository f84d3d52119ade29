//! Every integration test but those that count allocations, in one program so that it links once.

mod accuracy;
mod analysis;
mod audit;
mod checks;
mod circles;
mod cli;
mod determinism;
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
