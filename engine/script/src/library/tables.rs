//! The length of a list, and the functions of `table` that change none. `prelude.lua` has the rest.

use super::base::reads;
use super::text::{self, Builder};
use crate::fuel;
use crate::native::{Call, Failure, List, Native, Outcome, Reply, Value};

pub(super) static ALL: &[Native] =
    &[Native("concat", concat), Native("pack", |call| reads(call, 0)), Native("unpack", unpack)];

/// An index that has a value and is followed by none, or 0 if there is no first value.
///
/// With holes there are several. Lua's choice follows the table's layout, and so the addresses and
/// the random seed that its keys are hashed by. This one follows from the indices alone.
pub(super) fn length(list: &List<'_>) -> Outcome<i64> {
    let (mut present, mut absent) = (0, 1_i64);
    while list.has(absent) {
        if absent == i64::MAX {
            present = absent;
            break;
        }
        (present, absent) = (absent, absent.saturating_mul(2));
    }
    while absent - present > 1 {
        let middle = present.midpoint(absent);
        *if list.has(middle) { &mut present } else { &mut absent } = middle;
    }
    // Only a list with holes gets far enough for the search to take long.
    fuel::burn(absent.ilog2().saturating_sub(20) as usize)?;
    Ok(present)
}

fn concat(call: &Call) -> Outcome {
    let (list, separator) = (call.list(1)?, text::optional(call, 2)?);
    let first = call.integer_or(3, 1)?;
    let last = if matches!(call.get(4), Value::Nil) { length(&list)? } else { call.integer(4)? };
    let mut result = Builder::new();
    for index in first..=last {
        fuel::burn(1)?;
        let value = list.get(index);
        let piece = text::coerce(value)?.ok_or_else(|| {
            let found = value.type_name();
            Failure::Mistake(format!(
                "invalid value ({found}) at index {index} in table for 'concat'"
            ))
        })?;
        result.push(if index > first { &separator } else { b"" })?;
        result.push(&piece)?;
    }
    Ok(Reply::Text(result.finish()))
}

/// `prelude.lua` always gives the last index, so that Lua does not take the length.
fn unpack(call: &Call) -> Outcome {
    let count = call.integer(3)?.saturating_sub(call.integer_or(2, 1)?);
    fuel::burn(count.max(0) as usize / 2)?;
    Ok(Reply::Original)
}
