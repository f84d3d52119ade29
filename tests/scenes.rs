//! A test for each scene under `scenes/`.

use libtest_mimic::{Arguments, Trial};
use rushlight::check::Runner;

fn main() {
    let tests = Runner::default().tests("scenes").into_iter();
    let trials = tests.map(|(name, run)| Trial::test(name, || Ok(run()?)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}
