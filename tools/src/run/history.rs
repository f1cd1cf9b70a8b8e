//! What each tick spent its time on, kept in a size that does not grow with the run.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use phalanx_core::{Profile, Simulation, WorkKind, event};
use serde::Serialize;

use crate::measure::milliseconds;

/// The worst tick is compared with so many on each side.
const NEIGHBOURS: usize = 5;
/// The run is kept as at most so many spans of ticks.
const MOST_SPANS: usize = 512;
/// A time explains the worst tick if it makes up this share of the excess.
const NOTABLE_SHARE: f64 = 0.05;
/// A count does if it is this many times the usual.
const NOTABLE_FACTOR: f64 = 1.5;

const STEP: &str = "step";
const CLASS: &str = "class";
const COUNT: &str = "count";

/// One value for each column that was known at the time.
type Row = Vec<f64>;

pub(super) struct History {
    pub(super) times: Vec<Duration>,
    /// The kind and the name of each column.
    columns: Vec<(&'static str, String)>,
    /// The column of each figure of a profile. Figures are only ever added to those.
    places: Vec<usize>,
    totals: Row,
    /// The latest ticks, each with its time.
    recent: VecDeque<(Duration, Row)>,
    worst: Option<Worst>,
    /// The sums of `span` ticks each.
    spans: Vec<Row>,
    span: usize,
}

struct Worst {
    nth: usize,
    tick: (Duration, Row),
    neighbours: Vec<(Duration, Row)>,
}

/// What was larger in the worst tick than in the median of its neighbours.
#[derive(Serialize)]
pub(super) struct Spike {
    pub(super) ms: f64,
    pub(super) usual_ms: f64,
    pub(super) causes: Vec<Cause>,
}

#[derive(Serialize)]
pub(super) struct Cause {
    pub(super) kind: &'static str,
    pub(super) name: String,
    /// A number of things if the kind is a count or a counter, and otherwise milliseconds.
    pub(super) value: f64,
    pub(super) usual: f64,
}

impl Cause {
    pub(super) fn is_time(&self) -> bool {
        self.kind != COUNT && self.kind != WorkKind::Counter.name()
    }
}

fn figures<'a>(
    profile: &'a Profile<'_>,
    simulation: &Simulation,
) -> impl Iterator<Item = (&'static str, &'a str, f64)> {
    let counts = [
        ("awake modules", profile.modules.iter().map(|it| it.updates).sum()),
        ("messages", profile.messages),
        ("objects spawned", simulation.count::<event::Spawned>()),
        ("deaths", simulation.count::<event::Died>()),
    ];
    let work = profile.work.iter().map(|it| match it.kind {
        WorkKind::Counter => (it.kind.name(), it.name, it.calls as f64),
        _ => (it.kind.name(), it.name, milliseconds(it.time)),
    });
    (counts.map(|(name, count)| (COUNT, name, count as f64)).into_iter())
        .chain(profile.steps.iter().map(|&(_, name, time)| (STEP, name, milliseconds(time))))
        .chain(profile.modules.iter().map(|it| (CLASS, it.class, milliseconds(it.time))))
        .chain(work)
}

fn add_to(sums: &mut Row, row: &[f64]) {
    sums.resize(sums.len().max(row.len()), 0.0);
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut all: Vec<_> = values.collect();
    all.sort_by(f64::total_cmp);
    all.get(all.len() / 2).copied().unwrap_or(0.0)
}

impl History {
    pub(super) fn new(simulation: &Simulation) -> Self {
        let (times, columns, places, totals, recent, worst, spans) = Default::default();
        let mut history = Self { times, columns, places, totals, recent, worst, spans, span: 1 };
        history.read(simulation);
        history
    }

