//! RON values whose types are not known yet.
//!
//! The `ron` crate does the parsing, but drops the name before a bracket. So each value is taken
//! as text, its name is split off, and the rest goes back to `ron`.

use std::fmt;

use phalanx_ecs::state::Value;
use ron::value::RawValue;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

/// Each level is read once for each level around it, so this keeps the time linear.
const NESTING: usize = 16;

/// Reads one value. A name, with or without brackets after it, gives a variant.
pub(crate) fn parse(text: &str) -> Result<Value, ron::Error> {
    read(RawValue::from_ron(text)?, 0)
}

/// Writes what [`parse`] reads, with no spaces.
pub(crate) fn print(value: &Value) -> String {
    let leaf = match value {
        Value::Bool(truth) => ron::to_string(truth),
        Value::Integer(number) => Ok(number.to_string()),
        Value::F32(number) => ron::to_string(number),
        Value::F64(number) => ron::to_string(number),
        Value::Text(text) => ron::to_string(text),
        Value::List(items) => {
            let inside = Vec::from_iter(items.iter().map(print)).join(",");
            return if items.len() < 2 { format!("[{inside}]") } else { format!("({inside})") };
        }
        Value::Record(fields) => {
            let fields = fields.iter().map(|(name, value)| format!("{name}:{}", print(value)));
            return format!("({})", Vec::from_iter(fields).join(","));
        }
        Value::Variant(name, contents) => {
            return match &**contents {
                _ if name == "Some" => format!("Some({})", print(contents)),
                Value::Record(fields) if fields.is_empty() => name.clone(),
                Value::Record(_) => format!("{name}{}", print(contents)),
                _ => format!("{name}({})", print(contents)),
            };
        }
        _ => return "None".to_owned(),
    };
    leaf.unwrap_or_default()
}

fn read(raw: &RawValue, depth: usize) -> Result<Value, ron::Error> {
    if depth > NESTING {
        return Err(ron::Error::Message(format!("an order nests more than {NESTING} deep")));
    }
    let text = raw.trim().get_ron();
    let (name, rest) = split_name(text);
    let inside = |text| ron::Deserializer::from_str(text)?.deserialize_any(Inside { depth });
    match name {
        "" if text.starts_with(['(', '[', '{']) => inside(text),
        "" | "true" | "false" | "None" | "inf" | "NaN" => plain(text),
        _ if rest.is_empty() => Ok(Value::Variant(name.into(), Value::Record(Vec::new()).into())),
        _ => {
            let contents = match inside(rest)? {
                Value::List(mut items) if items.len() == 1 => items.remove(0),
                contents => contents,
            };
            Ok(if name == "Some" { contents } else { Value::Variant(name.into(), contents.into()) })
        }
    }
}

/// The name at the start of a value, which is empty if there is none, and the rest.
fn split_name(text: &str) -> (&str, &str) {
    let bare = text.strip_prefix("r#").unwrap_or(text);
    let end = bare.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(bare.len());
    let (name, rest) = bare.split_at(end);
    // A raw or byte string starts with a letter too.
    let is_literal = name.starts_with(|first: char| first.is_ascii_digit())
        || rest.starts_with(['"', '\'', '#']);
    if is_literal { ("", text) } else { (name, rest) }
}

fn plain(text: &str) -> Result<Value, ron::Error> {
    Ok(match ron::from_str(text)? {
        ron::Value::Bool(truth) => Value::Bool(truth),
        ron::Value::Char(character) => Value::Text(character.into()),
        ron::Value::String(text) => Value::Text(text),
        ron::Value::Option(None) => Value::None,
        ron::Value::Number(ron::Number::F32(number)) => Value::F32(number.get()),
        ron::Value::Number(ron::Number::F64(number)) => Value::F64(number.get()),
        ron::Value::Number(ron::Number::I64(number)) => Value::Integer(number.into()),
        ron::Value::Number(ron::Number::U64(number)) => Value::Integer(number.into()),
        // The narrower integers are exact as an `f64`.
        ron::Value::Number(number) => Value::Integer(number.into_f64() as i128),
        _ => return Err(ron::Error::Message("an order cannot hold bytes".to_owned())),
    })
}

/// Reads what is between a pair of brackets.
struct Inside {
    depth: usize,
}

impl Inside {
    fn item<E: serde::de::Error>(&self, raw: &RawValue) -> Result<Value, E> {
        read(raw, self.depth + 1).map_err(E::custom)
    }
}

impl<'de> Visitor<'de> for Inside {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or fields")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Record(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(self.item(item)?);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut fields = Vec::new();
        while let Some((name, value)) = map.next_entry()? {
            fields.push((name, self.item(value)?));
        }
        Ok(Value::Record(fields))
    }
}
