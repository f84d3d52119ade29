//! Hands each of a map's files to the `tiled` crate in the one form that it reads safely.
//!
//! That crate knows no JSON, needs attributes that Tiled may leave out, trusts every count, and
//! does not say where a fault is. So each file is read into a tree, checked and mended here first.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use super::{cells, json};
use crate::{
    convert::{
        import::{parse_json, walls::MOST_CELLS},
        xml::Element,
    },
    file::{self, FileError},
    format::Quota,
};

pub const TOO_MANY_CELLS: &str = "the map has more than the limit of 16 million cells";
/// For each file. It is low, as values are held three times: as read, as a tree, and by the crate.
const QUOTA: Quota =
    Quota { values: 2_000_000, items: |[_, key]| (key != "data").then_some(usize::MAX) };
/// Readings of one file, past which it is taken to refer to itself.
const MOST_READINGS: usize = 16;
/// The attributes that must be numbers wherever they stand, and the largest that each may be.
const NUMBERS: [(&str, f64); 3] = [
    ("x y width height offsetx offsety rotation opacity", 1e7),
    ("tilewidth tileheight margin spacing", 65_535.0),
    ("id gid firstgid tileid", u32::MAX as f64),
];

#[derive(Default)]
pub struct Files {
    /// Each file that was read or looked for, the map first, as often as it was.
    pub read: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// Those that are named as tilesets, without which a map still has a shape.
    tilesets: Vec<PathBuf>,
    cells: usize,
    is_infinite: bool,
}

/// Where something is wrong, if that is known, and what.
type Fault = (Option<usize>, String);

impl tiled::ResourceReader for Files {
    type Resource = Cursor<Vec<u8>>;
    type Error = FileError;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, FileError> {
        let is_tileset = self.tilesets.iter().any(|it| it == path);
        let kind = match (is_tileset, self.read.is_empty()) {
            (true, _) => "tileset",
            (false, true) => "map",
            (false, false) => "template",
        };
        let tree = match self.tree(path, kind) {
            Err(error) if is_tileset => {
                self.read.push(path.into());
                self.warnings.push(format!(
                    "A tileset is missing, with its art, properties and shapes: {error}."
                ));
                ["tilewidth", "tileheight", "tilecount", "columns"]
                    .into_iter()
                    .fold(Element::new("tileset"), |it, name| it.with(name, 0))
            }
            tree => tree?,
        };
        Ok(Cursor::new(tree.to_bytes()))
    }
}

impl Files {
    fn tree(&mut self, path: &Path, kind: &str) -> Result<Element, FileError> {
        let (text, file) = (file::read_text(path)?, path.canonicalize().unwrap_or(path.into()));
        if self.read.iter().filter(|&it| *it == file).count() == MOST_READINGS {
            return Err(FileError::new(path, "refers to itself"));
        }
        self.read.push(file);
        let mut root = match text.trim_start().starts_with(['{', '[']) {
            true => json::root(parse_json(&text, path, &QUOTA)?),
            false => Element::parse(&text, path, QUOTA.values)?,
        };
        let mended = match root.name == kind {
            true => self.mend(&mut root, path),
            false => Err((root.offset, format!("is not a Tiled {kind}"))),
        };
        match mended {
            Ok(()) => Ok(root),
            Err((Some(offset), cause)) => Err(FileError::new(path, cause).at_offset(&text, offset)),
            Err((None, cause)) => Err(FileError::new(path, cause)),
        }
    }

