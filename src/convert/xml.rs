//! An XML document as a tree, which JSON can be turned into as well.

use std::{error::Error, io, path::Path};

use quick_xml::{
    Reader, Writer,
    escape::unescape,
    events::{BytesStart, BytesText, Event},
};

use crate::file::FileError;

/// Deeper files are refused, since what reads a tree calls itself.
const DEEPEST: usize = 64;
/// The limit for one element, whose attributes are searched in order.
const MOST_ATTRIBUTES: usize = 256;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
    /// The byte at which the element starts, if it was read from XML.
    pub offset: Option<usize>,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Elements, attributes and the points in those count toward `most_values`.
    pub fn parse(text: &str, path: &Path, most_values: usize) -> Result<Self, FileError> {
        let (mut reader, mut open) = (Reader::from_str(text), vec![Self::default()]);
        let mut values = 0;
        reader.config_mut().expand_empty_elements = true;
        loop {
            let offset = text.floor_char_boundary(reader.buffer_position() as usize);
            let fault = |cause: &dyn ToString| {
                FileError::new(path, cause.to_string()).at_offset(text, offset)
            };
            let innermost = open.len() - 1;
            match reader.read_event().map_err(|it| fault(&it))? {
                Event::Start(_) if innermost == DEEPEST => {
                    return Err(fault(&format!("is nested past the limit of {DEEPEST}")));
                }
                Event::Start(tag) => {
                    values += 1 + tag.iter().filter(|it| matches!(it, b'=' | b',')).count();
                    if values > most_values {
                        let cause =
                            format!("the file has more than the limit of {most_values} values");
                        return Err(fault(&cause));
                    }
                    let element = Self::of_tag(&tag).map_err(|it| fault(&it))?;
                    open.push(Self { offset: Some(offset), ..element });
                }
                Event::End(_) => {
                    let closed = open.pop();
                    open[innermost - 1].children.extend(closed);
                }
                Event::Text(part) => open[innermost].text += &String::from_utf8_lossy(&part),
                Event::CData(part) => open[innermost].text += &String::from_utf8_lossy(&part),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", String::from_utf8_lossy(&name));
                    open[innermost].text += &unescape(&entity).map_err(|it| fault(&it))?;
                }
                Event::Eof if innermost > 0 => {
                    return Err(fault(&format!("ends inside <{}>", open[innermost].name)));
                }
                Event::Eof => {
                    let root = open[0].children.drain(..).next();
                    return root.ok_or(FileError::new(path, "is neither XML nor JSON"));
                }
                _ => {}
            }
        }
    }

    fn of_tag(tag: &BytesStart) -> Result<Self, Box<dyn Error>> {
        let mut element = Self::new(&String::from_utf8_lossy(tag.name().0));
        for attribute in tag.attributes() {
            if element.attributes.len() == MOST_ATTRIBUTES {
                Err(format!("has more than the limit of {MOST_ATTRIBUTES} attributes"))?;
            }
            let attribute = attribute?;
            let [name, value] = [attribute.key.0, &attribute.value].map(String::from_utf8_lossy);
            element.set(&name, unescape(&value)?);
        }
        Ok(element)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|it| it.0 == name).map(|it| &*it.1)
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|it| it.0 == name)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.attributes.push((name.into(), legal(&value.to_string())));
    }

    /// Adds an empty child called `name`, and returns it.
    pub fn add(&mut self, name: &str) -> &mut Self {
        self.children.push_mut(Self::new(name))
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    pub fn with_text(self, text: &str) -> Self {
        Self { text: legal(text), ..self }
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// A whole document, in UTF-8.
    pub fn to_bytes(&self) -> Vec<u8> {
        let declaration = b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        let mut writer = Writer::new_with_indent(declaration.to_vec(), b' ', 1);
        self.write(&mut writer).expect("memory can always be written");
        writer.into_inner()
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let attributes = self.attributes.iter().map(|(name, value)| (&**name, &**value));
        let element = writer.create_element(&*self.name).with_attributes(attributes);
        match (self.children.is_empty(), self.text.trim()) {
            (true, "") => element.write_empty(),
            (true, text) => element.write_text_content(BytesText::new(text)),
            (false, _) => element.write_inner_content(|writer| {
                self.children.iter().try_for_each(|it| it.write(writer))
            }),
        }
        .map(drop)
    }
}

/// `text` without the control characters that XML cannot hold, even escaped.
fn legal(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !"\n\t".contains(it), "")
}
