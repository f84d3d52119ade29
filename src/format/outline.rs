//! Where things are in RON text, which serde does not tell: for placing errors and comments.
//!
//! Only text that ron has accepted comes here, so it is well formed and not deeply nested.

use std::ops::Range;

use crate::scene::Key;

/// A value, with the field name or map key before it. Positions are bytes.
#[derive(Debug, Default)]
pub struct Node<'a> {
    /// Without its quotes.
    pub key: Option<&'a str>,
    /// From the key to the end of the value.
    pub extent: Range<usize>,
    pub value_start: usize,
    /// Between the brackets, if the value has any.
    pub inside: Option<Range<usize>>,
    pub children: Vec<Node<'a>>,
}

/// The layout of a file.
pub struct Outline<'a> {
    text: &'a str,
    /// Where the `#![enable(..)]` header ends; 0 if there is none.
    pub header_end: usize,
    /// With its fields and their items. Nodes for all that is in those would fill the memory.
    pub root: Node<'a>,
    pub comments: Vec<Range<usize>>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut scanner = Scanner { text, at: 0, comments: Vec::new() };
        let mut header_end = 0;
        while scanner.peek() == Some(b'#') {
            header_end = scanner.node(0).extent.end;
        }
        let root = scanner.node(2);
        scanner.peek();
        Self { text, header_end, root, comments: scanner.comments }
    }

    /// Where the value at `path` starts, or else the nearest value around it.
    pub fn position(&self, path: &[Key]) -> usize {
        self.position_in(&self.root, path)
    }

    /// `node` again, with its children to a `depth`.
    pub fn opened(&self, node: &Node, depth: usize) -> Node<'a> {
        Scanner { text: self.text, at: node.extent.start, comments: Vec::new() }.node(depth)
    }

    fn position_in(&self, node: &Node, path: &[Key]) -> usize {
        let Some((key, rest)) = path.split_first() else { return node.value_start };
        let opened;
        let children = if node.children.is_empty() {
            opened = self.opened(node, 1);
            &opened.children
        } else {
            &node.children
        };
        let child = match key {
            Key::Index(index) => children.get(*index),
            Key::Name(name) => children.iter().rfind(|child| child.is_called(name)),
        };
        child.map_or(node.value_start, |child| self.position_in(child, rest))
    }
}

impl Node<'_> {
    fn is_called(&self, name: &str) -> bool {
        self.key.is_some_and(|key| key.eq_ignore_ascii_case(name))
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    comments: Vec<Range<usize>>,
}

impl<'a> Scanner<'a> {
    /// Skips blanks and comments, and gives the next byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            let Some(length) = comment_length(rest) else { return rest.bytes().next() };
            self.comments.push(self.at..self.at + length);
            self.at += length;
        }
    }

    /// Reads up to the end of a value's brackets, or else to the comma or bracket after it. Its
    /// children are kept to a `depth`.
    fn node(&mut self, depth: usize) -> Node<'a> {
        let mut node = Node { extent: self.at..self.at, value_start: self.at, ..Node::default() };
        while let Some(byte) = self.peek().filter(|byte| !b",)]}".contains(byte)) {
            match byte {
                b':' => {
                    node.key = Some(self.text[node.extent.clone()].trim_matches('"'));
                    self.at += 1;
                    self.peek();
                    node.value_start = self.at;
                }
                b'(' | b'[' | b'{' => {
                    self.brackets(&mut node, depth);
                    break;
                }
                _ => self.at += token_length(&self.text[self.at..]),
            }
            node.extent.end = self.at;
        }
        node
    }

    fn brackets(&mut self, node: &mut Node<'a>, depth: usize) {
        let is_option = self.text[node.value_start..].starts_with("Some");
        let inner_depth = if is_option { depth } else { depth.saturating_sub(1) };
        self.at += 1;
        let start = self.at;
        while let Some(byte) = self.peek().filter(|byte| !b")]}".contains(byte)) {
            match byte {
                b',' => self.at += 1,
                _ if depth == 0 => _ = self.node(0),
                _ => node.children.push(self.node(inner_depth)),
            }
        }
        node.inside = Some(start..self.at);
        self.at = (self.at + 1).min(self.text.len());
        node.extent.end = self.at;
        if is_option && node.children.len() == 1 {
            node.children = std::mem::take(&mut node.children[0].children);
        }
    }
}

/// The length of the string that `rest` starts with, or else of its first word or symbol.
pub fn token_length(rest: &str) -> usize {
    if let Some(raw) =
        rest.strip_prefix('r').filter(|it| it.trim_start_matches('#').starts_with('"'))
    {
        let hashes = &raw[..raw.find('"').unwrap_or(0)];
        let opening = hashes.len() + 2;
        return rest[opening..]
            .find(&format!("\"{hashes}"))
            .map_or(rest.len(), |it| it + 2 * opening - 1);
    }
    if !rest.starts_with('"') {
        let word = rest.bytes().take_while(|it| it.is_ascii_alphanumeric() || b"_.".contains(it));
        return word.count().max(rest.ceil_char_boundary(1));
    }
    let mut escaped = true;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    rest.bytes().position(closes).map_or(rest.len(), |quote| quote + 1)
}

/// The length of the comment that `rest` starts with, if it starts with one.
pub fn comment_length(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => Some(rest.find('\n').unwrap_or(rest.len())),
        bytes @ [b'/', b'*', ..] => Some(block_comment_length(bytes)),
        _ => None,
    }
}

/// Block comments nest in RON.
fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < bytes.len() {
        (depth, at) = match &bytes[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}

/// In the text of a scene, the line of any `source` and that of each check, from 1.
#[cfg(feature = "check")]
pub fn claim_lines(text: &str) -> (Option<usize>, Vec<usize>) {
    let outline = Outline::of(text);
    let newlines: Vec<usize> = text.match_indices('\n').map(|it| it.0).collect();
    let field = |name| outline.root.children.iter().find(|it| it.key == Some(name));
    let line = |node: &Node| 1 + newlines.partition_point(|&it| it < node.extent.start);
    let checks = field("checks").into_iter().flat_map(|it| &it.children);
    (field("source").map(line), checks.map(line).collect())
}
