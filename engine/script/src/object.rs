//! The `ScriptObject` class, whose hooks are written in Lua.

use std::collections::BTreeMap;

use phalanx_content::{Diagnostic, Document};
use phalanx_core::descriptor::{Arguments, Signal, Value};
use phalanx_core::prelude::*;
use phalanx_core::{Heard, WorkKind};

use crate::convert;
use crate::fault::Fault;
use crate::host::{HookInput, Host};
use crate::long_calls::{LongCall, WastedInstructions};
use crate::machine::Script;
use crate::stack::Value as LuaValue;
use crate::{ScriptError, limits};

const HOOKS: [&str; 5] = ["create", "update", "damage", "die", "event"];

/// Runs the hooks of a Lua script: `create`, `update`, `damage`, `die` and `event`.
#[derive(Params)]
pub(crate) struct ScriptObject {
    /// The script's path within a layer of content.
    script: String,
    /// On each line, a name and a value for the script's `params`. The object's own go on top.
    parameters: Arguments,
    #[param(skip)]
    source: Option<Document>,
    /// The hooks that the script defines.
    #[param(skip)]
    hooks: Vec<&'static str>,
}

#[derive(State, Clone, Default)]
pub(crate) struct Memory {
    /// The table that hooks get as `self`.
    own: Value,
    has_failed: bool,
    /// The latest tick in which it acted, and how often.
    acted: (Tick, u32),
}

/// A worker's scripts, by the address of their text, which they keep alive.
#[derive(Default)]
struct Scripts(BTreeMap<usize, Script>);

type Own<'a> = (&'a mut Position, &'a mut Heading, &'a Arguments, Option<&'a Health>);

impl Module for ScriptObject {
    type State = Memory;
    type Own<'a> = Own<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        if let Err(problem) = self.load(setup) {
            setup.diagnose(problem);
        }
        if self.hooks.contains(&"event") {
            setup.hear_own::<Signal>();
        }
    }
}

impl ScriptObject {
    fn load(&mut self, setup: &Setup<'_>) -> Result<(), Diagnostic> {
        let source = setup.sources().attachment(&self.script).ok_or_else(|| {
            let error = Diagnostic::error(format!("there is no script `{}`", self.script))
                .suggest(&self.script, setup.sources().attachments().map(|(path, _)| path));
            let module = setup.modules().last().and_then(|module| module.source());
            module.into_iter().fold(error, |error, module| error.at(module.location().clone()))
        })?;
        let hooks = Script::new(source).call(limits::INSTRUCTIONS, |machine| {
            machine.load(|[_, globals]| {
                let is_defined = |hook: &&str| {
                    let key = LuaValue::Text(hook.as_bytes());
                    globals.and_then(|it| it.with_entry(key, |it| it.value() == LuaValue::Function))
                        == Some(true)
                };
                Ok(HOOKS.into_iter().filter(is_defined).collect())
            })
        });
        self.hooks = hooks.map_err(|fault| fault.diagnose(source))?;
        self.source = Some(source.clone());
        if self.hooks.is_empty() {
            let warning = Diagnostic::warning("this script has no hook").at(source.line(1));
            return Err(warning.help(format!("define a global function: {}", HOOKS.join(", "))));
        }
        Ok(())
    }

    /// Runs a hook if the script has it, and tells how long it wants to sleep.
    fn call<const N: usize>(
        &self,
        hook: &'static str,
        given: impl FnOnce() -> [Value; N],
        memory: &mut Memory,
        own: Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if memory.has_failed || !self.hooks.contains(&hook) {
            return Sleep::Forever;
        }
        let (given, seed) = (&given()[..], cx.random().bits());
        let mut long_at = None;
        // A call must not overtake an earlier one that is waiting.
        if !cx.has_postponed() {
            match self.attempt(Request { hook, given, seed }, limits::SHORT_CALL, memory, own, cx) {
                Ok(sleep) => return sleep,
                Err(fault) if fault.is_out_of_fuel => long_at = Some(fault.line),
                Err(Fault { line, message, .. }) => return self.fail(line, message, memory, cx),
            }
        }
        cx.postpone(LongCall { hook: hook.to_owned(), given: given.to_vec(), seed, long_at });
        Sleep::NONE
    }

