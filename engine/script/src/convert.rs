//! Values on their way into Lua and out of it.

use phalanx_core::ObjectId;
use phalanx_core::descriptor::{Arguments, Text, Value};

use crate::fuel::{self, Stop};
use crate::native::{Failure, Outcome};
use crate::stack::{Slot, Stack, Value as LuaValue};

/// Puts a table's entries in the order in which scripts get them.
pub(crate) fn sort(entries: &mut [(LuaValue<'_>, LuaValue<'_>)]) -> Outcome<()> {
    entries.iter().try_for_each(|&(key, _)| check_key(key))?;
    entries.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).expect("no key is NaN"));
    Ok(())
}

pub(crate) fn check_key(key: LuaValue<'_>) -> Outcome<()> {
    match key {
        LuaValue::Table | LuaValue::Function => {
            Err(Failure::new("a key that is a table or a function has no order"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn object(value: LuaValue<'_>) -> Outcome<ObjectId> {
    match value {
        LuaValue::Object(id) => Ok(id),
        other => Err(Failure::new(format!("expected an object, found {}", other.type_name()))),
    }
}

pub(crate) fn push(stack: &mut Stack, value: &Value) -> Result<(), Stop> {
    match value {
        Value::Nil => stack.push(LuaValue::Nil),
        &Value::Bool(value) => stack.push(LuaValue::Bool(value)),
        &Value::Integer(value) => stack.push(LuaValue::Integer(value)),
        &Value::Number(value) => stack.push(LuaValue::Float(value)),
        Value::Text(text) => {
            fuel::admit(text.as_bytes())?;
            stack.push(LuaValue::Text(text.as_bytes()));
        }
        &Value::Object(id) => stack.push(LuaValue::Object(id)),
        Value::Point(point) => stack.push_table([0, 3], |table| {
            for (name, along) in [c"x", c"y", c"z"].into_iter().zip(point.to_array()) {
                table.set_number(name, along.into());
            }
        }),
        Value::List(items) => stack.push_table([items.len(), 0], |table| {
            (1..).zip(items.iter()).try_for_each(|(index, item)| {
                table.set(|stack| {
                    stack.push(LuaValue::Integer(index));
                    push(stack, item)
                })
            })
        })?,
        Value::Table(entries) => stack.push_table([0, entries.len()], |table| {
            entries.iter().try_for_each(|(key, value)| {
                table.set(|stack| push(stack, key).and_then(|()| push(stack, value)))
            })
        })?,
    }
    Ok(())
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

    pub(crate) fn copy(&mut self, slot: Option<Slot<'_>>) -> Outcome<Value> {
        self.count(1)?;
        match slot {
            Some(table) if table.value() == LuaValue::Table => self.table(table, 1),
            _ => self.plain(slot.map_or(LuaValue::Nil, Slot::value)),
        }
    }

    fn count(&mut self, values: usize) -> Outcome<()> {
        self.copied += values;
        if self.copied > self.limit {
            let most = self.limit;
            return Err(Failure::new(format!("a table has more than the limit of {most} values")));
        }
        Ok(())
    }

    fn plain(&mut self, value: LuaValue<'_>) -> Outcome<Value> {
        Ok(match value {
            LuaValue::Nil => Value::Nil,
            LuaValue::Bool(value) => Value::Bool(value),
            LuaValue::Integer(value) => Value::Integer(value),
            LuaValue::Float(value) if value.is_nan() => {
                return Err(Failure::new("a NaN cannot be kept"));
            }
            LuaValue::Float(value) => Value::Number(value),
            LuaValue::Text(text) => {
                self.count(text.len() / 16)?;
                let text = str::from_utf8(text)
                    .map_err(|_| Failure::new("a string that is not UTF-8 cannot be kept"))?;
                Value::Text(Text::from(text))
            }
            LuaValue::Object(id) => Value::Object(id),
            other => return Err(Failure::new(format!("a {} cannot be kept", other.type_name()))),
        })
    }

    fn table(&mut self, table: Slot<'_>, depth: usize) -> Outcome<Value> {
        if depth > Value::DEPTH {
            let most = Value::DEPTH;
            return Err(Failure::new(format!(
                "a table contains itself, or nests deeper than the limit of {most}"
            )));
        }
        let mut entries = table.entries();
        sort(&mut entries)?;
        let is_list = (1..).zip(&entries).all(|(index, entry)| entry.0 == LuaValue::Integer(index));
        // Counting them before any is copied bounds how many are held by all levels together.
        self.count(if is_list { entries.len() } else { 2 * entries.len() })?;
        let value = |copier: &mut Self, &(key, value): &(LuaValue<'_>, LuaValue<'_>)| match value {
            LuaValue::Table => table
                .with_entry(key, |inner| copier.table(inner, depth + 1))
                .unwrap_or(Ok(Value::Nil)),
            plain => copier.plain(plain),
        };
        Ok(if is_list {
            Value::List(entries.iter().map(|entry| value(self, entry)).collect::<Outcome<_>>()?)
        } else {
            let pairs = entries.iter().map(|entry| Ok((self.plain(entry.0)?, value(self, entry)?)));
            Value::Table(pairs.collect::<Outcome<_>>()?)
        })
    }
}
