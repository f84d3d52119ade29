//! Lists and maps as they are written. Reading stops at a limit, before the rest can fill the memory.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, de};

use crate::scene::{Invalid, limits};

/// Rows of tiles or pixels.
pub const MOST_ROWS: usize = *limits::SIDE.end() as usize;
/// How the error for a list that is too long starts.
pub const TOO_LONG: &str = "this list has more than the limit of";

fn up_to<T, E: de::Error>(
    most: usize,
    mut next: impl FnMut() -> Result<Option<T>, E>,
) -> Result<Vec<T>, E> {
    let items: Vec<T> =
        std::iter::from_fn(|| next().transpose()).take(most + 1).collect::<Result<_, _>>()?;
    if items.len() > most { Err(E::custom(format!("{TOO_LONG} {most} items"))) } else { Ok(items) }
}

/// A list of at most `MOST`.
pub struct Items<T, const MOST: usize>(pub Vec<T>);

impl<T, const MOST: usize> Default for Items<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for Items<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> de::Visitor<'de> for Items<T, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list in square brackets")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        up_to(MOST, || list.next_element()).map(Self)
    }
}

/// A map as it is written. Serde's own maps would let a repeated key replace the first in silence.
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
        up_to(MOST_ROWS, || map.next_entry()).map(Entries)
    }
}
