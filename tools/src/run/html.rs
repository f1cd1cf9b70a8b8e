//! `--report`: one page with the charts and the tables of a run, which needs no other file.

use std::io::{self, Write};

use phalanx_core::save::FileKind;

use super::report::Report;
use crate::chart::{Chart, Look, Series};
use crate::console::CommandResult;
use crate::measure::milliseconds;
use crate::page::{Page, escaped};

/// How each page starts, by which it is told from others.
const MARK: &str =
    "<!doctype html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"phalanx\">\n";
const OPENING: &str = concat!(
    "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
);
const STYLE: &str = "
body { font: 15px/1.4 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; color: #1c1c1c; background: #fff }
h1 { overflow-wrap: anywhere } h2 { font-size: 1.1rem; margin: 2rem 0 0.4rem }
table { border-collapse: collapse; margin-bottom: 1rem; display: block; overflow-x: auto }
th, td { padding: 0.1rem 0.7rem; text-align: left; white-space: pre; border-bottom: 1px solid #e4e4e4 }
.number { text-align: right; font-variant-numeric: tabular-nums }
";
/// So many classes have an area of their own.
const CLASSES: usize = 8;

pub(super) const KIND: FileKind =
    FileKind::new("a page from `--report`", |start| start.starts_with(MARK.as_bytes()));

/// `sweep` has the chart and the table of all sizes, if `report` is of one of several.
pub(super) fn write(
    out: &mut dyn Write,
    title: &str,
    report: &Report,
    sweep: Option<(Chart, Page)>,
) -> io::Result<()> {
    let title = escaped(title);
    write!(
        out,
        "{MARK}{OPENING}<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
    )?;
    if let Some((chart, page)) = sweep {
        write!(out, "{}{page}", chart.svg()?)?;
    }
    if !report.history.times.is_empty() {
        let charts = [tick_times(report), class_times(report)].into_iter().chain(cores(report));
        charts.into_iter().try_for_each(|chart| out.write_all(chart.svg()?.as_bytes()))?;
    }
    let mut page = Page::html();
    report.describe(&mut page);
    writeln!(out, "{page}</html>")
}

/// A chart with a value for each span of ticks.
fn over_the_run(title: &str, look: Look, report: &Report, lines: Vec<(String, Vec<f64>)>) -> Chart {
    let ticks =
        (report.first_tick as usize..).step_by(report.history.span()).map(|tick| tick as f64);
    let series = lines.into_iter().map(|(name, values)| Series {
        name,
        look,
        points: ticks.clone().zip(values).collect(),
    });
    Chart {
        title: title.to_owned(),
        axes: ["tick", "ms"].map(String::from),
        is_logarithmic: false,
        series: series.collect(),
    }
}

fn tick_times(report: &Report) -> Chart {
    let span = report.history.span();
    let spans = || report.history.times.chunks(span);
    let means = spans().map(|it| milliseconds(it.iter().sum()) / it.len() as f64).collect();
    let worst = spans().flat_map(|it| it.iter().max().copied().map(milliseconds)).collect();
    let lines = match span {
        1 => vec![("each tick".to_owned(), means)],
        _ => vec![(format!("mean of {span} ticks"), means), (format!("worst of {span}"), worst)],
    };
    over_the_run("Tick times", Look::Line, report, lines)
}

/// Each area reaches up to the sum of its class and those before it.
fn class_times(report: &Report) -> Chart {
    let (mut lines, mut sums) = (Vec::new(), report.history.of_class(""));
    for (nth, it) in report.classes.iter().enumerate() {
        sums.iter_mut().zip(report.history.of_class(&it.class)).for_each(|(sum, ms)| *sum += ms);
        lines.truncate(CLASSES);
        lines.push((
            if nth < CLASSES { it.class.clone() } else { "all others".to_owned() },
            sums.clone(),
        ));
    }

    over_the_run("Time by module class, summed over threads", Look::Area, report, lines)
}

fn cores(report: &Report) -> Option<Chart> {
    let projected = report
        .parallelism
        .as_ref()?
        .projection
        .iter()
        .filter(|it| it.cores as usize > report.threads);
    let measured = (report.threads as f64, report.tick_ms.mean);
    let points: Vec<_> =
        [measured].into_iter().chain(projected.map(|it| (it.cores.into(), it.tick_ms))).collect();
    (points.len() > 1).then(|| Chart {
        title: "Scaling with cores".to_owned(),
        axes: ["cores", "ms a tick"].map(String::from),
        is_logarithmic: false,
        series: vec![
            Series { name: "measured".to_owned(), look: Look::Dotted, points: vec![measured] },
            Series { name: "projected, not measured".to_owned(), look: Look::Dashed, points },
        ],
    })
}
