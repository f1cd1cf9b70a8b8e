//! `--csv` and `--work-csv`: what each tick did. A profile holds totals, so rows are differences.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use phalanx_core::save::FileKind;
use phalanx_core::{ModuleProfile, Simulation, event};
use phalanx_ecs::Phase;
use phalanx_rts::Fired;

use crate::failure::Failure;
use crate::measure::milliseconds;
use crate::output::{Output, csv_cell};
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
        let phases = Phase::ALL.map(|phase| phase.name().replace('-', "_") + "_ms").join(",");
        let counts = Totals::COUNTS.join(",");
        self.output.write(|out| writeln!(out, "tick,ms,{phases},objects,{counts}"))
    }

    fn tick(&mut self, simulation: &Simulation, time: Duration) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.before, Totals::of(simulation));
        let now = &self.before;
        self.output.write(|out| {
            write!(out, "{},{:.4}", latest_tick(simulation), milliseconds(time))?;
            for (&now, before) in now.phases.iter().zip(before.phases) {
                write!(out, ",{:.4}", milliseconds(now - before))?;
            }
            write!(out, ",{}", simulation.object_count())?;
            for (now, before) in now.counts.iter().zip(before.counts) {
                write!(out, ",{}", now - before)?;
            }
            writeln!(out)
        })
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        self.output.close()
    }
}

/// A row for each tick and each module of a template that worked in it.
pub(super) struct WorkCsv {
    output: Output,
    before: BTreeMap<String, Work>,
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
    fn totals(simulation: &Simulation) -> BTreeMap<String, Work> {
        let mut totals = BTreeMap::<_, Work>::new();
        for module in simulation.profile().modules {
            let ModuleProfile { class, template, tag, .. } = module;
            let work = totals.entry([class, template, tag].map(csv_cell).join(",")).or_default();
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
        self.output.write(|out| writeln!(out, "tick,class,template,tag,ms,updates,hooks"))
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.before, Self::totals(simulation));
        let tick = latest_tick(simulation);
        for (module, now) in &self.before {
            let before = before.get(module).copied().unwrap_or_default();
            let (updates, hooks) = (now.updates - before.updates, now.hooks - before.hooks);
            if updates + hooks > 0 {
                let ms = milliseconds(now.time - before.time);
                self.output
                    .write(|out| writeln!(out, "{tick},{module},{ms:.4},{updates},{hooks}"))?;
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        self.output.close()
    }
}

fn latest_tick(simulation: &Simulation) -> u32 {
    simulation.tick().0.saturating_sub(1)
}
