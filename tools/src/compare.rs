//! `compare`: two reports of `run`, side by side.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::console::CommandResult;
use crate::failure::Failure;
use crate::page::Align::{Left, Right};
use crate::page::Page;
use crate::run::{ClassTime, PhaseTime, TickTimes};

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
    let (a, b) = (Run::read(&options.a)?, Run::read(&options.b)?);
    let paired = |figures: fn(&Run) -> Figures| pair(figures(&a), figures(&b));
    Ok(Comparison {
        files: [&options.a, &options.b].map(|path| path.display().to_string()),
        same_hash: a.hash == b.hash,
        counts: paired(Run::counts),
        tick_ms: paired(Run::tick_times),
        steps: paired(Run::steps),
        classes: paired(Run::classes),
        hashes: [a.hash, b.hash],
    })
}

fn pair(a: Figures, b: Figures) -> Vec<Pair> {
    let mut pairs: Vec<_> =
        a.into_iter().map(|(name, a)| Pair { name, a: Some(a), b: None }).collect();
    for (name, b) in b {
        match pairs.iter_mut().find(|pair| pair.name == name) {
            Some(pair) => pair.b = Some(b),
            None => pairs.push(Pair { name, a: None, b: Some(b) }),
        }
    }
    pairs
}

impl Run {
    fn read(path: &Path) -> Result<Self, Failure> {
        let unreadable = |cause| Failure::Read { path: path.to_owned(), cause };
        let file = BufReader::new(File::open(path).map_err(unreadable)?);
        serde_json::from_reader(file).map_err(|cause| match cause.is_io() {
            true => unreadable(cause.into()),
            false => Failure::NotAReport { path: path.to_owned(), cause },
        })
    }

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
        let timed = self.classes.iter().filter(|class| class.updates > 0);
        timed.map(|class| (class.class.clone(), class.ms)).collect()
    }
}

impl CommandResult for Comparison {
    fn describe(&self, page: &mut Page) {
        page.heading(if self.same_hash { "The hashes match" } else { "The hashes differ" });
        let reports = ["A", "B"].into_iter().zip(&self.hashes).zip(&self.files);
        page.facts(reports.map(|((letter, hash), file)| (letter, format!("{hash}  {file}"))));
        for (heading, pairs, decimals) in [
            ("Counts", &self.counts, 0),
            ("Tick times, ms", &self.tick_ms, 3),
            ("Steps, ms a tick", &self.steps, 3),
            ("Module classes, ms a tick over all threads", &self.classes, 3),
        ] {
            page.heading(heading);
            let columns = [("", Left), ("A", Right), ("B", Right), ("B / A", Right)];
            page.table(columns, pairs.iter().map(|pair| pair.row(decimals)));
        }
    }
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
