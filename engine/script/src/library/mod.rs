//! What scripts can call: Lua's library, made to give the same results everywhere and to count
//! its work. `prelude.lua` puts it together.

mod base;
mod floats;
mod format;
mod keys;
mod math;
mod operators;
mod strings;
mod tables;
mod text;

use mlua::{Function, Lua, MultiValue, Result, Table, Value};

use crate::native::Native;
use crate::{calling, host};

pub(crate) const PRELUDE_SOURCE: &str = include_str!("prelude.lua");

/// The functions that a rewritten script calls in the place of some operators.
pub(crate) fn operators(lua: &Lua) -> Result<MultiValue> {
    operators::ALL.iter().map(|native| native.create(lua, None).map(Value::Function)).collect()
}

/// The table that `prelude.lua` builds on.
pub(crate) fn natives(lua: &Lua) -> Result<Table> {
    let globals = lua.globals();
    let string_metatable = globals.get::<Function>("getmetatable")?.call("")?;
    let iterator: Function = globals.get::<Function>("ipairs")?.call(&globals)?;
    // Lua names a function in a message by searching these, in the order of a hash table.
    lua.named_registry_value::<Table>("_LOADED")?.clear()?;

    let natives = lua.create_table()?;
    natives.set("base", replace(lua, &globals, base::ALL)?)?;
    natives.set("math", replace(lua, &globals.get("math")?, math::ALL)?)?;
    natives.set("string", replace(lua, &globals.get("string")?, strings::ALL)?)?;
    natives.set("table", replace(lua, &globals.get("table")?, tables::ALL)?)?;
    natives.set("string_metatable", replace(lua, &string_metatable, strings::ARITHMETIC)?)?;
    natives.set("next_index", base::NEXT_INDEX.create(lua, Some(iterator))?)?;
    natives.set("keys", calling::create(lua, keys::all, 0)?)?;
    natives.set("next", calling::create(lua, keys::next, 0)?)?;
    natives.set("begin_hook", calling::create(lua, calling::begin_hook, 0)?)?;
    let host_functions = lua.create_table()?;
    for (number, name) in host::names().into_iter().enumerate() {
        host_functions.set(name, calling::create(lua, calling::ask_host, number)?)?;
    }
    natives.set("host_functions", host_functions)?;
    Ok(natives)
}

/// A new library with only these functions, each of which can hand over to its namesake.
fn replace(lua: &Lua, library: &Table, natives: &'static [Native]) -> Result<Table> {
    let table = lua.create_table()?;
    for native @ &Native(name, _) in natives {
        table.set(name, native.create(lua, library.get(name)?)?)?;
    }
    Ok(table)
}
