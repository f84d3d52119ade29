//! The error for a value that is outside its limits, with the way to that value.

use std::{
    fmt::{self, Display},
    ops::RangeInclusive,
};

/// A value that a scene may not hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Invalid {
    /// The way from the scene to the value.
    pub path: Vec<Key>,
    /// What is wrong with it.
    pub cause: String,
}

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// A field, or a key of a map.
    Name(String),
    /// An item of a list, from 0.
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps = self.path.iter().map(|key| match key {
            Key::Name(name) => format!(".{name}"),
            Key::Index(index) => format!("[{index}]"),
        });
        write!(f, "{}: {}", steps.collect::<String>().trim_start_matches('.'), self.cause)
    }
}

impl std::error::Error for Invalid {}

impl Invalid {
    pub(crate) fn new(key: impl Into<Key>, cause: impl Into<String>) -> Self {
        Self { path: vec![key.into()], cause: cause.into() }
    }

    /// This fault, seen from the value that holds `key`.
    pub(crate) fn inside(mut self, key: impl Into<Key>) -> Self {
        self.path.insert(0, key.into());
        self
    }
}

/// Refuses a `value` of `field` that is outside `range`.
pub(crate) fn within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Invalid> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Invalid::new(field, format!("{value} is outside the limits of {least} to {most}")))
}

/// Checks each of the `items` of the list `field`.
pub(crate) fn each<T>(
    field: &str,
    items: impl Iterator<Item = T>,
    check: impl Fn(T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    let check = |(index, item)| check(item).map_err(|fault| fault.inside(index).inside(field));
    items.enumerate().try_for_each::<_, Result<(), Invalid>>(check)
}
