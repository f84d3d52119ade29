//! Every integration test but the allocation count, in one program so that it links once.

mod accuracy;
mod determinism;
mod fixtures;
mod mover;
mod regressions;
mod shading;
