//! Hands each of a map's files to the `tiled` crate in the one form that it reads safely.
//!
//! That crate knows no JSON, needs attributes that Tiled may leave out, trusts every count, and does
//! not say where a fault is. So each file is read into a tree, checked and mended here first.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use super::{cells, json};
use crate::{
    convert::{import::parse_json, xml::Element},
    file::{self, FileError},
};

/// In all layers together.
const MOST_CELLS: usize = 1 << 24;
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
        let tree = match self.tree(
            path,
            if is_tileset {
                "tileset"
            } else if self.read.is_empty() {
                "map"
            } else {
                "template"
            },
        ) {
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
            true => json::root(&parse_json(&text, path)?),
            false => Element::parse(&text, path)?,
        };
        let mended = match root.name == kind {
            true => self.mend(&mut root, path),
            false => Err((root.offset, format!("is not a Tiled {kind}"))),
        };
        mended.map(|()| root).map_err(|(offset, cause)| {
            offset
                .into_iter()
                .fold(FileError::new(path, cause), |it, offset| it.at_offset(&text, offset))
        })
    }

    fn mend(&mut self, element: &mut Element, path: &Path) -> Result<(), Fault> {
        let (offset, title) = (
            element.offset,
            format!(
                "{}{}",
                element.name,
                element.get("name").map(|it| format!(" {it:?}")).unwrap_or_default()
            ),
        );
        let fault = |cause: String| (offset, format!("{title}: {cause}"));
        for (name, most) in
            NUMBERS.iter().flat_map(|(names, most)| names.split(' ').map(move |it| (it, most)))
        {
            if let Some(text) =
                element.get(name).filter(|it| !it.parse::<f64>().is_ok_and(|it| it.abs() <= *most))
            {
                return Err(fault(format!("{name} must be a number up to {most}, not {text:?}")));
            }
        }
        for name in ["source", "template"] {
            element.take(name).into_iter().for_each(|it| element.set(name, it.replace('\\', "/")));
        }
        let unused = |it: &Element| {
            ["wangsets", "editorsettings"].contains(&&*it.name)
                || (it.name == "image" && it.get("source").is_none_or(str::is_empty))
        };
        element.children.retain(|it| !unused(it));
        match &*element.name {
            "map" => {
                let orientation = element.get("orientation").unwrap_or("orthogonal").to_owned();
                if orientation != "orthogonal" {
                    return Err((
                        offset,
                        format!("is {orientation}; only orthogonal maps can be imported"),
                    ));
                }
                element.set("orientation", orientation);
                element.set("version", "1.0");
                self.is_infinite = element.get("infinite") == Some("1");
            }
            "tileset" => {
                self.tilesets
                    .extend(element.get("source").map(|it| path.parent().unwrap_or(path).join(it)));
                // The picture says how many tiles there are, as it does to Tiled.
                ["tilecount", "columns"].into_iter().for_each(|it| element.set(it, 0));
            }
            "image" => ["width", "height"]
                .into_iter()
                .filter(|it| element.get(it).is_none())
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|it| element.set(it, 0)),
            "layer" => self.mend_cells(element).map_err(fault)?,
            "properties" => {
                element.children = plain_properties(std::mem::take(&mut element.children))
            }
            "frame" => element.set("duration", 0),
            _ => {}
        }
        // An empty one would hide the class, or what a template says.
        element
            .take("type")
            .or(element.take("class"))
            .filter(|it| !it.is_empty())
            .into_iter()
            .for_each(|it| element.set("type", it));
        element.children.iter_mut().try_for_each(|child| self.mend(child, path))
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
                    return Err("the map has more than the limit of 16 million cells".into());
                }
                cells::recode(holder, [&encoding, &compression], width * height)?;
            }
        }
        Ok(())
    }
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
