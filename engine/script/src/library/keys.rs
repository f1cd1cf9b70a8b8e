//! The order of `pairs` and `next`.

use mlua::{Lua, Result, Table, Value};

use crate::convert::{self, Entry, Key};
use crate::fuel;

/// How many instructions a walk through a table counts as, and each key on the way.
const WALK_COST: usize = 20;
const KEY_COST: usize = 4;

/// A list of a table's keys, in order.
pub(super) fn all(lua: &Lua, table: Table) -> Result<Table> {
    let mut entries = entries(&table)?;
    entries.sort_unstable_by(Entry::by_key);
    lua.create_sequence_from(entries.into_iter().map(|entry| entry.lua_key))
}

pub(super) fn next(_: &Lua, (table, last): (Table, Value)) -> Result<(Value, Value)> {
    let last = (!last.is_nil()).then(|| Key::of(&last)).transpose()?;
    fuel::burn(last.as_ref().map_or(0, cost))?;
    let is_later = |entry: &Entry| last.as_ref().is_none_or(|last| entry.key > *last);
    let next = entries(&table)?.into_iter().filter(is_later).min_by(Entry::by_key);
    Ok(next.map(|entry| (entry.lua_key, entry.value)).unwrap_or_default())
}

/// They are paid for as one sum, so that their order cannot decide which error comes first.
fn entries(table: &Table) -> Result<Vec<Entry>> {
    let entries = convert::entries(table)?;
    fuel::burn(WALK_COST + entries.iter().map(|entry| cost(&entry.key)).sum::<usize>())?;
    Ok(entries)
}

fn cost(key: &Key) -> usize {
    KEY_COST + if let Key::Text(text) = key { text.len() / 32 } else { 0 }
}
