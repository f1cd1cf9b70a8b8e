//! Where the time of a run went.

use std::collections::BTreeMap;
use std::time::Duration;

use phalanx_core::{Profile, WorkKind};
use serde::{Deserialize, Serialize};

use crate::measure::{milliseconds, ratio};

/// How long ticks took, in milliseconds. All are 0 if none ran.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TickTimes {
    pub(crate) mean: f64,
    pub(crate) p50: f64,
    pub(crate) p99: f64,
    pub(crate) max: f64,
    /// The tick that took longest.
    pub(crate) max_tick: Option<usize>,
}

impl TickTimes {
    pub(super) fn of(times: &[Duration]) -> Self {
        let mut sorted = times.to_vec();
        sorted.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (sorted.len() * percent).div_ceil(100);
            sorted[..rank].last().copied().map_or(0.0, milliseconds)
        };
        Self {
            mean: ratio(milliseconds(times.iter().sum()), times.len() as f64),
            p50: percentile(50),
            p99: percentile(99),
            max: percentile(100),
            max_tick: (0..times.len()).max_by_key(|&tick| times[tick]),
        }
    }
}

/// The time that a phase takes in the mean tick.
#[derive(Serialize, Deserialize)]
pub(crate) struct PhaseTime {
    pub(crate) name: String,
    pub(crate) ms: f64,
    pub(crate) steps: Vec<StepTime>,
}

/// The time that one of the engine's steps, or an update function, takes in the mean tick.
#[derive(Serialize, Deserialize)]
pub(crate) struct StepTime {
    pub(crate) name: String,
    pub(crate) ms: f64,
}

impl PhaseTime {
    /// The phases that did anything, in running order.
    pub(super) fn all(profile: &Profile<'_>, ticks: f64) -> Vec<Self> {
        let phases = profile.steps.chunk_by(|a, b| a.0 == b.0).map(|steps| {
            let name = steps[0].0.name().to_owned();
            let steps = steps.iter().map(|&(_, name, time)| StepTime {
                name: name.to_owned(),
                ms: ratio(milliseconds(time), ticks),
            });
            let steps: Vec<_> = steps.collect();
            Self { name, ms: steps.iter().map(|step| step.ms).sum(), steps }
        });
        phases.collect()
    }
}

/// The work of a module class.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ClassTime {
    pub(crate) class: String,
    /// The time of its updates and its other hooks in the mean tick, summed over threads.
    pub(crate) ms: f64,
    /// The part of that which the other hooks took.
    #[serde(default)]
    pub(crate) hook_ms: f64,
    /// How many updates it had in the whole run.
    pub(crate) updates: u64,
    /// How many calls its other hooks had.
    pub(crate) hooks: u64,
}

impl ClassTime {
    /// The classes that did anything, slowest first.
    pub(super) fn all(profile: &Profile<'_>, ticks: f64) -> Vec<Self> {
        let mut classes = BTreeMap::new();
        for module in profile.modules.iter().filter(|module| module.updates + module.hooks > 0) {
            let blank = || Self { class: module.class.to_owned(), ..Self::default() };
            let class = classes.entry(module.class).or_insert_with(blank);
            class.ms += ratio(milliseconds(module.time), ticks);
            class.hook_ms += ratio(milliseconds(module.hook_time), ticks);
            class.updates += module.updates;
            class.hooks += module.hooks;
        }
        let mut classes: Vec<_> = classes.into_values().collect();
        classes.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        classes
    }
}

/// The work of one module of one template, with the same fields as a class has.
#[derive(Serialize, Deserialize)]
pub(crate) struct ModuleTime {
    pub(crate) class: String,
    pub(crate) template: String,
    pub(crate) tag: String,
    pub(crate) ms: f64,
    pub(crate) hook_ms: f64,
    pub(crate) updates: u64,
    pub(crate) hooks: u64,
}

impl ModuleTime {
    /// The modules that did anything, slowest first.
    pub(super) fn all(profile: &Profile<'_>, ticks: f64) -> Vec<Self> {
        let busy = profile.modules.iter().filter(|module| module.updates + module.hooks > 0);
        let all = busy.map(|it| {
            let [class, template, tag] = [it.class, it.template, it.tag].map(str::to_owned);
            let [ms, hook_ms] =
                [it.time, it.hook_time].map(|time| ratio(milliseconds(time), ticks));
            Self { class, template, tag, ms, hook_ms, updates: it.updates, hooks: it.hooks }
        });
        let mut all: Vec<_> = all.collect();
        all.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        all
    }
}

/// The work of an effect, a type of message, a script or a zone, or a counter.
#[derive(Serialize, Deserialize)]
pub(crate) struct WorkTime {
    pub(crate) kind: String,
    pub(crate) name: String,
    /// Its time in the mean tick, summed over threads.
    pub(crate) ms: f64,
    /// How often it was done in the whole run, or a counter's sum.
    pub(crate) calls: u64,
}

impl WorkTime {
    /// Slowest first.
    pub(super) fn all(profile: &Profile<'_>, ticks: f64) -> Vec<Self> {
        let all = profile.work.iter().map(|it| Self {
            kind: it.kind.name().to_owned(),
            name: it.name.to_owned(),
            ms: ratio(milliseconds(it.time), ticks),
            calls: it.calls,
        });
        let mut all: Vec<_> = all.collect();
        all.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        all
    }

    pub(crate) fn is_counter(&self) -> bool {
        self.kind == WorkKind::Counter.name()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_times_that_occurred() {
        let times: Vec<_> = (1..=200).rev().map(Duration::from_millis).collect();
        let expected =
            TickTimes { mean: 100.5, p50: 100.0, p99: 198.0, max: 200.0, max_tick: Some(0) };
        assert_eq!(TickTimes::of(&times), expected);
    }
}
