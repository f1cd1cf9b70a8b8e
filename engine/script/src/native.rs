//! Lua functions that are written in Rust, and read their arguments straight from Lua's stack.
//!
//! They stand in for single instructions, for which mlua's callbacks cost too much. A function's
//! body is safe code that only reads. What it replies is carried out here after it has returned,
//! so that no error of Lua's jumps over anything that needs dropping.
#![allow(unsafe_code, reason = "Lua calls this from C")]

use std::ffi::c_int;
use std::ptr;

use mlua::{Function, Lua, ffi};

use crate::fuel::{self, Stop};
pub(crate) use crate::stack::Value;
use crate::stack::{push, read};

/// A function, under the name that its errors give.
pub(crate) struct Native(pub(crate) &'static str, pub(crate) fn(&Call) -> Outcome);

pub(crate) type Outcome<T = Reply> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error("{0}")]
    Mistake(String),
}

impl Failure {
    pub(crate) fn new(mistake: impl ToString) -> Self {
        Self::Mistake(mistake.to_string())
    }
}

impl From<Failure> for mlua::Error {
    fn from(failure: Failure) -> Self {
        Self::runtime(failure)
    }
}

pub(crate) enum Reply {
    Integer(i64),
    Float(f64),
    /// A new string, which has been paid for.
    Text(Vec<u8>),
    /// The arguments themselves.
    Arguments,
    /// What the original function makes of the arguments.
    Original,
    /// Lua's own function, which returns a new string that is paid for afterwards.
    OriginalText,
    /// Puts a string in the place of an argument, and asks again.
    Replace(usize, Vec<u8>),
}

/// One call of a function. Its arguments are counted from 1.
pub(crate) struct Call {
    state: *mut ffi::lua_State,
    name: &'static str,
    count: usize,
}

/// An argument that is a table.
pub(crate) struct List<'a> {
    call: &'a Call,
    slot: c_int,
}

impl Call {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    fn slot(&self, place: usize) -> Option<c_int> {
        (1..=self.count).contains(&place).then_some(place as c_int)
    }

    pub(crate) fn get(&self, place: usize) -> Value<'_> {
        // SAFETY: The slot is an argument's, and stays as it is while the call is borrowed.
        self.slot(place).map_or(Value::Nil, |slot| unsafe { read(self.state, slot) })
    }

    pub(crate) fn list(&self, place: usize) -> Outcome<List<'_>> {
        let slot = self.slot(place).filter(|_| matches!(self.get(place), Value::Table));
        slot.map(|slot| List { call: self, slot }).ok_or_else(|| self.expected(place, "table"))
    }

    /// A number, or a string that spells one.
    pub(crate) fn float(&self, place: usize) -> Outcome<f64> {
        self.convert(place, ffi::lua_tonumberx)?.ok_or_else(|| self.expected(place, "number"))
    }

    /// A whole number, or a string that spells one.
    pub(crate) fn integer(&self, place: usize) -> Outcome<i64> {
        self.convert(place, ffi::lua_tointegerx)?.ok_or_else(|| match self.float(place) {
            Ok(_) => self.bad_argument(place, "number has no integer representation"),
            Err(failure) => failure,
        })
    }

    pub(crate) fn integer_or(&self, place: usize, default: i64) -> Outcome<i64> {
        if matches!(self.get(place), Value::Nil) { Ok(default) } else { self.integer(place) }
    }

    fn convert<T>(
        &self,
        place: usize,
        to: unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int, *mut c_int) -> T,
    ) -> Outcome<Option<T>> {
        let Some(slot) = self.slot(place) else { return Ok(None) };
        if let Value::Text(text) = self.get(place) {
            fuel::scan(text)?;
        }
        let mut is_number = 0;
        // SAFETY: The slot is an argument's. Neither conversion changes it, allocates or raises.
        let number = unsafe { to(self.state, slot, &raw mut is_number) };
        Ok((is_number != 0).then_some(number))
    }

    pub(crate) fn expected(&self, place: usize, wanted: &str) -> Failure {
        let found = if place > self.count { "no value" } else { self.get(place).type_name() };
        self.bad_argument(place, &format!("{wanted} expected, got {found}"))
    }

    pub(crate) fn bad_argument(&self, place: usize, why: &str) -> Failure {
        Failure::Mistake(format!("bad argument #{place} to '{}' ({why})", self.name))
    }
}

