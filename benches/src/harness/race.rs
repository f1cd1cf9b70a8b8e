//! Interleaved runs, so that a slow spell of the machine falls on all rivals alike.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Runs some work, and tells how long it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    let outcome = black_box(work());
    (outcome, started.elapsed())
}

/// What one run took, and a digest of what it computed.
#[derive(Clone, Copy)]
pub struct Run {
    seconds: f64,
    result: u64,
}

impl Run {
    pub fn new(time: Duration, result: u64) -> Self {
        Self { seconds: time.as_secs_f64(), result }
    }

    /// Counts the time for one of so many ticks, units or repeats.
    pub fn per(self, count: usize) -> Self {
        Self { seconds: self.seconds / count as f64, ..self }
    }
}

/// One way of doing a task. It sets itself up and times what counts.
pub struct Rival<'a> {
    name: &'static str,
    task: &'static str,
    run: Box<dyn FnMut() -> Result<Run> + 'a>,
}

impl<'a> Rival<'a> {
    pub fn new(name: &'static str, run: impl FnMut() -> Result<Run> + 'a) -> Self {
        Self { name, task: "", run: Box::new(run) }
    }

    /// Marks a yardstick, which does another task. Its results need only agree with each other.
    pub fn yardstick(self) -> Self {
        Self { task: self.name, ..self }
    }
}

/// A rival's time in each round, in seconds.
#[derive(Clone)]
pub struct Samples {
    pub name: &'static str,
    pub rounds: Vec<f64>,
}

impl Samples {
    pub fn best(&self) -> f64 {
        self.rounds.iter().copied().fold(f64::INFINITY, f64::min)
    }
}

pub(super) fn race<const N: usize>(
    mut rivals: [Rival<'_>; N],
    rounds: usize,
    heats: usize,
) -> Result<[Samples; N]> {
    let unrun = |rival: &Rival| Samples { name: rival.name, rounds: vec![f64::INFINITY; rounds] };
    let mut samples = rivals.each_ref().map(unrun);
    let mut expected = BTreeMap::new();
    for heat in 0..rounds * heats {
        // Each takes its turn at going first.
        for index in (0..N).map(|offset| (heat + offset) % N) {
            let Rival { name, task, run } = &mut rivals[index];
            let Run { seconds, result } = run().with_context(|| format!("running {name}"))?;
            let (first, agreed) = *expected.entry(*task).or_insert((*name, result));
            ensure!(result == agreed, "{name} gave {result:016x}, but {first} gave {agreed:016x}");
            let best = &mut samples[index].rounds[heat / heats];
            *best = best.min(seconds);
        }
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn giving(name: &'static str, result: u64) -> Rival<'static> {
        Rival::new(name, move || Ok(Run::new(Duration::from_secs(1), result)))
    }

    #[test]
    fn rivals_must_agree_unless_one_is_a_yardstick() {
        let error = race([giving("hare", 1), giving("tortoise", 2)], 1, 1).err().unwrap();
        assert!(error.to_string().starts_with("tortoise gave 0000000000000002, but hare"));
        assert!(race([giving("hare", 1), giving("tortoise", 2).yardstick()], 2, 1).is_ok());
    }

    #[test]
    fn a_round_keeps_its_best_heat() {
        let mut times = [3, 2, 5, 7].into_iter().map(Duration::from_secs);
        let rival = Rival::new("hare", || Ok(Run::new(times.next().unwrap(), 0)));
        let [samples] = race([rival], 2, 2).unwrap();
        assert_eq!((samples.best(), samples.rounds), (2.0, vec![2.0, 5.0]));
    }
}
