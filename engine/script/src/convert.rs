//! Values on their way into Lua and out of it.
//!
//! An object is a light userdata that holds the bits of its id, so it can be compared and be a key.

use std::cmp::Ordering;
use std::ptr;

use mlua::{Error, LightUserData, Lua, Result, Table, Value as LuaValue};
use phalanx_core::ObjectId;
use phalanx_core::descriptor::{Arguments, Text, Value};

use crate::fuel;

const _: () = assert!(usize::BITS >= 64, "an object's id must fit in a pointer");

/// A key of a table, in the order in which scripts get them.
#[derive(PartialEq, PartialOrd)]
pub(crate) enum Key {
    Bool(bool),
    Integer(i64),
    /// Lua has no key that is NaN.
    Number(f64),
    Text(Vec<u8>),
    Object(ObjectId),
}

impl Key {
    pub(crate) fn of(key: &LuaValue) -> Result<Self> {
        Ok(match key {
            &LuaValue::Boolean(key) => Self::Bool(key),
            &LuaValue::Integer(key) => Self::Integer(key),
            &LuaValue::Number(key) => Self::Number(key),
            LuaValue::String(key) => Self::Text(key.as_bytes().to_vec()),
            LuaValue::LightUserData(_) => Self::Object(object(key)?),
            _ => return Err(Error::runtime("a key that is a table or a function has no order")),
        })
    }
}

pub(crate) struct Entry {
    pub(crate) key: Key,
    pub(crate) lua_key: LuaValue,
    pub(crate) value: LuaValue,
}

impl Entry {
    pub(crate) fn by_key(&self, other: &Self) -> Ordering {
        self.key.partial_cmp(&other.key).expect("no key is NaN")
    }
}

/// They come in Lua's own order, which depends on addresses and on a random seed, and must not show.
pub(crate) fn entries(table: &Table) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    table.for_each(|lua_key: LuaValue, value| {
        entries.push(Entry { key: Key::of(&lua_key)?, lua_key, value });
        Ok(())
    })?;
    Ok(entries)
}

pub(crate) fn object(value: &LuaValue) -> Result<ObjectId> {
    let id = value.as_light_userdata().and_then(|data| ObjectId::from_bits(data.0.addr() as u64));
    id.ok_or_else(|| Error::runtime(format!("expected an object, found {}", value.type_name())))
}

pub(crate) fn into_lua(lua: &Lua, value: &Value) -> Result<LuaValue> {
    Ok(match value {
        Value::Nil => LuaValue::Nil,
        &Value::Bool(value) => LuaValue::Boolean(value),
        &Value::Integer(value) => LuaValue::Integer(value),
        &Value::Number(value) => LuaValue::Number(value),
        Value::Text(text) => {
            fuel::admit(text.as_bytes())?;
            LuaValue::String(lua.create_string(&**text)?)
        }
        Value::Object(id) => LuaValue::LightUserData(LightUserData(ptr::without_provenance_mut(
            id.to_bits() as usize,
        ))),
        Value::Point(point) => LuaValue::Table(
            lua.create_table_from(["x", "y", "z"].into_iter().zip(point.to_array()))?,
        ),
        Value::List(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in (1_i64..).zip(items.iter()) {
                table.raw_set(index, into_lua(lua, item)?)?;
            }
            LuaValue::Table(table)
        }
        Value::Table(entries) => {
            let table = lua.create_table_with_capacity(0, entries.len())?;
            for (key, value) in entries.iter() {
                table.raw_set(into_lua(lua, key)?, into_lua(lua, value)?)?;
            }
            LuaValue::Table(table)
        }
    })
}

/// Arguments as a table.
pub(crate) fn table(arguments: &Arguments) -> Value {
    let entries = arguments.iter().map(|(name, value)| (Value::Text(name.clone()), value.clone()));
    Value::Table(entries.collect())
}

/// Copies values out of Lua, up to a limit. A table that is reached twice is copied twice.
pub(crate) struct Copier {
    limit: usize,
    pub(crate) copied: usize,
}

impl Copier {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, copied: 0 }
    }

    pub(crate) fn copy(&mut self, value: &LuaValue) -> Result<Value> {
        self.count(1)?;
        self.copy_at(value, 1)
    }

    fn count(&mut self, values: usize) -> Result<()> {
        self.copied += values;
        if self.copied > self.limit {
            let most = self.limit;
            return Err(Error::runtime(format!(
                "a table has more than the limit of {most} values"
            )));
        }
        Ok(())
    }

    fn copy_at(&mut self, value: &LuaValue, depth: usize) -> Result<Value> {
        self.count(value.as_string().map_or(0, |text| text.as_bytes().len() / 16))?;
        Ok(match value {
            LuaValue::Nil => Value::Nil,
            &LuaValue::Boolean(value) => Value::Bool(value),
            &LuaValue::Integer(value) => Value::Integer(value),
            LuaValue::Number(value) if value.is_nan() => {
                return Err(Error::runtime("a NaN cannot be kept"));
            }
            &LuaValue::Number(value) => Value::Number(value),
            LuaValue::String(text) => Value::Text(Text::from(&*text.to_str()?)),
            LuaValue::LightUserData(_) => Value::Object(object(value)?),
            LuaValue::Table(table) => self.table(table, depth)?,
            other => return Err(Error::runtime(format!("a {} cannot be kept", other.type_name()))),
        })
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<Value> {
        if depth > Value::DEPTH {
            let most = Value::DEPTH;
            return Err(Error::runtime(format!(
                "a table contains itself, or nests deeper than the limit of {most}"
            )));
        }
        let mut entries = entries(table)?;
        entries.sort_unstable_by(Entry::by_key);
        let is_list = (1..).zip(&entries).all(|(index, entry)| entry.key == Key::Integer(index));
        // Counting them before any is copied bounds how many are held by all levels together.
        self.count(if is_list { entries.len() } else { 2 * entries.len() })?;
        let mut copy = |value: &LuaValue| self.copy_at(value, depth + 1);
        Ok(if is_list {
            Value::List(entries.iter().map(|entry| copy(&entry.value)).collect::<Result<_>>()?)
        } else {
            let pairs =
                entries.iter().map(|entry| Ok((copy(&entry.lua_key)?, copy(&entry.value)?)));
            Value::Table(pairs.collect::<Result<_>>()?)
        })
    }
}