    /// What has been added to each column since the last call.
    fn read(&mut self, simulation: &Simulation) -> Row {
        let profile = simulation.profile();
        if figures(&profile, simulation).count() != self.places.len() {
            let mut known: BTreeMap<_, _> = self.columns.iter().cloned().zip(0..).collect();
            let place = |(kind, name, _): (_, &str, _)| {
                *known.entry((kind, name.to_owned())).or_insert_with_key(|column| {
                    self.columns.push(column.clone());
                    self.columns.len() - 1
                })
            };
            self.places = figures(&profile, simulation).map(place).collect();
        }
        let mut totals = vec![0.0; self.columns.len()];
        figures(&profile, simulation)
            .zip(&self.places)
            .for_each(|((.., value), &place)| totals[place] += value);
        let mut row = std::mem::replace(&mut self.totals, totals);
        row.resize(self.totals.len(), 0.0);
        row.iter_mut().zip(&self.totals).for_each(|(then, now)| *then = (now - *then).max(0.0));
        row
    }

    /// A tick has run, and took this long.
    pub(super) fn add(&mut self, simulation: &Simulation, time: Duration) {
        let (tick, nth) = ((time, self.read(simulation)), self.times.len());
        self.times.push(time);
        if nth == self.span * MOST_SPANS {
            let pair = |pair: &[Row]| {
                pair.iter().fold(Row::new(), |mut sums, row| {
                    add_to(&mut sums, row);
                    sums
                })
            };
            (self.spans, self.span) = (self.spans.chunks(2).map(pair).collect(), 2 * self.span);
        }
        self.spans.resize(nth / self.span + 1, Row::new());
        add_to(&mut self.spans[nth / self.span], &tick.1);

        match &mut self.worst {
            Some(worst) if time < worst.tick.0 => {
                worst.neighbours.extend((nth <= worst.nth + NEIGHBOURS).then(|| tick.clone()))
            }
            worst => {
                *worst =
                    Some(Worst { nth, tick: tick.clone(), neighbours: self.recent.clone().into() })
            }
        }
        self.recent.push_back(tick);
        self.recent.drain(..self.recent.len().saturating_sub(NEIGHBOURS));
    }

    /// There is none in a run of fewer than two ticks.
    pub(super) fn spike(&self) -> Option<Spike> {
        let Worst { tick: (time, row), neighbours, .. } =
            self.worst.as_ref().filter(|it| !it.neighbours.is_empty())?;
        let (ms, usual_ms) =
            (milliseconds(*time), median(neighbours.iter().map(|it| milliseconds(it.0))));
        let all =
            self.columns.iter().zip(row).enumerate().map(|(place, (&(kind, ref name), &value))| {
                let usual =
                    median(neighbours.iter().map(|it| it.1.get(place).copied().unwrap_or(0.0)));
                Cause { kind, name: name.clone(), value, usual }
            });
        let is_notable = |it: &Cause| match it.is_time() {
            true => it.value - it.usual > NOTABLE_SHARE * (ms - usual_ms),
            false => it.value > NOTABLE_FACTOR * it.usual + 2.0,
        };
        let mut causes: Vec<_> = all.filter(is_notable).collect();
        let rank = |it: &Cause| (!it.is_time(), it.kind != STEP);
        causes.sort_by(|a, b| {
            rank(a).cmp(&rank(b)).then((b.value - b.usual).total_cmp(&(a.value - a.usual)))
        });
        Some(Spike { ms, usual_ms, causes })
    }

    /// How many ticks each value of [`of_class`](Self::of_class) stands for.
    pub(super) fn span(&self) -> usize {
        self.span
    }

    /// A class's time in the mean tick of each span.
    pub(super) fn of_class(&self, class: &str) -> Vec<f64> {
        let place = self.columns.iter().position(|it| it.0 == CLASS && it.1 == class);
        let spans = self.spans.iter().zip(self.times.chunks(self.span));
        spans
            .map(|(sums, ticks)| {
                place.and_then(|it| sums.get(it)).unwrap_or(&0.0) / ticks.len() as f64
            })
            .collect()
    }
}
