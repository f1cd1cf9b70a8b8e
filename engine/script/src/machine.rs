//! A Lua state with one script in it, and the limits that calls run under.
//!
//! What a used state counts depends on its history: which strings it has interned, or how far it is
//! from the next count of instructions. So a used state only ever says yes, under limits that leave
//! room for that. A call that it fails is run again in a new state, whose verdict counts.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use mlua::chunk::ChunkMode;
use mlua::debug::{Debug, DebugEvent, HookTriggers};
use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, Result, StdLib, VmState};
use phalanx_core::content::{Diagnostic, Document};

use crate::{host, library, limits, source};

/// How many instructions Lua runs between two counts.
const STRIDE: u32 = 1000;

/// What Lua calls the script in messages. A path would be cut short.
const SCRIPT: &str = "script";
const PRELUDE: &str = "prelude";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Duty {
    /// It runs call after call.
    Routine,
    /// It runs one call, under the real limits.
    Verdict,
    /// It repeats a failure, slowly, to find its line.
    Inquest,
}

/// How many more instructions a call may run.
#[derive(Clone, Default)]
pub(crate) struct Fuel(Arc<AtomicU64>);

impl Fuel {
    pub(crate) fn burn(&self, instructions: usize) -> Result<()> {
        let left = self.0.load(Relaxed).checked_sub(instructions as u64).ok_or_else(|| {
            let most = limits::INSTRUCTIONS;
            Error::runtime(format!("the call has run more than the limit of {most} instructions"))
        })?;
        self.0.store(left, Relaxed);
        Ok(())
    }
}

pub(crate) struct Machine {
    pub(crate) lua: Lua,
    pub(crate) fuel: Fuel,
    allowance: u64,
    runner: Function,
    file: Function,
    /// Where the call was last known to be, or 0.
    last_line: Arc<AtomicU32>,
}

/// Why a call has failed.
pub(crate) struct Fault {
    pub(crate) line: u32,
    pub(crate) message: String,
}

impl Machine {
    pub(crate) fn new(script: &Document, duty: Duty) -> Result<Self> {
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE, LuaOptions::new())?;
        let compile = |name: &str, text: &str| {
            lua.load(text).set_name(format!("={name}")).set_mode(ChunkMode::Text).into_function()
        };
        let fuel = Fuel::default();
        let lent = (library::natives(&lua, &fuel)?, host::names());
        let runner = compile(PRELUDE, include_str!("prelude.lua"))?.call(lent)?;
        let file = compile(SCRIPT, &source::prepare(script.text()))?;

        let (allowance, memory) = match duty {
            Duty::Routine => (limits::INSTRUCTIONS - u64::from(2 * STRIDE), limits::MEMORY / 8),
            Duty::Verdict | Duty::Inquest => (limits::INSTRUCTIONS, limits::MEMORY),
        };
        lua.gc_collect()?;
        lua.set_memory_limit(lua.used_memory() + memory)?;
        let mut triggers = HookTriggers::new().every_nth_instruction(STRIDE);
        triggers.every_line = duty == Duty::Inquest;
        let last_line = Arc::new(AtomicU32::new(0));
        let (meter, line) = (fuel.clone(), Arc::clone(&last_line));
        lua.set_hook(triggers, move |lua, debug| {
            let is_count = debug.event() == DebugEvent::Count;
            let outcome = if is_count { meter.burn(STRIDE as usize) } else { Ok(()) };
            // An error from here gets no traceback.
            if !is_count || outcome.is_err() {
                line.store(current_line(lua).unwrap_or(line.load(Relaxed)), Relaxed);
            }
            outcome.map(|()| VmState::Continue)
        })?;
        Ok(Self { lua, fuel, allowance, runner, file, last_line })
    }

    /// Runs the file, and then the hook of this name if there is one. See the end of `prelude.lua`.
    pub(crate) fn run<R: FromLuaMulti>(
        &self,
        hook: Option<&str>,
        rest: impl IntoLuaMulti,
    ) -> Result<R> {
        self.fuel.0.store(self.allowance, Relaxed);
        self.runner.call((&self.file, hook, rest))
    }

    /// Makes a call in a new state. The call must have no effect but its result.
    pub(crate) fn judge<T>(
        script: &Document,
        call: impl Fn(&Self) -> Result<T>,
    ) -> std::result::Result<T, Fault> {
        let attempt = |duty| {
            let machine = Self::new(script, duty).map_err(|error| (error, 0))?;
            call(&machine).map_err(|error| (error, machine.last_line.load(Relaxed)))
        };
        attempt(Duty::Verdict).map_err(|(error, last_line)| {
            let (line, message) = describe(&error);
            let line = line.or((last_line > 0).then_some(last_line));
            let line = line.or_else(|| attempt(Duty::Inquest).err().map(|(_, line)| line));
            Fault { line: line.unwrap_or(0).max(1), message }
        })
    }
}

/// The line of the innermost call that is the script's own.
fn current_line(lua: &Lua) -> Option<u32> {
    let line = |frame: &Debug<'_>| {
        frame.current_line().filter(|_| frame.source().short_src.as_deref() == Some(SCRIPT))
    };
    let line = (0..).map_while(|level| lua.inspect_stack(level, line)).flatten().next();
    line.map(|line| line as u32)
}

impl Fault {
    pub(crate) fn diagnose(self, script: &Document) -> Diagnostic {
        Diagnostic::error(self.message).at(script.line(self.line as usize))
    }
}

/// The script's line, if the message or the traceback has one, and the message without it.
fn describe(error: &Error) -> (Option<u32>, String) {
    let (message, traceback) = match error {
        Error::CallbackError { traceback, cause } => {
            return (first_line(traceback), describe(cause).1);
        }
        Error::BadArgument { cause, .. } => return describe(cause),
        Error::MemoryError(_) => {
            let most = limits::MEMORY >> 20;
            return (None, format!("the call needs more than the limit of {most} MiB"));
        }
        Error::SyntaxError { message, .. } | Error::RuntimeError(message) => {
            message.split_once("\nstack traceback:").unwrap_or((message, ""))
        }
        other => return (None, other.to_string()),
    };
    let placed = [SCRIPT, PRELUDE].into_iter().find_map(|chunk| split_place(message, chunk));
    let cause = placed.map_or(message, |(_, cause)| cause);
    (
        first_line(message).or_else(|| first_line(traceback)),
        cause[..cause.floor_char_boundary(1000)].to_owned(),
    )
}

fn first_line(text: &str) -> Option<u32> {
    text.lines().find_map(|line| Some(split_place(line.trim_start(), SCRIPT)?.0))
}

/// Splits `chunk:12: cause`.
fn split_place<'t>(text: &'t str, chunk: &str) -> Option<(u32, &'t str)> {
    let (line, cause) = text.strip_prefix(chunk)?.strip_prefix(':')?.split_once(':')?;
    Some((line.parse().ok()?, cause.trim_start()))
}
