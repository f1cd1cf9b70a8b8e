//! `run --sweep` and `--fit-ms`: how a match scales.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use phalanx_core::Registry;
use phalanx_rts::scenario::Staging;
use serde::Serialize;

use super::csv_files::TickCsv;
use super::report::Report;
use super::runner::Runner;
use super::{Options, TickTimes, html, sizes};
use crate::chart::{Chart, Look, Series};
use crate::console::{self, CommandResult};
use crate::csv_rows::{titles, write_rows};
use crate::failure::Failure;
use crate::interrupt;
use crate::output::Output;
use crate::page::Align::{Left, Right};
use crate::page::{Page, bytes, counted, grouped};
use crate::start::{Request, Start};

/// A search starts with about so many objects, and goes up to so many, which take a few GiB.
const SEARCHED: [u32; 2] = [1000, 2_000_000];

#[derive(Serialize)]
pub(crate) struct Sweep {
    threads: usize,
    /// The runs, smallest first.
    runs: Vec<Sample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fit: Option<Fit>,
    #[serde(skip)]
    title: String,
}

#[derive(Serialize)]
struct Sample {
    /// For a scenario, all the objects that it places.
    units: u32,
    /// How many copies of a scenario it had.
    scale: Option<u32>,
    ns_per_unit: f64,
    #[serde(flatten)]
    report: Report,
}

/// The largest run whose p99 tick was within a budget.
#[derive(Serialize)]
struct Fit {
    budget_ms: f64,
    units: Option<u32>,
    scale: Option<u32>,
    /// Whether no run was over the budget, so that more might fit.
    is_lower_bound: bool,
}

impl Sample {
    fn trial(&self) -> sizes::Trial {
        (self.scale.unwrap_or(self.units), self.report.tick_ms.p99)
    }
}

pub(crate) fn sweep(options: &Options, registry: &Registry) -> Result<Sweep, Failure> {
    options.tracy.start()?;
    let Options { ref size, ref folders, ticks, .. } = *options;
    let scenario = options.scenario.as_deref();
    let Start { file, origin, content, inputs, .. } =
        Request { scenario, size, load: None, folders, ticks }.open(registry)?;
    let one = scenario.map(|_| size.staging(&file, &content)).transpose()?;
    let runner = Runner::of(options, Arc::clone(&content))?;
    let wanted = [
        (&options.csv, TickCsv::KIND),
        (&options.plot, Chart::KIND),
        (&options.report, html::KIND),
    ];
    let [csv, plot, page] = Output::create_all(wanted, &[], &inputs)?;

    let play = |number: u32| -> Result<Sample, Failure> {
        let battle;
        let (mut staging, units) = match &one {
            Some(one) => (one.clone().scaled(number, &content)?, None),
            None => {
                battle = size.battle(number, &content)?;
                (Staging::new(&battle, &content)?, Some(number))
            }
        };
        let (scale, units) =
            (units.is_none().then_some(number), units.unwrap_or(staging.object_count() as u32));
        let end = ticks.unwrap_or(file.scenario.ticks);
        let report = runner.play(&mut staging, end, Vec::new(), None, None)?.with_content(&origin);
        Ok(Sample {
            units,
            scale,
            ns_per_unit: report.tick_ms.mean * 1e6 / f64::from(units.max(1)),
            report,
        })
    };
    let (runs, fit) = match options.fit_ms {
        Some(budget) => {
            let each = one.as_ref().map_or(1, |it| it.object_count().max(1) as u32);
            search(budget, SEARCHED.map(|objects| (objects / each).max(1)), play)?
        }
        None => {
            // In this order, the peak memory of the process is that of the latest run.
            let sizes = BTreeSet::from_iter(&options.sweep).into_iter().enumerate();
            let sizes = sizes.take_while(|&(nth, _)| nth == 0 || !interrupt::is_requested());
            (sizes.map(|(_, &size)| play(size)).collect::<Result<_, _>>()?, None)
        }
    };
    let threads = runner.workers().threads();
    let sweep = Sweep {
        threads,
        runs,
        fit,
        title: format!("{} on {}", options.title(), counted(threads, "thread")),
    };

    let chart = || sweep.chart(content.scale().ticks_per_second);
    if let Some(output) = csv {
        output.replace(&|out| sweep.write_csv(out))?;
    }
    if let Some(output) = plot {
        output.replace(&|out| out.write_all(chart().svg()?.as_bytes()))?;
    }
    if let Some((output, largest)) = page.zip(sweep.runs.last()) {
        output.replace(&|out| {
            let mut page = Page::html();
            sweep.describe(&mut page);
            page.heading(format_args!("The run of {}", counted(largest.units, "unit")));
            html::write(out, &options.title(), &largest.report, Some((chart(), page)))
        })?;
    }
    Ok(sweep)
}

