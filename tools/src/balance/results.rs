//! What `balance` has found. Scripts rely on these names.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use phalanx_content::Problem;
use phalanx_core::save::FileKind;
use phalanx_rts::scenario::Clash;
use serde::{Deserialize, Serialize};

use crate::chart::{Chart, Look, Series};
use crate::console::CommandResult;
use crate::csv_rows::{titles, write_rows};
use crate::failure::Failure;
use crate::interrupt;
use crate::load::read_report;
use crate::measure::ratio;
use crate::page::Align::{Left, Right};
use crate::page::{Page, counted, grouped, percent};

#[derive(Serialize, Deserialize)]
pub(crate) struct Balance {
    #[serde(flatten)]
    setup: Setup,
    /// The seeds that were fought with, in order.
    seeds: Vec<Range<u64>>,
    interrupted: bool,
    rows: Vec<Row>,
}

/// What must be the same in reports that are merged.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Setup {
    pub(super) armies: [String; 2],
    pub(super) cost: u64,
    pub(super) ticks: u32,
    pub(super) key: Option<String>,
    pub(super) fingerprint: String,
    pub(super) rules: BTreeMap<String, u32>,
}

/// The fights for one value.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Row {
    value: Option<f64>,
    wins: [u64; 2],
    draws: u64,
    /// Each army's share of the fights, and the 95% interval of that.
    win_rates: [f64; 2],
    intervals: [[f64; 2]; 2],
    /// The ticks of all the fights together.
    ticks: u64,
    templates: Vec<TemplateRow>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct TemplateRow {
    /// 0 is army A.
    pub(super) side: usize,
    pub(super) name: String,
    pub(super) count: u32,
    pub(super) price: u64,
    /// Summed over the fights.
    pub(super) survivors: u64,
}

/// Wilson's score interval, which also holds for few fights and for rates near 0 or 1.
fn interval(wins: u64, fights: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, fights) = (wins as f64, fights as f64);
    let spread = Z * (ratio(wins * (fights - wins), fights) + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|it| ((wins + Z * Z / 2.0 + it) / (fights + Z * Z)).clamp(0.0, 1.0))
}

impl Row {
    /// Whether the fights of another value went exactly as these did.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let units =
            |row: &Self| Vec::from_iter(row.templates.iter().map(|it| (it.count, it.survivors)));
        (self.wins, self.ticks, units(self)) == (other.wins, other.ticks, units(other))
    }

    pub(super) fn new(value: Option<f64>, templates: Vec<TemplateRow>) -> Self {
        Self {
            value,
            wins: [0; 2],
            draws: 0,
            win_rates: [0.0; 2],
            intervals: [[0.0, 1.0]; 2],
            ticks: 0,
            templates,
        }
    }

    /// The row of one fight.
    pub(super) fn with(&self, clash: &Clash) -> Self {
        let mut templates = self.templates.clone();
        templates
            .iter_mut()
            .zip(clash.survivors.iter().flatten())
            .for_each(|(it, &left)| it.survivors = left.into());
        let wins = [0, 1].map(|side| (clash.winner == Some(side)).into());
        Self {
            wins,
            draws: clash.winner.is_none().into(),
            ticks: clash.end.0.into(),
            ..Self::new(self.value, templates)
        }
    }

    pub(super) fn plus(mut self, other: &Self) -> Self {
        let [a, b] = &mut self.wins;
        let survivors = self
            .templates
            .iter_mut()
            .zip(&other.templates)
            .map(|(it, other)| (&mut it.survivors, other.survivors));
        let sums = [
            (a, other.wins[0]),
            (b, other.wins[1]),
            (&mut self.draws, other.draws),
            (&mut self.ticks, other.ticks),
        ];
        sums.into_iter().chain(survivors).for_each(|(sum, more)| *sum = sum.saturating_add(more));
        let fights = self.fights();
        let win_rates = self.wins.map(|wins| ratio(wins as f64, fights as f64));
        Self { win_rates, intervals: self.wins.map(|wins| interval(wins, fights)), ..self }
    }

    fn fights(&self) -> u64 {
        self.wins.into_iter().fold(self.draws, u64::saturating_add)
    }

    /// The share of an army's price that is left after the mean fight.
    fn left(&self, side: usize) -> f64 {
        let sum = |count: &dyn Fn(&TemplateRow) -> f64| {
            self.templates
                .iter()
                .filter(|it| it.side == side)
                .map(|it| count(it) * it.price as f64)
                .sum::<f64>()
        };
        ratio(sum(&|it| it.survivors as f64), sum(&|it| it.count.into()) * self.fights() as f64)
    }

    fn army(&self, side: usize) -> String {
        let lines = self
            .templates
            .iter()
            .filter(|it| it.side == side)
            .map(|it| format!("{} {}", grouped(it.count), it.name));
        Vec::from_iter(lines).join(", ")
    }
}

impl Balance {
    pub(super) const CSV: FileKind =
        FileKind::new("a table from `balance --csv`", |start| start.starts_with(b"value,fights,"));

    pub(super) fn new(setup: Setup, seeds: Range<u64>, rows: Vec<Row>) -> Self {
        Self { setup, seeds: vec![seeds], interrupted: interrupt::is_requested(), rows }
    }

