//! The report of a run, for a person.

use super::history::{Cause, Spike};
use super::memory::Memory;
use super::report::{Paths, Report};
use super::threads::Parallelism;
use super::{ClassTime, ModuleTime, TickTimes, WorkTime};
use crate::console::CommandResult;
use crate::measure::ratio;
use crate::page::Align::{Left, Right};
use crate::page::{Page, bytes, counted, grouped, percent};
use phalanx_core::WorkKind;

impl CommandResult for Report {
    fn describe(&self, page: &mut Page) {
        if let Some(worst) = self.tick_ms.max_tick {
            self.describe_ticks(worst, page);
            self.worst_tick.iter().for_each(|spike| spike.describe(worst, page));
            self.describe_phases(page);
            self.describe_classes(page);
            self.describe_work(page);
            self.memory.describe(page);
        }
        if self.paths.requests > 0 || self.paths.waiting > 0 {
            self.paths.describe(page);
        }
        if let Some(parallelism) = &self.parallelism {
            parallelism.describe(page);
        }
        if !self.inert.is_empty() {
            page.heading("Not simulated");
            page.list(&self.inert);
        }
        self.describe_outcome(page);
    }

    fn failure_message(&self) -> Option<String> {
        if self.unverifiable.is_some() {
            return self.unverifiable.clone();
        }
        let (p99, budget) = (self.tick_ms.p99, self.missed_budget_ms?);
        Some(format!("the p99 tick took {p99:.3} ms, over the budget of {budget} ms"))
    }
}

impl Report {
    fn describe_ticks(&self, worst: usize, page: &mut Page) {
        let TickTimes { mean, p50, p99, max, .. } = self.tick_ms;
        let Memory { row_bytes, peak_bytes, .. } = self.memory;
        let peak = peak_bytes.map(|peak| format!(", {} for the process at its peak", bytes(peak)));
        let (ticks, threads) =
            (counted(self.tick - self.first_tick, "tick"), counted(self.threads, "thread"));
        page.heading(format_args!("{ticks} on {threads}"));
        page.facts([
            ("Tick", format!("{mean:.3} ms mean, {p50:.3} median, {p99:.3} p99")),
            ("Worst", format!("{max:.3} ms, tick {worst}")),
            ("Awake", counted(self.awake.round(), "module") + " a tick"),
            ("Delivered", counted(self.messages.round(), "message") + " a tick"),
            ("Memory", format!("{} in rows{}", bytes(row_bytes), peak.unwrap_or_default())),
        ]);
    }

    fn describe_phases(&self, page: &mut Page) {
        let row = |name, ms| [name, format!("{ms:.3}"), percent(ratio(ms, self.tick_ms.mean))];
        let rows = self.phases.iter().flat_map(|phase| {
            let steps = phase.steps.iter().map(|step| row(format!("  {}", step.name), step.ms));
            std::iter::once(row(phase.name.clone(), phase.ms)).chain(steps)
        });
        page.heading("Time by phase");
        page.table([("", Left), ("ms a tick", Right), ("share", Right)], rows);
    }

    fn a_tick(&self, total: u64) -> String {
        grouped((total as f64 / f64::from(self.tick - self.first_tick)).ceil())
    }

    fn describe_classes(&self, page: &mut Page) {
        let (ticks, most) = (f64::from(self.tick - self.first_tick), page.most_rows());
        let row = |&ClassTime { ref class, ms, hook_ms, updates, hooks }: &ClassTime| {
            let each = ratio(ms * 1e6 * ticks, (updates + hooks) as f64).round();
            [
                class.clone(),
                format!("{ms:.3}"),
                format!("{hook_ms:.3}"),
                self.a_tick(updates),
                self.a_tick(hooks),
                grouped(each),
            ]
        };
        if self.classes.is_empty() {
            return;
        }
        page.heading("Time by module class, summed over threads");
        page.table(
            [
                ("", Left),
                ("ms a tick", Right),
                ("in hooks", Right),
                ("awake", Right),
                ("hooks", Right),
                ("ns each", Right),
            ],
            self.classes.iter().take(3 * most).map(row),
        );
        let row = |it: &ModuleTime| {
            [
                it.template.clone(),
                it.tag.clone(),
                it.class.clone(),
                format!("{:.3}", it.ms),
                format!("{:.3}", it.hook_ms),
            ]
        };
        page.gap();
        page.table(
            [
                ("template", Left),
                ("tag", Left),
                ("class", Left),
                ("ms a tick", Right),
                ("in hooks", Right),
            ],
            self.modules.iter().take(most).map(row),
        );
    }

