//! The global functions.

use super::text;
use crate::fuel;
use crate::native::{Call, Native, Outcome, Reply, Value};

pub(super) static ALL: &[Native] = &[
    Native("assert", |call| match call.get(1) {
        Value::Nil | Value::Bool(false) if call.count() > 1 => raise(call, 2),
        _ => reads(call, 0),
    }),
    Native("error", |call| if call.count() > 0 { raise(call, 1) } else { Ok(Reply::Original) }),
    Native("select", |call| reads(call, 1)),
    Native("tonumber", reads_all),
    Native("tostring", |call| match call.get(1) {
        Value::Text(_) if call.count() == 1 => Ok(Reply::Arguments),
        value => {
            let text = text::show(value)?;
            fuel::reserve(text.len())?;
            Ok(Reply::Text(text.into_owned()))
        }
    }),
];

/// The iterator of `ipairs`, which a script can also call with a string as the index.
pub(super) static NEXT_INDEX: Native = Native("for iterator", reads_all);

/// Hands over to a function of Lua's that may read every byte of its arguments.
pub(super) fn reads_all(call: &Call) -> Outcome {
    reads(call, call.count())
}

/// Hands over to a function of Lua's that may read every byte of its first few arguments.
pub(super) fn reads(call: &Call, arguments: usize) -> Outcome {
    fuel::pass_values(call.count())?;
    (1..=arguments).try_for_each(|place| scan(call, place))?;
    Ok(Reply::Original)
}

pub(super) fn scan(call: &Call, place: usize) -> Outcome<()> {
    if let Value::Text(text) = call.get(place) {
        fuel::scan(text)?;
    }
    Ok(())
}

/// Lua would show an error that is not a string by its address.
fn raise(call: &Call, message: usize) -> Outcome {
    Ok(match call.get(message) {
        Value::Text(_) => Reply::Original,
        value @ (Value::Nil | Value::Table | Value::Function) => {
            let text = format!("the error is a {} value, not a string", value.type_name());
            Reply::Replace(message, text.into_bytes())
        }
        value => Reply::Replace(message, text::show(value)?.into_owned()),
    })
}