impl<'a> List<'a> {
    pub(crate) fn has(&self, index: i64) -> bool {
        // SAFETY: The slot holds a table, and Lua leaves a C function some free slots.
        unsafe {
            let kind = ffi::lua_rawgeti(self.call.state, self.slot, index);
            ffi::lua_settop(self.call.state, self.call.count as c_int);
            kind != ffi::LUA_TNIL
        }
    }

    pub(crate) fn get(&self, index: i64) -> Value<'a> {
        let state = self.call.state;
        // SAFETY: The slot holds a table, and Lua leaves a C function some free slots. The table
        // keeps a string alive, since nothing can change it while the call is borrowed.
        unsafe {
            ffi::lua_rawgeti(state, self.slot, index);
            let value = read(state, -1);
            ffi::lua_pop(state, 1);
            value
        }
    }
}

impl Native {
    /// Makes the Lua function. `original` is the function of Lua's library that it may hand over
    /// to, which must have no upvalues.
    pub(crate) fn create(
        &'static self,
        lua: &Lua,
        original: Option<Function>,
    ) -> mlua::Result<Function> {
        let this = mlua::LightUserData(ptr::from_ref(self).cast_mut().cast());
        // SAFETY: The two values on the stack become the upvalues that `enter` expects.
        unsafe { lua.exec_raw((this, original), |state| ffi::lua_pushcclosure(state, enter, 2)) }
    }
}

unsafe extern "C-unwind" fn enter(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `create` has set the upvalues, and the first is a static. At most one value is pushed,
    // for which a C function has room. The original runs in this frame as it would in its own, and
    // like `raise` it is called with nothing left to drop.
    unsafe {
        let &Native(name, body) = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast();
        let count = ffi::lua_gettop(state);
        let makes_text = loop {
            match body(&Call { state, name, count: count as usize }).and_then(admitted) {
                Ok(Reply::Integer(number)) => ffi::lua_pushinteger(state, number),
                Ok(Reply::Float(number)) => ffi::lua_pushnumber(state, number),
                Ok(Reply::Text(text)) => push(state, Value::Text(&text)),
                Ok(Reply::Arguments) => return count,
                Ok(Reply::Original) => break false,
                Ok(Reply::OriginalText) => break true,
                Ok(Reply::Replace(place, text)) => {
                    push(state, Value::Text(&text));
                    ffi::lua_replace(state, place.clamp(1, count.max(1) as usize) as c_int);
                    continue;
                }
                Err(Failure::Stopped(stop)) => raise(state, stop.to_string()),
                Err(Failure::Mistake(message)) => raise(state, message),
            }
            return 1;
        };
        let Some(original) = ffi::lua_tocfunction(state, ffi::lua_upvalueindex(2)) else {
            raise(state, format!("`{name}` is not in Lua's library"));
        };
        let results = original(state);
        if makes_text
            && let Value::Text(text) = read(state, -1)
            && let Err(stop) = fuel::reserve(text.len()).and_then(|()| fuel::admit(text))
        {
            raise(state, stop.to_string());
        }
        results
    }
}

fn admitted(reply: Reply) -> Outcome {
    if let Reply::Text(text) = &reply {
        fuel::admit(text)?;
    }
    Ok(reply)
}

/// Ends the running call with an error.
///
/// # Safety
/// Lua must have called the caller, with a free slot, and the caller must have nothing to drop.
pub(crate) unsafe fn raise(state: *mut ffi::lua_State, message: String) -> ! {
    // SAFETY: The message is dropped before the jump, and the rest is the caller's promise.
    unsafe {
        push(state, Value::Text(message.as_bytes()));
        drop(message);
        ffi::lua_error(state)
    }
}
