//! The Lua states that run one script.
//!
//! A state is used for call after call, and nothing that it keeps between them can be seen or is
//! counted. So a call ends the same way in any state, whatever that has run before.

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, Result, StdLib};
use phalanx_content::Document;
use phalanx_core::descriptor::Value;

use crate::calling::{Answer, Entry};
use crate::convert::{self, Copier};
use crate::fault::{self, Fault, PRELUDE, SCRIPT};
use crate::fuel::{self, Stop, Strings};
use crate::locale::CLocale;
use crate::native::Outcome;
use crate::stack::{self, Slot, Stack};
use crate::{hook, library, limits, source};

/// After a call of so many instructions, its garbage is not left to lie until the next ones.
const COLLECT_AFTER: u64 = 4 * limits::SHORT_CALL;

pub(crate) struct Script {
    document: Document,
    /// How its calls start.
    strings: Strings,
    /// A state for each kind of [`Strings`], made when it is first needed.
    machines: [Option<Machine>; 2],
}

/// A Lua state with the script in it.
pub(crate) struct Machine(Entry);

impl Script {
    pub(crate) fn new(document: &Document) -> Self {
        let strings = source::strings_in(document.text());
        Self { document: document.clone(), strings, machines: [None, None] }
    }

    /// Makes a call of at most so many instructions. It may be repeated, so it must have no effect
    /// but its result.
    pub(crate) fn call<T>(
        &mut self,
        instructions: u64,
        call: impl Fn(&mut Machine) -> Outcome<T>,
    ) -> std::result::Result<T, Fault> {
        let _locale = CLocale::enter();
        let mut strings = self.strings;
        let mut outcome = self.attempt(strings, instructions, &call);
        if fuel::stopped() == Some(Stop::CostlyString) {
            strings = Strings::Costly;
            outcome = self.attempt(strings, instructions, &call);
        }
        outcome.map_err(|error| {
            let spent = instructions.saturating_sub(fuel::left());
            let is_out_of_fuel = fuel::stopped() == Some(Stop::OutOfFuel);
            let (line, message) = fault::describe(&error);
            // After a return or a tail call, the stack no longer tells where the script was.
            let repeat = || drop(self.attempt(strings, instructions, &call));
            let line = line.or(hook::take_line()).or_else(|| hook::last_line_of(repeat));
            Fault { line: line.unwrap_or(0).max(1), message, spent, is_out_of_fuel }
        })
    }

    fn attempt<T>(
        &mut self,
        strings: Strings,
        instructions: u64,
        call: impl Fn(&mut Machine) -> Outcome<T>,
    ) -> Result<T> {
        // A line that an earlier call has left must not be blamed.
        hook::take_line();
        let machine = match &mut self.machines[strings as usize] {
            Some(machine) => machine,
            empty => empty.insert(Machine::new(self.document.text(), strings)?),
        };
        fuel::fill(instructions, strings);
        let outcome = call(machine).map_err(mlua::Error::from);
        if fuel::left() + COLLECT_AFTER < instructions {
            match outcome {
                Ok(_) => machine.0.lua.gc_collect()?,
                // Lua would give back a runaway's stack bit by bit, and slow every later call.
                Err(_) => self.machines[strings as usize] = None,
            }
        }
        outcome
    }
}

impl Machine {
    fn new(script: &str, strings: Strings) -> Result<Self> {
        fuel::fill(limits::INSTRUCTIONS, strings);
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE, LuaOptions::new())?;
        let compile = |name: &str, text: &str| {
            lua.load(text).set_name(format!("={name}")).set_mode(ChunkMode::Text).into_function()
        };
        let operators = library::operators(&lua)?;
        let rewrite = |name: &str, text: &str| {
            compile(name, &source::rewrite(text, strings))?.call::<Function>(&operators)
        };
        // Lua finds the mistakes in what the author wrote, so the rewriter meets none.
        compile(SCRIPT, script)?;
        let file = rewrite(SCRIPT, script)?;
        let prelude = rewrite(PRELUDE, library::PRELUDE_SOURCE)?;
        let runner = prelude.call((lua.globals(), library::natives(&lua)?))?;
        Entry::new(lua, runner, file).map(Self)
    }

    /// Runs the file, and has its result and its globals read. See the end of `prelude.lua`.
    pub(crate) fn load<T>(
        &mut self,
        read: impl FnOnce([Option<Slot<'_>>; 2]) -> Outcome<T>,
    ) -> Outcome<T> {
        self.0.call(|_| Ok(()), None, read)
    }

    /// Runs the file and then a hook, and gives what that has made of `self`.
    pub(crate) fn run(
        &mut self,
        hook: &str,
        own: &Value,
        given: &[Value],
        answer: &mut Answer<'_>,
    ) -> Outcome<Value> {
        let push = |stack: &mut Stack| {
            stack.push(stack::Value::Text(hook.as_bytes()));
            match own {
                Value::Nil => stack.push_table([0, 0], |_| ()),
                own => convert::push(stack, own)?,
            }
            Ok(given.iter().try_for_each(|value| convert::push(stack, value))?)
        };
        self.0.call(push, Some(answer), |[own, _]| Copier::new(limits::VALUES).copy(own))
    }
}