    pub(super) fn merge(files: &[PathBuf]) -> Result<Self, Failure> {
        let mut sum: Option<Self> = None;
        for file in files {
            let next: Self = read_report(file, "balance")?;
            let refuse = |why: &str| {
                Err(Problem::error(format!("cannot merge `{}`: {why}", file.display())).into())
            };
            let values = |it: &Self| Vec::from_iter(it.rows.iter().map(|row| row.value));
            let overlaps =
                |a: &Range<u64>| next.seeds.iter().any(|b| a.start < b.end && b.start < a.end);
            sum = Some(match sum {
                _ if next.interrupted => return refuse("its run was interrupted"),
                Some(sum) if sum.setup != next.setup || values(&sum) != values(&next) => {
                    return refuse(
                        "its armies, cost, ticks, values, content or rules are not those of the first",
                    );
                }
                Some(sum) if sum.seeds.iter().any(overlaps) => {
                    return refuse(
                        "an earlier file has some of its seeds; give each run its own `--first-seed`",
                    );
                }
                Some(sum) => sum.plus(next),
                None => next,
            });
        }
        sum.ok_or_else(|| Problem::error("there is no file to merge").into())
    }

    fn plus(mut self, other: Self) -> Self {
        self.seeds.extend(other.seeds);
        self.seeds.sort_by_key(|it| it.start);
        self.seeds.dedup_by(|next, earlier| {
            let touches = earlier.end == next.start;
            earlier.end = if touches { next.end } else { earlier.end };
            touches
        });
        Self {
            rows: self.rows.into_iter().zip(&other.rows).map(|(a, b)| a.plus(b)).collect(),
            ..self
        }
    }

    fn title(&self) -> String {
        self.setup.armies.join(" against ")
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let titles = titles(
            "value fights a_wins b_wins draws a_rate a_low a_high a_left b_rate b_low b_high b_left",
        );
        let rows = self.rows.iter().map(|row| {
            let counts =
                [row.fights(), row.wins[0], row.wins[1], row.draws].map(|it| it.to_string());
            let shares = (0..2).flat_map(|side| {
                [
                    row.win_rates[side],
                    row.intervals[side][0],
                    row.intervals[side][1],
                    row.left(side),
                ]
            });
            let value = row.value.map(|it| it.to_string()).unwrap_or_default();
            [value].into_iter().chain(counts).chain(shares.map(|it| format!("{it:.4}"))).collect()
        });
        write_rows(out, std::iter::once(titles).chain(rows))
    }

    pub(super) fn chart(&self) -> Chart {
        // One value alone is drawn across the picture.
        let places: Vec<_> = match &self.rows[..] {
            [only] => [-0.5, 0.5].map(|offset| (only.value.unwrap_or(0.0) + offset, only)).into(),
            rows => rows.iter().map(|row| (row.value.unwrap_or(0.0), row)).collect(),
        };
        let line = |share: &dyn Fn(&Row) -> f64| {
            Vec::from_iter(places.iter().map(|&(x, row)| (x, 100.0 * share(row))))
        };
        let series = (0..2).flat_map(|side| {
            let mut band = line(&|row| row.intervals[side][0]);
            band.extend(line(&|row| row.intervals[side][1]).into_iter().rev());
            [(Look::Band, band), (Look::Dotted, line(&|row| row.win_rates[side]))].map(
                |(look, points)| Series { name: self.setup.armies[side].clone(), look, points },
            )
        });
        let axes = [
            self.setup.key.clone().unwrap_or_default(),
            "% of fights won, with 95% interval".to_owned(),
        ];
        Chart { title: self.title(), axes, is_logarithmic: false, series: series.collect() }
    }
}

impl CommandResult for Balance {
    fn describe(&self, page: &mut Page) {
        let Some(first) = self.rows.first() else { return };
        page.heading(format_args!("{}, at a cost of {}", self.title(), grouped(self.setup.cost)));
        let varies = |side| self.rows.iter().any(|it| it.army(side) != first.army(side));
        let army = |side| first.army(side) + if varies(side) { ", at the first value" } else { "" };
        let fights =
            counted(first.fights(), "fight") + if self.interrupted { ", interrupted" } else { "" };
        let key = self.setup.key.clone().map(|key| ("Value", key));
        page.facts([("A", army(0)), ("B", army(1)), ("Each row", fights)].into_iter().chain(key));
        let rows = self.rows.iter().map(|row| {
            let [a, b] = row
                .intervals
                .map(|[low, high]| format!("{:.0} to {:.0}", 100.0 * low, 100.0 * high));
            let value = row.value.map(|it| it.to_string()).unwrap_or_default();
            let [a_rate, b_rate] = row.win_rates.map(percent);
            [
                value,
                a_rate,
                a,
                b_rate,
                b,
                grouped(row.draws),
                percent(row.left(0)),
                percent(row.left(1)),
            ]
        });
        page.gap();
        page.table(
            [
                ("", Right),
                ("A wins", Right),
                ("95% within", Left),
                ("B wins", Right),
                ("95% within", Left),
                ("draws", Right),
                ("A left", Right),
                ("B left", Right),
            ],
            rows,
        );
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn intervals_are_wilsons() {
        let rounded = |wins, fights| super::interval(wins, fights).map(|it| (1000.0 * it).round());
        assert_eq!(
            [rounded(50, 100), rounded(0, 10), rounded(0, 0)],
            [[404.0, 596.0], [0.0, 278.0], [0.0, 1000.0]]
        );
    }
}
