//! State as JSON, for languages that would rather have a tree than a struct.

use phalanx_ecs::state::Value;
use serde_json::Value as Json;

use crate::boundary::{Failure, Outcome};
use crate::buffer::PhxBuffer;

pub(crate) fn parse(text: &str) -> Outcome<Value> {
    let parsed = serde_json::from_str(text);
    parsed
        .map(from_json)
        .map_err(|error| Failure::argument(format_args!("the JSON is wrong: {error}")))
}

fn from_json(json: Json) -> Value {
    match json {
        Json::Null => Value::None,
        Json::Bool(value) => Value::Bool(value),
        Json::Number(number) => number
            .as_i128()
            .map_or_else(|| Value::F64(number.as_f64().unwrap_or(f64::NAN)), Value::Integer),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(from_json).collect()),
        Json::Object(fields) => {
            Value::Record(fields.into_iter().map(|(name, it)| (name, from_json(it))).collect())
        }
    }
}

/// What [`parse`] and then the value's type would read back.
pub(crate) fn of(value: Value) -> Json {
    match value {
        Value::Bool(value) => value.into(),
        Value::Integer(value) => serde_json::Number::from_i128(value).into(),
        Value::F32(value) => value.into(),
        Value::F64(value) => value.into(),
        Value::Text(text) => text.into(),
        Value::Entity(id) => id.to_bits().into(),
        Value::List(items) => items.into_iter().map(of).collect(),
        Value::Record(fields) => fields.into_iter().map(|(name, it)| (name, of(it))).collect(),
        Value::Variant(name, contents) if *contents == Value::Record(Vec::new()) => name.into(),
        Value::Variant(name, contents) => Json::from_iter([(name, of(*contents))]),
        _ => Json::Null,
    }
}

pub(crate) fn buffer(json: impl Into<Json>) -> PhxBuffer {
    PhxBuffer::of(json.into().to_string())
}
