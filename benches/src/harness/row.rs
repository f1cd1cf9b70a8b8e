//! One line of the results: a figure, its spread and its target.

use super::Samples;

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
}

#[must_use]
pub struct Row {
    workload: String,
    /// What the figure was made from.
    detail: String,
    figure: f64,
    unit: &'static str,
    /// The figure as each round alone gives it.
    rounds: Vec<f64>,
    target: Option<Target>,
}

impl Row {
    /// The best time of `over` divided by the best time of `under`.
    pub fn ratio(workload: impl Into<String>, over: &Samples, under: &Samples) -> Self {
        let rounds = over.rounds.iter().zip(&under.rounds).map(|(over, under)| over / under);
        let row = Self::figure(workload, over.best() / under.best(), "x").times([over, under]);
        Self { rounds: rounds.collect(), ..row }
    }

    /// The least of a figure that each round gave.
    pub fn least(workload: impl Into<String>, rounds: Vec<f64>, unit: &'static str) -> Self {
        let least = rounds.iter().copied().fold(f64::INFINITY, f64::min);
        Self { rounds, ..Self::figure(workload, least, unit) }
    }

    /// A figure that has no spread. The unit follows it directly.
    pub fn figure(workload: impl Into<String>, figure: f64, unit: &'static str) -> Self {
        let (workload, detail, rounds) = (workload.into(), String::new(), Vec::new());
        Self { workload, detail, figure, unit, rounds, target: None }
    }

    /// Shows these rivals' best times beside the figure.
    pub fn times<'a>(self, rivals: impl IntoIterator<Item = &'a Samples>) -> Self {
        let time = |rival: &Samples| format!("{} {}", rival.name, duration(rival.best()));
        self.detail(rivals.into_iter().map(time).collect::<Vec<_>>().join(", "))
    }

    /// Shows this text beside the figure.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Turns a ratio into a percentage.
    pub fn percent(mut self) -> Self {
        self.rounds.iter_mut().chain([&mut self.figure]).for_each(|ratio| *ratio *= 100.0);
        Self { unit: "%", ..self }
    }

    pub fn at_most(self, limit: f64) -> Self {
        Self { target: Some(Target::AtMost(limit)), ..self }
    }

    /// Sets the target for a ratio to a peer that we must equal. Equal code can measure 5% apart.
    #[cfg(feature = "peers")]
    pub fn level(self) -> Self {
        self.at_most(1.05)
    }

    pub fn at_least(self, limit: f64) -> Self {
        Self { target: Some(Target::AtLeast(limit)), ..self }
    }

    pub(super) const HEADINGS: [&str; 6] =
        ["Workload", "Result", "Spread", "Target", "Holds", "Measured"];

    pub(crate) fn cells(&self) -> [String; 6] {
        let Self { figure, unit, .. } = *self;
        let extreme = |pick| self.rounds.iter().copied().reduce(pick).map(number);
        let spread = match extreme(f64::min as fn(f64, f64) -> f64).zip(extreme(f64::max)) {
            Some((least, most)) if self.rounds.len() > 1 => format!("{least} to {most}"),
            _ => String::new(),
        };
        let verdict = |holds| if holds { "yes" } else { "NO" };
        let (target, holds) = match self.target {
            Some(Target::AtMost(most)) => (format!("≤ {most}{unit}"), verdict(figure <= most)),
            Some(Target::AtLeast(least)) => (format!("≥ {least}{unit}"), verdict(figure >= least)),
            None => (String::new(), ""),
        };
        let result = number(figure) + unit;
        [self.workload.clone(), result, spread, target, holds.to_owned(), self.detail.clone()]
    }
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// About three digits.
fn number(value: f64) -> String {
    let decimals = match value {
        _ if value.fract() == 0.0 => 0,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = match seconds {
        ..1e-6 => (1e9, "ns"),
        ..1e-3 => (1e6, "µs"),
        ..1.0 => (1e3, "ms"),
        _ => (1.0, "s"),
    };
    format!("{} {unit}", number(seconds * scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_of_the_best_times_and_its_spread_of_the_rounds() {
        let hare = Samples { name: "hare", rounds: vec![0.003, 0.005] };
        let tortoise = Samples { name: "tortoise", rounds: vec![2.5e-3, 2e-3] };
        let cells = Row::ratio("Sprint", &hare, &tortoise).at_most(1.25).cells();
        let times = "hare 3 ms, tortoise 2 ms";
        assert_eq!(cells, ["Sprint", "1.50x", "1.20 to 2.50", "≤ 1.25x", "NO", times]);
        assert_eq!(grouped(1_020_003), "1,020,003");
    }
}
