//! Why a strategy or one of its settings could not be chosen.

use std::fmt;

use crate::{settings::UnsuitableValue, spelling};

/// Why some text names no strategy, setting or value.
#[derive(Clone, Debug, PartialEq)]
pub enum SetupError {
    /// No strategy has the name that was given. The list holds the names that there are.
    UnknownStrategy(String, Vec<&'static str>),
    /// A strategy has no setting of the name that was given. The list holds those that it has.
    UnknownSetting(&'static str, String, Vec<&'static str>),
    /// An assignment has no `=`.
    NotAnAssignment,
    /// A value does not suit its setting.
    Value(UnsuitableValue),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tip = |typed, names: &[&'static str]| spelling::hint(typed, names.iter().copied());
        let list = |names: &[&str]| if names.is_empty() { "none".into() } else { names.join(", ") };
        match self {
            Self::UnknownStrategy(name, all) => write!(
                f,
                "there is no strategy {name:?}{}; choose from {}",
                tip(name, all),
                list(all)
            ),
            Self::UnknownSetting(of, name, all) => {
                write!(f, "{of} has no setting {name:?}{}; it has {}", tip(name, all), list(all))
            }
            Self::NotAnAssignment => f.write_str("expected KEY=VALUE"),
            Self::Value(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for SetupError {}

impl From<UnsuitableValue> for SetupError {
    fn from(error: UnsuitableValue) -> Self {
        Self::Value(error)
    }
}
