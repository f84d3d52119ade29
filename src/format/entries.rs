//! A map as it is written, with every key that it repeats.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, de};

use crate::scene::Invalid;

/// Serde's own maps would let a repeated key replace the first in silence.
pub struct Entries<K, V>(pub Vec<(K, V)>);

impl<V> Entries<String, V> {
    pub fn into_map<T>(
        self,
        convert: impl Fn(V) -> Result<T, Invalid>,
    ) -> Result<BTreeMap<String, T>, Invalid> {
        let mut map = BTreeMap::new();
        for (key, value) in self.0 {
            let value = convert(value).map_err(|fault| fault.inside(&*key))?;
            if map.insert(key.to_lowercase(), value).is_some() {
                return Err(Invalid::new(&*key, "is given twice"));
            }
        }
        Ok(map)
    }
}

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> de::Visitor<'de> for EntriesVisitor<K, V> {
    type Value = Entries<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map in braces")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Entries)
    }
}
