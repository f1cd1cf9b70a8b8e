//! How well a run used its threads, and what more of them would give.

use std::time::Duration;

use serde::Serialize;

use crate::measure::{Usage, milliseconds, ratio};

/// Times are those of the mean tick, in milliseconds.
#[derive(Serialize)]
pub(super) struct Parallelism {
    /// The time outside parallel loops. Loops too small to share count as serial.
    pub(super) serial_ms: f64,
    /// Its share of the work of all threads: what it would be of the tick on one thread.
    pub(super) serial_share: f64,
    pub(super) threads: Vec<ThreadTime>,
    /// The tick's time on more cores, which is calculated and not measured.
    pub(super) projection: [Projection; 2],
}

#[derive(Serialize)]
pub(super) struct ThreadTime {
    pub(super) name: String,
    pub(super) busy_ms: f64,
    pub(super) idle_ms: f64,
}

#[derive(Serialize)]
pub(super) struct Projection {
    pub(super) cores: u32,
    pub(super) tick_ms: f64,
}

impl Parallelism {
    /// With one thread no loop reaches the executor, so there is nothing to tell.
    pub(super) fn of(usage: Usage, threads: usize, times: &[Duration]) -> Option<Self> {
        if threads < 2 || times.is_empty() {
            return None;
        }
        let mean = |time| milliseconds(time) / times.len() as f64;
        let total: Duration = times.iter().sum();
        let serial = total.saturating_sub(usage.in_loops);
        let shared: Duration = usage.busy.iter().map(|&(_, busy)| busy).sum();
        // Starting loops and waiting for their last jobs does not get quicker with more cores.
        let waiting = usage.in_loops.saturating_sub(shared / threads as u32);
        let project =
            |cores| Projection { cores, tick_ms: mean(serial + waiting + shared / cores) };

        let threads = usage.busy.into_iter().enumerate().map(|(number, (name, busy))| {
            let busy = if number == 0 { busy + serial } else { busy };
            ThreadTime { name, busy_ms: mean(busy), idle_ms: mean(total.saturating_sub(busy)) }
        });
        Some(Self {
            serial_ms: mean(serial),
            serial_share: ratio(mean(serial), mean(serial + shared)),
            threads: threads.collect(),
            projection: [8, 16].map(project),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_work_shrinks_with_more_cores() {
        let ms = Duration::from_millis;
        let busy = vec![("main".to_owned(), ms(17)), ("worker 1".to_owned(), ms(15))];
        let found = Parallelism::of(Usage { in_loops: ms(17), busy }, 2, &[ms(25)]).unwrap();
        assert_eq!((found.serial_ms, found.serial_share), (8.0, 0.2));
        assert_eq!(found.threads.iter().map(|each| each.idle_ms).collect::<Vec<_>>(), [0.0, 10.0]);
        assert_eq!(found.projection.map(|each| each.tick_ms), [13.0, 11.0]);
    }
}
