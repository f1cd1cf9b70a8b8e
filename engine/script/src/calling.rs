//! Calls into Lua, and Lua's calls of the functions that work on its [`Stack`].
#![allow(unsafe_code, reason = "this is Lua's C interface")]

use std::cell::Cell;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{self, NonNull};

use mlua::{Function, LightUserData, Lua, ffi};

use crate::hook;
use crate::native::{self, Failure, Outcome};
use crate::stack::{Slot, Stack, Value};

/// A function that reads its arguments from the stack, and pushes one result. It is given the
/// number that it was [made](create) with.
pub(crate) type StackFunction = fn(&mut Stack, usize) -> Outcome<()>;

/// What answers for the engine's functions during one call.
pub(crate) type Answer<'a> = dyn FnMut(&mut Stack, usize) -> Outcome<()> + 'a;

thread_local! {
    /// The [`Answer`] of the call that this thread is making.
    static OFFERED: Cell<Option<NonNull<Answer<'static>>>> = const { Cell::new(None) };
    /// Whether that call has got as far as its hook.
    static IS_IN_HOOK: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn create(lua: &Lua, function: StackFunction, number: usize) -> mlua::Result<Function> {
    let function = LightUserData(function as *mut _);
    // SAFETY: The two values on the stack become the upvalues that `enter` expects.
    unsafe { lua.exec_raw((function, number), |state| ffi::lua_pushcclosure(state, enter, 2)) }
}

unsafe extern "C-unwind" fn enter(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `create` has set the upvalues. Lua waits while the stack is in use, and `raise` is
    // called with room and with nothing left to drop.
    unsafe {
        let function = ffi::lua_touserdata(state, ffi::lua_upvalueindex(1));
        let function = std::mem::transmute::<*mut std::ffi::c_void, StackFunction>(function);
        let number = ffi::lua_tointeger(state, ffi::lua_upvalueindex(2)) as usize;
        let message =
            match catch_unwind(AssertUnwindSafe(|| function(&mut Stack::new(state), number))) {
                Ok(Ok(())) => return 1,
                Ok(Err(failure)) => failure.to_string(),
                Err(_) => "a function of the engine has panicked".to_owned(),
            };
        ffi::lua_settop(state, 0);
        native::raise(state, message)
    }
}

/// The [`StackFunction`] that lets the engine's functions answer from now on.
pub(crate) fn begin_hook(stack: &mut Stack, _: usize) -> Outcome<()> {
    IS_IN_HOOK.set(true);
    stack.push(Value::Nil);
    Ok(())
}

/// The [`StackFunction`] behind all of the engine's.
pub(crate) fn ask_host(stack: &mut Stack, number: usize) -> Outcome<()> {
    let answer = OFFERED.get().filter(|_| IS_IN_HOOK.get());
    let mut answer =
        answer.ok_or_else(|| Failure::new("only a hook can reach the world or `params`"))?;
    // SAFETY: `Entry::call` lends it for as long as it is set, and no answer runs Lua code.
    unsafe { answer.as_mut()(stack, number) }
}

/// A Lua state, with a function and its first argument.
pub(crate) struct Entry {
    pub(crate) lua: Lua,
    state: *mut ffi::lua_State,
    /// The keys of the two in the registry.
    references: [c_int; 2],
}

// SAFETY: The pointer is that of `lua`, which may be sent.
unsafe impl Send for Entry {}

impl Entry {
    pub(crate) fn new(lua: Lua, function: Function, first: Function) -> mlua::Result<Self> {
        let (mut main, mut references) = (ptr::null_mut(), [0; 2]);
        // SAFETY: Each reference pops one of the two values. No coroutine is running.
        unsafe {
            lua.exec_raw::<()>((first, function), |state| {
                (main, references) =
                    (state, [(); 2].map(|()| ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX)));
            })?;
        }
        Ok(Self { lua, state: main, references })
    }

    /// Calls the function with what `push` pushes as further arguments, and has `read` read its two
    /// results.
    pub(crate) fn call<T>(
        &mut self,
        push: impl FnOnce(&mut Stack) -> Outcome<()>,
        answer: Option<&mut Answer<'_>>,
        read: impl FnOnce([Option<Slot<'_>>; 2]) -> Outcome<T>,
    ) -> Outcome<T> {
        let state = self.state;
        // SAFETY: The state is borrowed exclusively, and between calls it has its first free slots.
        // `lua_pcall` lets no error through, and the answer is taken back as soon as it returns.
        unsafe {
            let base = ffi::lua_gettop(state);
            ffi::lua_pushcfunction(state, hook::handle_error);
            for reference in self.references {
                ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, reference.into());
            }
            let outcome = push(&mut Stack::new(state)).and_then(|()| {
                let answer = answer.map(NonNull::from);
                OFFERED.set(std::mem::transmute::<
                    Option<NonNull<Answer<'_>>>,
                    Option<NonNull<Answer<'static>>>,
                >(answer));
                hook::start(state);
                let status = ffi::lua_pcall(state, ffi::lua_gettop(state) - base - 2, 2, base + 1);
                OFFERED.set(None);
                IS_IN_HOOK.set(false);
                let stack = Stack::new(state);
                let results = [2, 3].map(|place| stack.slot(base as usize + place));
                match results[0].map_or(Value::Nil, Slot::value) {
                    _ if status == ffi::LUA_OK => read(results),
                    Value::Text(message) => Err(Failure::new(String::from_utf8_lossy(message))),
                    other => {
                        Err(Failure::new(format!("the error is a {} value", other.type_name())))
                    }
                }
            });
            ffi::lua_settop(state, base);
            outcome
        }
    }
}
