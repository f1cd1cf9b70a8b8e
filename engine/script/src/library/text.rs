//! Values as text, without addresses and without the C library.

use std::borrow::Cow;

use super::floats;
use crate::fuel;
use crate::native::{Call, Outcome, Value};

/// How many instructions it counts as to write a number.
const INTEGER_COST: usize = 1;
pub(super) const FLOAT_COST: usize = 20;

/// The text of a string or a number. Nothing else turns into text without being asked to.
pub(super) fn coerce(value: Value<'_>) -> Outcome<Option<Cow<'_, [u8]>>> {
    let is_text = matches!(value, Value::Text(_) | Value::Integer(_) | Value::Float(_));
    is_text.then(|| show(value)).transpose()
}

/// An argument that must be a string or a number.
pub(super) fn argument(call: &Call, place: usize) -> Outcome<Cow<'_, [u8]>> {
    coerce(call.get(place))?.ok_or_else(|| call.expected(place, "string"))
}

/// Like [`argument`], but it is empty if it is left out.
pub(super) fn optional(call: &Call, place: usize) -> Outcome<Cow<'_, [u8]>> {
    if matches!(call.get(place), Value::Nil) { Ok(Cow::default()) } else { argument(call, place) }
}

/// What `tostring` gives.
pub(super) fn show(value: Value<'_>) -> Outcome<Cow<'_, [u8]>> {
    let (cost, text) = match value {
        Value::Text(text) => return Ok(text.into()),
        Value::Bool(value) => (0, value.to_string()),
        Value::Integer(number) => (INTEGER_COST, number.to_string()),
        Value::Float(number) => (FLOAT_COST, floats::plain(number)),
        Value::Object(id) => (INTEGER_COST, format!("#{id}")),
        Value::Nil | Value::Table | Value::Function => (0, value.type_name().to_owned()),
    };
    fuel::burn(cost)?;
    Ok(text.into_bytes().into())
}

/// A string that is paid for as it grows.
pub(super) struct Builder(Vec<u8>);

impl Builder {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(64))
    }

    pub(super) fn push(&mut self, piece: &[u8]) -> Outcome<()> {
        fuel::grow(self.0.len(), piece.len())?;
        self.0.extend_from_slice(piece);
        Ok(())
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.0
    }
}
