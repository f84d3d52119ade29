//! Tiled's JSON as the XML that says the same.

use std::fmt::{self, Write};

use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};

use super::files::TOO_MANY_CELLS;
use crate::convert::{import::walls::MOST_CELLS, xml::Element};

/// A file, a layer or a chunk. Cells are read apart, as each would take 72 bytes in a `Value`.
#[derive(Deserialize)]
#[serde(expecting = "a Tiled map, tileset or template")]
pub struct Part {
    data: Option<Cells>,
    layers: Option<Vec<Part>>,
    chunks: Option<Vec<Part>>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl From<Part> for Value {
    fn from(Part { data, layers, chunks, mut rest }: Part) -> Self {
        rest.extend(data.map(|it| ("data".into(), it.0.into())));
        rest.extend(layers.map(|it| ("layers".into(), it.into())));
        rest.extend(chunks.map(|it| ("chunks".into(), it.into())));
        rest.into()
    }
}

/// As XML has them: base64, or numbers with commas between.
#[derive(Default)]
struct Cells(String);

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> de::Visitor<'de> for Cells {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles' numbers, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        for _ in 0..=MOST_CELLS {
            let Some(cell) = list.next_element::<u32>()? else { return Ok(self) };
            _ = write!(self.0, "{cell},");
        }
        Err(de::Error::custom(TOO_MANY_CELLS))
    }
}

/// A map, a tileset or a template, whichever `file` is.
pub fn root(file: Part) -> Element {
    let file = &Value::from(file);
    let has = |key| file.get(key).is_some();
    let kind = match file["type"].as_str() {
        Some(kind @ ("map" | "tileset" | "template")) => kind,
        _ if has("layers") && has("orientation") => "map",
        _ if has("tilewidth") => "tileset",
        _ => "json",
    };
    let mut root = element(kind, file);
    root.take("type");
    root
}

fn element(name: &str, json: &Value) -> Element {
    let mut element = Element::new(name);
    // The reader must meet the tilesets before the layers and objects that use them.
    let mut fields: Vec<_> = json.as_object().into_iter().flatten().collect();
    fields.sort_by_key(|(key, _)| !key.starts_with("tileset"));
    for (key, value) in fields {
        let each =
            |name| value.as_array().into_iter().flatten().map(move |it| self::element(name, it));
        let data = || {
            Element::new("data")
                .with("encoding", json["encoding"].as_str().unwrap_or("csv"))
                .with("compression", text(&json["compression"]))
        };
        match (&**key, value) {
            ("layers", Value::Array(layers)) => element.children.extend(layers.iter().map(layer)),
            ("tilesets", _) => element.children.extend(each("tileset")),
            ("objects", _) => element.children.extend(each("object")),
            ("tiles", Value::Object(tiles)) => element
                .children
                .extend(tiles.iter().map(|(id, it)| self::element("tile", it).with("id", id))),
            ("tiles", _) => element.children.extend(each("tile")),
            ("animation", _) => element.children.push(Element::new(key).holding(each("frame"))),
            ("chunks", _) => element.children.push(data().holding(each("chunk"))),
            ("data", _) if name == "chunk" => element.text = text(value),
            ("data", _) => element.children.push(data().saying(&text(value))),
            ("tileset" | "object" | "objectgroup" | "tileoffset", _) => {
                element.children.push(self::element(key, value))
            }
            ("properties", _) => element.children.push(properties(value)),
            ("image", Value::String(source)) => element.children.push(image(source, json)),
            ("polygon" | "polyline", Value::Array(points)) => {
                let points: Vec<_> =
                    points.iter().map(|it| format!("{},{}", it["x"], it["y"])).collect();
                element.children.push(Element::new(key).with("points", points.join(" ")));
            }
            ("ellipse" | "point" | "capsule", Value::Bool(true)) | ("text", _) => {
                element.children.push(Element::new(key))
            }
            (_, Value::Bool(on)) => element.set(key, u8::from(*on)),
            // Other names could not be those of attributes.
            (_, Value::Number(_) | Value::String(_))
                if !key.is_empty() && key.chars().all(|it| it.is_ascii_alphabetic()) =>
            {
                element.set(key, text(value))
            }
            _ => {}
        }
    }
    element
}

/// JSON says what it knows of a picture in the fields of its `holder`.
fn image(source: &str, holder: &Value) -> Element {
    let mut image = Element::new("image").with("source", source);
    for (name, key) in
        [("width", "imagewidth"), ("height", "imageheight"), ("trans", "transparentcolor")]
    {
        if let Some(value) = holder.get(key) {
            image.set(name, text(value));
        }
    }
    image
}

fn layer(json: &Value) -> Element {
    let kind =
        json["type"].as_str().filter(|it| ["objectgroup", "imagelayer", "group"].contains(it));
    let mut layer = element(kind.unwrap_or("layer"), json);
    layer.take("type");
    layer
}

/// They are a list, or an object in old files and inside a class.
fn properties(json: &Value) -> Element {
    let listed = json.as_array().into_iter().flatten().map(|it| (text(&it["name"]), &it["value"]));
    let all = listed
        .chain(json.as_object().into_iter().flatten().map(|(name, value)| (name.clone(), value)));
    Element::new("properties").holding(all.map(|(name, value)| match value {
        Value::Object(_) => {
            Element::new("property").with("name", name).holding([properties(value)])
        }
        _ => Element::new("property").with("name", name).with("value", text(value)),
    }))
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string().trim_matches(['[', ']']).into(),
    }
}
