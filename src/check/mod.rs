//! Runs the checks that scenes hold.
//!
//! The command line, the editor and `cargo test` all use this one [`Runner`]. To give each scene of
//! a folder a test of its own, add `libtest-mimic` as a dev-dependency, and write this in a test
//! that has `harness = false`:
//!
//! ```no_run
//! use libtest_mimic::{Arguments, Trial};
//! use rushlight::check::Runner;
//!
//! let tests = Runner::default().tests("scenes").into_iter();
//! let trials = tests.map(|(name, run)| Trial::test(name, || Ok(run()?)));
//! libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
//! ```

mod bounds;
mod case;
mod checker;
mod golden;
mod names;
mod neighbours;
mod outcome;
mod runner;
mod spots;
mod stages;
mod suite;

pub(crate) use self::names::path_text;
pub use self::{
    outcome::{Evidence, Failure, Outcome, SceneReport, TestError, Verdict},
    runner::{Runner, Test},
    stages::Stage,
    suite::{Orphans, Suite},
};