    fn mend(&mut self, element: &mut Element, path: &Path) -> Result<(), Fault> {
        check_numbers(element).map_err(|cause| fault_in(element, &cause))?;
        for name in ["source", "template"] {
            if let Some(link) = element.take(name) {
                element.set(name, link.replace('\\', "/"));
            }
        }
        let unused = |it: &Element| {
            ["wangsets", "editorsettings"].contains(&&*it.name)
                || (it.name == "image" && it.get("source").is_none_or(str::is_empty))
        };
        element.children.retain(|it| !unused(it));
        match &*element.name {
            "map" => self.mend_map(element).map_err(|cause| (element.offset, cause))?,
            "tileset" => {
                self.tilesets
                    .extend(element.get("source").map(|it| path.parent().unwrap_or(path).join(it)));
                // The picture says how many tiles there are, as it does to Tiled.
                ["tilecount", "columns"].into_iter().for_each(|it| element.set(it, 0));
            }
            "image" => {
                for side in ["width", "height"] {
                    let given = element.take(side);
                    element.set(side, given.as_deref().unwrap_or("0"));
                }
            }
            "layer" => self.mend_cells(element).map_err(|cause| fault_in(element, &cause))?,
            "properties" => {
                element.children = plain_properties(std::mem::take(&mut element.children))
            }
            "frame" => element.set("duration", 0),
            _ => {}
        }
        // An empty one would hide the class, or what a template says.
        if let Some(class) =
            element.take("type").or(element.take("class")).filter(|it| !it.is_empty())
        {
            element.set("type", class);
        }
        element.children.iter_mut().try_for_each(|child| self.mend(child, path))
    }

    fn mend_map(&mut self, map: &mut Element) -> Result<(), String> {
        if let Some(other) = map.get("orientation").filter(|&it| it != "orthogonal") {
            return Err(format!("is {other}; only orthogonal maps can be imported"));
        }
        map.set("orientation", "orthogonal");
        map.set("version", "1.0");
        self.is_infinite = map.get("infinite") == Some("1");
        Ok(())
    }

    fn mend_cells(&mut self, layer: &mut Element) -> Result<(), String> {
        let size = |it: &Element| {
            ["width", "height"]
                .map(|name| it.get(name).and_then(|it| it.parse().ok()).unwrap_or(0usize))
        };
        let [width, height] = size(layer);
        for data in layer.children.iter_mut().filter(|it| it.name == "data") {
            let [encoding, compression] =
                ["encoding", "compression"].map(|it| data.take(it).unwrap_or_default());
            data.set("encoding", "base64");
            let holders: Vec<_> = match self.is_infinite {
                true => data
                    .children
                    .iter_mut()
                    .filter(|it| it.name == "chunk")
                    .map(|it| (size(it), it))
                    .collect(),
                false => vec![([width, height], data)],
            };
            for ([width, height], holder) in holders {
                // The crate keeps at least 16 by 16 cells for every chunk.
                self.cells =
                    self.cells.saturating_add(width.max(16).saturating_mul(height.max(16)));
                if self.cells > MOST_CELLS {
                    return Err(TOO_MANY_CELLS.into());
                }
                cells::recode(holder, [&encoding, &compression], width * height)?;
            }
        }
        Ok(())
    }
}

fn fault_in(element: &Element, cause: &str) -> Fault {
    let name = element.get("name").map(|it| format!(" {it:?}")).unwrap_or_default();
    (element.offset, format!("{}{name}: {cause}", element.name))
}

fn check_numbers(element: &Element) -> Result<(), String> {
    for (names, most) in NUMBERS {
        for (name, text) in names.split(' ').filter_map(|it| Some((it, element.get(it)?))) {
            if !text.parse::<f64>().is_ok_and(|it| it.abs() <= most) {
                return Err(format!("{name} must be a number up to {most}, not {text:?}"));
            }
        }
    }
    Ok(())
}

/// As untyped text, with the members of a class in its place.
fn plain_properties(properties: Vec<Element>) -> Vec<Element> {
    let plain = |mut property: Element| match property.children.pop() {
        Some(members) if members.name == "properties" => plain_properties(members.children),
        _ => {
            let value = property.take("value").unwrap_or(property.text.clone());
            vec![
                Element::new("property")
                    .with("name", property.get("name").unwrap_or_default())
                    .with("value", value),
            ]
        }
    };
    properties.into_iter().flat_map(plain).collect()
}
