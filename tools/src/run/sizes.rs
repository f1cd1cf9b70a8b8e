//! `--fit-ms`: which size to try next, in search of the largest that fits a budget.

/// It grows or shrinks at most so many times over at once, since a tick's cost may not be in proportion.
const LONGEST_STRIDE: f64 = 10.0;
/// The search ends once it knows the answer to within this share.
const TOLERANCE: f64 = 0.05;
/// Noise could keep it from ever closing in.
const MOST_RUNS: usize = 14;

/// A size that has been run, and its p99 tick.
pub(super) type Trial = (u32, f64);

/// The smallest trial that is over the budget, and the largest below that.
pub(super) fn bracket(trials: &[Trial], budget: f64) -> [Option<Trial>; 2] {
    let over = trials.iter().filter(|it| it.1 > budget).min_by_key(|it| it.0);
    let within =
        trials.iter().filter(|it| over.is_none_or(|over| it.0 < over.0)).max_by_key(|it| it.0);
    [within.copied(), over.copied()]
}

/// The next size from 1 to `most`, unless the search is over.
pub(super) fn next(trials: &[Trial], budget: f64, most: u32) -> Option<u32> {
    // It aims a little past the budget, so as to get a size on the other side.
    let scaled = |(size, ms): Trial, margin: f64| {
        f64::from(size)
            * (margin * budget / ms.max(1e-9)).clamp(1.0 / LONGEST_STRIDE, LONGEST_STRIDE)
    };
    let (guess, low, high) = match bracket(trials, budget) {
        _ if trials.len() >= MOST_RUNS => return None,
        [Some((low, quick)), Some((high, slow))]
            if f64::from(high) > f64::from(low) * (1.0 + TOLERANCE) =>
        {
            let share = ((budget - quick) / (slow - quick)).clamp(0.25, 0.75);
            (f64::from(low) + share * f64::from(high - low), low + 1, high - 1)
        }
        [Some(within), None] => (scaled(within, 1.1), within.0 + 1, most),
        [None, Some(over)] => (scaled(over, 0.9), 1, over.0 - 1),
        _ => return None,
    };
    (low <= high).then(|| (guess as u32).clamp(low, high))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search(cost: impl Fn(f64) -> f64, budget: f64) -> (Option<u32>, usize) {
        let mut trials = vec![(1000, cost(1000.0))];
        while let Some(size) = next(&trials, budget, 1_000_000) {
            trials.push((size, cost(size.into())));
        }
        (bracket(&trials, budget)[0].map(|it| it.0), trials.len())
    }

    #[test]
    fn it_closes_in_on_the_budget_in_a_few_runs() {
        for (power, answer) in [(1, 160_000.0), (2, 12_345.0), (1, 37.0)] {
            let (found, runs) =
                search(|size| 0.1 + 9.9 * (0..power).fold(1.0, |all, _| all * size / answer), 10.0);
            assert!(
                (0.95 * answer..=answer).contains(&found.unwrap().into()) && runs <= 10,
                "{found:?} {runs}"
            );
        }
    }

    #[test]
    fn it_ends_when_all_fits_or_nothing_does() {
        assert_eq!([search(|_| 1.0, 1e9).0, search(|_| 1.0, 0.0).0], [Some(1_000_000), None]);
    }
}
