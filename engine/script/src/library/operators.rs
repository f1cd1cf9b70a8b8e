//! The functions that a script is [rewritten](crate::source) to call.
//!
//! Each gives back the instructions that it took to call it, so a script pays for what it says.

use super::tables;
use super::text::{self, Builder};
use crate::fuel;
use crate::native::{Call, Failure, Native, Outcome, Reply, Value};

/// The helpers, in the order of the variants of [`Helper`](crate::source::Helper).
pub(super) static ALL: [Native; 6] = [
    Native("^", power),
    Native("#", length),
    Native("..", join),
    Native("comparison", compared),
    Native("...", passed),
    Native("allocation", allocated),
];

/// The first argument names the operands that follow it, with a space after each.
fn wrong_type(call: &Call, place: usize, action: &str) -> Failure {
    let names = if let Value::Text(names) = call.get(1) { names } else { b"" };
    let name = names.split(|&byte| byte == b' ').nth(place - 2).filter(|name| !name.is_empty());
    let name = name.map(|name| format!(" ('{}')", name.escape_ascii())).unwrap_or_default();
    Failure::Mistake(format!("attempt to {action} a {} value{name}", call.get(place).type_name()))
}

fn power(call: &Call) -> Outcome {
    let operand = |place| {
        call.float(place).map_err(|failure| match failure {
            Failure::Mistake(_) => wrong_type(call, place, "perform arithmetic on"),
            stopped => stopped,
        })
    };
    Ok(Reply::Float(libm::pow(operand(2)?, operand(3)?)))
}

fn length(call: &Call) -> Outcome {
    fuel::refund(3);
    Ok(Reply::Integer(match call.get(2) {
        Value::Text(text) => text.len() as i64,
        Value::Table => tables::length(&call.list(2)?)?,
        _ => return Err(wrong_type(call, 2, "get length of")),
    }))
}

fn join(call: &Call) -> Outcome {
    fuel::refund(2);
    let mut result = Builder::new();
    for place in 2..=call.count() {
        let piece = text::coerce(call.get(place))?;
        result.push(&piece.ok_or_else(|| wrong_type(call, place, "concatenate"))?)?;
    }
    Ok(Reply::Text(result.finish()))
}

/// Pays for a value that Lua is about to compare, to look up as a key, or to read as a number.
fn compared(call: &Call) -> Outcome {
    fuel::refund(2);
    if let Value::Text(text) = call.get(1) {
        fuel::compare(text)?;
    }
    Ok(Reply::Arguments)
}

/// Pays for a list of values, which one instruction copies however long it is.
fn passed(call: &Call) -> Outcome {
    fuel::refund(2);
    fuel::pass_values(call.count())?;
    Ok(Reply::Arguments)
}

/// Pays for a large table or closure, which one instruction makes room for.
fn allocated(call: &Call) -> Outcome {
    fuel::refund(3);
    fuel::burn(call.integer(1)? as usize)?;
    Ok(Reply::Arguments)
}
