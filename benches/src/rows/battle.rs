//! The real battle: its cost, its scaling, its spikes and its memory.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use phalanx::jobs::Serial;
use phalanx::rts::Fired;
use phalanx::{Profile, WorkKind};

use crate::harness::{Bench, Rival, Row, grouped, heap, timed};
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
    bench.report(Row::ratio(format!("{name}: per unit / floor"), &two, &floor).at_most(3.0));
    bench.report(Row::ratio(format!("{name}: 1 thread / 2"), &one, &two).at_least(1.75));
    bench.report(Row::least(format!("{name}: p99 tick / median"), spikes, "x").at_most(1.5));

    let whole = one.best() * (units * battle.length()) as f64;
    let shares: Vec<_> = serial_times.iter().map(|serial| serial / whole).collect();
    let share = shares.iter().copied().fold(1.0, f64::min);
    bench.report(Row::least(format!("{name}: serial share"), shares, "").percent().at_most(2.0));
    for cores in [8.0, 16.0] {
        let speedup = 1.0 / (share + (1.0 - share) / cores);
        let row = Row::figure(format!("{name}: 1 thread / {cores}, projected"), speedup, "x");
        bench.report(row.detail("not measured: Amdahl's law on the serial share"));
    }
    Ok(())
}

pub fn threads(bench: &mut Bench) -> Result<()> {
    for (units, target) in bench.size([3000, 10_000], [100, 200]).into_iter().zip([1.3, 1.6]) {
        let battle = Battle::new(bench, units)?;
        let [one, two] = bench.race([
            Rival::new("1 thread", || Ok(battle.fight(Arc::new(Serial))?.run())),
            Rival::new("2 threads", || Ok(battle.fight(bench.pool())?.run())),
        ])?;
        let name = format!("Real battle of {}: 1 thread / 2", grouped(units));
        bench.report(Row::ratio(name, &one, &two).at_least(target));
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
    bench.report(Row::ratio(per_unit, &large_time, &small_time).at_most(1.15));
    bench.report(Row::least(format!("{name}: peak heap per unit"), bytes, " B").at_most(717.0));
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
    bench.report(Row::ratio(name, &many_time, &few_time).at_most(1.25));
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

/// Two copies of the battle take each tick in turn, since the machine's noise is larger than the cost.
pub fn profile(bench: &mut Bench) -> Result<()> {
    for units in [units(bench), bench.size(3000, 100)] {
        let battle = Battle::new(bench, units)?;
        let (mut costs, mut shares) = (Vec::new(), Vec::new());
        for round in 0..bench.size(4, 1) {
            let is_on = [round % 2 == 0, round % 2 == 1];
            let [a, b] = is_on.map(|is_on| battle.stage_profiled(Arc::new(Serial), is_on));
            let (mut both, mut times) = ([a?, b?], [Duration::ZERO; 2]);
            for (tick, turn) in (0..battle.length()).flat_map(|tick| [(tick, 0), (tick, 1)]) {
                let copy = (tick + turn) % 2;
                let (stepped, time) = timed(|| both[copy].step());
                stepped?;
                times[usize::from(is_on[copy])] += time;
            }
            ensure!(both[0].hash() == both[1].hash(), "profiling has changed the battle");
            costs.push(times[1].div_duration_f64(times[0]));
            shares.push(attributed(&both[round % 2].profile()));
        }
        let mean = |all: Vec<f64>| all.iter().sum::<f64>() / all.len() as f64;
        let name = format!("Real battle of {}", grouped(battle.units));
        bench
            .report(Row::figure(format!("{name}: profiled / not"), mean(costs), "x").at_most(1.03));
        bench.report(
            Row::figure(format!("{name}: attributed / the steps"), mean(shares), "x").at_least(0.9),
        );
    }
    Ok(())
}

/// The share of the steps that run hooks or effects which is put down to something.
fn attributed(profile: &Profile<'_>) -> f64 {
    let steps = profile
        .steps
        .iter()
        .filter(|it| ["orders", "messages", "update", "effects"].contains(&it.1));
    let work =
        profile.work.iter().filter(|it| matches!(it.kind, WorkKind::Effect | WorkKind::Engine));
    let parts: Duration =
        profile.modules.iter().map(|it| it.time).chain(work.map(|it| it.time)).sum();
    parts.div_duration_f64(steps.map(|it| it.2).sum())
}
