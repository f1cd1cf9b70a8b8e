//! Lua's stack behind safe methods. mlua's handles would cost several times what a small hook does.
//!
//! Nothing here raises an error of Lua's, which would jump over Rust's frames: tables are read and
//! written raw, room is asked for first, and memory has no limit.
#![allow(unsafe_code, reason = "this is Lua's C interface")]

use std::ffi::{CStr, c_int};
use std::{ptr, slice};

use mlua::ffi;
use phalanx_core::ObjectId;

const _: () = assert!(usize::BITS >= 64, "an object's id must fit in a pointer");

/// A value on the stack or in a table. Keys come to scripts in this order.
///
/// An object is a light userdata that holds the bits of its id, so it can be compared and be a key.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Value<'a> {
    Nil,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    Object(ObjectId),
    Table,
    Function,
}

impl Value<'_> {
    pub(crate) fn type_name(self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "boolean",
            Self::Integer(_) | Self::Float(_) => "number",
            Self::Text(_) => "string",
            Self::Object(_) => "userdata",
            Self::Table => "table",
            Self::Function => "function",
        }
    }
}

/// The frame of a state in which no Lua code is running for now.
pub(crate) struct Stack(*mut ffi::lua_State);

/// A slot that is in use. It keeps its value for as long as it is borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    stack: &'a Stack,
    index: c_int,
}

/// The table on top of the stack, while it is filled.
pub(crate) struct NewTable<'a>(&'a mut Stack);

impl Stack {
    /// # Safety
    /// The state must be alive, and nothing else may use it until this is dropped.
    pub(crate) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self(state)
    }

    pub(crate) fn len(&self) -> usize {
        // SAFETY: The state is alive.
        unsafe { ffi::lua_gettop(self.0) as usize }
    }

    /// A slot, counted from 1.
    pub(crate) fn slot(&self, place: usize) -> Option<Slot<'_>> {
        (1..=self.len()).contains(&place).then_some(Slot { stack: self, index: place as c_int })
    }

    fn make_room(&self) {
        // SAFETY: It only grows the stack. That fails at a million slots, which no value nests to.
        assert!(unsafe { ffi::lua_checkstack(self.0, 4) } != 0, "Lua's stack is full");
    }

    /// Pushes a value. A table or a function cannot be given so, and becomes nil.
    pub(crate) fn push(&mut self, value: Value<'_>) {
        self.make_room();
        // SAFETY: There is room.
        unsafe { push(self.0, value) }
    }

    /// Pushes a table with room for so many items and other entries, and has it filled.
    pub(crate) fn push_table<T>(
        &mut self,
        [items, entries]: [usize; 2],
        fill: impl FnOnce(&mut NewTable<'_>) -> T,
    ) -> T {
        self.make_room();
        // SAFETY: There is room, and the sizes are only hints.
        unsafe { ffi::lua_createtable(self.0, items as c_int, entries as c_int) };
        fill(&mut NewTable(self))
    }

    /// Pushes a list of a table's keys, or of those that `choose` leaves, in the order it leaves.
    pub(crate) fn push_keys<E>(
        &mut self,
        table: usize,
        choose: impl FnOnce(&mut Vec<(Value<'_>, Value<'_>)>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut entries = self.slot(table).map(Slot::entries).unwrap_or_default();
        choose(&mut entries)?;
        self.make_room();
        // SAFETY: There is room, and the table keeps the strings alive.
        unsafe {
            ffi::lua_createtable(self.0, entries.len() as c_int, 0);
            for (index, &(key, _)) in (1..).zip(&entries) {
                push(self.0, key);
                ffi::lua_rawseti(self.0, -2, index);
            }
        }
        Ok(())
    }
}

impl NewTable<'_> {
    /// Sets an entry to the key and the value that `push` pushes. A key that Lua refuses is left out.
    pub(crate) fn set<E>(
        &mut self,
        push: impl FnOnce(&mut Stack) -> Result<(), E>,
    ) -> Result<(), E> {
        let table = self.0.len();
        let outcome = push(self.0);
        let is_key = |key: Value<'_>| key != Value::Nil && key.partial_cmp(&key).is_some();
        let is_whole = self.0.len() == table + 2
            && self.0.slot(table + 1).is_some_and(|it| is_key(it.value()));
        // SAFETY: The slot holds the table, since nothing safe pops. Its key is neither nil nor NaN.
        unsafe {
            match is_whole {
                true => ffi::lua_rawset(self.0.0, table as c_int),
                false => ffi::lua_settop(self.0.0, table as c_int),
            }
        }
        outcome
    }

    pub(crate) fn set_number(&mut self, name: &CStr, number: f64) {
        // SAFETY: The table is on top, and room was made for three more slots with it.
        unsafe {
            ffi::lua_pushstring(self.0.0, name.as_ptr());
            ffi::lua_pushnumber(self.0.0, number);
            ffi::lua_rawset(self.0.0, -3);
        }
    }
}

