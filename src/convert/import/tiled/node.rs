//! An element of a Tiled file, whose values are read with errors that name their place.

use std::{collections::BTreeMap, path::Path, path::PathBuf, str::FromStr};

use super::json::Root;
use crate::{
    convert::{import::json::parse_json, properties::Properties, xml::Element},
    file::{self, FileError},
    format::Quota,
};

/// The limit for each file, all of whose values are held as a tree.
const QUOTA: Quota =
    Quota { values: 2_000_000, items: |[_, key]| (key != "data").then_some(usize::MAX) };

pub type Result<T> = std::result::Result<T, FileError>;
type Parser<'a, T> = &'a dyn Fn(&str) -> Option<T>;

/// An element, with the path and the text of its file.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub element: &'a Element,
    path: &'a Path,
    text: &'a str,
}

/// Parses a file of XML or JSON whose root is a `kind`, and passes the root to `read`.
pub fn parse<T>(path: &Path, kind: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let text = &file::read_text(path)?;
    let element = &match text.trim_start().starts_with(['{', '[']) {
        true => parse_json::<Root>(text, path, &QUOTA)?.0,
        false => Element::parse(text, path, QUOTA.values)?,
    };
    let root = Node { element, path, text };
    let wrong_kind = || root.error(format!("is not a Tiled {kind}"));
    if element.name == kind { read(root) } else { Err(wrong_kind()) }
}

impl<'a> Node<'a> {
    /// An error at the place of this element.
    pub fn error(self, cause: String) -> FileError {
        let error = FileError::new(self.path, cause);
        self.element.offset.into_iter().fold(error, |error, at| error.at_offset(self.text, at))
    }

    /// An error that also names this element.
    pub fn named_error(self, cause: String) -> FileError {
        let name = self.get("name").map(|it| format!(" {it:?}")).unwrap_or_default();
        self.error(format!("{}{name}: {cause}", self.element.name))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.element.children.iter().map(move |element| Self { element, ..self })
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |it| it.element.name == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    pub fn get(self, name: &str) -> Option<&'a str> {
        self.element.get(name)
    }

    pub fn flag(self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |it| it == "1" || it == "true")
    }

    /// The class, which only Tiled 1.9 writes as `class`; `None` if it is empty.
    pub fn class(self) -> Option<String> {
        self.get("type").or(self.get("class")).filter(|it| !it.is_empty()).map(String::from)
    }

    /// The file that the attribute `name` refers to.
    pub fn link(self, name: &str) -> Option<PathBuf> {
        let link = self.get(name).filter(|it| !it.is_empty())?;
        Some(self.path.parent()?.join(link.replace('\\', "/")))
    }

    /// The attribute `name` as `parse` reads it. `kind` says in words what that accepts.
    pub fn parsed<T>(self, name: &str, kind: &str, parse: Parser<T>) -> Result<Option<T>> {
        let invalid = |text| self.named_error(format!("{name} must be {kind}, not {text:?}"));
        self.get(name).map(|text| parse(text).ok_or_else(|| invalid(text))).transpose()
    }

    /// A number that must be given.
    pub fn number<T: FromStr>(self, name: &str) -> Result<T> {
        let most = match name {
            "tilewidth" | "tileheight" | "margin" | "spacing" => 65_535.0,
            "id" | "gid" | "firstgid" | "tileid" => u32::MAX.into(),
            _ => 1e7,
        };
        let bounded = |text: &str| text.parse().ok().filter(|it: &f64| it.abs() <= most);
        self.parsed(name, &format!("a number up to {most}"), &bounded)?;
        let number = self.parsed(name, "a whole number in its range", &|it| it.parse().ok())?;
        number.ok_or_else(|| self.named_error(format!("{name} is missing")))
    }

    pub fn number_or<T: FromStr>(self, name: &str, default: T) -> Result<T> {
        self.get(name).map_or(Ok(default), |_| self.number(name))
    }

    /// Which of `words`, with spaces between, the attribute is. The first is the default.
    pub fn choice(self, name: &str, words: &str) -> Result<usize> {
        let position = |text: &str| words.split(' ').position(|it| it == text);
        Ok(self.parsed(name, &words.replace(' ', " or "), &position)?.unwrap_or(0))
    }

    /// Red, green, blue and alpha, from `#RRGGBB` or `#AARRGGBB`.
    pub fn color(self, name: &str) -> Result<Option<[u8; 4]>> {
        self.parsed(name, "a hex colour", &|text| {
            let hex = Some(text.trim_start_matches('#')).filter(|it| matches!(it.len(), 6 | 8))?;
            let argb = u32::from_str_radix(&format!("{hex:f>8}"), 16).ok()?;
            Some(argb.rotate_left(8).to_be_bytes())
        })
    }

    /// The custom properties as untyped text, with the members of a class in place of the class.
    pub fn properties(self) -> Properties {
        let mut by_name = BTreeMap::new();
        self.all("properties").for_each(|it| it.add_members(&mut by_name));
        by_name.into_iter().collect()
    }

    /// Adds a list of properties, or the fields of a JSON object, as old files and classes have.
    fn add_members(self, by_name: &mut BTreeMap<&'a str, &'a str>) {
        by_name.extend(self.element.attributes.iter().map(|(name, value)| (&**name, &**value)));
        for member in self.children() {
            let class = member.child("properties").or(member.child("value"));
            if class.is_none() && matches!(&*member.element.name, "property" | "item") {
                let value = member.get("value").unwrap_or(&member.element.text);
                by_name.insert(member.get("name").unwrap_or_default(), value);
            } else {
                class.unwrap_or(member).add_members(by_name);
            }
        }
    }
}
