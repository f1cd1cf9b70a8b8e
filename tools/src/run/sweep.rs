//! `run --sweep`: how the built-in battle scales.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use phalanx_core::Registry;
use phalanx_rts::scenario::{Staging, battle};
use serde::Serialize;

use super::csv_files::TickCsv;
use super::csv_rows::{titles, write_rows};
use super::plot::Plot;
use super::report::Report;
use super::runner::Runner;
use super::{Options, TickTimes};
use crate::console::CommandResult;
use crate::failure::Failure;
use crate::interrupt;
use crate::origin::Origin;
use crate::output::{Inputs, Output};
use crate::page::Align::{Left, Right};
use crate::page::{Page, bytes, counted, grouped};

#[derive(Serialize)]
pub(crate) struct Sweep {
    threads: usize,
    /// The runs, smallest first.
    runs: Vec<Sample>,
}

#[derive(Serialize)]
struct Sample {
    units: u32,
    ns_per_unit: f64,
    #[serde(flatten)]
    report: Report,
}

pub(crate) fn sweep(options: &Options, registry: &Registry) -> Result<Sweep, Failure> {
    let content = options.folders.load(&[], registry)?;
    let origin = Origin { content: options.folders.or(&[]), ticks: None };
    let runner = Runner::of(options, Arc::clone(&content))?;
    let [csv, plot] = Output::create_all(
        [(&options.csv, TickCsv::KIND), (&options.plot, Plot::KIND)],
        &[],
        &Inputs::new([], &origin.content, registry),
    )?;

    let play = |units| {
        let file = battle(units).into();
        let mut staging = Staging::new(&file, &content)?;
        let end = options.ticks.unwrap_or(file.scenario.ticks);
        let report = runner.play(&mut staging, end, Vec::new(), None, None)?.with_content(&origin);
        Ok(Sample { units, ns_per_unit: report.tick_ms.mean * 1e6 / f64::from(units), report })
    };
    // In this order, the peak memory of the process is that of the latest run.
    let sizes: BTreeSet<u32> = options.sweep.iter().copied().collect();
    let sizes = sizes.into_iter().enumerate();
    let sizes = sizes.take_while(|&(nth, _)| nth == 0 || !interrupt::is_requested());
    let runs = sizes.map(|(_, units)| play(units)).collect::<Result<_, Failure>>()?;
    let sweep = Sweep { threads: runner.workers().threads(), runs };

    if let Some(output) = csv {
        output.replace(&|out| sweep.write_csv(out))?;
    }
    if let Some(output) = plot {
        let points = sweep.runs.iter().map(|run| (run.units, run.report.tick_ms)).collect();
        let ticks_per_second = content.scale().ticks_per_second;
        let plot = Plot { title: sweep.title(), points, ticks_per_second };
        output.replace(&|out| plot.write(out))?;
    }
    Ok(sweep)
}

impl Sweep {
    fn title(&self) -> String {
        format!("The built-in battle on {}", counted(self.threads, "thread"))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let times = "mean_ms p50_ms p99_ms max_ms ns_per_unit";
        let titles = titles(&format!("units threads ticks {times} shots kills row_bytes hash"));
        let rows = self.runs.iter().map(|Sample { units, ns_per_unit, report }| {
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
        let rows = self.runs.iter().map(|Sample { units, ns_per_unit, report }| {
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
        page.heading(self.title());
        page.table(columns, rows);
    }

    fn failure_message(&self) -> Option<String> {
        self.runs.iter().find_map(|Sample { units, report, .. }| {
            Some(format!("with {}, {}", counted(units, "unit"), report.failure_message()?))
        })
    }
}
