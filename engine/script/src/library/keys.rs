//! The order of `pairs` and `next`.

use crate::convert;
use crate::fuel;
use crate::native::{Failure, Outcome};
use crate::stack::{Slot, Stack, Value};

/// How many instructions a walk through a table counts as, and each key on the way.
const WALK_COST: usize = 20;
const KEY_COST: usize = 4;

/// Pushes a list of a table's keys, in order.
pub(super) fn all(stack: &mut Stack, _: usize) -> Outcome<()> {
    check_table(stack)?;
    stack.push_keys(1, |entries| pay(entries).and_then(|()| convert::sort(entries)))
}

/// Pushes a list of just the key that follows the second argument, if there is one.
pub(super) fn next(stack: &mut Stack, _: usize) -> Outcome<()> {
    check_table(stack)?;
    let text;
    let last = match stack.slot(2).map_or(Value::Nil, Slot::value) {
        Value::Nil => Value::Nil,
        Value::Bool(key) => Value::Bool(key),
        Value::Integer(key) => Value::Integer(key),
        Value::Float(key) => Value::Float(key),
        Value::Object(key) => Value::Object(key),
        Value::Text(key) => {
            text = key.to_vec();
            Value::Text(&text)
        }
        other => return convert::check_key(other),
    };
    fuel::burn(if last == Value::Nil { 0 } else { cost(last) })?;
    stack.push_keys(1, |entries| {
        pay(entries)?;
        entries.iter().try_for_each(|&(key, _)| convert::check_key(key))?;
        let later = entries.iter().copied().filter(|&(key, _)| key > last);
        *entries =
            later.reduce(|least, it| if it.0 < least.0 { it } else { least }).into_iter().collect();
        Ok(())
    })
}

fn check_table(stack: &Stack) -> Outcome<()> {
    match stack.slot(1).map_or(Value::Nil, Slot::value) {
        Value::Table => Ok(()),
        other => Err(Failure::new(format!("expected a table, found {}", other.type_name()))),
    }
}

/// They are paid for as one sum, so that their order cannot decide which error comes first.
fn pay(entries: &[(Value<'_>, Value<'_>)]) -> Outcome<()> {
    Ok(fuel::burn(WALK_COST + entries.iter().map(|&(key, _)| cost(key)).sum::<usize>())?)
}

fn cost(key: Value<'_>) -> usize {
    KEY_COST + if let Value::Text(text) = key { text.len() / 32 } else { 0 }
}