impl<'a> Slot<'a> {
    pub(crate) fn value(self) -> Value<'a> {
        // SAFETY: The slot is in use, and keeps a string alive.
        unsafe { read(self.stack.0, self.index) }
    }

    /// Its number, or that which its string spells.
    pub(crate) fn number(self) -> Option<f64> {
        let mut is_number = 0;
        // SAFETY: The slot is in use. The conversion neither changes it, allocates nor raises.
        let number = unsafe { ffi::lua_tonumberx(self.stack.0, self.index, &raw mut is_number) };
        (is_number != 0).then_some(number)
    }

    /// An entry of its table, or nil.
    pub(crate) fn field(self, name: &CStr) -> Value<'a> {
        // SAFETY: `open` has checked the table and made room. The table keeps a string alive.
        self.open().map_or(Value::Nil, |state| unsafe {
            ffi::lua_pushstring(state, name.as_ptr());
            ffi::lua_rawget(state, self.index);
            let value = read(state, -1);
            ffi::lua_pop(state, 1);
            value
        })
    }

    /// The entries of its table, in Lua's own order. That depends on addresses and on a random seed,
    /// and must not show.
    pub(crate) fn entries(self) -> Vec<(Value<'a>, Value<'a>)> {
        let mut entries = Vec::new();
        let Some(state) = self.open() else { return entries };
        // SAFETY: As in `field`. The table does not change during the walk.
        unsafe {
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, self.index) != 0 {
                entries.push((read(state, -2), read(state, -1)));
                ffi::lua_pop(state, 1);
            }
        }
        entries
    }

    /// Lends the slot of an entry of its table.
    pub(crate) fn with_entry<T>(
        self,
        key: Value<'_>,
        visit: impl FnOnce(Slot<'_>) -> T,
    ) -> Option<T> {
        let state = self.open()?;
        // SAFETY: As in `field`. The new slot is popped only after its loan has ended.
        unsafe {
            push(state, key);
            ffi::lua_rawget(state, self.index);
            let outcome = visit(Slot { index: ffi::lua_gettop(state), ..self });
            ffi::lua_pop(state, 1);
            Some(outcome)
        }
    }

    fn open(self) -> Option<*mut ffi::lua_State> {
        self.stack.make_room();
        (self.value() == Value::Table).then_some(self.stack.0)
    }
}

/// # Safety
/// The state must be alive, with a free slot.
pub(crate) unsafe fn push(state: *mut ffi::lua_State, value: Value<'_>) {
    // SAFETY: Lua copies the bytes. It has no limit on memory, which could make this raise.
    unsafe {
        match value {
            Value::Bool(value) => ffi::lua_pushboolean(state, value.into()),
            Value::Integer(number) => ffi::lua_pushinteger(state, number),
            Value::Float(number) => ffi::lua_pushnumber(state, number),
            Value::Text(text) => _ = ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len()),
            Value::Object(id) => ffi::lua_pushlightuserdata(
                state,
                ptr::without_provenance_mut(id.to_bits() as usize),
            ),
            Value::Nil | Value::Table | Value::Function => ffi::lua_pushnil(state),
        }
    }
}

/// # Safety
/// The slot must be in use, and a string in it must be kept alive for `'a`.
pub(crate) unsafe fn read<'a>(state: *mut ffi::lua_State, slot: c_int) -> Value<'a> {
    // SAFETY: Each conversion is of a value to its own type, so it neither allocates nor raises.
    unsafe {
        match ffi::lua_type(state, slot) {
            ffi::LUA_TBOOLEAN => Value::Bool(ffi::lua_toboolean(state, slot) != 0),
            ffi::LUA_TNUMBER if ffi::lua_isinteger(state, slot) != 0 => {
                Value::Integer(ffi::lua_tointeger(state, slot))
            }
            ffi::LUA_TNUMBER => Value::Float(ffi::lua_tonumber(state, slot)),
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let start = ffi::lua_tolstring(state, slot, &raw mut length);
                Value::Text(slice::from_raw_parts(start.cast(), length))
            }
            ffi::LUA_TLIGHTUSERDATA => {
                let bits = ffi::lua_touserdata(state, slot).addr() as u64;
                ObjectId::from_bits(bits).map_or(Value::Nil, Value::Object)
            }
            ffi::LUA_TTABLE => Value::Table,
            ffi::LUA_TFUNCTION => Value::Function,
            _ => Value::Nil,
        }
    }
}
