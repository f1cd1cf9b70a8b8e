//! `string`, and arithmetic on strings.

use super::base::{reads_all, scan};
use super::{format, text};
use crate::fuel;
use crate::native::{Call, Native, Outcome, Reply, Value};

pub(super) static ALL: &[Native] = &[
    Native("byte", |call| of_text(call, byte)),
    Native("char", |call| {
        fuel::burn(call.count() / 2)?;
        reads_all(call).map(|_| Reply::OriginalText)
    }),
    Native("format", format::format),
    Native("len", |call| of_text(call, |_, _| Ok(Reply::Original))),
    Native("lower", |call| of_text(call, maps_bytes)),
    Native("rep", repeat),
    Native("reverse", |call| of_text(call, maps_bytes)),
    Native("sub", |call| {
        of_text(call, |call, _| scan(call, 2).and(scan(call, 3)).map(|()| Reply::OriginalText))
    }),
    Native("upper", |call| of_text(call, maps_bytes)),
];

/// These read their operands as numbers. A script's `^` never gets here.
pub(super) static ARITHMETIC: &[Native] = &[
    Native("__add", reads_all),
    Native("__div", reads_all),
    Native("__idiv", reads_all),
    Native("__mod", reads_all),
    Native("__mul", reads_all),
    Native("__sub", reads_all),
    Native("__unm", reads_all),
];

/// Turns a number in the first place into text, which Lua would ask the C library to do.
fn of_text(call: &Call, then: fn(&Call, &[u8]) -> Outcome) -> Outcome {
    match call.get(1) {
        Value::Text(text) => then(call, text),
        _ => Ok(Reply::Replace(1, text::argument(call, 1)?.into_owned())),
    }
}

fn maps_bytes(_: &Call, text: &[u8]) -> Outcome {
    fuel::scan(text)?;
    Ok(Reply::OriginalText)
}

fn byte(call: &Call, text: &[u8]) -> Outcome {
    let length = text.len() as i64;
    let from_start = |place: i64| if place < 0 { length + place + 1 } else { place };
    let first = call.integer_or(2, 1)?;
    let last = from_start(call.integer_or(3, first)?).clamp(0, length);
    fuel::burn((last - from_start(first).max(1)).max(0) as usize / 2)?;
    Ok(Reply::Original)
}

fn repeat(call: &Call) -> Outcome {
    let (text, count) = (text::argument(call, 1)?, call.integer(2)?.max(0) as usize);
    let separator = text::optional(call, 3)?;
    let separator = if count > 1 { &*separator } else { b"" };
    let length = (text.len() + separator.len()).saturating_mul(count) - separator.len();
    fuel::reserve(length)?;
    if length == 0 {
        return Ok(Reply::Text(Vec::new()));
    }
    let mut result = [&text, separator].concat().repeat(count);
    result.truncate(length);
    Ok(Reply::Text(result))
}
