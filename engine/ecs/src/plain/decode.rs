//! From the bytes of a shape to a plain value.

use super::codec::{Node, Number, Step};
use super::{Codec, Misfit};
use crate::state::{ReadError, Shape, Source, State, Value};

impl Codec {
    /// Overwrites a value with what a source has in the shape.
    pub fn decode(&self, source: &mut Source<'_>, value: &mut [u8]) -> Result<(), Misfit> {
        value.copy_from_slice(self.of.blank());
        read(&self.root, source, value)
    }
}

impl From<ReadError> for Misfit {
    fn from(error: ReadError) -> Self {
        Self(error.to_string())
    }
}

fn put(bits: u64, width: usize, value: &mut [u8]) {
    value[..width].copy_from_slice(&bits.to_le_bytes()[..width]);
}

fn read(node: &Node, source: &mut Source<'_>, outer: &mut [u8]) -> Result<(), Misfit> {
    let value = &mut outer[node.offset..];
    let no_room = |what: &str| Misfit(format!("`{}` has no room for {what}", node.path));
    match &node.step {
        Step::Missing(shape) => source.skip(shape)?,
        Step::Number { stored, held } => {
            let number = Number::from_bits(source.number(Number::width(stored))?, stored);
            put(
                number.to_bits(held).ok_or_else(|| no_room("its number"))?,
                Number::width(held),
                value,
            );
        }
        Step::Entity => put(source.number(8)?, 8, value),
        Step::Name(domain) => put(source.symbol(*domain)?.into(), 4, value),
        Step::Chars(size, shape) => {
            let text = read_text(shape, source)?;
            if text.len() >= *size || text.contains('\0') {
                return Err(no_room(&format!("{text:?}")));
            }
            value[..text.len()].copy_from_slice(text.as_bytes());
        }
        Step::Optional(inner) if bool::read(source)? => {
            value[0] = 1;
            read(inner, source, value)?;
        }
        Step::Optional(_) => {}
        Step::Sentinel(inner, _) if bool::read(source)? => read(inner, source, value)?,
        Step::Sentinel(_, none) => {
            let none = none.as_ref().ok_or_else(|| no_room("none, since it is not optional"))?;
            value[..none.len()].copy_from_slice(none);
        }
        Step::Array { item, stride, count } => {
            (0..*count).try_for_each(|index| read(item, source, &mut value[index * stride..]))?;
        }
        Step::List { item, stride, room, blank } => {
            let count = source.count()?;
            if count > *room {
                return Err(no_room(&format!("{count} items")));
            }
            put(count as u64, 4, value);
            for index in 0..count {
                let place = &mut value[index * stride..];
                place[item.offset..][..*stride].copy_from_slice(blank);
                source.item(|source| Ok(read(item, source, place)))??;
            }
        }
        Step::Record(fields) => fields.iter().try_for_each(|field| read(field, source, value))?,
        Step::Choice(variants) => {
            let variant = variants.get(usize::from(u8::read(source)?));
            let (flag, contents) = variant.ok_or(ReadError::Invalid("variant"))?;
            flag.iter().for_each(|&at| value[at] = 1);
            read(contents, source, value)?;
        }
    }
    Ok(())
}

fn read_text(shape: &Shape, source: &mut Source<'_>) -> Result<String, ReadError> {
    match shape {
        Shape::Choice(variants) => {
            let variant = variants.get(usize::from(u8::read(source)?));
            let variant = variant.ok_or(ReadError::Invalid("variant"))?;
            source.skip(&variant.shape).map(|()| variant.name.clone())
        }
        _ => match Value::read(shape, source)? {
            Value::Text(text) => Ok(text),
            _ => Err(ReadError::Invalid("text")),
        },
    }
}