    /// Runs a hook with so many instructions. If it fails, it has had no effect.
    fn attempt(
        &self,
        Request { hook, given, seed }: Request<'_>,
        instructions: u64,
        memory: &mut Memory,
        (position, heading, arguments, health): Own<'_>,
        cx: &mut Context<'_>,
    ) -> Result<Sleep, Fault> {
        let Some(source) = &self.source else { return Ok(Sleep::Forever) };
        let _zone = cx.meter().zone(WorkKind::Script, &self.script);
        let taken = if memory.acted.0 == cx.tick() { memory.acted.1 } else { 0 };
        let input = HookInput {
            world: cx.world(),
            id: cx.id(),
            team: cx.team(),
            position: position.0,
            heading: heading.0,
            health: health.copied(),
            parameters: [&self.parameters, arguments],
            seed,
            actions_left: limits::ACTIONS.saturating_sub(taken),
            meter: cx.meter(),
        };
        let known = cx.scratch::<Scripts>().0.entry(source.text().as_ptr().addr());
        let (own, Host { now, actions, sleep, counts, .. }) =
            known.or_insert_with(|| Script::new(source)).call(instructions, |machine| {
                let mut host = Host::new(input);
                let own = machine.run(hook, &memory.own, given, &mut |stack, number| {
                    host.answer(stack, number)
                })?;
                host.zone = None;
                Ok((own, host))
            })?;

        (memory.own, position.0, heading.0) = (own, now.position, now.heading);
        if !actions.is_empty() {
            memory.acted = (cx.tick(), limits::ACTIONS - now.actions_left);
        }
        counts.iter().for_each(|(name, amount)| cx.count(name, *amount));
        actions.into_iter().for_each(|action| action.carry_out(now.heading, cx));
        sleep.into_iter().for_each(|sleep| cx.sleep(sleep));
        Ok(sleep.unwrap_or(Sleep::NONE))
    }

    /// Stops this module of this object for good. Every failure of a hook is reported here.
    fn fail(&self, line: u32, message: String, memory: &mut Memory, cx: &mut Context<'_>) -> Sleep {
        memory.has_failed = true;
        let script = self.source.as_ref().map_or(&*self.script, Document::name).to_owned();
        cx.report(ScriptError { script, line, message });
        Sleep::Forever
    }
}

/// A hook, with what it gets after `self`, and the seed of its random numbers.
struct Request<'a> {
    hook: &'a str,
    given: &'a [Value],
    seed: u64,
}

impl On<LongCall> for ScriptObject {
    fn on(&self, memory: &mut Memory, own: Own<'_>, call: &LongCall, cx: &mut Context<'_>) {
        if memory.has_failed {
            return;
        }
        let is_barred = WastedInstructions::is_over_limit(&self.script, cx.world());
        if is_barred && let Some(line) = call.long_at {
            self.fail(line, WastedInstructions::message(), memory, cx);
            return;
        }
        let instructions = if is_barred { limits::SHORT_CALL } else { limits::INSTRUCTIONS };
        let request = Request { hook: &call.hook, given: &call.given, seed: call.seed };
        if let Err(fault) = self.attempt(request, instructions, memory, own, cx) {
            WastedInstructions::add(&self.script, fault.spent, cx);
            let message = if is_barred && fault.is_out_of_fuel {
                WastedInstructions::message()
            } else {
                fault.message
            };
            self.fail(fault.line, message, memory, cx);
        }
    }
}

impl Create for ScriptObject {
    fn create(&self, memory: &mut Memory, own: Own<'_>, cx: &mut Context<'_>) {
        self.call("create", || [], memory, own, cx);
    }
}

impl Update for ScriptObject {
    fn update(&self, memory: &mut Memory, own: Own<'_>, cx: &mut Context<'_>) -> Sleep {
        self.call("update", || [], memory, own, cx)
    }
}

impl Damage for ScriptObject {
    fn damaged(&self, memory: &mut Memory, own: Own<'_>, wound: &Wound, cx: &mut Context<'_>) {
        let (content, hit) = (cx.content(), wound.hit);
        if !matches!(wound.impact, Impact::Healed(_)) {
            let damage_type = || Value::Text(content.name(hit.damage_type).into());
            self.call(
                "damage",
                || [wound.impact.damage().into(), damage_type(), hit.source.into()],
                memory,
                own,
                cx,
            );
        }
    }
}

/// A DIE module would have to remove the corpse, which is not every script's business.
impl On<Death> for ScriptObject {
    fn on(&self, memory: &mut Memory, own: Own<'_>, Death(hit): &Death, cx: &mut Context<'_>) {
        let content = cx.content();
        self.call(
            "die",
            || [hit.source.into(), Value::Text(content.name(hit.death_type).into())],
            memory,
            own,
            cx,
        );
    }
}

impl On<Heard<Signal>> for ScriptObject {
    fn on(&self, memory: &mut Memory, own: Own<'_>, heard: &Heard<Signal>, cx: &mut Context<'_>) {
        let Signal { name, arguments } = &heard.event;
        self.call(
            "event",
            || [Value::Text(name.clone()), convert::table(arguments), heard.sender.into()],
            memory,
            own,
            cx,
        );
    }
}
