//! Lua for Phalanx: the `ScriptObject` module class, and descriptors written as Lua tables.
//!
//! A hook is a pure function from the module's state and the frozen world to a new state and a list
//! of actions. Nothing stays in Lua between calls, so any worker can run any call, and hashes and
//! saves need to know nothing of it.
//!
//! ```
//! use phalanx_core::prelude::*;
//!
//! let mut registry = Registry::new();
//! phalanx_script::register(&mut registry);
//! let content = registry.load(&[Layer::memory("pack", [
//!     ("Bubble.desc.lua", "return { Components = { { Type = 'ScriptObject', Script = 'pop.lua' } } }"),
//!     ("pop.lua", "function update(self) if tick() == 2 then remove() end end"),
//! ])]);
//!
//! let mut sim = Simulation::new(content, Settings::default())?;
//! sim.spawn(Spawn::new(sim.content().find("Bubble").unwrap(), Vec3::ZERO))?;
//! (0..3).try_for_each(|_| sim.step())?;
//! assert_eq!(sim.object_count(), 0);
//! # Ok::<(), phalanx_core::Error>(())
//! ```

mod action;
mod calling;
mod convert;
mod descriptor;
mod fault;
mod fuel;
mod hook;
mod host;
mod library;
pub mod limits;
mod locale;
mod long_calls;
mod machine;
mod native;
mod object;
mod source;
mod stack;

use std::fmt;

use phalanx_core::Heard;
use phalanx_core::descriptor::Signal;
use phalanx_core::prelude::*;

use crate::long_calls::{LongCall, WastedInstructions};

/// Raise it with each change that can change what a valid script does.
const RULES: u32 = 3;

/// Adds the `ScriptObject` class, and has `.lua` and `.desc.lua` files read.
pub fn register(registry: &mut Registry) {
    registry.dialect_mut().format("lua", descriptor::read).attach("lua");
    registry.world_module::<WastedInstructions>();
    registry
        .class(class!(object::ScriptObject, hears Heard<Signal>, Death, LongCall).optional(RULES));
    registry.event::<ScriptError>().event::<Printed>();
}

/// A hook has failed. It has had no effect, and that module of that object runs no more.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[state(name = "script_error")]
#[non_exhaustive]
pub struct ScriptError {
    /// The script's path.
    pub script: String,
    /// The line, counted from 1.
    pub line: u32,
    /// What went wrong.
    pub message: String,
}

impl Event for ScriptError {
    const WARNING: Option<fn(&Self) -> String> =
        Some(|error| format!("{error}; that module of the object has stopped"));
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.script, self.line, self.message)
    }
}

/// A script has called `print`.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[state(name = "printed")]
#[non_exhaustive]
pub struct Printed {
    /// Its values, with spaces between them.
    pub text: String,
}

impl Event for Printed {}
