//! Unfriendly workloads, in ticks of the floor's battle of 100,000.

use anyhow::{Result, ensure};

use crate::harness::{Bench, Rival, Row, Run, grouped, timed};
use crate::minimal::{self, Floor};
use crate::workloads::{self, Staged};

pub fn run(bench: &mut Bench) -> Result<()> {
    let floor_units = bench.size(100_000, 1000);
    for (name, units, stage) in workloads::ALL {
        let units = bench.size(units, 120);
        // A run repeats exactly, so each tick's best time counts.
        let mut best = Vec::<f64>::new();
        let [floor, _] = bench.race([
            Rival::new("floor", || minimal::fight(Floor::new(floor_units, bench.pool())))
                .yardstick(),
            Rival::new(name, || {
                let Staged { mut simulation, ticks, was_done } = stage(bench, units)?;
                best.resize(ticks as usize, f64::INFINITY);
                let (stepped, time) = timed(|| {
                    best.iter_mut().try_for_each(|best| {
                        let (stepped, time) = timed(|| simulation.step());
                        stepped.map(|()| *best = best.min(time.as_secs_f64()))
                    })
                });
                stepped?;
                ensure!(was_done(&simulation), "its work was not done");
                Ok(Run::new(time, simulation.hash()))
            }),
        ])?;
        let mean = best.iter().sum::<f64>() / best.len() as f64;
        let worst = best.iter().copied().fold(0.0, f64::max);
        for (tick, seconds, most) in [("mean", mean, 3.0), ("worst", worst, 10.0)] {
            let name = format!("{} units, {name}: {tick} tick / floor", grouped(units as usize));
            let row = Row::figure(name, seconds / (floor.best() * floor_units as f64), "x");
            bench.report(row.detail(format!("{:.1} ms", 1e3 * seconds)).at_most(most));
        }
    }
    Ok(())
}
