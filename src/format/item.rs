//! A shape or a light as fields of text, by which two versions of it are compared and combined.

use serde::de::DeserializeOwned;

use super::{
    checksum,
    fields::{self, Fields},
    syntax,
};
use crate::scene::{Item, Light, Shape};

/// Fields of an item, each with its value as a file has it.
pub(crate) type Changes = Vec<(&'static str, String)>;

/// An item that a file holds on one line.
pub(crate) trait WrittenItem: Item + DeserializeOwned {
    /// The fields that change when the item is moved or scaled. The first is its geometry.
    #[cfg(feature = "convert")]
    const PLACED_FIELDS: &[&str];

    /// Adds each of the item's fields to `line`.
    fn add_fields(&self, line: Fields) -> Fields;

    /// The name of the field that lists such items.
    fn field() -> String {
        format!("{}s", Self::NOUN)
    }

    /// The item's line, without the fields that have their defaults.
    fn text(&self) -> String {
        self.add_fields(Fields::default()).finish()
    }

    /// The item's points as text, by which to look it up.
    #[cfg(feature = "files")]
    fn geometry(&self) -> String {
        format!("{:?}", self.points())
    }

    fn checksum(&self) -> u32 {
        checksum::of_line(&self.text())
    }

    /// Every field, defaults included.
    fn fields(&self) -> Changes {
        self.add_fields(Fields::with_defaults()).into_list()
    }

    /// The fields in which the item differs from `base`.
    #[cfg(feature = "files")]
    fn changes_from(&self, base: &Self) -> Changes {
        if self == base {
            return Vec::new();
        }
        let pairs = self.fields().into_iter().zip(base.fields());
        pairs.filter(|(ours, base)| ours != base).map(|(ours, _)| ours).collect()
    }

    /// The item with other values in some fields. It fails on a wrong name or value.
    fn changed(&self, changes: &[(&str, String)]) -> Result<Self, ron::Error> {
        let is_kept = |name: &str| changes.iter().all(|it| it.0 != name);
        let kept: Vec<(&str, _)> = self.fields().into_iter().filter(|it| is_kept(it.0)).collect();
        let all = changes.iter().cloned().chain(kept);
        syntax::options().from_str(&fields::record(all)).map_err(|error| error.code)
    }
}

impl WrittenItem for Light {
    #[cfg(feature = "convert")]
    const PLACED_FIELDS: &[&str] = &["at", "radius", "source_radius", "route"];

    fn add_fields(&self, line: Fields) -> Fields {
        fields::light_fields(self, line)
    }
}

impl WrittenItem for Shape {
    #[cfg(feature = "convert")]
    const PLACED_FIELDS: &[&str] = &["points", "width"];

    fn add_fields(&self, line: Fields) -> Fields {
        fields::shape_fields(self, line)
    }
}
