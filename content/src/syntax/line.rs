//! Cuts a file into the lines that say something.

use memchr::{memchr, memchr2};

use crate::text::{Words, is_separator};

/// A line that has a key.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From the key to the last word, without the comment.
    pub(super) text: &'a str,
    pub(super) key_length: u32,
    /// The offset of `text` in the file.
    pub(super) start: u32,
    pub(super) number: u32,
    pub(super) indent: u32,
}

impl<'a> Line<'a> {
    pub(super) fn key(&self) -> &'a str {
        &self.text[..self.key_length as usize]
    }

    /// The words after the key, up to a `//` that was meant as a comment.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = Words::new(&self.text[self.key_length as usize..]);
        words.take_while(|word| !word.starts_with("//"))
    }

    /// The offset in the file at which `text` ends.
    pub(super) fn end(&self) -> usize {
        self.start as usize + self.text.len()
    }

    pub(super) fn is_end(&self) -> bool {
        self.key().eq_ignore_ascii_case("End")
    }

    pub(super) fn has_equals(&self) -> bool {
        self.text.contains('=')
    }

    /// Whether it is a key and nothing else.
    pub(super) fn is_bare(&self) -> bool {
        self.words().next().is_none() && !self.has_equals()
    }
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let bytes = text.as_bytes();
    let mut lines = Vec::new();
    let (mut start, mut number) = (0, 1);
    while start < bytes.len() {
        let code_end = memchr2(b'\n', b';', &bytes[start..]).map_or(bytes.len(), |at| start + at);
        let code = &bytes[start..code_end];
        if let Some(first) = code.iter().position(|&byte| !is_separator(byte)) {
            let last = code.iter().rposition(|&byte| byte > b' ').unwrap_or(first);
            let key = code[first..].iter().take_while(|&&byte| !is_separator(byte));
            let tabs = code[..first].iter().filter(|&&byte| byte == b'\t').count();
            lines.push(Line {
                text: &text[start + first..=start + last],
                key_length: key.count() as u32,
                start: (start + first) as u32,
                number,
                // A tab counts as four columns.
                indent: (first + 3 * tabs) as u32,
            });
        }
        start = memchr(b'\n', &bytes[code_end..]).map_or(bytes.len(), |at| code_end + at + 1);
        number += 1;
    }
    lines
}
