//! The parts of Lua's library that must be replaced to give the same results everywhere.

use mlua::{Lua, Result, Table, Value};

use crate::convert::{self, Key};
use crate::machine::Fuel;

/// The functions that `prelude.lua` builds on.
pub(crate) fn natives(lua: &Lua, fuel: &Fuel) -> Result<Table> {
    let natives = lua.create_table()?;
    natives.set("math", math(lua)?)?;
    natives.set("tostring", lua.create_function(show)?)?;

    let meter = fuel.clone();
    let keys = move |lua: &Lua, table: Table| {
        let entries = convert::sorted(&table)?;
        meter.burn(4 * entries.len())?;
        lua.create_sequence_from(entries.into_iter().map(|entry| entry.lua_key))
    };
    natives.set("keys", lua.create_function(keys)?)?;

    let meter = fuel.clone();
    let next = move |_: &Lua, (table, last): (Table, Value)| {
        let last = (!last.is_nil()).then(|| Key::of(&last)).transpose()?;
        let entries = convert::sorted(&table)?;
        meter.burn(4 * entries.len())?;
        let next =
            entries.into_iter().find(|entry| last.as_ref().is_none_or(|last| entry.key > *last));
        Ok(next.map(|entry| (entry.lua_key, entry.value)).unwrap_or_default())
    };
    natives.set("next", lua.create_function(next)?)?;
    Ok(natives)
}

fn math(lua: &Lua) -> Result<Table> {
    let math = lua.create_table()?;
    let unary = [
        ("sin", libm::sin as fn(f64) -> f64),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("exp", libm::exp),
    ];
    for (name, function) in unary {
        math.set(name, lua.create_function(move |_, x| Ok(function(x)))?)?;
    }
    let atan = |_: &Lua, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0)));
    let log = |_: &Lua, (x, base): (f64, Option<f64>)| {
        Ok(match base {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    };
    math.set("atan", lua.create_function(atan)?)?;
    math.set("log", lua.create_function(log)?)?;
    math.set("pow", lua.create_function(|_, (x, y)| Ok(libm::pow(x, y)))?)?;
    Ok(math)
}

/// `tostring`, without addresses or the sign of a NaN.
fn show(lua: &Lua, value: Value) -> Result<mlua::LuaString> {
    match value {
        Value::String(text) => Ok(text),
        Value::Number(number) if number.is_nan() => lua.create_string("nan"),
        Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => {
            lua.create_string(value.to_string()?)
        }
        Value::LightUserData(_) => lua.create_string(format!("#{}", convert::object(&value)?)),
        other => lua.create_string(other.type_name()),
    }
}
