//! From a plain value to the bytes of a shape, or to a hash.

use super::codec::{Node, Number, Step};
use super::{Codec, Misfit};
use crate::Entity;
use crate::state::{Shape, Sink, Symbols};

impl Codec {
    /// Appends a value in the shape. Options that the type lacks are absent.
    pub fn encode(&self, value: &[u8], symbols: &Symbols, out: &mut Vec<u8>) -> Result<(), Misfit> {
        self.check_sufficient()?;
        self.write(value, out, Some(symbols)).map_or(Ok(()), Err)
    }

    /// Goes on after a misfit, so that what is hashed or saved is always whole.
    pub(super) fn write(
        &self,
        value: &[u8],
        sink: &mut impl Sink,
        symbols: Option<&Symbols>,
    ) -> Option<Misfit> {
        let mut encoder = Encoder { symbols, wants_finite: self.wants_finite, first: None };
        encoder.write(&self.root, &value[..self.of.size()], sink);
        encoder.first
    }
}

struct Encoder<'a> {
    /// Without them, the value is taken to be tidy.
    symbols: Option<&'a Symbols>,
    wants_finite: bool,
    first: Option<Misfit>,
}

#[inline]
fn bits(bytes: &[u8], width: usize) -> u64 {
    bytes[..width].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

impl Encoder<'_> {
    #[cold]
    fn fail(&mut self, what: &str, node: &Node) {
        self.first.get_or_insert_with(|| Misfit(format!("{what} in `{}`", node.path)));
    }

    fn write<S: Sink>(&mut self, node: &Node, outer: &[u8], sink: &mut S) {
        let value = &outer[node.offset..];
        match &node.step {
            Step::Missing(Shape::Optional(_)) => sink.number(0, 1),
            Step::Missing(_) => {}
            Step::Number { stored, held } => {
                let number = Number::from_bits(bits(value, Number::width(held)), held);
                let converted = number.to_bits(stored);
                match converted.map(|bits| Number::from_bits(bits, stored)) {
                    Some(Number::Real(it)) if it.is_nan() => self.fail("no number", node),
                    Some(Number::Real(it)) if it.is_infinite() && self.wants_finite => {
                        self.fail("a number that is not finite", node);
                    }
                    None => self.fail("a number that is out of range", node),
                    Some(_) => {}
                }
                sink.number(converted.unwrap_or(0), Number::width(stored));
            }
            Step::Entity => {
                let id = Entity::from_bits(bits(value, 8));
                if id.is_none() {
                    self.fail("no object", node);
                }
                sink.number(id.map_or(u32::MAX.into(), Entity::to_bits), 8);
            }
            Step::Name(domain) => {
                let index = bits(value, 4) as u32;
                if self.symbols.is_some_and(|all| all.name(*domain, index).is_none()) {
                    self.fail(&format!("no {}", domain.name()), node);
                }
                sink.symbol(*domain, index);
            }
            Step::Chars(size, shape) => self.write_chars(node, &value[..*size], shape, sink),
            Step::Optional(inner) => self.write_option(inner, value, value[0] != 0, sink),
            Step::Sentinel(inner, none) => {
                let is_present = !none.as_ref().is_some_and(|none| value.starts_with(none));
                self.write_option(inner, value, is_present, sink);
            }
            Step::Array { item, stride, count } => {
                (0..*count).for_each(|index| self.write(item, &value[index * stride..], sink));
            }
            Step::List { item, stride, room, .. } => {
                let count = bits(value, 4) as usize;
                if count > *room {
                    self.fail("a count beyond the list's room", node);
                }
                let items = 0..count.min(*room);
                sink.list(items, |index, sink| self.write(item, &value[index * stride..], sink));
            }
            Step::Record(fields) => fields.iter().for_each(|field| self.write(field, value, sink)),
            Step::Choice(variants) => {
                let mut chosen = (0..)
                    .zip(variants)
                    .filter(|(_, (flag, _))| flag.is_some_and(|at| value[at] != 0));
                let (Some((index, (_, contents))), None) = (chosen.next(), chosen.next()) else {
                    return self.fail("no variant, or several,", node);
                };
                sink.number(index, 1);
                self.write(contents, value, sink);
            }
        }
    }

    fn write_option(&mut self, inner: &Node, value: &[u8], is_present: bool, sink: &mut impl Sink) {
        sink.number(is_present.into(), 1);
        if is_present {
            self.write(inner, value, sink);
        }
    }

    fn write_chars(&mut self, node: &Node, chars: &[u8], shape: &Shape, sink: &mut impl Sink) {
        let text = std::ffi::CStr::from_bytes_until_nul(chars).ok().and_then(|it| it.to_str().ok());
        let text = text.unwrap_or_else(|| {
            self.fail("no UTF-8 text that ends in a zero", node);
            ""
        });
        let (found, width) = match shape {
            Shape::Symbol(domain) => {
                (self.symbols.and_then(|all| all.find_in(domain, text)).map(u64::from), 4)
            }
            Shape::Choice(variants) => {
                let is_bare = |shape: &Shape| *shape == Shape::Record(Vec::new());
                let found = variants.iter().position(|it| it.name == text && is_bare(&it.shape));
                (found.map(|index| index as u64), 1)
            }
            _ => return sink.text(text),
        };
        match found {
            Some(index) => sink.number(index, width),
            None => self.fail(&format!("the unknown name `{text}`"), node),
        }
    }
}
