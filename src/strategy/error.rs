//! Why a strategy or one of its settings could not be chosen.

use crate::{settings::UnsuitableValue, spelling};

/// Why some text names no strategy, setting or value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    /// No strategy has the name that was given. The list holds the names that there are.
    #[error("there is no strategy {0:?}{tip}; choose from {all}", tip = tip(.0, .1), all = list(.1))]
    UnknownStrategy(String, Vec<&'static str>),
    /// A strategy has no setting of the name that was given. The list holds those that it has.
    #[error("{0} has no setting {1:?}{tip}; it has {all}", tip = tip(.1, .2), all = list(.2))]
    UnknownSetting(&'static str, String, Vec<&'static str>),
    /// An assignment has no `=`.
    #[error("expected KEY=VALUE")]
    NotAnAssignment,
    /// A value does not suit its setting.
    #[error(transparent)]
    Value(#[from] UnsuitableValue),
}

fn tip(typed: &str, names: &[&'static str]) -> String {
    spelling::hint(typed, names.iter().copied())
}

fn list(names: &[&str]) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
