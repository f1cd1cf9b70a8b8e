//! What the inspector shows of one object.

use std::collections::BTreeSet;

use phalanx_core::{Adjustment, Health, ObjectId, Simulation, Stack, Tick};
use phalanx_ecs::state::Value;
use phalanx_snapshot::column::Id;

use super::history::{Histories, Line, LineKind, detail};
use super::scope::Scope;
use crate::page::grouped;
use crate::view::orders::shown_id;

const MOST_QUEUED: usize = 32;

#[derive(Default)]
pub(in crate::view) struct Inspected {
    pub(in crate::view) id: Id,
    pub(in crate::view) title: String,
    /// Its health, its order and the names of its modifiers, or why they are not shown.
    pub(in crate::view) summary: String,
    pub(in crate::view) queue: Vec<String>,
    pub(in crate::view) modifiers: Vec<String>,
    /// The newest comes first.
    pub(in crate::view) history: Vec<Line>,
    pub(in crate::view) modules: Vec<ModuleState>,
    /// What its modules share.
    pub(in crate::view) parts: Vec<(String, Value)>,
}

pub(in crate::view) struct ModuleState {
    pub(in crate::view) class: String,
    pub(in crate::view) tag: String,
    pub(in crate::view) is_simulated: bool,
    pub(in crate::view) state: Option<Value>,
    pub(in crate::view) wake: Option<u32>,
}

impl Inspected {
    pub(super) fn of(id: ObjectId, scope: &Scope<'_>, histories: &Histories) -> Self {
        let (simulation, has_opponents) = (scope.simulation, scope.viewer.has_opponents);
        let mut shown = Self { id: shown_id(id), title: format!("#{id}"), ..Self::default() };
        let Some(template) = simulation.template_of(id).filter(|_| scope.sees(id)) else {
            // Against opponents, that something has died in the fog is a secret too.
            let is_gone = !has_opponents && simulation.template_of(id).is_none();
            shown.summary = if is_gone { "gone" } else { "out of sight" }.to_owned();
            shown.history.extend(is_gone.then(|| histories.of(id)).into_iter().flatten());
            return shown;
        };
        shown.title = format!("{} #{id}", template.name());
        let health =
            simulation.get::<Health>(id).map(|it| format!("{:.0} of {:.0}", it.current, it.max));
        let order = simulation.current_order(id).filter(|_| scope.may_know(id));
        shown.summary = health.into_iter().chain(order).collect::<Vec<_>>().join(", ");
        if !scope.may_know(id) {
            return shown;
        }
        let queue = simulation.queued_orders(id).take(MOST_QUEUED);
        shown.queue = queue.map(|(name, fields)| format!("{name} {}", detail(&fields))).collect();
        let stacks = simulation.stats(id).stacks().iter();
        shown.modifiers = stacks.map(|stack| describe(stack, simulation)).collect();
        let names =
            simulation.stats(id).stacks().iter().map(|it| simulation.content().name(it.modifier));
        for name in names.collect::<BTreeSet<_>>() {
            shown.summary.extend([if shown.summary.is_empty() { "" } else { ", " }, name]);
        }
        shown.history = histories.of(id);
        if has_opponents {
            // An object's state and messages tell of attackers, victims and obstacles that are hidden.
            shown.history.retain(|line| line.kind != LineKind::Message);
            shown
                .history
                .iter_mut()
                .filter(|it| !it.is_about_orders())
                .for_each(|it| it.detail.clear());
        } else if let Some(Value::Record(mut parts)) = simulation.inspect(id) {
            let mut take = |key: String| {
                parts.iter().position(|(name, _)| *name == key).map(|index| parts.remove(index).1)
            };
            let modules = template.modules().iter().map(|module| {
                let (class, tag) = (module.class().to_owned(), module.tag().to_owned());
                let wake = take(format!("{tag}/{class}#wake")).and_then(|it| number(&it));
                let state = take(format!("{tag}/{class}"));
                ModuleState { class, tag, is_simulated: module.is_simulated(), state, wake }
            });
            shown.modules = modules.collect();
            shown.parts = parts;
        }
        shown
    }
}

/// A stack's modifier, what that does to each stat at full strength, and when the stack ends.
fn describe(stack: &Stack, simulation: &Simulation) -> String {
    let content = simulation.content();
    let mut words = Vec::new();
    if let Some(modifier) = content.definition(stack.modifier) {
        for stat in modifier.stats().collect::<BTreeSet<_>>() {
            let mut change = Adjustment::NONE;
            modifier.adjust(stat, &mut change);
            let added = (change.added() != 0.0).then(|| format!(" {:+.2}", change.added()));
            let factor = (change.factor() != 1.0).then(|| format!(" ×{:.2}", change.factor()));
            words.push(
                [content.name(stat).to_owned()].into_iter().chain(added).chain(factor).collect(),
            );
        }
    }
    words.extend((stack.strength != 1.0).then(|| format!("at strength {:.2}", stack.strength)));
    words.extend((stack.ends != Tick::NEVER).then(|| format!("until {}", grouped(stack.ends.0))));
    format!("{}  {}", content.name(stack.modifier), words.join(", "))
}

/// The one number in a value, however it is wrapped.
fn number(value: &Value) -> Option<u32> {
    match value {
        Value::Integer(number) => (*number).try_into().ok(),
        Value::Record(fields) => number(&fields.first()?.1),
        Value::List(items) => number(items.first()?),
        _ => None,
    }
}
