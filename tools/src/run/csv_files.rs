//! `--csv`, `--work-csv` and `--named-csv`: what each tick did.
//! A profile holds totals, so rows are differences.

use std::collections::BTreeMap;
use std::time::Duration;

use phalanx_core::save::FileKind;
use phalanx_core::{Profile, Simulation, event};
use phalanx_ecs::Phase;
use phalanx_rts::Fired;

use crate::csv_rows::{text_cell, titles, write_rows};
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

/// A row for each tick and each module, or each named piece of work, that did anything in it.
pub(super) struct WorkCsv {
    output: Output,
    titles: &'static str,
    totals: fn(&Profile<'_>) -> Ledger,
    before: Ledger,
}

/// Times and counts, by the cells that name them.
type Ledger = BTreeMap<Vec<String>, (Vec<Duration>, Vec<u64>)>;

impl WorkCsv {
    pub(super) const KIND: FileKind = FileKind::new("a table from `--work-csv`", |start| {
        start.starts_with(b"tick,class,template,tag,")
    });
    pub(super) const NAMED_KIND: FileKind =
        FileKind::new("a table from `--named-csv`", |start| start.starts_with(b"tick,kind,name,"));

    pub(super) fn of_modules(output: Output) -> Self {
        let totals = |profile: &Profile<'_>| {
            let mut totals = Ledger::new();
            for it in &profile.modules {
                let names = [it.class, it.template, it.tag].map(text_cell).into();
                let (times, counts) =
                    totals.entry(names).or_insert_with(|| (vec![Duration::ZERO; 2], vec![0; 2]));
                times.iter_mut().zip([it.time, it.hook_time]).for_each(|(sum, time)| *sum += time);
                counts
                    .iter_mut()
                    .zip([it.updates, it.hooks])
                    .for_each(|(sum, count)| *sum += count);
            }
            totals
        };
        Self {
            output,
            titles: "tick class template tag ms updates hooks hook_ms",
            totals,
            before: Ledger::new(),
        }
    }

    pub(super) fn of_names(output: Output) -> Self {
        let totals = |profile: &Profile<'_>| {
            profile
                .work
                .iter()
                .map(|it| {
                    (
                        [it.kind.name(), it.name].map(text_cell).into(),
                        (vec![it.time], vec![it.calls]),
                    )
                })
                .collect()
        };
        Self { output, titles: "tick kind name ms calls", totals, before: Ledger::new() }
    }
}

impl Recorder for WorkCsv {
    fn start(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        self.before = (self.totals)(&simulation.profile());
        self.output.write(|out| write_rows(out, [titles(self.titles)]))
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.before, (self.totals)(&simulation.profile()));
        let tick = latest_tick(simulation);
        let rows = self.before.iter().filter_map(|(names, (times, counts))| {
            let then = before.get(names);
            let counts: Vec<_> = counts
                .iter()
                .enumerate()
                .map(|(nth, now)| now.saturating_sub(then.map_or(0, |it| it.1[nth])))
                .collect();
            let mut times = times.iter().enumerate().map(|(nth, now)| {
                time_cell(now.saturating_sub(then.map_or(Duration::ZERO, |it| it.0[nth])))
            });
            counts.iter().any(|&count| count > 0).then(|| {
                let mut row = [&[tick.to_string()], &names[..]].concat();
                row.extend(
                    times.next().into_iter().chain(counts.iter().map(u64::to_string)).chain(times),
                );
                row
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
