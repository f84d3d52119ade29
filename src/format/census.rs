//! Counts what RON or JSON text holds, before it is parsed.
//!
//! A value can take a hundred times more memory than its text, so the limit on a file's length is
//! not enough. This one quick pass takes any text, and leaves faults of syntax to the parser.

use std::path::Path;

use super::outline::{comment_length, token_length};
use crate::file::FileError;

/// Brackets within brackets. The parsers stop sooner.
const DEEPEST: usize = 256;
/// Each takes about 100 bytes to keep.
const MOST_COMMENTS: usize = 2_000_000;

/// How much a file may hold.
pub struct Quota {
    /// The items and fields between all its brackets.
    pub values: usize,
    /// The most items in what has this key, after the key of what holds it. `None` is for cells,
    /// which take little more memory than their text: nothing inside them is counted.
    pub items: fn([&str; 2]) -> Option<usize>,
}

/// What a bracket has opened.
#[derive(Clone, Copy)]
struct Open<'a> {
    /// Its own, or else that of the nearest thing around it that has one.
    key: &'a str,
    most: Option<usize>,
    items: usize,
    /// Whether an item has begun since the bracket or the last comma.
    is_in_item: bool,
}

struct Census<'a> {
    quota: &'a Quota,
    open: Vec<Open<'a>>,
    /// The last word or string.
    word: &'a str,
    /// The key of the value that comes next, if it has one.
    key: &'a str,
    values: usize,
    comments: usize,
}

impl Quota {
    /// Points at the first thing in `text` that is past a limit.
    pub fn check(&self, text: &str, path: &Path) -> Result<(), FileError> {
        let mut census =
            Census { quota: self, open: Vec::new(), word: "", key: "", values: 0, comments: 0 };
        let mut at = 0;
        while at < text.len() {
            let length = census.take(&text[at..]);
            at += length.map_err(|cause| FileError::new(path, cause).at_offset(text, at))?;
        }
        Ok(())
    }
}

impl<'a> Census<'a> {
    /// Counts the token that `rest` starts with, and gives its length.
    fn take(&mut self, rest: &'a str) -> Result<usize, String> {
        match rest.as_bytes()[0] {
            ..=b' ' => return Ok(rest.bytes().take_while(|&it| it <= b' ').count()),
            b'/' => return self.take_comment(rest),
            b':' => self.key = self.word.trim_matches('"'),
            b',' => {
                self.open.last_mut().into_iter().for_each(|it| it.is_in_item = false);
                self.key = "";
            }
            b')' | b']' | b'}' => _ = self.open.pop(),
            b'(' | b'[' | b'{' => {
                self.begin_item()?;
                self.open_bracket()?;
            }
            _ => {
                self.word = &rest[..token_length(rest)];
                if self.key == "moves" {
                    // A walk is a list too, though it is written as a string.
                    self.add_values(self.word.len() / "E ".len())?;
                }
                self.begin_item()?;
                return Ok(self.word.len());
            }
        }
        Ok(1)
    }

    fn take_comment(&mut self, rest: &str) -> Result<usize, String> {
        let Some(length) = comment_length(rest) else { return Ok(1) };
        self.comments += 1;
        match self.comments {
            ..=MOST_COMMENTS => Ok(length),
            _ => Err(format!("the file has more than the limit of {MOST_COMMENTS} comments")),
        }
    }

    fn open_bracket(&mut self) -> Result<(), String> {
        if self.open.len() == DEEPEST {
            return Err(format!("is nested past the limit of {DEEPEST}"));
        }
        let (outer, is_counted) =
            self.open.last().map_or(("", true), |it| (it.key, it.most.is_some()));
        let key = std::mem::take(&mut self.key);
        self.open.push(Open {
            key: if key.is_empty() { outer } else { key },
            most: if is_counted { (self.quota.items)([outer, key]) } else { None },
            items: 0,
            is_in_item: false,
        });
        Ok(())
    }

    fn begin_item(&mut self) -> Result<(), String> {
        let Some(Open { key, most: Some(most), items, is_in_item: begun @ false }) =
            self.open.last_mut()
        else {
            return Ok(());
        };
        *begun = true;
        *items += 1;
        if items > most {
            return Err(format!("`{key}` has more than the limit of {most} items"));
        }
        self.add_values(1)
    }

    fn add_values(&mut self, count: usize) -> Result<(), String> {
        self.values += count;
        if self.values > self.quota.values {
            return Err(format!(
                "the file has more than the limit of {} values",
                self.quota.values
            ));
        }
        Ok(())
    }
}
