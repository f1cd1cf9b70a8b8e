//! Reads RON and JSON, which differ little. Their own crates do not say where a value was written,
//! and RON's forgets the names of structs.

use super::{Allowance, Form, Node};
use crate::{Diagnostic, Document};

pub(super) fn read_ron(document: &Document) -> Result<Node, Diagnostic> {
    Parser { document, is_ron: true, at: 0, allowance: Allowance::default() }.file()
}

pub(super) fn read_json(document: &Document) -> Result<Node, Diagnostic> {
    Parser { document, is_ron: false, at: 0, allowance: Allowance::default() }.file()
}

struct Parser<'a> {
    document: &'a Document,
    is_ron: bool,
    at: usize,
    allowance: Allowance,
}

type Parsed<T> = Result<T, Diagnostic>;

impl<'a> Parser<'a> {
    fn file(mut self) -> Parsed<Node> {
        while self.is_ron && self.eat("#![")? {
            self.at += self.rest().find(']').ok_or_else(|| self.expected("`]`"))? + 1;
        }
        let node = self.value(0)?;
        self.skip_blanks()?;
        if self.rest().is_empty() { Ok(node) } else { Err(self.expected("the end of the file")) }
    }

    fn value(&mut self, depth: usize) -> Parsed<Node> {
        self.skip_blanks()?;
        let start = self.at;
        self.allowance.spend(0, depth).map_err(|error| self.here(error))?;
        let form = if self.eat("[")? {
            Form::List(self.items("]", |parser| parser.value(depth + 1))?)
        } else if self.eat("{")? {
            Form::Record(self.items("}", |parser| parser.field(depth))?)
        } else if let Some(text) = self.string()? {
            Form::Text(text)
        } else {
            let word = self.word();
            let end = self.at;
            if self.is_ron && self.eat("(")? {
                let name = Node {
                    location: self.document.locate(start..end),
                    form: Form::Text(word.to_owned()),
                };
                self.parenthesized(word, name, depth)?
            } else {
                self.at = start;
                let text = self.scalar(word).ok_or_else(|| self.expected("a value"))?;
                self.at = end;
                Form::Text(text)
            }
        };
        Ok(Node { location: self.document.locate(start..self.at), form })
    }

    /// A RON tuple or struct, after its opening bracket.
    fn parenthesized(&mut self, word: &str, name: Node, depth: usize) -> Parsed<Form> {
        if word == "Some" {
            let inner = self.value(depth + 1)?;
            return if self.eat(")")? { Ok(inner.form) } else { Err(self.expected("`)`")) };
        }
        self.skip_blanks()?;
        let start = self.at;
        self.word();
        let has_fields = self.eat(":")? || (self.at == start && self.eat(")")?);
        self.at = start;
        if !has_fields && word.is_empty() {
            return self.items(")", |parser| parser.value(depth + 1)).map(Form::List);
        }
        let mut fields = self.items(")", |parser| parser.field(depth))?;
        if !word.is_empty() {
            fields.insert(0, ("Type".to_owned(), name));
        }
        Ok(Form::Record(fields))
    }

    fn items<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(item(self)?);
            if !self.eat(",")? && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn field(&mut self, depth: usize) -> Parsed<(String, Node)> {
        let start = self.at;
        let key = match self.string()? {
            Some(key) => key,
            None if self.is_ron && self.rest().starts_with(is_in_word) => self.word().to_owned(),
            None => {
                return Err(self.expected(if self.is_ron { "a key" } else { "a key in quotes" }));
            }
        };
        if !self.eat(":")? {
            return Err(self.expected("`:`"));
        }
        let Node { form, .. } = self.value(depth + 1)?;
        Ok((key, Node { location: self.document.locate(start..self.at), form }))
    }

