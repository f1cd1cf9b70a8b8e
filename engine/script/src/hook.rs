//! The functions that Lua calls as it runs, to count instructions and to find an error's line.
//!
//! mlua's own hooks cannot restart the count cheaply, and a count that went on from the last call
//! would tell a script what its worker had run before.
#![allow(unsafe_code, reason = "Lua calls this from C")]

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::mem;

use mlua::ffi;

use crate::fault::SCRIPT;
use crate::{fuel, native};

/// How many instructions Lua runs between two counts.
const STRIDE: c_int = 250;
/// The library's own calls nest less deeply than this, even in a sort.
const LIBRARY_DEPTH: c_int = 64;

thread_local! {
    static FOLLOWS_LINES: Cell<bool> = const { Cell::new(false) };
    static LAST_LINE: Cell<Option<u32>> = const { Cell::new(None) };
}

/// The line of the script at which the call has raised an error, if the stack told.
pub(crate) fn take_line() -> Option<u32> {
    LAST_LINE.take()
}

/// Makes a call, slowly, and gives the last line of the script that it ran.
pub(crate) fn last_line_of(call: impl FnOnce()) -> Option<u32> {
    FOLLOWS_LINES.set(true);
    call();
    FOLLOWS_LINES.set(false);
    take_line()
}

/// Starts the count anew.
///
/// # Safety
/// The state must be alive.
pub(crate) unsafe fn start(state: *mut ffi::lua_State) {
    let lines = if FOLLOWS_LINES.get() { ffi::LUA_MASKLINE } else { 0 };
    // SAFETY: As the caller promises.
    unsafe { ffi::lua_sethook(state, Some(step), ffi::LUA_MASKCOUNT | lines, STRIDE) };
}

unsafe extern "C-unwind" fn step(state: *mut ffi::lua_State, frame: *mut ffi::lua_Debug) {
    // SAFETY: Lua passes its running state and that function's record. A hook has free stack slots
    // and may raise an error.
    unsafe {
        if (*frame).event != ffi::LUA_HOOKCOUNT {
            note_line(state, frame);
        } else if let Err(stop) = fuel::burn(STRIDE as usize) {
            native::raise(state, stop.to_string());
        }
    }
}

/// A message handler that notes the script's line. mlua's own writes a traceback, which after an
/// endless recursion takes many times longer than the call did.
///
/// # Safety
/// Only Lua may call it.
pub(crate) unsafe extern "C-unwind" fn handle_error(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua passes its running state. A record is plain data, which `lua_getstack` fills.
    unsafe {
        // Passing the error on must not run out of fuel, and so become another error.
        ffi::lua_sethook(state, None, 0, 0);
        let mut frame: ffi::lua_Debug = mem::zeroed();
        for level in 1..=LIBRARY_DEPTH {
            if ffi::lua_getstack(state, level, &raw mut frame) == 0
                || note_line(state, &raw mut frame)
            {
                break;
            }
        }
    }
    1
}

/// Tells whether the function is the script's own, and if so notes where it is.
///
/// # Safety
/// The record must be of a function that is running in this state.
unsafe fn note_line(state: *mut ffi::lua_State, frame: *mut ffi::lua_Debug) -> bool {
    // SAFETY: `S` writes a name that ends in a zero byte, and `l` the line.
    unsafe {
        let is_script = ffi::lua_getinfo(state, c"Sl".as_ptr(), frame) != 0
            && CStr::from_ptr((*frame).short_src.as_ptr()).to_bytes() == SCRIPT.as_bytes();
        if is_script {
            LAST_LINE.set(u32::try_from((*frame).currentline).ok());
        }
        is_script
    }
}
