//! Parses Tiled's JSON into the tree that its XML has.
//!
//! A number, string or Boolean becomes an attribute, and an object becomes a child. The items of a
//! list become children too, in a holder where XML has one.

use std::fmt::{self, Write};

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess};

use super::cells::TOO_MANY_CELLS;
use crate::convert::{import::walls::MOST_CELLS, xml::Element};

/// The root of a map, a tileset or a template, named for which of those it is.
pub struct Root(pub Element);

impl<'de> Deserialize<'de> for Root {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut file = Element::default();
        deserializer.deserialize_map(Member("json", &mut file))?;
        let mut root = file.children.remove(0);
        root.name = match root.get("type") {
            Some(kind @ ("map" | "tileset" | "template")) => kind.into(),
            _ if root.get("orientation").is_some() => "map".into(),
            _ if root.get("tilewidth").is_some() => "tileset".into(),
            _ => root.name,
        };
        Ok(Self(root))
    }
}

/// A key, and the element to which its value is added.
struct Member<'a>(&'a str, &'a mut Element);

impl<'de> de::DeserializeSeed<'de> for Member<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident: $scalar:ty),*) => {$(
        fn $visit<E>(self, value: $scalar) -> Result<(), E> {
            self.1.set(self.0, value);
            Ok(())
        }
    )*};
}

impl<'de> de::Visitor<'de> for Member<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a Tiled map, tileset or template")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self(key, parent) = self;
        if key == "data" && matches!(&*parent.name, "layer" | "chunk") {
            // Cells are kept as the CSV that XML has, which takes a few bytes for each.
            let text = &mut parent.attributes.push_mut((key.into(), String::new())).1;
            for _ in 0..=MOST_CELLS {
                let Some(cell) = list.next_element::<u32>()? else { return Ok(()) };
                _ = write!(text, "{cell},");
            }
            return Err(de::Error::custom(TOO_MANY_CELLS));
        }
        let name = key.trim_end_matches('s');
        let (name, holder) = match key {
            "layers" | "tilesets" | "objects" | "tiles" | "chunks" => (name, parent),
            "properties" | "animation" | "polygon" | "polyline" => ("item", parent.add(key)),
            _ => return IgnoredAny.visit_seq(list).map(drop),
        };
        while list.next_element_seed(Member(name, holder))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let element = match &*self.1.name {
            // Old files list their tiles by id.
            "tiles" => self.1.children.push_mut(Element::new("tile").with("id", self.0)),
            _ => self.1.add(self.0),
        };
        while let Some(key) = object.next_key::<String>()? {
            object.next_value_seed(Member(&key, element))?;
        }
        // A layer's `type` is its kind, and not its class.
        if self.0 == "layer"
            && let Some(kind) = element.take("type")
        {
            element.name = kind.replace("tilelayer", "layer");
        }
        Ok(())
    }
}
