//! Keeps a script that loops for ever from costing its whole limit on each of its objects.
//!
//! Only running a call tells whether it ends. So a call that outlasts [`limits::SHORT_CALL`] is
//! postponed, and such calls are run one at a time, in the order of their objects. Each knows how
//! much those before it have wasted, whatever the number of threads.

use std::collections::BTreeMap;

use phalanx_core::descriptor::Value;
use phalanx_core::prelude::*;

use crate::limits;

/// A call that has been postponed. It is made in the same tick, so it is never in a save.
#[derive(State, Clone)]
pub(crate) struct LongCall {
    pub(crate) hook: String,
    pub(crate) given: Vec<Value>,
    pub(crate) seed: u64,
    /// The line at which it turned out to be long, unless it only waits behind another call.
    pub(crate) long_at: Option<u32>,
}

/// The instructions that each script's failed long calls have taken. It exists once one has failed.
#[derive(State, Clone, Default)]
#[state(name = "ScriptWaste")]
pub(crate) struct WastedInstructions(BTreeMap<String, u64>);

impl WorldModule<Simulation> for WastedInstructions {}

impl WastedInstructions {
    pub(crate) fn is_over_limit(script: &str, world: View<'_>) -> bool {
        let wasted = world.module::<Self>().and_then(|waste| waste.0.get(&key(script)));
        wasted.is_some_and(|&wasted| wasted >= limits::WASTED_INSTRUCTIONS)
    }

    /// It counts before the next long call runs.
    pub(crate) fn add(script: &str, instructions: u64, cx: &mut Context<'_>) {
        let key = key(script);
        cx.after_pass(move |sim| {
            if let Ok(waste) = sim.modules_mut().request::<Self>() {
                let wasted = waste.0.entry(key).or_default();
                *wasted = wasted.saturating_add(instructions);
            }
        });
    }

    pub(crate) fn message() -> String {
        format!(
            "the call has run more than {} instructions, which is this script's limit since its \
             failed calls have wasted {}",
            limits::SHORT_CALL,
            limits::WASTED_INSTRUCTIONS
        )
    }
}

/// The path within a layer, as content matches it. The file's own name differs between machines.
fn key(script: &str) -> String {
    script.replace('\\', "/").to_lowercase()
}
