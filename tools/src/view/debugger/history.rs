//! The last events, messages and refusals of the inspected objects.

use std::collections::{BTreeMap, VecDeque};

use phalanx_core::debug::{LogEntry, LogKind};
use phalanx_core::event::{OrderBegan, OrderEnded, OrderQueued, Refused};
use phalanx_core::{ObjectId, Simulation, Tick};
use phalanx_ecs::State;
use phalanx_ecs::state::Value;

/// The lines that are kept for each inspected object.
const MOST_LINES: usize = 100;
/// The refusals that are kept of all objects together.
const MOST_REFUSALS: usize = 4096;
/// A line joins one of the same type that is among the last few, so that a fight leaves room for the rest.
const RECENT: usize = 4;
const LONGEST_DETAIL: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::view) enum LineKind {
    Event,
    Message,
    Order,
    Refusal,
}

#[derive(Clone, Debug)]
pub(in crate::view) struct Line {
    /// The tick and the detail are of the last time that it happened.
    pub(in crate::view) tick: Tick,
    pub(in crate::view) kind: LineKind,
    pub(in crate::view) name: String,
    pub(in crate::view) detail: String,
    pub(in crate::view) times: u32,
}

#[derive(Default)]
pub(super) struct Histories {
    watched: BTreeMap<ObjectId, VecDeque<Line>>,
    /// These are rare, so they are kept from before an object is selected too.
    refusals: VecDeque<(ObjectId, Line)>,
}

impl Histories {
    pub(super) fn watch(
        &mut self,
        objects: impl Iterator<Item = ObjectId>,
        simulation: &mut Simulation,
    ) {
        self.watched =
            objects.map(|id| (id, self.watched.remove(&id).unwrap_or_default())).collect();
        simulation.watch_objects(self.watched.keys().copied());
    }

    pub(super) fn collect(&mut self, simulation: &mut Simulation) {
        for entry in simulation.take_log().into_iter().filter(|it| it.name != Refused::NAME) {
            if let Some(lines) = self.watched.get_mut(&entry.object) {
                add(Line::of(entry), lines);
            }
        }
        for record in simulation.events() {
            if let Some(Refused { reason, .. }) = record.get() {
                let (name, detail) = (format!("refused: {reason}"), String::new());
                let line =
                    Line { tick: record.tick, kind: LineKind::Refusal, name, detail, times: 1 };
                self.refusals.push_back((record.object, line));
            }
        }
        self.refusals.drain(..self.refusals.len().saturating_sub(MOST_REFUSALS));
    }

    pub(super) fn forget_from(&mut self, tick: Tick) {
        self.watched.values_mut().for_each(|lines| lines.retain(|line| line.tick < tick));
        self.refusals.retain(|(_, line)| line.tick < tick);
    }

    /// The newest comes first.
    pub(super) fn of(&self, id: ObjectId) -> Vec<Line> {
        let refusals = self.refusals.iter().rev().filter(|it| it.0 == id).map(|it| &it.1);
        let others = self.watched.get(&id).into_iter().flatten().rev();
        let mut lines: Vec<_> = refusals.take(MOST_LINES).chain(others).cloned().collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.tick));
        lines
    }
}

impl Line {
    fn of(LogEntry { tick, kind, name, value, .. }: LogEntry) -> Self {
        let kind = match kind {
            LogKind::Event => LineKind::Event,
            LogKind::Order => LineKind::Order,
            _ => LineKind::Message,
        };
        Self { tick, kind, name, detail: detail(&value), times: 1 }
    }

    /// Whether it is an order, or tells what became of one.
    pub(super) fn is_about_orders(&self) -> bool {
        matches!(self.kind, LineKind::Order | LineKind::Refusal)
            || [OrderQueued::NAME, OrderBegan::NAME, OrderEnded::NAME].contains(&self.name.as_str())
    }
}

/// The fields of an event, a message or an order, on one line.
pub(super) fn detail(value: &Value) -> String {
    match value {
        Value::Record(fields) if fields.is_empty() => String::new(),
        _ => value.to_string().chars().take(LONGEST_DETAIL).collect(),
    }
}

fn add(mut line: Line, lines: &mut VecDeque<Line>) {
    let is_alike = |other: &Line| other.kind == line.kind && other.name == line.name;
    let age =
        lines.iter().rev().take(RECENT).position(is_alike).filter(|_| !line.is_about_orders());
    if let Some(earlier) = age.and_then(|age| lines.remove(lines.len() - 1 - age)) {
        line.times = earlier.times.saturating_add(1);
    }
    lines.push_back(line);
    lines.drain(..lines.len().saturating_sub(MOST_LINES));
}
