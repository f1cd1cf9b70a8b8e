//! A [`Value`] as bytes that need no shape and no symbols: each part starts with a letter.

use super::{ReadError, Sink, Source, State, Value};
use crate::Entity;

/// How deep a stored value may nest.
const MAX_DEPTH: usize = 64;

impl Value {
    /// Stores it with all of its names. That is bulky, and so suits small values such as orders.
    pub fn write_tagged(&self, bytes: &mut Vec<u8>) {
        fn tagged(letter: u8, value: &impl State, bytes: &mut Vec<u8>) {
            bytes.push(letter);
            value.write(bytes);
        }
        match self {
            Self::None => bytes.push(b'-'),
            Self::Bool(value) => tagged(b'?', value, bytes),
            &Self::Integer(value) if value < 0 => tagged(b'i', &(value as i64), bytes),
            &Self::Integer(value) => tagged(b'u', &(value as u64), bytes),
            Self::F32(value) => tagged(b'f', value, bytes),
            Self::F64(value) => tagged(b'd', value, bytes),
            Self::Text(text) => tagged(b't', text, bytes),
            Self::Entity(entity) => tagged(b'e', entity, bytes),
            Self::List(items) => {
                bytes.push(b'l');
                bytes.list(items.iter(), Self::write_tagged);
            }
            Self::Record(fields) => {
                bytes.push(b'r');
                bytes.list(fields.iter(), |(name, value), bytes| {
                    bytes.text(name);
                    value.write_tagged(bytes);
                });
            }
            Self::Variant(name, contents) => {
                tagged(b'c', name, bytes);
                contents.write_tagged(bytes);
            }
        }
    }

    /// Reads back what [`write_tagged`](Self::write_tagged) wrote.
    pub fn read_tagged(source: &mut Source<'_>) -> Result<Self, ReadError> {
        read_within(MAX_DEPTH, source)
    }
}

fn read_within(depth: usize, source: &mut Source<'_>) -> Result<Value, ReadError> {
    let depth = depth.checked_sub(1).ok_or(ReadError::Invalid("value"))?;
    let inner = |source: &mut Source<'_>| read_within(depth, source);
    Ok(match u8::read(source)? {
        b'-' => Value::None,
        b'?' => Value::Bool(bool::read(source)?),
        b'i' => Value::Integer(i64::read(source)?.into()),
        b'u' => Value::Integer(u64::read(source)?.into()),
        b'f' => Value::F32(f32::read(source)?),
        b'd' => Value::F64(f64::read(source)?),
        b't' => Value::Text(String::read(source)?),
        b'e' => Value::Entity(Entity::read(source)?),
        b'l' => Value::List(source.list(inner)?),
        b'r' => Value::Record(source.list(|source| Ok((String::read(source)?, inner(source)?)))?),
        b'c' => Value::Variant(String::read(source)?, Box::new(inner(source)?)),
        _ => return Err(ReadError::Invalid("value")),
    })
}
