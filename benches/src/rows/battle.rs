//! The real battle: its cost, its scaling, its spikes and its memory.

use std::sync::Arc;

use anyhow::{Result, ensure};
use phalanx::jobs::Serial;
use phalanx::rts::Fired;

use crate::harness::{Bench, Rival, Row, grouped, heap};
use crate::minimal::{self, Floor};
use crate::real::{Battle, Metered};

fn units(bench: &Bench) -> usize {
    bench.size(100_000, 200)
}

pub fn speed(bench: &mut Bench) -> Result<()> {
    let battle = Battle::new(bench, units(bench))?;
    let (units, pool) = (battle.units, Arc::new(Metered::new(bench.pool())));
    let (mut spikes, mut serial_times) = (Vec::new(), Vec::new());
    let [floor, two, one] = bench.race([
        Rival::new("floor", || minimal::fight(Floor::new(units.max(1000), bench.pool())))
            .yardstick(),
        Rival::new("2 threads", || {
            let mut simulation = battle.stage(pool.clone())?;
            pool.take();
            let fight = battle.finish(&mut simulation)?;
            spikes.push(fight.percentile(0.99).div_duration_f64(fight.percentile(0.5)));
            serial_times.push(fight.total().saturating_sub(pool.take()).as_secs_f64());
            Ok(fight.run().per(units))
        }),
        Rival::new("1 thread", || Ok(battle.fight(Arc::new(Serial))?.run().per(units))),
    ])?;

    let name = format!("Real battle of {}", grouped(units));
    bench.report(Row::ratio(format!("{name}: per unit / floor"), &two, &floor).at_most(6.0));
    bench.report(Row::ratio(format!("{name}: 1 thread / 2"), &one, &two).at_least(1.6));
    bench.report(Row::least(format!("{name}: p99 tick / median"), spikes, "x").at_most(2.5));

    let whole = one.best() * (units * battle.length()) as f64;
    let shares: Vec<_> = serial_times.iter().map(|serial| serial / whole).collect();
    let share = shares.iter().copied().fold(1.0, f64::min);
    bench.report(Row::least(format!("{name}: serial share"), shares, "").percent().at_most(10.0));
    for cores in [8.0, 16.0] {
        let speedup = 1.0 / (share + (1.0 - share) / cores);
        let row = Row::figure(format!("{name}: 1 thread / {cores}, projected"), speedup, "x");
        bench.report(row.detail("not measured: Amdahl's law on the serial share"));
    }
    Ok(())
}

pub fn allocations(bench: &mut Bench) -> Result<()> {
    let battle = Battle::without_deaths(bench, units(bench))?;
    let (settling, watched) = (2 * battle.length(), battle.length() / 3);
    let mut simulation = battle.stage(bench.pool())?;
    (0..settling).try_for_each(|_| simulation.step())?;
    let earlier_shots = simulation.count::<Fired>();
    let (stepped, usage) = heap::watched(|| (0..watched).try_for_each(|_| simulation.step()));
    stepped?;
    let shots = (simulation.count::<Fired>() - earlier_shots) as usize;
    ensure!(shots >= battle.units / 4, "the fighting died down to {shots} shots");

    let name = format!("Real battle of {} without deaths: allocations", grouped(battle.units));
    let detail = format!("in {watched} ticks with {} shots", grouped(shots));
    bench.report(Row::figure(name, usage.allocations as f64, "").detail(detail).at_most(0.0));
    Ok(())
}

pub fn million(bench: &mut Bench) -> Result<()> {
    let (small, large) =
        (Battle::new(bench, units(bench))?, Battle::new(bench, 10 * units(bench))?);
    let mut bytes = Vec::new();
    let [small_time, large_time] = bench.race([
        Rival::new("small", || Ok(small.fight(bench.pool())?.run().per(small.units))).yardstick(),
        Rival::new("large", || {
            let (fight, usage) = heap::watched(|| large.fight(bench.pool()));
            bytes.push(usage.peak_bytes.div_ceil(large.units) as f64);
            Ok(fight?.run().per(large.units))
        }),
    ])?;
    let name = format!("Real battle of {}", grouped(large.units));
    let per_unit = format!("{name}: per unit / that of {}", grouped(small.units));
    bench.report(Row::ratio(per_unit, &large_time, &small_time).at_most(1.5));
    bench.report(Row::least(format!("{name}: peak heap per unit"), bytes, " B").at_most(1024.0));
    Ok(())
}

pub fn templates(bench: &mut Bench) -> Result<()> {
    let few = Battle::new(bench, units(bench))?;
    let many = Battle::with_copies(bench, units(bench), 40)?;
    let [few_time, many_time] = bench.race([
        Rival::new("8 templates", || Ok(few.fight(bench.pool())?.run())).yardstick(),
        Rival::new("320 templates", || Ok(many.fight(bench.pool())?.run())),
    ])?;
    let name = format!("Real battle of {}: 320 templates / 8", grouped(few.units));
    bench.report(Row::ratio(name, &many_time, &few_time).at_most(1.6));
    Ok(())
}

pub fn fog(bench: &mut Bench) -> Result<()> {
    let clear = Battle::of_eight_players(bench, units(bench), false)?;
    let foggy = Battle::of_eight_players(bench, units(bench), true)?;
    let [foggy_time, clear_time] = bench.race([
        Rival::new("fog", || Ok(foggy.fight(bench.pool())?.run())),
        Rival::new("none", || Ok(clear.fight(bench.pool())?.run())).yardstick(),
    ])?;
    let name = format!("Real battle of {} with 8 players: fog / none", grouped(clear.units));
    bench.report(Row::ratio(name, &foggy_time, &clear_time).at_most(1.25));
    Ok(())
}