    fn scalar(&self, word: &str) -> Option<String> {
        let number = word.replace('_', "");
        let is_number = word.starts_with(|first: char| !first.is_alphabetic() && first != '_');
        match word {
            "true" => Some("Yes".to_owned()),
            "false" => Some("No".to_owned()),
            "null" => Some("None".to_owned()),
            "" => None,
            _ if is_number => number.parse::<f64>().is_ok().then_some(number),
            _ => self.is_ron.then(|| word.to_owned()),
        }
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|next| !is_in_word(next)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn string(&mut self) -> Parsed<Option<String>> {
        let (start, rest) = (self.at, self.rest());
        let document = self.document;
        let unclosed =
            || Diagnostic::error("this string never ends").at(document.locate(start..start + 1));
        if let Some(raw) = rest.strip_prefix('r').filter(|_| self.is_ron)
            && let Some(inside) = raw.trim_start_matches('#').strip_prefix('"')
        {
            let close = format!("\"{}", &raw[..raw.len() - inside.len() - 1]);
            let length = inside.find(&close).ok_or_else(unclosed)?;
            self.at += rest.len() - inside.len() + length + close.len();
            return Ok(Some(inside[..length].to_owned()));
        }
        if !rest.starts_with('"') {
            return Ok(None);
        }
        self.at += 1;
        let mut text = String::new();
        loop {
            let rest = self.rest();
            // Stopping at the line's end shows a forgotten quote where it was forgotten.
            let length = rest.find(['"', '\\', '\n']).ok_or_else(unclosed)?;
            text += &rest[..length];
            self.at += length + 1;
            match rest.as_bytes()[length] {
                b'"' => return Ok(Some(text)),
                b'\\' => text
                    .push(self.escape().ok_or_else(|| self.expected("an escape such as `\\n`"))?),
                _ => return Err(unclosed()),
            }
        }
    }

    /// What follows a backslash.
    fn escape(&mut self) -> Option<char> {
        let rest = self.rest();
        let unit = |at: usize| u16::from_str_radix(rest.get(at..at + 4)?, 16).ok();
        let (character, length) = match rest.as_bytes() {
            [plain @ (b'"' | b'\\' | b'/' | b'\''), ..] => (char::from(*plain), 1),
            [b'n', ..] => ('\n', 1),
            [b'r', ..] => ('\r', 1),
            [b't', ..] => ('\t', 1),
            [b'b', ..] => ('\u{8}', 1),
            [b'f', ..] => ('\u{c}', 1),
            [b'u', b'{', ..] => {
                let (digits, _) = rest[2..].split_once('}')?;
                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len() + 3)
            }
            [b'u', ..] => match char::from_u32(unit(1)?.into()) {
                Some(character) => (character, 5),
                None if rest.get(5..7)? == "\\u" => {
                    (char::decode_utf16([unit(1)?, unit(7)?]).next()?.ok()?, 11)
                }
                None => return None,
            },
            _ => return None,
        };
        self.at += length;
        Some(character)
    }

    fn eat(&mut self, token: &str) -> Parsed<bool> {
        self.skip_blanks()?;
        let is_next = self.rest().starts_with(token);
        self.at += if is_next { token.len() } else { 0 };
        Ok(is_next)
    }

    /// Comments are welcome in JSON too, and so are commas at the end of a list.
    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            let rest = self.rest();
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => comment_length(rest.as_bytes())
                    .ok_or_else(|| self.here(Diagnostic::error("this comment never ends")))?,
                _ => rest.len() - rest.trim_start().len(),
            };
            if length == 0 {
                return Ok(());
            }
            self.at += length;
        }
    }

    fn rest(&self) -> &'a str {
        &self.document.text()[self.at..]
    }

    fn expected(&self, what: &str) -> Diagnostic {
        self.here(Diagnostic::error(match self.rest().chars().next() {
            Some(found) => format!("expected {what}, found `{found}`"),
            None => format!("expected {what}, but the file ends"),
        }))
    }

    fn here(&self, diagnostic: Diagnostic) -> Diagnostic {
        let at = self.at.min(self.document.text().trim_end().len());
        diagnostic.at(self.document.locate(at..at + 1))
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '+' | '-')
}

/// Block comments nest.
fn comment_length(text: &[u8]) -> Option<usize> {
    let (mut depth, mut length) = (1, 2);
    while depth > 0 {
        (depth, length) = match text.get(length..length + 2)? {
            b"/*" => (depth + 1, length + 2),
            b"*/" => (depth - 1, length + 2),
            _ => (depth, length + 1),
        };
    }
    Some(length)
}