    fn describe_work(&self, page: &mut Page) {
        use WorkKind::*;
        for (heading, kinds) in [
            ("Time outside modules", &[Effect, Engine][..]),
            ("Time by type of message, with its hooks", &[Message]),
            ("Scripts, zones and counters", &[Script, Zone, Counter]),
        ] {
            let of = |kind: &WorkKind| {
                let name = kind.name();
                self.work.iter().filter(move |it| it.kind == name).take(page.most_rows())
            };
            let row = |it: &WorkTime| {
                let ms = if it.is_counter() { String::new() } else { format!("{:.3}", it.ms) };
                [format!("{} {}", it.kind, it.name), ms, self.a_tick(it.calls)]
            };
            let rows: Vec<_> = kinds.iter().flat_map(of).map(row).collect();
            if !rows.is_empty() {
                page.heading(heading);
                page.table([("", Left), ("ms a tick", Right), ("count a tick", Right)], rows);
            }
        }
    }

    fn describe_outcome(&self, page: &mut Page) {
        let verdict = match self.winner {
            Some(alliance) => format!("alliance {alliance} wins"),
            None if self.drawn => "a draw".to_owned(),
            None if self.interrupted => "interrupted".to_owned(),
            None => "no winner".to_owned(),
        };
        page.heading("Outcome");
        let counts = [(self.shots, "shot"), (self.kills, "kill"), (self.objects as u64, "object")];
        let [shots, kills, objects] = counts.map(|(count, noun)| counted(count, noun));
        page.line(format_args!("{shots}, {kills}, {objects} at the end, {verdict}"));
        let players = self.players.iter().map(|player| {
            [
                player.name.clone(),
                format!("alliance {}", player.alliance),
                player.resources.iter().fold(
                    format!("money {}", grouped(player.money)),
                    |all, (name, &amount)| {
                        format!("{all}, {} {}", name.to_lowercase(), grouped(amount))
                    },
                ),
                format!("power {}", grouped(player.power)),
                if player.defeated { "defeated" } else { "" }.to_owned(),
            ]
        });
        page.rows([Left; 5], players);
        let verdict = self.verified.map(|yes| if yes { ", verified" } else { ", not verified" });
        let (hash, tick) = (&self.hash, self.tick);
        page.line(format_args!("hash {hash} before tick {tick}{}", verdict.unwrap_or_default()));
    }
}

impl Spike {
    fn describe(&self, tick: usize, page: &mut Page) {
        let Self { ms, usual_ms, causes } = self;
        page.heading(format_args!(
            "Tick {tick} took {ms:.3} ms, and those around it {usual_ms:.3}"
        ));
        let row = |it: &Cause| {
            let show =
                |value: f64| if it.is_time() { format!("{value:.3} ms") } else { grouped(value) };
            [format!("{} {}", it.kind, it.name), show(it.value), show(it.usual)]
        };
        let times = causes.iter().filter(|it| it.is_time()).take(2 * page.most_rows());
        let counts = causes.iter().filter(|it| !it.is_time());
        if !causes.is_empty() {
            page.table(
                [("larger in it", Left), ("then", Right), ("usually", Right)],
                times.chain(counts.clone()).map(row),
            );
        }
        if counts.count() == 0 {
            page.line("No count rose much. If another run has its worst elsewhere, the machine was the cause");
        }
    }
}

impl Paths {
    fn describe(&self, page: &mut Page) {
        let Self { requests, searches, mean_wait, longest_wait, waiting, most_waiting } = *self;
        let (requests, searches) = (counted(requests, "request"), grouped(searches));
        page.heading("Paths");
        page.facts([
            ("Answered", format!("{requests}, searched for {searches} of them")),
            ("Wait", format!("{mean_wait:.1} ticks mean, {longest_wait} at the longest")),
            ("Waiting", format!("{} now, {} at the most", grouped(waiting), grouped(most_waiting))),
        ]);
    }
}

impl Parallelism {
    fn describe(&self, page: &mut Page) {
        let rows = self.threads.iter().map(|thread| {
            [
                thread.name.clone(),
                format!("{:.3}", thread.busy_ms),
                format!("{:.3}", thread.idle_ms),
            ]
        });
        let [few, many] = (self.projection.each_ref())
            .map(|each| format!("{:.3} ms on {} cores", each.tick_ms, each.cores));
        page.heading("Threads, ms a tick");
        page.table([("", Left), ("busy", Right), ("idle", Right)], rows);
        let (serial, share) = (self.serial_ms, percent(self.serial_share));
        page.line(format_args!("Serial: {serial:.3} ms, {share} of the work"));
        page.line(format_args!("Projected, not measured: {few}, {many}"));
    }
}
