//! `compare`: two reports of `run`, side by side.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::console::CommandResult;
use crate::failure::Failure;
use crate::load::read_report;
use crate::page::Align::{Left, Right};
use crate::page::Page;
use crate::run::{ClassTime, ModuleTime, PhaseTime, TickTimes, WorkTime};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A report written by `run --json`
    a: PathBuf,
    /// The report to compare it with
    b: PathBuf,
}

/// The part of a report that is compared.
#[derive(Deserialize)]
struct Run {
    hash: String,
    tick: u32,
    threads: u32,
    objects: u64,
    shots: u64,
    kills: u64,
    tick_ms: TickTimes,
    #[serde(default)]
    phases: Vec<PhaseTime>,
    #[serde(default)]
    classes: Vec<ClassTime>,
    #[serde(default)]
    modules: Vec<ModuleTime>,
    #[serde(default)]
    work: Vec<WorkTime>,
}

#[derive(Serialize)]
pub(crate) struct Comparison {
    files: [String; 2],
    hashes: [String; 2],
    same_hash: bool,
    counts: Vec<Pair>,
    tick_ms: Vec<Pair>,
    steps: Vec<Pair>,
    classes: Vec<Pair>,
    modules: Vec<Pair>,
    work: Vec<Pair>,
    counters: Vec<Pair>,
}

/// One figure of both runs. A class, say, may occur in only one.
#[derive(Serialize)]
struct Pair {
    name: String,
    a: Option<f64>,
    b: Option<f64>,
}

type Figures = Vec<(String, f64)>;

pub(crate) fn compare(options: &Options) -> Result<Comparison, Failure> {
    let (a, b) = (read_report::<Run>(&options.a, "run")?, read_report(&options.b, "run")?);
    let paired = |figures: fn(&Run) -> Figures| pair(figures(&a), figures(&b));
    Ok(Comparison {
        files: [&options.a, &options.b].map(|path| path.display().to_string()),
        same_hash: a.hash == b.hash,
        counts: paired(Run::counts),
        tick_ms: paired(Run::tick_times),
        steps: paired(Run::steps),
        classes: paired(Run::classes),
        modules: paired(Run::modules),
        work: paired(Run::work),
        counters: paired(Run::counters),
        hashes: [a.hash, b.hash],
    })
}

fn pair(a: Figures, b: Figures) -> Vec<Pair> {
    let places: BTreeMap<_, _> = a.iter().map(|it| it.0.clone()).zip(0_usize..).collect();
    let mut pairs: Vec<_> =
        a.into_iter().map(|(name, a)| Pair { name, a: Some(a), b: None }).collect();
    for (name, b) in b {
        match places.get(&name) {
            Some(&place) => pairs[place] = Pair { name, b: Some(b), ..pairs[place] },
            None => pairs.push(Pair { name, a: None, b: Some(b) }),
        }
    }
    pairs
}

impl Run {
    fn counts(&self) -> Figures {
        let counts = [
            ("ticks", self.tick.into()),
            ("threads", self.threads.into()),
            ("objects", self.objects),
            ("shots", self.shots),
            ("kills", self.kills),
        ];
        counts.map(|(name, count)| (name.to_owned(), count as f64)).into()
    }

    fn tick_times(&self) -> Figures {
        let TickTimes { mean, p50, p99, max, .. } = self.tick_ms;
        let times = [("mean", mean), ("median", p50), ("p99", p99), ("worst", max)];
        times.map(|(name, ms)| (name.to_owned(), ms)).into()
    }

    fn steps(&self) -> Figures {
        let steps = self.phases.iter().flat_map(|phase| {
            phase.steps.iter().map(|step| (format!("{}: {}", phase.name, step.name), step.ms))
        });
        steps.collect()
    }

    fn classes(&self) -> Figures {
        self.classes.iter().map(|class| (class.class.clone(), class.ms)).collect()
    }

    fn modules(&self) -> Figures {
        self.modules
            .iter()
            .map(|it| (format!("{} {} ({})", it.template, it.tag, it.class), it.ms))
            .collect()
    }

    fn work(&self) -> Figures {
        let timed = self.work.iter().filter(|it| !it.is_counter());
        timed.map(|it| (format!("{} {}", it.kind, it.name), it.ms)).collect()
    }

    fn counters(&self) -> Figures {
        self.work
            .iter()
            .filter(|it| it.is_counter())
            .map(|it| (it.name.clone(), it.calls as f64))
            .collect()
    }
}

impl CommandResult for Comparison {
    fn describe(&self, page: &mut Page) {
        page.heading(if self.same_hash { "The hashes match" } else { "The hashes differ" });
        let reports = ["A", "B"].into_iter().zip(&self.hashes).zip(&self.files);
        page.facts(reports.map(|((letter, hash), file)| (letter, format!("{hash}  {file}"))));
        for (heading, pairs, decimals) in [
            ("Counts", self.counts.iter().chain(&self.counters).collect(), 0),
            ("Tick times, ms", self.tick_ms.iter().collect(), 3),
            ("Steps, ms a tick", self.steps.iter().collect(), 3),
            ("Module classes, ms a tick over all threads", self.classes.iter().collect(), 3),
            ("The modules that differ most", most_changed(&self.modules), 3),
            (
                "The effects, messages, scripts and zones that differ most",
                most_changed(&self.work),
                3,
            ),
        ] {
            if !pairs.is_empty() {
                page.heading(heading);
                let columns = [("", Left), ("A", Right), ("B", Right), ("B / A", Right)];
                page.table(columns, pairs.iter().map(|pair| pair.row(decimals)));
            }
        }
    }
}

fn most_changed(pairs: &[Pair]) -> Vec<&Pair> {
    const SHOWN: usize = 10;
    let change = |it: &Pair| (it.a.unwrap_or(0.0) - it.b.unwrap_or(0.0)).abs();
    let mut all: Vec<_> = pairs.iter().collect();
    all.sort_by(|a, b| change(b).total_cmp(&change(a)));
    all.truncate(SHOWN);
    all
}

impl Pair {
    fn row(&self, decimals: usize) -> [String; 4] {
        let show = |figure: Option<f64>, decimals: usize| {
            figure.map_or("-".to_owned(), |figure| format!("{figure:.decimals$}"))
        };
        let ratio = self.b.zip(self.a).map(|(b, a)| b / a).filter(|ratio| ratio.is_finite());
        [self.name.clone(), show(self.a, decimals), show(self.b, decimals), show(ratio, 2)]
    }
}
