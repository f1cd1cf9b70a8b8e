//! Reads RON into a tree of [`Node`]s.
//!
//! The `ron` crate does the parsing, but tells neither where a value is written nor the name of a
//! struct or variant. So a cursor follows it through the text and picks those up.

use std::fmt;

use ron::Value;
use serde::de::{self, Deserialize, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::ron_error;
use super::tree::{Allowance, Form, Node};
use crate::diagnostics::{Diagnostic, Location};
use crate::text::Document;

pub(super) fn read(document: &Document) -> Result<Node, Diagnostic> {
    read_tree(document, true)
}

/// Keeps only the limit on nesting.
pub(crate) fn read_any_size(document: &Document) -> Result<Node, Diagnostic> {
    read_tree(document, false)
}

fn read_tree(document: &Document, limits_size: bool) -> Result<Node, Diagnostic> {
    let allowance = limits_size.then(Allowance::default);
    let text = document.text();
    let mut cursor = Cursor { document, rest: text, depth: 0, allowance, better_error: None };
    let options = ron::Options::default().without_recursion_limit();
    options.from_str_seed(text, &mut cursor).map_err(|error| {
        cursor.better_error.unwrap_or_else(|| ron_error::explain(&error, document.source()))
    })
}

struct Cursor<'t> {
    document: &'t Document,
    /// The text after the last token that `ron` has accepted.
    rest: &'t str,
    depth: usize,
    allowance: Option<Allowance>,
    /// What to report instead, should `ron` fail before it gets to another value.
    better_error: Option<Diagnostic>,
}

impl<'t> Cursor<'t> {
    fn offset(&self) -> usize {
        self.document.text().len() - self.rest.len()
    }

    fn since(&self, start: usize) -> Location {
        self.document.locate(start..self.offset())
    }

    /// Steps over comments, and over one of `marks` if it is next.
    fn skip(&mut self, marks: &[char]) {
        let rest = skip_blanks(self.rest);
        self.rest = rest.strip_prefix(marks).unwrap_or(rest);
    }

    /// Takes an identifier, or nothing if another token is next.
    fn name(&mut self) -> &'t str {
        let raw = self.rest.strip_prefix("r#");
        let text = raw.unwrap_or(self.rest);
        let is_in_name = |next: char| {
            next.is_alphanumeric() || next == '_' || (raw.is_some() && ".+-".contains(next))
        };
        let (name, rest) = text.split_at(text.find(|next| !is_in_name(next)).unwrap_or(text.len()));
        let is_number = raw.is_none() && name.starts_with(|first: char| first.is_ascii_digit());
        // A raw or byte string starts with a letter too.
        if is_number || rest.starts_with(['"', '\'', '#']) {
            return "";
        }
        self.rest = rest;
        name
    }

    /// Takes a string, character or number, whose value `ron` has given.
    fn literal(&mut self, value: Value) -> Option<String> {
        let mut parser = ron::Deserializer::from_str(self.rest).ok()?;
        IgnoredAny::deserialize(&mut parser).ok()?;
        let (start, written) = (self.offset(), self.rest.strip_suffix(parser.remainder())?);
        self.rest = parser.remainder();
        if written.contains('\n') {
            let error = Diagnostic::error("this string runs on into the next line");
            self.better_error =
                Some(error.at(self.since(start)).help("its closing quote may be missing"));
        }
        match value {
            Value::String(text) => Some(text),
            Value::Char(character) => Some(character.into()),
            Value::Bytes(bytes) => String::from_utf8(bytes).ok(),
            // Decimal digits are kept, so that a number is rounded only once, by its field.
            Value::Number(number) => Some(written.replace('_', ""))
                .filter(|digits| digits.parse::<f64>().is_ok())
                .or_else(|| Some(number.into_f64().to_string())),
            _ => None,
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Cursor<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        self.skip(&[',', ':']);
        self.skip(&[]);
        let start = self.offset();
        let mut unspent = Allowance::default();
        self.better_error =
            self.allowance.as_mut().unwrap_or(&mut unspent).spend(0, self.depth).err();
        if let Some(error) = self.better_error.take() {
            self.better_error = Some(error.at(self.document.locate(start..start + 1)));
            return Err(de::Error::custom("past a limit"));
        }

        let name = self.name();
        let name_end = self.offset();
        let openers: &[char] = if name.is_empty() { &['(', '[', '{'] } else { &['('] };
        let bracketed = skip_blanks(self.rest);
        let Some(inside) = bracketed.strip_prefix(openers) else {
            let value = Value::deserialize(parser)?;
            let text = match name {
                "" => self.literal(value).ok_or_else(|| de::Error::custom("expected a value"))?,
                "true" => "Yes".to_owned(),
                "false" => "No".to_owned(),
                "null" => "None".to_owned(),
                name => name.to_owned(),
            };
            return Ok(Node { location: self.since(start), form: Form::Text(text) });
        };

        (self.rest, self.depth) = (inside, self.depth + 1);
        let mut form = parser.deserialize_any(&mut *self)?;
        (self.better_error, self.depth) = (None, self.depth - 1);
        self.skip(&[',']);
        self.skip(&[')', ']', '}']);
        if name != "Some" && bracketed.starts_with('(') {
            if matches!(&form, Form::List(items) if items.is_empty()) {
                form = Form::Record(Vec::new());
            }
            if let (Form::Record(fields), false) = (&mut form, name.is_empty()) {
                let location = self.document.locate(start..name_end);
                fields.insert(
                    0,
                    ("Type".to_owned(), Node { location, form: Form::Text(name.into()) }),
                );
            }
        }
        Ok(Node { location: self.since(start), form })
    }
}

/// Reads what is between a pair of brackets.
impl<'de> Visitor<'de> for &mut Cursor<'_> {
    type Value = Form;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list, a struct or a map")
    }

    fn visit_unit<E>(self) -> Result<Form, E> {
        Ok(Form::List(Vec::new()))
    }

    fn visit_some<D: de::Deserializer<'de>>(self, parser: D) -> Result<Form, D::Error> {
        Ok(self.deserialize(parser)?.form)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Form, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Form::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Form, A::Error> {
        let mut fields = Vec::new();
        while let Some(key) = map.next_key_seed(&mut *self)? {
            // A key is not one of the values that the limit counts.
            self.allowance.iter_mut().for_each(|allowance| allowance.values -= 1);
            let Form::Text(name) = key.form else {
                return Err(de::Error::custom("expected a key"));
            };
            let form = map.next_value_seed(&mut *self)?.form;
            fields.push((name, Node { location: self.since(key.location.span().start), form }));
        }
        Ok(Form::Record(fields))
    }
}

/// The text after any white space, comments and attributes.
fn skip_blanks(text: &str) -> &str {
    ron::Deserializer::from_str(text).map_or(text, |parser| parser.remainder())
}
