//! A pool must not slow a small world, nor keep a paused one busy.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ProcessTime;
use phalanx::jobs::Serial;

use crate::harness::{Bench, Rival, Row, grouped};
use crate::real::Battle;

pub fn pool(bench: &mut Bench) -> Result<()> {
    for &units in bench.size(&[10, 100, 1000][..], &[10]) {
        let battle = Battle::new(bench, units)?;
        let rivals = [
            Rival::new("pool", || Ok(battle.fight(bench.pool())?.run())),
            Rival::new("1 thread", || Ok(battle.fight(Arc::new(Serial))?.run())),
        ];
        let [pool, serial] = bench.race_often(8, rivals)?;
        let name = format!("Real battle of {}: pool / 1 thread", grouped(units));
        bench.report(Row::ratio(name, &pool, &serial).at_most(1.1));
    }
    Ok(())
}

pub fn paused(bench: &mut Bench) -> Result<()> {
    let pause = Duration::from_millis(bench.size(1000, 10));
    let mut simulation = Battle::new(bench, bench.size(10_000, 100))?.stage(bench.pool())?;
    let mut shares = Vec::new();
    for _ in 0..bench.size(bench.options().runs.get(), 1) {
        (0..10).try_for_each(|_| simulation.step())?;
        let started = ProcessTime::try_now()?;
        thread::sleep(pause);
        shares.push(started.try_elapsed()?.div_duration_f64(pause));
    }
    let row = Row::least("A paused world: use of one core", shares, "").percent();
    bench.report(row.detail("in the second after a tick").at_most(0.1));
    Ok(())
}
