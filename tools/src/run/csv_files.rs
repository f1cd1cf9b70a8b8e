//! `--csv` and `--work-csv`: what each tick did. A profile holds totals, so rows are differences.

use std::collections::BTreeMap;
use std::time::Duration;

use phalanx_core::save::FileKind;
use phalanx_core::{ModuleProfile, Simulation, event};
use phalanx_ecs::Phase;
use phalanx_rts::Fired;

use super::csv_rows::{text_cell, titles, write_rows};
use crate::failure::Failure;
use crate::measure::milliseconds;
use crate::output::Output;
use crate::recorders::Recorder;

/// A row for each tick.
pub(super) struct TickCsv {
    output: Output,
    before: Totals,
}

#[derive(Default)]
struct Totals {
    phases: [Duration; Phase::ALL.len()],
    counts: [u64; Self::COUNTS.len()],
}

impl Totals {
    const COUNTS: [&str; 6] = ["awake", "hooks", "messages", "spawned", "shots", "deaths"];

    fn of(simulation: &Simulation) -> Self {
        let profile = simulation.profile();
        let time_in =
            |phase| profile.steps.iter().filter(|step| step.0 == phase).map(|step| step.2).sum();
        let counts = [
            profile.modules.iter().map(|module| module.updates).sum(),
            profile.modules.iter().map(|module| module.hooks).sum(),
            profile.messages,
            simulation.count::<event::Spawned>(),
            simulation.count::<Fired>(),
            simulation.count::<event::Died>(),
        ];
        Self { phases: Phase::ALL.map(time_in), counts }
    }
}

impl TickCsv {
    /// `--csv` writes a sweep too.
    pub(super) const KIND: FileKind = FileKind::new("a table from `--csv`", |start| {
        start.starts_with(b"tick,ms,pre_async_ms,") || start.starts_with(b"units,threads,ticks,")
    });

    pub(super) fn new(output: Output) -> Self {
        Self { output, before: Totals::default() }
    }
}

impl Recorder for TickCsv {
    fn start(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        self.before = Totals::of(simulation);
        let phases = Phase::ALL.map(|phase| phase.name().replace('-', "_") + "_ms").join(" ");
        let counts = Totals::COUNTS.join(" ");
        let titles = titles(&format!("tick ms {phases} objects {counts}"));
        self.output.write(|out| write_rows(out, [titles]))
    }

    fn tick(&mut self, simulation: &Simulation, time: Duration) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.before, Totals::of(simulation));
        let now = &self.before;
        let mut row = vec![latest_tick(simulation).to_string(), time_cell(time)];
        row.extend(now.phases.iter().zip(before.phases).map(|(&now, then)| time_cell(now - then)));
        row.push(simulation.object_count().to_string());
        row.extend(
            now.counts.iter().zip(before.counts).map(|(now, then)| (now - then).to_string()),
        );
        self.output.write(|out| write_rows(out, [row]))
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        self.output.close()
    }
}

/// A row for each tick and each module of a template that worked in it.
pub(super) struct WorkCsv {
    output: Output,
    before: BTreeMap<[String; 3], Work>,
}

#[derive(Clone, Copy, Default)]
struct Work {
    time: Duration,
    updates: u64,
    hooks: u64,
}

impl WorkCsv {
    pub(super) const KIND: FileKind = FileKind::new("a table from `--work-csv`", |start| {
        start.starts_with(b"tick,class,template,tag,")
    });

    pub(super) fn new(output: Output) -> Self {
        Self { output, before: BTreeMap::new() }
    }

    /// The work of each module so far.
    fn totals(simulation: &Simulation) -> BTreeMap<[String; 3], Work> {
        let mut totals = BTreeMap::<_, Work>::new();
        for module in simulation.profile().modules {
            let ModuleProfile { class, template, tag, .. } = module;
            let work = totals.entry([class, template, tag].map(text_cell)).or_default();
            work.time += module.time;
            work.updates += module.updates;
            work.hooks += module.hooks;
        }
        totals
    }
}

impl Recorder for WorkCsv {
    fn start(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        self.before = Self::totals(simulation);
        self.output
            .write(|out| write_rows(out, [titles("tick class template tag ms updates hooks")]))
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.before, Self::totals(simulation));
        let tick = latest_tick(simulation);
        let rows = self.before.iter().filter_map(|(names, now)| {
            let before = before.get(names).copied().unwrap_or_default();
            let (updates, hooks) = (now.updates - before.updates, now.hooks - before.hooks);
            (updates + hooks > 0).then(|| {
                let work =
                    [time_cell(now.time - before.time), updates.to_string(), hooks.to_string()];
                [&[tick.to_string()][..], names, &work].concat()
            })
        });
        self.output.write(|out| write_rows(out, rows))
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        self.output.close()
    }
}

fn latest_tick(simulation: &Simulation) -> u32 {
    simulation.tick().0.saturating_sub(1)
}

fn time_cell(time: Duration) -> String {
    format!("{:.4}", milliseconds(time))
}