fn search(
    budget_ms: f64,
    [first, most]: [u32; 2],
    play: impl Fn(u32) -> Result<Sample, Failure>,
) -> Result<(Vec<Sample>, Option<Fit>), Failure> {
    let (mut runs, mut trials, mut next) = (Vec::new(), Vec::new(), Some(first));
    while let Some(size) = next {
        let mut run = match play(size) {
            // A larger one would be over one of a scenario's limits.
            Err(Failure::Content(problems)) if !runs.is_empty() => {
                console::show_all(&problems);
                break;
            }
            run => run?,
        };
        // An earlier, larger run has set the peak of the process.
        run.report
            .memory
            .peak_bytes
            .take_if(|_| trials.iter().any(|it: &sizes::Trial| it.0 > size));
        trials.extend((!run.report.interrupted).then(|| run.trial()));
        runs.push(run);
        next = sizes::next(&trials, budget_ms, most).filter(|_| !interrupt::is_requested());
    }
    runs.sort_by_key(|it| it.units);
    let [within, over] = sizes::bracket(&trials, budget_ms);
    let best = runs.iter().find(|it| Some(it.trial()) == within);
    let fit = Fit {
        budget_ms,
        units: best.map(|it| it.units),
        scale: best.and_then(|it| it.scale),
        is_lower_bound: over.is_none(),
    };
    Ok((runs, Some(fit)))
}

impl Sweep {
    fn chart(&self, ticks_per_second: u32) -> Chart {
        let line = |name: String, look, ms: &dyn Fn(TickTimes) -> f64| {
            let points = self.runs.iter().map(|it| (it.units.into(), ms(it.report.tick_ms)));
            Series { name, look, points: points.collect() }
        };
        let (name, limit) = match &self.fit {
            Some(fit) => ("the budget".to_owned(), fit.budget_ms),
            None => {
                (format!("{ticks_per_second} ticks a second"), 1000.0 / f64::from(ticks_per_second))
            }
        };
        let series = vec![
            line("mean".to_owned(), Look::Dotted, &|it| it.mean),
            line("p99".to_owned(), Look::Dotted, &|it| it.p99),
            line(name, Look::Dashed, &|_| limit),
        ];
        Chart {
            title: self.title.clone(),
            axes: ["units", "ms a tick"].map(String::from),
            is_logarithmic: true,
            series,
        }
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let times = "mean_ms p50_ms p99_ms max_ms ns_per_unit";
        let titles = titles(&format!("units threads ticks {times} shots kills row_bytes hash"));
        let rows = self.runs.iter().map(|Sample { units, ns_per_unit, report, .. }| {
            let Report { threads, tick, shots, kills, memory, hash, .. } = report;
            let TickTimes { mean, p50, p99, max, .. } = report.tick_ms;
            let mut row = vec![units.to_string(), threads.to_string(), tick.to_string()];
            row.extend([mean, p50, p99, max].map(|ms| format!("{ms:.4}")));
            row.push(format!("{ns_per_unit:.1}"));
            row.extend([shots, kills, &memory.row_bytes].map(u64::to_string));
            row.push(hash.clone());
            row
        });
        write_rows(out, std::iter::once(titles).chain(rows))
    }
}

impl CommandResult for Sweep {
    fn describe(&self, page: &mut Page) {
        let columns = [
            ("units", Right),
            ("mean ms", Right),
            ("p99 ms", Right),
            ("ns a unit", Right),
            ("kills", Right),
            ("peak memory", Right),
            ("hash", Left),
        ];
        let rows = self.runs.iter().map(|Sample { units, ns_per_unit, report, .. }| {
            [
                grouped(units),
                format!("{:.3}", report.tick_ms.mean),
                format!("{:.3}", report.tick_ms.p99),
                grouped(ns_per_unit.round()),
                grouped(report.kills),
                report.memory.peak_bytes.map_or("unknown".to_owned(), bytes),
                report.hash.clone(),
            ]
        });
        page.heading(&self.title);
        page.table(columns, rows);
        if let Some(Fit { budget_ms, units: Some(units), scale, is_lower_bound }) = self.fit {
            let copies =
                scale.map(|it| format!(", at a scale of {}", grouped(it))).unwrap_or_default();
            let about = if is_lower_bound { "At least" } else { "About" };
            page.heading(format_args!(
                "{about} {} fit a p99 tick of {budget_ms} ms{copies}",
                counted(units, "unit")
            ));
        }
    }

    fn failure_message(&self) -> Option<String> {
        if let Some(Fit { budget_ms, units: None, is_lower_bound: false, .. }) = self.fit {
            return Some(format!("not even the smallest match fits a p99 tick of {budget_ms} ms"));
        }
        self.runs.iter().find_map(|Sample { units, report, .. }| {
            Some(format!("with {}, {}", counted(units, "unit"), report.failure_message()?))
        })
    }
}
